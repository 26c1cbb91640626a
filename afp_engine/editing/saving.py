"""Writes a change and records it, so that neither happens without the other."""

import contextlib
import fcntl
import os
import time
from collections.abc import Iterator
from pathlib import Path

from afp_engine.editing.contents import Contents
from afp_engine.editing.drafts import unwritable
from afp_engine.editing.operations import Change, Operation, Revert, Write
from afp_engine.editing.planning import plan, read_bytes
from afp_engine.errors import InputError
from afp_engine.knowledge.scratch import PREFIX
from afp_engine.knowledge.writing import replace_file
from afp_engine.store.edits import Edit, Edits

_ATTEMPTS = 3


def save(folder: Path, operation: Operation, edits: Edits, person: str) -> Edit:
    """Validates an operation, writes its files, and records it in `edits` as made by `person`.

    Returns the record, whose id is 0 if there was nothing to change. Raises as `plan` does, and
    the files are then as they were.
    """
    with locked(folder):
        _settle(folder, edits)
        for _ in range(_ATTEMPTS):
            change = plan(folder, operation, edits)
            edit = Edit(
                at=time.time(),
                person=person,
                summary=change.summary,
                folder=str(folder.resolve()),
                before=change.before,
                after=change.after,
                differences=change.differences,
                passages=change.passages,
                reverts=operation.edit_id if isinstance(operation, Revert) else None,
            )
            if not change.writes:
                return edit
            edit = edits.add(edit)
            # A text editor takes no lock, and may have saved while the change was being checked.
            if all(read_bytes(folder / name) == old for name, old in change.originals.items()):
                return _commit(folder, change, edit, edits)
            edits.discard(edit)
    raise InputError("the files keep being changed by something else", "Save again in a moment.")


def _commit(folder: Path, change: Change, edit: Edit, edits: Edits) -> Edit:
    present, undo = dict(change.originals), []
    try:
        for name, content in change.writes:
            _write(folder, (name, content))
            undo.append((name, present[name]))
            present[name] = content
        return edits.confirm(edit)
    except Exception:
        # In reverse order, the files pass through the same valid states. If that fails too,
        # the record stays unconfirmed, and the next save settles it.
        for write in reversed(undo):
            _write(folder, write)
        edits.discard(edit)
        raise


def _write(folder: Path, write: Write) -> None:
    name, content = write
    path = folder / name
    try:
        if content is None:
            path.unlink(missing_ok=True)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, content)
    except OSError as error:
        raise unwritable(error) from None


def _settle(folder: Path, edits: Edits) -> None:
    """A crash leaves the last record unconfirmed. The files tell whether that edit was made."""
    for edit in edits.history(folder, limit=1):
        if not edit.is_confirmed:
            contents = Contents(folder)
            old = [d.before for d in edit.differences if not d.is_reference]
            if all(contents.entry(entry.subject) == entry for entry in old):
                edits.discard(edit)
            else:
                edits.confirm(edit)


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Holds off other saves, in any process.

    It is not the lock on the folder itself, which `afp learn` holds for minutes. Its file is
    removed afterwards, to keep it out of the owner's repository. `filelock` cannot do that.
    """
    path = folder / f"{PREFIX}editing.lock"
    while True:
        try:
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
        except OSError as error:
            raise unwritable(error) from None
        with os.fdopen(descriptor):
            fcntl.flock(descriptor, fcntl.LOCK_EX)
            # Whoever held it before has removed this file, so it is no longer the lock.
            if not os.fstat(descriptor).st_nlink:
                continue
            try:
                yield
                return
            finally:
                path.unlink(missing_ok=True)
