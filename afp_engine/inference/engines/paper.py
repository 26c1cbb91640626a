"""Active Feature Probing as published (Algorithms 1 and 2): sample around cases, label, count.

It is the baseline of `afp evaluate`, and runs the bot under `engine: paper`. The paper has only
complete binary cases and sure answers. Here a kernel spreads β over a question's other answers,
an unrecorded answer follows the population, and the opening's prior weights cases and labels.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from afp_engine.cache import Arrays
from afp_engine.inference.belief import TINY, Belief, precision_for
from afp_engine.inference.cells import Cells, Floats, Ints
from afp_engine.inference.evidence import Likelihood
from afp_engine.inference.matrix import CaseMatrix
from afp_engine.linear import fit_linear

SAMPLES = 300
BANDWIDTH_CENTRES = 10_000
BANDWIDTH_LEFT_OUT = 500
MAX_REGRESSION_CASES = 100_000


class PaperEngine:
    """Estimates the posterior from S = `SAMPLES` complete cases drawn given the evidence.

    A past case z is drawn in proportion to the kernel K(x_obs, z) = Π_q (1 - β if they agree, else β).
    Its unobserved answers are flipped at the rate β, and a logistic regression labels the result.

    Parameters
    ----------
    arrays
        From `fit_paper`.
    """

    def __init__(self, arrays: Arrays, cells: Cells) -> None:
        self._cells = cells
        self._labels: Ints = arrays["labels"]
        self._beta = float(arrays["beta"])
        self._population: Floats = arrays["population"]
        self._coefficients: Floats = arrays["coefficients"]
        self._intercepts: Floats = arrays["intercepts"]
        ones = np.ones(len(arrays["indices"]), dtype=np.int8)
        self._rows = csr_matrix(
            (ones, arrays["indices"], arrays["indptr"]), (len(self._labels), len(cells))
        )
        self._columns = self._rows.tocsc()
        self._silent = np.full(len(cells.questions), -1)
        self._silent[cells.owner[cells.defaults]] = cells.defaults
        self._keep, self._floor = cells.misreport(self._beta)

    def infer(self, evidence: Sequence[Likelihood], lift: Floats | None) -> Belief:
        # Seeded by the evidence, so that the same facts give the same reply on any replica.
        random = np.random.default_rng([cell for seen in evidence for cell in seen.shares])
        log_lift = np.zeros(len(self._intercepts)) if lift is None else np.log(lift + TINY)
        logs = self._log_kernels(evidence)
        if lift is not None:
            logs += log_lift[self._labels]
        running = np.cumsum(np.exp(logs - logs.max()), dtype=float)
        drawn = np.searchsorted(running, random.random(SAMPLES) * running[-1])
        samples = self._perturb(drawn, random)
        for seen in evidence:
            span = self._cells.span(seen.question)
            samples[:, seen.question] = random.choice(np.r_[span], SAMPLES, p=self._meant(seen))

        one_hot = np.zeros((SAMPLES, len(self._cells)), dtype=np.float32)
        one_hot[np.arange(SAMPLES)[:, None], samples] = 1
        labels = (one_hot @ self._coefficients + self._intercepts + log_lift).argmax(axis=1)
        members = (labels == np.arange(len(log_lift))[:, None]).astype(np.float32)
        shares = members.sum(axis=1, dtype=float) / SAMPLES
        return Belief(self._cells, shares, lambda: _count_together(members, one_hot))

    def _meant(self, seen: Likelihood) -> Floats:
        """Pr(the user meant it) for each of the question's answers, with the doubt spread evenly."""
        span = self._cells.span(seen.question)
        meant: Floats = np.array([seen.shares.get(cell, 0.0) for cell in np.r_[span]])
        meant += seen.doubt / len(meant)
        meant /= meant.sum()
        return meant

    def _log_kernels(self, evidence: Sequence[Likelihood]) -> Floats:
        """(n,) log K_obs(x, z), less a constant: only cases that record an answer are touched."""
        logs = np.zeros(len(self._labels), dtype=np.float32)
        for seen in evidence:
            span, meant = self._cells.span(seen.question), self._meant(seen)
            kernels = meant * self._keep[span] + self._floor[span]
            silent = self._silent[seen.question]
            usual = kernels[silent - span.start] if silent >= 0 else meant @ self._population[span]
            for cell, ratio in zip(np.r_[span], np.log(kernels / usual), strict=True):
                start, stop = self._columns.indptr[cell : cell + 2]
                logs[self._columns.indices[start:stop]] += ratio
        return logs

    def _perturb(self, drawn: Ints, random: np.random.Generator) -> Ints:
        """(S, Q) one draw from the kernel around each drawn case."""
        cells = self._cells
        samples = np.tile(self._silent, (SAMPLES, 1))
        recorded = self._rows[drawn].tocoo()
        samples[recorded.row, cells.owner[recorded.col]] = recorded.col
        flipped = (random.random(samples.shape, dtype=np.float32) < self._beta) & (samples >= 0)
        samples[flipped] = cells.swap(samples[flipped], random.random(int(flipped.sum())))
        if len(cells.defaults) < len(cells.questions):
            # Each question's shares add up to 1, so question q owns (q, q + 1] of the running sum.
            rows, questions = np.nonzero(samples < 0)
            picks = np.searchsorted(
                np.cumsum(self._population), questions + random.random(len(rows))
            )
            samples[rows, questions] = np.minimum(picks, len(cells) - 1)
        return samples


def _count_together(members: Floats, one_hot: Floats) -> Floats:
    """(Y, S) labels and (S, A) answers of the samples → (Y, A) the share that have both."""
    joint = np.zeros(
        (len(members), one_hot.shape[1]), precision_for(len(members) * one_hot.shape[1])
    )
    drawn = np.flatnonzero(members.any(axis=1))
    joint[drawn] = np.divide(members[drawn] @ one_hot, SAMPLES, dtype=joint.dtype)
    return joint


def fit_paper(cases: CaseMatrix) -> Arrays:
    """The arrays of a `PaperEngine`: the cases, the kernel's β, and the regression."""
    population = cases.cells.normalise(
        cases.count(np.ones((1, len(cases)), dtype=np.float32))[0] + 0.5
    )
    shuffled = np.random.default_rng(0).permutation(len(cases))
    coefficients, intercepts = fit_regression(cases.take(shuffled[:MAX_REGRESSION_CASES]))
    return {
        "labels": cases.labels,
        "indices": cases.answers.indices,
        "indptr": cases.answers.indptr,
        "beta": np.array(_bandwidth(cases.take(shuffled[:BANDWIDTH_CENTRES]), population)),
        "population": population,
        "coefficients": coefficients,
        "intercepts": intercepts,
    }


def fit_regression(cases: CaseMatrix) -> tuple[Floats, Floats]:
    """(A, Y) and (Y,) of a multinomial logistic regression on every answer."""
    coefficients, intercepts = fit_linear(
        cases.answers, cases.labels, cases.label_count, strength=1
    )
    return coefficients, np.where(cases.sizes() > 0, intercepts, -100.0)


def _bandwidth(cases: CaseMatrix, population: Floats) -> float:
    """The kernel's β that maximises the leave-one-out likelihood of the cases."""
    from scipy.optimize import minimize_scalar
    from scipy.special import logsumexp

    if len(cases) < 2:
        return 0.05
    cells = cases.cells
    centres = cases.one_hot()
    recorded = cells.total(centres)[:, cells.owner]
    left_out = centres[:BANDWIDTH_LEFT_OUT]
    matches, mismatches = left_out @ centres.T, left_out @ (recorded - centres).T
    others = np.maximum(cells.widths - 1, 1)[cells.owner]
    free_of_beta = (1 - recorded) * np.log(population) - (recorded - centres) * np.log(others)
    rest = left_out @ free_of_beta.astype(np.float32).T
    np.fill_diagonal(rest, -np.inf)

    def loss(log_beta: float) -> float:
        logs = matches * np.log1p(-np.exp(log_beta)) + mismatches * log_beta + rest
        return float(-logsumexp(logs, axis=1).sum())

    best = minimize_scalar(
        loss, bounds=np.log([1e-4, 0.49]), method="bounded", options={"xatol": 0.01}
    )
    return float(np.exp(best.x))
