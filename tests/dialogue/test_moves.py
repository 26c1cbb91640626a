"""What the dialogue does with a reading's moves, whatever text they came from."""

import pytest

from afp_engine import Fact, Prompt, Reading, State
from afp_engine.inference.evidence import Observation
from afp_engine.language.moves.arbitration import ACT_OF
from afp_engine.messages import Attempt, Problem

JAM = Problem("paper jam", {"clear_jam": 0.9}, [Fact("printer_message", "Paper jam")])
FULL = Problem("mailbox full", {"free_mailbox": 0.9}, [Fact("mailbox_full", "yes")])


def typed(move, **fields):
    return Reading(ACT_OF[move], move=move, text="some words", **fields)


@pytest.fixture
def offered(example):
    opening = typed("problem", facts=JAM.facts, prior=JAM.prior, description=JAM.text)
    state, reply = example.dialogue.step(State(), opening)
    assert reply.recommendation == "clear_jam"
    return state


@pytest.mark.parametrize("move", ["solved", "failed", "human", "restart", "drop"])
def test_what_is_hard_to_take_back_needs_a_sure_reading(example, offered, move):
    after, reply = example.dialogue.step(offered, typed(move, is_sure=False))
    assert (after.alone(), reply.recommendation, reply.ending) == (
        offered.alone(),
        "clear_jam",
        None,
    )
    wanted = {"failed": "/not_solved", "drop": "/restart"}.get(move, f"/{move}")
    assert any(option.payload.startswith(wanted) for option in reply.options)
    assert example.dialogue.step(offered, typed(move))[0].alone() != offered.alone()


@pytest.mark.parametrize(
    "move", ["wait", "explain", "why", "repeat", "goodbye", "chitchat", "foreign", "inform"]
)
def test_the_fix_stays_on_offer(example, offered, move):
    assert example.dialogue.step(offered, typed(move))[1].recommendations == ("clear_jam",)


def test_a_problem_that_is_set_aside_is_taken_up_where_it_stood(example, offered):
    state, _ = example.dialogue.step(offered, typed("problem", problems=[FULL]))
    state = State.from_json(state.to_json(), example.knowledge)
    assert (state.opening, len(state.queue)) == (FULL.text, 1)
    state, reply = example.dialogue.step(state, typed("solved"))
    assert (state.alone(), reply.recommendation) == (offered.alone(), "clear_jam")


def test_after_a_hand_off_the_next_problem_is_a_click_away(example, offered):
    state, reply = example.dialogue.step(offered, typed("human", problems=[FULL]))
    assert reply.kind == "handoff"
    chat = example.conversation(state.to_json())
    chat.say(reply.options[0])
    assert (chat.state.opening, chat.state.queue) == (FULL.text, [])


def test_the_queue_has_a_limit_and_says_so(example, offered):
    state, reply = example.dialogue.step(offered, typed("wait", problems=[FULL] * 6))
    assert (len(state.queue), "bring it up again" in reply.text) == (5, True)


def test_what_was_tried_beforehand_does_not_hasten_the_hand_off(example, offered):
    reading = typed("failed", attempts=[Attempt("emptied the queue", "clear_print_queue")])
    state, reply = example.dialogue.step(offered, reading)
    assert (state.tried, reply.kind != "handoff") == (["clear_jam", "clear_print_queue"], True)


def test_no_to_a_confirmation_drops_the_doubtful_answer_and_asks(example):
    doubtful = State(
        {"area": Observation("Wi-Fi", 0.5, True)},
        "it won't connect",
        {"rejoin_eduroam": 0.6},
        Prompt("confirm", ("area",), ("Wi-Fi", "VPN", "Account")),
    )
    reply = (chat := example.conversation(doubtful.to_json())).say("no")
    assert (chat.state.known, chat.state.prior, reply.question) == ({}, {}, "area")
    assert "Wi-Fi" not in [option.title for option in reply.options]


def test_a_user_whom_the_help_does_not_help_is_not_asked_for_ever(example):
    state, _ = example.dialogue.step(State(), Reading("inform", [Fact("area", "VPN")]))
    asked = state.pending.question
    for _ in range(2):
        state, _ = example.dialogue.step(state, typed("explain"))
    assert state.pending.question == asked and state.context().is_asked_again
    state, _ = example.dialogue.step(state, typed("explain"))
    assert state.evidence[asked] == Observation(None)
