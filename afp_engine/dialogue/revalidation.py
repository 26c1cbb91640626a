"""Updates a stored state after an edit of the knowledge base has renamed or removed entries."""

import contextlib
from collections.abc import Mapping

from msgspec.structs import replace

from afp_engine import cache
from afp_engine.articles.guides import guide_of
from afp_engine.errors import InputError
from afp_engine.inference.evidence import Observation
from afp_engine.knowledge import KnowledgeBase, Question
from afp_engine.messages import Prompt


def evidence[T: Observation | None](
    stored: Mapping[str, T], knowledge: KnowledgeBase
) -> dict[str, T | Observation]:
    """The stored answers under their current ids.

    If two questions were merged, an answer wins over "I don't know", and then the question that was
    kept wins.
    """
    valid: dict[str, T | Observation] = {}
    ranks: dict[str, tuple[bool, bool]] = {}
    for name, seen in stored.items():
        id = knowledge.question_id(name)
        rank = (seen is not None and seen.answer is not None, id == name)
        if id in knowledge.questions and rank >= ranks.get(id, rank):
            with contextlib.suppress(InputError):
                valid[id] = seen if seen is None else _observation(seen, knowledge.questions[id])
                ranks[id] = rank
    return valid


def _observation(seen: Observation, question: Question) -> Observation:
    if seen.answer is None:
        return seen
    answer = question.parse(seen.answer)
    confidence, alternatives = seen.confidence, dict[str, float]()
    for name, share in seen.alternatives.items():
        if (other := question.former_answers.get(name, name)) == answer:
            confidence = min(confidence + share, 1)
        elif other in question.answers:
            alternatives[other] = alternatives.get(other, 0) + share
    return replace(seen, answer=answer, confidence=confidence, alternatives=alternatives)


def prior(stored: Mapping[str, float], knowledge: KnowledgeBase) -> dict[str, float]:
    """The stored prior under the current ids. Merged fixes get the sum of their probabilities."""
    shares: dict[str, float] = {}
    for name, share in stored.items():
        if (id := knowledge.fix_id(name)) in knowledge.recommendations:
            shares[id] = min(shares.get(id, 0) + share, 1)
    is_merged = len(shares) < len(stored)
    return dict(sorted(shares.items(), key=lambda pair: -pair[1])) if is_merged else shares


def prompt(stored: Prompt, knowledge: KnowledgeBase, guide: str = "") -> Prompt | None:
    """The stored prompt under the current ids, or None if a reply to it would now make no sense.

    `guide` is the `guide_hash` that was stored with it. If a fix has lost the step that the user
    was at, the fix stays on offer.
    """
    questions = tuple(map(knowledge.question_id, stored.questions))
    asked = knowledge.questions.get(questions[0]) if questions else None
    now = replace(
        stored,
        questions=questions,
        answers=tuple(asked.former_answers.get(a, a) if asked else a for a in stored.answers),
        recommendations=tuple(map(knowledge.fix_id, stored.recommendations)),
    )
    if not _fits(now, knowledge):
        return None
    if not (place := now.place):
        return now
    # The fix was merged into another, whose steps differ, so the stored place means nothing.
    if (
        guide
        and now.recommendations != stored.recommendations
        and guide != guide_hash(now, knowledge)
    ):
        return None
    methods = [
        m for id in now.recommendations for m in guide_of(knowledge.recommendations[id]).methods
    ]
    is_there = bool(place.methods) and set(place.methods) <= set(range(len(methods)))
    is_there = is_there and 0 <= place.step < len(methods[place.methods[0]].steps)
    return now if is_there else replace(now, place=None)


def guide_hash(pending: Prompt | None, knowledge: KnowledgeBase) -> str:
    if not (pending and pending.place):
        return ""
    fixes = (knowledge.recommendations[id] for id in pending.recommendations)
    return cache.digest(*(fix.markdown or fix.text for fix in fixes))[:8]


def _fits(pending: Prompt, knowledge: KnowledgeBase) -> bool:
    if pending.kind == "notice":
        return pending.notice in knowledge.notices
    # A user may reply by number, and two entries that are now one would shift the numbers.
    if any(
        len({*ids}) < len(ids)
        for ids in (pending.questions, pending.answers, pending.recommendations)
    ):
        return False
    questions = [knowledge.questions.get(id) for id in pending.questions]
    return all(id in knowledge.recommendations for id in pending.recommendations) and all(
        question is not None
        and set(pending.answers) <= set(question.answers)
        and (question.is_yes_no or pending.kind != "group")
        for question in questions
    )
