"""Verifies candidate answers with the entailment model."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from afp_engine.encoders.networks import Matrix, Network
from afp_engine.encoders.vectors import embed
from afp_engine.knowledge import NO, YES, Question
from afp_engine.language.facts.entailment import CONTRADICTS, ENTAILS, NEUTRAL, hypothesis, premise

# Outside these, what the yes alone gives is not worth a second run.
MIN_NOT_NEUTRAL, DECISIVE = 0.1, 0.95


class Verdict(NamedTuple):
    question: Question
    support: dict[str, float]
    """Answer → Pr(the message asserts it)."""


@dataclass(frozen=True)
class Verifier:
    network: Network
    passage: Callable[[Question], str]
    """What of the message to read for a question."""
    asked: Question | None
    is_cached: bool = False
    """Whether scores are kept on disk, which suits texts that every fit reads again."""

    def judge(
        self, wanted: list[tuple[Question, list[str]]], least: Mapping[str, float] | None = None
    ) -> list[Verdict]:
        """A verdict for each (question, answers to try).

        An answer's support is Pr(entailment) of its statement. For a yes/no question it is averaged with
        Pr(contradiction) of the opposite statement. Given the yes alone, the no is scored as well,
        unless the yes comes out neutral, or so weak that the average cannot reach the `least`
        support that would count for that question. The question then gets no verdict.
        """
        scores = self._score((question, a) for question, answers in wanted for a in answers)
        halves = [q for q, answers in wanted if q.is_yes_no and NO not in answers]
        meant = [
            q
            for q in halves
            if 1 - (yes := scores[q.id, YES])[NEUTRAL] >= MIN_NOT_NEUTRAL
            and self._at_best(yes) >= (least or {}).get(q.id, 0)
        ]
        # To entail the yes is to contradict the no.
        scores |= {
            (q.id, NO): scores[q.id, YES][::-1]
            for q in meant
            if scores[q.id, YES][ENTAILS] >= DECISIVE
        }
        scores |= self._score((q, NO) for q in meant if (q.id, NO) not in scores)
        verdicts = []
        for question, answers in wanted:
            if not question.is_yes_no:
                support = {
                    answer: float(scores[question.id, answer][ENTAILS]) for answer in answers
                }
            elif (question.id, NO) in scores:
                yes, no = scores[question.id, YES], scores[question.id, NO]
                support = {
                    YES: self._combine(question, yes, no),
                    NO: self._combine(question, no, yes),
                }
            else:
                continue
            verdicts.append(Verdict(question, support))
        return verdicts

    def _at_best(self, yes: Matrix) -> float:
        """The most that `_combine` can give either answer, once the yes is scored."""
        return float(max(yes[ENTAILS], yes[CONTRADICTS]) + 1) / 2 if self.network.is_adapted else 1

    def _combine(self, question: Question, own: Matrix, opposite: Matrix) -> float:
        # A stock model calls unrelated statements contradictions, so there an unasked fact needs
        # its own statement entailed.
        if self.network.is_adapted or question is self.asked:
            return float(own[ENTAILS] + opposite[CONTRADICTS]) / 2
        return float(own[ENTAILS])

    def _score(self, wanted: Iterable[tuple[Question, str]]) -> dict[tuple[str, str], Matrix]:
        context = self.asked if self.network.is_adapted else None
        pairs = {
            (q.id, a): (premise(self.passage(q), context), hypothesis(q, a)) for q, a in wanted
        }
        if not pairs:
            return {}
        inputs = list(pairs.values())
        scores = embed(self.network, inputs, None) if self.is_cached else self.network(inputs)
        return dict(zip(pairs, scores, strict=True))
