"""Counts over the last so many days. Each query is answered from an index."""

import math
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple, get_args

import sqlalchemy as sa
from sqlalchemy.engine import Engine

from afp_engine.messages import Reason
from afp_engine.store.outcomes import BOT_RESULTS, Result, Signal
from afp_engine.store.schema import outcomes, turns

_TALLIED: tuple[Result, ...] = (*BOT_RESULTS, "assisted")


class Tally(NamedTuple):
    """The conversations that began on one day."""

    day: date
    results: Counter[Result]
    questions_when_solved: int
    """The turns that the solved ones spent on questions."""


class Band(NamedTuple):
    stated: float
    worked: int
    tried: int


type CountsFrom = Callable[[str], float]
"""A question, fix or step → the time before which nothing counts for it."""


class Statistics:
    def __init__(self, engine: Engine, days: int) -> None:
        self._engine, self._days = engine, days
        self.first_day = date.today() - timedelta(days - 1)
        self.since = datetime.combine(self.first_day, datetime.min.time()).timestamp()
        self._now = time.time()
        self._is_over = outcomes.c.settles <= self._now

    def by_day(self) -> list[Tally]:
        """Conversations that are over. Days without any are left out."""
        first = self.first_day.toordinal()
        # Up to tomorrow, since a replica in another time zone may be a day ahead.
        return self._tallies(first, first + self._days, last_until=self._now)

    def by_day_before(self) -> list[Tally]:
        """The same for the period before. Like today, its last day goes up to this time of day."""
        first, cut = self.first_day.toordinal(), self._now - self._days * 86_400
        return self._tallies(first - self._days, first - 1, last_until=cut)

    def _tallies(self, first: int, last: int, *, last_until: float) -> list[Tally]:
        """`first` and `last` are ordinals of days. The last counts what was over by `last_until`."""
        bounds = {"first": first, "last": last, "now": self._now, "last_until": last_until}
        return [
            Tally(
                date.fromordinal(day),
                +Counter(dict(zip(_TALLIED, counts, strict=True))),
                asked or 0,
            )
            for day, asked, *counts in self._rows(_tally_query(), bounds)
            if any(counts)
        ]

    def under_way(self) -> int:
        is_open = outcomes.c.result.in_(BOT_RESULTS) & ~self._is_over
        query = sa.select(sa.func.count()).where(outcomes.c.verdict == "none", is_open)
        return int(self._rows(query)[0][0])

    def hand_offs(self) -> Counter[Reason]:
        query = sa.select(outcomes.c.reason, sa.func.count()).where(
            outcomes.c.reason.in_(get_args(Reason)), outcomes.c.started >= self.since
        )
        return Counter(dict(self._rows(query.group_by(outcomes.c.reason))))

    def left_at(self, counts_from: CountsFrom | None = None) -> Counter[str]:
        """Question or step → the users who got no further."""
        # Every text is at least "". Unlike IS NOT NULL, SQLite takes that as a range of the index.
        wanted = self._is_over & (outcomes.c.left_at >= "")
        return self._count(outcomes.c.left_at, outcomes.c.started, wanted, counts_from)

    def signals(
        self, *signals: Signal, counts_from: CountsFrom | None = None
    ) -> dict[Signal, Counter[str]]:
        """Signal → question, fix or step → how often. Those that never came are left out."""
        counts = {
            signal: self._count(turns.c.subject, turns.c.at, turns.c.signal == signal, counts_from)
            for signal in signals
        }
        return defaultdict(Counter, {signal: count for signal, count in counts.items() if count})

    def signal_of(
        self, signal: Signal, subjects: Iterable[str], counts_from: CountsFrom
    ) -> Counter[str]:
        """For a few subjects, this is quicker than `signals`."""
        starts = {subject: max(counts_from(subject), self.since) for subject in subjects}
        return Counter(
            self._count_each(turns.c.subject, turns.c.at, turns.c.signal == signal, starts)
        )

    def _count(
        self,
        subject: sa.Column[str],
        at: sa.Column[float],
        wanted: sa.ColumnElement[bool],
        counts_from: CountsFrom | None,
    ) -> Counter[str]:
        # Adding 0 keeps SQLite from the index by time, after which it would have to sort.
        query = sa.select(subject, sa.func.count()).where(wanted, at + 0 >= self.since)
        counts = dict(self._rows(query.group_by(subject)))
        if counts_from:
            starts = {name: s for name in counts if name and (s := counts_from(name)) > self.since}
            counts |= dict.fromkeys(starts, 0)
            finite = {name: start for name, start in starts.items() if start < math.inf}
            counts |= self._count_each(subject, at, wanted, finite)
        return +Counter(counts)

    def _count_each(
        self,
        subject: sa.Column[str],
        at: sa.Column[float],
        wanted: sa.ColumnElement[bool],
        starts: Mapping[str, float],
    ) -> dict[str, int]:
        """Each subject from its own time on."""
        if not starts:
            return {}
        columns = sa.column("name", sa.Text), sa.column("start", sa.Double)
        each = sa.values(*columns, name="starts").data(list(starts.items())).cte("each_start")
        count = sa.select(sa.func.count()).where(wanted, subject == each.c.name, at > each.c.start)
        return dict(self._rows(sa.select(each.c.name, count.scalar_subquery())))

    def by_confidence(self, edges: Sequence[float]) -> list[Band]:
        """The fixes that users reported on, in bands of what the bot had stated.

        `edges` are the rising probabilities between the bands. Empty bands are left out.
        """
        stated, bands = turns.c.confidence, []
        # A query for each range of the index is three times as quick as grouping, which sorts.
        query = sa.select(sa.func.count(), sa.func.coalesce(sa.func.sum(stated), 0)).where(
            turns.c.signal == sa.bindparam("signal"),
            stated >= sa.bindparam("low"),
            stated < sa.bindparam("high"),
            turns.c.at + 0 >= self.since,
        )
        with self._engine.connect() as connection:
            for low, high in pairwise([0, *edges, math.inf]):
                (worked, worked_sum), (failed, failed_sum) = (
                    connection.execute(query, {"signal": signal, "low": low, "high": high}).one()
                    for signal in ("worked", "failed")
                )
                if tried := worked + failed:
                    bands.append(Band((worked_sum + failed_sum) / tried, worked, tried))
        return bands

    def _rows(
        self, query: sa.Select[*tuple[Any, ...]], values: Mapping[str, float] | None = None
    ) -> list[Any]:
        with self._engine.connect() as connection:
            return list(connection.execute(query, values).all())


@cache
def _tally_query() -> sa.Select[*tuple[Any, ...]]:
    """A row for each day: its ordinal, the questions of its solved conversations, and their results.

    Counting each range of the index by itself takes less than half the time of a GROUP BY.
    """
    first, last = (sa.cast(sa.bindparam(name), sa.Integer) for name in ("first", "last"))
    days = sa.select(first.label("day")).cte("days", recursive=True)
    days = days.union_all(sa.select(days.c.day + 1).where(days.c.day < last))
    now, last_until = (sa.bindparam(name, type_=sa.Double) for name in ("now", "last_until"))
    until = sa.case((days.c.day < last, now), else_=last_until)

    def of(result: Result, total: sa.ColumnElement[int]) -> sa.ScalarSelect[int]:
        wanted = (outcomes.c.day == days.c.day, outcomes.c.result == result)
        return sa.select(total).where(*wanted, outcomes.c.settles <= until).scalar_subquery()

    counts = (of(result, sa.func.count()) for result in _TALLIED)
    return sa.select(days.c.day, of("solved", sa.func.sum(outcomes.c.questions)), *counts)
