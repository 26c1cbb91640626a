"""Test files → scripts. A mistake in a test is an error, never a test that passes."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from afp_engine.errors import InputError, quoted, suggest
from afp_engine.knowledge import KnowledgeBase, Question, Recommendation, Value
from afp_engine.knowledge.questions import UNKNOWN, answer_at, fold
from afp_engine.knowledge.yaml_nodes import Node, bounded, read_yaml

DEFAULT_FOLDER = Path("tests/conversations")
SUFFIXES = (".yml", ".yaml")
ACTIONS = ("user", "clicks", "answers")


class Step(NamedTuple):
    key: str
    value: Any
    line: int


class Script(NamedTuple):
    name: str
    file: Path
    line: int
    steps: list[Step]


def find_files(paths: Iterable[Path]) -> list[Path]:
    files: list[Path] = []
    for path in paths:
        if not path.exists():
            fix = "Check the path, or write tests with `afp test --generate`."
            raise InputError("there is no such file or folder", fix, file=path)
        inside = (file for file in sorted(path.rglob("*")) if file.suffix.lower() in SUFFIXES)
        files += inside if path.is_dir() else [path]
    return list(dict.fromkeys(files))


def read_scripts(path: Path, knowledge: KnowledgeBase) -> list[Script]:
    top = read_yaml(path).fields("the file", ("test_cases", "version"), required=["test_cases"])
    scripts: dict[str, Script] = {}
    for node in top["test_cases"].items("'test_cases'"):
        given = node.fields("a test case", ("test_case", "steps"), required=("test_case", "steps"))
        name = given["test_case"].text("'test_case'")
        if name in scripts:
            raise node.error(
                f"line {scripts[name].line} has the same name", "Rename one of the tests."
            )
        steps = [_step(entry, knowledge) for entry in given["steps"].items("'steps'")]
        if all(step.key in ACTIONS for step in steps):
            raise node.error(
                f"test {quoted(name)} asserts nothing", "Add a step such as 'recommends: …'."
            )
        if steps[0].key not in ("user", "answers", "never_asks") or not any(
            s.key in ACTIONS for s in steps
        ):
            cause = f"'{steps[0].key}' comes before the user has said anything"
            raise InputError(cause, "Start with 'user: …'.", file=path, line=steps[0].line)
        scripts[name] = Script(name, path, node.line, steps)
    return list(scripts.values())


def _step(node: Node, knowledge: KnowledgeBase) -> Step:
    node.fields("a step", _READERS)
    if len(entries := node.mapping("a step")) != 1:
        raise node.error(
            f"this step has {len(entries)} keys", "Give each a line that starts with '- '."
        )
    ((key, value),) = entries.items()
    if not value.value and key not in ("user", "answers") and (key, value.value) != ("tried", []):
        raise value.error(f"'{key}' is empty, so it would check nothing", "Give it a value.")
    return Step(key, _READERS[key](value, knowledge), value.line)


def _named[T: Question | Recommendation](node: Node, kind: str, entries: Mapping[str, T]) -> T:
    if (id := node.text(f"a {kind}")) not in entries:
        raise node.error(f"unknown {kind} {quoted(id)}", suggest(id, entries))
    return entries[id]


def _fix_id(node: Node, knowledge: KnowledgeBase) -> str:
    return _named(node, "recommendation", knowledge.fixes_by_any_id).id


def _question_ids(node: Node, knowledge: KnowledgeBase) -> list[str]:
    entries = node.one_or_more("questions")
    return [_named(entry, "question", knowledge.questions_by_any_id).id for entry in entries]


def _fix_ids(node: Node, knowledge: KnowledgeBase) -> list[str]:
    entries = node.one_or_more("fixes") if node.value else []
    return [_fix_id(entry, knowledge) for entry in entries]


def _facts(node: Node, knowledge: KnowledgeBase) -> dict[str, Value | None]:
    """`unknown` is no answer, unless the question has one of that name."""
    facts: dict[str, Value | None] = {}
    for id, entry in node.mapping("the facts").items():
        name = Node(id, entry.file, entry.line)
        question = _named(name, "question", knowledge.questions_by_any_id)
        is_unknown = fold(entry.text("an answer")) == UNKNOWN and UNKNOWN not in question.spellings
        answer = None if is_unknown else answer_at(entry, question)
        # Of two questions that are now one, an answer beats none, and then the one that stayed wins.
        if facts.get(question.id) is None or (id == question.id and answer is not None):
            facts[question.id] = answer
    return {id: answer for id, answer in facts.items() if not knowledge.is_withdrawn(id)}


def _phrases(node: Node, _: KnowledgeBase) -> list[str]:
    entries = node.one_or_more("'bot_contains'")
    for entry in entries:
        if not entry.text("a phrase"):
            raise entry.error("this phrase is empty, so it would check nothing", "Remove it.")
    return [entry.text("a phrase") for entry in entries]


_READERS: dict[str, Callable[[Node, KnowledgeBase], Any]] = {
    "user": lambda node, _: node.text("'user'"),
    "clicks": lambda node, _: node.text("'clicks'"),
    "answers": _facts,
    "knows": _facts,
    "asks": _question_ids,
    "never_asks": _question_ids,
    "recommends": _fix_id,
    "hands_off": lambda node, _: node.convert("'hands_off'", bool),
    "tried": _fix_ids,
    "waiting": lambda node, _: node.convert("'waiting'", bool),
    "queued": lambda node, _: node.convert("'queued'", bounded(int, 0, 1000)),
    "solved": lambda node, _: node.convert("'solved'", bool),
    "bot": lambda node, _: node.text("'bot'"),
    "bot_contains": _phrases,
    "max_questions": lambda node, _: node.convert("'max_questions'", bounded(int, 0, 1000)),
}
