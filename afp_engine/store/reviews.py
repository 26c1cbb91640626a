"""What the helpdesk team made of each outcome, and who did what."""

import time
from collections.abc import Iterable
from typing import Any, NamedTuple, get_args

import msgspec
import sqlalchemy as sa
from sqlalchemy.engine import Connection, Engine

from afp_engine.errors import InputError
from afp_engine.store.outcomes import Outcome, ResolvedCase, Result, from_row
from afp_engine.store.schema import activity, outcomes


class Deed(NamedTuple):
    at: float
    person: str
    deed: str
    outcome: str | None


class Decision(NamedTuple):
    outcome: str
    case: ResolvedCase | None
    """None: dismissed."""
    deed: str


class Batch(NamedTuple):
    at: float
    """The time that its decisions share, by which they can be undone."""
    size: int


class Reviews:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def decide(self, id: str, case: ResolvedCase | None, person: str, deed: str) -> None:
        """Accept an outcome as `case`, or with None dismiss it. The latest decision stands."""
        with self._engine.begin() as connection:
            _decide(connection, Decision(id, case, deed), person, time.time())

    def decide_unchanged(self, decisions: Iterable[tuple[Outcome, Decision]], person: str) -> Batch:
        """Passes over each outcome that a colleague or its user has changed since it was read."""
        now, count = time.time(), 0
        with self._engine.begin() as connection:
            # In one order, so that two batches cannot wait for each other's rows.
            for seen, decision in sorted(decisions, key=lambda pair: pair[0].id):
                reviewed = outcomes.c.reviewed == (seen.review.reviewed if seen.review else None)
                is_same = reviewed & (outcomes.c.turns == seen.turns)
                count += _decide(connection, decision, person, now, is_same)
        return Batch(now, count)

    def undo(self, batch: float, person: str) -> int:
        """Returns to the queue what this person decided at that time, unless it was decided again.

        A case that was learned meanwhile is taken out by the next run.
        """
        change = outcomes.update().where(
            outcomes.c.reviewed == batch, outcomes.c.reviewer == person
        )
        values = _values(None, person, time.time()) | {"verdict": "none"}
        with self._engine.begin() as connection:
            ids = connection.scalars(change.values(values).returning(outcomes.c.id)).all()
            for id in ids:
                _log(connection, person, "Undid the decision.", id)
        return len(ids)

    def waiting(self, result: Result, *, limit: int, skip: int = 0) -> list[Outcome]:
        """Those that are over and not reviewed, newest first."""
        query = outcomes.select().where(_is_waiting(result)).order_by(outcomes.c.settles.desc())
        return self._read(query.limit(limit).offset(skip))

    def count_waiting(self) -> dict[Result, int]:
        """Results that nothing waits under are left out."""
        results = get_args(Result)
        # Counting each range of the index by itself takes less than half the time of a GROUP BY.
        each = (sa.select(sa.func.count()).where(_is_waiting(r)).scalar_subquery() for r in results)
        with self._engine.connect() as connection:
            counts = connection.execute(sa.select(*each)).one()
        return {result: count for result, count in zip(results, counts, strict=True) if count}

    def decided(self, *, limit: int, skip: int = 0) -> list[Outcome]:
        query = outcomes.select().where(outcomes.c.reviewed > 0, outcomes.c.verdict != "none")
        return self._read(query.order_by(outcomes.c.reviewed.desc()).limit(limit).offset(skip))

    def to_learn(self, *, again: bool = False, limit: int | None = None) -> list[Outcome]:
        """Decisions that the knowledge base has yet to follow; with `again`, all accepted ones."""
        wanted = _IS_TO_LEARN | outcomes.c.approved.is_not(None) if again else _IS_TO_LEARN
        found = self._read(outcomes.select().where(wanted).limit(limit))
        return sorted(found, key=lambda outcome: outcome.started)

    def count_to_learn(self) -> int:
        with self._engine.connect() as connection:
            query = sa.select(sa.func.count()).where(_IS_TO_LEARN)
            return int(connection.execute(query).scalar_one())

    def mark_learned(self, done: Iterable[Outcome]) -> None:
        """A decision that was changed since it was read is still to be learned."""
        now = time.time()
        rows = [
            {"key": o.id, "seen": o.review.reviewed, "when": now if o.review.approved else None}
            for o in done
            if o.review
        ]
        change = (
            outcomes.update()
            .where(outcomes.c.id == sa.bindparam("key"))
            .values(
                to_learn=outcomes.c.reviewed != sa.bindparam("seen"), learned=sa.bindparam("when")
            )
        )
        if rows:
            with self._engine.begin() as connection:
                connection.execute(change, rows)

    def log(self, person: str, deed: str) -> None:
        with self._engine.begin() as connection:
            _log(connection, person, deed, None)

    def history(self, *, limit: int, skip: int = 0, outcome: str | None = None) -> list[Deed]:
        """Newest first."""
        query = sa.select(*(activity.c[name] for name in Deed._fields))
        if outcome:
            query = query.where(activity.c.outcome == outcome)
        with self._engine.connect() as connection:
            rows = connection.execute(
                query.order_by(activity.c.id.desc()).limit(limit).offset(skip)
            )
            return [Deed(*row) for row in rows]

    def _read(self, query: sa.Select[*tuple[Any, ...]]) -> list[Outcome]:
        with self._engine.connect() as connection:
            return [from_row(row) for row in connection.execute(query)]


_IS_TO_LEARN = outcomes.c.to_learn == sa.true()


def _decide(
    connection: Connection,
    decision: Decision,
    person: str,
    now: float,
    *conditions: sa.ColumnElement[bool],
) -> bool:
    id, case, deed = decision
    values = _values(case, person, now)
    result = connection.scalar(sa.select(outcomes.c.result).where(outcomes.c.id == id))
    if case and result == "by_notice":
        raise InputError("a notice answered this conversation, so it has no fix to learn")
    if case and result in ("assisting", "assisted"):
        values |= {"result": "assisted", "fix": case.recommendation}
    change = outcomes.update().where(outcomes.c.id == id, *conditions).values(values)
    if is_done := bool(connection.execute(change).rowcount):
        _log(connection, person, deed, id)
    return is_done


def _values(case: ResolvedCase | None, person: str, now: float) -> dict[str, Any]:
    return {
        "verdict": "accepted" if case else "dismissed",
        "reviewer": person,
        "reviewed": now,
        "approved": case and msgspec.json.encode(case).decode(),
        # A dismissal has work to do only if there is a case to take out again.
        "to_learn": True if case else outcomes.c.learned.is_not(None),
    }


def _is_waiting(result: Result) -> sa.ColumnElement[bool]:
    is_over = outcomes.c.settles <= time.time()
    is_open = (outcomes.c.verdict == "none") & (outcomes.c.result == result) & is_over
    return is_open & sa.literal(result not in ("by_notice", "turned_away"))


def _log(connection: Connection, person: str, deed: str, outcome: str | None) -> None:
    connection.execute(
        activity.insert().values(at=time.time(), person=person, deed=deed, outcome=outcome)
    )
