"""What to fix next: where an hour's work on the knowledge base would help most."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, get_args

from flask import Blueprint, abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from afp_console.site import period, site
from afp_console.tasks import meanwhile
from afp_console.to_do import unsolved
from afp_console.to_do.progress import Progress
from afp_engine.articles.guides import guide_of, step_wording
from afp_engine.store.outcomes import Signal, StepKey
from afp_engine.store.statistics import Statistics
from afp_engine.store.to_do import Item, Kind, Message, ToDo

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
    # Its counts take the database longest, and give Python few rows.
    questions = meanwhile(_hard_questions, statistics, progress, left)
    misread = _misread(to_do, progress)
    lists = {kind: unsolved.listed(to_do, kind) for kind in unsolved.KINDS}
    html = render_template(
        "next_steps.html",
        with_done=with_done,
        lists=lists,
        rows=ROWS,
        fixes=_failing_fixes(statistics, progress),
        steps=_hard_steps(statistics, progress, left),
        questions=questions.result(),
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


def _misread(to_do: ToDo, progress: Progress) -> list[Message]:
    """Less the replies to questions that were edited since. Usually the first few are enough."""
    for limit in (2 * MESSAGES, unsolved.MAX_MESSAGES):
        latest = to_do.misread(limit)
        left = [m for m in latest if not m.question or m.at > progress.of_reply_to(m.question)]
        if len(left) > MESSAGES or len(latest) < limit:
            break
    return left


def _failing_fixes(statistics: Statistics, progress: Progress) -> list[FailingFix]:
    failures = statistics.signals("failed", counts_from=progress.of_fix)["failed"]
    failed = dict(progress.today(failures, of_fixes=True).most_common(ROWS))
    names = (name for id in failed for name in progress.names_of_fix(id))
    worked = progress.today(statistics.signal_of("worked", names, progress.of_fix), of_fixes=True)
    return [FailingFix(id, count, count + worked[id]) for id, count in failed.items()]


def _hard_questions(
    statistics: Statistics, progress: Progress, left: Counter[str]
) -> list[HardQuestion]:
    counts = statistics.signals("dont_know", "not_understood", counts_from=progress.of_prompt)
    unsure, misread = progress.today(counts["dont_know"]), progress.today(counts["not_understood"])
    totals = (unsure + misread + left).most_common()
    trouble = dict(islice((each for each in totals if not StepKey.parse(each[0])), ROWS))
    answered = _went_well("answered", trouble, statistics, progress)
    return [
        HardQuestion(id, unsure[id], misread[id], left[id], total + answered[id])
        for id, total in trouble.items()
    ]


def _hard_steps(statistics: Statistics, progress: Progress, left: Counter[str]) -> list[HardStep]:
    stuck = progress.today(statistics.signals("stuck", counts_from=progress.of_prompt)["stuck"])
    steps = list(islice(_steps_among(text for text, _ in (stuck + left).most_common()), ROWS))
    done = _went_well("step_done", (key.text for key, *_ in steps), statistics, progress)
    return [
        HardStep(key, method, wording, done[key.text], stuck[key.text], left[key.text])
        for key, method, wording in steps
    ]


def _steps_among(subjects: Iterable[str]) -> Iterator[tuple[StepKey, str, str]]:
    """Each with its method's title and its wording, unless it has been edited out of its fix."""
    fixes = site().live.desk.knowledge.recommendations
    for subject in subjects:
        if (key := StepKey.parse(subject)) and (fix := fixes.get(key.fix)):
            for method in guide_of(fix).methods[key.method :][:1]:
                for step in method.steps[key.step :][:1]:
                    yield key, method.title, step_wording(fix, step)


def _went_well(
    signal: Signal, prompts: Iterable[str], statistics: Statistics, progress: Progress
) -> Counter[str]:
    names = (name for prompt in prompts for name in progress.names_of_prompt(prompt))
    return progress.today(statistics.signal_of(signal, names, progress.of_prompt))
