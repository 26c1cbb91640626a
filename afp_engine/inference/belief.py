"""The posterior over fixes, and the information gain of each question."""

from collections.abc import Callable, Sequence
from functools import cached_property
from math import log
from typing import Protocol

import numpy as np
from numpy.typing import DTypeLike

from afp_engine.inference.cells import Cells, Floats
from afp_engine.inference.evidence import Likelihood

TINY = 1e-300
# The same for arrays that may be in single precision, where `TINY` is 0.
TINY_SINGLE = 1e-30
MAX_DOUBLE_SIZE = 100_000


class Belief:
    """An engine's posterior given the evidence.

    Every array may have leading axes (…), for many dialogues at once.

    Parameters
    ----------
    probabilities : (…, Y)
        Pr(y | x_obs).
    joint
        Computes `Belief.joint`. It is the costly part, so it is called only on demand.
    components : (…, K) or None
        Pr(component | x_obs), the responsibilities. An engine without components has one for
        each fix.
    """

    def __init__(
        self,
        cells: Cells,
        probabilities: Floats,
        joint: Callable[[], Floats],
        components: Floats | None = None,
    ) -> None:
        self.probabilities = probabilities
        self.components = probabilities if components is None else components
        self._cells = cells
        self._joint = joint

    @cached_property
    def joint(self) -> Floats:
        """(…, Y, A) Pr(y, the user gives this answer | x_obs). It may be in single precision."""
        return self._joint()

    @cached_property
    def answers(self) -> Floats:
        """(…, A) Pr(the user gives this answer | x_obs)."""
        chances: Floats = self.joint.sum(axis=-2).astype(float)
        return chances

    @cached_property
    def gains(self) -> Floats:
        """(…, Q) the mutual information I(x; y | x_obs) = H(y) - H(y | x), in bits.

        H(y) is the same for every question, so the highest gain is the lowest expected entropy.
        """
        before = entropy_by_answer(self.probabilities[..., None])
        gains: Floats = np.maximum(before - self._cells.total(entropy_by_answer(self.joint)), 0)
        return gains


class Engine(Protocol):
    def infer(self, evidence: Sequence[Likelihood], lift: Floats | None) -> Belief:
        """The posterior, Pr(y | x_obs) ∝ lift[y] × Pr(y) × Pr(x_obs | y).

        Parameters
        ----------
        evidence
            One likelihood for each observed question.
        lift : (Y,) or None
            Pr(y | opening) / Pr(y), up to a factor.
        """


def precision_for(size: int) -> DTypeLike:
    """The dtype in which to compute gains from a table of so many numbers.

    Single precision is several times as fast, and good to 1e-5 bits. Where time hardly matters,
    double precision keeps tied questions in the order of the file.
    """
    return np.float32 if size > MAX_DOUBLE_SIZE else np.float64


def entropy_by_answer(joint: Floats) -> Floats:
    """Pr(a) × H(y | a) in bits. Summed over a question's answers, it is the expected entropy.

    Parameters
    ----------
    joint : (…, Y, A)
        Pr(y, a).

    Returns
    -------
    (…, A)
    """
    answers, logs = joint.sum(axis=-2), joint + TINY_SINGLE
    together = np.einsum("...ya,...ya->...a", joint, np.log(logs, out=logs))
    bits: Floats = (answers * np.log(answers + TINY_SINGLE) - together) / log(2)
    return bits
