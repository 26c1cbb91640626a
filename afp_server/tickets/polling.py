"""Reads replies and resolutions back from the team's helpdesk."""

import asyncio
import contextlib
import logging

from sqlalchemy import Engine
from sqlalchemy.exc import SQLAlchemyError

from afp_engine.learning.resolutions import answer_ticket
from afp_engine.messages import TicketStatus
from afp_engine.store.tickets import answering
from afp_engine.store.tickets.queries import Tickets
from afp_engine.store.tickets.records import Entry
from afp_server.locks import BusyError, Locks
from afp_server.project.knowledge import LiveDesk
from afp_server.tickets.delivery import Throttle
from afp_server.tickets.interface import Destination, News
from afp_server.workers import Refused, Retry

logger = logging.getLogger(__name__)


class Poller:
    """Asks the destination for news of open tickets, and stores it."""

    def __init__(
        self, engine: Engine, live: LiveDesk, destination: Destination, throttle: Throttle
    ) -> None:
        self._engine, self._live = engine, live
        self._destination, self._throttle = destination, throttle
        self.error: str | None = None
        """Why the last round failed, if it did."""

    async def run(self, locks: Locks, seconds: float) -> None:
        while True:
            # One replica at a time, so that older news cannot overwrite newer.
            with contextlib.suppress(BusyError, SQLAlchemyError):
                async with locks.hold("poll"):
                    await self.poll()
            await asyncio.sleep(max(seconds, self._throttle.seconds_left))

    async def poll(self) -> None:
        found = await asyncio.to_thread(Tickets(self._engine).to_poll, self._destination.name)
        entries = {entry.ticket.reference: entry for entry in found}
        try:
            async for news in self._destination.poll(found):
                await asyncio.to_thread(self._store, entries[news.reference], news)
        except (Retry, Refused) as failure:
            if isinstance(failure, Retry):
                self._throttle.note(failure)
            if str(failure) != self.error:
                logger.warning("The team's replies could not be read: %s", failure)
            self.error = str(failure)
        except Exception as error:
            logger.exception("The team's replies could not be read")
            self.error = type(error).__name__
        else:
            self.error = None

    def _store(self, entry: Entry, news: News) -> None:
        status: TicketStatus | None = None
        # Apply only a status that changed there, since the user may have resolved or reopened it
        # here.
        if news.remote is None:
            status = "closed"
        elif entry.remote and news.remote.is_resolved != entry.remote.is_resolved:
            status = "resolved" if news.remote.is_resolved else "open"
        replies = [answering.reply(c.id, c.text, c.author) for c in news.replies if c.text.strip()]
        given = answering.Answer(
            replies=replies, status=status, resolution=news.resolution, remote=news.remote
        )
        answer_ticket(self._engine, self._live.desk, news.reference, given)
