"""The record of changes to a knowledge base: who made each, when, and what it takes to revert it."""

from pathlib import Path
from typing import Any, Literal

import msgspec
import sqlalchemy as sa
from msgspec import Struct

from afp_engine.store.schema import conversations, edits, outcomes, tickets

type Kind = Literal["fix", "question", "notice", "wording"]

_COLUMNS = ("id", "at", "person", "summary", "folder", "reverts")
_UNCONFIRMED = " The save was interrupted, and may not have been made."


class Subject(Struct, frozen=True):
    kind: Kind
    id: str


class Entry(Struct, frozen=True):
    subject: Subject
    fields: dict[str, Any] = {}
    """As the YAML has them, with every scalar a text. None at all if there is no such entry."""
    version: str = ""
    """A hash of the fields."""


class Difference(Struct, frozen=True):
    """One id's entry on either side of an edit."""

    before: Entry
    after: Entry
    is_reference: bool = False
    """Whether it changed only because it names what was edited."""


class Passage(Struct, frozen=True):
    """A piece of a file as it was written, comments and all."""

    kind: Kind
    name: str
    before: str | None
    after: str | None
    follows: str = ""
    """The name of the passage that it came after."""


class Edit(Struct, frozen=True, kw_only=True):
    id: int = 0
    """0 for a save that changed nothing, and so was not recorded."""
    at: float
    person: str
    summary: str
    folder: str
    before: Entry
    """For a rename or a merge, the entry whose id went."""
    after: Entry
    differences: list[Difference] = []
    passages: list[Passage] = []
    reverts: int | None = None
    is_confirmed: bool = False
    """It is recorded before the files are written, and confirmed afterwards."""

    @property
    def subject(self) -> Subject:
        return self.after.subject


class Edits:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    def history(
        self, folder: Path, subject: Subject | None = None, limit: int = 50, skip: int = 0
    ) -> list[Edit]:
        """The latest first. An entry's includes what was done under its former ids."""
        query = sa.select(edits).where(edits.c.folder == str(folder.resolve()))
        query = query.order_by(edits.c.id.desc())
        if subject:
            latest = self._read(query.where(edits.c.subject == _key(subject)).limit(1))
            former = latest[0].after.fields.get("formerly", []) if latest else []
            ids = [subject.id, *([former] if isinstance(former, str) else former)]
            query = query.where(edits.c.subject.in_(_key(Subject(subject.kind, i)) for i in ids))
        return self._read(query.limit(limit).offset(skip))

    def find(self, id: int) -> Edit | None:
        found = self._read(sa.select(edits).where(edits.c.id == id)) if 0 < id < 2**31 else []
        return next(iter(found), None)

    def add(self, edit: Edit) -> Edit:
        """Until it is confirmed, its summary says that it may not have been made."""
        edit = msgspec.structs.replace(edit, summary=edit.summary + _UNCONFIRMED)
        with self._engine.begin() as connection:
            id = connection.execute(edits.insert().values(_row(edit)).returning(edits.c.id))
            return msgspec.structs.replace(edit, id=id.scalar_one())

    def confirm(self, edit: Edit) -> Edit:
        summary = edit.summary.removesuffix(_UNCONFIRMED)
        edit = msgspec.structs.replace(edit, summary=summary, is_confirmed=True)
        with self._engine.begin() as connection:
            connection.execute(edits.update().where(edits.c.id == edit.id).values(_row(edit)))
        return edit

    def discard(self, edit: Edit) -> None:
        with self._engine.begin() as connection:
            connection.execute(edits.delete().where(edits.c.id == edit.id))

    def is_mentioned(self, id: str, since: float) -> bool:
        """Whether a conversation, a review or a ticket has had this id in it since then."""
        in_json = msgspec.json.encode(id).decode()
        texts = (outcomes.c.offered, outcomes.c.state, outcomes.c.approved)
        holds = [column.contains(in_json, autoescape=True) for column in texts]
        places = (
            sa.exists().where(
                sa.or_(outcomes.c.heard >= since, outcomes.c.reviewed >= since),
                sa.or_(outcomes.c.fix == id, *holds),
            ),
            sa.exists().where(
                conversations.c.heard >= since,
                conversations.c.state.contains(in_json, autoescape=True),
            ),
            sa.exists().where(tickets.c.fix == id),
        )
        with self._engine.connect() as connection:
            return any(connection.scalar(sa.select(place)) for place in places)

    def _read(self, query: sa.Select[Any]) -> list[Edit]:
        with self._engine.connect() as connection:
            rows = connection.execute(query).mappings().all()
        return [
            msgspec.convert(
                msgspec.json.decode(row["content"]) | {name: row[name] for name in _COLUMNS}, Edit
            )
            for row in rows
        ]


def _key(subject: Subject) -> str:
    return f"{subject.kind}:{subject.id}"


def _row(edit: Edit) -> dict[str, Any]:
    content = msgspec.to_builtins(edit)
    row = {name: content.pop(name) for name in _COLUMNS}
    del row["id"]
    return row | {"subject": _key(edit.subject), "content": msgspec.json.encode(content).decode()}
