"""What every destination of tickets does: mail, the webhook, and each helpdesk's connector."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from afp_engine.store.tickets.records import Entry, Remote, Update
from afp_server.workers import Refused, Retry


class NotTaken(Retry):
    """The call certainly had no effect, as after a 429. After a plain `Retry`, it may have."""


class Gone(Refused):
    """The ticket was deleted or archived there, and takes nothing more."""


class Comment(NamedTuple):
    """An agent's public reply on a ticket."""

    id: str
    author: str
    text: str
    """Plain text."""


class News(NamedTuple):
    """A ticket's state at its destination, as a poll found it."""

    reference: str
    remote: Remote | None
    """As it is now. None if the ticket is gone."""
    replies: Sequence[Comment] = ()
    """All the agents' public comments, oldest first: no internal note, none that we appended, and
    none that the requester wrote."""
    resolution: str = ""
    """What the agents recorded as the solution. It is never shown to the user."""


class Destination(ABC):
    """Each call makes one attempt, and raises `Retry` or `Refused`. The outbox does the retrying.

    A call that timed out or was cut off by a crash may have taken effect. Before it is repeated,
    `find` or `has` is asked, until `settle_seconds` after that call began.
    """

    name: str
    title: str
    """For messages, such as "Zendesk"."""
    takes_updates = True
    has_replies = False
    """Whether agents answer there, so that `poll` has something to report."""
    settle_seconds = 0.0

    @abstractmethod
    async def create(self, entry: Entry) -> Remote: ...

    @abstractmethod
    async def append(self, entry: Entry, update: Update) -> None:
        """Adds one of the user's updates to `entry.remote`."""

    async def find(self, entry: Entry) -> Remote | None:
        """The ticket that an earlier `create` made, if any.

        Without a search, it is sent again with the same key.
        """
        return None

    async def has(self, entry: Entry, update: Update) -> bool:
        return False

    async def poll(self, entries: Sequence[Entry]) -> AsyncIterator[News]:
        """News of those that may have changed since their `remote.version`."""
        nothing: Sequence[News] = ()
        for news in nothing:
            yield news

    async def check(self) -> None:
        """Tests the credentials without filing anything. `Refused` names what is missing."""
        return

    async def close(self) -> None:
        return
