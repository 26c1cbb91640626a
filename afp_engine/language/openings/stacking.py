"""Stacking: fits the ensemble's weights to its out-of-fold scores."""

from typing import NamedTuple

import numpy as np

from afp_engine import progress
from afp_engine.language.openings.ensemble import Ensemble, Weights
from afp_engine.language.openings.texts import ARTICLE, Texts
from afp_engine.linear import Array, softmax

MIN_TO_CALIBRATE = 40
FOLDS = 5
ENOUGH_HELD_OUT, MAX_HELD_OUT = 1_200, 2_500
MAX_SCORES = 2_000_000
# With cases but no descriptions there are only titles, which name the cure and not the complaint.
TITLE_ONLY_WEIGHTS = Weights(meaning=1, frequency=1)
DEFAULT_WEIGHTS = Weights(
    meaning=0.7, nearest=1, terms=0.5, descriptions=0.2, frequency=0.5, scarcity=1
)
# Shrinks the weights toward where they start. Its unit is the log loss of one description.
L2_PENALTY = 3.0


class HeldOut(NamedTuple):
    scores: Array
    """(n, Y, S) from `Ensemble.scores`."""
    labels: Array
    weights: Array
    """(n,) so that each fix counts as often as it occurs."""


def initial_weights(texts: Texts, *, has_cases: bool) -> Weights:
    described = np.unique(texts.labels[texts.sources != ARTICLE])
    return (
        TITLE_ONLY_WEIGHTS
        if has_cases and len(described) <= texts.labels.max() / 2
        else DEFAULT_WEIGHTS
    )


def hold_out(texts: Texts, base_rates: Array) -> HeldOut | None:
    """Out-of-fold scores, from as few of the folds as give enough. None with too few descriptions."""
    sources = np.unique(texts.sources[texts.sources != ARTICLE])
    if len(sources) < MIN_TO_CALIBRATE or len(base_rates) < 2:
        return None
    random = np.random.default_rng(0)
    shuffled, most = random.permutation(sources), min(MAX_HELD_OUT, MAX_SCORES // len(base_rates))
    needed = min(FOLDS, -(-min(ENOUGH_HELD_OUT, most) * FOLDS // len(sources)))
    scores, labels = [], []
    for number in progress.track(range(needed), "Checking on held-out descriptions"):
        is_held = np.isin(texts.sources, shuffled[number::FOLDS][:most])
        seen = texts.take(np.flatnonzero(~is_held))
        ensemble = Ensemble(Ensemble.fit(seen, base_rates, is_rough=True))
        held = texts.take(np.flatnonzero(is_held & texts.is_embedded))
        scores.append(ensemble.scores(held.texts, held.vectors))
        labels.append(held.labels)
    truth = np.concatenate(labels)
    weights = base_rates[truth] / np.bincount(truth)[truth]
    return HeldOut(np.concatenate(scores), truth, weights / weights.mean())


def fit_weights(held: HeldOut, start: Weights, *, with_descriptions: bool = True) -> Weights:
    """Minimise the weighted log loss of softmax(scores @ w), plus L2_PENALTY × ‖w - start‖².

    Without `with_descriptions`, the weight of the fuzzy descriptions is held at 0.
    """
    from scipy.optimize import minimize

    rows, centre = np.arange(len(held.labels)), np.array(start)

    def loss(weights: Array) -> tuple[float, Array]:
        errors = softmax(held.scores @ weights)
        log_loss = -np.log(errors[rows, held.labels] + 1e-12) @ held.weights
        errors[rows, held.labels] -= 1
        gradient = np.tensordot(errors * held.weights[:, None], held.scores, 2)
        shift = weights - centre
        return log_loss + L2_PENALTY * (shift**2).sum(), gradient + 2 * L2_PENALTY * shift

    limits = Weights(*[9.0] * len(start))._replace(descriptions=9.0 * with_descriptions)
    bounds = [(-1 if name == "frequency" else 0, limit) for name, limit in limits._asdict().items()]
    return Weights(*minimize(loss, centre, jac=True, method="L-BFGS-B", bounds=bounds).x)
