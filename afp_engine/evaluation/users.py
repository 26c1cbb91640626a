"""Simulated users, after section 6.3 of the Active Feature Probing paper."""

from typing import NamedTuple

import numpy as np
from msgspec import Struct

from afp_engine.inference.matrix import CaseMatrix


class Behaviour(Struct, frozen=True):
    """How simulated users behave. The numbers are probabilities."""

    initial: bool = True
    """Whether they open with the case's `initial` facts; where no case has any, with one at random."""
    wrong: float = 0.05
    """That an answer is wrong."""
    dont_know: float = 0.0
    """That they cannot answer a question which their case records."""
    correct: float = 0.05
    """That a turn corrects an earlier wrong answer."""
    volunteer: float = 0.05
    """That a turn adds a fact which nobody asked for."""


class Remark(NamedTuple):
    cell: int
    is_correction: bool


class User:
    """A user whose problem is row `row` of `cases`.

    Which answers they get wrong depends only on `seed` and `row`, so every method meets the same
    mistakes.
    """

    def __init__(self, cases: CaseMatrix, row: int, behaviour: Behaviour, seed: int) -> None:
        self._behaviour, self._owner = behaviour, cases.cells.owner
        random = self._random = np.random.default_rng([seed, row])
        self._truth = cases.truth(row)
        unsure = random.random(len(self._truth)) < behaviour.dont_know
        self._notable = random.permutation(cases.answers[row].indices).tolist()
        self._given = np.where(unsure, -1, cases.answers_given(row, behaviour.wrong, random))
        said = cases.said(row).tolist() if cases.initial.nnz else self._notable[:1]
        self.opening: list[int] = said if behaviour.initial else []
        self._told = {self._owner[cell]: cell for cell in self.opening}

    def answer(self, question: int) -> int:
        """A cell, or -1 for "don't know"."""
        return int(self._told.setdefault(question, self._given[question]))

    def remarks(self) -> list[Remark]:
        """What they add to this turn's answer."""
        corrects, volunteers = self._random.random(2) < (
            self._behaviour.correct,
            self._behaviour.volunteer,
        )
        wrong = [q for q, cell in self._told.items() if cell >= 0 and cell != self._truth[q]]
        unsaid = [cell for cell in self._notable if self._owner[cell] not in self._told]
        remarks = [Remark(int(self._truth[q]), True) for q in wrong[: int(corrects)]]
        remarks += [Remark(cell, False) for cell in unsaid[: int(volunteers)]]
        self._told |= {self._owner[remark.cell]: remark.cell for remark in remarks}
        return remarks
