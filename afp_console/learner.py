"""Learning in a process of its own, so that fitting never slows a page."""

import os
from functools import partial
from pathlib import Path

from afp_console.jobs import Job, Status
from afp_engine.learning.update import Update, learn_reviewed
from afp_engine.store import database
from afp_engine.store.reviews import Reviews
from afp_engine.store.settings import StoreSettings


class Learner:
    def __init__(self, folder: Path) -> None:
        self._folder, self._job = folder, Job[Update]("Learning")

    @property
    def status(self) -> Status[Update]:
        return self._job.status

    def start(self, person: str, *, force: bool) -> None:
        """Does nothing while a run is under way."""
        call = partial(_learn, self._folder, person, force=force)
        self._job.start(lambda: self._job.in_own_process(call))

    def stop(self) -> None:
        self._job.stop()


def _learn(folder: Path, person: str, *, force: bool) -> Update:
    reviews = Reviews(database.connect(StoreSettings.read(os.environ)))
    return learn_reviewed(folder, reviews, person, force=force)
