"""Cross-validation folds."""

from collections.abc import Iterator

import numpy as np

from afp_engine.inference.matrix import CaseMatrix

FOLDS = 5
MAX_CASES = 30_000
ENOUGH_HELD_OUT = 1_200


def can_hold_out(cases: CaseMatrix) -> bool:
    """Whether there are enough cases of each fix to cross-validate.

    A flowchart has one case a path. Held out, that path is unseen, which says nothing about real use.
    """
    sizes = cases.sizes()
    return len(cases) >= 40 and len(cases.cells) > 0 and bool(np.median(sizes[sizes > 0]) >= 4)


def folds(cases: CaseMatrix) -> Iterator[tuple[CaseMatrix, CaseMatrix]]:
    """Stratified (fit, held-out) pairs, only as many as it takes to hold out enough."""
    rows = np.random.default_rng(0).permutation(len(cases))[:MAX_CASES]
    rank = np.argsort(np.argsort(cases.labels[rows], kind="stable"))
    alone = cases.sizes()[cases.labels[rows]] == 1
    fold, wanted = np.where(alone, -1, rank % FOLDS), ENOUGH_HELD_OUT
    for number in range(FOLDS):
        held = rows[fold == number][:wanted]
        if len(held):
            yield cases.take(rows[fold != number]), cases.take(held)
        wanted -= len(held)
