"""Validates the console's form for a notice, and turns it into an entry of notices.yml."""

import unicodedata
from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Any

from afp_engine.errors import InputError
from afp_engine.knowledge.conditions import Conditions
from afp_engine.knowledge.notices import Notice
from afp_engine.knowledge.questions import fold
from afp_engine.knowledge.writing import new_id

DEFAULT_HOURS = 4
MAX_TITLE, MAX_TEXT, MAX_EXAMPLES, MAX_EXAMPLE = 200, 2_000, 20, 200
_RESENT_WITHIN = timedelta(minutes=2)


def composed(
    posted: Mapping[str, Notice],
    title: str,
    text: str,
    examples: str,
    when: Conditions,
    start: datetime | None,
    until: datetime | None,
) -> Notice:
    """A new notice, or the same one if it has just been posted. `examples` are one a line."""
    moment = now()
    begins = max(start := start or moment, moment)
    until = until or begins.replace(second=0) + timedelta(hours=DEFAULT_HOURS)
    title, text = " ".join(_clean(title).split()), _clean(text)
    phrases = tuple(dict.fromkeys(filter(None, map(str.strip, _clean(examples).splitlines()))))
    check(title, text, phrases)
    if until <= begins:
        cause = "that end has passed" if until <= moment else "the notice ends before it begins"
        raise InputError(cause, "Give a later time, or leave it empty.")
    id = new_id(title, {fold(id).replace(" ", "_") for id in posted})
    notice = Notice(id, title, text, phrases, when, start, until)
    return _twin(notice, posted, begins, until) or notice


def fields_of(notice: Notice) -> dict[str, Any]:
    return {
        "title": notice.title,
        "text": notice.text,
        "examples": list(notice.examples),
        "when": notice.when,
        "from": notice.start and written(notice.start),
        "until": notice.until and written(notice.until),
    }


def check(title: str, text: str, examples: Collection[str]) -> None:
    if not title:
        raise InputError("a notice needs a title", "Say in a few words what is not working.")
    if len(title) > MAX_TITLE or len(text) > MAX_TEXT:
        raise InputError(
            "this notice is too long",
            f"Keep its title to {MAX_TITLE} characters, and its text to {MAX_TEXT:,}.",
        )
    if len(examples) > MAX_EXAMPLES or any(len(example) > MAX_EXAMPLE for example in examples):
        raise InputError(
            "the examples are too many or too long",
            f"Give up to {MAX_EXAMPLES}, one a line, of up to {MAX_EXAMPLE} characters.",
        )


def _twin(
    new: Notice, notices: Mapping[str, Notice], start: datetime, until: datetime
) -> Notice | None:
    """An identical notice that is already posted, as after a double click.

    Raises InputError if a different notice has the same title at the same time.
    """
    for old in notices.values():
        overlaps = (not old.until or start < old.until) and (not old.start or old.start < until)
        if overlaps and old.title.casefold() == new.title.casefold():
            is_same = (old.text, old.examples, old.when) == (new.text, new.examples, new.when)
            if is_same and old.until and abs(old.until - until) <= _RESENT_WITHIN:
                return old
            raise InputError("there is a notice with this title for that time", "End it first.")
    return None


def _clean(text: str) -> str:
    """Without control characters, which a chat app or the database could refuse."""
    lines = (
        "".join(c for c in " ".join(line.split()) if unicodedata.category(c) not in ("Cc", "Cs"))
        for line in unicodedata.normalize("NFC", text).splitlines()
    )
    return "\n".join(lines).strip()


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def written(moment: datetime) -> str:
    """A time as text, with its offset, since the bot may run in another zone than the console."""
    return moment.isoformat(" ", "seconds" if moment.second else "minutes")
