"""questions.yml."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from afp_engine.errors import InputError, quoted, suggest
from afp_engine.knowledge.conditions import Conditions
from afp_engine.knowledge.former_ids import by_any_id, read_former_ids
from afp_engine.knowledge.yaml_nodes import Node, bounded, parse_yaml, read_yaml

YES, NO, UNKNOWN = "yes", "no", "unknown"
PROBABLY = "probably "
MAX_QUESTIONS = 20_000
MAX_ANSWERS = 5_000

Value = str | float
"""An answer's name, or the number given to a numeric question."""

_TRUTH = dict.fromkeys(("yes", "y", "true", "1"), YES) | dict.fromkeys(
    ("no", "n", "false", "0"), NO
)
_KEYS = (
    "ask",
    "answers",
    "requires",
    "help",
    "effort",
    "type_cost",
    "unit",
    "unrecorded",
    "keywords",
    "from_browser",
    "steps",
    "retest",
    "next",
    "withdrawn",
    "formerly",
    "former_answers",
)
CASE_COLUMNS = ("recommendation", "description", "initial")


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
    """Those of `requires` that a user who does not know the answer gets past."""
    help: str = ""
    effort: int = 1
    type_cost: float = 1.0
    unit: str = ""
    unrecorded: str | None = None
    """The answer that a case's silence stands for. None: nobody asked."""
    is_unrecorded_weak: bool = False
    """Whether silence only hints at that answer, as in a ticket that does not mention it."""
    keywords: dict[str, tuple[str, ...]] = {}
    """Answer → the words that give it away in a text."""
    from_browser: Literal["system"] | None = None
    """What the web chat can tell of the user's browser that answers it."""
    steps: tuple[str, ...] = ()
    """Shown before a flowchart's question, however it is reached."""
    retest: bool = False
    """Whether it asks what came of some steps, so that nothing said before them answers it."""
    next: dict[str, Route] = {}
    withdrawn: bool = False
    formerly: tuple[str, ...] = ()
    former_answers: dict[str, str] = {}
    """An answer's earlier name → today's."""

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
        for name in (spelled, _TRUTH.get(spelled)):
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


def read_questions(path: Path) -> dict[str, Question]:
    """The withdrawn ones too."""
    return _questions(read_yaml(path))


def parse_questions(path: Path, text: str) -> dict[str, Question]:
    return _questions(parse_yaml(path, text))


def _questions(root: Node) -> dict[str, Question]:
    top = root.fields("the file", ("unrecorded", "questions"))
    nodes = top["questions"].mapping("'questions'") if "questions" in top else {}
    if len(nodes) > MAX_QUESTIONS:
        raise top["questions"].error(f"there are over {MAX_QUESTIONS:,} questions", "Remove some.")
    fields = {
        id: node.fields(f"question '{id}'", _KEYS, required=["ask"]) for id, node in nodes.items()
    }
    former = read_former_ids(fields)
    questions = {id: _question(id, nodes[id], fields[id], former[id]) for id in nodes}
    named = by_any_id(questions)
    shared, is_default_weak = _hedged(top.get("unrecorded"))
    default = _default_unrecorded(shared, questions)
    for id, given in fields.items():
        own, is_weak = _hedged(given.get("unrecorded"))
        requires, waived = _requires(given.get("requires"), questions[id], named)
        questions[id] = replace(
            questions[id],
            requires=requires,
            waived=waived,
            unrecorded=(unrecorded := _unrecorded(questions[id], own, default)),
            is_unrecorded_weak=unrecorded is not None and (is_weak if own else is_default_weak),
            keywords=_keywords(given.get("keywords"), questions[id]),
            next=_routes(given["next"], questions[id], named) if "next" in given else {},
        )
    _reject_cycles(questions, fields)
    _reject_loops(questions, fields)
    return questions


def ambiguous(number: str, question: str) -> InputError:
    """For 1,200 or 1.200, where the mark may set off thousands or decimals."""
    cause = f"'{number}' for question '{question}' can be read in two ways"
    return InputError(cause, f"Write {re.sub('[.,]', '', number)} or {number}0.")


def find_question(id: str, questions: Mapping[str, Question]) -> Question:
    """By its id or a former one."""
    if question := questions.get(id) or by_any_id(questions).get(id):
        return question
    raise InputError(f"unknown question {quoted(id)}", suggest(id, questions))


def in_use(questions: Mapping[str, Question]) -> dict[str, Question]:
    """Without the withdrawn. One that required such a question requires what that one did."""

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


def answer_at(node: Node, question: Question) -> Value:
    """The answer that a YAML value spells, or an error at its line."""
    try:
        return question.parse(node.text("an answer"))
    except InputError as error:
        raise error.at(node.file, node.line) from None


def _question(id: str, node: Node, given: dict[str, Node], formerly: tuple[str, ...]) -> Question:
    if not id or fold(id) in CASE_COLUMNS:
        raise node.error(f"{quoted(id)} cannot be a question's id", "Rename the question.")
    if "unit" in given and "answers" in given:
        raise given["unit"].error(f"question '{id}' has both 'unit' and 'answers'", "Keep one.")
    statements = _answers(given["answers"]) if "answers" in given else {YES: "", NO: ""}
    texts = {key: given[key].text(f"'{key}'") for key in ("ask", "help", "unit") if key in given}
    kinds = {
        "effort": bounded(int, 1, 5),
        "type_cost": bounded(float, 0, 100),
        "from_browser": Literal["system"],
        "retest": bool,
        "withdrawn": bool,
    }
    converted = {key: given[key].convert(f"'{key}'", kinds[key]) for key in kinds if key in given}
    question = Question(
        id=id,
        formerly=formerly,
        answers=() if "unit" in given else tuple(statements),
        statements={answer: text for answer, text in statements.items() if text},
        steps=_steps(given.get("steps")),
        **texts,  # type: ignore[arg-type]
        **converted,
    )
    if "former_answers" not in given:
        return question
    return replace(question, former_answers=_former_answers(given["former_answers"], question))


def _former_answers(node: Node, question: Question) -> dict[str, str]:
    """An answer that was renamed twice may name its second name."""
    if question.unit:
        raise node.error("a numeric question cannot have 'former_answers'", "Remove them.")
    entries, present = node.mapping("'former_answers'"), question.spellings
    renamed = {}
    for old, entry in entries.items():
        last, passed = entry, {old}
        while (
            fold(name := last.text("an answer")) not in present and name in entries.keys() - passed
        ):
            last = entries[name]
            passed.add(name)
        renamed[old] = str(answer_at(last, question))
        if present.get(fold(old), renamed[old]) != renamed[old]:
            raise entry.error(
                f"{quoted(old)} is both an answer of '{question.id}' and a former name of another",
                "A name can stand for only one answer, so choose another.",
            )
    return renamed


def _answers(node: Node) -> dict[str, str]:
    """Answer → its statement, which may be empty."""
    if isinstance(node.value, dict):
        entries = [(name, entry.text("a statement"), entry) for name, entry in node.value.items()]
    else:
        entries = [(entry.text("an answer"), "", entry) for entry in node.items("'answers'")]
    if len(entries) > MAX_ANSWERS:
        raise node.error(f"there are over {MAX_ANSWERS:,} answers", "Split the question.")
    statements: dict[str, str] = {}
    seen = set()
    for name, statement, entry in entries:
        if not name or fold(name) in seen:
            raise entry.error(f"answer {quoted(name)} is empty or a duplicate", "Remove it.")
        seen.add(fold(name))
        statements[name] = statement
    if seen and (seen <= {YES, NO} or seen <= {"true", "false"}):
        return {YES: "", NO: ""} | {_TRUTH[fold(name)]: text for name, text in statements.items()}
    if len(statements) < 2:
        raise node.error("a question needs at least two answers", "Add another.")
    return statements


def read_conditions(node: Node, key: str, questions: Mapping[str, Question]) -> Conditions:
    """`questions` may hold them under their former ids too."""
    requires: Conditions = {}
    for id, wanted in node.mapping(f"'{key}'").items():
        if (question := questions.get(id)) is None:
            raise wanted.error(f"unknown question {quoted(id)}", suggest(id, questions))
        if question.unit:
            raise wanted.error(f"'{id}' is numeric", "Require a question that has answers.")
        listed = wanted.one_or_more("a required answer") or [Node("", wanted.file, wanted.line)]
        answers = tuple(dict.fromkeys(str(answer_at(answer, question)) for answer in listed))
        # Two that have been merged must both hold.
        requires[question.id] = tuple(a for a in requires.get(question.id, answers) if a in answers)
        if not requires[question.id]:
            raise wanted.error(
                f"'{key}' needs two different answers to '{question.id}'", "Keep one of them."
            )
    return requires


def read_rule(node: Node, key: str, owner: str, questions: Mapping[str, Question]) -> Conditions:
    """Conditions that decide what a user is told, and so cannot just lapse with a question."""
    conditions = read_conditions(node, key, questions)
    for id in conditions:
        if questions[id].withdrawn:
            raise node.error(
                f"'{key}' of {owner} needs question '{id}', which is withdrawn",
                "Take the question out of it first.",
            )
    return conditions


def _requires(
    node: Node | None, question: Question, questions: Mapping[str, Question]
) -> tuple[Conditions, tuple[str, ...]]:
    """And the gates that list `unknown` beside their answers, unless that is an answer of theirs."""
    if node is None:
        return {}, ()
    # A question that its own gate was merged into does not wait for itself.
    gates = {id: n for id, n in node.mapping("'requires'").items() if id not in question.formerly}
    waived = []
    for id, wanted in gates.items():
        listed = wanted.one_or_more("a required answer")
        answers = [answer for answer in listed if fold(answer.text("an answer")) != UNKNOWN]
        is_own = id in questions and UNKNOWN in questions[id].spellings
        if 0 < len(answers) < len(listed) and not is_own:
            gates[id] = Node(answers, wanted.file, wanted.line)
            waived.append(id)
    requires = read_conditions(Node(gates, node.file, node.line), "requires", questions)
    return requires, tuple(dict.fromkeys(questions[id].id for id in waived))


def _steps(node: Node | None) -> tuple[str, ...]:
    return tuple(step.text("a step") for step in node.one_or_more("steps")) if node else ()


def _routes(node: Node, question: Question, questions: Mapping[str, Question]) -> dict[str, Route]:
    if question.unit:
        raise node.error("a numeric question cannot have 'next'", "Give it answers instead.")
    routes: dict[str, Route] = {}
    for name, entry in node.mapping("'next'").items():
        given = entry.fields(f"what follows {quoted(name)}", Route.__struct_fields__)
        ask, fix = (given[key].text(f"'{key}'") if key in given else "" for key in ("ask", "fix"))
        if ask and fix:
            raise entry.error(f"{quoted(name)} has both 'ask' and 'fix'", "Keep one.")
        if ask and ask not in questions:
            raise given["ask"].error(f"unknown question {quoted(ask)}", suggest(ask, questions))
        if ask and questions[ask].withdrawn and not question.withdrawn:
            raise given["ask"].error(
                f"question '{question.id}' leads to '{questions[ask].id}', which is withdrawn",
                "Lead that answer elsewhere first.",
            )
        solved = "solved" in given and given["solved"].convert("'solved'", bool)
        answer = str(answer_at(Node(name, node.file, entry.line), question))
        # Of two answers that were merged, the one that stayed keeps its arrow.
        if answer not in routes or name not in question.former_answers:
            routes[answer] = Route(_steps(given.get("do")), ask and questions[ask].id, fix, solved)
    return routes


def _keywords(node: Node | None, question: Question) -> dict[str, tuple[str, ...]]:
    """A plain list is for a yes."""
    if node is None:
        # A question with keywords is volunteered by them alone, and no words give a retest away.
        return dict.fromkeys(question.answers, ()) if question.retest else {}
    if question.unit:
        raise node.error("a numeric question cannot have keywords", "Remove them.")
    is_plain = question.is_yes_no and not isinstance(node.value, dict)
    by_answer = {YES: node} if is_plain else node.mapping("a choice's 'keywords'")
    keywords: dict[str, tuple[str, ...]] = {}
    for name, listed in by_answer.items():
        answer = str(answer_at(Node(name, node.file, listed.line), question))
        words = (keyword.text("a keyword") for keyword in listed.one_or_more("'keywords'"))
        keywords[answer] = (*keywords.get(answer, ()), *words)
    return keywords


def _hedged(node: Node | None) -> tuple[Node | None, bool]:
    """`probably no` → `no`, and that it is weak."""
    if node and (text := node.text("'unrecorded'")).lower().startswith(PROBABLY):
        return Node(text[len(PROBABLY) :].strip(), node.file, node.line), True
    return node, False


def _default_unrecorded(node: Node | None, questions: dict[str, Question]) -> str:
    if node is None:
        return UNKNOWN
    name = fold(node.text("'unrecorded'"))
    names = {UNKNOWN, *(spelling for q in questions.values() for spelling in q.spellings)}
    for spelling in (name, _TRUTH.get(name)):
        if spelling in names:
            return spelling
    raise node.error(f"no question has the answer {quoted(name)}", suggest(name, sorted(names)))


def _unrecorded(question: Question, own: Node | None, default: str) -> str | None:
    if own is None:
        # The file's default passes over questions that have no such answer.
        return None if default == UNKNOWN else question.spellings.get(default)
    if fold(own.text("'unrecorded'")) == UNKNOWN:
        return None
    if question.unit:
        raise own.error("a missing number can only be unknown", "Remove 'unrecorded'.")
    return str(answer_at(own, question))


def _reject_cycles(questions: dict[str, Question], fields: dict[str, dict[str, Node]]) -> None:
    try:
        TopologicalSorter({id: question.requires for id, question in questions.items()}).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        raise fields[cycle[0]]["requires"].error(
            f"'requires' forms a cycle, {' → '.join(cycle)}, so none of these can be asked",
            "Remove one of the requirements.",
        ) from None


def _reject_loops(questions: dict[str, Question], fields: dict[str, dict[str, Node]]) -> None:
    try:
        TopologicalSorter({id: question.following for id, question in questions.items()}).prepare()
    except CycleError as error:
        loop = error.args[1][::-1]
        raise fields[loop[0]]["next"].error(
            f"'next' forms a loop, {' → '.join(loop)}, and a question has only one answer",
            "To ask it again, lead to a copy of it that has 'retest: true'.",
        ) from None
