"""What the three connectors share: the order of the calls, and what counts as a reply."""

import asyncio
import contextlib
import random
from abc import abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from datetime import date
from itertools import batched
from typing import final

from msgspec.structs import replace

from afp_engine.store.tickets.records import Entry, Remote, Update
from afp_engine.text.contacts import addresses
from afp_server.tickets.connectors import marks
from afp_server.tickets.connectors.client import Client, Denied, Json, Login
from afp_server.tickets.connectors.records import Message, Page, Record
from afp_server.tickets.interface import Comment, Destination, Gone, News, NotTaken
from afp_server.workers import Refused, Retry

WRITE_TIMEOUTS = 4
"""A create or an append makes several requests, and is given this many time-outs in all."""
MAX_FAILURES_IN_A_ROW = 10

type Probe = Callable[[], Awaitable[Sequence[str]]]
"""Returns what is missing, or raises `Denied`."""


class Connector(Destination):
    """The base class for a helpdesk service in which agents answer. A subclass makes the service's
    calls, and this class holds the rules that all share.
    """

    has_replies = True
    batch_size = 100
    settle_timeouts = 2 * WRITE_TIMEOUTS

    def __init__(self, url: str, login: Login, timeout: float) -> None:
        self.url, self.settle_seconds = url, self.settle_timeouts * timeout
        self._client, self._timeout = Client(self.title, url, login, timeout), timeout

    @final
    async def create(self, entry: Entry) -> Remote:
        async with self._writing():
            return await self._create(entry, _address(entry.ticket.contact))

    @final
    async def find(self, entry: Entry) -> Remote | None:
        with self._client.parsing():
            return await self._find(entry)

    @final
    async def append(self, entry: Entry, update: Update) -> None:
        async with self._writing():
            record = await self._existing(entry)
            if record.is_closed:
                raise self._gone(record.number, "is closed")
            address = _address(update.text) if update.kind == "contact" else ""
            await self._append(record, update, address)

    @final
    async def has(self, entry: Entry, update: Update) -> bool:
        with self._client.parsing():
            messages = await self._messages(await self._existing(entry))
        return any(update.id in marks.updates_in(message.text) for message in messages)

    @final
    async def poll(self, entries: Sequence[Entry]) -> AsyncIterator[News]:
        """News of these tickets.

        One that cannot be read is skipped, and its error is raised at the end.
        """
        filed = [
            (entry.ticket.reference, entry.remote)
            for entry in entries
            if entry.remote and entry.remote.service == self.name
        ]
        # Shuffle, or a poll that is cut short each time would never reach the last tickets.
        random.shuffle(filed)
        failure, in_a_row = None, 0
        for batch in batched(filed, self.batch_size, strict=False):
            with self._client.parsing():
                records = {r.id: r for r in await self._read_many([r.id for _, r in batch])}
            for reference, remote in batch:
                record = records.get(remote.id)
                if record and record.version and record.version == remote.version:
                    continue
                try:
                    with self._client.parsing():
                        news = await self._news(reference, remote, record)
                except (Retry, Refused) as error:
                    failure, in_a_row = error, in_a_row + 1
                    if _asks_to_wait(error) or in_a_row == MAX_FAILURES_IN_A_ROW:
                        raise
                else:
                    in_a_row = 0
                    yield news
        if failure:
            raise failure

    @final
    async def check(self) -> None:
        missing: list[str] = []
        for probe in self._probes():
            try:
                with self._client.parsing():
                    missing += await probe()
            except Denied as denial:
                missing.append(lacking(denial.permission))
        if missing:
            raise Refused(f"{self.title}: {'; '.join(dict.fromkeys(missing))}")

    @final
    async def solved(self, since: date, cursor: str = "") -> Page:
        """The tickets solved on that day or later. It may hold older ones too."""
        with self._client.parsing():
            page = await self._solved(since, cursor)
        return Page([record for record in page.records if record.is_resolved], page.cursor)

    @final
    async def thread(self, record: Record) -> list[Message]:
        """Everything that was written on a ticket, from its description on, with internal notes."""
        opening = [Message("", "", record.description, False, True)] * bool(record.description)
        with self._client.parsing():
            return opening + await self._messages(record, with_notes=True)

    @final
    async def exists(self, record: Record) -> bool:
        with self._client.parsing():
            return await self._read(record.id) is not None

    async def close(self) -> None:
        await self._client.close()

    @abstractmethod
    async def _create(self, entry: Entry, address: str) -> Remote:
        """Creates the ticket. It must not raise `NotTaken` once the ticket exists."""

    @abstractmethod
    async def _find(self, entry: Entry) -> Remote | None: ...

    @abstractmethod
    async def _append(self, record: Record, update: Update, address: str) -> None:
        """Adds an update. `address` is the new requester's, if any.

        Write the comment last, because it is the one step that cannot safely be repeated.
        """

    @abstractmethod
    async def _read(self, id: str) -> Record | None:
        """The ticket, or None if it is certainly deleted."""

    @abstractmethod
    async def _read_many(self, ids: Sequence[str]) -> list[Record]:
        """The tickets with these ids. Some may be left out, and are then read one by one."""

    @abstractmethod
    async def _messages(self, record: Record, *, with_notes: bool = False) -> list[Message]:
        """Oldest first. Internal notes may be among them even if they are not asked for."""

    @abstractmethod
    async def _solved(self, since: date, cursor: str) -> Page: ...

    @abstractmethod
    def _probes(self) -> Sequence[Probe]: ...

    def _records(self, items: Iterable[Json], parse: Callable[[Json], Record]) -> list[Record]:
        """Parses the items, and skips any that are malformed."""
        records = []
        for item in items:
            with contextlib.suppress(Retry), self._client.parsing():
                records.append(parse(item))
        return records

    def _gone(self, number: str, state: str = "was deleted") -> Gone:
        return Gone(f"{self.title} ticket {number} {state}")

    async def _existing(self, entry: Entry) -> Record:
        if not entry.remote or entry.remote.service != self.name:
            raise Gone(f"{entry.ticket.reference} was not filed in {self.title}")
        if not (record := await self._read(entry.remote.id)):
            raise self._gone(entry.remote.number)
        return record

    async def _news(self, reference: str, remote: Remote, record: Record | None) -> News:
        if not (record := record or await self._read(remote.id)):
            return News(reference, None)
        # Read after the status, so that a ticket is never resolved without its last reply.
        messages = marks.without_ours(await self._messages(record))
        replies = [
            Comment(message.id, message.author, message.text)
            for message in messages
            if message.is_public and message.is_agents and message.text
        ]
        now = replace(
            remote, number=record.number, version=record.version, is_resolved=record.is_resolved
        )
        return News(reference, now, replies, resolution(record, messages))

    @contextlib.asynccontextmanager
    async def _writing(self) -> AsyncIterator[None]:
        """Limits a whole write's time, so that nothing is sent once it counts as settled."""
        try:
            async with asyncio.timeout(WRITE_TIMEOUTS * self._timeout):
                with self._client.parsing():
                    yield
        except TimeoutError:
            raise Retry(f"{self.title} did not answer in time") from None


def resolution(record: Record, messages: Sequence[Message]) -> str:
    """A resolved ticket's resolution: the service's field, or an agent's last comment."""
    last = next((m.text for m in reversed(messages) if m.is_agents and m.text), "")
    return record.resolution or last if record.is_resolved else ""


def is_end_user(author: str, record: Record, account: str) -> bool:
    """Whether a comment's author is the user.

    Our own `account` is not, even where it is the requester.
    """
    is_listed = author == record.requester or author in record.followers
    return is_listed and author not in (account, record.assignee)


def lacking(permission: str) -> str:
    return f"the account lacks permission to {permission}"


def _address(contact: str) -> str:
    return next(iter(addresses(contact)), "")


def _asks_to_wait(error: Exception) -> bool:
    return isinstance(error, NotTaken) or (isinstance(error, Retry) and bool(error.seconds))
