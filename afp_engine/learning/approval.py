"""A person's decision on an outcome: the only way that a conversation can change the bot."""

import getpass
import os
from collections.abc import Collection

from afp_engine.dialogue.state import as_opening
from afp_engine.errors import InputError
from afp_engine.inference.evidence import DOUBTFUL
from afp_engine.knowledge import Recommendation
from afp_engine.store.outcomes import Outcome, ResolvedCase
from afp_engine.store.reviews import Decision, Reviews
from afp_engine.text.masking import mask
from afp_engine.text.sentences import tidy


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
