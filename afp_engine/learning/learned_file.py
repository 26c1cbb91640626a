"""learned.jsonl: one case a line, each with an id that says where it came from."""

import fcntl
import json
import os
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from afp_engine import progress
from afp_engine.knowledge.base import LEARNED_FILE
from afp_engine.knowledge.writing import replace_file
from afp_engine.store.outcomes import ResolvedCase


class CaseLine(NamedTuple):
    id: str | None
    text: str


def line_of(id: str, case: ResolvedCase) -> CaseLine:
    return CaseLine(id, json.dumps({"id": id, **msgspec.to_builtins(case)}, ensure_ascii=False))


def case_in(line: CaseLine) -> ResolvedCase | None:
    """As it was written. None if the owner has edited it into another form."""
    try:
        return msgspec.json.decode(line.text, type=ResolvedCase)
    except msgspec.DecodeError:
        return None


def read_lines(path: Path) -> list[CaseLine]:
    """As they were written, so that a diff shows only what was learned."""
    if not path.exists():
        return []
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return [CaseLine(_id_in(text), text.rstrip("\n")) for text in file if not text.isspace()]


def text_of(lines: list[CaseLine]) -> str:
    return "".join(f"{line.text}\n" for line in lines)


def remove(folder: Path, ids: Collection[str], *, dry_run: bool = False) -> set[str]:
    """Returns those of the ids that had a case."""
    lines = read_lines(folder / LEARNED_FILE)
    kept = [line for line in lines if line.id not in ids]
    if len(kept) < len(lines) and not dry_run:
        replace_file(folder / LEARNED_FILE, text_of(kept))
    return {line.id for line in lines if line.id and line.id in ids}


def rewrite(folder: Path, change: Callable[[str], str], *, dry_run: bool = False) -> int:
    """Passes each line through `change`. Returns how many it changed."""
    lines = read_lines(folder / LEARNED_FILE)
    changed = [CaseLine(line.id, change(line.text)) for line in lines]
    if changed != lines and not dry_run:
        replace_file(folder / LEARNED_FILE, text_of(changed))
    return sum(old != new for old, new in zip(lines, changed, strict=True))


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Waits for any other process that is changing the learned cases. One that is killed lets go.

    The lock is on the folder itself, since a lock file would end up in the owner's repository.
    """
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            progress.report(f"Waiting for another run that is changing {LEARNED_FILE}")
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _id_in(text: str) -> str | None:
    try:
        id = msgspec.json.decode(text, type=dict).get("id")
    except msgspec.DecodeError:
        return None
    return None if id is None else str(id)
