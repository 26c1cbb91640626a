"""Zero-shot estimates of Pr(answer | question, fix), for fixes and questions that lack cases."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from afp_engine import progress
from afp_engine.encoders.networks import Matrix
from afp_engine.knowledge import NO, YES, Cases, KnowledgeBase, Question, scarcity
from afp_engine.knowledge.cases import ranks_within
from afp_engine.language.exact.keywords import KeywordReader
from afp_engine.language.facts.zero_shot import ZeroShotMatcher
from afp_engine.linear import Array, softmax
from afp_engine.text.sentences import sentences

# The weight of an estimate: for what a title or an example says, and for a word among the steps.
SURE, IN_PASSING = 0.9, 0.5
# A question concerns a fix from about this similarity, or this close to the fix that is nearest.
RELEVANT, BEHIND_NEAREST, SPREAD = 0.35, 0.15, 0.05
NEGLIGIBLE = 0.1
DESCRIPTIONS, SENTENCES, MOST_VERIFIED = 20, 6, 12

type AnswerPrior = dict[str, float]


def estimate_answer_priors(
    knowledge: KnowledgeBase, cases: Cases
) -> dict[tuple[int, str], AnswerPrior]:
    """(a fix's position, a question) → shares of its answers, adding up to at most 1."""
    new_fixes = scarcity.thin_fixes(cases)
    new_questions = scarcity.thin_questions(knowledge.questions, cases)
    wanted = [
        q
        for q in knowledge.questions.values()
        if q.answers and (q.id in new_questions or new_fixes.any())
    ]
    fix_texts, priors = _FixTexts(knowledge, cases), {}
    for question in progress.track(wanted, "Matching new questions and fixes"):
        is_new = question.id in new_questions
        fixes = np.flatnonzero(new_fixes | is_new).tolist()
        found = dict(
            (fix_texts.by_keyword if question.keywords else fix_texts.by_meaning)(question, fixes)
        )
        usual = _usual(question, list(found.values())) if is_new and found else None
        for fix in fixes if usual else found:
            prior = found.get(fix, {})
            if usual:
                prior[usual] = prior.get(usual, 0) + SURE * (1 - sum(prior.values()))
            priors[fix, question.id] = prior
    return priors


def _usual(question: Question, found: list[AnswerPrior]) -> str | None:
    """The default answer, for a fix that the question does not concern.

    Texts mention what is unusual, so for a yes/no question it is the one that they support less.
    """
    if question.is_yes_no:
        return min((NO, YES), key=lambda answer: sum(prior.get(answer, 0) for prior in found))
    return question.unrecorded


class _FixTexts:
    """What is written about each fix: its title, examples, steps and cases' descriptions."""

    def __init__(self, knowledge: KnowledgeBase, cases: Cases) -> None:
        self._knowledge, self._cases = knowledge, cases
        self._fixes = list(knowledge.recommendations.values())
        self._matcher = ZeroShotMatcher(knowledge.settings)

    def by_keyword(self, question: Question, fixes: list[int]) -> Iterator[tuple[int, AnswerPrior]]:
        for fix in fixes:
            for answers, trust in self._keyword_answers[fix]:
                if question.id in answers:
                    yield fix, {answers[question.id]: trust}
                    break

    def by_meaning(self, question: Question, fixes: list[int]) -> Iterator[tuple[int, AnswerPrior]]:
        similarity = self._matcher.similarity(self._vectors, question)
        typical = np.stack([self._typical(column) for column in similarity.T], axis=1)
        closest = typical.max(axis=1)
        relevance = SURE / (
            1 + np.exp((max(RELEVANT, closest.max() - BEHIND_NEAREST) - closest) / SPREAD)
        )
        for fix in sorted(fixes, key=lambda fix: -relevance[fix])[
            : None if not question.is_yes_no else MOST_VERIFIED
        ]:
            if relevance[fix] < NEGLIGIBLE:
                return
            if question.is_yes_no:
                # Similarity cannot tell a statement from its opposite, and entailment can.
                row = int(similarity[self._owners == fix, 0].argmax())
                support = self._matcher.support(self._texts[fix][row], question, [YES])
                yield (
                    fix,
                    {NO if support[NO] > max(support[YES], 0.5) else YES: float(relevance[fix])},
                )
            else:
                shares = relevance[fix] * softmax(typical[fix] / SPREAD)
                yield fix, dict(zip(question.answers, shares.tolist(), strict=True))

    def _typical(self, similarity: Matrix) -> Array:
        """(fixes,) the mean of each one's nearest fifth of the (texts,) `similarity`.

        The very nearest would not do, as one description in twenty may be about anything.
        """
        owners = self._owners
        counted = np.maximum(np.bincount(owners) // 5, 1)
        is_near = ranks_within(owners, -similarity) < counted[owners]
        means: Array = np.bincount(owners, similarity * is_near) / counted
        return means

    @cached_property
    def _descriptions(self) -> list[list[str]]:
        found: list[list[str]] = [[] for _ in self._fixes]
        for text, fix in zip(self._cases.descriptions, self._cases.labels.tolist(), strict=True):
            if text and len(found[fix]) < DESCRIPTIONS:
                found[fix].append(text)
        return found

    @cached_property
    def _keyword_answers(self) -> list[list[tuple[dict[str, str], float]]]:
        reader, result = KeywordReader(self._knowledge.questions.values()), []
        for fix, descriptions in zip(self._fixes, self._descriptions, strict=True):
            told = [reader.answers(text) for text in descriptions]
            often = {
                id: answer
                for answers in told
                for id, answer in answers.items()
                if sum(other.get(id) == answer for other in told) >= len(told) / 5
            }
            named = reader.answers("\n".join([fix.title, *fix.examples]))
            result.append([(named | often, SURE), (reader.answers(fix.text), IN_PASSING)])
        return result

    @cached_property
    def _texts(self) -> list[list[str]]:
        return [
            [fix.title, *fix.examples, *(text.partition("\n")[0] for text in told)]
            + ([] if fix.examples or told else sentences(fix.text)[:SENTENCES])
            for fix, told in zip(self._fixes, self._descriptions, strict=True)
        ]

    @cached_property
    def _owners(self) -> Array:
        """(texts,) the position of each one's fix."""
        return np.repeat(np.arange(len(self._texts)), [len(texts) for texts in self._texts])

    @cached_property
    def _vectors(self) -> Matrix:
        return self._matcher.vectors([text for texts in self._texts for text in texts])
