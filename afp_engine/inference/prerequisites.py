"""Which questions may be asked under `requires`. A gate is a question that another requires."""

from collections.abc import Mapping, Set
from graphlib import TopologicalSorter
from typing import NamedTuple

import numpy as np

from afp_engine.inference.cells import Floats, Mask
from afp_engine.knowledge import Question

# What lies behind a gate takes a second turn to collect.
UNLOCKED_SHARE = 0.5

type Known = Mapping[str, Set[object]]
"""Closed question → the answers that it may have. Empty for "don't know"."""


class _Gate(NamedTuple):
    id: str
    wanted: frozenset[object]
    is_waived: bool
    """Whether "don't know" opens it too."""

    def is_met(self, known: Known) -> bool:
        """By its answer, which must be in `known`."""
        return known[self.id] <= self.wanted if known[self.id] else self.is_waived


class Prerequisites:
    """The graph of `requires` among `questions`, which are in the order of the question axis."""

    def __init__(self, questions: Mapping[str, Question]) -> None:
        self._position = {id: position for position, id in enumerate(questions)}
        # Questions behind the same gates are handled as one, innermost first.
        order = TopologicalSorter({id: q.requires for id, q in questions.items()}).static_order()
        self._behind: dict[tuple[_Gate, ...], list[int]] = {}
        for id in order:
            if requires := questions[id].requires:
                gates = tuple(
                    _Gate(gate, frozenset(wanted), gate in questions[id].waived)
                    for gate, wanted in requires.items()
                )
                self._behind.setdefault(gates, []).append(self._position[id])

    def open_and_worth(self, known: Known, gains: Floats) -> tuple[Mask, Floats]:
        """Which questions may be asked now, and their gain with one step of lookahead.

        Parameters
        ----------
        gains : (Q,)
            Each question's own expected gain.

        Returns
        -------
        is_open : (Q,)
            Not yet answered, and with every prerequisite met.
        worth : (Q,)
            gain + UNLOCKED_SHARE × the greatest worth among the questions that it would unlock.
        """
        closed = [self._position[id] for id in known]
        is_open = np.ones(len(gains), dtype=bool)
        is_open[closed] = False
        own = np.where(is_open, gains, 0)
        if not self._behind:
            return is_open, own
        # Lists, because most gates have only a question or two behind them.
        own_gains, worths, shut = own.tolist(), own.tolist(), []
        for gates, behind in reversed(self._behind.items()):
            unmet = [gate.id for gate in gates if gate.id not in known or not gate.is_met(known)]
            if not unmet:
                continue
            shut += behind
            if known.keys().isdisjoint(unmet):
                prize = max(map(worths.__getitem__, behind)) * UNLOCKED_SHARE
                for gate in map(self._position.__getitem__, unmet):
                    worths[gate] = max(worths[gate], own_gains[gate] + prize)
        is_open[shut] = False
        return is_open, np.array(worths)
