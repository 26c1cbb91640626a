"""Finding all that the database holds on some senders, and deleting it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import msgspec
import sqlalchemy as sa
from sqlalchemy.engine import Connection, Engine

from afp_engine.store import database, search
from afp_engine.store.outcomes import delete
from afp_engine.store.rasa_events import has_events
from afp_engine.store.schema import (
    activity,
    conversations,
    events,
    exchanges,
    inbox,
    outbox,
    outcomes,
    ticket_updates,
    tickets,
)


class Holdings(NamedTuple):
    senders: list[str]
    conversations: list[str]
    tickets: list[str]
    delivered: list[str]
    """Those of the tickets of which the helpdesk's own system has a copy."""
    messages: int
    events: int
    learned: list[str]
    was_reviewed: bool
    """Whether any of it may ever have been learned, and so fitted."""


class _Contact(msgspec.Struct):
    contact: str


def senders_named(engine: Engine, names: Collection[str], handle: str) -> set[str]:
    """By a sender id, a conversation id, a ticket's reference, or the digest of a handle."""
    codes = [name.upper() for name in names]
    queries = [
        sa.select(outcomes.c.sender).where(
            outcomes.c.sender.in_(names)
            | outcomes.c.id.in_(codes)
            | outcomes.c.handles.contains(handle)
        ),
        sa.select(tickets.c.conversation).where(
            tickets.c.conversation.in_(names) | tickets.c.reference.in_(codes)
        ),
        sa.select(conversations.c.sender).where(conversations.c.sender.in_(names)),
    ]
    with engine.connect() as connection:
        if has_events(connection):
            queries.append(
                sa.select(events.c.sender_id).where(events.c.sender_id.in_(names)).distinct()
            )
        return {sender for query in queries for sender in connection.execute(query).scalars()}


def ticket_contacts(engine: Engine) -> Iterator[tuple[str, str]]:
    """(sender, contact) of each ticket."""
    with engine.connect().execution_options(stream_results=True) as connection:
        for row in connection.execute(sa.select(tickets.c.conversation, tickets.c.content)):
            yield row.conversation, msgspec.json.decode(row.content, type=_Contact).contact


def with_same_accounts(engine: Engine, senders: Collection[str]) -> set[str]:
    """A Slack or Teams user is a new sender in each thread."""
    known = outcomes.alias()
    accounts = sa.select(known.c.account).where(known.c.sender.in_(senders))
    with engine.connect() as connection:
        query = sa.select(outcomes.c.sender).where(outcomes.c.account.in_(accounts))
        return {*senders, *connection.execute(query).scalars()}


def holdings(engine: Engine, senders: Collection[str]) -> Holdings:
    with engine.connect() as connection:
        talks = connection.execute(
            sa.select(outcomes.c.id, outcomes.c.reviewed, outcomes.c.learned).where(
                outcomes.c.sender.in_(senders)
            )
        ).all()
        filed = connection.execute(
            sa.select(tickets.c.reference, tickets.c.delivered).where(
                tickets.c.conversation.in_(senders)
            )
        ).all()
        return Holdings(
            sorted(senders),
            sorted(talk.id for talk in talks),
            sorted(ticket.reference for ticket in filed),
            sorted(ticket.reference for ticket in filed if ticket.delivered),
            _count(connection, exchanges.c.sender, senders),
            _count(connection, events.c.sender_id, senders) if has_events(connection) else 0,
            sorted(talk.id for talk in talks if talk.learned),
            any(talk.reviewed for talk in talks),
        )


def erase(engine: Engine, held: Holdings) -> None:
    with engine.begin() as connection:
        delete(connection, held.conversations)
        connection.execute(activity.delete().where(activity.c.outcome.in_(held.conversations)))
        updates = ticket_updates.delete().where(ticket_updates.c.reference.in_(held.tickets))
        connection.execute(updates)
        connection.execute(tickets.delete().where(tickets.c.conversation.in_(held.senders)))
        for table in (conversations, exchanges):
            connection.execute(table.delete().where(table.c.sender.in_(held.senders)))
        for table in (inbox, outbox):
            connection.execute(table.delete().where(table.c.queue.in_(held.senders + held.tickets)))
        if has_events(connection):
            connection.execute(events.delete().where(events.c.sender_id.in_(held.senders)))
        search.compact(connection)
    database.drop_old_pages(engine)


def _count(connection: Connection, column: sa.Column[str], senders: Collection[str]) -> int:
    return connection.execute(sa.select(sa.func.count()).where(column.in_(senders))).scalar_one()
