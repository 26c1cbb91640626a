"""The knowledge base as its files have it, which is ahead of the bot while that refits."""

import contextlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from afp_engine import InputError
from afp_engine.dialogue import wording
from afp_engine.editing import Kind, Subject, read_entry
from afp_engine.editing.contents import FILES
from afp_engine.errors import quoted
from afp_engine.knowledge import KnowledgeBase, Recommendation
from afp_engine.knowledge.yaml_nodes import read_yaml

KINDS: dict[Kind, str] = {
    "fix": "Fixes",
    "question": "Questions",
    "notice": "Notices",
    "wording": "Wording",
}


class Row(NamedTuple):
    id: str
    title: str
    text: str
    """What a list shows under the title."""
    words: str
    """All that a search looks through, casefolded."""
    mark: str = ""


class Picker[T]:
    """Things by their names, for a text box with suggestions."""

    def __init__(self, noun: str, named: Iterable[tuple[T, str]]) -> None:
        pairs = [(key, " ".join(name.split())) for key, name in named]
        uses = Counter(name for _, name in pairs)
        self._noun = noun
        self.keys = {name if uses[name] == 1 else f"{name} ({key})": key for key, name in pairs}

    def pick(self, typed: str) -> T:
        """By its name, its id, or words that only its name has."""
        if (typed := " ".join(typed.split())) in self.keys:
            return self.keys[typed]
        words = typed.casefold().split()
        fitting = {n: key for n, key in self.keys.items() if str(key) == typed} or {
            n: key for n, key in self.keys.items() if all(word in n.casefold() for word in words)
        }
        if len(fitting) == 1:
            return next(iter(fitting.values()))
        if fitting:
            raise InputError(
                f"{quoted(typed)} fits more than one {self._noun}",
                f"Pick one, such as {quoted(next(iter(fitting)))}.",
            )
        raise InputError(f"no {self._noun} fits {quoted(typed)}", "Pick one of the suggestions.")


class Catalogue:
    """One state of the files, prepared for listing, searching and picking from."""

    def __init__(self, knowledge: KnowledgeBase) -> None:
        self.knowledge = knowledge

    def prepare(self) -> None:
        """Does now what the first page would have to wait for."""
        _ = self.rows, self.answers
        with contextlib.suppress(InputError):
            for kind in KINDS:
                read_entry(self.knowledge.folder, Subject(kind, ""))

    def fix(self, id: str) -> Recommendation | None:
        """By its id or a former one."""
        return self.knowledge.fixes_by_any_id.get(id)

    def picked_fix(self, id: str) -> Recommendation:
        """The one that a form names. Raises InputError unless a case may be recorded with it."""
        if not (fix := self.fix(id)):
            raise InputError("no fix is picked", "Pick the one that solved it.")
        if fix.withdrawn:
            raise InputError(f"the fix “{fix.title}” has been withdrawn", "Pick another.")
        return fix

    def search(self, kind: Kind, query: str) -> list[Row]:
        """Those with all of the words; first, those that have them in their titles."""
        if not (words := query.casefold().split()):
            return list(self.rows[kind].values())
        found = [row for row in self.rows[kind].values() if all(w in row.words for w in words)]
        return sorted(found, key=lambda row: -sum(w in row.title.casefold() for w in words))

    @cached_property
    def rows(self) -> Mapping[Kind, dict[str, Row]]:
        return {kind: {row.id: row for row in self._rows(kind)} for kind in KINDS}

    @cached_property
    def pickers(self) -> Mapping[Kind, Picker[str]]:
        """Of those that are not withdrawn."""
        fixes, questions = (
            self.knowledge.recommendations.values(),
            self.knowledge.questions.values(),
        )
        return {
            "fix": Picker("fix", ((fix.id, fix.title) for fix in fixes if not fix.withdrawn)),
            "question": Picker("question", ((each.id, each.ask) for each in questions)),
        }

    @cached_property
    def answers(self) -> Picker[tuple[str, str]]:
        return Picker(
            "answer",
            (
                ((id, answer), f"{name} → {answer}")
                for name, id in self.pickers["question"].keys.items()
                for answer in self.knowledge.questions[id].answers
            ),
        )

    def _rows(self, kind: Kind) -> Iterator[Row]:
        match kind:
            case "fix":
                for fix in self.knowledge.recommendations.values():
                    marks = {"Withdrawn": fix.withdrawn, "No steps yet": fix.is_topic}
                    more = (fix.markdown, fix.notes, fix.url, *fix.examples, *fix.formerly)
                    yield _row(fix.id, fix.title, fix.text or fix.markdown, more, marks)
            case "question":
                for each in self.knowledge.all_questions.values():
                    answers = " · ".join(each.answers) or f"A number of {each.unit}"
                    more = (each.help, *each.statements.values(), *each.formerly)
                    yield _row(each.id, each.ask, answers, more, {"Withdrawn": each.withdrawn})
            case "notice":
                for notice in self.knowledge.notices.values():
                    yield _row(notice.id, notice.title, notice.text, notice.examples, {})
            case "wording":
                own = _sentences(self.knowledge.folder)
                for key, default in default_wording().items():
                    text = own.get(key) or default
                    yield _row(key, text, key, [default], {"Reworded": text != default})


@cache
def default_wording() -> dict[str, str]:
    return _sentences(Path(wording.__file__).parent)


def _sentences(folder: Path) -> dict[str, str]:
    with contextlib.suppress(InputError):
        nodes = read_yaml(folder / FILES["wording"]).mapping("the wording")
        return {key: node.text(key) for key, node in nodes.items()}
    return {}


def _row(id: str, title: str, text: str, more: Iterable[str], marks: Mapping[str, bool]) -> Row:
    mark = next((name for name, applies in marks.items() if applies), "")
    return Row(id, title, text, "\n".join([id, title, text, *more, mark]).casefold(), mark)
