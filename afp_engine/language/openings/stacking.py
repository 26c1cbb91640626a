"""Stacking: fits the ensemble's weights to its out-of-fold scores."""

from typing import NamedTuple

import numpy as np

from afp_engine.language.openings.ensemble import Weights
from afp_engine.language.openings.texts import Texts
from afp_engine.linear import Array, softmax

# With cases but no descriptions there are only titles, which name the cure and not the complaint.
TITLE_ONLY_WEIGHTS = Weights(meaning=1, frequency=1)
DEFAULT_WEIGHTS = Weights(
    meaning=0.7, nearest=1, terms=0.5, descriptions=0.2, frequency=0.5, scarcity=1
)
# Shrinks the weights toward where they start. Its unit is the log loss of one description.
L2_PENALTY = 3.0


class HeldOut(NamedTuple):
    """n texts, each scored by an ensemble that was fitted without it."""

    scores: Array
    """(n, Y, S) from `Ensemble.scores`, and 0 for a fix that was withheld from that ensemble."""
    is_withheld: Array
    """(n, Y)"""
    labels: Array
    """(n,)"""

    def probabilities(self, weights: Array) -> Array:
        """(n, Y) softmax(scores @ weights), over the fixes that were not withheld."""
        return softmax(np.where(self.is_withheld, -np.inf, self.scores @ weights))

    @property
    def is_novel(self) -> Array:
        """(n,) whether the text's own fix was withheld."""
        is_novel: Array = self.is_withheld[np.arange(len(self.labels)), self.labels]
        return is_novel


def initial_weights(texts: Texts, *, has_cases: bool) -> Weights:
    is_mostly_undescribed = len(texts.described_fixes) <= texts.labels.max() / 2
    return TITLE_ONLY_WEIGHTS if has_cases and is_mostly_undescribed else DEFAULT_WEIGHTS


def fit_weights(
    held: HeldOut, base_rates: Array, start: Weights, *, with_descriptions: bool = True
) -> Weights:
    """Minimise the weighted log loss of softmax(scores @ w), plus L2_PENALTY × ‖w - start‖².

    The texts are weighted so that each fix counts as its (Y,) `base_rates` say. Those of withheld
    fixes do not count. Without `with_descriptions`, the fuzzy descriptions' weight is held at 0.
    """
    from scipy.optimize import minimize

    known = HeldOut(*(part[~held.is_novel] for part in held))
    rows, labels, centre = np.arange(len(known.labels)), known.labels, np.array(start)
    counts: Array = base_rates[labels] / np.bincount(labels)[labels]
    counts /= counts.mean()

    def loss(weights: Array) -> tuple[float, Array]:
        errors = known.probabilities(weights)
        log_loss = -np.log(errors[rows, labels] + 1e-12) @ counts
        errors[rows, labels] -= 1
        errors *= counts[:, None]
        gradient: Array = np.tensordot(errors, known.scores, 2)
        shift = weights - centre
        return log_loss + L2_PENALTY * (shift**2).sum(), gradient + 2 * L2_PENALTY * shift

    limits = Weights(*[9.0] * len(start))._replace(descriptions=9.0 * with_descriptions)
    bounds = [(-1 if name == "frequency" else 0, limit) for name, limit in limits._asdict().items()]
    return Weights(*minimize(loss, centre, jac=True, method="L-BFGS-B", bounds=bounds).x)
