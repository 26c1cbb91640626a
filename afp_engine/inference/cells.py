"""The one-hot encoding of answers: one cell for each answer of each question."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from afp_engine.knowledge import Question, Value

type Floats = NDArray[np.floating[Any]]
type Ints = NDArray[np.integer[Any]]
type Mask = NDArray[np.bool_]

# Under `unrecorded: probably …`, the chance that a silent case would have answered otherwise.
SILENT_DOUBT = 0.08


class Cells:
    """Maps (question, answer) to a position along the cell axis, and back.

    Parameters
    ----------
    edges
        For each numeric question, its sorted bin edges. Its cells are the bins.

    Attributes
    ----------
    starts, widths : (Q,)
        Each question's first cell, and how many it has.
    """

    def __init__(
        self, questions: Mapping[str, Question], edges: Mapping[str, Sequence[float]]
    ) -> None:
        self.questions = list(questions.values())
        self.position = {id: position for position, id in enumerate(questions)}
        self.edges = edges
        self.widths: Ints = np.array(
            [len(q.answers) or len(edges[q.id]) + 1 for q in self.questions], dtype=np.intp
        )
        self.starts: Ints = np.cumsum(self.widths) - self.widths
        self.owner: Ints = np.repeat(np.arange(len(self.questions)), self.widths)
        """(A,) the question of each cell."""
        widths = set(self.widths.tolist())
        self._common_width = max(widths) if widths in ({2}, {3}, {4}) else 0
        silent = [(q.id, q.unrecorded) for q in self.questions if q.unrecorded is not None]
        self.defaults: Ints = np.array([self.of(*fact) for fact in silent], dtype=np.intp)
        """The cells that a case's silence stands for."""
        weak = np.array([q.is_unrecorded_weak for q in self.questions], dtype=bool)[self.owner]
        self.firm_defaults: Ints = self.defaults[~weak[self.defaults]]
        self.silence: Floats = weak * SILENT_DOUBT / (self.widths[self.owner] - 1).clip(min=1)
        """(A,) what a silent case counts for in each cell."""
        self.silence[self.defaults] = 1 - weak[self.defaults] * SILENT_DOUBT

    def __len__(self) -> int:
        return len(self.owner)

    def of(self, question: str, answer: Value) -> int:
        position = self.position[question]
        if isinstance(answer, str):
            return int(self.starts[position]) + self.questions[position].answers.index(answer)
        return int(self.starts[position]) + bisect_right(self.edges[question], answer)

    def span(self, position: int) -> slice:
        return slice(self.starts[position], self.starts[position] + self.widths[position])

    def answer(self, cell: int) -> Value:
        """The answer that a cell stands for; for a bin, a number inside it."""
        question = self.questions[self.owner[cell]]
        offset = int(cell - self.starts[self.owner[cell]])
        if not question.unit:
            return str(question.answers[offset])
        edges = self.edges[question.id] or [1.0]
        return float(edges[offset - 1] if offset else edges[0] - max(abs(edges[0]) / 2, 1e-9))

    def total(self, values: NDArray[Any]) -> NDArray[Any]:
        """(…, A) → (…, Q): the sum over each question's cells."""
        if width := self._common_width:
            # Several times as fast as `reduceat` over so many short spans.
            sums: NDArray[Any] = reduce(
                np.add, (values[..., offset::width] for offset in range(width))
            )
            return sums
        return np.add.reduceat(values, self.starts, axis=-1) if len(self) else values

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """(…, Q) → (…, A): each question's value in all of its cells."""
        spread: NDArray[Any] = values.take(self.owner, axis=-1)
        return spread

    def normalise(self, values: Floats) -> Floats:
        """(…, A) → each question's cells scaled to add up to 1."""
        shares: Floats = values / self.spread(self.total(values))
        return shares

    def swap(self, cells: Ints, draws: Floats) -> Ints:
        """For each cell, another answer to the same question, picked by a draw from [0, 1)."""
        starts, widths = self.starts[self.owner[cells]], self.widths[self.owner[cells]]
        swapped: Ints = starts + (cells - starts + 1 + (draws * (widths - 1)).astype(int)) % widths
        return swapped

    def misreport(self, answer_error: float) -> tuple[Floats, Floats]:
        """The noise model of answers: Pr(says a) = keep × Pr(a is true) + floor.

        A wrong answer, given at the rate `answer_error`, is uniform over the question's others.

        Returns
        -------
        keep, floor : (A,)
        """
        widths = self.widths[self.owner]
        floor = np.where(widths > 1, answer_error / np.maximum(widths - 1, 1), 0.0)
        return 1 - floor * widths, floor
