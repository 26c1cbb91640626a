"""The masked threads that were pulled from one helpdesk, so that none has to be fetched twice."""

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from afp_engine import SetupError
from afp_engine.mining.sources.threads import Thread
from afp_engine.store.settings import FOLDER_VARIABLE


class Archive:
    """The threads that were fetched so far, kept so that a later run need not fetch them again."""

    def __init__(self, path: Path) -> None:
        self.path, self.threads = path, dict[str, Thread]()
        path.touch(mode=0o600)
        with path.open("rb+") as file:
            for line in file:
                if not line.endswith(b"\n"):
                    # An earlier run was killed while writing this line, so remove it.
                    file.truncate(file.tell() - len(line))
                    break
                # One that is damaged is fetched again.
                with contextlib.suppress(msgspec.DecodeError, UnicodeDecodeError):
                    thread = msgspec.json.decode(line, type=Thread)
                    self.threads[str(thread.id)] = thread

    def add(self, threads: Sequence[Thread]) -> None:
        with self.path.open("ab") as file:
            file.write(msgspec.json.Encoder().encode_lines(threads))
            file.flush()
            os.fsync(file.fileno())
        self.threads |= {str(thread.id): thread for thread in threads}


@contextlib.contextmanager
def opened(data_folder: Path, url: str) -> Iterator[Archive]:
    """Opens and locks the archive for one helpdesk, in a private folder that git ignores."""
    folder = data_folder / "threads"
    with contextlib.ExitStack() as stack:
        try:
            data_folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            (folder / ".gitignore").write_text("*\n")
            stack.enter_context(FileLock(folder / "sync.lock", timeout=0))
            site = re.sub(r"[^\w.-]+", "_", url.partition("//")[2])
            archive = Archive(folder / f"{site}.jsonl")
        except Timeout:
            raise SetupError("Another `afp sync` is running. Wait for it to end.") from None
        except OSError as error:
            raise SetupError(
                f"Cannot keep threads in {folder} ({error.strerror}). "
                f"Set {FOLDER_VARIABLE} to a writable folder."
            ) from None
        yield archive
