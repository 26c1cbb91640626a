"""Observed answers, and their encoding as soft evidence for an engine."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from afp_engine.inference.cells import Cells
from afp_engine.knowledge import Question, Value

# Someone who speaks of their VPN client very likely has one, but has not said so.
IMPLIED_CONFIDENCE = 0.95
DOUBTFUL, EXPLICIT = 0.85, 0.75


class Observation(Struct, frozen=True, omit_defaults=True):
    answer: Value | None
    """None: the user does not know, which closes the question and is no evidence."""
    confidence: float = 1.0
    volunteered: bool = False
    alternatives: dict[str, float] = {}
    """Other answers that the user may have meant, with their share of the confidence."""
    in_prior: bool = False
    """Spotted among the opening's words, which the prior has weighed already."""
    is_later: bool = False
    """Volunteered in another message than the opening."""
    is_unlisted: bool = False
    """With no answer: the user knows it, and it is none of the question's."""

    @property
    def is_explicit(self) -> bool:
        """Not hedged, and not just read from the opening."""
        return self.confidence >= EXPLICIT and (self.is_later or not self.volunteered)


class Implication(NamedTuple):
    answers: frozenset[str]
    confidence: float


class Likelihood(NamedTuple):
    """Soft evidence on one question: a confidence for each answer that the user may have meant.

    The remainder, `doubt` = 1 - Σ shares, is the probability that the words meant none of them.
    """

    question: int
    shares: dict[int, float]
    """Cell → confidence."""
    volunteered: bool = False

    @property
    def doubt(self) -> float:
        return max(1 - sum(self.shares.values()), 0.0)

    @property
    def is_certain(self) -> bool:
        """Whether it is one answer, with all of the confidence."""
        return [*self.shares.values()] == [1]


def implications(
    evidence: Mapping[str, Observation], questions: Mapping[str, Question]
) -> dict[str, Implication]:
    """Unanswered prerequisites of volunteered facts. Facts that disagree imply nothing.

    These are derived afresh and never stored, so they follow corrections in any order.
    """
    found: dict[str, Implication] = {}
    sources = [
        (id, seen.confidence * IMPLIED_CONFIDENCE)
        for id, seen in evidence.items()
        if seen.volunteered and seen.answer is not None
    ]
    while sources:
        id, confidence = sources.pop()
        for gate, answers in questions[id].requires.items():
            if gate in evidence and evidence[gate].answer is not None:
                continue
            before = found.get(gate)
            after = Implication(frozenset(answers), confidence)
            if before:
                after = Implication(
                    after.answers & before.answers, max(confidence, before.confidence)
                )
            if after != before:
                found[gate] = after
                sources.append((gate, after.confidence))
    return {gate: implied for gate, implied in found.items() if implied.answers}


def likelihoods(
    evidence: Mapping[str, Observation], implied: Mapping[str, Implication], cells: Cells
) -> list[Likelihood]:
    """One likelihood for each answered or implied question.

    They come in question order, so that sums agree to the last bit whatever the order of the answers.
    """
    result = []
    for id in sorted(evidence.keys() | implied.keys(), key=cells.position.__getitem__):
        shares: list[tuple[Value, float]]
        if id in implied:
            answers, confidence = implied[id]
            shares = [(answer, confidence / len(answers)) for answer in sorted(answers)]
        elif (seen := evidence[id]).answer is not None and not seen.in_prior:
            shares = [*seen.alternatives.items(), (seen.answer, seen.confidence)]
        else:
            continue
        by_cell = {cells.of(id, answer): share for answer, share in shares}
        volunteered = id not in implied and evidence[id].volunteered
        result.append(Likelihood(cells.position[id], by_cell, volunteered))
    return result
