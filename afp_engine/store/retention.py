"""Removes users' words once they are old. What is left is ids, answers and counts."""

import logging
import threading
import time

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace
from sqlalchemy.engine import Connection, Engine

from afp_engine.store import search
from afp_engine.store.rasa_events import has_events
from afp_engine.store.schema import (
    conversations,
    events,
    exchanges,
    inbox,
    outbox,
    outcomes,
    ticket_updates,
    tickets,
    turns,
)
from afp_engine.store.tickets import rows
from afp_engine.store.tickets.records import Ticket

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 3600
# Small transactions with a pause between them, since SQLite has one writer and users come first.
BATCH, PAUSE_SECONDS = 200, 0.05
EVENTS_A_CONVERSATION = 10


def start(engine: Engine, days: float) -> None:
    """Sweeps now and every hour. Any number of processes may do so."""
    seconds = days * 86_400

    def work() -> None:
        while True:
            try:
                expire(engine, before=time.time() - seconds)
            except Exception:
                logger.exception("Old transcripts could not be removed")
            time.sleep(min(SWEEP_SECONDS, max(seconds, 1)))

    threading.Thread(target=work, name="retention", daemon=True).start()


def expire(engine: Engine, *, before: float) -> None:
    for expire_some in (_outcomes, _conversations, _jobs, _tickets, _events):
        while True:
            with engine.begin() as connection:
                if not expire_some(connection, before):
                    break
            time.sleep(PAUSE_SECONDS)
    with engine.begin() as connection:
        search.compact(connection)


def _outcomes(connection: Connection, before: float) -> bool:
    old = sa.select(outcomes.c.id).where(outcomes.c.heard < before).limit(BATCH)
    if ids := connection.execute(old).scalars().all():
        connection.execute(
            outcomes.update().where(outcomes.c.id.in_(ids)).values(heard=None, opening=None)
        )
        connection.execute(
            turns.update()
            .where(turns.c.outcome.in_(ids))
            .values(said=None, reply=None, problem=None)
        )
        search.remove(connection, ids)
    return bool(ids)


def _conversations(connection: Connection, before: float) -> bool:
    """Exchanges go first, since a new conversation numbers its own from 1."""
    for table, column in ((exchanges, exchanges.c.at), (conversations, conversations.c.heard)):
        old = sa.select(*table.primary_key).where(column < before).limit(BATCH)
        if connection.execute(
            table.delete().where(sa.tuple_(*table.primary_key).in_(old))
        ).rowcount:
            return True
    return False


def _jobs(connection: Connection, before: float) -> bool:
    """Messages and replies of a chat app that has been off or out of reach for all this time."""
    for table in (inbox, outbox):
        is_old = (table.c.created < before) & (table.c.kind != rows.DELIVERY_JOB)
        connection.execute(table.delete().where(is_old))
    return False


def _tickets(connection: Connection, before: float) -> bool:
    """An open one that is not delivered is the only copy of a request for help, so it stays whole."""
    has_copy = tickets.c.delivered.is_not(None) & tickets.c.failed.is_(None)
    old = sa.select(tickets.c.reference, tickets.c.content).where(
        tickets.c.expired.is_(None),
        has_copy | (tickets.c.status != "open"),
        tickets.c.changed < before,
    )
    found = connection.execute(old.limit(BATCH)).all()
    for reference, content in found:
        ticket = msgspec.json.decode(content, type=Ticket)
        bare = rows.encode(replace(ticket, transcript=[], description="", contact=""))
        cleared = {"resolution": "", "in_chat": False, "route": None, "failed": None}
        rows.change(connection, reference, content=bare, expired=time.time(), **cleared)
        connection.execute(ticket_updates.delete().where(ticket_updates.c.reference == reference))
        connection.execute(outbox.delete().where(outbox.c.queue == reference))
    return bool(found)


def _events(connection: Connection, before: float) -> bool:
    if not has_events(connection):
        return False
    # Times have no index, but ids rise with them.
    oldest = sa.select(events.c.id, events.c.timestamp).order_by(events.c.id)
    found = connection.execute(oldest.limit(BATCH * EVENTS_A_CONVERSATION))
    if ids := [id for id, timestamp in found if (timestamp or 0) < before]:
        connection.execute(events.delete().where(events.c.id.in_(ids)))
    return bool(ids)
