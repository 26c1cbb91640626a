"""Changing a knowledge base's files without disturbing what its owner wrote in them."""

import json
import os
import re
import shutil
import textwrap
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import yaml

from afp_engine.errors import InputError
from afp_engine.knowledge.files import read_text
from afp_engine.knowledge.scratch import scratch_in
from afp_engine.knowledge.yaml_hashes import protect
from afp_engine.knowledge.yaml_nodes import Node, parse_yaml

ID_CHARACTERS = 48


def replace_file(path: Path, content: str | bytes) -> None:
    """All or nothing: a crash leaves the file as it was."""
    path = path.resolve()
    try:
        with scratch_in(path.parent, "draft") as scratch:
            with (draft := scratch / path.name).open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    except OSError as error:
        raise InputError(
            f"cannot write this file ({error.strerror})", "Make its folder writable.", file=path
        ) from None


def replace_files(folder: Path, files: Mapping[str, bytes | Path], *, sync: bool = True) -> None:
    """Writes or copies each in turn, by its path in the folder. A crash leaves none half written.

    `sync` waits for the disk after each, which a folder that is itself a draft can do without.
    """
    path = folder
    try:
        with scratch_in(folder, "draft") as scratch:
            for name, content in files.items():
                (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
                with (draft := scratch / "file").open("wb") as file:
                    file.write(content.read_bytes() if isinstance(content, Path) else content)
                    if sync:
                        file.flush()
                        os.fsync(file.fileno())
                draft.replace(path)
    except OSError as error:
        raise InputError(
            f"cannot write this file ({error.strerror})", "Make its folder writable.", file=path
        ) from None


def new_id(title: str, taken: Collection[str]) -> str:
    stem = "_".join(re.findall(r"[^\W_]+", title.casefold()))[:ID_CHARACTERS].rstrip("_") or "item"
    ids = (f"{stem}_{number}" if number > 1 else stem for number in range(1, len(taken) + 2))
    return next(id for id in ids if id not in taken)


def entries_text(entries: Mapping[str, Any], indent: int = 2) -> str:
    """YAML for what stands under `questions:` or `recommendations:`, a blank line before each."""
    blocks = (
        yaml.dump({id: entry}, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1000)
        for id, entry in entries.items()
    )
    return "".join(f"\n{textwrap.indent(block, ' ' * indent)}" for block in blocks)


def with_entries(path: Path, entries: Mapping[str, Any], text: str | None = None) -> str:
    """A file's text, by default as it is on disk, with more entries at the end of its list."""
    lines = (read_text(path) if text is None else text).replace("\r\n", "\n").split("\n")
    top = parse_yaml(path, "\n".join(lines)).mapping("the file")
    listing = top[path.stem]
    old = listing.mapping(path.stem)
    indent = _indent(lines, next(iter(old.values()))) if old else 2
    end = min((node.line - 1 for node in top.values() if node.line > listing.line), default=None)
    head, tail = "\n".join(lines[:end]).rstrip(), "\n".join(lines[end:]) if end else ""
    text = f"{head}\n{entries_text(entries, indent)}{tail}"
    if list(_listing(path, text)) != [*old, *entries]:
        raise _not_extensible(path)
    return text


def with_field(path: Path, text: str, id: str, key: str, value: str) -> str:
    """`text` with one more line in an entry."""
    lines, fields = text.split("\n"), _listing(path, text)[id].mapping(id)
    first = min(fields.values(), key=lambda node: node.line)
    if key in fields:
        return text
    ending = "\r" * lines[first.line - 1].endswith("\r")
    lines.insert(first.line - 1, f"{' ' * _indent(lines, first)}{key}: {value}{ending}")
    if key not in _listing(path, changed := "\n".join(lines))[id].mapping(id):
        raise _not_extensible(path)
    return changed


def with_value(path: Path, text: str, id: str, key: str, value: str) -> str:
    """`text` with one key of an entry set to a plain value, in block or flow style."""
    # Our own nodes know their lines only. `protect` moves no character.
    entry: Any = yaml.compose(protect(text, yaml.BaseLoader), yaml.BaseLoader)
    for name in (path.stem, id):
        if not (pair := _pair(entry, name)):
            raise _not_extensible(path)
        entry = pair[1]
    if pair := _pair(entry, key):
        start, end, rest = pair[0].start_mark.index, pair[1].end_mark.index, ""
    else:
        first = entry.value[0][0].start_mark
        newline = "\r\n" if "\r\n" in text else "\n"
        start = end = first.index
        rest = ", " if entry.flow_style else newline + " " * first.column
    # An alias has the place of its anchor, which is further up.
    if end < start:
        raise InputError(f"'{key}' of '{id}' is an alias", "Write its value out.", file=path)
    return f"{text[:start]}{key}: {value}{rest}{text[end:]}"


def with_changes(path: Path, text: str, changes: Mapping[str, Mapping[str, Any]]) -> str:
    """`text` with these keys of these entries set, or removed if empty. Every comment stays."""
    root: Any = yaml.compose(protect(text, yaml.CBaseLoader), yaml.CBaseLoader)
    listing = next(value for key, value in root.value if key.value == path.stem)
    edits = [
        _edit(path, text, entry, key, value)
        for id, entry in listing.value
        for key, value in changes.get(id.value, {}).items()
    ]
    pieces, done = [], 0
    for start, end, replacement in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [text[done:start], replacement]
        done = end
    return "".join([*pieces, text[done:]])


def _edit(path: Path, text: str, entry: Any, key: str, value: Any) -> tuple[int, int, str]:
    """The span of `text` to replace, and its replacement."""
    margin = " " * entry.value[0][0].start_mark.column
    if entry.flow_style:
        new = f"{key}: {json.dumps(value, ensure_ascii=False)}"
    else:
        new = entries_text({key: value}, len(margin)).strip() if value else ""
    if not (pair := _pair(entry, key)):
        if entry.flow_style:
            return (start := entry.value[0][0].start_mark.index), start, f"{new}, "
        end = max(end for _, end in _spans(text, entry))
        end = line_end if (line_end := text.find("\n", end)) >= 0 else len(text)
        return end, end, f"\n{margin}{new}" * bool(new)
    start, spans = pair[0].start_mark.index, [*_spans(text, pair[0]), *_spans(text, pair[1])]
    # An alias has the place of its anchor, which is further up.
    if (end := spans[-1][1]) < start:
        raise InputError(f"a value of '{key}' is an alias", "Write it out.", file=path)
    between = "\n".join(text[before[1] : after[0]] for before, after in pairwise(spans))
    comments = "".join(f"{comment}\n{margin}" for comment in re.findall(r"#.*", between))
    if not (comments or new) and text[end : end + 1] in ("\n", ""):
        start = text.rfind("\n", 0, start)
    return start, end, comments + new


def _spans(text: str, node: Any) -> Iterator[tuple[int, int]]:
    """Where its values stand. A block's own end would take in the comments that follow it."""
    if isinstance(node, yaml.ScalarNode) or node.flow_style:
        start = node.start_mark.index
        yield start, start + len(text[start : node.end_mark.index].rstrip())
    else:
        for item in node.value:
            for child in item if isinstance(item, tuple) else [item]:
                yield from _spans(text, child)


def with_key_renamed(path: Path, text: str, ids: Collection[str], old: str, new: str) -> str:
    """`text` with one key of each of these entries renamed where it stands."""
    lines, entries = text.split("\n"), _listing(path, text)
    for id in ids:
        row = entries[id].mapping(id)[old].line - 1
        lines[row] = re.sub(rf"""(["']?)\b{old}\1(?=\s*:)""", new, lines[row], count=1)
    return "\n".join(lines)


def _pair(mapping: yaml.Node, key: str) -> tuple[yaml.Node, yaml.Node] | None:
    return next((pair for pair in mapping.value if pair[0].value == key), None)


def _listing(path: Path, text: str) -> dict[str, Node]:
    try:
        return parse_yaml(path, text).mapping("the file")[path.stem].mapping(path.stem)
    except InputError:
        raise _not_extensible(path) from None


def _not_extensible(path: Path) -> InputError:
    return InputError(
        "nothing can be added to this file as it is laid out",
        "Write one key a line, not within {braces}.",
        file=path,
    )


def _indent(lines: list[str], node: Node) -> int:
    return len(lines[node.line - 1]) - len(lines[node.line - 1].lstrip())


class _Dumper(yaml.SafeDumper):
    """Our reader takes every scalar for text, so `yes` and `1.10` need no quotes."""

    yaml_implicit_resolvers: dict[Any, Any] = {}

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    style = "|" if "\n" in text else "'" if text in ("null", "~", "<<") else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(bool, lambda dumper, flag: _represent_text(dumper, str(flag).lower()))
# Tuples are the short lists, which read best on one line.
_Dumper.add_representer(
    tuple, lambda dumper, items: dumper.represent_sequence("tag:yaml.org,2002:seq", items, True)
)
