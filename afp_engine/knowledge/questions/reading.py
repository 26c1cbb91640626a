"""Reads questions.yml."""

from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from afp_engine.errors import quoted, suggest
from afp_engine.knowledge.former_ids import by_any_id, read_former_ids
from afp_engine.knowledge.questions.links import (
    read_requires,
    read_routes,
    read_steps,
    reject_cycles,
    reject_loops,
)
from afp_engine.knowledge.questions.model import NO, PROBABLY, TRUTH, UNKNOWN, YES, Question, fold
from afp_engine.knowledge.questions.references import answer_at
from afp_engine.knowledge.yaml_nodes import Node, bounded, parse_yaml, read_yaml

MAX_QUESTIONS = 20_000
MAX_ANSWERS = 5_000
CASE_COLUMNS = ("recommendation", "description", "initial")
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


def read_questions(path: Path) -> dict[str, Question]:
    """All questions of a file, including the withdrawn ones."""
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
        requires, waived = read_requires(given.get("requires"), questions[id], named)
        questions[id] = replace(
            questions[id],
            requires=requires,
            waived=waived,
            unrecorded=(unrecorded := _unrecorded(questions[id], own, default)),
            is_unrecorded_weak=unrecorded is not None and (is_weak if own else is_default_weak),
            keywords=_keywords(given.get("keywords"), questions[id]),
            next=read_routes(given["next"], questions[id], named) if "next" in given else {},
        )
    reject_cycles(questions, fields)
    reject_loops(questions, fields)
    return questions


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
        steps=read_steps(given.get("steps")),
        **texts,  # type: ignore[arg-type]
        **converted,
    )
    if "former_answers" not in given:
        return question
    return replace(question, former_answers=_former_answers(given["former_answers"], question))


def _former_answers(node: Node, question: Question) -> dict[str, str]:
    """Old name → current name. An old name may point to another old name, after two renames."""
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
        return {YES: "", NO: ""} | {TRUTH[fold(name)]: text for name, text in statements.items()}
    if len(statements) < 2:
        raise node.error("a question needs at least two answers", "Add another.")
    return statements


def _keywords(node: Node | None, question: Question) -> dict[str, tuple[str, ...]]:
    """Answer → its keywords. A yes/no question may give a plain list, which is for "yes"."""
    if node is None:
        # A question that has keywords is volunteered only through them, so empty lists keep a
        # retest from being volunteered at all.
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
    for spelling in (name, TRUTH.get(name)):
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
