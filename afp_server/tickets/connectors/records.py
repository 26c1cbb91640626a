"""A ticket and its comments as a helpdesk reports them, in one form for all three."""

from collections.abc import Sequence
from email.utils import mktime_tz, parsedate_tz
from typing import NamedTuple

import httpx

QUIET_SECONDS = 3


class Record(NamedTuple):
    """A ticket as the service has it."""

    id: str
    number: str
    version: str
    status: str
    """In the service's own terms."""
    is_resolved: bool
    is_closed: bool = False
    """It takes no more comments."""
    is_ours: bool = False
    """The bot filed it."""
    subject: str = ""
    description: str = ""
    """Empty if the service keeps the description as the first comment."""
    category: str = ""
    resolution: str = ""
    """Empty where the service has no field for it."""
    requester: str = ""
    assignee: str = ""
    followers: tuple[str, ...] = ()
    """Other end users who can comment. Like the two above, they are the service's user ids."""
    names: tuple[str, ...] = ()
    """The names of people whom its text may mention, for masking."""


class Message(NamedTuple):
    """One comment or note on a ticket."""

    id: str
    author: str
    text: str
    is_agents: bool
    is_public: bool


class Page(NamedTuple):
    """Part of a listing. `cursor` leads to the next part, and is empty after the last."""

    records: Sequence[Record]
    cursor: str
    """Of the next page. Empty after the last."""


def version(stamp: str, changed: float, response: httpx.Response) -> str:
    """A ticket's timestamp, or "" if it is so recent that another change could share it."""
    now = parsedate_tz(response.headers.get("date", ""))
    return stamp if now and mktime_tz(now) - changed >= QUIET_SECONDS else ""
