"""Each conversation's facts, result and transcript. A conversation is about one problem."""

import re
import time
from collections.abc import Collection
from datetime import date
from typing import Any, Literal, NamedTuple

import msgspec
import sqlalchemy as sa
from msgspec import Struct
from msgspec.structs import asdict
from sqlalchemy.engine import Connection, Engine

from afp_engine.dialogue import State
from afp_engine.knowledge import Value
from afp_engine.store import search
from afp_engine.store.schema import dismissals, notices_shown, outcomes, tickets, turns
from afp_engine.store.tickets.records import Line

Result = Literal[
    "solved",
    "not_solved",
    "handed_off",
    "abandoned",
    "by_notice",
    "assisting",
    "assisted",
    "turned_away",
]
BOT_RESULTS: tuple[Result, ...] = ("solved", "by_notice", "handed_off", "not_solved", "abandoned")
NONE_FITS = "none_fits"
"""The `reason` of a call whose agent found no fix."""
Signal = Literal[
    "answered", "dont_know", "not_understood", "unmatched", "worked", "failed", "step_done", "stuck"
]


class StepKey(NamedTuple):
    """A step of a fix, as a turn's `subject` or an outcome's `left_at`. Its numbers count from 0."""

    fix: str
    method: int
    step: int

    @property
    def text(self) -> str:
        return f"{self.fix}\n{self.method}\n{self.step}"

    @staticmethod
    def head(text: str) -> str:
        """A step's fix, without the cost of parsing it. Any other id is returned as it is."""
        return text.partition("\n")[0]

    @classmethod
    def parse(cls, text: str) -> StepKey | None:
        """None for a question's id."""
        found = re.fullmatch(r"(.+)\n(\d+)\n(\d+)", text)
        return cls(found[1], int(found[2]), int(found[3])) if found else None


class ResolvedCase(Struct, omit_defaults=True):
    """In the cases format."""

    recommendation: str
    description: str = ""
    answers: dict[str, Value] = {}
    initial: list[str] = []


class Review(Struct):
    reviewer: str
    reviewed: float
    approved: ResolvedCase | None
    """A copy, so that nothing the user says later can change it. None: dismissed."""
    to_learn: bool
    learned: float | None
    is_reopened: bool = False
    """Whether the conversation is back in the queue: after a ticket, say, or an undo."""


class Outcome(Struct, kw_only=True):
    id: str
    sender: str
    channel: str
    started: float
    heard: float | None
    """The time of the last message. None once the user's words have expired."""
    settles: float
    """Until then the conversation is under way, and `result` is how it would end in silence."""
    result: Result
    turns: int = 0
    questions: int = 0
    """Turns spent on questions."""
    opening: str | None = None
    state: State
    """The evidence, the prior and the fixes tried, and none of the user's words."""
    offered: list[str] = []
    fix: str | None = None
    """The one that the user said had worked."""
    notice: str | None = None
    """The one that the user said was their problem."""
    left_at: str | None = None
    """The question that was waiting for an answer."""
    reason: str | None = None
    ticket: str | None = None
    handles: str | None = None
    """Digests of the user's addresses and ids, by which `afp forget` finds them."""
    account: str | None = None
    """The one of those that a chat service vouches for."""
    agent: str | None = None
    """Who began the call."""
    review: Review | None = None

    @property
    def is_decided(self) -> bool:
        return bool(self.review and not self.review.is_reopened)

    @property
    def conversation(self) -> str:
        """The id of the outcome that has its transcript."""
        return self.id.rpartition("-")[0] if self.result == "turned_away" else self.id


class Turn(Struct):
    number: int
    at: float
    said: str | None
    reply: str | None
    signal: Signal | None = None
    subject: str | None = None
    """The question, fix or step that the signal is about, or the notice that was turned down."""
    confidence: float | None = None
    """What the bot had stated for that fix."""


def upsert(
    table: sa.Table,
    columns: list[str],
    *,
    once: Collection[str] = (),
    kept: Collection[str] = (),
    also: Collection[str] = (),
) -> Any:
    """`once` columns are set by the first write, and `kept` ones are never set back to null.

    `also` are further assignments, for a row that is there already.

    Both databases take this text, and SQLAlchemy would compile its own form again on every turn.
    """
    keys = [column.name for column in table.primary_key]
    changes = (
        f"{name} = COALESCE(excluded.{name}, {table.name}.{name})"
        if name in kept
        else f"{name} = excluded.{name}"
        for name in columns
        if name not in (*keys, *once)
    )
    return sa.text(
        f"INSERT INTO {table.name} ({', '.join(columns)}) "
        f"VALUES ({', '.join(f':{name}' for name in columns)}) "
        f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {', '.join([*changes, *also])}"
    )


_OWN_FIELDS = [name for name in Outcome.__struct_fields__ if name != "review"]
# A review is overtaken by a new ticket, and a dismissal also by the user's coming back to solve it.
_REOPEN = """verdict = CASE
    WHEN excluded.ticket <> COALESCE(afp_outcomes.ticket, '') THEN 'none'
    WHEN afp_outcomes.verdict = 'dismissed' AND excluded.fix <> COALESCE(afp_outcomes.fix, '')
    THEN 'none' ELSE afp_outcomes.verdict END"""
_WRITE_OUTCOME = upsert(
    outcomes,
    [*_OWN_FIELDS, "day"],
    once=("started", "day"),
    kept=("opening", "reason", "ticket", "handles", "account"),
    also=[_REOPEN],
)
_WRITE_TURN = upsert(turns, ["outcome", "problem", *Turn.__struct_fields__])


class Outcomes:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def save(self, outcome: Outcome) -> None:
        """For one that has no transcript. Its review is left as it is."""
        with self._engine.begin() as connection:
            connection.execute(_WRITE_OUTCOME, to_row(outcome))
            if outcome.id == outcome.conversation:
                search.add(connection, outcome.id, outcome.opening)

    def change_call(self, id: str, state: State, *, reason: str | None) -> bool:
        """False if a colleague has finished it meanwhile."""
        now = time.time()
        change = outcomes.update().where(
            outcomes.c.id == id, outcomes.c.result == "assisting", outcomes.c.verdict == "none"
        )
        values = {"state": _encoded(state), "reason": reason, "heard": now, "settles": now}
        with self._engine.begin() as connection:
            return bool(connection.execute(change.values(values)).rowcount)

    def find(self, name: str) -> Outcome | None:
        """By its id, or by the reference of one of its tickets."""
        # PostgreSQL fails on a NUL rather than finding nothing.
        name = name.strip().upper().replace("\0", "?")
        ticketed = sa.select(tickets.c.outcome).where(tickets.c.reference == name)
        query = outcomes.select().where(
            outcomes.c.id == sa.func.coalesce(ticketed.scalar_subquery(), name)
        )
        with self._engine.connect() as connection:
            row = connection.execute(query).first()
        return from_row(row) if row else None

    def turned_away(self, id: str) -> Outcome | None:
        """For `C-…-2`, the problem that this conversation's second turn was turned away with.

        If the user went on to describe another, the conversation's answers and its review are
        about that one. The first is then an outcome by itself, to be saved if it is reviewed.
        """
        parts = re.fullmatch(r"(.+)-([1-9][0-9]{0,5})", id)
        if not (parts and (whole := self.find(parts[1]))):
            return None
        query = sa.select(turns.c.problem, turns.c.at).where(
            turns.c.outcome == whole.id, turns.c.number == int(parts[2])
        )
        with self._engine.connect() as connection:
            turn = connection.execute(query).first()
        if not (turn and turn.problem):
            return None
        if turn.problem == whole.opening:
            return whole
        return Outcome(
            id=f"{whole.id}-{parts[2]}",
            sender=whole.sender,
            channel=whole.channel,
            started=turn.at,
            heard=whole.heard,
            settles=turn.at,
            result="turned_away",
            opening=turn.problem,
            state=State(),
        )

    def search(self, stems: Collection[str], *, limit: int, skip: int = 0) -> list[Outcome]:
        """Those that have them all, newest first. `search.query_stems` makes them of a text."""
        with self._engine.connect() as connection:
            ids = search.find(connection, stems, limit=limit, skip=skip)
            rows = connection.execute(outcomes.select().where(outcomes.c.id.in_(ids)))
            return sorted(map(from_row, rows), key=lambda outcome: ids.index(outcome.id))

    def transcript(self, id: str, *, most_turns: int) -> list[Line]:
        with self._engine.connect() as connection:
            return transcript(connection, id, most_turns=most_turns)


def record(
    connection: Connection, outcome: Outcome, turn: Turn, *, takes_back: bool = False
) -> None:
    """Inside the caller's transaction.

    With `takes_back`, the turn before no longer counts for or against anything.
    """
    if takes_back:
        earlier = (turns.c.outcome == outcome.id) & (turns.c.number == turn.number - 1)
        connection.execute(turns.update().where(earlier).values(signal=None))
    connection.execute(_WRITE_OUTCOME, to_row(outcome))
    problem = None
    if turn.signal == "unmatched":
        # After a "no" to a notice, only an earlier turn has given the opening.
        problem = connection.scalar(
            sa.select(outcomes.c.opening).where(outcomes.c.id == outcome.id)
        )
    connection.execute(_WRITE_TURN, {"outcome": outcome.id, "problem": problem, **asdict(turn)})
    search.add(connection, outcome.id, outcome.opening, turn.said, turn.reply)


def transcript(connection: Connection, id: str, *, most_turns: int) -> list[Line]:
    """The latest turns, oldest first. Empty once it has expired."""
    query = sa.select(turns.c.said, turns.c.reply).where(turns.c.outcome == id)
    rows = connection.execute(query.order_by(turns.c.number.desc()).limit(most_turns)).all()
    lines = (line for s, r in reversed(rows) for line in (Line("user", s), Line("bot", r)))
    return [line for line in lines if line.text]


def to_row(outcome: Outcome) -> dict[str, Any]:
    return {
        **{name: getattr(outcome, name) for name in _OWN_FIELDS},
        "day": date.fromtimestamp(outcome.started).toordinal(),
        "state": _encoded(outcome.state),
        "offered": _encoded(outcome.offered),
    }


def _encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_row(row: sa.Row[Any]) -> Outcome:
    fields = {name: getattr(row, name) for name in _OWN_FIELDS}
    fields["state"] = msgspec.json.decode(row.state, type=State)
    fields["offered"] = msgspec.json.decode(row.offered)
    if row.reviewed:
        case = msgspec.json.decode(row.approved, type=ResolvedCase) if row.approved else None
        fields["review"] = Review(
            row.reviewer, row.reviewed, case, bool(row.to_learn), row.learned, row.verdict == "none"
        )
    return Outcome(**fields)


def delete(connection: Connection, ids: Collection[str]) -> None:
    search.remove(connection, ids)
    connection.execute(dismissals.delete().where(dismissals.c.subject.in_(ids)))
    for table in (turns, notices_shown):
        connection.execute(table.delete().where(table.c.outcome.in_(ids)))
    connection.execute(outcomes.delete().where(outcomes.c.id.in_(ids)))
