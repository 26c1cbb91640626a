"""Puts another knowledge base in the place of one that is being served, and keeps the old one.

The folder itself stays, with its hidden files: it may be a mount point or a repository, and its
writers lock it.
"""

import contextlib
import shutil
import time
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path

import msgspec

from afp_engine import cache
from afp_engine.errors import InputError
from afp_engine.knowledge.scratch import scratch_in

KNOWLEDGE, TESTS = "knowledge", "conversations"
_KEPT, _RECORD, _MARK = "replaced", "record.json", ".replaced"


class Kept(msgspec.Struct):
    """A saved copy of a knowledge base, from before it was replaced."""

    name: str
    """The name of the copy's folder."""
    origin: str
    at: float
    person: str
    deed: str


class Archive:
    """The earlier versions of one knowledge base, which are kept in the data folder."""

    def __init__(self, data: Path, folder: Path) -> None:
        self._root, self._folder = data / _KEPT, folder

    def path(self, kept: Kept) -> Path:
        return self._root / kept.name

    def versions(self) -> list[Kept]:
        """Newest first."""
        found = []
        for path in self._root.glob(f"*/{_RECORD}"):
            with contextlib.suppress(OSError, msgspec.DecodeError):
                kept = msgspec.json.decode(path.read_bytes(), type=Kept)
                found.append(msgspec.structs.replace(kept, name=path.parent.name))
        ours = (kept for kept in found if kept.origin == str(self._folder.resolve()))
        return sorted(ours, key=lambda kept: -kept.at)

    def replace(self, new: Path, person: str, deed: str, *, tests: Iterable[Path]) -> Kept:
        """Puts `new` in place, and archives the old version with its `tests`.

        The caller holds the folder's lock.
        """
        folder, now, tests = self._folder, time.time(), list(tests)
        name = datetime.fromtimestamp(now).strftime("%Y-%m-%d-%H%M%S-%f")[:-3]
        kept = Kept(name, str(folder.resolve()), now, person, deed)
        try:
            with scratch_in(folder, "import") as scratch:
                copy_knowledge(new, scratch / "new")
                (scratch / "new" / _MARK).write_text(f"{name}\n")
                self._keep(kept, tests)
                _swap(folder, scratch / "new", scratch / "old")
        except OSError as error:
            raise InputError(
                f"the knowledge base was not changed ({error.strerror or error})",
                "Check that this folder and the data folder are writable, and have room.",
                file=folder,
            ) from None
        for file in tests:
            with contextlib.suppress(OSError):
                file.unlink()
        return kept

    def _keep(self, kept: Kept, tests: list[Path]) -> None:
        """Copies the old version.

        Its record is written last, so that a partial copy is never listed.
        """
        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
        (self._root / ".gitignore").write_text("*\n")
        home = self.path(kept)
        copy_knowledge(self._folder, home / KNOWLEDGE)
        for file in tests:
            copy = home / TESTS / file.relative_to(tests_beside(self._folder))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(file, copy)
        (home / _RECORD).write_bytes(msgspec.json.encode(kept))


def tests_beside(folder: Path) -> Path:
    """Where a project has its conversation tests, if `folder` is in its data/."""
    return folder.absolute().parent.parent / "tests" / TESTS


def kept_knowledge(data: Path) -> list[Path]:
    return list(data.glob(f"{_KEPT}/*/{KNOWLEDGE}"))


def last_replacement(folder: Path) -> bytes:
    """A mark that changes with each replacement, by which a running bot tells one from a
    half-written edit.
    """
    try:
        return (folder / _MARK).read_bytes()
    except OSError:
        return b""


def copy_knowledge(folder: Path, target: Path) -> None:
    """Links are followed, so that changing the copy never changes the original."""
    target.mkdir(parents=True)
    for path in _contents(folder):
        if path.is_dir():
            shutil.copytree(path, target / path.name, ignore_dangling_symlinks=True)
        elif path.is_file():
            shutil.copy2(path, target / path.name)


def state_of(folder: Path) -> str:
    """A fingerprint that changes whenever a file in the folder does."""
    files = sorted(file for path in _contents(folder) for file in (path, *path.rglob("*")))
    found = ((file, file.stat()) for file in files if file.is_file())
    return cache.digest(*(f"{file!r} {s.st_mtime_ns} {s.st_size}" for file, s in found))


def _contents(folder: Path) -> Iterator[Path]:
    return folder.glob("[!.]*")


def _swap(folder: Path, new: Path, old: Path) -> None:
    """Swaps the contents using only renames, which are quick and can be undone."""
    old.mkdir()
    moves = [(path, old / path.name) for path in _contents(folder)]
    moves += [(path, folder / path.name) for path in (*_contents(new), new / _MARK)]
    with contextlib.ExitStack() as undo:
        for source, target in moves:
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()
