"""Bins for numeric questions, cut where the recommendation changes."""

import math
from collections.abc import Mapping

import numpy as np

from afp_engine.inference.cells import Floats, Ints
from afp_engine.knowledge import Cases, Question

MAX_BINS = 8


def choose_edges(questions: Mapping[str, Question], cases: Cases) -> dict[str, list[float]]:
    """The sorted bin edges of each numeric question, by id."""
    edges = {}
    for id in (id for id, question in questions.items() if question.unit):
        numbers = np.array([f[1] if f and f[0] == id else np.nan for f in cases.facts], dtype=float)
        entries = np.flatnonzero(~np.isnan(numbers)[cases.answers.codes])
        rows = cases.answers.rows_of(entries)
        edges[id] = _edges(numbers[cases.answers.codes[entries]], cases.labels[rows])
    return edges


def _edges(numbers: Floats, labels: Ints) -> list[float]:
    """Supervised discretisation: the splits of a decision tree that predicts the fix from a number."""
    from sklearn.tree import DecisionTreeClassifier

    distinct, ranks = np.unique(numbers, return_inverse=True)
    if len(distinct) < 2:
        return []
    # The tree sees ranks because it works in float32, which would merge large or close numbers.
    tree = (
        DecisionTreeClassifier(
            criterion="entropy",
            max_leaf_nodes=MAX_BINS,
            min_samples_leaf=max(1, len(numbers) // 25),
            min_impurity_decrease=0.03,
            random_state=0,
        )
        .fit(ranks[:, None], labels)
        .tree_
    )
    cuts = sorted(int(cut) for cut in tree.threshold[tree.feature >= 0])
    return [_roundest(float(distinct[cut]), float(distinct[cut + 1])) for cut in cuts]


def _roundest(below: float, above: float) -> float:
    """A number in (below, above] that reads well on a button."""
    if above - below == 1:
        return above
    middle = below / 2 + above / 2
    coarsest = -math.ceil(math.log10(above / 2 - below / 2))
    for digits in range(coarsest, coarsest + 3):
        if abs(round(middle, digits) - middle) <= (above - below) / 4:
            return round(middle, digits)
    return above
