"""Applies a reading's facts to the state, including corrections and what they invalidate."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from afp_engine.dialogue.state import State, as_opening
from afp_engine.inference.evidence import DOUBTFUL, Observation
from afp_engine.knowledge import KnowledgeBase, Question, Value
from afp_engine.messages import Reading

MAX_ATTEMPTS = 10


class Revision(NamedTuple):
    state: State
    noted: dict[str, Value]
    """Volunteered or doubtful facts, which are repeated back so that the user can check them."""
    corrected: dict[str, Value]
    dropped: bool
    """Whether facts that depended on a corrected one were set aside."""


def revise(state: State, reading: Reading, knowledge: KnowledgeBase) -> Revision:
    revision = _revise(state, reading, knowledge)
    if not (knowledge.area and (area := knowledge.area.id) in revision.state.known):
        return revision
    after, shelved = revision.state, state.shelved
    if after.known[area] == state.known.get(area):
        return revision
    if shelved and shelved.known.get(area) == after.known[area]:
        after = _with_description(after, shelved, area, reading)
    if area in state.known and state.evidence[area].volunteered and not after.shelved:
        lost = {
            id: seen
            for id, seen in state.evidence.items()
            if id == area or id not in revision.state.evidence
        }
        shelved = State(lost, state.opening, state.prior, novelty=state.novelty)
        after = replace(after, shelved=shelved if state.prior else None)
    return revision._replace(state=after)


def _with_description(state: State, shelved: State, area: str, reading: Reading) -> State:
    """Restores the shelved description, now that the user is back in the area that it was about."""
    prior, opening = shelved.prior, shelved.opening or state.opening
    if reading.prior:
        # The new message usually names the area and little else, so keep the old prior in play.
        prior = _refined(reading.prior, prior)
        opening = as_opening(f"{shelved.opening} … {reading.text}")
    read = shelved.evidence[area]
    if read.confidence < DOUBTFUL:
        read = replace(state.evidence[area], volunteered=True)
    evidence = shelved.evidence | state.evidence | {area: read}
    return replace(
        state,
        prior=prior,
        novelty=shelved.novelty,
        opening=opening,
        evidence=evidence,
        shelved=None,
    )


def _revise(state: State, reading: Reading, knowledge: KnowledgeBase) -> Revision:
    state, reading, overruled = _overrule(state, reading)
    before, evidence = state.known, dict(state.evidence)
    asked = state.pending.questions if state.pending else ()
    corrected = {
        f.question: f.answer for f in reading.facts if before.get(f.question, f.answer) != f.answer
    }

    # If the area that was read from the opening is corrected, drop the opening's prior too.
    area = knowledge.area.id if knowledge.area else None
    is_redescribed = area in corrected and state.evidence[area or ""].volunteered
    takes_prior = is_redescribed or not (state.prior or before)
    if takes_prior:
        state = replace(state, prior=reading.prior, novelty=reading.novelty)
    is_listed = state.pending and state.pending.kind == "shortlist"
    says_more = bool(reading.prior and (is_listed or reading.narrows) and not takes_prior)
    if says_more:
        prior, novelty = reading.prior, reading.novelty
        if not reading.narrows:
            prior, novelty = _refined(state.prior, prior), (state.novelty + novelty) / 2
        opening = as_opening(f"{state.opening} … {reading.text}")
        state = replace(state, prior=prior, novelty=novelty, opening=opening)
        # A fix that was passed over in a shortlist comes back if the user's words point to it.
        meant = {
            id
            for id in state.unrecognised
            if reading.prior.get(id, 0) >= knowledge.settings.threshold
        }
        if reading.narrows and meant:
            state = replace(state, tried=[id for id in state.tried if id not in meant])
    describes = takes_prior and bool(reading.prior)
    if describes or not (state.opening or state.pending or before):
        state = replace(state, opening=as_opening(reading.description or reading.text))

    noted = {}
    for fact in reading.facts:
        id = fact.question
        old = state.evidence.get(id)
        if old and old.answer == fact.answer and old.confidence >= fact.confidence:
            continue
        # A correction counts as much as a direct answer, so that it outweighs the misread words.
        is_answer = (
            reading.clicked
            or (not describes and (id in asked or id in corrected))
            or bool(old and not old.volunteered)
        )
        in_prior = (
            (describes or says_more) and not is_answer and bool(knowledge.questions[id].keywords)
        )
        is_later = bool(state.prior) and not (is_answer or describes or says_more)
        evidence[id] = Observation(
            fact.answer, fact.confidence, not is_answer, fact.alternatives, in_prior, is_later
        )
        is_new = id not in before and id not in overruled and not in_prior
        if is_new and (id not in asked or fact.confidence < DOUBTFUL):
            noted[id] = fact.answer

    evidence |= {id: Observation(None) for id in reading.skipped}
    answered = [f.question for f in reading.facts if f.question in asked or f.question in corrected]
    state = replace(_with_attempts(state, reading), previous=[state.previous, *answered][-1])
    stated = {fact.question for fact in reading.facts}
    dropped = _dependents(corrected, knowledge.questions) & evidence.keys() - stated
    state = _without(replace(state, evidence=evidence), dropped)
    return Revision(state, noted, overruled | corrected, bool(dropped))


def _overrule(state: State, reading: Reading) -> tuple[State, Reading, dict[str, Value]]:
    """Lets the user's answer replace a fact that the page gave, unless the reading is doubtful.

    Returns the state, the reading without facts that add nothing, and the facts that changed.
    """
    given = {id: a for id, a in state.facts.items() if id not in state.evidence}
    facts = [f for f in reading.facts if f.question not in given or f.confidence >= DOUBTFUL]
    changed = {f.question: f.answer for f in facts if given.get(f.question, f.answer) != f.answer}
    news = [f for f in facts if f.question not in given or f.question in changed]
    state = replace(state, overruled=[*state.overruled, *changed])
    return state, replace(reading, facts=news), changed


def _with_attempts(state: State, reading: Reading) -> State:
    """Records what the user has tried, except for fixes that are ruled out already."""
    new = [attempt for attempt in reading.attempts if attempt.fix not in state.tried]
    fixes = (attempt.fix for attempt in new if attempt.fix)
    tried = list(dict.fromkeys([*state.tried, *fixes]))
    return replace(state, tried=tried, attempts=[*state.attempts, *new][-MAX_ATTEMPTS:])


def _refined(old: Mapping[str, float], new: Mapping[str, float]) -> dict[str, float]:
    """Combines two descriptions' priors as new × √old. The old one was too vague, so it counts less."""
    floor = min(old.values(), default=1.0)
    weights = {id: weight * (old.get(id, floor) + 1e-9) ** 0.5 for id, weight in new.items()}
    scale = sum(new.values()) / (sum(weights.values()) or 1)
    return {id: min(float(f"{weight * scale:.3g}"), 1.0) for id, weight in weights.items()}


def forget(state: State, id: str, questions: Mapping[str, Question]) -> State:
    """Removes a fact, and the facts that depend on it."""
    if id in state.given and id not in state.overruled:
        state = replace(state, overruled=[*state.overruled, id])
    return _without(state, {id} | _dependents({id: None}, questions))


def _without(state: State, ids: set[str]) -> State:
    evidence = {id: seen for id, seen in state.evidence.items() if id not in ids}
    return replace(
        state, evidence=evidence, confirmed=[id for id in state.confirmed if id not in ids]
    )


def _dependents(
    corrected: Mapping[str, Value | None], questions: Mapping[str, Question]
) -> set[str]:
    """The questions whose prerequisites the corrections break, directly or through another question."""
    found: set[str] = set()
    while corrected:
        more = {
            question.id
            for question in questions.values()
            for gate, wanted in question.requires.items()
            if gate in found or (gate in corrected and corrected[gate] not in wanted)
        }
        if more <= found:
            break
        found |= more
    return found
