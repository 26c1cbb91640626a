"""The team's side of a ticket: from a connector, the console or a signed call."""

import time
from typing import get_args

import sqlalchemy as sa
from msgspec import Struct

from afp_engine.messages import TeamUpdateKind, TicketStatus
from afp_engine.store.jobs import NewJob, enqueue
from afp_engine.store.schema import outbox, outcomes, tickets
from afp_engine.store.tickets import rows
from afp_engine.store.tickets.records import Entry, Remote, Update

MAX_REPLY_CHARACTERS = 20_000
TEAM_KINDS: tuple[TeamUpdateKind, ...] = get_args(TeamUpdateKind)
_KIND_OF: dict[TicketStatus, TeamUpdateKind] = {
    "open": "reopened",
    "resolved": "resolved",
    "closed": "closed",
}


class Answer(Struct, frozen=True, kw_only=True):
    replies: list[Update] = []
    """One whose id has been seen before is left out."""
    status: TicketStatus | None = None
    resolution: str = ""
    fix: str | None = None
    author: str = ""
    remote: Remote | None = None
    id: str = ""
    """With this, an answer that is sent twice counts once."""


def answer(engine: sa.Engine, reference: str, given: Answer) -> Entry | None:
    """Stores it whole, and queues it for the chat. Returns the ticket as it was before."""
    with engine.begin() as connection:
        if (entry := rows.lock(connection, reference)) is None:
            return None
        seen = {update.id for update in rows.updates_of(connection, [reference])[reference]}
        news = list({u.id: u for u in given.replies if u.id not in seen}.values())
        id = f"S-{given.id}" if given.id else rows.new_update_id()
        if given.status and id not in seen:
            news += _set_status(connection, entry, given, given.status, id)
        for update in news:
            rows.add_update(connection, reference, update)
        if given.remote:
            rows.change(connection, reference, remote=rows.encode(given.remote))
        if entry.in_chat and any(update.delivered is None for update in news):
            job = NewJob(rows.NEWS_JOB, f"{rows.NEWS_JOB}:{reference}", reference)
            enqueue(connection, outbox, [job])
    return entry


def reply(id: str, text: str, author: str) -> Update:
    """`id` is the sender's own, and gets a prefix so that it cannot be one of ours."""
    # PostgreSQL refuses a NUL.
    text, author = (part.replace("\0", "").strip() for part in (text, author))
    if len(text) > MAX_REPLY_CHARACTERS:
        text = f"{text[:MAX_REPLY_CHARACTERS]}…"
    return Update(f"R-{id}", "reply", text, time.time(), " ".join(author.split())[:100])


def _set_status(
    connection: sa.Connection, entry: Entry, given: Answer, status: TicketStatus, id: str
) -> list[Update]:
    reference, now = entry.ticket.reference, time.time()
    if status == "resolved":
        resolution = given.resolution.replace("\0", "")[:MAX_REPLY_CHARACTERS]
        rows.change(connection, reference, resolution=resolution, fix=given.fix)
        if entry.status != "withdrawn":
            _return_to_review(connection, reference)
    if entry.status in (status, "withdrawn", "closed"):
        return []
    rows.change(connection, reference, status=status)
    # Helpdesks archive what is solved after a while, which is no news to the user.
    is_news = not (status == "closed" and entry.status == "resolved")
    return [Update(id, _KIND_OF[status], "", now, given.author, None if is_news else now)]


def _return_to_review(connection: sa.Connection, reference: str) -> None:
    """To the top of the queue, even if it was dismissed while nobody knew the fix."""
    outcome = sa.select(tickets.c.outcome).where(tickets.c.reference == reference)
    connection.execute(
        outcomes.update()
        .where(outcomes.c.id == outcome.scalar_subquery(), outcomes.c.verdict != "accepted")
        .values(verdict="none", settles=time.time())
    )
