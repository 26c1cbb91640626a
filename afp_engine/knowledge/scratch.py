"""A folder for drafts beside their destination, so that one rename puts them in place."""

import contextlib
import fcntl
import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

PREFIX = ".afp-"
# A new folder is not locked yet, so an empty one counts as abandoned only after this long.
YOUNG_SECONDS = 60


@contextlib.contextmanager
def scratch_in(parent: Path, purpose: str) -> Iterator[Path]:
    """A temporary folder in `parent` that is private, hidden from a running bot, and ignored by
    git.

    One that a killed process leaves behind is removed by the next call for the same parent.
    """
    remove_abandoned(parent)
    with (
        tempfile.TemporaryDirectory(dir=parent, prefix=f"{PREFIX}{purpose}-") as name,
        _locked(Path(name)),
    ):
        (Path(name) / ".gitignore").write_text("*\n")
        yield Path(name)


def abandoned(parent: Path) -> Iterator[Path]:
    for folder in (*parent.glob(f"{PREFIX}import-*/"), *parent.glob(f"{PREFIX}draft-*/")):
        with contextlib.suppress(OSError):
            if any(folder.iterdir()) or time.time() - folder.stat().st_mtime > YOUNG_SECONDS:
                with _locked(folder):
                    pass
                yield folder


def remove_abandoned(parent: Path) -> None:
    for folder in abandoned(parent):
        shutil.rmtree(folder, ignore_errors=True)


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Locks the folder. Raises OSError if another process has it locked."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    finally:
        os.close(descriptor)
