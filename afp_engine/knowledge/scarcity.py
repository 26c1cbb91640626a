"""Finds the fixes and questions that have too few cases to learn from, such as new ones."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from afp_engine.knowledge.cases import Cases
from afp_engine.knowledge.questions import Question
from afp_engine.knowledge.recommendations import Recommendation

ENOUGH_CASES = 5


def thin_fixes(cases: Cases) -> NDArray[np.bool_]:
    """Whether each fix has too few cases, shape (fixes,)."""
    return _sizes(cases) < _enough(cases)


def thin_questions(questions: Mapping[str, Question], cases: Cases) -> dict[str, int]:
    """The questions that too few cases answer, each with the number that do."""
    answered: Counter[str] = Counter()
    for fact, count in zip(cases.facts, np.bincount(cases.answers.codes).tolist(), strict=False):
        if fact:
            answered[fact[0]] += count
    enough = _enough(cases)
    # With a definite `unrecorded`, every case counts as answering, once any case does.
    return {
        id: answered[id]
        for id, q in questions.items()
        if answered[id] < (enough if q.unrecorded is None or q.is_unrecorded_weak else 1)
    }


def as_recorded(questions: Mapping[str, Question], cases: Cases) -> dict[str, Question]:
    """The questions, with `unrecorded` removed from those that no case answers.

    Such a question was written after the cases, so their silence about it means nothing.
    """
    thin = thin_questions(questions, cases)
    return {
        id: replace(q, unrecorded=None, is_unrecorded_weak=False) if thin.get(id) == 0 else q
        for id, q in questions.items()
    }


def base_rates(fixes: Mapping[str, Recommendation], cases: Cases) -> NDArray[Any]:
    """The prior probability of each fix, shape (fixes,).

    A fix that is new, or has examples, starts out half as common as the typical one. Its own count
    takes over as it grows.
    """
    sizes = _sizes(cases)
    is_vouched_for = thin_fixes(cases) | np.array([bool(fix.examples) for fix in fixes.values()])
    # Urgent fixes get no such start: they are rare, and are detected separately.
    is_vouched_for &= np.array([not fix.urgent for fix in fixes.values()])
    start: NDArray[Any] = _typical(cases) / 2 * ENOUGH_CASES / (ENOUGH_CASES + sizes)
    start *= is_vouched_for
    expected: NDArray[Any] = np.maximum(sizes, start).clip(min=1)
    rates: NDArray[Any] = expected / expected.sum()
    return rates


def _sizes(cases: Cases) -> NDArray[Any]:
    return np.bincount(cases.labels, minlength=len(cases.recommendations))


def _typical(cases: Cases) -> float:
    sizes = _sizes(cases)
    return float(np.median(sizes[sizes > 0])) if len(cases) else 0.0


def _enough(cases: Cases) -> float:
    """The number of cases that is enough. It scales with the typical fix, so in a flowchart it is 1."""
    return float(np.clip(_typical(cases) / 4, 1, ENOUGH_CASES))
