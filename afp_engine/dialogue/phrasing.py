"""Facts, answers and probabilities in words."""

import re
from bisect import bisect_right
from collections.abc import Mapping

from afp_engine.dialogue.wording import Wording
from afp_engine.inference.model import Model
from afp_engine.knowledge import NO, YES, Value
from afp_engine.text.sentences import spoken


class Phrasing:
    def __init__(self, model: Model, wording: Wording) -> None:
        self._questions, self._edges, self._say = model.questions, model.cells.edges, wording

    def label(self, id: str, answer: Value) -> str:
        """An answer as a button shows it. A number is shown as the range that it falls in."""
        if answer in (YES, NO):
            return self._say(f"button_{answer}")
        if isinstance(answer, str):
            # Capitalise an id such as "laptop_battery", but keep a spelling such as "macOS".
            return spoken(answer).capitalize() if answer.islower() else spoken(answer)
        edges = [f"{edge:.10g}" for edge in self._edges[id]]
        index = bisect_right(self._edges[id], answer)
        low, high = ["", *edges][index], [*edges, ""][index]
        key = "between" if low and high else "over" if low else "under"
        return self._say(key, low=low, high=high, unit=self._questions[id].unit)

    def fact(self, id: str, answer: Value, *, exact: bool = True) -> str:
        """A fact as a sentence. Never the question's `ask`, which would read as asking it."""
        question = self._questions[id]
        if isinstance(answer, str) and answer in question.statements:
            statement = question.statements[answer]
            return f"{statement}." if statement[-1].isalnum() else statement
        is_number = exact and not isinstance(answer, str)
        value = f"{answer:.10g} {question.unit}" if is_number else self.label(id, answer)
        subject = spoken(id).capitalize()
        bare_ask = question.ask.rstrip("?？.")
        if re.fullmatch(r"[A-Za-z]{0,2}[\d_]*", id) and bare_ask != question.ask:
            subject = bare_ask
        return f"{subject}: {value}."

    def facts(self, facts: Mapping[str, Value]) -> str:
        """The facts as sentences, without repeats, which a flowchart's copies would give."""
        return " ".join(dict.fromkeys(self.fact(id, answer) for id, answer in facts.items()))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(probability: float) -> str:
    """Never 0% or 100%, which no set of cases can justify."""
    return f"{min(max(probability, 0.01), 0.99):.0%}"


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))
