"""What is recorded of a conversation, on both databases."""

import time

import pytest
import sqlalchemy as sa

from afp_engine import Helpdesk
from afp_engine.store import notices, schema
from afp_engine.store.conversations import ConflictError
from afp_engine.store.jobs import Jobs, NewJob
from afp_engine.store.outcomes import Outcomes, from_row
from afp_engine.store.reviews import Reviews
from afp_engine.store.statistics import Statistics
from afp_engine.store.tickets.queries import Tickets
from afp_engine.store.to_do import ToDo
from afp_server.turns import recording
from tests.learning.recorded import TO_THE_VPN, RecordedChat, answers


def recorded(engine):
    with engine.connect() as connection:
        rows = connection.execute(schema.outcomes.select().order_by("started"))
        return [from_row(row) for row in rows]


@pytest.mark.parametrize(
    ("messages", "results"),
    [
        (["/chitchat"], []),
        (["/chitchat", *TO_THE_VPN, "/solved", "/chitchat", "/solved"], ["solved"]),
        ([*TO_THE_VPN, "/not_solved"], ["not_solved"]),
        ([*TO_THE_VPN, "/solved", "/undo", "/not_solved", "/restart"], ["not_solved"]),
        ([*TO_THE_VPN, "/human", "/human", "/solved"], ["handed_off"]),
        ([*TO_THE_VPN, "/restart", *TO_THE_VPN, "/solved"], ["abandoned", "solved"]),
        (["/human", "I can't log in from home"], ["handed_off"]),
        (["/human", "/dont_know", "I can't log in from home"], ["handed_off", "abandoned"]),
    ],
)
def test_each_problem_has_one_outcome(desk, engine, messages, results):
    RecordedChat(desk, engine).says(*messages)
    assert [outcome.result for outcome in recorded(engine)] == results


def test_a_turn_is_stored_whole_or_not_at_all(desk, either_engine):
    chat = RecordedChat(desk, either_engine)
    for message in TO_THE_VPN:
        overtaken = chat.prepare("/solved")
        chat.say(message)
        with pytest.raises(ConflictError):
            chat.commit(overtaken)
    chat.say("/not_solved")
    # The last write of the transaction fails, after the state, the outcome and the ticket.
    with pytest.raises(sa.exc.IntegrityError):
        chat.commit(chat.prepare("/human"), [NewJob("slack", "queue", "reply", "key")] * 2)
    assert Jobs.outbox(either_engine).count() == {}
    chat.say("/human")

    (outcome,), (entry,) = recorded(either_engine), Tickets(either_engine).entries()
    assert (outcome.result, outcome.fix, outcome.turns) == ("handed_off", None, 4)
    assert (outcome.offered[0], outcome.state.tried) == ("install_vpn", ["install_vpn"])
    assert outcome.state.known == {"login_problem": "yes", "on_campus": "no", "vpn_running": "no"}
    assert Outcomes(either_engine).find(entry.ticket.reference.lower()) == outcome
    said = [line.text for line in entry.ticket.transcript if line.speaker == "user"]
    assert said == ["[I can't log in. I am off campus.]", "[No]", "[not solved]", "[human]"]
    assert not Statistics(either_engine, 7).signals("worked")


def test_silence_ends_a_conversation_and_a_return_resumes_it(desk, engine, monkeypatch):
    chat, reviews = RecordedChat(desk, engine).says(TO_THE_VPN[0]), Reviews(engine)
    assert (Statistics(engine, 7).under_way(), reviews.count_waiting()) == (1, {})
    later = time.time() + 61 * 60
    monkeypatch.setattr(time, "time", lambda: later)
    assert reviews.count_waiting() == {"abandoned": 1}
    assert Statistics(engine, 7).left_at() == {"vpn_running": 1}
    chat.says(TO_THE_VPN[1], "/solved")
    assert (reviews.count_waiting(), Statistics(engine, 7).left_at()) == ({"solved": 1}, {})


def test_the_statistics_count_what_happened(desk, either_engine):
    scripts = [
        [*TO_THE_VPN, "/solved"],
        [*TO_THE_VPN, "/solved", "/undo", "/not_solved", "/human"],
        [TO_THE_VPN[0], "!!!", "/dont_know", "/restart"],
        [answers(on_campus="yes", enrolled="no"), "/solved"],
        ["what is the capital of Peru?"],
    ]
    for number, script in enumerate(scripts):
        RecordedChat(desk, either_engine, f"user-{number}").says(*script)
    statistics = Statistics(either_engine, 7)
    (today,) = statistics.by_day()
    assert today.results == {"solved": 2, "handed_off": 1, "abandoned": 1}
    assert today.questions_when_solved == 1
    assert statistics.signals("worked", "failed", "dont_know", "not_understood") == {
        "worked": {"install_vpn": 1, "no_access": 1},
        "failed": {"install_vpn": 1},
        "dont_know": {"vpn_running": 1},
        "not_understood": {"vpn_running": 1},
    }
    (band,) = statistics.by_confidence([0.5])
    assert (band.worked, band.tried, band.stated > 0.8) == (2, 3, True)
    assert [message.text for message in ToDo(either_engine).misread(5)] == ["!!!"]
    assert [message.text for message in ToDo(either_engine).no_fix(5)] == scripts[-1]


def test_a_ticket_that_cannot_be_stored_is_not_said_to_be(desk, either_engine, monkeypatch):
    monkeypatch.setattr(recording, "_code", lambda length: "A" * length)
    RecordedChat(desk, either_engine, "first").say("/human")
    with pytest.raises(sa.exc.IntegrityError):
        RecordedChat(desk, either_engine, "second").say("/human")
    assert [outcome.sender for outcome in recorded(either_engine)] == ["first"]


def test_a_relapse_takes_back_the_success_and_a_second_problem_has_its_own_outcome(example, engine):
    chat = RecordedChat(example, engine)
    chat.says("The printer says paper jam", "/solved", '/not_solved{"fixes": ["clear_jam"]}')
    (outcome,) = recorded(engine)
    assert (outcome.result, outcome.fix, outcome.state.tried) == ("not_solved", None, ["clear_jam"])
    chat.says("/restart", "my mailbox is full", "that worked, but now I can't connect to the VPN")
    found = {outcome.opening: (outcome.result, outcome.fix) for outcome in recorded(engine)}
    assert found.pop("my mailbox is full") == ("solved", "free_mailbox")
    assert [result for opening, (result, _) in found.items() if "VPN" in opening] == ["abandoned"]


def test_a_notice_counts_its_users_and_leaves_nothing_to_review(desk, either_engine):
    (desk.knowledge.folder / "notices.yml").write_text(
        "notices: {lunch: {title: The canteen is closed, examples: [is there lunch today]}}"
    )
    desk, opening = Helpdesk.load(desk.knowledge.folder), "what is for lunch today?"
    for sender, reply in [("a", "yes"), ("a", "yes"), ("b", "no")]:
        RecordedChat(desk, either_engine, sender).says(opening, reply)
    found = [(each.result, each.notice, each.opening) for each in recorded(either_engine)]
    assert found == [("by_notice", "lunch", opening)] * 2 + [("abandoned", None, opening)]
    assert notices.reach(either_engine, desk.knowledge.notices["lunch"]) == (2, 1)
    assert "by_notice" not in Reviews(either_engine).count_waiting()
    # The problem that has no fix is the opening, and not the "no" to the notice.
    assert [m.text for m in ToDo(either_engine).no_fix(5)] == [opening]
