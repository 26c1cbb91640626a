"""The messages under "What to fix next", and which of its items have been dealt with."""

import time
from collections.abc import Collection, Iterable
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy.engine import Engine

from afp_engine.store.edits import Subject
from afp_engine.store.outcomes import NONE_FITS, Signal, upsert
from afp_engine.store.schema import dismissals, edits, outcomes, turns

Kind = Literal["no_fix", "asked", "misread", "fix", "step", "question"]

_DISMISS = upsert(dismissals, ["kind", "subject", "turn", "at"])
_SINCE = sa.bindparam("since", type_=sa.Double)


class Item(NamedTuple):
    subject: str
    """A fix, a step or a question; or the conversation that a message is in."""
    turn: int = 0
    """A message's number there. 0 stands for the conversation's opening."""


class Message(NamedTuple):
    text: str
    """Empty if the user described nothing."""
    outcome: str
    turn: int
    at: float
    question: str | None = None

    @property
    def item(self) -> Item:
        return Item(self.outcome, self.turn)


class Edited(NamedTuple):
    changed: dict[Subject, float]
    """When each last read differently. A rename or a merge mends nothing."""
    merged: set[Subject]
    """Those that went into another."""


class _Entry(msgspec.Struct):
    subject: Subject
    version: str = ""


class _Difference(msgspec.Struct):
    before: _Entry


class _Edit(msgspec.Struct):
    """So little of an `Edit` is quick to read by the thousand."""

    before: _Entry
    after: _Entry
    differences: list[_Difference] = []


class ToDo:
    """Lists are of the latest messages since `since`, less those that have expired.

    `with_done` is as if nothing had been dealt with.
    """

    def __init__(self, engine: Engine, since: float = 0, *, with_done: bool = False) -> None:
        self._engine, self._since, self._with_done = engine, since, with_done

    def no_fix(self, limit: int) -> list[Message]:
        """What the bot turned away, and what it or an agent found no working fix for."""
        # A review is of the conversation's last problem. An earlier one has a review of its own.
        own_id = turns.c.outcome + "-" + sa.cast(turns.c.number, sa.Text)
        is_reviewed = _is_reviewed(turns.c.at) & (outcomes.c.opening == turns.c.problem)
        turned_away = self._turns(
            "unmatched",
            turns.c.problem,
            _holds_for(turns.c.outcome, is_reviewed),
            _holds_for(own_id, _is_reviewed(turns.c.at)),
            _is_dismissed("no_fix", turns.c.outcome, turns.c.number),
        )
        reasons = ("nothing_fits", "fixes_failed", NONE_FITS)
        handed_off = (self._hand_offs("no_fix", reason) for reason in reasons)
        return self._latest(limit, turned_away, *handed_off)

    def asked(self, limit: int) -> list[Message]:
        """The openings of those who asked for a person."""
        return self._latest(limit, self._hand_offs("asked", "asked"))

    def misread(self, limit: int) -> list[Message]:
        is_done = _is_dismissed("misread", turns.c.outcome, turns.c.number)
        return self._latest(limit, self._turns("not_understood", turns.c.said, is_done))

    def dismiss(self, kind: Kind, items: Iterable[Item]) -> None:
        """What has happened up to now no longer counts."""
        now = time.time()
        if rows := [{"kind": kind, "at": now, **item._asdict()} for item in sorted(set(items))]:
            with self._engine.begin() as connection:
                connection.execute(_DISMISS, rows)

    def dismissed(self, kinds: Collection[Kind]) -> dict[tuple[Kind, str], float]:
        """When each fix, step or question was last dismissed."""
        if self._with_done:
            return {}
        query = dismissals.select().where(
            dismissals.c.kind.in_(kinds), dismissals.c.at >= self._since
        )
        with self._engine.connect() as connection:
            return {(row.kind, row.subject): row.at for row in connection.execute(query)}

    def edited(self, folder: Path) -> Edited:
        query = sa.select(edits.c.at, edits.c.content).where(
            edits.c.folder == str(folder.resolve()), edits.c.at >= self._since
        )
        found = Edited({}, set())
        with self._engine.connect() as connection:
            for at, content in connection.execute(query.order_by(edits.c.id)):
                edit = msgspec.json.decode(content, type=_Edit)
                old, new = edit.before.subject, edit.after.subject
                if old == new and not self._with_done:
                    found.changed[new] = at
                elif old != new and any(
                    each.before.subject == new and each.before.version for each in edit.differences
                ):
                    found.merged.add(old)
        return found

    def _turns(
        self, signal: Signal, text: sa.Column[str], *is_done: sa.ColumnElement[bool]
    ) -> sa.Select[*tuple[Any, ...]]:
        query = sa.select(text, turns.c.outcome, turns.c.number, turns.c.at, turns.c.subject)
        # Told of the bare column, which is mostly null, PostgreSQL expects few rows and sorts all.
        has_text = sa.func.coalesce(text, "") != ""
        query = query.where(turns.c.signal == signal, turns.c.at >= _SINCE, has_text)
        return query.where(*self._none_of(*is_done)).order_by(turns.c.at.desc())

    def _hand_offs(self, kind: Kind, reason: str) -> sa.Select[*tuple[Any, ...]]:
        text, started = sa.func.coalesce(outcomes.c.opening, ""), outcomes.c.started
        query = sa.select(text, outcomes.c.id, sa.literal(0), started).where(
            outcomes.c.reason == reason, started >= _SINCE, outcomes.c.heard.is_not(None)
        )
        is_done = (_is_reviewed(started), _is_dismissed(kind, outcomes.c.id, sa.literal(0)))
        return query.where(*self._none_of(*is_done)).order_by(started.desc())

    def _none_of(self, *is_done: sa.ColumnElement[bool]) -> list[sa.ColumnElement[bool]]:
        return [] if self._with_done else [~each for each in is_done]

    def _latest(self, limit: int, *queries: sa.Select[*tuple[Any, ...]]) -> list[Message]:
        found: list[Message] = []
        with self._engine.connect() as connection:
            for query in queries:
                # Once the list is full, only a later message can get into it.
                since = found[-1].at if len(found) == limit else self._since
                rows = connection.execute(query.limit(limit), {_SINCE.key: since}).all()
                found += (Message(*row) for row in rows)
                found = sorted(found, key=attrgetter("at"), reverse=True)[:limit]
        return found


def _holds_for(
    outcome: sa.ColumnElement[str], condition: sa.ColumnElement[bool]
) -> sa.ColumnElement[bool]:
    """Looks the outcome up by its id. For an EXISTS, PostgreSQL would read the whole table."""
    found = sa.select(condition).where(outcomes.c.id == outcome).correlate(turns)
    return found.scalar_subquery().is_(True)


def _is_reviewed(after: sa.Column[float]) -> sa.ColumnElement[bool]:
    return (outcomes.c.verdict != "none") & (outcomes.c.reviewed >= after)


def _is_dismissed(
    kind: Kind, outcome: sa.Column[str], turn: sa.ColumnElement[int]
) -> sa.ColumnElement[bool]:
    return sa.exists().where(
        dismissals.c.kind == kind, dismissals.c.subject == outcome, dismissals.c.turn == turn
    )
