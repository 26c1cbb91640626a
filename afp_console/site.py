"""What every page works with."""

from pathlib import Path
from typing import TypedDict

from flask import abort, current_app, g, request
from msgspec.structs import replace
from sqlalchemy.engine import Engine

from afp_console.catalogue import Catalogue
from afp_console.follower import Follower, Live
from afp_console.learner import Learner
from afp_engine import State
from afp_engine.learning.topics import Topics
from afp_engine.store.outcomes import Outcome, Outcomes
from afp_engine.store.reviews import Reviews
from afp_engine.store.settings import StoreSettings
from afp_engine.store.statistics import Statistics
from afp_engine.store.tickets.queries import Tickets

PERIODS = (7, 30, 90, 365)
PAGE_SIZE = 25
MAX_PAGE = 100_000


class Paging(TypedDict):
    limit: int
    skip: int


class Site:
    def __init__(self, live: Live, engine: Engine, store: StoreSettings) -> None:
        self.live, self.engine, self.store = live, engine, store
        self.outcomes, self.reviews = Outcomes(engine), Reviews(engine)
        self.tickets = Tickets(engine)
        self.learner, self.topics = Learner(self.folder), Topics()
        self.files = Follower(live)

    @property
    def folder(self) -> Path:
        return self.live.desk.knowledge.folder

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


def catalogue() -> Catalogue:
    """The same throughout a request. One that may change something gets the files as they are."""
    if "catalogue" not in g:
        files = site().files
        g.catalogue = files.current() if request.method == "POST" else files.recent()
    found: Catalogue = g.catalogue
    return found


def period() -> int:
    days = request.args.get("days", type=int)
    return days if days and days in PERIODS else 30


def page_number() -> int:
    return min(max(request.args.get("page", 1, type=int), 1), MAX_PAGE)


def paging() -> Paging:
    """One more than a page, which tells whether there is a next."""
    return {"limit": PAGE_SIZE + 1, "skip": (page_number() - 1) * PAGE_SIZE}
