"""A person's decision on an outcome: the only way that a conversation can change the bot."""

import getpass
import os
import threading
from collections.abc import Collection, Mapping
from pathlib import Path

from afp_engine.dialogue.state import as_opening
from afp_engine.errors import InputError
from afp_engine.inference.evidence import DOUBTFUL
from afp_engine.knowledge import Recommendation
from afp_engine.knowledge.recommendations import read_recommendations
from afp_engine.knowledge.writing import new_id, replace_file, with_entries
from afp_engine.store.outcomes import Outcome, ResolvedCase
from afp_engine.store.reviews import Decision, Reviews
from afp_engine.text.masking import mask
from afp_engine.text.sentences import tidy

MAX_TITLE, MAX_STEPS = 200, 10_000
_writing_a_fix = threading.Lock()


def local_person() -> str:
    try:
        return getpass.getuser()
    except KeyError, OSError:
        # A container may run under an id that has no name.
        return f"user {os.getuid()}"


def as_description(text: str) -> str:
    return as_opening(mask(tidy(text)))


def sure_facts(outcome: Outcome) -> list[str]:
    evidence = outcome.state.evidence
    return [id for id in outcome.state.known if evidence[id].confidence >= DOUBTFUL]


def accept(reviews: Reviews, outcome: Outcome, fix: Recommendation, person: str) -> None:
    id, case, deed = acceptance(outcome, fix)
    reviews.decide(id, case, person, deed)


def dismiss(reviews: Reviews, outcome: Outcome, person: str) -> None:
    id, case, deed = dismissal(outcome)
    reviews.decide(id, case, person, deed)


def acceptance(
    outcome: Outcome,
    fix: Recommendation,
    *,
    description: str | None = None,
    facts: Collection[str] | None = None,
) -> Decision:
    """By default with the user's own opening, and the answers that were not in doubt."""
    wanted = sure_facts(outcome) if facts is None else facts
    answers = {id: answer for id, answer in outcome.state.known.items() if id in wanted}
    description = as_description((outcome.opening or "") if description is None else description)
    if not (description or answers):
        raise InputError(
            "there is nothing to learn this fix from",
            "Describe the problem, or dismiss the conversation in the console.",
        )
    initial = [id for id in answers if outcome.state.evidence[id].volunteered]
    case = ResolvedCase(fix.id, description, answers, initial)
    return Decision(outcome.id, case, f"Accepted with the fix “{fix.title}”.")


def dismissal(outcome: Outcome) -> Decision:
    return Decision(outcome.id, None, "Dismissed.")


def add_fix(folder: Path, *, title: str, text: str, url: str, escalate: bool) -> Recommendation:
    """Appends it to recommendations.yml. The same fix sent twice is added once."""
    title, url = " ".join(title.split()), url.strip()
    text = "\n".join(line.rstrip() for line in text.strip().splitlines())
    if not title:
        raise InputError("a new fix needs a title", "Say in a few words what to do.")
    if len(title) > MAX_TITLE or len(text) > MAX_STEPS:
        raise InputError(
            "this fix is too long",
            f"Keep its title to {MAX_TITLE} characters, and its steps to {MAX_STEPS:,}.",
        )
    if url and not url.lower().startswith(("http://", "https://")):
        raise InputError("the link is not a web address", "Start it with https://.")
    path = folder / "recommendations.yml"
    with _writing_a_fix:
        fixes = read_recommendations(path)
        if twin := _titled(title, fixes):
            if (twin.text, twin.url, twin.escalate) == (text, url, escalate):
                return twin
            raise InputError("there is a fix with this title", "Pick it, or change the title.")
        id = new_id(title, fixes)
        fields = {"title": title, "text": text, "url": url, "escalate": escalate}
        replace_file(path, with_entries(path, {id: {k: v for k, v in fields.items() if v}}))
    return Recommendation(id, title, text, url, escalate=escalate)


def _titled(title: str, fixes: Mapping[str, Recommendation]) -> Recommendation | None:
    return next((fix for fix in fixes.values() if fix.title.casefold() == title.casefold()), None)
