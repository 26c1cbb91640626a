"""What can be asked for, and what comes of it. A `version` is that of the entry as it was read."""

from typing import Any

from msgspec import Struct

from afp_engine.errors import InputError
from afp_engine.store.edits import Difference, Entry, Passage, Subject


class Set(Struct, frozen=True, tag=True):
    """Only the given keys change, and an empty value removes one. A new entry has no id or version.

    A question's `former_answers` are added to those that it has.
    """

    subject: Subject
    fields: dict[str, Any]
    version: str
    pictures: dict[str, bytes] = {}
    """By the name that the "markdown" shows each under."""


class Rename(Struct, frozen=True, tag=True):
    subject: Subject
    new_id: str
    version: str


class Merge(Struct, frozen=True, tag=True):
    subject: Subject
    into: str
    version: str
    into_version: str


class Revert(Struct, frozen=True, tag=True):
    edit_id: int


type Operation = Set | Rename | Merge | Revert
type Write = tuple[str, bytes | None]
"""A file's path in the knowledge base, and its content. None: there is no such file."""


class Change(Struct, frozen=True):
    summary: str
    before: Entry
    after: Entry
    differences: list[Difference]
    passages: list[Passage]
    writes: list[Write]
    """In an order that leaves the old meaning or the new one after each."""
    originals: dict[str, bytes | None]
    """The files that it was worked out from."""

    @property
    def subject(self) -> Subject:
        return self.after.subject

    @property
    def files(self) -> dict[str, bytes | None]:
        """Those that end up different. None at all if there is nothing to change."""
        final = dict(self.writes)
        return {name: new for name, new in final.items() if new != self.originals.get(name)}


class Clash(InputError):
    """The entry is no longer as it was when the change was made."""

    def __init__(self, theirs: Entry) -> None:
        self.theirs = theirs
        happened = "changed" if theirs.fields else "removed"
        super().__init__(
            f"someone has {happened} this {theirs.subject.kind} in the meantime",
            "Nothing was saved. Look at it as it is now, and then make your change again.",
        )
