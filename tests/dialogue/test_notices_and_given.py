"""What comes before troubleshooting: notices of outages, and facts that are already known."""

from datetime import datetime

import pytest

from afp_engine import Helpdesk, InputError, State
from afp_engine.knowledge import KnowledgeBase
from afp_engine.language import notices as reading
from afp_server.turns import systems
from afp_server.turns.given import Given
from tests.support import LOGIN_CASES, LOGIN_QUESTIONS, answer, click, write_kb

NOTICES = """\
notices:
  mail:
    title: Email is down
    text: We expect it back by noon.
    examples: [I can't send email, my inbox won't load]
    until: 2999-01-31
  campus:
    title: Sign-in is failing on campus
    when: {on_campus: yes, enrolled: no}
  past:
    title: The printers are down
    until: 2001-01-31
  future:
    title: The phones are down
    from: 2999-01-31 08:00
"""
SYSTEM = {"answers": ["Windows 11", "Windows Server", "Mac", "iPhone"], "from_browser": "system"}
QUESTIONS = LOGIN_QUESTIONS | {"system": SYSTEM}


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    folder = write_kb(tmp_path_factory.mktemp("bot") / "kb", QUESTIONS, LOGIN_CASES, group=1)
    (folder / "notices.yml").write_text(NOTICES)
    return Helpdesk.load(folder)


@pytest.fixture
def file(tmp_path):
    return write_kb(tmp_path / "kb", QUESTIONS, LOGIN_CASES) / "notices.yml"


def knowledge_with(file, text):
    file.write_bytes(text.encode())
    return KnowledgeBase.read(file.parent)


@pytest.mark.parametrize(
    ("opening", "notice"),
    [
        ("my emails aren't sending", "mail"),
        ("I can't log in and I'm off campus", None),
        ("the printers are down", None),
        ("the phones are down", None),
    ],
)
def test_only_a_notice_that_fits_and_is_in_force_is_shown(desk, opening, notice):
    assert desk.conversation().say(opening).notice == notice


@pytest.mark.parametrize("yes", ["yes", "yes that's it", '/pick{"notice":"mail"}'])
def test_a_yes_ends_the_problem(desk, yes):
    chat = desk.conversation()
    told = chat.say("I can't send email")
    assert told.text.endswith("Email is down\nWe expect it back by noon.\n\nIs that your problem?")
    reply = chat.say(yes)
    assert (reply.ending, reply.notice, chat.state.pending) == ("notice", "mail", None)


@pytest.mark.parametrize("no", ["no", "I don't know"])
def test_after_a_no_troubleshooting_goes_on_and_it_is_not_shown_again(desk, no):
    chat = desk.conversation()
    assert answer(chat, on_campus="yes").notice is None
    assert answer(chat, enrolled="no").notice == "campus"
    assert chat.say(no).recommendations == ("no_access",)
    assert answer(chat, login_problem="yes").notice is None


def test_an_old_yes_does_not_end_another_problem(desk):
    chat = desk.conversation()
    told = chat.say("I can't send email")
    chat.say("/restart")
    asked = answer(chat, on_campus="no")
    reply = click(chat, told, "Yes")
    assert (reply.ending, reply.questions) == (None, asked.questions)


def test_a_notice_expires_without_a_reload(desk, monkeypatch):
    class Later(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime(2999, 2, 3, tzinfo=tz)

    monkeypatch.setattr(reading, "datetime", Later)
    assert desk.conversation().say("I can't send email").notice is None
    assert desk.conversation().say("the phones are down").notice == "future"


def test_a_day_alone_is_included_whole(desk):
    assert desk.knowledge.notices["past"].until == datetime(2001, 2, 1).astimezone()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("until: 31/01/2030", "Write 2030-01-31"),
        ("from: 2030-02-01, until: 2030-01-01", "ends before it begins"),
        ("when: {on_campos: yes}", "on_campus"),
        ("untill: 2030-01-31", "until"),
    ],
)
def test_a_mistake_in_a_notice_is_named_with_its_line(file, fields, cause):
    with pytest.raises(InputError, match=cause) as caught:
        knowledge_with(file, f"notices:\n  down: {{title: Down, {fields}}}\n")
    assert caught.value.line == 2


def test_a_given_fact_is_shown_and_not_asked_in_any_problem(desk):
    chat = desk.conversation(facts={"on_campus": False})
    for ending in ("/solved", "/restart", "/restart"):
        reply = answer(chat, login_problem="yes")
        assert (reply.questions, reply.known["on_campus"]) == (("vpn_running",), "no")
        assert click(chat, reply, "No").recommendations == ("install_vpn",)
        chat.say(ending)


def test_the_user_can_correct_a_given_fact_or_take_it_back(desk):
    chat = desk.conversation(facts={"on_campus": "no", "network_ok": "yes"})
    answer(chat, login_problem="yes")
    assert "Changed to: “I am on campus.”" in chat.say("actually, I am on campus").text
    reply = chat.say('/undo{"question":"network_ok"}')
    assert reply.known == {"login_problem": "yes", "on_campus": "yes"}
    # The page sends the same facts with every message.
    again = Given(page={"on_campus": "no", "network_ok": "yes"})
    assert again.applied_to(chat.state, desk.knowledge).facts == reply.known


def test_a_wrong_fact_from_python_is_an_error(desk):
    with pytest.raises(InputError, match="on_campus"):
        desk.conversation(facts={"on_campos": "no"})


def test_the_identity_beats_the_page_and_the_page_beats_the_browser(desk):
    def facts(*sources):
        return Given(*sources).applied_to(State(), desk.knowledge).facts

    assert facts({}, {"system": "Mac"}, "iOS") == {"system": "Mac"}
    assert facts({"system": "Mac"}, {"system": "iPhone"}, "iOS") == {"system": "Mac"}
    assert facts({"system": "Amiga"}, {"system": [], "x": 1}, "iOS") == {"system": "iPhone"}


def test_another_page_does_not_change_the_problem_under_way(desk):
    chat = desk.conversation(facts={"on_campus": "no"})
    answer(chat, login_problem="yes")
    elsewhere = Given(page={"on_campus": "yes"})
    assert elsewhere.applied_to(chat.state, desk.knowledge).facts["on_campus"] == "no"
    chat.say("/restart")
    assert elsewhere.applied_to(chat.state, desk.knowledge).facts == {"on_campus": "yes"}


@pytest.mark.parametrize(
    ("system", "expected"),
    [("Windows", "Windows 11"), ("macOS", "Mac"), ("iOS", "iPhone"), ("Linux", None), ("", None)],
)
def test_the_browsers_system_takes_the_answer_that_names_it(desk, system, expected):
    assert systems.answers(system, desk.knowledge).get("system") == expected
