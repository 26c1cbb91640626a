"""Several problems in one conversation: which is worked on, and which wait their turn."""

from textwrap import shorten

from msgspec.structs import replace

from afp_engine.dialogue.revision import revise
from afp_engine.dialogue.state import State
from afp_engine.dialogue.turn import Turn
from afp_engine.language.exact.buttons import payload
from afp_engine.messages import Option, Problem, Reading, Reply

MAX_WAITING = 5
TOPIC_CHARACTERS = 50


def postpone(turn: Turn, problems: list[Problem]) -> None:
    """Adds problems to the end of the queue, and tells the user."""
    for problem in problems:
        if len(turn.state.queue) >= MAX_WAITING:
            turn.remark("queue_full", problem=_excerpt(problem.text))
            continue
        fresh = revise(State(), _as_reading(problem), turn.knowledge).state
        waiting = fresh if problem.prior else State(unplaced=problem.text)
        turn.update(queue=[*turn.state.queue, waiting])
        turn.remark("postponed", problem=_excerpt(problem.text))


def set_aside(turn: Turn) -> None:
    """Moves the current problem to the front of the queue, unless it already has a ticket."""
    state = turn.state
    turn.state = state.afresh()
    if (state.prior or state.known) and state.is_troubleshooting and not state.ticket:
        turn.update(queue=[state.alone(), *state.queue][:MAX_WAITING])
        turn.remark("postponed", problem=_topic(turn, state))


def begin(turn: Turn, problem: Problem) -> None:
    """Starts on a problem. The state must not have a current one."""
    if problem.prior:
        turn.take_facts(_as_reading(problem))
    else:
        turn.update(unplaced=problem.text)


def resume(turn: Turn) -> None:
    """Makes the first problem in the queue the current one."""
    first, *rest = turn.state.queue
    turn.remark("resumed", problem=_topic(turn, first))
    turn.state = replace(turn.state, queue=rest).taking_up(first)


def offer_next(turn: Turn, reply: Reply) -> Reply:
    """Adds a button for the next queued problem, so that after a hand-off the user sets the pace."""
    if turn.state.pending or not turn.state.queue:
        return reply
    title = turn.say("button_next", problem=_topic(turn, turn.state.queue[0]))
    return replace(reply, options=(Option(title, payload("inform")), *reply.options))


def _as_reading(problem: Problem) -> Reading:
    return Reading(
        "inform",
        problem.facts,
        problem.prior,
        text=problem.text,
        attempts=problem.attempts,
        novelty=problem.novelty,
    )


def _topic(turn: Turn, state: State) -> str:
    first = dict(list(state.known.items())[:1])
    return _excerpt(state.opening or state.unplaced or turn.replies.phrasing.facts(first))


def _excerpt(text: str) -> str:
    return shorten(text, TOPIC_CHARACTERS, placeholder="…")
