"""The owner's rules, which hold whatever the cases say."""

from collections.abc import Collection, Mapping
from functools import cached_property

import numpy as np

from afp_engine.inference.belief import TINY, Belief
from afp_engine.inference.cells import Floats, Mask
from afp_engine.inference.evidence import Observation
from afp_engine.inference.model import Model
from afp_engine.knowledge import conditions


class Rules:
    """What `withdrawn`, `only_if`, `always_if` and `after` mean for one diagnosis.

    Parameters
    ----------
    ruled_out
        The fixes that were tried and did not help.
    """

    def __init__(
        self, model: Model, evidence: Mapping[str, Observation], ruled_out: Collection[str]
    ) -> None:
        self._model, self._fixes, self._ruled_out = model, model.with_rules, ruled_out
        self._answers = {id: seen.answer for id, seen in evidence.items()}

    @cached_property
    def barred(self) -> set[str]:
        """Withdrawn, or with an `only_if` that is false or can no longer be found out."""
        return {
            id for id, fix in self._fixes.items() if fix.withdrawn or self._cannot_hold(fix.only_if)
        }

    @cached_property
    def standing(self) -> Mask:
        """(Y,) neither ruled out nor barred."""
        return self._all_but([*self._ruled_out, *self.barred])

    @cached_property
    def waiting(self) -> dict[str, str]:
        """Each fix that its `after` holds back, with the one to try now."""
        later = [id for id, fix in self._fixes.items() if fix.after and self._stands(id)]
        return {id: first for id in later if (first := self._first_step(id)) != id}

    @cached_property
    def available(self) -> Mask:
        """(Y,) standing, and not waiting for another."""
        return self.standing & self._all_but(self.waiting)

    @cached_property
    def forced(self) -> str | None:
        """The fix whose `always_if` holds. An urgent one comes first, then the file's order."""
        due = [
            fix
            for id, fix in self._fixes.items()
            if fix.always_if and self._stands(id) and conditions.hold(fix.always_if, self._answers)
        ]
        return min(due, key=lambda fix: not fix.urgent).id if due else None

    def first_step(self, id: str) -> str:
        return self.waiting.get(id, id)

    def to_ask(self, id: str) -> str | None:
        """The next question that must be answered before a fix may be offered."""
        return self._unanswered(self._fixes[id].only_if) if id in self._fixes else None

    def allow(self, id: str) -> bool:
        """Whether the fix may be shown now."""
        return not (id in self.barred or self._first_step(id) != id or self.to_ask(id))

    def apply(self, belief: Belief) -> Belief:
        """Pr(y is the next thing to try), from a belief in which the barred fixes have no share."""
        if not self._fixes:
            return belief
        probabilities = belief.probabilities
        if self.forced:
            probabilities = 1.0 - self._all_but([self.forced])
        return Belief(
            self._model.cells,
            self._passed_on(probabilities),
            lambda: self._passed_on(self._joint(belief, probabilities)),
            belief.components,
        )

    def _joint(self, belief: Belief, probabilities: Floats) -> Floats:
        """(Y, A) with each answer's column as the rules would leave it, so that gains count them.

        An answer that fails a fix's `only_if` gives it no share, and one that completes an `always_if`
        gives that fix all. Each column keeps its sum, the chance of that answer.
        """
        if self.forced:
            return np.outer(probabilities, belief.answers)
        cells, joint, changed = self._model.cells, belief.joint.copy(), set[int]()
        for id, fix in self._fixes.items():
            for question, wanted in fix.only_if.items():
                others = set(self._model.questions[question].answers) - set(wanted)
                barring = [cells.of(question, answer) for answer in others]
                joint[self._model.position[id], barring] = 0
                changed.update(barring)
        for id, fix in self._fixes.items():
            unmet = [q for q, wanted in fix.always_if.items() if self._answers.get(q) not in wanted]
            if len(unmet) == 1 and self._stands(id):
                deciding = [cells.of(unmet[0], answer) for answer in fix.always_if[unmet[0]]]
                joint[:, deciding] = 1.0 - self._all_but([id])[:, None]
                changed.update(deciding)
        columns = list(changed)
        before, after = (
            table[:, columns].sum(axis=0, dtype=float) for table in (belief.joint, joint)
        )
        joint[:, columns] = joint[:, columns] / (after + TINY) * before
        return joint

    def _passed_on(self, by_fix: Floats) -> Floats:
        """(Y, …) with the share of each waiting fix given to the one that comes first."""
        position, moved = self._model.position, by_fix.copy() if self.waiting else by_fix
        for later, first in self.waiting.items():
            moved[position[first]] += by_fix[position[later]]
            moved[position[later]] = 0
        return moved

    def _first_step(self, id: str) -> str:
        earlier = self._fixes[id].after if id in self._fixes else ()
        return next((self._first_step(each) for each in earlier if self._stands(each)), id)

    def _cannot_hold(self, wanted: conditions.Conditions) -> bool:
        return conditions.fail(wanted, self._answers) or any(
            self._cannot_hold(self._model.questions[id].requires)
            for id in wanted
            if id not in self._answers
        )

    def _unanswered(self, wanted: conditions.Conditions) -> str | None:
        for id in wanted:
            if id not in self._answers:
                return self._unanswered(self._model.questions[id].requires) or id
        return None

    def _stands(self, id: str) -> bool:
        return id not in self._ruled_out and id not in self.barred

    def _all_but(self, ids: Collection[str]) -> Mask:
        mask = np.ones(len(self._model.recommendations), dtype=bool)
        mask[[self._model.position[id] for id in ids]] = False
        return mask
