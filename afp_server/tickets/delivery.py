"""Carries each ticket, and then its updates in order, from the outbox to the destination."""

import asyncio
import time

from msgspec.structs import replace
from sqlalchemy import Engine

from afp_engine.store.jobs import Job
from afp_engine.store.tickets import answering, text
from afp_engine.store.tickets.dispatch import Dispatch
from afp_engine.store.tickets.queries import Tickets
from afp_engine.store.tickets.records import Entry, Line, Remote, Update
from afp_server.tickets.interface import Destination, Gone, NotTaken
from afp_server.workers import Refused, Retry

LOOK_AGAIN_SECONDS = 10


class Throttle:
    """Holds back all calls to a service after it has answered any of them with Retry-After."""

    def __init__(self) -> None:
        self._until = 0.0

    @property
    def seconds_left(self) -> float:
        return max(self._until - time.monotonic(), 0)

    def note(self, failure: Retry) -> None:
        self._until = max(self._until, time.monotonic() + (failure.seconds or 0))


class _Unsettled(Retry):
    """An earlier call may yet turn out to have taken effect."""


class Delivery:
    """The outbox's handler for tickets and their updates. Each arrives once, even after a time-out
    or a crash.

    Parameters
    ----------
    engine : Engine
        The database.
    destination : Destination
        Where they go.
    throttle : Throttle
        Shared with whatever else calls that destination.
    """

    def __init__(self, engine: Engine, destination: Destination, throttle: Throttle) -> None:
        self._engine, self._destination, self._throttle = engine, destination, throttle
        self._tickets = Tickets(engine)

    async def __call__(self, job: Job) -> None:
        if seconds := self._throttle.seconds_left:
            raise Retry(
                job.error or f"{self._destination.title} has asked us to wait", after=seconds
            )
        dispatch = Dispatch(self._engine, job.queue)
        entry, updates = await asyncio.to_thread(self._load, job.queue)
        update = next((each for each in updates if each.id == job.payload), None)
        if entry is None or not self._is_to_do(job, entry, update):
            return
        try:
            if not (entry.sent and await self._has_arrived(entry, update, dispatch)):
                await self._send(update, updates, dispatch)
        except _Unsettled:
            raise
        except (Retry, Refused) as failure:
            if isinstance(failure, Gone):
                closed = answering.Answer(status="closed")
                await asyncio.to_thread(answering.answer, self._engine, job.queue, closed)
                # The team has closed the ticket, so it need not hear that the user is done with it
                # too.
                if update and update.kind in ("solved", "withdrawn", "left"):
                    return
            if isinstance(failure, Retry):
                self._throttle.note(failure)
            is_final = isinstance(failure, Refused)
            await asyncio.to_thread(dispatch.note_error, str(failure), is_final=is_final)
            raise

    async def _send(self, update: Update | None, updates: list[Update], dispatch: Dispatch) -> None:
        if (entry := await asyncio.to_thread(dispatch.begin)) is None:
            return
        remote, done = None, [update] if update else []
        try:
            if update:
                await self._destination.append(entry, update)
                if update.kind == "note" and entry.remote and entry.remote.is_resolved:
                    # Record it as open, so that its next resolution is noticed however soon that
                    # comes.
                    remote = replace(entry.remote, is_resolved=False, version="")
            else:
                done = [] if self._destination.takes_updates else _unsent(updates)
                remote = await self._destination.create(_with_updates(entry, done))
        except NotTaken, Refused:
            await asyncio.to_thread(dispatch.note_not_taken)
            raise
        await asyncio.to_thread(dispatch.note_done, remote, [each.id for each in done])

    def _load(self, reference: str) -> tuple[Entry | None, list[Update]]:
        entry = self._tickets.find(reference)
        return entry, self._tickets.updates([entry])[reference] if entry else []

    def _is_to_do(self, job: Job, entry: Entry, update: Update | None) -> bool:
        """Whether the job is still undone.

        A crash may have come between a delivery and removing its job.
        """
        if job.payload == job.queue:
            return not entry.delivered
        # Version 0.1 did not record where a ticket went, but it was always to mail or the webhook.
        service = entry.remote.service if entry.remote else None
        is_there = service == self._destination.name or not (
            service or self._destination.has_replies
        )
        return bool(
            update and not update.delivered and is_there and self._destination.takes_updates
        )

    async def _has_arrived(self, entry: Entry, update: Update | None, dispatch: Dispatch) -> bool:
        """Whether the call that timed out, or that a crash cut off, took effect."""
        # Measure before looking, since a call that takes effect during the search may be missed.
        left = (entry.sent or 0) + self._destination.settle_seconds - time.time()
        remote: Remote | None = None if update else await self._destination.find(entry)
        if remote or (update and await self._destination.has(entry, update)):
            await asyncio.to_thread(dispatch.note_done, remote, [update.id] if update else [])
            return True
        if left > 0:
            raise _Unsettled(
                entry.error or "the last attempt was cut off", after=min(left, LOOK_AGAIN_SECONDS)
            )
        return False


def _unsent(updates: list[Update]) -> list[Update]:
    return [u for u in updates if u.delivered is None and u.kind not in answering.TEAM_KINDS]


def _with_updates(entry: Entry, updates: list[Update]) -> Entry:
    """The ticket with its updates added to the transcript, for a destination that takes no updates."""
    said = (Line("user", u.text if u.kind == "note" else text.update_body(u)) for u in updates)
    return replace(
        entry, ticket=replace(entry.ticket, transcript=[*entry.ticket.transcript, *said])
    )
