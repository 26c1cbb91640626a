"""The helpdesk's side of a simulated dialogue: what any method must do, and how a probe does it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from afp_engine.evaluation.users import Remark
from afp_engine.inference import planning
from afp_engine.inference.cells import Floats
from afp_engine.inference.model import Model
from afp_engine.inference.probe import Probe
from afp_engine.knowledge import NO, YES, Value
from afp_engine.language.exact.plain import UNNAMED_CONFIDENCE
from afp_engine.messages import Problem


class Guess(NamedTuple):
    """Where a method stands after a turn."""

    best: int
    """The position of the likeliest fix."""
    confidence: float
    """That fix's probability."""
    none_of_ours: float
    done: bool
    """Whether the method's own stopping rule would stop here. The baselines have none."""

    @classmethod
    def of(cls, probabilities: Floats, *, done: bool = False) -> Guess:
        """From (Y,) Pr(y), where what is left of 1 is "none of ours"."""
        best = int(probabilities.argmax())
        return cls(best, float(probabilities[best]), 1 - float(probabilities.sum()), done)


class Agent(Protocol):
    def ask(self) -> list[int]:
        """The positions of the next turn's questions. An empty list ends the dialogue."""

    def hear(self, answers: Mapping[int, int], remarks: list[Remark]) -> None:
        """`answers` maps a question's position to a cell, or to -1 for "don't know"."""

    def guess(self) -> Guess: ...


type Evidence = frozenset[tuple[str, Value | None, float, bool]]


@dataclass
class Memo:
    """What a probe concluded from each set of evidence, for one model, prior and way of asking.

    Dialogues often begin alike, and an ablation repeats a dialogue up to the point where it differs.
    """

    guesses: dict[Evidence, Guess] = field(default_factory=dict)
    questions: dict[Evidence, list[int]] = field(default_factory=dict)


class Prober:
    """The bot's inference as an agent.

    Parameters
    ----------
    opening
        The cells that the user volunteers before the first question.
    description
        The opening as the reader weighed it, if the user wrote one.
    group
        The most questions in one turn.
    as_published
        Always ask the top-ranked question, as the paper does.
    memo
        May be shared by probers that differ only in their `opening`.
    """

    def __init__(
        self,
        model: Model,
        opening: list[int],
        *,
        description: Problem | None = None,
        group: int = 1,
        as_published: bool = False,
        memo: Memo | None = None,
    ) -> None:
        described = description or Problem("")
        self.probe = Probe(model, prior=described.prior, novelty=described.novelty)
        self._cells, self._group, self._as_published = model.cells, group, as_published
        self._memo = memo or Memo()
        self.hear({}, [Remark(cell, is_correction=False) for cell in opening])

    def ask(self) -> list[int]:
        if self._evidence not in self._memo.questions:
            if self._as_published:
                ids = [question.id for question in self.probe.questions(1)]
            else:
                ids = planning.next_questions(self.probe, most=self._group)
            self._memo.questions[self._evidence] = [self._cells.position[id] for id in ids]
        return self._memo.questions[self._evidence]

    def hear(self, answers: Mapping[int, int], remarks: list[Remark]) -> None:
        cells = self._cells
        said = {
            cells.questions[q].id: cells.answer(c) if c >= 0 else None for q, c in answers.items()
        }
        if len(said) > 1 and any(said.values()):
            # As in the chat, a group is answered by naming those that apply.
            unnamed = UNNAMED_CONFIDENCE if YES in said.values() else 1.0
            for id, answer in said.items():
                self.probe.observe(id, *((YES, 1.0) if answer == YES else (NO, unnamed)))
        else:
            for id, answer in said.items():
                self.probe.observe(id, answer)
        for cell, is_correction in remarks:
            id = cells.questions[cells.owner[cell]].id
            self.probe.observe(id, cells.answer(cell), volunteered=not is_correction)
        self._evidence: Evidence = frozenset(
            (id, seen.answer, seen.confidence, seen.volunteered)
            for id, seen in self.probe.evidence.items()
        )

    def guess(self) -> Guess:
        if self._evidence not in self._memo.guesses:
            guess = Guess.of(self.probe.probabilities, done=self.probe.done)
            self._memo.guesses[self._evidence] = guess
        return self._memo.guesses[self._evidence]
