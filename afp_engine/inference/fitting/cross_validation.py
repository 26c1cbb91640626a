"""Cross-validation folds."""

from collections.abc import Iterator

import numpy as np

from afp_engine.inference.matrix import CaseMatrix
from afp_engine.splits import splits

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
    if len(cases) > MAX_CASES:
        cases = cases.take(np.random.default_rng(0).permutation(len(cases))[:MAX_CASES])
    wanted = ENOUGH_HELD_OUT
    for kept, held in splits(cases.labels, 1 / FOLDS, enough=ENOUGH_HELD_OUT):
        if len(held):
            yield cases.take(kept), cases.take(held[:wanted])
        wanted -= len(held)
