"""A three-way merge of the charts as they were, as they are, and the knowledge base."""

import json
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from rapidfuzz import fuzz

from afp_engine.knowledge.files import read_text
from afp_engine.knowledge.ledger import ImportedNode
from afp_engine.knowledge.writing import new_id, updated
from afp_engine.knowledge.yaml_editing import content_of, with_content
from afp_engine.mining.articles.merging.identity import digest

type Entry = dict[str, Any]

# The similarity, out of 100, from which a node counts as reworded. Its id alone is no proof,
# because authors reuse ids such as "C".
REWORDED = 60
# These are merged answer by answer.
_BY_ANSWER = ("answers", "next")
_MARKS: tuple[Callable[[ImportedNode], object], ...] = (
    lambda n: (n.chart, n.node, n.text, n.variant),
    lambda n: (n.chart, n.text, n.variant),
    lambda n: (n.chart, n.node, n.variant),
    lambda n: (n.text, n.variant),
)


class Listing:
    """questions.yml or recommendations.yml, and what is to change in it. It writes nothing."""

    def __init__(self, path: Path, known: Mapping[str, ImportedNode]) -> None:
        self.path, self.known, self._original = path, known, read_text(path)
        self._top = content_of(path, self._original)
        written: dict[str, Entry] = self._top.get(path.stem) or {}
        self._imported_as: dict[str, str] = {}
        """Each current or former id in the file → the id that its entry was imported with."""
        for id, entry in written.items():
            former = entry.get("formerly") or []
            names = [id, *([former] if isinstance(former, str) else former)]
            self._imported_as |= dict.fromkeys(names, next((n for n in names if n in known), id))
        self._in_file = {self._imported_as[id]: id for id in written}
        self.present = {id: written[name] for id, name in self._in_file.items()}
        """An entry that the owner has renamed is here under the id that it was imported with."""
        self.imported: dict[str, ImportedNode] = {}
        self.entries: dict[str, Entry] = {}
        self.changes: dict[str, Entry] = {}
        self.removed: list[str] = []
        self.conflicts: dict[str, list[str]] = {}
        self._earlier: dict[str, str] = {}

    def identify[K](self, nodes: Mapping[K, ImportedNode], taken: Collection[str]) -> dict[K, str]:
        """The id of each node: the one that it had, or a new one."""
        earlier, free = dict[K, str](), dict(self.known)
        for mark in _MARKS:
            waiting: dict[object, list[str]] = {}
            for id, old in free.items():
                waiting.setdefault(mark(old), []).append(id)
            for at, node in nodes.items():
                for id in waiting.get(mark(node), ()) if at not in earlier else ():
                    if id in free and fuzz.token_set_ratio(free[id].text, node.text) >= REWORDED:
                        earlier[at] = id
                        del free[id]
                        break
        ids, used = {}, {*taken, *self._imported_as, *self.known}
        for at, node in nodes.items():
            # A question that has lost an answer gets a new id, or cases with that answer would not
            # load.
            is_same = at in earlier and {*self.known[earlier[at]].answers} <= {*node.answers}
            used.add(id := earlier[at] if is_same else new_id(node.text, used))
            ids[at], self.imported[id], self._earlier[id] = id, node, earlier.get(at, id)
        return ids

    def is_deleted(self, id: str) -> bool:
        """Whether the owner deleted an entry.

        One without hashes was never written, as a run was interrupted.
        """
        earlier = self._earlier.get(id, id)
        return earlier not in self._imported_as and bool(self.known.get(earlier, _NEW).hashes)

    def imported_id(self, id: str) -> str:
        return self._imported_as.get(id, id)

    def names_of(self, ids: Collection[str]) -> list[str]:
        """All the ids that cases may know these entries by."""
        return [name for name, id in self._imported_as.items() if id in ids]

    def follow(
        self,
        id: str,
        entry: Entry,
        *,
        is_gone: Callable[[Any], bool],
        as_imported: Callable[[Any], Any],
    ) -> None:
        """Merges a chart's entry into the file, keeping the fields that the owner has edited.

        `is_gone` says whether a value names something that the owner has deleted. `as_imported`
        undoes the owner's renames in a value, since a rename elsewhere is no edit of this entry.
        """
        theirs, earlier = _parts(entry), self._earlier[id]
        self.imported[id].hashes = {name: _hash(value) for name, value in theirs.items()}
        is_merged = self.imported_id(earlier) != earlier
        if self.is_deleted(id) or (is_merged and id == earlier):
            return
        base = self.known.get(earlier, _NEW).hashes if earlier in self.present else {}
        ours = _parts(self.present.get(earlier, {}))
        renamed = ours.get("former_answers", {})
        base, ours, theirs = (_renamed(parts, renamed) for parts in (base, ours, theirs))
        if id != earlier:
            # Drop the former ids: old cases may hold an answer that this question no longer has.
            ours.pop("formerly", None)
        merged = dict(ours)
        for name in {**theirs, **base}:
            old, new = base.get(name, ""), _hash(theirs.get(name))
            own = _hash(as_imported(ours.get(name)) if name.startswith("next/") else ours.get(name))
            if new in (old, own):
                continue
            if own != old:
                self.conflicts.setdefault(id, []).append(name.replace("/", " for "))
            elif name in theirs and not is_gone(theirs[name]):
                merged[name] = theirs[name]
            else:
                merged.pop(name, None)
        whole, before = _whole(merged), self.present.get(id)
        if before is None:
            self.entries[id] = whole
        elif changes := {
            name: whole.get(name, "")
            for name in {**whole, **before}
            if _hash(whole.get(name)) != _hash(before.get(name))
        }:
            self.changes[id] = changes

    @property
    def gone(self) -> list[str]:
        """The entries that no chart has any more."""
        return [id for id in self.known if id not in self.imported and id in self.present]

    @property
    def outcome(self) -> dict[str, Entry]:
        kept = (id for id in self.present if id not in self.removed)
        return {id: self.present[id] | self.changes.get(id, {}) for id in kept} | self.entries

    def pending(self) -> dict[str, ImportedNode]:
        """What to record before the file is written, so that a crash leads to no duplicates."""
        return {id: replace(self.imported[id], hashes={}) for id in self.entries} | {**self.known}

    def text(self) -> str:
        listing = {
            self._in_file[id]: updated(entry, self.changes[id]) if id in self.changes else entry
            for id, entry in self.present.items()
            if id not in self.removed
        }
        content = {**self._top, self.path.stem: listing | self.entries}
        return with_content(self.path, self._original, content)


_NEW = ImportedNode("", "", "")


def _parts(entry: Entry) -> Entry:
    parts: Entry = {}
    for name, value in entry.items():
        if name == "answers" and isinstance(value, list):
            value = dict.fromkeys(value, "")
        if name in _BY_ANSWER and value:
            parts |= {f"{name}/{answer}": each for answer, each in value.items()}
        elif value:
            parts[name] = value
    return parts


def _renamed(parts: Entry, answers: Mapping[str, str]) -> Entry:
    """The entry with the owner's names for its answers. Of two merged answers, only one is kept."""
    renamed: Entry = {}
    for name, value in parts.items():
        field, _, answer = name.partition("/")
        if answer in answers:
            renamed.setdefault(f"{field}/{answers[answer]}", value)
        else:
            renamed[name] = value
    return renamed


def _whole(parts: Entry) -> Entry:
    entry: Entry = {}
    for name, value in parts.items():
        field, _, answer = name.partition("/")
        entry[field] = entry.get(field, {}) | {answer: value} if answer else value
    return entry


def _hash(value: Any) -> str:
    return digest(json.dumps(value, ensure_ascii=False, sort_keys=True)) if value else ""
