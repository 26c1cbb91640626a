""" "None of ours": the hypothesis that the right fix is not in the knowledge base.

Its odds are those of `unknown_problems`, times a likelihood ratio each for the opening, the
answers, "none of these", and the fixes that have failed.
"""

from collections.abc import Sequence
from math import exp
from typing import NamedTuple

import numpy as np

from afp_engine.inference.belief import TINY, TINY_SINGLE, Belief
from afp_engine.inference.cells import Floats
from afp_engine.inference.engines.mixture import Mixture
from afp_engine.inference.evidence import Likelihood

# Pr(none of ours) from which the bot says so, and from which it asks before giving a fix.
LEADS, CLOSE = 0.5, 0.25
# Someone with another problem finds no answer that fits this many times as often.
UNLISTED_RATIO = 10.0
# The right fix, too, fails this often, as when a step is missed.
FAILS_THOUGH_RIGHT = 0.25
MIN_DOUBT = 0.002


class Features(NamedTuple):
    """How well the answers fit the cases. Each is 0 before any answer. The first three are in nats."""

    surprise: float = 0.0
    """log Π Pr(x_q) - log Pr(x_obs | opening): whether they occur together."""
    misfit: float = 0.0
    """How much likelier the leading cases' own answers would have been."""
    certainty: float = 0.0
    """How far the doubt about the best fix has fallen."""
    answers: float = 0.0
    conclusion: float = 0.0
    """From 0 to 1, how far the answers have brought the best fix near to being offered."""


# For a flowchart, and where fitting starts.
DEFAULT_WEIGHTS = Features(misfit=0.5, answers=-0.3)


def features(
    mixture: Mixture, evidence: Sequence[Likelihood], lift: Floats | None, belief: Belief
) -> Floats:
    """(T, F) the `Features` at each of the last T turns.

    Parameters
    ----------
    evidence
        All observations, in the order of the turns.
    lift : (Y,) or None
        As for `Engine.infer`.
    belief
        The mixture's, for this lift. With a leading axis of T, its last row has all the evidence and
        each earlier one has an observation less. Without one, T is 1.
    """
    probabilities, shares = np.atleast_2d(belief.probabilities, belief.components)
    is_heard = (
        np.arange(len(evidence)) <= np.arange(len(evidence) - len(shares), len(evidence))[:, None]
    )
    prior, likelihoods = mixture.prior(lift), mixture.likelihoods(evidence) + TINY
    # By Bayes' rule, Pr(x_obs) = Pr(k) × Pr(x_obs | k) / Pr(k | x_obs) for any k, such as the best.
    best = shares.argmax(axis=1)
    ratios = np.log(likelihoods @ mixture.weights / likelihoods.T[best])
    others = mixture.labels != probabilities.argmax(axis=1)[:, None]
    before: Floats = others @ prior
    after: Floats = np.vecdot(others, shares)
    lifts: Floats = shares.max(axis=1) / prior[best]
    typicality: Floats = shares @ _log_typicality(mixture, evidence).T
    narrowing: Floats = (before + MIN_DOUBT) / (after + MIN_DOUBT)
    settling: Floats = (1 - after) ** 8 - (1 - before) ** 8
    certainties = np.array([1 - seen.doubt for seen in evidence])
    columns: list[Floats] = [
        np.vecdot(is_heard, ratios) + np.log(lifts),
        -np.vecdot(is_heard, typicality),
        np.log(narrowing),
        is_heard @ certainties,
        settling.clip(min=0),
    ]
    return np.array(columns).T


def _log_typicality(mixture: Mixture, evidence: Sequence[Likelihood]) -> Floats:
    """(E, K) log(c × Pr(the answer given | k) / Pr(k's likeliest answer | k) + 1 - c).

    c is 1 - doubt. Of several answers that may have been meant, the likeliest counts.
    """
    ratios = mixture.typicality.take([next(iter(seen.shares)) for seen in evidence], axis=0)
    for row, seen in enumerate(evidence):
        if not seen.is_certain:
            likeliest = mixture.typicality[list(seen.shares)].max(axis=0)
            ratios[row] = (1 - seen.doubt) * likeliest + seen.doubt
    logs: Floats = np.log(ratios + TINY_SINGLE)
    return logs


def probability(share: float, log_ratio: float, *, is_calibrated: bool = True) -> float:
    """From its prior `share` and the log likelihood ratio of all the evidence.

    A flowchart has no cases to spare for calibration. It is taken at its word until something
    speaks against it, so only the part of the ratio above 1 counts.
    """
    ratio = exp(min(log_ratio, 30))
    odds = share / (1 - share) * (ratio if is_calibrated else max(ratio - 1, 0))
    return odds / (1 + odds)
