"""Pr(x, y) as a mixture of product kernels, summed exactly."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from afp_engine.cache import Arrays
from afp_engine.inference.belief import TINY, Belief
from afp_engine.inference.cells import Cells, Floats, Ints
from afp_engine.inference.evidence import Likelihood
from afp_engine.linear import softmax

_ARRAYS = ("labels", "weights", "chances", "mention", "component_records", "novelty_weights")
# Responsibilities below this cannot change a sum, and their products would be slow denormals.
NEGLIGIBLE = 1e-17


class _Block(NamedTuple):
    """The fixes that have m components each, stacked so that one product serves them all."""

    fixes: Ints
    """(G,)"""
    components: Ints
    """(G, m)"""
    if_asked: Floats
    """(G, m, A)"""


@dataclass
class Mixture:
    """Pr(x, y) = Σ_k Pr(y | k) weights[k] Π_q chances[k, x_q].

    Calibration changes these parameters and is not applied to the posterior afterwards, so a
    question's gain is exactly the fall in entropy that its answer is expected to bring.

    Parameters
    ----------
    answer_error
        ε, the rate of wrong answers.
    label_error
        λ, the probability that the fix has nothing to do with the answers. Otherwise a component
        has its own label.
    labels : (K,)
        Each component's fix. They are sorted, and every fix is there.
    weights : (K,)
        Pr(k).
    chances : (K, A)
        Pr(the answer is true | k). Its dtype is the precision in which gains are computed.
    mention : (Y, A)
        Pr(the answer is volunteered | it is true, y).
    component_records : (K, Q)
        The share of a component's cases that answer a question.
    novelty_weights : (F,)
        For `novelty.Features`. Empty if there are too few cases to fit them.
    """

    cells: Cells
    answer_error: float
    label_error: float
    labels: Ints
    weights: Floats
    chances: Floats
    mention: Floats
    component_records: Floats
    novelty_weights: Floats = field(default_factory=lambda: np.zeros(0))

    def __post_init__(self) -> None:
        self._firsts = np.searchsorted(self.labels, np.arange(len(self.mention)))
        self._keep, self._floor = np.array(
            self.cells.misreport(self.answer_error), dtype=self.chances.dtype
        )

    @classmethod
    def from_arrays(cls, arrays: Arrays, cells: Cells, answer_error: float) -> Mixture:
        stored = {name: arrays[name] for name in _ARRAYS}
        return cls(cells, answer_error, float(arrays["label_error"]), **stored)

    def to_arrays(self) -> Arrays:
        return {name: np.asarray(getattr(self, name)) for name in ("label_error", *_ARRAYS)}

    @cached_property
    def if_asked(self) -> Floats:
        """(A, K) Pr(the user gives this answer when asked | k). See `Cells.misreport`."""
        return np.ascontiguousarray((self.chances * self._keep + self._floor).T)

    @cached_property
    def typicality(self) -> Floats:
        """(A, K) `if_asked`, over the greatest among the same question's answers."""
        likeliest = np.maximum.reduceat(self.if_asked, self.cells.starts)
        ratios: Floats = self.if_asked / likeliest[self.cells.owner]
        return ratios

    @cached_property
    def if_volunteered(self) -> Floats:
        """(A, K) the likelihood ratio of a volunteered answer, against the average user.

        With r = Pr(true | k) × Pr(mentioned | true, y), it is (1 - ε) × r / E_k[r] + ε. A mistaken
        remark is drawn from what users tend to say and not uniformly, so a rare volunteered fact
        keeps its weight.
        """
        ratios: Floats = self.chances * self.mention[self.labels]
        ratios *= (1 - self.answer_error) / (self.weights.astype(ratios.dtype) @ ratios)
        return np.ascontiguousarray((ratios + self.answer_error).T)

    def likelihoods(self, evidence: Sequence[Likelihood]) -> Floats:
        """(E, K) Σ_a confidence[a] × Pr(a | k) for each observation, plus its doubt.

        The doubt is the same for every k: a ratio of 1 if volunteered, else a uniform answer.
        """
        rows = np.empty((len(evidence), len(self.labels)))
        for row, seen in enumerate(evidence):
            by_answer = self.if_volunteered if seen.volunteered else self.if_asked
            if seen.is_certain:
                rows[row] = by_answer[next(iter(seen.shares))]
            else:
                by_chance = 1 if seen.volunteered else 1 / self.cells.widths[seen.question]
                meant = np.dot(list(seen.shares.values()), by_answer[list(seen.shares)])
                rows[row] = meant + seen.doubt * by_chance
        return rows

    def prior(self, lift: Floats | None) -> Floats:
        """(K,) Pr(k | opening) ∝ weights[k] × lift[y of k]."""
        if lift is None:
            return self.weights
        weights = self.weights * lift[self.labels]
        prior: Floats = weights / weights.sum()
        return prior

    def infer(self, evidence: Sequence[Likelihood], lift: Floats | None) -> Belief:
        return self.belief(np.log(self.likelihoods(evidence) + TINY).sum(axis=0), self.prior(lift))

    def belief(self, log_likelihoods: Floats, prior: Floats) -> Belief:
        """The posterior: Pr(y | x_obs) = (1 - λ) Σ_{k in y} Pr(k | x_obs) + λ Σ_{k in y} prior[k].

        Parameters
        ----------
        log_likelihoods : (K,), or (N, K) for N dialogues
            log Pr(x_obs | k).
        prior : (K,)
            From `Mixture.prior`.
        """
        with np.errstate(divide="ignore"):
            shares = softmax(log_likelihoods + np.log(prior, dtype=log_likelihoods.dtype))
        unrelated = self.label_error * self.by_label(prior)
        probabilities = (1 - self.label_error) * self.by_label(shares) + unrelated
        return Belief(self.cells, probabilities, lambda: self._joint(shares, unrelated), shares)

    def by_component(self, belief: Belief) -> Belief:
        """The same belief with each component taken for a fix, so that its gains are I(x; k | x_obs)."""
        shares = belief.components
        return Belief(
            self.cells, shares, lambda: self.if_asked.T * shares[:, None].astype(self.chances.dtype)
        )

    def by_label(self, values: Floats) -> Floats:
        """(…, K) → (…, Y): the sum over each fix's components."""
        if len(self._firsts) == len(self.labels):
            return values
        sums: Floats = np.add.reduceat(values, self._firsts, axis=-1)
        return sums

    def by_fix(self, cell: int) -> Floats:
        """(Y,) Pr(the user gives this answer when asked | y)."""
        chances: Floats = self.by_label(self.weights * self.if_asked[cell]) / self.by_label(
            self.weights
        )
        return chances

    @cached_property
    def _blocks(self) -> list[_Block]:
        counts, blocks = np.bincount(self.labels), []
        for count in np.unique(counts):
            fixes = np.flatnonzero(counts == count)
            components = self._firsts[fixes, None] + np.arange(count)
            if_asked = self.chances[components] * self._keep + self._floor
            blocks.append(_Block(fixes, components, if_asked))
        return blocks

    def _joint(self, shares: Floats, unrelated: Floats) -> Floats:
        """Pr(y, a | x_obs) = (1 - λ) Σ_{k in y} shares[k] × if_asked[a, k] + unrelated[y] × Pr(a).

        Parameters
        ----------
        shares : (K,) or (N, K)
            Responsibilities.
        unrelated : (Y,)
            λ × Pr(y | opening).

        Returns
        -------
        (Y, A) or (N, Y, A)
        """
        precision, related = self.chances.dtype, 1 - self.label_error
        rows = np.atleast_2d(related * shares * (shares > NEGLIGIBLE)).astype(precision)
        joint = np.empty((len(unrelated), len(rows), len(self.cells)), precision)
        for fixes, components, if_asked in self._blocks:
            # (G, N, m) by (G, m, A). With m = 1, broadcasting gives the same product sooner.
            product = np.multiply if components.shape[1] == 1 else np.matmul
            joint[fixes] = product(rows[:, components].swapaxes(0, 1), if_asked)
        if self.label_error:
            joint += (unrelated / related).astype(precision)[:, None, None] * joint.sum(axis=0)
        return joint[:, 0] if shares.ndim == 1 else joint.swapaxes(0, 1)
