"""What a question is, and how an answer to it may be spelled."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from afp_engine.errors import InputError, quoted, suggest
from afp_engine.knowledge.conditions import Conditions
from afp_engine.knowledge.former_ids import by_any_id

YES, NO, UNKNOWN = "yes", "no", "unknown"
PROBABLY = "probably "
Value = str | float
"""An answer's name, or the number given to a numeric question."""
TRUTH = dict.fromkeys(("yes", "y", "true", "1"), YES) | dict.fromkeys(("no", "n", "false", "0"), NO)


def fold(name: str) -> str:
    """A name without the differences of case, spacing and accent encoding that typing brings."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


class Route(Struct, frozen=True, omit_defaults=True):
    """Where an answer leads in a flowchart: by way of some steps, to a question or a fix."""

    do: tuple[str, ...] = ()
    ask: str = ""
    fix: str = ""
    solved: bool = False
    """Whether the fix only says that all is well."""


class Question(Struct, frozen=True):
    id: str
    ask: str
    answers: tuple[str, ...] = (YES, NO)
    """Empty for a numeric question."""
    statements: dict[str, str] = {}
    requires: Conditions = {}
    """Question → the answers of which one must be known before this is asked."""
    waived: tuple[str, ...] = ()
    """The required questions for which "I don't know" is also accepted."""
    help: str = ""
    effort: int = 1
    type_cost: float = 1.0
    unit: str = ""
    unrecorded: str | None = None
    """The answer to assume when a case has none. None means that it is unknown."""
    is_unrecorded_weak: bool = False
    """Whether that answer is only probable, as when a ticket does not mention the subject."""
    keywords: dict[str, tuple[str, ...]] = {}
    """Answer → the words that give it away in a text."""
    from_browser: Literal["system"] | None = None
    """The property of the user's browser from which the web chat answers it."""
    steps: tuple[str, ...] = ()
    """Shown before a flowchart's question, however it is reached."""
    retest: bool = False
    """Whether it asks how some steps turned out, so that nothing said before them answers it."""
    next: dict[str, Route] = {}
    withdrawn: bool = False
    formerly: tuple[str, ...] = ()
    former_answers: dict[str, str] = {}
    """An answer's former name → its current one."""

    @property
    def following(self) -> list[str]:
        return [route.ask for route in self.next.values() if route.ask]

    @property
    def is_yes_no(self) -> bool:
        return self.answers == (YES, NO)

    @property
    def spellings(self) -> dict[str, str]:
        """Each answer by its folded name, and by its former ones."""
        former = {fold(old): answer for old, answer in self.former_answers.items()}
        return former | {fold(answer): answer for answer in self.answers}

    def parse(self, raw: object) -> Value:
        """The answer that `raw` spells: `True` and " Y " are "yes", "12,5" is 12.5."""
        if self.unit:
            return self._parse_number(raw)
        if isinstance(raw, str) and raw in self.answers:
            return raw
        spelled = fold(str(raw).removesuffix(".0") if isinstance(raw, float) else str(raw))
        by_folded = self.spellings
        for name in (spelled, TRUTH.get(spelled)):
            if name in by_folded:
                return by_folded[name]
        raise InputError(
            f"question '{self.id}' has no answer {quoted(raw)}", suggest(raw, self.answers)
        )

    def _parse_number(self, raw: object) -> float:
        text = fold(str(raw)).removesuffix(fold(self.unit)).strip()
        text = re.sub(r"(?<=\d) (?=\d{3}\b)", "", text)
        if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
            raise ambiguous(text, self.id)
        try:
            number = float(text.replace(",", "."))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise InputError(
                f"question '{self.id}' needs a number, not {quoted(raw)}",
                f"Write the {self.unit} in digits, such as 12 or 1.5.",
            )
        return number


def ambiguous(number: str, question: str) -> InputError:
    """For 1,200 or 1.200, where the mark may set off thousands or decimals."""
    cause = f"'{number}' for question '{question}' can be read in two ways"
    return InputError(cause, f"Write {re.sub('[.,]', '', number)} or {number}0.")


def find_question(id: str, questions: Mapping[str, Question]) -> Question:
    """The question with this current or former id. Raises InputError if there is none."""
    if question := questions.get(id) or by_any_id(questions).get(id):
        return question
    raise InputError(f"unknown question {quoted(id)}", suggest(id, questions))


def in_use(questions: Mapping[str, Question]) -> dict[str, Question]:
    """The questions that are not withdrawn.

    One that required a withdrawn one inherits its `requires`.
    """

    def freed(question: Question) -> Question:
        while gate := next((id for id in question.requires if questions[id].withdrawn), None):
            requires = questions[gate].requires | question.requires
            del requires[gate]
            inherited = (id for id in questions[gate].waived if id not in question.requires)
            waived = tuple(id for id in (*question.waived, *inherited) if id != gate)
            question = replace(question, requires=requires, waived=waived)
        return question

    return {id: freed(question) for id, question in questions.items() if not question.withdrawn}


def find_area(questions: Mapping[str, Question]) -> Question | None:
    """The multiple-choice question that requires nothing and that most others require."""
    required = Counter(gate for question in questions.values() for gate in question.requires)
    gates = (questions[id] for id, _ in required.most_common())
    return next((gate for gate in gates if not gate.requires and not gate.is_yes_no), None)
