"""A knowledge base's entries as its files have them, to read or to change in memory."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from afp_engine import cache
from afp_engine.editing.encoding import encoded_like
from afp_engine.editing.operations import Clash
from afp_engine.errors import InputError, quoted
from afp_engine.knowledge import Cases, KnowledgeBase
from afp_engine.knowledge.articles import read_article
from afp_engine.knowledge.base import LEARNED_FILE
from afp_engine.knowledge.files import read_text, require_readable
from afp_engine.knowledge.yaml_editing import content_of, is_same, with_content
from afp_engine.knowledge.yaml_nodes import MAX_MEGABYTES
from afp_engine.store.edits import Entry, Kind, Subject

type Fields = dict[str, Any]

FILES: dict[Kind, str] = {
    "question": "questions.yml",
    "fix": "recommendations.yml",
    "notice": "notices.yml",
    "wording": "wording.yml",
}
OPTIONAL = ("notice", "wording")
CONDITIONS: dict[Kind, tuple[str, ...]] = {
    "question": ("requires",),
    "fix": ("only_if", "always_if"),
    "notice": ("when",),
}
"""The keys whose values map questions to the answers that they must have."""
FLAGS = ("escalate", "urgent", "withdrawn", "retest")
MAX_LABEL = 200


def read_entry(folder: Path, subject: Subject) -> Entry:
    """A former id gives today's entry. A new entry, or wording left as it is, has no fields."""
    contents = Contents(folder)
    entry = contents.entry(contents.today(subject))
    if subject.id and not entry.fields and subject.kind != "wording":
        raise InputError(
            f"there is no {subject.kind} {quoted(subject.id)}", "It may have been removed."
        )
    return entry


def all_cases(knowledge: KnowledgeBase) -> Cases:
    """The cases that the bot learns from, and the held-out ones, which must also still load."""
    held_out = [path for path in [knowledge.folder / "test.jsonl"] if path.exists()]
    learned = knowledge.folder / LEARNED_FILE
    return knowledge.read_cases(*knowledge.case_files, *held_out, learned=learned)


def listed(value: Any) -> list[Any]:
    """A list, of which a single item may be written alone."""
    return list(value) if isinstance(value, list | tuple) else [value] if value else []


def mapping(value: Any) -> Fields:
    """Anything else counts as empty here, and is left for the loader to report."""
    return value if isinstance(value, dict) else {}


def is_true(flag: Any) -> bool:
    return str(flag).lower() in ("true", "yes", "1")


def version_of(fields: Fields) -> str:
    """A hash that ignores the order of the entry's keys, but not that of a question's answers."""
    return cache.digest(msgspec.json.encode(sorted(fields.items()))) if fields else ""


def label(entry: Entry) -> str:
    """As in: the fix “Restart it”."""
    name = entry.fields.get("title") or entry.fields.get("ask") or entry.subject.id
    words = "".join(filter(str.isprintable, " ".join(str(name).split())))
    return f"the {entry.subject.kind} “{words[:MAX_LABEL]}{'…' * (len(words) > MAX_LABEL)}”"


class Source:
    """One YAML file. Its entries are replaced whole, since their old values are shared."""

    def __init__(self, folder: Path, kind: Kind) -> None:
        self.kind, self.path = kind, folder / FILES[kind]
        self.original: bytes | None = None
        self.read = ""
        if kind not in OPTIONAL or self.path.exists():
            require_readable(self.path, megabytes=MAX_MEGABYTES)
            self.original = self.path.read_bytes()
            self.read = read_text(self.path).replace("\r\n", "\n")
        self.base = self.read
        """The text that the entries are written into."""
        self.top = content_of(self.path, self.read)
        self.old = self.entries_in(self.read)
        self.entries = dict(self.old)

    @property
    def is_changed(self) -> bool:
        return not is_same(self.old, self.entries)

    def entries_in(self, text: str) -> dict[str, Fields]:
        top = content_of(self.path, text)
        if self.kind == "wording":
            return {id: {"text": sentence} for id, sentence in top.items()}
        return {id: mapping(fields) for id, fields in mapping(top.get(self.path.stem)).items()}

    def text(self, entries: Mapping[str, Fields]) -> str:
        content = dict(content_of(self.path, self.base))
        if self.kind == "wording":
            content = {id: fields["text"] for id, fields in entries.items()}
        elif entries or self.path.stem in content:
            content[self.path.stem] = entries or ""
        return with_content(self.path, self.base, content)

    def encoded(self, text: str) -> bytes | None:
        """None for an optional file that has nothing left in it."""
        if self.kind in OPTIONAL and text.strip() in ("", f"{self.path.stem}:"):
            return None
        return encoded_like(self.original or b"", self.read, text)


class Contents:
    """The entries of the knowledge base in `folder`. Each file is read when it is first needed.

    An operation changes the entries here, and `planning.plan` turns that into files to write.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.sources: dict[Kind, Source] = {}
        self.articles: dict[str, str | None] = {}
        """Those to write or, with None, to delete."""
        self.pictures: dict[str, bytes] = {}
        self.edited: dict[Subject, None] = {}
        """What the change is about, as against the entries that only refer to that."""

    def source(self, kind: Kind) -> Source:
        if kind not in self.sources:
            self.sources[kind] = Source(self.folder, kind)
        return self.sources[kind]

    def entries(self, kind: Kind) -> dict[str, Fields]:
        return self.source(kind).entries

    def entry(self, subject: Subject, *, old: bool = False) -> Entry:
        source = self.source(subject.kind)
        fields = dict((source.old if old else source.entries).get(subject.id, {}))
        if subject.kind == "fix" and isinstance(name := fields.get("article"), str) and name:
            if not old and name in self.articles:
                fields["markdown"] = self.articles[name]
            # A fix whose article is missing can be mended by writing its steps.
            elif os.path.exists(self.folder / name):
                fields["markdown"] = read_article(self.folder, name)
        return Entry(subject, msgspec.json.decode(msgspec.json.encode(fields)), version_of(fields))

    def today(self, subject: Subject) -> Subject:
        """The entry that has this id now, or that had it before a rename or a merge."""
        entries = self.entries(subject.kind)
        if subject.id in entries:
            return subject
        heirs = (id for id, entry in entries.items() if subject.id in listed(entry.get("formerly")))
        return Subject(subject.kind, next(heirs, subject.id))

    def require(self, subject: Subject, version: str) -> Entry:
        """The entry. Raises Clash unless it is at this version."""
        if (entry := self.entry(subject)).version != version:
            raise self.clash(subject)
        return entry

    def clash(self, subject: Subject) -> Clash:
        return Clash(self.entry(self.today(subject)))

    def ids(self, kind: Kind) -> Iterator[tuple[str, str]]:
        """Every present or former id, with today's."""
        for id, fields in self.entries(kind).items():
            yield from ((name, id) for name in (id, *listed(fields.get("formerly"))))

    def put(self, subject: Subject, fields: Fields) -> None:
        """With no fields, it is removed."""
        self.edited[subject] = None
        if fields:
            self.entries(subject.kind)[subject.id] = fields
        else:
            self.entries(subject.kind).pop(subject.id, None)

    def arrange(self, kind: Kind, order: list[str]) -> None:
        """Those that `order` leaves out go to the end."""
        source = self.source(kind)
        entries = source.entries
        source.entries = {id: entries[id] for id in order if id in entries} | entries
