"""Changing a knowledge base's files without disturbing what its owner wrote in them."""

import contextlib
import os
import re
import shutil
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from afp_engine.errors import InputError
from afp_engine.knowledge.files import read_text
from afp_engine.knowledge.scratch import scratch_in
from afp_engine.knowledge.yaml_editing import content_of, dumped, indented, with_content

ID_CHARACTERS = 48


def replace_file(path: Path, content: str | bytes) -> None:
    """Writes a file atomically, so that a crash leaves either the old content or the new."""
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
        raise _unwritable(path, error) from None
    # Sync the folder too, or a power cut could keep a later file and lose this one. Not every file
    # system supports it.
    with contextlib.suppress(OSError), contextlib.ExitStack() as stack:
        stack.callback(os.close, folder := os.open(path.parent, os.O_RDONLY))
        os.fsync(folder)


def _unwritable(path: Path, error: OSError) -> InputError:
    cause = f"cannot write this file ({error.strerror})"
    return InputError(cause, "Make its folder writable.", file=path)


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
        raise _unwritable(path, error) from None


def new_id(title: str, taken: Collection[str]) -> str:
    stem = "_".join(re.findall(r"[^\W_]+", title.casefold()))[:ID_CHARACTERS].rstrip("_") or "item"
    ids = (f"{stem}_{number}" if number > 1 else stem for number in range(1, len(taken) + 2))
    return next(id for id in ids if id not in taken)


def entries_text(entries: Mapping[str, Any], indent: int = 2) -> str:
    """YAML for what stands under `questions:` or `recommendations:`, a blank line before each."""
    margin = " " * indent
    blocks = (indented(dumped({id: entry}), margin) for id, entry in entries.items())
    return "".join(f"\n{margin}{block}\n" for block in blocks)


def with_entries(path: Path, entries: Mapping[str, Any], text: str | None = None) -> str:
    """A file's text, by default as it is on disk, with more entries at the end of its list."""
    text = read_text(path) if text is None else text
    return _with_listing(path, text, {**_listing(path, text), **entries})


def with_changes(path: Path, text: str, changes: Mapping[str, Mapping[str, Any]]) -> str:
    """`text` with these keys of these entries set, or removed if empty."""
    entries = _listing(path, text).items()
    listing = {id: updated(entry, changes[id]) if id in changes else entry for id, entry in entries}
    return _with_listing(path, text, listing)


def with_key_renamed(path: Path, text: str, ids: Collection[str], old: str, new: str) -> str:
    """`text` with one key of each of these entries renamed where it stands."""
    listing = dict(_listing(path, text))
    for id in ids:
        listing[id] = {new if key == old else key: value for key, value in listing[id].items()}
    return _with_listing(path, text, listing)


def updated(fields: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """`fields` with `changes` applied. An empty value removes its key."""
    merged = {**fields, **changes}
    return {key: value for key, value in merged.items() if value or key not in changes}


def _listing(path: Path, text: str) -> Mapping[str, Any]:
    return content_of(path, text).get(path.stem) or {}


def _with_listing(path: Path, text: str, listing: Mapping[str, Any]) -> str:
    return with_content(path, text, {**content_of(path, text), path.stem: listing})
