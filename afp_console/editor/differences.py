"""Two versions of an entry, field by field and word by word."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from afp_console.editor.workshop import today
from afp_console.site import catalogue
from afp_engine.editing.contents import CONDITIONS, FLAGS, is_true, listed

LABELS = {
    "title": "Title",
    "ask": "Question",
    "text": "Text",
    "markdown": "Steps",
    "url": "Link",
    "notes": "Notes for the team",
    "escalate": "A person has to act",
    "only_if": "Only if",
    "always_if": "Always if",
    "after": "Only after",
    "requires": "Asked only if",
    "when": "Shown when",
    "formerly": "Former ids",
    "article": "File of the steps",
}
CONTEXT_WORDS = 25
_CONDITIONS = {key for keys in CONDITIONS.values() for key in keys}
_WORD = re.compile(r"\n|[^\S\n]*\S+|[^\S\n]+")

type Marked = list[tuple[str, bool]]
"""Runs of text, and whether the other version lacks each."""


class Difference(NamedTuple):
    label: str
    old: Marked
    new: Marked


def differences(old: Mapping[str, Any], new: Mapping[str, Any]) -> list[Difference]:
    if bool(old.get("markdown")) != bool(new.get("markdown")):
        # Plain steps that became an article, or the other way round, are compared as one field.
        old, new = (
            {**each, "text": "", "markdown": each.get("markdown") or each.get("text")}
            for each in (old, new)
        )
    texts = {key: [_readable(key, each.get(key)) for each in (old, new)] for key in {**old, **new}}
    return [
        Difference(label(key), *_marked(before, after))
        for key, (before, after) in texts.items()
        if before != after
    ]


def label(key: str) -> str:
    return LABELS.get(key) or key.replace("_", " ").capitalize()


def _readable(key: str, value: Any) -> str:
    if not value:
        return ""
    rows = catalogue().rows
    if key == "after":
        ids = listed(value)
        value = [row.title if (row := rows["fix"].get(today("fix", id).id)) else id for id in ids]
    if key in _CONDITIONS and isinstance(value, Mapping):
        found = {id: rows["question"].get(today("question", id).id) for id in value}
        return "\n".join(
            f"{row.title if row else id} → {_inline(value[id], ' or ')}"
            for id, row in found.items()
        )
    if isinstance(value, Mapping):
        return "\n".join(f"{name}: {_inline(each)}".strip(": ") for name, each in value.items())
    if key in FLAGS:
        return "Yes" if is_true(value) else ""
    return _inline(value, "\n").strip()


def _inline(value: Any, between: str = ", ") -> str:
    if isinstance(value, Mapping):
        return between.join(f"{name} {_inline(each)}" for name, each in value.items())
    return between.join(map(_inline, value)) if isinstance(value, list | tuple) else str(value)


def _marked(before: str, after: str) -> tuple[Marked, Marked]:
    a, b = _WORD.findall(before), _WORD.findall(after)
    runs = Indel.opcodes(a, b).as_list()
    return (
        list(_runs((a[start:end], tag != "equal") for tag, start, end, _, _ in runs)),
        list(_runs((b[start:end], tag != "equal") for tag, _, _, start, end in runs)),
    )


def _runs(runs: Iterator[tuple[list[str], bool]]) -> Iterator[tuple[str, bool]]:
    for words, differs in runs:
        is_long = not differs and len(words) > 3 * CONTEXT_WORDS
        shown = [*words[:CONTEXT_WORDS], " […] ", *words[-CONTEXT_WORDS:]] if is_long else words
        if shown:
            yield "".join(shown), differs
