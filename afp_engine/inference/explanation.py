"""Why the best fix leads, and what tells fixes apart."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from afp_engine.inference.belief import TINY
from afp_engine.inference.cells import Floats
from afp_engine.inference.planning import next_questions
from afp_engine.inference.ranking.diagnosis import Diagnosis
from afp_engine.knowledge import Value

# A fact sets a fix apart when it is this much likelier for it than for each rival.
DISTINCT = 0.25
# Someone whose fix it is must be likely to recognise the fact.
TYPICAL = 0.6


class Support(NamedTuple):
    question: str
    answer: Value
    bits: float
    """How much the fact raises the log odds of the top fix. Negative: it speaks against it."""


class Explanation(NamedTuple):
    recommendation: str | None
    probability: float
    facts: list[Support]
    """Strongest first."""
    question: str | None
    separates: dict[Value, str]
    """Each answer to `question` → the fix that would gain most from it."""


def explain(diagnosis: Diagnosis) -> Explanation:
    """The weight of evidence of each fact: the top fix's log₂ odds with it, less those without it."""
    if not (ranked := diagnosis.recommendations(1)):
        return Explanation(None, 0.0, [], None, {})
    top, probability = ranked[0]
    facts = []
    for id, seen in diagnosis.evidence.items():
        if seen.answer is not None:
            without = diagnosis.supposing({id: None}).probability(top)
            facts.append(Support(id, seen.answer, _log_odds(probability) - _log_odds(without)))
    facts.sort(key=lambda fact: (-fact.bits, fact.question))
    upcoming = next_questions(diagnosis) or [question.id for question in diagnosis.questions(1)]
    question = upcoming[0] if upcoming else None
    return Explanation(
        top, probability, facts, question, separates(diagnosis, question) if question else {}
    )


def separates(diagnosis: Diagnosis, question: str) -> dict[Value, str]:
    """For each answer a, the fix y with the greatest Pr(y | a, x_obs) - Pr(y | x_obs)."""
    belief, model = diagnosis.belief, diagnosis.model
    favoured = {}
    for answer in diagnosis.answers(question):
        cell = model.cells.of(question, answer)
        rise = belief.joint[:, cell] / (belief.answers[cell] + TINY) - belief.probabilities
        favoured[answer] = model.recommendations[int(rise.argmax())]
    return favoured


def distinguishing_facts(
    diagnosis: Diagnosis, fixes: Sequence[str]
) -> dict[str, tuple[str, Value]]:
    """For each fix that has one, the fact that best sets it apart from the others."""
    model, cells = diagnosis.model, diagnosis.model.cells
    if len(fixes) < 2 or not len(cells):
        return {}
    rows = [model.position[id] for id in fixes]
    profiles = _profiles(diagnosis)[rows]
    # A fact that the user has denied would only confuse.
    fair = np.ones(len(cells), dtype=bool)
    for id, seen in diagnosis.evidence.items():
        if seen.answer is not None:
            fair[cells.span(cells.position[id])] = False
            fair[cells.of(id, seen.answer)] = True
    found = {}
    for index, id in enumerate(fixes):
        rivals = np.delete(profiles, index, axis=0)
        lead = (profiles[index] - rivals.max(axis=0)) * (profiles[index] >= TYPICAL)
        lead *= fair & (model.recorded[rows[index], cells.owner] >= 0.5)
        if lead[cell := int(lead.argmax())] >= DISTINCT:
            found[id] = (cells.questions[cells.owner[cell]].id, cells.answer(cell))
    return found


def _profiles(diagnosis: Diagnosis) -> Floats:
    """(Y, A) Pr(answer | y, x_obs)."""
    return diagnosis.belief.joint / (diagnosis.belief.probabilities[:, None] + TINY)


def _log_odds(probability: float) -> float:
    return float(np.log2((probability + 1e-12) / (max(1 - probability, 0) + 1e-12)))
