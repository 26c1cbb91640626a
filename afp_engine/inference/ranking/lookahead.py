"""What questions tell together: their gain given the answers to others, which are not yet known."""

from collections.abc import Sequence

import numpy as np

from afp_engine.inference.belief import TINY, Belief, entropy_by_answer
from afp_engine.inference.cells import Floats, Ints
from afp_engine.inference.engines.mixture import Mixture
from afp_engine.inference.model import Model

# Components less likely than this are left out, which changes no gain by anything that matters.
MIN_SHARE = 1e-6


class Lookahead:
    """Conditional mutual information among a few questions.

    Answers are independent given the component, so the chance of several is a product:

        Pr(y, x_1 … x_j | x_obs) = Σ_{k in y} Pr(k | x_obs) Π_i Pr(x_i | k)

    Label error and the owner's rules are left out. An engine without components has one for each fix.

    Parameters
    ----------
    questions : (C,)
        The candidates' positions in the model. The methods refer to them by their places in this array.
    """

    def __init__(self, model: Model, belief: Belief, questions: Ints) -> None:
        self._widths = model.cells.widths[questions]
        self._starts = np.cumsum(self._widths) - self._widths
        shifts = np.repeat(model.cells.starts[questions] - self._starts, self._widths)
        cells = np.arange(len(shifts)) + shifts
        live = np.flatnonzero(belief.components > MIN_SHARE)
        if isinstance(model.engine, Mixture):
            chances, labels = model.engine.if_asked[cells].T[live], model.engine.labels[live]
        else:
            by_fix = belief.joint[:, cells][live]
            chances, labels = by_fix / (belief.components[live, None] + TINY), live
        self._chances: Floats = chances
        self._shares = belief.components[live].astype(chances.dtype)
        self._firsts = np.flatnonzero(np.diff(labels, prepend=-1))

    def gains(self, given: Sequence[int]) -> Floats:
        """(C,) I(x_c; y | x_given, x_obs) in bits, averaged over all the answers to `given`."""
        # (P, K): Pr(k, these answers), with a row for each of the P ways of answering.
        shares = self._shares[None]
        for place in given:
            start = self._starts[place]
            answers = self._chances[:, start : start + self._widths[place]].T
            shares = (shares[:, None] * answers).reshape(-1, len(self._shares))
        by_component = shares[:, :, None]
        before = entropy_by_answer(self._by_fix(by_component)).sum()
        after = entropy_by_answer(self._by_fix(by_component * self._chances)).sum(axis=0)
        gains: Floats = before - np.add.reduceat(after, self._starts)
        gains[list(given)] = 0
        return gains

    def _by_fix(self, values: Floats) -> Floats:
        """(P, K, A) → (P, Y, A), over the components and fixes that are left."""
        if len(self._firsts) == len(self._shares):
            return values
        sums: Floats = np.add.reduceat(values, self._firsts, axis=1)
        return sums
