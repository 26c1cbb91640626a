"""The methods that the Active Feature Probing paper compares itself with (its section 6.1)."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from scipy.special import entr

from afp_engine.evaluation.agents import Guess
from afp_engine.evaluation.users import Remark
from afp_engine.inference.belief import Belief
from afp_engine.inference.cells import Floats, Ints
from afp_engine.inference.engines.paper import fit_regression
from afp_engine.inference.matrix import CaseMatrix
from afp_engine.linear import softmax

# C4.5 wants two cases on each side of a split.
MIN_TO_SPLIT = 2


def gain_ratios(cases: CaseMatrix) -> Floats:
    """(Q,) C4.5's criterion: gain over split entropy, among questions of at least average gain."""
    # Deep in a tree, few of the fixes have any cases left.
    present = np.flatnonzero(sizes := cases.sizes())
    cells, shares = cases.cells, sizes[present] / len(cases)
    counts = cases.count(cases.by_label()[present])
    usual = cells.normalise(counts.sum(axis=0) + 1e-12)
    # An unrecorded answer is shared out as the recorded ones are, and so tells nothing.
    joint = counts / len(cases)
    joint += np.maximum(shares[:, None] - cells.total(joint), 0)[:, cells.owner] * usual
    gains = Belief(cells, shares, lambda: joint).gains
    can_split = (
        cells.total((counts.sum(axis=0) >= min(MIN_TO_SPLIT, len(cases) // 2)).astype(int)) >= 2
    ) & (gains > 1e-9)
    is_good = can_split & (gains >= gains[can_split].sum() / max(int(can_split.sum()), 1) - 1e-12)
    ratios: Floats = np.where(is_good, gains / (cells.total(entr(usual)) + 1e-12), 0)
    return ratios


def _matches(cases: CaseMatrix, known: list[int]) -> Floats:
    """(n,) how many of these cells each case has."""
    wanted = np.zeros((1, len(cases.cells)), dtype=np.float32)
    wanted[0, known] = 1
    return cases.sum_over_answers(wanted)[:, 0]


class Node:
    """An unpruned decision tree, grown only where dialogues go and kept for the next one."""

    def __init__(
        self,
        cases: CaseMatrix,
        rows: Ints,
        used: frozenset[int] = frozenset(),
        ratios: Floats | None = None,
    ) -> None:
        """`used` are the questions above it. `ratios` are the (Q,) gain ratios of `rows`, if known."""
        self._cases, self._rows, self._used, self._ratios = cases, rows, used, ratios
        self._children: dict[tuple[int, int], Node] = {}
        self.shares: Floats = np.bincount(cases.labels[rows], minlength=cases.label_count) / len(
            rows
        )

    @cached_property
    def question(self) -> int | None:
        if self.shares.max() == 1:
            return None
        if self._ratios is None:
            self._ratios = gain_ratios(self._cases.take(self._rows))
        ratios = self._ratios.copy()
        ratios[list(self._used)] = 0
        return int(ratios.argmax()) if ratios.any() else None

    def child(self, question: int, cell: int) -> Node:
        """With no answer, or no case that has it, all cases stay."""
        if (question, cell) not in self._children:
            rows, ratios = self._rows, self._ratios
            if cell >= 0 and (matching := _matches(self._cases, [cell])[rows] > 0).any():
                rows, ratios = rows[matching], None
            self._children[question, cell] = Node(
                self._cases, rows, self._used | {question}, ratios
            )
        return self._children[question, cell]


class Tree:
    """The static tree; or given the opening's (question, cell) pairs, the tree over matching cases.

    Neither can use a correction or a fact that comes unasked.
    """

    def __init__(self, root: Node, opening: Mapping[int, int]) -> None:
        self._node = root
        self.hear(opening, [])

    def ask(self) -> list[int]:
        return [] if self._node.question is None else [self._node.question]

    def hear(self, answers: Mapping[int, int], remarks: list[Remark]) -> None:
        for question, cell in answers.items():
            self._node = self._node.child(question, cell)

    def guess(self) -> Guess:
        return Guess.of(self._node.shares)


class CaseBased:
    """Retrieves the cases that share an opening fact, and recommends what the most similar did.

    Questions are ranked by gain ratio times the similarity of the cases that hold them.
    """

    def __init__(self, cases: CaseMatrix, opening: list[int]) -> None:
        rows = np.flatnonzero(_matches(cases, opening))
        self._cases = cases.take(rows) if len(rows) else cases
        self._known = {int(cases.cells.owner[cell]): cell for cell in opening}
        self._ratios = gain_ratios(self._cases)
        self.hear({}, [])

    def ask(self) -> list[int]:
        cases = self._cases
        weights = np.stack([self._similarity + 1, np.ones(len(cases), dtype=np.float32)])
        similar, holding = cases.cells.total(weights @ cases.answers)
        scores = self._ratios * similar / np.maximum(holding, 1)
        scores[list(self._known)] = 0
        return [int(scores.argmax())] if scores.any() else []

    def hear(self, answers: Mapping[int, int], remarks: list[Remark]) -> None:
        self._known |= {
            **answers,
            **{int(self._cases.cells.owner[r.cell]): r.cell for r in remarks},
        }
        self._similarity = _matches(
            self._cases, [cell for cell in self._known.values() if cell >= 0]
        )

    def guess(self) -> Guess:
        nearest = self._cases.labels[self._similarity == self._similarity.max()]
        return Guess.of(np.bincount(nearest) / len(nearest))


def regress_on_everything(seen: CaseMatrix, unseen: CaseMatrix) -> Floats:
    """(N, Y) logistic regression that is told every true answer: a ceiling, not a dialogue."""
    coefficients, intercepts = fit_regression(seen)
    return softmax(unseen.answers @ coefficients + intercepts)
