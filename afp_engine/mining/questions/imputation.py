"""Imputes the answers to a new question for stored cases, from their descriptions."""

from collections.abc import Sequence

import numpy as np

from afp_engine import progress
from afp_engine.encoders.networks import Matrix
from afp_engine.knowledge import Question, Value
from afp_engine.language.exact.keywords import KeywordReader, stems
from afp_engine.language.exact.quantities import amounts
from afp_engine.language.facts.entailment import hypothesis
from afp_engine.language.facts.zero_shot import ANSWERS_TRIED, ZeroShotMatcher, nearest_answers
from afp_engine.text.lang.en import generic_words
from afp_engine.text.sentences import sentences

# How many of the descriptions' sentences are embedded, and how many of the nearest the entailment
# model reads.
MAX_EMBEDDED, MAX_VERIFIED = 6_000, 1_500
NEAR, ENTAILED = 0.3, 0.6
# Reading goes from the nearest sentence outwards, and ends after this many in a row say nothing.
PATIENCE = 100
SENTENCE_CHARACTERS = 300


def answers_from(
    descriptions: Sequence[str], question: Question, matcher: ZeroShotMatcher
) -> dict[int, Value]:
    """Row → answer, for the descriptions that give one."""
    if question.keywords:
        reader = KeywordReader([question])
        spotted = (reader.answers(text).get(question.id) for text in descriptions)
        return {row: answer for row, answer in enumerate(spotted) if answer}
    rows_of: dict[str, list[int]] = {}
    for row, text in enumerate(descriptions):
        for sentence in sentences(text):
            rows_of.setdefault(sentence[:SENTENCE_CHARACTERS], []).append(row)
    if not (candidates := _likeliest(list(rows_of), question)):
        return {}
    similarity = matcher.similarity(matcher.vectors(candidates), question)
    nearest = np.argsort(-similarity.max(axis=1), kind="stable")[:MAX_VERIFIED]
    found: dict[int, Value] = {}
    misses = 0
    for index in progress.track(
        nearest[similarity[nearest].max(axis=1) >= NEAR].tolist(), f"Answering '{question.id}'"
    ):
        sentence = candidates[index]
        if (answer := _answer(sentence, question, matcher, similarity[index])) is not None:
            found = dict.fromkeys(rows_of[sentence], answer) | found
        if (misses := misses + 1 if answer is None else 0) >= PATIENCE:
            break
    return found


def _likeliest(texts: list[str], question: Question) -> list[str]:
    """The texts, or if there are too many, those that share most words with the question."""
    if question.unit:
        texts = [
            text
            for text in texts
            if any(map(str.isdigit, text)) or stems(question.unit)[0] in stems(text)
        ]
    wording = " ".join(
        [question.ask, *(hypothesis(question, answer) for answer in question.answers)]
    )
    wanted = {*stems(wording)} - {*stems(" ".join(generic_words.FUNCTION_WORDS))}
    return sorted(texts, key=lambda text: -len(wanted.intersection(stems(text))))[:MAX_EMBEDDED]


def _answer(
    sentence: str, question: Question, matcher: ZeroShotMatcher, similarity: Matrix
) -> Value | None:
    if question.unit:
        stated = {
            a.words: a.value
            for a in amounts(sentence, question.unit)
            if a.has_unit and not a.is_finer
        }
        support = matcher.support(sentence, question, list(stated)[:ANSWERS_TRIED])
    else:
        stated, support = (
            {},
            matcher.support(sentence, question, nearest_answers(question, similarity)),
        )
    best = max(support, key=support.__getitem__, default="")
    return stated.get(best, best) if support.get(best, 0) >= ENTAILED else None
