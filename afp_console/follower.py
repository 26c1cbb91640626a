"""Keeps the catalogue in step with the files, whoever edits them."""

import contextlib
import os
import threading
from concurrent.futures import wait
from typing import Protocol

from afp_console.catalogue import Catalogue
from afp_console.tasks import Task
from afp_engine import Helpdesk, InputError
from afp_engine.editing.contents import FILES
from afp_engine.knowledge import KnowledgeBase

PATIENCE_SECONDS = 0.03

type Stamps = dict[str, tuple[int, int, int]]
"""Each file's time of change, size and inode."""


class Live(Protocol):
    """A helpdesk that follows edits to its folder."""

    desk: Helpdesk
    is_edit_rejected: bool


class Follower:
    """Reads the files again, on a thread, when they have changed.

    The bot follows the same files, but serves an edit only once it has refitted, which can take
    minutes. While the files have a mistake, the last catalogue that could be read stays in use.
    """

    def __init__(self, live: Live) -> None:
        self._live, self._served = live, live.desk.knowledge
        self._catalogue, self._seen = Catalogue(self._served), self._stamps()
        self._catalogue.prepare()
        self._lock = threading.Lock()
        self._reading: Task[None] | None = None
        self._is_outdated = False

    def recent(self) -> Catalogue:
        """For showing. If a reading takes longer than a page may, this is the one before it."""
        if reading := self._read_if_changed():
            wait([reading.future], PATIENCE_SECONDS)
        return self._catalogue

    def current(self) -> Catalogue:
        """For deciding and saving. It waits until the files have been read as they are now."""
        while reading := self._read_if_changed():
            wait([reading.future])
        return self._catalogue

    def reload(self) -> Catalogue:
        """For a caller that has changed the knowledge base, perhaps only in an article."""
        with self._lock:
            self._is_outdated = True
        return self.current()

    def _read_if_changed(self) -> Task[None] | None:
        """Returns the reading that is under way, or None if the catalogue is up to date."""
        with self._lock:
            if self._reading and not self._reading.future.done():
                return self._reading
            served, stamps = self._live.desk.knowledge, self._stamps()
            # There may be thousands of articles, so it is left to the bot to watch those.
            if served is not self._served and served.digest != self._catalogue.knowledge.digest:
                self._is_outdated = True
            self._served = served
            if self._is_outdated or stamps != self._seen:
                self._is_outdated, self._seen = False, stamps
                self._reading = Task(self._read)
                return self._reading
            return None

    def _read(self) -> None:
        with contextlib.suppress(InputError):
            catalogue = Catalogue(KnowledgeBase.read(self._served.folder))
            catalogue.prepare()
            self._catalogue = catalogue

    def _stamps(self) -> Stamps:
        stamps = {}
        for name in FILES.values():
            with contextlib.suppress(OSError):
                status = os.stat(self._served.folder / name)
                stamps[name] = (status.st_mtime_ns, status.st_size, status.st_ino)
        return stamps
