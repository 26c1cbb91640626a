"""The embedding index of a knowledge base's questions and their answers' statements."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from math import log
from statistics import fmean

import numpy as np

from afp_engine import cache
from afp_engine.encoders.networks import Matrix, Network
from afp_engine.knowledge import NO, YES, Question
from afp_engine.knowledge.questions import find_area
from afp_engine.language.facts import entailment
from afp_engine.linear import dot_products
from afp_engine.text.sentences import words


class StatementIndex:
    """An embedding for each question's `ask`, followed by one for each of its answers."""

    def __init__(
        self, questions: Mapping[str, Question], network: Network, *, has_area: bool = True
    ) -> None:
        self.questions = questions
        self.ids = list(questions)
        self.area = find_area(questions) if has_area else None
        texts = [
            text
            for question in questions.values()
            for text in (
                question.ask,
                *(entailment.hypothesis(question, a) for a in question.answers),
            )
        ]
        key = cache.digest(network.key, repr(texts))
        self._vectors: Matrix = cache.cached_arrays(
            "statements", key, lambda: {"vectors": network(texts or [""], "Reading the questions")}
        )["vectors"]
        counts = Counter(
            stem
            for q in questions.values()
            for stem in _stems(q.ask, *q.statements.values(), *q.answers)
        )
        self._idf = {stem: log((len(questions) + 1) / count) for stem, count in counts.items()}
        widths = np.array([1 + len(question.answers) for question in questions.values()], dtype=int)
        self._starts = np.cumsum(widths) - widths
        self._start_of = dict(zip(self.ids, self._starts.tolist(), strict=True))

    def similarities(self, vectors: Matrix) -> Matrix:
        """(parts of the message, rows of the index)."""
        similarities: Matrix = dot_products(vectors, self._vectors)
        return similarities

    def by_question(self, similarities: Matrix) -> Matrix:
        """(parts, questions): each question's closest row."""
        if not self.ids:
            return similarities[:, :0]
        closest: Matrix = np.maximum.reduceat(similarities, self._starts, axis=1)
        return closest

    def by_answer(self, similarities: Matrix, question: Question) -> dict[str, float]:
        start = self._start_of[question.id] + 1
        closest = similarities[:, start : start + len(question.answers)].max(axis=0)
        return dict(zip(question.answers, closest.tolist(), strict=True))

    def coverage(self, text: str, question: Question, answer: str) -> float:
        """The IDF-weighted share of the answer's word stems that occur in the text, from 0 to 1."""
        needed = _stems(question.statements.get(answer) or question.ask)
        if not question.is_yes_no:
            # What tells this answer from the question's others, and from what led to the question.
            shared = _stems(*(s for other, s in question.statements.items() if other != answer))
            shared |= _stems(*(self.questions[gate].ask for gate in question.requires))
            needed = (needed - shared or needed) if question.statements else _stems(answer)
        elif len(question.statements) == 2:
            # What both statements have is their subject.
            needed = _stems(question.statements[YES]) & _stems(question.statements[NO]) or needed
        found = sum(self._idf[stem] for stem in needed & _stems(text))
        return found / (sum(self._idf[stem] for stem in needed) or 1)

    def by_branch(self, similarities: Matrix, gate: Question) -> dict[str, float]:
        """For each answer that opens questions, the mean of the three nearest of them."""
        branches: dict[str, list[float]] = {}
        similarity = self.by_question(similarities).max(axis=0).tolist()
        for question, near in zip(self.questions.values(), similarity, strict=True):
            for answer in question.requires.get(gate.id, ()):
                branches.setdefault(answer, []).append(near)
        return {answer: fmean(sorted(near)[-3:]) for answer, near in branches.items()}


# A message, and the statements that it is compared with, come up many times in one reading.
@lru_cache(maxsize=4096)
def _stems(*texts: str) -> frozenset[str]:
    return frozenset(word[:4] for text in texts for word in words(text))
