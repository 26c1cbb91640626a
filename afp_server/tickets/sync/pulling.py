"""Fetches solved tickets and their comments, waiting whenever the service asks."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import date
from functools import partial
from itertools import batched

from afp_engine import progress
from afp_engine.knowledge import Settings
from afp_engine.language.facts.zero_shot import ZeroShotMatcher
from afp_engine.mining.sources import threads
from afp_server.retries import retrying
from afp_server.tickets.connectors.base import Connector, resolution
from afp_server.tickets.connectors.records import Message, Record
from afp_server.tickets.delivery import Throttle
from afp_server.tickets.sync.archive import Archive
from afp_server.workers import MAX_BACKOFF_SECONDS, Refused, Retry

AT_ONCE = 4
SAVED_EVERY = 100
ATTEMPTS = 6
MAX_WAITS = 100
"""For one call. A wait that the service asks for is not counted as an attempt."""


class Puller:
    """Reads from one connector, at most `AT_ONCE` tickets at a time."""

    def __init__(self, connector: Connector) -> None:
        self._connector, self._slots = connector, asyncio.Semaphore(AT_ONCE)
        self._throttle = Throttle()

    async def solved(self, since: date) -> list[Record]:
        """Lists all solved tickets first, since a cursor would expire while their comments are read."""
        records, cursor = dict[str, Record](), ""
        while True:
            progress.report(f"Listing the tickets solved in {self._connector.title}")
            page = await self._patiently(partial(self._connector.solved, since, cursor))
            records |= {record.id: record for record in page.records}
            if not (cursor := page.cursor):
                return list(records.values())

    async def fetch(self, records: Sequence[Record], archive: Archive) -> None:
        """Fetches the tickets' threads, and masks them before they are written to the archive."""
        matcher = ZeroShotMatcher(Settings())
        batches = list(batched(records, SAVED_EVERY, strict=False))
        for batch in progress.track(batches, "Reading their comments"):
            tasks = [asyncio.create_task(self._messages(record)) for record in batch]
            try:
                conversations = await asyncio.gather(*tasks)
            finally:
                for task in tasks:
                    task.cancel()
            found = [
                (r, said) for r, said in zip(batch, conversations, strict=True) if said is not None
            ]
            names = {name for r, said in found for name in (*r.names, *(m.author for m in said))}
            with progress.listening(lambda *_: None):
                archive.add(threads.anonymised([_thread(*each) for each in found], names, matcher))

    async def _messages(self, record: Record) -> list[Message] | None:
        """None if it was deleted since it was listed."""
        async with self._slots:
            try:
                return await self._patiently(partial(self._connector.thread, record))
            except Refused:
                if await self._patiently(partial(self._connector.exists, record)):
                    raise
                return None

    async def _patiently[T](self, call: Callable[[], Awaitable[T]]) -> T:
        """Backs off after a failure. A rate limit is waited out within each such attempt."""
        after_failures = retrying(attempts=ATTEMPTS, first_wait=1, longest_wait=MAX_BACKOFF_SECONDS)
        after_limits = retrying(attempts=MAX_WAITS)

        async def attempt() -> T:
            return await after_limits(self._note_limit, self._after_limit, call)

        return await after_failures(_is_failure, attempt)

    async def _after_limit[T](self, call: Callable[[], Awaitable[T]]) -> T:
        # A limit is the account's, so every call waits.
        while seconds := self._throttle.seconds_left:
            await asyncio.sleep(seconds)
        return await call()

    def _note_limit(self, error: BaseException) -> bool:
        if not isinstance(error, Retry) or error.seconds is None:
            return False
        progress.report(f"{error}, so waiting {error.seconds:.0f} s")
        self._throttle.note(error)
        return True


def _is_failure(error: BaseException) -> bool:
    if is_failure := isinstance(error, Retry) and error.seconds is None:
        progress.report(f"{error}, so trying again")
    return is_failure


def _thread(record: Record, messages: Sequence[Message]) -> threads.Thread:
    return threads.Thread(
        id=record.id,
        category=record.category,
        subject=record.subject,
        resolution=resolution(record, messages),
        messages=[
            threads.Message("agent" if m.is_agents else "customer", m.text, not m.is_public)
            for m in messages
        ],
    )
