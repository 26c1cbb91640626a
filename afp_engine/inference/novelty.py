""" "None of ours": the hypothesis that the right fix is not in the knowledge base.

Its odds are those of `unknown_problems`, times a likelihood ratio each for the opening, the
answers, "none of these", and the fixes that have failed.
"""

from collections.abc import Sequence
from functools import reduce
from math import exp
from typing import NamedTuple

import numpy as np

from afp_engine.inference.belief import TINY, TINY_SINGLE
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
    mixture: Mixture, evidence: Sequence[Likelihood], lift: Floats | None, *, first: int
) -> tuple[Floats, Floats]:
    """The features after the `first` observations, and after each further one.

    Parameters
    ----------
    evidence
        E observations. The results have T = E - `first` + 1 rows.
    lift : (Y,) or None
        As for `Engine.infer`.

    Returns
    -------
    features : (T, F)
        In the order of `Features`.
    posteriors : (T, Y)
        Pr(y | x_obs) among the known fixes.
    """
    is_heard = np.tri(len(evidence) + 1, len(evidence), -1)[first:]
    prior, likelihoods = mixture.prior(lift), mixture.likelihoods(evidence) + TINY
    logs = is_heard @ np.log(likelihoods)
    belief = mixture.belief(logs, prior)
    shares, rows = belief.components, np.arange(len(logs))
    # By Bayes' rule, Pr(x_obs) = Pr(k) × Pr(x_obs | k) / Pr(k | x_obs) for any component k.
    best = shares.argmax(axis=1)
    together = logs[rows, best] + np.log(prior[best] / shares[rows, best])
    doubts = np.array([seen.doubt for seen in evidence])
    others = mixture.labels != belief.probabilities.argmax(axis=1)[:, None]
    before, after = others @ prior, np.vecdot(others, shares)
    columns = [
        is_heard @ np.log(likelihoods @ mixture.weights) - together,
        -np.vecdot(is_heard @ _log_typicality(mixture, evidence, doubts), shares),
        np.log((before + MIN_DOUBT) / (after + MIN_DOUBT)),
        is_heard @ (1 - doubts),
        np.maximum((1 - after) ** 8 - (1 - before) ** 8, 0),
    ]
    return np.array(columns).T, belief.probabilities


def _log_typicality(mixture: Mixture, evidence: Sequence[Likelihood], doubts: Floats) -> Floats:
    """(E, K) log(c × Pr(the answer given | k) / Pr(k's likeliest answer | k) + 1 - c).

    c is 1 - doubt. Of several answers that may have been meant, the likeliest counts.
    """
    usual = mixture.likeliest[[seen.question for seen in evidence]]
    given = np.empty_like(usual)
    for row, seen in zip(given, evidence, strict=True):
        row[:] = reduce(np.maximum, (mixture.if_asked[cell] for cell in seen.shares))
    doubt = doubts.astype(usual.dtype)[:, None]
    logs: Floats = np.log((1 - doubt) * given / usual + doubt + TINY_SINGLE)
    return logs


def probability(share: float, log_ratio: float, *, is_calibrated: bool = True) -> float:
    """From its prior `share` and the log likelihood ratio of all the evidence.

    A flowchart has no cases to spare for calibration. It is taken at its word until something
    speaks against it, so only the part of the ratio above 1 counts.
    """
    ratio = exp(min(log_ratio, 30))
    odds = share / (1 - share) * (ratio if is_calibrated else max(ratio - 1, 0))
    return odds / (1 + odds)
