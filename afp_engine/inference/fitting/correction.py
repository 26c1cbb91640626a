"""A discriminative correction of the mixture, fitted on the dialogues that it would hold.

The mixture is fitted to describe whole cases, but it is used to tell fixes apart from a few answers.
Where its assumptions fail, as when related symptoms are counted twice, a small correction helps.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_matrix, hstack, vstack

from afp_engine.inference.belief import TINY_SINGLE
from afp_engine.inference.cells import Floats, Ints
from afp_engine.inference.engines.mixture import Mixture
from afp_engine.inference.fitting.rollouts import roll_out
from afp_engine.inference.matrix import CaseMatrix
from afp_engine.linear import softmax

# With more fixes × answers than this, the correction would take longer than the rest of the fit.
MAX_SIZE = 5_000
MAX_USERS = 2_000
FITTED_TURNS = (0, 4, 10)
PENALTY = 10.0
ITERATIONS = 30


class Correction(NamedTuple):
    """(Y, A) each: what is added to an answer's log likelihood under each fix."""

    volunteered: Floats
    asked: Floats

    def apply(self, mixture: Mixture) -> Mixture:
        """A mixture again, so that its gains are still exact."""
        cells, labels, precision = mixture.cells, mixture.labels, mixture.chances.dtype
        keep, floor = cells.misreport(mixture.answer_error)
        if_asked = cells.normalise(mixture.if_asked.T * np.exp(self.asked)[labels])
        # Wrong answers set a floor under `if_asked`, which a rare answer may now be below.
        chances = cells.normalise(np.maximum((if_asked - floor) / keep, mixture.chances / 2))
        # A volunteered answer's likelihood is chances × mention, so the latter makes up for the change.
        before, after = (
            mixture.by_label(c.T * mixture.weights).T for c in (mixture.chances, chances)
        )
        mention = mixture.mention * np.exp(self.volunteered) * before / after
        return replace(
            mixture, chances=chances.astype(precision), mention=mention.astype(precision)
        )


def is_affordable(cases: CaseMatrix) -> bool:
    return cases.label_count * len(cases.cells) <= MAX_SIZE


def fit_correction(mixture: Mixture, cases: CaseMatrix) -> Correction:
    """Logistic regression of the fix on the answers so far, offset by the mixture's log posterior.

    With v the volunteered answers and a the asked ones, both one-hot, it minimises

        Σ_cases mean_turns -log softmax(log Pr(y | v, a) + v U + a V + (v + a) W)[true fix]
            + PENALTY × (‖U‖² + ‖V‖² + ‖W‖²) / 2

    The shared W lets what is learned of one way of giving an answer carry over to the other. A fix
    without cases is left as it is.
    """
    from scipy.optimize import minimize

    users = cases.take(np.random.default_rng(0).permutation(len(cases))[:MAX_USERS])
    present, labels = np.unique(users.labels, return_inverse=True)
    rollouts = roll_out(mixture, users, turns=max(FITTED_TURNS), answer_error=0)
    posteriors = np.concatenate(rollouts.replay(mixture, FITTED_TURNS).swapaxes(0, 1))
    offsets = np.log(posteriors[:, present] + TINY_SINGLE)
    said = vstack([users.initial] * len(FITTED_TURNS))
    asked = vstack(
        [_one_hot(rollouts.answers[:, :turn], len(cases.cells)) for turn in FITTED_TURNS]
    )
    features = hstack([said, asked, said + asked], format="csr")
    transposed, truth = features.T, np.eye(len(present))[np.tile(labels, len(FITTED_TURNS))]

    def loss(flat: Floats) -> tuple[float, Floats]:
        shares = softmax(offsets + features @ flat.reshape(-1, len(present)))
        log_loss = -np.log(np.vecdot(shares, truth)).sum() / len(FITTED_TURNS)
        gradient = (transposed @ (shares - truth)).ravel() / len(FITTED_TURNS)
        return log_loss + PENALTY * flat @ flat / 2, gradient + PENALTY * flat

    start = np.zeros(features.shape[1] * len(present))
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": ITERATIONS}).x
    weights = np.zeros((3, cases.label_count, len(cases.cells)))
    weights[:, present] = fitted.reshape(3, -1, len(present)).swapaxes(1, 2)
    return Correction(weights[0] + weights[2], weights[1] + weights[2])


def _one_hot(answers: Ints, width: int) -> csr_matrix:
    """(N, T) cells, or -1 → (N, A)."""
    rows, turns = np.nonzero(answers >= 0)
    return csr_matrix((np.ones(len(rows)), (rows, answers[rows, turns])), (len(answers), width))
