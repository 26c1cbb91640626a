"""How the bot is doing."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from flask import Blueprint, render_template

from afp_console.plots import Frame
from afp_console.site import period, site
from afp_console.tasks import meanwhile
from afp_engine.evaluation.intervals import Rate
from afp_engine.store.outcomes import BOT_RESULTS, Result
from afp_engine.store.statistics import Statistics, Tally

routes = Blueprint("overview", __name__)

CONFIDENCE_EDGES = (0.3, 0.5, 0.7, 0.9)
MAX_DAILY_BARS = 90


@dataclass
class Span:
    """A day or a week, or the whole period."""

    start: date
    results: Counter[Result] = field(default_factory=Counter)
    total: int = 0
    """The conversations with the bot, which leaves out agents' calls."""
    questions_when_solved: int = 0

    def add(self, tally: Tally) -> None:
        self.results.update(tally.results)
        self.total += sum(tally.results[result] for result in BOT_RESULTS)
        self.questions_when_solved += tally.questions_when_solved

    @property
    def solved_share(self) -> float | None:
        return self.results["solved"] / self.total if self.total else None

    @property
    def questions(self) -> float | None:
        solved = self.results["solved"]
        return self.questions_when_solved / solved if solved else None


class Calibration(NamedTuple):
    stated: float
    worked: Rate


@routes.get("/")
def page() -> str:
    statistics, days = site().statistics(), period()
    tallies = meanwhile(statistics.by_day)
    calibration, hand_offs = _calibration(statistics), statistics.hand_offs()
    length, first = 1 if days <= MAX_DAILY_BARS else 7, statistics.first_day
    spans, whole = [Span(first + timedelta(day)) for day in range(0, days, length)], Span(first)
    before = Span(first - timedelta(days))
    for tally in statistics.by_day_before():
        before.add(tally)
    for tally in tallies.result():
        # A replica in another time zone may be a day ahead.
        spans[min((tally.day - first).days // length, len(spans) - 1)].add(tally)
        whole.add(tally)
    return render_template(
        "overview.html",
        whole=whole,
        before=before,
        hand_offs=hand_offs,
        spans=spans,
        unit="day" if length == 1 else "week",
        # Most periods have no outage.
        results=[each for each in BOT_RESULTS if each != "by_notice" or whole.results[each]],
        under_way=statistics.under_way(),
        patience=site().store.abandoned_minutes,
        calibration=calibration,
        volume_frame=Frame.holding(max(span.total for span in spans), width=1040),
        questions_frame=Frame.holding(max(span.questions or 0 for span in spans), width=500),
        share_frame=Frame(500, 1),
    )


def _calibration(statistics: Statistics) -> list[Calibration]:
    return [
        Calibration(band.stated, Rate.of(np.arange(band.tried) < band.worked))
        for band in statistics.by_confidence(CONFIDENCE_EDGES)
    ]
