"""How templates put numbers, times and ids into words."""

import time
from collections.abc import Collection
from datetime import UTC, datetime
from functools import lru_cache

from jinja2 import Environment
from markupsafe import Markup, escape

from afp_console import site as current
from afp_console.catalogue import Catalogue
from afp_engine.dialogue.phrasing import counted, percent
from afp_engine.knowledge import Value
from afp_engine.store.outcomes import Outcome, Review

RESULTS = {
    "solved": "Solved",
    "by_notice": "Answered by a notice",
    "handed_off": "Handed off",
    "not_solved": "Not solved",
    "abandoned": "Abandoned",
    "assisting": "Agent assist, unfinished",
    "assisted": "Agent assist",
    "turned_away": "Turned away",
}


def install(environment: Environment) -> None:
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters.update(
        number="{:,}".format,
        share="{:.0%}".format,
        chance=percent,
        counted=counted,
        moment=moment,
        zoned=zoned,
        result=result,
        time_left=time_left,
        fix_title=fix_title,
        ask=ask,
    )
    environment.globals.update(
        site=current.site,
        period=current.period,
        page_number=current.page_number,
        statement=statement,
        fix_options=fix_options,
        catalogue=current.catalogue,
        PERIODS=current.PERIODS,
        PAGE_SIZE=current.PAGE_SIZE,
        RESULTS=RESULTS,
    )


def result(outcome: Outcome) -> str:
    is_under_way = outcome.result == "abandoned" and outcome.settles > time.time()
    return "Under way" if is_under_way else RESULTS[outcome.result]


def zoned(moment: datetime) -> str:
    """In the server's time zone, named by its offset, since abbreviations are ambiguous."""
    return moment.astimezone().strftime("%-d %b %Y, %H:%M UTC%:z").removesuffix("+00:00")


def time_left(moment: datetime) -> str:
    minutes = max((moment - datetime.now(UTC)).total_seconds() / 60, 1)
    if minutes < 90:
        return f"in {counted(round(minutes), 'minute')}"
    hours = minutes / 60
    return f"in {round(hours)} hours" if hours < 48 else f"in {round(hours / 24):,} days"


def fix_title(id: str) -> str:
    fix = current.catalogue().fix(id)
    return fix.title if fix else f"{id} (removed)"


def fix_options(picked: str | None = None, leave_out: Collection[str] = ()) -> Markup:
    """The `<option>` of each fix that is not withdrawn, by title."""
    options = dict(_options(current.catalogue()))
    for id in leave_out:
        options.pop(id, None)
    if picked and picked in options:
        options[picked] = options[picked].replace(">", " selected>", 1)
    return Markup("".join(options.values()))


@lru_cache(maxsize=1)
def _options(catalogue: Catalogue) -> dict[str, str]:
    """Kept, because escaping thousands of titles would be a third of a page's time."""
    fixes = sorted(catalogue.knowledge.recommendations.values(), key=lambda f: f.title.casefold())
    return {
        fix.id: f'<option value="{escape(fix.id)}">{escape(fix.title)}</option>'
        for fix in fixes
        if not fix.withdrawn
    }


def ask(id: str) -> str:
    question = current.site().live.desk.knowledge.questions_by_any_id.get(id)
    return question.ask if question else f"{id} (removed)"


def statement(id: str, answer: Value) -> str:
    desk = current.site().live.desk
    return desk.dialogue.replies.phrasing.fact(id, answer)


def moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds).strftime("%-d %b %Y, %H:%M")


def decided_by(review: Review) -> str:
    case = review.approved
    deed = f"recorded “{fix_title(case.recommendation)}”" if case else "dismissed this"
    return f"{review.reviewer} has already {deed} ({moment(review.reviewed)})"
