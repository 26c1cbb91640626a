"""What each question is worth, by leave-one-out cross-validation on the threads.

The score is the rise in the log probability of a thread's own fix. With two threads a fix, accuracy
would change in a handful of threads, and so tell good questions from bad ones by luck.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from afp_engine.encoders.networks import Matrix
from afp_engine.knowledge import Question
from afp_engine.linear import Array, softmax
from afp_engine.mining.questions.tickets import MinedTicket

DONT_KNOW = 0.2
"""The share of questions that a bot's users cannot answer, beyond those unanswered in the threads."""
# How far a fix's answers shrink toward those of all threads, in cases. Each question gets its best.
SHRINKAGE = np.array([0.2, 1, 4, 16])
TEMPERATURES = (0.02, 0.035, 0.05, 0.08, 0.12, 0.2, 0.4)
NOISE = 0.05
# The probability of the other answer, under `unrecorded: probably …`.
UNLIKELY = 0.08
BINS, DRAWS = 3, 4


class Gain(NamedTuple):
    bits: float
    """The mean gain each time that the question is asked."""
    error: float
    """Its standard error."""
    trials: int
    """The number of held-out answers whose fix has another thread that also answers the question."""


def measure(
    questions: Mapping[str, Question],
    tickets: Sequence[MinedTicket],
    tested: Array,
    openings: Matrix,
) -> dict[str, Gain]:
    """Given the opening and the earlier answers in the thread, some of which the user does not know.

    Parameters
    ----------
    tested : (n,)
        The rows of the tickets to hold out. Answers are counted in all.
    openings : (n, d)
        Their embeddings.
    """
    _, labels = np.unique([ticket.label for ticket in tickets], return_inverse=True)
    tables = {id: _Table(question, tickets, labels) for id, question in questions.items()}
    scores: dict[str, list[Array]] = {id: [] for id in questions}
    asked = dict.fromkeys(questions, 0)
    random = np.random.default_rng(0)
    for row, prior in zip(
        tested, _priors(openings, labels[tested], int(labels.max()) + 1), strict=True
    ):
        fix, beliefs = labels[row], np.tile(prior, (DRAWS, 1))
        for id in (id for id in tickets[row].asked if id in tables):
            if not (table := tables[id]).can_test(row):
                continue
            asked[id] += 1
            if row in table.cells:
                likelihoods = table.without(row)
                evidence = beliefs @ likelihoods.T
                scores[id].append(np.log2(likelihoods[:, fix] / evidence).mean(axis=0))
                knows = random.random(DRAWS) >= DONT_KNOW
                beliefs[knows] *= likelihoods[1] / evidence[knows, 1:2]
    return {id: _gain(np.array(scores[id]), asked[id]) for id in questions}


def _gain(scores: Array, asked: int) -> Gain:
    """The gain from `scores`, of shape (trials, shrinkages).

    The other times that it was asked count as 0.
    """
    if not len(scores):
        return Gain(0, 0, 0)
    best = (1 - DONT_KNOW) * scores[:, scores.sum(axis=0).argmax()]
    return Gain(float(best.sum() / asked), float(best.std() * len(best) ** 0.5 / asked), len(best))


class _Table:
    """One question's answers, counted by fix."""

    def __init__(self, question: Question, tickets: Sequence[MinedTicket], labels: Array) -> None:
        given = {r: a for r, t in enumerate(tickets) if (a := t.asked.get(question.id)) is not None}
        if question.unit and given:
            numbers = np.array(list(given.values()))
            cells = np.digitize(numbers, np.quantile(numbers, np.arange(1, BINS) / BINS)).tolist()
        else:
            cells = [question.answers.index(str(answer)) for answer in given.values()]
        self.cells: dict[int, int] = dict(zip(given, cells, strict=True))
        self._labels, self._has_default = labels, question.unrecorded is not None
        self._counts = np.zeros((labels.max() + 1, len(question.answers) or BINS))
        np.add.at(self._counts, (labels[list(given)], np.array(cells, dtype=int)), 1)

    def can_test(self, row: int) -> bool:
        return bool(self._counts[self._labels[row]].sum() > (row in self.cells))

    def without(self, row: int) -> Array:
        """(shrinkages, Y) Pr(this thread's answer | y), from the other threads."""
        counts, cell = self._counts.copy(), self.cells[row]
        counts[self._labels[row], cell] -= 1
        overall = counts.sum(axis=0) + 0.5
        usual = UNLIKELY if self._has_default else overall[cell] / overall.sum()
        strengths = SHRINKAGE[:, None]
        likelihoods: Array = (counts[:, cell] + strengths * usual) / (
            counts.sum(axis=1) + strengths
        )
        return likelihoods


def held_out_cosines(openings: Matrix, labels: Array, count: int) -> Array:
    """(n, count) the cosine of each opening with the mean of each label's other openings."""
    sums = np.zeros((count, openings.shape[1]))
    np.add.at(sums, labels, openings)
    cosines: Array = openings @ sums.T / np.maximum(np.linalg.norm(sums, axis=1), 1e-6)
    others = sums[labels] - openings
    lengths = np.maximum(np.linalg.norm(others, axis=1), 1e-3)
    cosines[np.arange(len(labels)), labels] = np.vecdot(openings, others) / lengths
    return cosines


def _priors(openings: Matrix, labels: Array, count: int) -> Array:
    """(n, Y) Pr(y | opening), at the temperature that fits best."""
    rows, cosines = np.arange(len(labels)), held_out_cosines(openings, labels, count)
    has_others = np.bincount(labels)[labels] > 1

    def at(temperature: float) -> Array:
        chances: Array = (1 - NOISE) * softmax(cosines / temperature) + NOISE / count
        return chances

    return at(max(TEMPERATURES, key=lambda t: np.log(at(t)[rows, labels][has_others]).sum()))
