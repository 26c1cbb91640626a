"""Cases as sparse rows over the cell axis."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csc_matrix, csr_matrix

from afp_engine import cache
from afp_engine.inference.cells import Cells, Floats, Ints
from afp_engine.knowledge import Cases
from afp_engine.knowledge.cases import Ragged


@dataclass(frozen=True)
class CaseMatrix:
    """n cases, encoded for fitting.

    Parameters
    ----------
    label_count
        Y, the number of fixes, with cases or without.
    labels : (n,)
        Each case's fix.
    answers : (n, A)
        One-hot. Firm default cells are left out, which is what keeps wide data sparse.
    initial : (n, A)
        What was said unprompted.
    """

    cells: Cells
    label_count: int
    labels: Ints
    answers: csr_matrix
    initial: csr_matrix

    @classmethod
    def encode(cls, cases: Cases, cells: Cells) -> CaseMatrix:
        cell_of_code = np.array([cells.of(*f) if f else -1 for f in cases.facts], dtype=np.int32)
        without_defaults = np.where(np.isin(cell_of_code, cells.firm_defaults), -1, cell_of_code)
        return cls(
            cells,
            len(cases.recommendations),
            cases.labels,
            _sparse(cases.answers, without_defaults, len(cells)),
            _sparse(cases.initial, cell_of_code, len(cells)),
        )

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, rows: Ints) -> CaseMatrix:
        return CaseMatrix(
            self.cells, self.label_count, self.labels[rows], self.answers[rows], self.initial[rows]
        )

    def without_empty_labels(self) -> CaseMatrix:
        """The same cases, with only the fixes that have any, numbered anew."""
        present, labels = np.unique(self.labels, return_inverse=True)
        return replace(self, label_count=len(present), labels=labels)

    def digest(self) -> str:
        """A hash of the cases as encoded. No id or text goes into it."""
        tables = [
            part for rows in (self.answers, self.initial) for part in (rows.indptr, rows.indices)
        ]
        arrays = (self.labels, self.sizes(), self.cells.widths, self.cells.silence, *tables)
        return cache.digest(*(array.tobytes() for array in arrays))

    def sizes(self) -> Ints:
        """(Y,) cases of each recommendation."""
        return np.bincount(self.labels, minlength=self.label_count)

    def by_label(self) -> csr_matrix:
        """(Y, n) membership."""
        ones = np.ones(len(self), dtype=np.float32)
        return csr_matrix(
            (ones, (self.labels, np.arange(len(self)))), (self.label_count, len(self))
        )

    def count(self, membership: Any) -> Floats:
        """(G, n) weights, dense or sparse → (G, A) weighted counts, default cells included."""
        if isinstance(membership, np.ndarray):
            counts = (self._by_cell @ membership.T).T
        else:
            counts = (membership @ self.answers).toarray()
        sizes = np.asarray(membership.sum(axis=1)).reshape(-1, 1)
        return self._with_defaults(counts, sizes)

    def one_hot(self) -> Floats:
        """(n, A) dense, default cells included. For small samples."""
        return self._with_defaults(self.answers.toarray(), 1).astype(np.float32)

    def sum_over_answers(self, values: Floats) -> Floats:
        """X @ values.T, where X is the (n, A) one-hot matrix with its default cells filled in.

        Parameters
        ----------
        values : (G, A)
            Such as each component's log probabilities. Unknown answers add nothing.

        Returns
        -------
        (n, G)
        """
        cells = self.cells
        silent = cells.total(values * cells.silence.astype(values.dtype))
        result: Floats = self.answers @ (values - cells.spread(silent)).T + silent.sum(axis=1)
        return result

    def truth(self, row: int) -> Ints:
        """(Q,) a case's cell for each question, or -1 where nobody knows."""
        truth = np.full(len(self.cells.questions), -1)
        for known in (self.cells.defaults, _row(self.answers, row)):
            truth[self.cells.owner[known]] = known
        return truth

    def answers_given(self, row: int, answer_error: float, random: np.random.Generator) -> Ints:
        """(Q,) `truth`, with each known answer replaced by another at the rate `answer_error`."""
        given = self.truth(row)
        wrong = (random.random(len(given)) < answer_error) & (given >= 0)
        given[wrong] = self.cells.swap(given[wrong], random.random(int(wrong.sum())))
        return given

    def said(self, row: int) -> Ints:
        """The cells that a case's user gave unprompted."""
        return _row(self.initial, row)

    @cached_property
    def _by_cell(self) -> csc_matrix:
        """(A, n) `answers` transposed, which every round of EM would otherwise do again."""
        return self.answers.T

    def _with_defaults(self, counts: Floats, sizes: Floats | int) -> Floats:
        """(G, A) counts, with each group's cases that are silent on a question given its default."""
        cells, counts = self.cells, np.array(counts, dtype=float, order="C")
        if len(cells.defaults):
            counts += cells.spread(np.maximum(sizes - cells.total(counts), 0)) * cells.silence
        return counts


def _row(matrix: csr_matrix, row: int) -> Ints:
    cells: Ints = matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
    return cells


def _sparse(lists: Ragged, cell_of_code: Ints, width: int) -> csr_matrix:
    cells = cell_of_code[lists.codes]
    present = (cells >= 0).astype(np.float32)
    matrix = csr_matrix(
        (present, np.maximum(cells, 0, out=cells), lists.starts.copy()),
        (len(lists.starts) - 1, width),
    )
    matrix.eliminate_zeros()
    return matrix
