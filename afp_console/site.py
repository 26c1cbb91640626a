"""What every page works with."""

import contextlib
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol, TypedDict

from flask import abort, current_app, request
from msgspec.structs import replace
from sqlalchemy.engine import Engine

from afp_console.learner import Learner
from afp_engine import Helpdesk, InputError, State
from afp_engine.knowledge import Recommendation
from afp_engine.knowledge.recommendations import read_recommendations
from afp_engine.learning.topics import Topics
from afp_engine.store.outcomes import Outcome, Outcomes
from afp_engine.store.reviews import Reviews
from afp_engine.store.settings import StoreSettings
from afp_engine.store.statistics import Statistics
from afp_engine.store.tickets.queries import Tickets

PERIODS = (7, 30, 90, 365)
PAGE_SIZE = 25
MAX_PAGE = 100_000
PATIENCE_SECONDS = 0.03


class Live(Protocol):
    """A helpdesk that follows edits to its folder."""

    desk: Helpdesk
    is_edit_rejected: bool


class Paging(TypedDict):
    limit: int
    skip: int


class _FixesFile:
    """Thousands of fixes take longer to read than a page may, so they are read on the side."""

    def __init__(self, path: Path) -> None:
        self._path, self._reading = path, threading.Lock()
        self._stamp: tuple[int, int] | None = None
        self._fixes: Mapping[str, Recommendation] = {}

    def fixes(self, *, wait: bool) -> Mapping[str, Recommendation]:
        """Without `wait`, they may be as last read. There are none while the file has a mistake."""
        if self._present_stamp() != self._stamp and self._reading.acquire(blocking=wait):
            reader = threading.Thread(target=self._read, daemon=True)
            reader.start()
            reader.join(None if wait else PATIENCE_SECONDS)
        return self._fixes

    def _read(self) -> None:
        try:
            if (stamp := self._present_stamp()) != self._stamp:
                fixes = {}
                with contextlib.suppress(OSError, InputError):
                    fixes = read_recommendations(self._path)
                self._fixes, self._stamp = fixes, stamp
        finally:
            self._reading.release()

    def _present_stamp(self) -> tuple[int, int] | None:
        with contextlib.suppress(OSError):
            status = self._path.stat()
            return status.st_mtime_ns, status.st_size
        return None


class Site:
    def __init__(self, live: Live, engine: Engine, store: StoreSettings) -> None:
        self.live, self.engine, self.store = live, engine, store
        self.outcomes, self.reviews = Outcomes(engine), Reviews(engine)
        self.tickets = Tickets(engine)
        self.learner, self.topics = Learner(self.folder), Topics()
        self._file = _FixesFile(self.folder / "recommendations.yml")

    @property
    def folder(self) -> Path:
        return self.live.desk.knowledge.folder

    @property
    def fixes(self) -> Mapping[str, Recommendation]:
        """From the file, so that a fix written a moment ago can be picked before the refit."""
        return self._file.fixes(wait=False) or self.live.desk.knowledge.recommendations

    def fix(self, id: str) -> Recommendation | None:
        """By its id or a former one."""
        fixes = self.fixes
        return fixes.get(id) or fixes.get(self.live.desk.knowledge.fix_id(id))

    def picked_fix(self, id: str) -> Recommendation:
        self._file.fixes(wait=True)
        if not (fix := self.fix(id)):
            raise InputError("no fix is picked", "Pick the one that solved it.")
        if fix.withdrawn:
            raise InputError(f"the fix “{fix.title}” has been withdrawn", "Pick another.")
        return fix

    def outcome(self, id: str) -> Outcome:
        """Its state is in today's ids."""
        if not (found := self.outcomes.find(id) or self.outcomes.turned_away(id)):
            abort(404, "There is no such conversation or ticket.")
        return replace(
            found, state=State.from_json(found.state.to_json(), self.live.desk.knowledge)
        )

    def statistics(self) -> Statistics:
        return Statistics(self.engine, period())


def site() -> Site:
    found: Site = current_app.extensions["afp"]
    return found


def period() -> int:
    days = request.args.get("days", type=int)
    return days if days and days in PERIODS else 30


def page_number() -> int:
    return min(max(request.args.get("page", 1, type=int), 1), MAX_PAGE)


def paging() -> Paging:
    """One more than a page, which tells whether there is a next."""
    return {"limit": PAGE_SIZE + 1, "skip": (page_number() - 1) * PAGE_SIZE}
