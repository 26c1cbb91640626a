"""Conversations, pages, tests and callers that began before a rename, a merge or a withdrawal."""

import pytest

from afp_engine import Helpdesk, State
from afp_engine.evaluation.scripts.parsing import read_scripts
from afp_engine.evaluation.scripts.running import run_script
from afp_engine.inference.evidence import Observation
from afp_engine.language.exact.buttons import payload
from afp_engine.messages import Attempt, Prompt
from afp_server.turns.given import Given
from tests.learning.recorded import TO_THE_VPN, RecordedChat, answers
from tests.renaming import edited
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, click, write_kb

QUESTIONS = LOGIN_QUESTIONS | {"os": {"answers": ["PC", "Mac", "iMac"]}}
SYSTEMS = {"answers": ["Windows", "Mac"], "former_answers": {"PC": "Windows", "iMac": "Mac"}}
CASES = [(fix, said | {"os": "PC"}) for fix, said in LOGIN_CASES]


@pytest.fixture
def kb(tmp_path):
    return write_kb(tmp_path / "kb", QUESTIONS, CASES, group=1)


@pytest.fixture
def chat(kb):
    return Helpdesk.load(kb).conversation()


def renamed(kb):
    edited(kb, "questions", "on_campus", "on_site")
    edited(kb, "questions", "os", "system", **SYSTEMS)
    return edited(kb, "recommendations", "install_vpn", "vpn")


def test_a_stored_state(kb):
    problem = State(
        evidence={
            "os": Observation("iMac", 0.5, alternatives={"Mac": 0.25, "PC": 0.125}),
            "on_campus": Observation("no"),
            "network_ok": Observation("yes"),
            "enrolled": Observation(None),
        },
        prior={"enable_account": 0.4, "install_vpn": 0.25, "no_access": 0.25},
        tried=["install_vpn", "no_access"],
        unrecognised=["no_access"],
        attempts=[Attempt("the VPN", "install_vpn")],
        alarms=["", "install_vpn"],
        previous="os",
        confirmed=["os"],
        pending=Prompt("question", ("os",), ("Mac", "PC")),
        given={"os": "PC"},
        overruled=["os"],
    )
    stored = problem.to_json() | {"queue": [problem.to_json()], "solved": problem.to_json()}
    renamed(kb)
    edited(kb, "recommendations", "no_access", "vpn")
    edited(kb, "questions", "network_ok", "enrolled")
    state = edited(kb, "questions", "on_site", withdrawn=True).conversation(stored).state
    today = State(
        evidence={
            "system": Observation("Mac", 0.75, alternatives={"Windows": 0.125}),
            "enrolled": Observation("yes"),
        },
        prior={"vpn": 0.5, "enable_account": 0.4},
        tried=["vpn"],
        attempts=[Attempt("the VPN", "vpn")],
        alarms=["", "vpn"],
        previous="system",
        confirmed=["system"],
        pending=Prompt("question", ("system",), ("Mac", "Windows")),
        given={"system": "Windows"},
        overruled=["system"],
    )
    assert state.to_json() == today.to_json() | {
        "queue": [today.to_json()],
        "solved": today.to_json(),
    }
    assert next(iter(state.prior)) == "vpn"


def test_old_buttons_and_undo(kb, chat):
    offer = [chat.say(message) for message in TO_THE_VPN][-1]
    chat = renamed(kb).conversation(chat.state.to_json())
    assert chat.say(answers(os="iMac")).known["system"] == "Mac"
    click(chat, offer, "No, it didn't")
    assert chat.state.tried == ["vpn"]
    chat.say(payload("undo", question="on_campus"))
    assert "on_site" not in chat.state.known


def test_undo_takes_back_an_answer_that_was_given_under_an_old_id(kb, chat):
    chat.say(answers(on_campus="no"))
    chat.say(answers(on_campus="yes", os="PC"))
    assert renamed(kb).conversation(chat.state.to_json()).say("/undo").known == {"on_site": "no"}


@pytest.mark.parametrize("by_button", [True, False])
def test_the_diagnosis_goes_on_when_its_question_is_withdrawn(kb, chat, by_button):
    asked = chat.say(answers(login_problem="yes"))
    desk = edited(kb, "questions", asked.question, withdrawn=True)
    chat = desk.conversation(chat.state.to_json())
    reply = chat.say(asked.options[0] if by_button else "?")
    assert ("no longer available" if by_button else "updated") in reply.text
    assert reply.question not in (None, asked.question)
    assert (reply.known, chat.state.has_lapsed) == ({"login_problem": "yes"}, False)


def test_a_shortlist_whose_numbers_would_shift_is_not_read(kb):
    shown = Prompt("shortlist", recommendations=("no_access", "install_vpn", "enable_account"))
    desk = edited(kb, "recommendations", "no_access", "install_vpn")
    chat = desk.conversation(State(opening="help", pending=shown).to_json())
    assert (chat.state.pending, chat.state.has_lapsed) == (None, True)
    assert chat.say(payload("pick", fixes=["no_access"])).recommendation == "install_vpn"


def test_a_place_in_a_guide_outlasts_a_rename_and_not_a_merge(kb):
    for id in ("install_vpn", "no_access"):
        (kb / f"{id}.md").write_text("".join(f"{n}. Do {id} part {n}.\n" for n in range(1, 5)))
        desk = edited(kb, "recommendations", id, article=f"{id}.md")
    chat = desk.conversation()
    offer = chat.say(payload("pick", fixes=["install_vpn"]))
    step = click(chat, click(chat, offer, "One step at a time"), "Done")

    def done(desk):
        return click(desk.conversation(chat.state.to_json()), step, "Done").text

    assert done(edited(kb, "recommendations", "install_vpn", "vpn")).startswith("Step 3 of 4")
    merged = edited(kb, "recommendations", "vpn", "no_access", formerly=["vpn", "install_vpn"])
    assert "updated" in done(merged)


def test_a_ticket_is_not_told_of_changes_that_are_only_edits(kb, engine):
    chat = RecordedChat(Helpdesk.load(kb), engine).says(*TO_THE_VPN, "/not_solved")
    assert chat.say("/human").handoff.tried
    renamed(kb)
    desk = edited(kb, "questions", "vpn_running", withdrawn=True)
    reply = RecordedChat(desk, engine).say("/human")
    assert (reply.kind, reply.handoff, reply.updates) == ("handoff", None, ())


def test_a_page_and_a_python_caller(kb):
    renamed(kb)
    desk = edited(kb, "questions", "enrolled", withdrawn=True)
    old, today = {"os": "PC", "enrolled": "yes"}, {"system": "Windows"}
    assert Given(page=old).applied_to(State(), desk.knowledge).given == today
    assert desk.conversation(facts=old).state.given == today
    assert desk.read("yes", asked="on_campus", known=old).facts[0].question == "on_site"
    probe = desk.probe()
    for id, answer in old.items():
        probe.observe(id, answer)
    assert probe.evidence == {"system": Observation("Windows")}
    assert probe.probability("install_vpn") == probe.probability("vpn") > 0
    probe.rule_out("install_vpn")
    assert probe.probability("vpn") == 0


def test_a_conversation_test(tmp_path):
    cases = [("a", {"os": "PC"}), ("b", {"os": "Mac"})]
    kb = write_kb(tmp_path / "kb", {"os": QUESTIONS["os"], "modem": {"withdrawn": True}}, cases)
    (path := tmp_path / "test.yml").write_text("""
test_cases:
- test_case: old
  steps:
  - user: /inform
  - asks: os
  - clicks: PC
  - knows: {os: PC, modem: yes}
  - recommends: a
  - never_asks: modem
  - user: /not_solved
  - tried: [a]
""")
    edited(kb, "questions", "os", "system", **SYSTEMS)
    desk = edited(kb, "recommendations", "a", "c")
    (script,) = read_scripts(path, desk.knowledge)
    assert run_script(script, desk.conversation(), desk).failure is None
