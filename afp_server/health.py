"""GET /health: 200 if this replica can hold a conversation, and otherwise 503."""

import asyncio
from collections.abc import Awaitable
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse

from afp_engine.store import database
from afp_engine.store.jobs import Jobs
from afp_engine.store.tickets import rows
from afp_engine.store.tickets.queries import Tickets
from afp_server.channels.interface import Context
from afp_server.settings.server import Settings
from afp_server.tickets.service import TicketService

TIMEOUT_SECONDS = 3
_COUNTS = (
    "tickets_waiting",
    "tickets_failed",
    "tickets_old",
    "messages_waiting",
    "replies_waiting",
)


class Health:
    """Checks the database and Rasa, and counts the work that is waiting.

    Parameters
    ----------
    settings : Settings
        Gives the age at which an open ticket counts as old.
    context : Context
        The parts that are checked.
    tickets : TicketService
        Says whether the team's replies can be read.
    is_rasa_edit_rejected : bool
        Whether Rasa runs its last good model, because the project's files could not be trained.
    """

    def __init__(
        self,
        settings: Settings,
        context: Context,
        tickets: TicketService,
        *,
        is_rasa_edit_rejected: bool,
    ) -> None:
        self._engine, self._live, self._rasa = context.engine, context.live, context.rasa
        self._tickets, self._transcript_days = tickets, settings.store.transcript_days
        self._is_rasa_edit_rejected = is_rasa_edit_rejected
        self._check: asyncio.Future[dict[str, int] | None] | None = None

    async def report(self, _: Request) -> JSONResponse:
        # Anyone may ask, so callers share a check that is under way and cannot pile up writes.
        if self._check is None or self._check.done():
            self._check = asyncio.ensure_future(_attempt(asyncio.to_thread(self._check_database)))
        waiting, rasa = await asyncio.gather(
            asyncio.shield(self._check), _attempt(self._rasa.ping())
        )
        is_well = bool(waiting and rasa)
        report: dict[str, Any] = {
            "status": "ok" if is_well else "failing",
            "database": "ok" if waiting else "failing",
            "rasa": "ok" if rasa else "failing",
            # It is part of this process.
            "action_server": "ok",
            "knowledge_base": "last edit rejected" if self._live.is_edit_rejected else "ok",
            "rasa_files": "last edit rejected" if self._is_rasa_edit_rejected else "ok",
            "team_replies": "ok" if self._tickets.can_read_replies() else "failing",
            **(waiting or dict.fromkeys(_COUNTS)),
        }
        return JSONResponse(report, 200 if is_well else 503)

    def _check_database(self) -> dict[str, int]:
        database.check_writable(self._engine)
        backlog = Tickets(self._engine).backlog(self._transcript_days)
        messages = sum(Jobs.inbox(self._engine).count().values())
        outgoing = Jobs.outbox(self._engine).count()
        replies = sum(
            n for kind, n in outgoing.items() if kind not in (rows.DELIVERY_JOB, rows.LOOKUP_JOB)
        )
        return dict(zip(_COUNTS, (*backlog, messages, replies), strict=True))


async def _attempt[T](check: Awaitable[T]) -> T | None:
    try:
        return await asyncio.wait_for(check, TIMEOUT_SECONDS)
    except Exception:
        return None
