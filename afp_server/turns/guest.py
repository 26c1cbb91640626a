"""Whose message it is, when the helpdesk is one part of a larger assistant."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from afp_engine import Reading, State
from afp_engine.knowledge import KnowledgeBase
from afp_engine.language.exact.buttons import read_payload

INTERRUPTS_FROM = 0.8
_VERDICTS = ("solved", "not_solved", "pick", "dont_know")


class Host(Struct, frozen=True):
    """The other assistant, as the NLU component finds it."""

    start: list[str]
    """Its intents that hand over to the helpdesk."""
    interrupt: list[str]
    """Those that it answers even in the middle of troubleshooting."""
    intent: str | None
    """What its pipeline made of this message."""
    confidence: float
    is_in_form: bool
    has_spoken: bool
    """Whether the helpdesk has, since the conversation was last restarted."""
    spoke_last: bool
    last_reply: str


class Claim(NamedTuple):
    """A message that the helpdesk takes from its host, and how it read it."""

    reading: Reading
    is_fresh: bool = False
    """Whether it starts a new problem, and an unfinished one is to be dropped."""


def claim(
    text: str, host: Host, state: State, knowledge: KnowledgeBase, read: Callable[[State], Reading]
) -> Claim | None:
    """None leaves the message to the host."""
    if clicked := read_payload(text, knowledge):
        # The host may have an `/inform` of its own, but not one that names our questions.
        is_ours = not clicked.fault and (
            host.spoke_last
            or clicked.facts
            or clicked.question
            or clicked.recommendations
            or clicked.follow_up
            or clicked.notice
        )
        if is_ours:
            return Claim(clicked)
        starts = text.strip()[1:] in host.start
        return Claim(Reading("inform", clicked=True), is_fresh=True) if starts else None
    if host.is_in_form:
        return None
    if state.pending and host.spoke_last:
        reading = read(state)
        interrupts = host.intent in host.interrupt and host.confidence >= INTERRUPTS_FROM
        is_pressing = reading.act == "human" or reading.urgent or reading.danger == "sure"
        is_hosts = interrupts and not (_answers(reading) or is_pressing)
        return None if is_hosts else Claim(reading)
    # The host has interrupted. Unless it asked something itself, our question still stands.
    is_resumable = state.pending and host.has_spoken and not host.last_reply.rstrip().endswith("?")
    if is_resumable and _answers(reading := read(state)) and not reading.prior:
        return Claim(reading)
    return Claim(read(State()), is_fresh=True) if host.intent in host.start else None


def claim_for_ticket(reading: Reading, *, is_answer: bool) -> Claim | None:
    """What answers the team, or is plainly about a ticket, is the helpdesk's whoever spoke last."""
    said = reading.follow_up
    is_ours = said and (is_answer or (said.is_explicit and said.kind != "problem" and said.is_sure))
    return Claim(reading) if is_ours else None


def _answers(reading: Reading) -> bool:
    return bool(reading.facts) or reading.act in _VERDICTS
