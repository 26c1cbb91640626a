"""What to fix next: where an hour's work on the knowledge base would help most."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, get_args

from flask import Blueprint, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from afp_console import unsolved
from afp_console.progress import Progress
from afp_console.site import period, site
from afp_engine.articles.guides import guide_of, step_wording
from afp_engine.store.outcomes import StepKey
from afp_engine.store.statistics import Statistics
from afp_engine.store.to_do import Item, Kind, ToDo

routes = Blueprint("next_steps", __name__)

ROWS = 10
MESSAGES = 15
_ITEM = re.compile(r"([0-9]{1,6}):([^\0]{1,300})")


class FailingFix(NamedTuple):
    id: str
    failed: int
    tried: int


class HardQuestion(NamedTuple):
    id: str
    dont_know: int
    not_understood: int
    left: int
    asked: int


class HardStep(NamedTuple):
    key: StepKey
    method: str
    text: str
    done: int
    stuck: int
    gave_up: int


@routes.get("/next")
def page() -> ResponseReturnValue:
    statistics, with_done = site().statistics(), "all" in request.args
    to_do = ToDo(site().engine, statistics.since, with_done=with_done)
    progress = Progress(to_do)
    left = progress.today(statistics.left_at(progress.of_prompt))
    misread = [
        message
        for message in to_do.misread(unsolved.MAX_MESSAGES)
        if not message.question or message.at > progress.of_reply_to(message.question)
    ]
    lists = {kind: unsolved.listed(to_do, kind) for kind in unsolved.KINDS}
    html = render_template(
        "next_steps.html",
        with_done=with_done,
        lists=lists,
        rows=ROWS,
        fixes=_failing_fixes(statistics, progress),
        questions=_hard_questions(statistics, progress, left),
        steps=list(islice(_hard_steps(statistics, progress, left), ROWS)),
        misread=misread[:MESSAGES],
        more_misread=len(misread) > MESSAGES,
    )
    return html, {"Refresh": "2"} if any(each.topics is None for each in lists.values()) else {}


@routes.post("/next")
def dismiss() -> ResponseReturnValue:
    kind = next((each for each in get_args(Kind) if each == request.form.get("kind")), None)
    # Browsers send a step's line breaks as CRLF.
    found = (_ITEM.fullmatch(each.replace("\r", "")) for each in request.form.getlist("item"))
    if not (kind and (items := [Item(each[2], int(each[1])) for each in found if each])):
        abort(400, "There is no such item. Reload the list.")
    ToDo(site().engine).dismiss(kind, items)
    site().reviews.log(g.person, "Dismissed an item under “What to fix next”.")
    flash("Dismissed. It returns if it happens again.")
    return redirect(url_for(".page", days=period()), 303)


def _failing_fixes(statistics: Statistics, progress: Progress) -> list[FailingFix]:
    counts = statistics.signals("worked", "failed", counts_from=progress.of_fix)
    worked, failed = (progress.today(counts[each], of_fixes=True) for each in ("worked", "failed"))
    return [FailingFix(id, count, count + worked[id]) for id, count in failed.most_common(ROWS)]


def _hard_questions(
    statistics: Statistics, progress: Progress, left: Counter[str]
) -> list[HardQuestion]:
    counts = statistics.signals(
        "answered", "dont_know", "not_understood", counts_from=progress.of_prompt
    )
    answered, unsure = progress.today(counts["answered"]), progress.today(counts["dont_know"])
    misread = progress.today(counts["not_understood"])
    totals = (unsure + misread + left).items()
    trouble = Counter({id: total for id, total in totals if not StepKey.parse(id)})
    return [
        HardQuestion(id, unsure[id], misread[id], left[id], total + answered[id])
        for id, total in trouble.most_common(ROWS)
    ]


def _hard_steps(
    statistics: Statistics, progress: Progress, left: Counter[str]
) -> Iterator[HardStep]:
    """Less those that have since been edited out of their fix."""
    counts = statistics.signals("step_done", "stuck", counts_from=progress.of_prompt)
    done, stuck = progress.today(counts["step_done"]), progress.today(counts["stuck"])
    fixes = site().live.desk.knowledge.recommendations
    for text, _ in (stuck + left).most_common():
        if (key := StepKey.parse(text)) and (fix := fixes.get(key.fix)):
            for method in guide_of(fix).methods[key.method :][:1]:
                for step in method.steps[key.step :][:1]:
                    wording = step_wording(fix, step)
                    yield HardStep(key, method.title, wording, done[text], stuck[text], left[text])
