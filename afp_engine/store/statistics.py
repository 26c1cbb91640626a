"""Counts over the last so many days. Each query is answered from an index."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple, get_args

import sqlalchemy as sa
from sqlalchemy.engine import Engine

from afp_engine.messages import Reason
from afp_engine.store.outcomes import BOT_RESULTS, Result, Signal
from afp_engine.store.schema import outcomes, turns


class Tally(NamedTuple):
    day: date
    result: Result
    conversations: int
    questions: int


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
        self._in_period = outcomes.c.day >= self.first_day.toordinal()
        self._is_over = outcomes.c.settles <= time.time()

    def by_day(self) -> list[Tally]:
        """Conversations that are over, by the day that they began."""
        return self._tallies(self._in_period)

    def by_day_before(self) -> list[Tally]:
        """The same for the period before. Like today, its last day goes up to this time of day."""
        first, cut = self.first_day.toordinal(), time.time() - self._days * 86_400
        is_in_time = (outcomes.c.day < first - 1) | (outcomes.c.settles <= cut)
        return self._tallies(outcomes.c.day.between(first - self._days, first - 1) & is_in_time)

    def _tallies(self, wanted: sa.ColumnElement[bool]) -> list[Tally]:
        keys = (outcomes.c.day, outcomes.c.result)
        query = sa.select(*keys, sa.func.count(), sa.func.sum(outcomes.c.questions))
        rows = self._rows(query.where(wanted, self._is_over).group_by(*keys))
        return [Tally(date.fromordinal(day), *rest) for day, *rest in rows]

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
        return self._count_each(turns.c.subject, turns.c.at, turns.c.signal == signal, starts)

    def _count(
        self,
        subject: sa.Column[str],
        at: sa.Column[float],
        wanted: sa.ColumnElement[bool],
        counts_from: CountsFrom | None,
    ) -> Counter[str]:
        # Adding 0 keeps SQLite from the index by time, after which it would have to sort.
        query = sa.select(subject, sa.func.count(), sa.func.max(at)).group_by(subject)
        counts, starts = Counter[str](), {}
        for name, count, last in self._rows(query.where(wanted, at + 0 >= self.since)):
            start = counts_from(name) if name and counts_from else 0
            if start <= self.since:
                counts[name] = count
            elif start < last:
                starts[name] = start
        counts.update(self._count_each(subject, at, wanted, starts))
        return counts

    def _count_each(
        self,
        subject: sa.Column[str],
        at: sa.Column[float],
        wanted: sa.ColumnElement[bool],
        starts: Mapping[str, float],
    ) -> Counter[str]:
        """Each subject from its own time on."""
        if not starts:
            return Counter()
        columns = sa.column("name", sa.Text), sa.column("start", sa.Double)
        each = sa.values(*columns, name="starts").data(list(starts.items())).cte("each_start")
        count = sa.select(sa.func.count()).where(wanted, subject == each.c.name, at > each.c.start)
        return Counter(dict(self._rows(sa.select(each.c.name, count.scalar_subquery()))))

    def by_confidence(self, edges: Sequence[float]) -> list[Band]:
        """The fixes that users reported on, in bands of what the bot had stated."""
        stated = turns.c.confidence
        band = sa.case(*((stated < edge, n) for n, edge in enumerate(edges)), else_=len(edges))
        worked = sa.func.sum(sa.case((turns.c.signal == "worked", 1), else_=0))
        query = sa.select(band.label("band"), sa.func.avg(stated), worked, sa.func.count()).where(
            turns.c.signal.in_(("worked", "failed")), turns.c.at >= self.since, stated.is_not(None)
        )
        return [Band(*row[1:]) for row in self._rows(query.group_by("band").order_by("band"))]

    def _rows(self, query: sa.Select[*tuple[Any, ...]]) -> list[Any]:
        with self._engine.connect() as connection:
            return list(connection.execute(query).all())
