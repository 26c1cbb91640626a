"""Bots with an unsaved change in them."""

import contextlib
import secrets
import threading
from pathlib import Path

from afp_console.tasks import Task
from afp_engine import Helpdesk, InputError, progress
from afp_engine.editing import Edits, Operation, drafted, plan

MAX_DRAFTS = 3
LIFETIME_SECONDS = 3_600


class Drafts:
    """The latest few. Each has a folder until it is dropped, since pictures are read from there."""

    def __init__(self, folder: Path, edits: Edits) -> None:
        self._folder, self._edits = folder, edits
        self._kept: dict[str, tuple[Task[Helpdesk], contextlib.ExitStack, threading.Timer]] = {}
        self._changing, self._fitting = threading.RLock(), threading.Lock()

    def start(self, operation: Operation) -> str:
        id, folders = secrets.token_urlsafe(9), contextlib.ExitStack()
        timer = threading.Timer(LIFETIME_SECONDS, self._drop, [id])
        timer.daemon = True
        with self._changing:
            self._kept[id] = (Task(lambda: self._fit(id, operation, folders)), folders, timer)
            for old in list(self._kept)[:-MAX_DRAFTS]:
                self._drop(old)
        timer.start()
        return id

    def find(self, id: str) -> Task[Helpdesk] | None:
        with self._changing:
            return self._kept[id][0] if id in self._kept else None

    def _drop(self, id: str) -> None:
        with self._changing:
            if id in self._kept:
                job, folders, timer = self._kept.pop(id)
                timer.cancel()
                job.future.add_done_callback(lambda _: folders.close())

    def _fit(self, id: str, operation: Operation, folders: contextlib.ExitStack) -> Helpdesk:
        progress.report("Waiting for another draft")
        with self._fitting:
            if not self.find(id):
                raise InputError("newer drafts have taken this one's place", "Try it again.")
            progress.report("Fitting the bot to your change")
            change = plan(self._folder, operation, self._edits)
            desk = Helpdesk.load(folders.enter_context(drafted(self._folder, change)))
            desk.reader.prepare()
            return desk
