"""Hierarchical Dirichlet smoothing: a component shrinks toward its fix, and that toward all cases."""

from typing import NamedTuple

import numpy as np

from afp_engine.inference.cells import Cells, Floats
from afp_engine.inference.engines.mixture import Mixture
from afp_engine.inference.fitting.clustering import Components
from afp_engine.inference.fitting.priors import Priors

# The strength of an estimated prior, in cases. It is small so that a few real ones take over.
PRIOR_STRENGTH = 2.0


class Smoothing(NamedTuple):
    """Hyperparameters. Each `toward_…` is a prior's strength, as a number of cases.

    The defaults suit a flowchart, whose cases have no noise.
    """

    toward_population: float = 0.002
    toward_recommendation: float = 0.002
    toward_common_mentions: float = 10.0
    temperature: float = 1.0
    """Above 1, each answer counts for less."""
    label_error: float = 0.0


def smooth(
    parts: Components,
    cells: Cells,
    smoothing: Smoothing,
    answer_error: float,
    priors: Priors | None = None,
) -> Mixture:
    """The mixture whose parameters are the posterior means given these counts.

    With each line normalised over a question's cells:

        profile[y] ∝ counts[y] + toward_population × population
        chances[k] ∝ counts[k] + toward_recommendation × profile[y of k]
        chances[k] ∝ population × (chances[k] / population)^(1 / temperature)

    Where `priors` has an estimate for a fix and a question, that replaces the population in the first
    line, with `PRIOR_STRENGTH`. An unrecorded answer adds no count, so a gap is never a "no".
    """
    population = cells.normalise(parts.label_counts.sum(axis=0) + 0.5)
    pseudo_counts = smoothing.toward_population * population
    weights, records = parts.sizes / parts.sizes.sum(), parts.records
    if priors:
        prior_mass: Floats = cells.total(priors.shares)
        answer_priors = priors.shares + (1 - cells.spread(prior_mass)).clip(min=0) * population
        pseudo_counts = np.where(
            prior_mass[:, cells.owner] > 0, PRIOR_STRENGTH * answer_priors, pseudo_counts
        )
        records = np.maximum(records, prior_mass[parts.labels])
        weights *= (priors.base_rates / np.bincount(parts.labels, weights))[parts.labels]
    precision = parts.counts.dtype
    profiles = cells.normalise(parts.label_counts + pseudo_counts.astype(precision))
    chances = cells.normalise(
        parts.counts + smoothing.toward_recommendation * profiles[parts.labels]
    )
    if smoothing.temperature != 1:
        chances = cells.normalise(
            (chances / population) ** (1 / smoothing.temperature) * population
        )
    return Mixture(
        cells,
        answer_error,
        smoothing.label_error,
        parts.labels,
        weights,
        chances,
        _mention_rates(parts, smoothing.toward_common_mentions).astype(precision),
        records,
    )


def _mention_rates(parts: Components, strength: float) -> Floats:
    """(Y, A) volunteered ÷ true, shrunk toward a rate for the cell times a rate for the fix."""
    said, true = parts.mentions, parts.label_counts
    if not said.any():
        return np.ones(said.shape)
    by_cell = (said.sum(axis=0) + 0.5 * said.sum() / (true.sum() + 1)) / (true.sum(axis=0) + 0.5)
    by_label = (said.sum(axis=1) + 10) / (true @ by_cell + 10)
    common = np.outer(by_label, by_cell)
    rates: Floats = common * (said + strength) / (true * common + strength)
    return rates
