import csv
import json
import re
import shutil
import subprocess
import sys

import pytest

from afp_engine import Helpdesk, InputError
from afp_engine.knowledge import KnowledgeBase
from afp_engine.knowledge.ledger import Columns
from afp_engine.mining.from_articles import import_articles, update_articles
from afp_engine.mining.updating import update
from tests.mining.exports import HEADER, TOPICS, imported, rows, save
from tests.services import eventually
from tests.support import afp, click, probabilities

HOME = """
  # Written by hand.
  at_home:
    ask: Are you at home?
    answers: {yes: I am at home., no: I am in the office.}
"""


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("import")
    odd = [
        ['=HYPERLINK("x");=1+1', "Paper; @SUM(A1) in the printer", "printer_jam", "", "", "", ""],
        ["Projector flickers", "Room 4", "projector", "", "", "", ""],
    ]
    table = rows() + odd + rows()[:2]
    # One name is a good clue to the topic, in lower case and with a capital.
    for row in table[2:120:4]:
        row[1] += " Please send it to priya. I sit with Baker in the room."
    source = save(folder / "tickets.csv", table)
    return folder / "kb", imported(source, folder / "kb", ask=("Site",))


@pytest.fixture
def kb(first, tmp_path):
    return shutil.copytree(first[0], tmp_path / "kb")


def updated(kb, source=None):
    return update(kb, source, Columns(), min_tickets=1)


def test_the_report_says_what_happened(first):
    report = first[1]
    assert (report.read, report.dropped, report.cases) == (124, {"duplicate": 2}, 122)
    assert report.rare == {"projector": 1}
    assert report.accuracy.with_shortlist >= 0.9 > report.accuracy.first_guess


def test_recommendations_are_drafted(first):
    fix = KnowledgeBase.read(first[0]).recommendations["vpn_access"]
    assert fix.title == "VPN access"
    assert (fix.text, fix.notes.count("Reinstalled the VPN client.")) == ("", 1)


@pytest.mark.parametrize(
    "confirmation", ["yes", "yes, that's the one", '/pick{"fixes":["vpn_access"]}']
)
def test_a_topic_without_steps_is_confirmed_and_goes_to_a_person(kb, confirmation):
    (kb / "settings.yml").write_text("{recognisable: true, threshold: 0.8}")
    chat = Helpdesk.load(kb).conversation()
    offer = chat.say("I cannot connect to the VPN from home")
    assert offer.text.endswith("\n\nVPN access\n\nIs that right?")
    handoff = chat.say(confirmation)
    assert (handoff.kind, handoff.recommendation) == ("handoff", "vpn_access")
    assert "Reinstalled" not in offer.text + handoff.text


def test_a_topic_that_is_denied_is_ruled_out_and_one_with_steps_is_offered(kb):
    (kb / "settings.yml").write_text("{recognisable: true, threshold: 0.8}")
    chat = Helpdesk.load(kb).conversation()
    denied = click(chat, chat.say("I cannot connect to the VPN from home"), "No")
    assert chat.state.tried == ["vpn_access"] and "didn't help" not in denied.text
    file = kb / "recommendations.yml"
    file.write_text(
        file.read_text().replace("title: VPN access", "title: VPN access\n    text: Sign in again.")
    )
    reply = Helpdesk.load(kb).conversation().say("I cannot connect to the VPN from home")
    assert reply.text.endswith("VPN access\nSign in again.\n\nDid that work?")


def test_no_file_names_anybody(first):
    assert not [
        f.name for f in first[0].iterdir() if re.search("priya|baker", f.read_text(), re.IGNORECASE)
    ]
    assert "send it to [name]. I sit with [name] in" in (first[0] / "cases.csv").read_text()


# A small import would be over before the test had seen its draft.
HELD_BEFORE_MOVING = """
import signal, sys
from afp_cli.main import main
sys.addaudithook(lambda event, of: event == "os.rename" and ".afp-import-" in str(of[0]) and signal.pause())
main()
"""


def test_a_killed_import_leaves_nothing_for_git_and_the_next_clears_it_away(tmp_path):
    source = save(tmp_path / "t.csv", rows(6))
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    for stop, is_left in ((subprocess.Popen.kill, True), (subprocess.Popen.terminate, False)):
        earlier = set(tmp_path.glob(".afp-import-*/draft"))
        command = [sys.executable, "-c", HELD_BEFORE_MOVING, "import", source, "--out", "kb"]
        with subprocess.Popen(command, cwd=tmp_path) as process:
            eventually(
                lambda earlier=earlier: (
                    {f.parent for f in tmp_path.glob(".afp-import-*/draft/*")} - earlier
                )
            )
            stop(process)
        assert bool(list(tmp_path.glob(".afp-import-*"))) == is_left
        assert subprocess.check_output(["git", "status", "--short"], cwd=tmp_path) == b"?? t.csv\n"


def test_a_vague_opening_gets_a_shortlist_and_more_words_settle_it(first):
    chat = Helpdesk.load(first[0]).conversation()
    reply = chat.say("I can't log in")
    assert reply.kind == "shortlist"
    assert set(reply.recommendations[:2]) == {"password_reset", "account_locked"}
    assert chat.say("It says that my account is locked").recommendation == "account_locked"


def test_a_shortlist_that_is_turned_down_gets_a_second_try(first):
    chat = Helpdesk.load(first[0]).conversation()
    assert click(chat, chat.say("I can't log in"), "None of these").kind != "handoff"


def test_the_openings_keywords_count_once(kb):
    with (kb / "questions.yml").open("a") as file:
        file.write("\n  password:\n    ask: Is it about your password?\n    keywords: [password]\n")
    assert updated(kb).filled["password"] == 30
    desk, text = Helpdesk.load(kb), "trouble with my password"
    (chat := desk.conversation()).say(text)
    assert chat.state.known == {"password": "yes"}
    assert probabilities(chat.probe) == pytest.approx(probabilities(desk.probe(text)))


def test_ticket_text_cannot_become_a_formula(first):
    text = (first[0] / "cases.csv").read_text("utf-8-sig")
    assert "HYPERLINK" in text
    for delimiter in ",;":
        cells = [c for row in csv.reader(text.splitlines(), delimiter=delimiter) for c in row]
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]


def test_an_import_never_overwrites(kb, tmp_path):
    with pytest.raises(InputError, match="never overwrites"):
        imported(save(tmp_path / "t.csv", rows()), kb)


def test_an_imported_question_can_simply_be_deleted(kb):
    assert "site" in KnowledgeBase.read(kb).cases[0].answers
    (kb / "questions.yml").write_text("questions:\n")
    assert "site" not in KnowledgeBase.read(kb).cases[0].answers


def test_a_failed_import_leaves_nothing(tmp_path):
    source = save(tmp_path / "t.csv", [["", "a"], ["x", "b"]], ["text", "category"])
    with pytest.raises(InputError, match=r"fewer than two labels .*1 no text"):
        imported(source, tmp_path / "kb")
    assert list(tmp_path.iterdir()) == [source]


def test_resolutions_are_clustered_without_labels(tmp_path):
    table = [[row[1], row[3]] for row in rows(6)]
    table[0][1] = "Password was reset, temporary one sent"
    table[3][1] = "Margaret reinstalled the VPN client."
    report = imported(save(tmp_path / "t.csv", table, ["text", "resolution"]), tmp_path / "kb")
    written = (tmp_path / "kb" / "recommendations.yml").read_text()
    assert len(report.recommendations) == 4
    fixes = KnowledgeBase.read(tmp_path / "kb").recommendations
    (vpn,) = (fix for fix in fixes.values() if "Reinstalled" in fix.notes)
    assert "VPN" in vpn.title and "nstalled" not in vpn.title + vpn.id + vpn.markdown
    assert not re.search("Margaret", written)
    more = [["The tunnel will not come up", "VPN client reinstalled"]]
    assert (
        updated(tmp_path / "kb", save(tmp_path / "u.csv", more, ["text", "resolution"])).cases == 1
    )
    assert KnowledgeBase.read(tmp_path / "kb").cases[24].recommendation == vpn.id


def test_an_update_adds_what_is_new_and_keeps_every_edit(kb, tmp_path):
    for name in ("recommendations.yml", "cases.csv"):
        (kb / name).write_text((kb / name).read_text().replace("vpn_access", "fix_the_vpn"))
    edited = (kb / "recommendations.yml").read_text() + "    # Ask facilities first.\n"
    (kb / "recommendations.yml").write_text(edited)
    with (kb / "cases.csv").open(encoding="utf-8-sig") as file:
        header, _deleted, *kept = csv.reader(file)
    save(kb / "cases.csv", kept, header, "cp1252", delimiter=";")

    monitor = {"monitor": (["Black screen"], ["My monitor stays dark."], "Replaced the cable.")}
    source = save(tmp_path / "t.csv", rows() + rows(2, 1, TOPICS | monitor), HEADER)
    report = updated(kb, source)

    cases = KnowledgeBase.read(kb).cases
    assert (report.cases, report.recommendations) == (10 + 30, ["monitor"])
    assert (kb / "recommendations.yml").read_text().startswith(edited)
    assert cases[len(cases) - 2].recommendation == "fix_the_vpn"
    assert cases[len(cases) - 5].answers.keys() == {"site"}
    assert _deleted[1] not in cases.descriptions
    before = {path: path.read_bytes() for path in kb.iterdir()}
    assert updated(kb, source).cases == 0
    assert {path: path.read_bytes() for path in kb.iterdir()} == before


def test_a_written_question_takes_part_at_once_and_is_then_read_from_the_descriptions(kb):
    with (kb / "questions.yml").open("a") as file:
        file.write(HOME)
    (probe := Helpdesk.load(kb).probe()).observe("at_home", "yes")
    assert probe.recommendations(1)[0].id == "vpn_access"

    report = updated(kb)
    cases = KnowledgeBase.read(kb).cases
    at_home = [
        cases[row] for row in range(len(cases)) if cases[row].answers.get("at_home") == "yes"
    ]
    assert report.filled["at_home"] >= len(at_home) >= 15
    assert {case.recommendation for case in at_home} == {"vpn_access"}
    with_default = f"{HOME}    unrecorded: probably no\n"
    assert (kb / "questions.yml").read_text().endswith(with_default)


def test_articles_become_a_bot_without_cases(tmp_path):
    (articles := tmp_path / "help" / "it").mkdir(parents=True)
    (articles / "jam.md").write_text(
        "---\nurl: https://help.example.com/jam\n---\n# Clear a paper jam\n\nThe printer stops with a sheet\n"
        "stuck inside.\n\n## Steps\n\n1. Open the **rear** tray.\n2. See [this](https://example.com/x).\n"
    )
    (articles / "vpn.html").write_text(
        "<title>Site</title><nav>Home</nav><main><h1>Reinstall the VPN</h1><h2>Symptoms</h2>"
        "<ul><li>The VPN will not connect.</li></ul><h2>Fix</h2><script>x()</script><p>Reinstall it.</p></main>"
    )
    (articles / "reset-password.md").write_text(
        "You have forgotten your password.\n\n1. Use the portal."
    )
    (articles / "empty.md").write_text("")
    report = import_articles(articles.parent, tmp_path / "kb")

    desk = Helpdesk.load(tmp_path / "kb")
    jam, vpn = (
        desk.knowledge.recommendations[id] for id in ("clear_a_paper_jam", "reinstall_the_vpn")
    )
    assert (report.dropped, len(desk.knowledge.cases)) == ({"no text": 1}, 0)
    assert jam.markdown.endswith(
        "1. Open the **rear** tray.\n2. See [this](https://example.com/x).\n"
    )
    assert (jam.url, vpn.examples) == (
        "https://help.example.com/jam",
        ("The VPN will not connect.",),
    )
    assert not re.search(r"Home|x\(\)", vpn.text)
    assert desk.conversation().say("paper is stuck in my printer").recommendation == jam.id
    assert not desk.knowledge.questions

    (articles / "wifi.md").write_text("# Join the Wi-Fi\n\nPick the staff network.")
    assert update_articles(articles.parent, tmp_path / "kb").recommendations == ["join_the_wi_fi"]


def test_the_command_writes_a_bot_that_chats(tmp_path):
    save(tmp_path / "t.csv", [row[1:3] for row in rows(4)], ["Anliegen", "Thema"])
    done = afp(
        "import", "t.csv", "--out", "kb", "--text", "anliegen", "--label", "Thema", cwd=tmp_path
    )
    assert "Wrote 16 cases, 4 recommendations" in done.stdout
    assert "Printer jam" in afp("chat", "--kb", "kb", input="paper is stuck\n", cwd=tmp_path).stdout
    hits = json.loads(afp("search", "--kb", "kb", "--json", "vpn", "drops", cwd=tmp_path).stdout)
    assert hits[0]["title"] == "VPN access"
    assert afp("import", "t.csv", "--out", "kb", cwd=tmp_path).returncode == 2


def test_a_router_is_measured_by_where_tickets_go(tmp_path):
    header = [name.replace("Category", "Assignment group") for name in HEADER]
    accuracy = imported(save(tmp_path / "t.csv", rows(), header), tmp_path / "kb").accuracy
    assert accuracy.after_questions == accuracy.first_guess > 0.5
    assert accuracy.turns == 0
