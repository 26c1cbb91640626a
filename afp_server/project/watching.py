"""Waits for a folder's files to change."""

import os
import threading
from collections.abc import Iterator
from pathlib import Path

import watchfiles

RESCAN_SECONDS = 4
_STEP_MILLISECONDS = 200


def possible_changes(folder: Path, stopped: threading.Event) -> Iterator[None]:
    """Yields whenever the files are worth looking at again, until `stopped` is set.

    That is when the system reports a change, and every `RESCAN_SECONDS` besides: it reports nothing
    for a volume that another machine writes to, or for a link that is pointed elsewhere.
    """
    while not stopped.is_set():
        try:
            watched = os.stat(folder)
            for _ in watchfiles.watch(
                folder.resolve(),
                watch_filter=None,
                step=_STEP_MILLISECONDS,
                stop_event=stopped,
                rust_timeout=int(RESCAN_SECONDS * 1000),
                yield_on_timeout=True,
                ignore_permission_denied=True,
            ):
                yield
                if not os.path.samestat(watched, os.stat(folder)):
                    # The name now stands for another folder, which needs a watch of its own.
                    break
        # The folder is missing for now, or the system has no watch left to give.
        except OSError, RuntimeError:
            if not stopped.wait(RESCAN_SECONDS):
                yield
