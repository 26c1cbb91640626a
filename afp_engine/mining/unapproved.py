"""Finds what an earlier import drafted and users can see, and moves it into `notes`."""

import contextlib
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from afp_engine.errors import InputError
from afp_engine.knowledge.files import read_text
from afp_engine.knowledge.ledger import Ledger
from afp_engine.knowledge.recommendations import Recommendation, parse_recommendations
from afp_engine.knowledge.writing import with_changes, with_key_renamed
from afp_engine.text.lang.en import templates


class Withheld(NamedTuple):
    text: str
    """The new recommendations.yml."""
    drafts: list[str]
    topics: list[str]
    """Those imported with only a title, which get a note so that they are offered as topics."""


def withhold_drafts(path: Path) -> Withheld:
    text, ledger = read_text(path), Ledger.read(path.parent)
    fixes = parse_recommendations(path, text)
    imported = {ledger.fixes.get(label) for label in ledger.tickets}
    drafts = [
        id for id, fix in fixes.items() if fix.text.startswith(templates.PAST_SOLUTIONS.rstrip(":"))
    ]
    # A title that the owner has rewritten may well be the instruction itself.
    topics = [
        id
        for id, fix in fixes.items()
        if id in imported
        and fix == replace(fix, text="", url="", notes="", escalate=False)
        and _has_its_label(fix, ledger)
    ]
    expected = fixes | {id: replace(fixes[id], text="", notes=fixes[id].text) for id in drafts}
    expected |= {id: replace(fixes[id], notes=templates.NO_STEPS) for id in topics}
    with contextlib.suppress(InputError):
        text = with_key_renamed(path, text, drafts, "text", "notes")
        text = with_changes(path, text, {id: {"notes": templates.NO_STEPS} for id in topics})
        if parse_recommendations(path, text) == expected:
            return Withheld(text, drafts, topics)
    raise InputError(
        "the imported drafts in this file cannot be moved safely",
        f"Move `text` into `notes` yourself in: {', '.join(drafts + topics)}.",
        file=path,
    )


def _has_its_label(fix: Recommendation, ledger: Ledger) -> bool:
    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text.casefold()))

    return any(
        id == fix.id and letters(label) == letters(fix.title) for label, id in ledger.fixes.items()
    )
