"""The opening message's prior, as a weight on each recommendation."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np

from afp_engine.inference.cells import Floats
from afp_engine.inference.engines.mixture import Mixture
from afp_engine.inference.evidence import Likelihood
from afp_engine.inference.model import Model

# However sure the opening seems, answers must be able to overturn it.
MIN_REST = 0.002
# An answer contradicts a fix if it is usual for some other, and this much rarer for that one.
USUAL, CONTRADICTING = 0.5, 0.25
TILT_STEPS = 20


def lift_of(prior: Mapping[str, float], model: Model) -> Floats:
    """(Y,) Pr(y | opening) / Pr(y). Fixes that the prior leaves out share the rest."""
    listed = {model.position[id]: p for id, p in prior.items() if id in model.position and p > 0}
    positions, weights = list(listed), np.array(list(listed.values()))
    unlisted = max(1 - float(model.base_rates[positions].sum()), 1e-9)
    lift = np.full(len(model.base_rates), max(1 - weights.sum(), MIN_REST) / unlisted)
    lift[positions] = weights / model.base_rates[positions]
    return lift


def discount(lift: Floats, facts: Iterable[Likelihood], model: Model) -> Floats:
    """Remove from the opening's lift what its volunteered facts say, so that they count once.

    For each fact x, with ratio = Pr(y | x) / Pr(y), the lift becomes lift × ratio^-c. The c in [0, 1]
    is that under which the prior predicts x no better than the base rates do.

    Parameters
    ----------
    lift : (Y,)
        From `lift_of`. The result has the same shape.
    """
    for fact in facts:
        ratio = model.engine.infer([fact], None).probabilities / model.base_rates + 1e-6
        # Row i is lift × ratio^(-i / TILT_STEPS). Multiplying is much quicker than taking powers.
        tilted, step = np.tile(lift, (TILT_STEPS + 1, 1)), ratio ** (-1 / TILT_STEPS)
        for before, after in pairwise(tilted):
            np.multiply(before, step, out=after)
        predicted = tilted @ (ratio * model.base_rates) / (tilted @ model.base_rates)
        lift = tilted[np.abs(np.log(predicted)).argmin()]
    return lift


def overrule(lift: Floats, answers: Iterable[int], mixture: Mixture) -> Floats:
    """An explicit answer beats the opening: a fix that it contradicts keeps no lead from those words.

    Parameters
    ----------
    lift : (Y,)
        The result has the same shape.
    answers
        The cells that the user surely gave.
    """
    contradicted = np.zeros(len(lift), dtype=bool)
    for chances in map(mixture.by_fix, answers):
        if chances.max() >= USUAL:
            contradicted |= chances < CONTRADICTING * chances.max()
    return lift if contradicted.all() else np.minimum(lift, lift[~contradicted].max())
