"""The to-do lists: what is listed, where it leads, and when it leaves."""

import pytest

from afp_engine import Helpdesk
from afp_engine.editing import Edits, Merge, Rename, Set, Subject, read_entry, save
from afp_engine.store.reviews import Reviews
from tests.articles.help_site import write_site
from tests.console.office import Office
from tests.learning.recorded import TO_THE_VPN, answers
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, write_kb

PARKING, SYNC = "where do I renew my parking permit?", "Notes don't sync between devices"
VPN, ACCOUNT = Subject("fix", "install_vpn"), Subject("fix", "enable_account")


@pytest.fixture
def office(tmp_path, either_engine):
    return Office(write_kb(tmp_path / "kb", LOGIN_QUESTIONS, LOGIN_CASES, group=1), either_engine)


def version(office, subject):
    return read_entry(office.kb, subject).version


def edit(office, operation):
    save(office.kb, operation, Edits(office.engine), "editor")
    office.live.desk = Helpdesk.load(office.kb)


def rows(office, section):
    return [row.text for row in office.editor.to_do(section).parts("tr")[1:]]


def test_the_listed_message_is_what_is_learned(office):
    engine = office.engine
    chat = office.talk("a", PARKING, "I can't log in from home", *TO_THE_VPN, "/solved")
    form = office.editor.to_do("no_fix").follow(PARKING)
    assert form.part("textarea", "description").text == PARKING
    assert 'name="fact"' not in form.html and " selected" not in form.html
    form.submit("Accept", decision="write", title="Renew it online")

    (outcome,) = Reviews(engine).to_learn()
    case = outcome.review.approved
    assert (case.recommendation, case.description, case.answers) == ("renew_it_online", PARKING, {})
    assert [each.id for each in Reviews(engine).waiting("solved", limit=5)] == [chat.id]
    assert [each.person for each in Edits(engine).history(office.kb)] == ["editor"]
    assert PARKING not in office.editor.to_do("no_fix").text


def test_a_topic_leaves_when_it_is_dealt_with_and_returns_if_it_recurs(office):
    parking = ["where can I park my car?", "is there a car park?"]
    for text in (*parking, "what is for lunch today?"):
        office.talk(text, text)
    # Reviewing the second problem of a conversation does not deal with its first.
    both = office.talk("both", "what is the capital of Peru?", "I can't log in", "/restart")
    office.agent.open(f"/review/{both.id}").submit("Accept", decision="dismiss")

    office.agent.to_do("no_fix").follow("car").submit("Accept", fix="no_access")
    office.agent.to_do("no_fix").submit("lunch")
    assert [topic.text for topic in office.agent.to_do("no_fix").parts("li")] == [
        "1 what is the capital of Peru? Dismiss"
    ]
    office.talk("later", parking[0])
    assert f"1 {parking[0]}" in office.agent.to_do("no_fix").text
    assert "lunch" in office.agent.open("/next?all=1").text


def test_those_who_leave_and_those_who_ask_for_a_person_are_counted(tmp_path, either_engine):
    alike = [(fix, {"a": "yes"}) for fix in map("fix{}".format, range(40))]
    office = Office(write_kb(tmp_path / "kb", ["a"], alike), either_engine)
    for number in range(3):
        chat = office.talk(f"stuck {number}", "/inform")
        assert "I haven't found a fix" in chat.reply.text
        if not number:
            chat.say("my badge opens no door")
    office.talk("a", "/human")
    office.talk("b", "/human", "my badge opens no door")
    office.talk("c", "what is for lunch today?", "/human")
    no_fix, asked = office.agent.to_do("no_fix"), office.agent.to_do("asked")
    assert "2 No description" in no_fix.text and "1 my badge opens no door" in no_fix.text
    assert "3 conversations" in asked.text and len(asked.parts("li")) == 3
    assert "3 had no fix that worked, and in 3 the user asked" in office.agent.open("/").text


def test_a_fix_and_a_question_leave_when_dismissed_or_edited(office):
    def trouble(sender):
        office.talk(sender, TO_THE_VPN[0], "!!!", TO_THE_VPN[1], "/not_solved", "/human")

    once = {
        "fixes": ["Do install_vpn install_vpn 1 100% Dismiss"],
        "questions": ["Is the VPN running? vpn_running 0 1 0 2 50% Dismiss"],
    }
    trouble("a")
    for section in (*once, "misread"):
        office.agent.to_do(section).submit("Dismiss")
        assert rows(office, section) == []
    trouble("b")
    assert {section: rows(office, section) for section in once} == once
    assert len(rows(office, "misread")) == 1
    assert "Do install_vpn" in office.editor.to_do("fixes").follow("Do install_vpn").html
    assert "Is the VPN running?" in office.editor.to_do("questions").follow("VPN").html
    assert not office.agent.to_do("fixes").parts("a")

    question = Subject("question", "vpn_running")
    edit(office, Set(VPN, {"text": "Install it."}, version(office, VPN)))
    edit(office, Set(question, {"help": "Look for a padlock."}, version(office, question)))
    assert [rows(office, section) for section in (*once, "misread")] == [[], [], []]
    trouble("c")
    assert {section: rows(office, section) for section in once} == once


def test_counts_follow_renames_and_merges(office):
    office.talk("a", TO_THE_VPN[0], "/dont_know", "/restart")
    office.talk("b", *TO_THE_VPN, "/not_solved", "/human")
    office.talk("c", answers(on_campus="yes", enrolled="yes"), "/not_solved", "/human")
    solved = office.talk("d", *TO_THE_VPN, "/solved")
    question = Subject("question", "vpn_running")
    edit(office, Rename(question, "vpn_on", version(office, question)))
    edit(office, Merge(VPN, ACCOUNT.id, version(office, VPN), version(office, ACCOUNT)))
    assert rows(office, "fixes") == ["Do enable_account enable_account 2 67% Dismiss"]
    assert rows(office, "questions")[0].startswith("Is the VPN running? vpn_on 1 0 0 3")
    form = office.agent.open(f"/review/{solved.id}")
    assert form.part("option", " selected").attribute("value") == ACCOUNT.id
    assert 'value="vpn_on" checked' in form.html

    edit(office, Set(ACCOUNT, {"withdrawn": True}, version(office, ACCOUNT)))
    form = office.agent.open(f"/review/{solved.id}")
    assert not form.parts("option", ACCOUNT.id) and not rows(office, "fixes")
    assert "has been withdrawn" in form.submit("Accept", fix=ACCOUNT.id).text


def test_a_step_is_listed_through_a_rename_until_it_is_dismissed(tmp_path, engine):
    office = Office(write_site(tmp_path / "kb"), engine)
    chat = office.talk("a", SYNC)
    for title in ("One step", "Done", "I'm stuck", "Talk to a person"):
        chat.click(title)
    fix = Subject("fix", "sync")
    edit(office, Rename(fix, "resync", version(office, fix)))
    (row,) = rows(office, "steps")
    assert row.startswith("Step 2: Choose Account.") and row.endswith("0 1 1 Dismiss")
    office.agent.to_do("steps").submit("Dismiss")
    assert rows(office, "steps") == []
