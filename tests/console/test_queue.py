"""The review queue, search, calls and the overview, as colleagues use them."""

import threading
import time

import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from afp_console import tasks
from afp_console.editor import gate
from afp_engine.learning.update import learn_reviewed
from afp_engine.store import database, schema, search
from afp_engine.store.outcomes import Outcomes
from afp_engine.store.reviews import Reviews
from tests.console.editing import FIXES, write_project
from tests.console.office import Office
from tests.learning.recorded import TO_THE_VPN
from tests.services import eventually
from tests.support import EXAMPLE, LOGIN_CASES, LOGIN_QUESTIONS, write_kb

PARKING = "where do I renew my parking permit?"
NO_PARKING = f"""\
test_cases:
- test_case: parking is not ours
  steps:
  - user: {PARKING}
  - bot_contains: I can help with
"""


@pytest.fixture
def kb(tmp_path):
    return write_kb(tmp_path / "kb", LOGIN_QUESTIONS, LOGIN_CASES, group=1)


@pytest.fixture
def office(kb, either_engine):
    return Office(kb, either_engine)


def waiting(office, result):
    return {outcome.id for outcome in Reviews(office.engine).waiting(result, limit=25)}


def test_a_reviewed_conversation_returns_when_its_user_goes_on(office):
    chats = [office.talk(sender, *TO_THE_VPN) for sender in "abcd"]
    for chat, decision in zip(chats, ("dismiss", "accept", "dismiss", "dismiss"), strict=True):
        form = office.agent.open(f"/review/{chat.id}")
        form.submit("Accept", decision=decision, fix="no_access", fact="on_campus")
    for chat, message in zip(chats, ("/human", "/human", "/solved", "/restart"), strict=True):
        chat.say(message)
    assert waiting(office, "handed_off") == {chats[0].id, chats[1].id}
    assert (waiting(office, "solved"), waiting(office, "abandoned")) == ({chats[2].id}, set())
    office.agent.open(f"/review/{chats[0].id}").submit("Accept", decision="dismiss")
    chats[0].say("/human")
    assert waiting(office, "handed_off") == {chats[1].id}


@pytest.mark.parametrize("button", ["accept", "dismiss"])
def test_a_batch_is_undone_except_for_what_a_colleague_has_decided(office, button):
    ids = [office.talk(sender, *TO_THE_VPN, "/solved").id for sender in "abc"]
    done = office.agent.open("/review?show=solved").submit("ticked", id=ids, **{button: ""})
    assert waiting(office, "solved") == set()
    office.editor.open(f"/review/{ids[0]}").submit("Accept", fix="no_access", fact="on_campus")
    undone = done.submit("Undo")
    assert "Put 2 conversations back" in undone.text and "Left 1 conversation" in undone.text
    assert waiting(office, "solved") == set(ids[1:])
    assert [outcome.id for outcome in Reviews(office.engine).to_learn()] == ids[:1]
    assert "Left 3 conversations" in done.submit("Undo").text


def test_an_undo_takes_out_what_was_learned_meanwhile(kb, engine):
    office = Office(kb, engine)
    id = office.talk("a", *TO_THE_VPN, "/solved").id
    done = office.agent.open("/review?show=solved").submit("ticked", id=id, accept="")
    assert learn_reviewed(kb, Reviews(engine), "editor", force=True).added == 1
    done.submit("Undo")
    assert learn_reviewed(kb, Reviews(engine), "editor", force=True).removed == 1
    assert (waiting(office, "solved"), Reviews(engine).count_to_learn()) == ({id}, 0)


def test_only_an_editor_writes_a_fix(kb, engine):
    office = Office(kb, engine)
    path = f"/review/{office.talk('a', *TO_THE_VPN, '/human').id}"
    typed = {"decision": "write", "title": "Renew it", "description": "it has expired"}
    form = office.agent.open(path)
    assert "Add the fix" not in form.text and form.submit("Accept", **typed).status == 403
    form = office.editor.open(path)
    for mistake, told in [
        ({"url": "example.edu"}, "not a web address"),
        ({"title": " "}, "needs a title"),
        ({"title": "do NO_ACCESS", "text": "Other steps"}, "a fix with this title"),
    ]:
        refused = form.submit("Accept", **typed | mistake)
        assert told in refused.text and "it has expired" in refused.text
    assert "Renew it" not in (kb / "recommendations.yml").read_text()


def test_a_fix_from_review_is_held_by_the_conversation_tests(tmp_path, engine):
    office = Office(kb := write_project(tmp_path), engine)
    (tmp_path / "tests" / "conversations" / "parking.yml").write_text(NO_PARKING)
    office.talk("a", PARKING)
    typed = {"decision": "write", "title": "Renew the parking permit", "text": "Ask at the gate."}
    held = office.editor.to_do("no_fix").follow(PARKING).submit("Accept", **typed)
    assert "breaks 1 conversation test" in held.text
    assert (kb / "recommendations.yml").read_text() == FIXES
    assert not Reviews(engine).count_to_learn()

    form = held.follow("Back to my change")
    assert "Ask at the gate." in form.text
    done = form.submit("Accept", **typed).submit("Save anyway")
    assert done.path.startswith("/next") and "Accepted with the fix “Renew" in done.text
    (outcome,) = Reviews(engine).to_learn()
    assert outcome.review.approved.recommendation == "renew_the_parking_permit"


@pytest.mark.parametrize("is_overtaken", [False, True])
def test_a_conversation_is_accepted_once_its_new_fix_is_saved(
    kb, engine, monkeypatch, is_overtaken
):
    office, tested = Office(kb, engine), threading.Event()
    monkeypatch.setattr(tasks, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(gate, "find_tests", lambda _: tested.wait() and ({}, []))
    path = f"/review/{office.talk('a', *TO_THE_VPN, '/human').id}"
    typed = {"decision": "write", "title": "Renew it", "description": "it has expired"}
    saving = office.editor.open(path).submit("Accept", **typed)
    assert "reloads by itself" in saving.text
    if is_overtaken:
        office.agent.open(path).submit("Accept", decision="dismiss")
    tested.set()
    if is_overtaken:
        eventually(lambda: "could be accepted" in office.editor.open(saving.path).text)
        assert not Reviews(engine).count_to_learn()
    else:
        # Nobody looks at the page again.
        eventually(Reviews(engine).count_to_learn)


def likeliest(call):
    return call.part("li", 'class="fix"').text


def test_a_description_counts_again_when_its_area_is_chosen_again(engine, example):
    area = example.knowledge.area
    call = Office(EXAMPLE, engine).agent.post("/assist", problem="paper is stuck in the printer")
    described = Outcomes(engine).find(call.path.rpartition("/")[2].rstrip("?")).state.known[area.id]
    other = next(answer for answer in area.answers if answer != described)
    assert likeliest(call.submit(area.ask, answer=other)) != likeliest(call)
    assert likeliest(call.submit(area.ask, answer=described)) == likeliest(call)


def test_the_first_answer_keeps_the_description_and_what_did_not_help(kb, engine):
    office = Office(kb, engine)
    call = office.agent.post("/assist", problem="do install_vpn")
    id = call.path.rpartition("/")[2].rstrip("?")
    office.agent.post(call.path, rule_out="no_access")
    call.submit("Are you on campus?", answer="no")
    state = Outcomes(engine).find(id).state
    assert (state.known, state.tried, bool(state.prior)) == (
        {"on_campus": "no"},
        ["no_access"],
        True,
    )


def test_a_call_stays_open_until_it_is_decided_and_a_second_fix_is_not_dropped_silently(office):
    first, second = (office.agent.post("/assist", problem=p) for p in ("I can't log in", "no VPN"))
    first.submit("None fits")
    assert "I can't log in" in office.editor.to_do("no_fix").text
    calls = office.editor.open("/assist")
    assert "I can't log in None fits agent" in calls.text and "no VPN agent" in calls.text
    resumed = calls.follow("I can't log in")
    assert resumed.submit("None fits").follow("Resume").path == first.path

    resumed.submit("This solved it", fix="no_access")
    late = first.submit("This solved it", fix="install_vpn")
    assert "editor has already recorded “Do no_access”" in late.text
    assert "Your “Do install_vpn” was not recorded" in late.text
    assert "This call is finished" in first.submit("VPN running", answer="no").text
    (outcome,) = Reviews(office.engine).to_learn()
    assert (outcome.result, outcome.fix) == ("assisted", "no_access")

    assert "None. A call waits" in calls.submit("Close “no VPN”").text
    assert "editor has already dismissed" in second.submit("This solved it", fix="no_access").text


def test_search_finds_words_anywhere_in_a_conversation(office):
    def found(query):
        page = office.agent.open("/review", query_string={"find": query})
        assert page.status == 200
        return [link.attribute("href").rpartition("/")[2] for link in page.parts("a", "/review/C-")]

    old = office.talk("a", "I can't log in at the Café <b>Zürich</b>", "printers are odd").id
    new = office.talk("b", "I can't log in, error 0x80070005", *TO_THE_VPN).id
    expected = {
        "LOGGING": [new, old],
        "zurich printer": [old],
        '"café" AND*': [],
        "(café) -zürich*": [old],
        "0x80070005 install_vpn": [new],
        "zurich 0x80070005": [],
        "\0café\\": [old],
        **{text: [] for text in ("%", "_", "'", '"', ":* & !", "🙂", "½ ﷺ", "x" * 5_000)},
    }
    assert {query: found(query) for query in expected} == expected
    page = office.agent.open("/review?find=zurich")
    assert "&lt;b&gt;<mark>Zürich</mark>" in page.html
    assert "<mark>printers</mark>" in office.agent.open("/review?find=printer").html
    assert office.agent.open(f"/review?find={old.lower()}").path.startswith(f"/review/{old}")


def test_the_overview_compares_with_the_period_before(office, monkeypatch):
    for sender in "ab":
        office.talk(sender, *TO_THE_VPN, "/solved")
    assert "nothing to compare with" in office.agent.open("/?days=7").text
    earlier = time.time() - 8 * 86_400
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: earlier)
        for sender, last in zip("cdef", ("/solved", "/human", "/human", "/human"), strict=True):
            office.talk(sender, *TO_THE_VPN, last)
    headline = office.agent.open("/?days=7").part("section", "without a person").text
    assert "2 100% of 2 conversations 1 more than in the 7 days before" in headline
    assert "up 75 points , from 25%" in headline


def test_a_released_database_gets_its_index_and_its_lost_items(either_engine):
    """Rows as version 6 wrote them, in a schema that is rolled back afterwards."""
    is_sqlite = either_engine.dialect.name == "sqlite"
    engine = sa.create_engine("sqlite://") if is_sqlite else either_engine
    common = {"sender": "s", "channel": "web", "started": 1, "day": 1, "heard": 1, "settles": 1}
    common |= {"turns": 1, "questions": 0, "state": "{}", "offered": "[]"}
    with engine.connect() as connection:
        if not is_sqlite:
            connection.exec_driver_sql("CREATE SCHEMA released; SET LOCAL search_path = released")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(database._MIGRATIONS))
        command.upgrade(config, "6")
        for id, result, opening in (("C-1", "solved", "mailbox"), ("A-1", "assisted", "badge")):
            row = {"id": id, "result": result, "opening": opening}
            connection.execute(schema.outcomes.insert().values(common | row))
        turn = {"outcome": "C-1", "number": 1, "at": 1, "said": "parking", "signal": "unmatched"}
        connection.execute(schema.turns.insert().values(turn))
        command.upgrade(config, "head")
        assert search.find(connection, ["park", "mailbox"], limit=5, skip=0) == ["C-1"]
        assert connection.scalar(sa.select(schema.turns.c.problem)) == "parking"
        results = connection.scalars(sa.select(schema.outcomes.c.result))
        assert set(results) == {"solved", "assisting"}
        connection.rollback()
