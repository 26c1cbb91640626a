"""Reads a message that comes when no problem is being worked on."""

from itertools import pairwise

from msgspec.structs import replace

from afp_engine.language.free_text.utterance import LIKE_A_CASE, Utterance
from afp_engine.language.moves.tagger import Tagged
from afp_engine.messages import Move, MoveKind, Problem, Reading
from afp_engine.text.lang.en import cues, grammar
from afp_engine.text.sentences import clauses, says_all_is_well, sentences, words

MAX_PROBLEMS = 4
SPECIFIC = 0.9
# All else describes: with nothing asked yet, so do "how do I reset it?" and "still broken".
_NO_DESCRIPTION: tuple[MoveKind, ...] = (
    "human", "restart", "undo", "solved", "drop", "later", "wait", "repeat", "goodbye", "chitchat",
    "vague", "foreign",
)  # fmt: skip


def read_opening(said: Utterance, tagged: Tagged) -> Reading:
    requests = [move for move in tagged.of_kind("human") if _asks_for_a_person(said, move)]
    if len(tagged.of_kind(*_NO_DESCRIPTION)) == len(tagged.moves):
        is_short = len(words(said.text)) < (1 if tagged.of_kind("vague") else 3)
        says_more = (
            requests
            and said.problems.domain_similarity(said.message) >= said.thresholds["surely_in_domain"]
        )
        if not says_more and (requests or is_short or not said.is_like_a_case):
            return said.reading(tagged.moves)
    needed = said.thresholds["surely_in_domain" if tagged.of_kind("off_topic") else "in_domain"]
    if said.problems.domain_similarity(said.message) < needed and not requests:
        return said.reading([said.whole("off_topic")])
    first, *others = _described(said, tagged)
    moves = [*(tagged.of_kind("problem") or [said.whole("problem")]), *tagged.of_kind("tried")]
    # Beside a description, a doubtful request is more often a part of it, such as an error's text.
    moves += filter(said.is_sure, requests) if tagged.of_kind("problem") else requests
    return replace(said.reading(moves, first), problems=others)


def _asks_for_a_person(said: Utterance, move: Move) -> bool:
    """Not so "at what age can a person join?", where past cases ask the same."""
    if not cues.PERSON.search(said.text):
        return False
    asks_whether = cues.WHETHER_NEEDED.search(move.text)
    if cues.REQUEST.search(said.text) and not asks_whether:
        return True
    is_question = asks_whether or (said.text.endswith("?") and len(sentences(said.text)) == 1)
    return said.similarity(said.text if is_question else move.text) < LIKE_A_CASE


def _described(said: Utterance, tagged: Tagged) -> list[Problem]:
    """One, unless both the tagger and the knowledge base tell several apart."""
    # "Not a password problem" is none, and nor is "the printer is fine".
    moves = [
        move
        for move in tagged.of_kind("problem")
        if not (grammar.DENIAL.match(move.text) or any(map(says_all_is_well, clauses(move.text))))
    ][:MAX_PROBLEMS]
    tried = tagged.of_kind("tried")
    may_be_several = len(moves) > 1 and all(map(said.is_very_sure, moves))
    several = may_be_several and _may_differ(said, moves) and _one_each(said, moves, tried)
    return several or [said.problems.describe(said.message, tried)]


def _one_each(said: Utterance, moves: list[Move], tried: list[Move]) -> list[Problem]:
    """A problem for each move, or none as soon as one is unknown, vague or like the one before."""
    bounds = pairwise([0, *(move.start for move in moves[1:]), len(said.text)])
    found: list[Problem] = []
    for move, (start, end) in zip(moves, bounds, strict=True):
        problem = said.describe(move.text, [t for t in tried if start <= t.start < end])
        if not (problem and _is_specific(problem)):
            return []
        if found:
            known = {fact.question: fact.answer for fact in found[-1].facts}
            if not said.problems.are_apart(problem, known, found[-1].prior):
                return []
        found.append(problem)
    return found


def _may_differ(said: Utterance, moves: list[Move]) -> bool:
    """By embedding alone, which spares entailment a long description that has one subject."""
    problems = said.problems
    weighed = (problems.weigh(said.parse(move.text)) for move in moves)
    lifts = [problems.openings.area_lifts(each.probabilities) for each in weighed]
    if all(lifts):
        return len({max(lift, key=lift.__getitem__) for lift in lifts}) > 1
    # With no areas to go by: a part that fits the cases worse than the whole is only its background.
    return not said.is_like_a_case or all(
        said.similarity(move.text) >= said.similarity(said.text) for move in moves
    )


def _is_specific(problem: Problem) -> bool:
    """ "I've started to have issues" only leads up to the problem, and fits any area a little."""
    return not problem.facts or max(fact.confidence for fact in problem.facts) >= SPECIFIC
