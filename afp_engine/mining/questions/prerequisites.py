"""Infers `requires` from what agents asked after what."""

from collections import Counter
from collections.abc import Mapping, Sequence

from afp_engine.knowledge import Question
from afp_engine.knowledge.conditions import Conditions
from afp_engine.mining.questions.tickets import MinedTicket

# A prerequisite must have come first in this share of threads. Agents skip it when the opening
# answers it.
MIN_ASKED = 0.75
# Answers this rare are taken for misreadings.
STRAY = 0.15
# The significance level for "agents never asked this after the prerequisite's other answers".
SIGNIFICANCE = 0.05


def infer(
    questions: Mapping[str, Question], tickets: Sequence[MinedTicket]
) -> dict[str, Conditions]:
    """For each question, the nearest earlier one of which only some answers lead to it."""
    paths = [{id: a for id, a in ticket.asked.items() if id in questions} for ticket in tickets]
    answered = Counter(fact for path in paths for fact in path.items() if fact[1] is not None)
    found: dict[str, Conditions] = {}
    for id in questions:
        reaching = [list(path.items())[: list(path).index(id)] for path in paths if id in path]
        passed = Counter(fact for before in reaching for fact in before if fact[1] is not None)
        met = Counter(gate for before in reaching for gate, _ in before)
        distances = Counter[str]()
        for before in reaching:
            distances.update({gate: len(before) - at for at, (gate, _) in enumerate(before)})
        for gate in sorted(distances, key=lambda gate: distances[gate] / met[gate]):
            known = sum(passed[gate, answer] for answer in questions[gate].answers)
            if met[gate] < MIN_ASKED * len(reaching) or _needs(gate, id, found):
                continue
            leading = [a for a in questions[gate].answers if passed[gate, a] > STRAY * known]
            through = sum(passed[gate, answer] for answer in leading)
            rate = through / (sum(answered[gate, answer] for answer in leading) + 1)
            others = [answer for answer in questions[gate].answers if answer not in leading]
            spared = sum(answered[gate, answer] for answer in others)
            strays = sum(passed[gate, answer] for answer in others)
            if (1 - rate) ** spared < SIGNIFICANCE and strays <= STRAY * spared:
                found[id] = {gate: tuple(leading)}
                break
    return found


def _needs(id: str, other: str, found: Mapping[str, Conditions]) -> bool:
    return any(gate == other or _needs(gate, other, found) for gate in found.get(id, ()))
