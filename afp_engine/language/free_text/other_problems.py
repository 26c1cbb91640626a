"""Finds a second problem in a reply about the first."""

from msgspec.structs import replace

from afp_engine.language.facts.answers import LIKELY
from afp_engine.language.free_text.opening import MAX_PROBLEMS
from afp_engine.language.free_text.utterance import Utterance
from afp_engine.language.moves.tagger import Tagged
from afp_engine.messages import Fact, Move, MoveKind, Problem
from afp_engine.text.lang.en import cues

# Moves that may close or put off one problem, and so announce another.
_ANNOUNCEMENTS: tuple[MoveKind, ...] = ("solved", "drop", "later", "restart")


def other_problems(said: Utterance, tagged: Tagged) -> tuple[list[Move], list[Problem]]:
    """The reply's moves, relabelled, and the new problems that it raises.

    A move that only describes the present problem again becomes an "inform".
    """
    area = said.knowledge.area
    is_open = not (said.known or said.context.prior) or bool(area and area.id in said.asked)
    markers = {m.kind for m in tagged.of_kind(*_ANNOUNCEMENTS) if m.confidence >= LIKELY}
    is_announced = bool(markers or cues.ANOTHER.search(said.text))
    suspects = [m for m in tagged.of_kind("problem") if is_announced or said.is_sure(m)]
    if is_announced and not suspects:
        # The knowledge base can tell where it is, if the tagger has not.
        doubtful = [move for move in tagged.of_kind("correct", "failed") if not said.is_sure(move)]
        suspects = [*tagged.of_kind("inform", "vague"), *doubtful] or tagged.of_kind(
            "later", "drop"
        )
    if not suspects and cues.AS_WELL.search(said.text):
        suspects = [m for m in tagged.of_kind("inform", "correct") if not said.is_sure(m)]
    if is_open and "solved" not in markers:
        suspects = []
    moves, problems = [], list[Problem]()
    for move in tagged.moves:
        is_alone = len(suspects) == 1 and said.is_sure(move)
        problem = move in suspects[:MAX_PROBLEMS] and _separate(
            said, tagged, move, is_announced, is_alone
        )
        if problem:
            problems.append(problem)
            moves += [move] * (move.kind in _ANNOUNCEMENTS) + [replace(move, kind="problem")]
        else:
            moves.append(replace(move, kind="inform") if move.kind == "problem" else move)
    return moves, problems


def _separate(
    said: Utterance, tagged: Tagged, move: Move, is_announced: bool, is_alone: bool
) -> Problem | None:
    """The move as another problem, if two of these agree: the tagger, the user and the knowledge base."""
    is_tagged = move.kind == "problem"
    if (problem := said.describe(move.text, [])) is None:
        return Problem(move.text) if is_tagged and is_announced and is_alone else None
    if not is_announced and _is_a_symptom(said, tagged, move):
        return None
    is_apart = said.problems.are_apart(problem, said.known, said.context.prior)
    is_clear = is_apart and (is_tagged or bool(problem.facts) or move.kind == "inform")
    return problem if is_clear or (is_tagged and is_announced) else None


def _is_a_symptom(said: Utterance, tagged: Tagged, move: Move) -> bool:
    """Whether it answers another of the present area's own questions."""
    area = said.knowledge.area
    if area is None or area.id not in said.known:
        return False
    facts = said.problems.facts.read(said.parse(move.text), said.pending, said.known, {}, tagged)
    gates = (
        said.knowledge.questions[f.question].requires for f in facts if f.question not in said.asked
    )
    return any(said.known[area.id] in gate.get(area.id, ()) for gate in gates)


def problem_beside_an_answer(said: Utterance, tagged: Tagged, facts: list[Fact]) -> Problem | None:
    """Someone who answers the question, and then speaks of another area, is not correcting this one."""
    area = said.knowledge.area
    if not (area and area.id in said.known and area.id not in said.asked):
        return None
    stated = {fact.question for fact in facts}
    is_both = area.id in stated and stated & set(said.asked) and not tagged.of_kind("correct")
    return (
        said.describe([said.text, *(m.text for m in tagged.of_kind("inform"))][-1], [])
        if is_both
        else None
    )
