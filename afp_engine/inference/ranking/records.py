"""Which questions a user is likely to be able to answer, going by what cases like theirs record."""

import numpy as np

from afp_engine.inference.belief import Belief
from afp_engine.inference.cells import Floats, Mask
from afp_engine.inference.engines.mixture import Mixture
from afp_engine.inference.model import Model

# The leading cases are those near the best, and at least enough to hold most of the belief.
LEADING_BESIDE_BEST = 0.15
LEADING_MASS = 0.6
MIN_RECORDED = 0.1


def answer_chances(model: Model, belief: Belief) -> Floats:
    """(Q,) Pr(the user can answer q | x_obs) = Σ_k Pr(k | x_obs) × records[k, q] / max_y records[y, q].

    `records` is the share of cases that answer a question. It is taken relative to the fix that
    records the question most, so one from another branch has a low chance, and a new one has not.
    The paper's algorithm expects an answer to everything.
    """
    chances = np.ones(len(model.questions))
    if isinstance(model.engine, Mixture) and len(model.with_gaps):
        records = model.component_records
        recorded = belief.components.astype(records.dtype) @ records
        chances[model.with_gaps] = np.minimum(recorded / model.most_recorded, 1)
    return chances


def in_leading_cases(model: Model, belief: Belief) -> Mask:
    """(Q,) the questions that the cases of some leading component answer."""
    recorded = np.ones(len(model.questions), dtype=bool)
    if len(model.with_gaps):
        records = model.component_records[_leading(belief.components)]
        recorded[model.with_gaps] = records.max(axis=0) >= MIN_RECORDED
    return recorded


def _leading(shares: Floats) -> Mask:
    """(K,) the components that hold most of these responsibilities, or come near the best one."""
    descending = np.sort(shares)[::-1]
    last_needed = descending[np.searchsorted(np.cumsum(descending), LEADING_MASS)]
    in_running: Mask = shares >= min(last_needed, LEADING_BESIDE_BEST * descending[0])
    return in_running
