"""Stores a turn in one transaction: state, outcome, ticket and reply, or none of them."""

import base64
import secrets
import time
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace
from sqlalchemy import Connection, Engine

from afp_engine import Reply
from afp_engine.dialogue.state import OPENING_CHARACTERS
from afp_engine.learning.journal import (
    Journal,
    Step,
    advance,
    finding,
    left_at,
    result,
    without_words,
)
from afp_engine.store import conversations, jobs, notices, outcomes, rasa_events, schema
from afp_engine.store.conversations import Exchange
from afp_engine.store.settings import StoreSettings
from afp_server.privacy import handles
from afp_server.turns import ticket_changes
from afp_server.turns.parse_data import Json
from afp_server.turns.turn import Turn

JOURNAL_KEY = "journal"


class Recorder:
    """Writes turns to the database.

    Parameters
    ----------
    engine : Engine
        The database.
    settings : StoreSettings
        Gives the silence after which a conversation counts as abandoned.
    wait_seconds : float or None
        How long a ticket waits for its description and contact. With None, no ticket is filed.
    """

    def __init__(
        self, engine: Engine, settings: StoreSettings, *, wait_seconds: float | None
    ) -> None:
        self.engine, self._wait_seconds = engine, wait_seconds
        self._patience = settings.abandoned_minutes * 60

    def new_reference(self) -> str | None:
        return None if self._wait_seconds is None else f"HD-{_code(10)}"

    def commit(self, turn: Turn, reply: Reply, outgoing: Sequence[jobs.NewJob] = ()) -> Json | None:
        """Returns the stored state. Raises ConflictError if another turn was stored meanwhile."""
        prompt = (turn.step.after if turn.step else turn.state).pending
        exchange = Exchange(turn.id, turn.masked, reply, time.time(), turn.message.button, prompt)
        conversation, state, entries = turn.conversation, turn.conversation.state, []
        if reply.ending == "restarted":
            conversation = replace(conversation, session_start=conversation.turns)
        if turn.step:
            kept, state = _journal_in(state), turn.step.after.to_json()
            for step in turn.step.by_problem():
                if journal := advance(kept, step, f"C-{_code(14)}"):
                    entries.append((step, kept := journal))
            if kept:
                state[JOURNAL_KEY] = msgspec.to_builtins(kept)
        with self.engine.begin() as connection:
            conversations.save(connection, conversation, state, exchange)
            if turn.step:
                said, outcome = _said(turn, turn.step), entries[-1][1].id if entries else None
                wait = self._wait_seconds or 0
                ticket_changes.store(connection, turn, turn.step, said, outcome, wait)
                for step, journal in entries:
                    self._record(connection, turn, step, journal, said)
            rasa_events.append(connection, turn.message.sender, turn.events)
            jobs.enqueue(connection, schema.outbox, outgoing)
        return state

    def _record(
        self, connection: Connection, turn: Turn, step: Step, journal: Journal, said: str
    ) -> None:
        found = finding(step, turn.desk.dialogue)
        outcomes.record(
            connection,
            self._outcome(turn, step, journal),
            outcomes.Turn(journal.turns, time.time(), said, step.reply.text, *found),
            takes_back=step.takes_back,
        )
        if step.shown_notice:
            notices.note_shown(connection, journal.id, step.shown_notice)

    def _outcome(self, turn: Turn, step: Step, journal: Journal) -> outcomes.Outcome:
        now, state, handoff = time.time(), step.diagnosis, step.reply.handoff
        ending, is_over = result(journal, step), journal.is_closed or journal.is_handed_off
        given = turn.message.contact or ""
        return outcomes.Outcome(
            id=journal.id,
            sender=turn.message.sender,
            channel=turn.message.channel,
            started=now,
            heard=now,
            settles=now if is_over else now + self._patience,
            result=ending,
            turns=journal.turns,
            questions=journal.questions,
            opening=step.problem[:OPENING_CHARACTERS] or None,
            state=without_words(state),
            offered=list(journal.offered),
            fix=step.judged_fix if ending == "solved" else None,
            notice=step.answering_notice,
            left_at=left_at(journal, step),
            reason=handoff.reason if handoff else None,
            ticket=handoff.reference if handoff else None,
            handles=" ".join(handles.digests(given) | handles.digests(state.contact or "")) or None,
            account=handles.account(given),
        )


def _code(length: int) -> str:
    return base64.b32encode(secrets.token_bytes(length)).decode()[:length]


def _journal_in(state: Json | None) -> Journal | None:
    try:
        return msgspec.convert((state or {})[JOURNAL_KEY], Journal)
    except KeyError, msgspec.ValidationError:
        return None


def _said(turn: Turn, step: Step) -> str:
    """The message as the user saw it: a button by its title."""
    if not step.reading.clicked:
        return turn.masked
    last = turn.conversation.last
    for option in last.reply.options if last else ():
        if option.payload == turn.masked:
            return f"[{option.title}]"
    facts = {fact.question: fact.answer for fact in step.reading.facts}
    stated = turn.desk.dialogue.replies.phrasing.facts(facts)
    return f"[{stated or step.reading.act.replace('_', ' ')}]"
