"""Rollouts: simulated dialogues with held-out cases, all advanced together one turn at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from afp_engine.inference.belief import TINY_SINGLE, Belief, Engine
from afp_engine.inference.cells import Cells, Floats, Ints
from afp_engine.inference.engines.mixture import Mixture
from afp_engine.inference.evidence import Likelihood
from afp_engine.inference.matrix import CaseMatrix
from afp_engine.inference.stopping import state_features

# The most numbers in the joint tables of one batch of dialogues, so that they stay in the CPU's cache.
BATCH_SIZE = 400_000


@dataclass(frozen=True)
class Rollouts:
    """N dialogues of T turns.

    Attributes
    ----------
    cases
        Their users.
    answers : (N, T)
        The cell given at each turn, or -1.
    right : (N, T + 1)
        1 where the best fix was the true one, before each turn and after the last.
    states : (N, T + 1, F)
        What a stopping rule sees.
    """

    cases: CaseMatrix
    answers: Ints
    right: Floats
    states: Floats

    def replay(self, mixture: Mixture, turns: Sequence[int]) -> Floats:
        """(N, len(turns), Y) another mixture's posterior after so many of the same answers."""
        logs, posteriors = _log_opening(mixture, self.cases), []
        steps = _log_answers(mixture, self.answers)
        for turn in range(max(turns) + 1):
            if turn:
                logs += next(steps)
            if turn in turns:
                posteriors.append(mixture.belief(logs, mixture.weights).probabilities)
        return np.stack(posteriors, axis=1)


def roll_out(
    engine: Engine,
    cases: CaseMatrix,
    *,
    turns: int,
    answer_error: float,
    lift: Floats | None = None,
) -> Rollouts:
    """Simulate a dialogue for each case, always asking the question with the highest gain.

    Parameters
    ----------
    cases
        The users. Each opens with their case's initial facts, and knows only what it records.
    turns
        T, the questions in each dialogue.
    answer_error
        The rate at which they answer wrongly.
    lift : (Y,) or None
        0 for a fix that is withheld.
    """
    cells, random, everyone = cases.cells, np.random.default_rng(0), np.arange(len(cases))
    given: Ints = np.stack(
        [cases.answers_given(row, answer_error, random) for row in range(len(cases))]
    )
    is_closed = cells.total(cases.initial.toarray()) > 0
    answers = np.full((len(cases), turns), -1)
    right, states = [], []
    probabilities, gains = np.zeros((len(cases), cases.label_count)), np.zeros(is_closed.shape)
    # Dialogues that have gone alike so far share a number, and their belief is computed once.
    openings = np.array([str(cases.said(row).tolist()) for row in range(len(cases))])
    history: Ints = np.unique(openings, return_inverse=True)[1]
    # A question that goes unanswered changes no belief.
    changed = everyone
    for turn in range(turns + 1):
        if len(changed):
            _, firsts, alike = np.unique(history[changed], return_index=True, return_inverse=True)
            rows = changed[firsts]
            beliefs = _beliefs(engine, cases.take(rows), answers[rows, :turn], lift)
            batches = [np.atleast_2d(belief.probabilities, belief.gains) for belief in beliefs]
            for table, parts in zip(
                (probabilities, gains), zip(*batches, strict=True), strict=True
            ):
                table[changed] = np.concatenate(parts)[alike]
        gains[is_closed] = -1
        question, gain = gains.argmax(axis=1), gains.max(axis=1)
        right.append(probabilities.argmax(axis=1) == cases.labels)
        states.append(state_features(probabilities, gain, turn))
        if turn < turns:
            answers[:, turn] = given[everyone, question]
            answers[gain < 0, turn] = -1
            is_closed[everyone, question] = True
            changed = np.flatnonzero(answers[:, turn] >= 0)
            _, history = np.unique(
                history * (len(cells) + 1) + answers[:, turn] + 1, return_inverse=True
            )
    return Rollouts(cases, answers, np.stack(right, axis=1) * 1.0, np.stack(states, axis=1))


def as_evidence(cells: Cells, said: Ints, answers: Ints) -> list[Likelihood]:
    """The cells that one user volunteered, then those that they gave when asked, where not -1."""
    evidence = [Likelihood(cells.owner[cell], {cell: 1.0}, volunteered=True) for cell in said]
    return evidence + [Likelihood(cells.owner[cell], {cell: 1.0}) for cell in answers[answers >= 0]]


def _beliefs(
    engine: Engine, cases: CaseMatrix, answers: Ints, lift: Floats | None
) -> Iterator[Belief]:
    """Given each case's initial facts and its row of `answers`. A mixture takes many at once."""
    if not isinstance(engine, Mixture):
        for row, asked in enumerate(answers):
            yield engine.infer(as_evidence(cases.cells, cases.said(row), asked), lift)
        return
    logs, prior = _log_opening(engine, cases), engine.prior(lift)
    for step in _log_answers(engine, answers):
        logs += step
    size = max(BATCH_SIZE // (cases.label_count * len(cases.cells)), 1)
    for start in range(0, len(logs), size):
        yield engine.belief(logs[start : start + size], prior)


def _log_opening(mixture: Mixture, cases: CaseMatrix) -> Floats:
    """(N, K) the log likelihood of each case's initial facts."""
    if not cases.initial.nnz:
        return np.zeros((len(cases), len(mixture.labels)), mixture.chances.dtype)
    said = np.unique(cases.initial.indices)
    logs: Floats = cases.initial[:, said] @ np.log(mixture.if_volunteered[said] + TINY_SINGLE)
    return logs


def _log_answers(mixture: Mixture, answers: Ints) -> Iterator[Floats]:
    """(N, K) for each turn of (N, T) `answers`: their log likelihood, and 0 for "don't know"."""
    cells, places = np.unique(answers, return_inverse=True)
    logs = np.log(mixture.if_asked[cells] + TINY_SINGLE) * (cells >= 0)[:, None]
    return (logs[column] for column in places.T)
