"""What imports have drafted, most used first, and which of it someone has gone through."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import msgspec

from afp_console.editor.case_counts import case_counts
from afp_engine import Helpdesk, InputError
from afp_engine.editing.saving import locked
from afp_engine.knowledge.ledger import Ledger
from afp_engine.knowledge.writing import replace_file

FILE = "approved.json"

type Kind = Literal["fix", "question"]
type Verdict = Literal["approved", "withdrawn"]

_items: WeakKeyDictionary[Helpdesk, dict[Kind, list[Item]]] = WeakKeyDictionary()


class Item(NamedTuple):
    id: str
    title: str
    cases: int
    """Those that it solved, or that answer it."""
    is_withdrawn: bool


class Mark(msgspec.Struct):
    verdict: Verdict
    by: str
    at: datetime


class Checklist:
    def __init__(self, desk: Helpdesk, kind: Kind) -> None:
        if (found := _items.get(desk)) is None:
            found = _items[desk] = _imported(desk)
        knowledge = desk.knowledge
        today = knowledge.fix_id if kind == "fix" else knowledge.question_id
        marks = _read_marks(knowledge.folder).get(kind, {})
        self.kind, self.items = kind, found[kind]
        self.marks = {today(id): mark for id, mark in marks.items()}
        self.waiting = [i for i in self.items if not (i.is_withdrawn or i.id in self.marks)]

    @property
    def done(self) -> int:
        return len(self.items) - len(self.waiting)

    @property
    def share_of_cases(self) -> float | None:
        """The share of all cases that belong to finished drafts. None if there are no cases."""
        total = sum(item.cases for item in self.items)
        return 1 - sum(item.cases for item in self.waiting) / total if total else None

    def find(self, id: str) -> Item | None:
        return next((item for item in self.items if item.id == id), None)

    def after(self, id: str) -> Item | None:
        """The next that is waiting. Those that were skipped are not come back to."""
        rank = {item.id: position for position, item in enumerate(self.items)}
        return next((item for item in self.waiting if rank[item.id] > rank.get(id, -1)), None)


def mark(folder: Path, kind: Kind, id: str, verdict: Verdict, person: str) -> None:
    """Records a verdict in the knowledge base's folder, so that it is replaced or restored with it."""
    with locked(folder):
        marks = _read_marks(folder)
        now = datetime.now(UTC).replace(microsecond=0)
        marks.setdefault(kind, {})[id] = Mark(verdict, person, now)
        text = msgspec.json.format(msgspec.json.encode(marks).decode(), indent=1)
        replace_file(folder / FILE, f"{text}\n")


def _read_marks(folder: Path) -> dict[Kind, dict[str, Mark]]:
    try:
        return msgspec.json.decode((folder / FILE).read_bytes(), type=dict[Kind, dict[str, Mark]])
    except FileNotFoundError:
        return {}
    except msgspec.DecodeError as error:
        raise InputError(
            f"this is not as the console wrote it ({error})",
            "Restore it, or remove it and go through the drafts again.",
            file=folder / FILE,
        ) from None


def _imported(desk: Helpdesk) -> dict[Kind, list[Item]]:
    knowledge = desk.knowledge
    record = Ledger.read(knowledge.folder)
    fixes = {*map(knowledge.fix_id, (*record.fixes.values(), *record.flowcharts.fixes))}
    questions = {*map(knowledge.question_id, record.written)}
    solved, answered = case_counts(desk, "fix"), case_counts(desk, "question")
    items: dict[Kind, list[Item]] = {
        "fix": [
            Item(id, fix.title, solved[id], fix.withdrawn)
            for id, fix in knowledge.recommendations.items()
            if id in fixes or fix.is_topic
        ],
        "question": [
            Item(id, question.ask, answered[id], question.withdrawn)
            for id, question in knowledge.all_questions.items()
            if id in questions
        ],
    }
    return {kind: sorted(found, key=lambda item: -item.cases) for kind, found in items.items()}
