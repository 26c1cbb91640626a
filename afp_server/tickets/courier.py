"""Brings the team's news into the chat where a ticket was filed, and asks a chat app for an address."""

import asyncio
import time
from collections.abc import Mapping

from afp_engine.dialogue.tickets import news
from afp_engine.messages import TicketUpdate
from afp_engine.store import conversations, jobs, schema
from afp_engine.store.conversations import ConflictError, Exchange
from afp_engine.store.jobs import Job
from afp_engine.store.tickets import filing, rows
from afp_engine.store.tickets.queries import Tickets
from afp_engine.store.tickets.records import Entry
from afp_engine.text import contacts
from afp_server.channels.interface import Context, Herald
from afp_server.locks import BusyError
from afp_server.turns.pipeline import LOCK_SECONDS
from afp_server.workers import Retry


class Courier:
    """Handles the jobs that go from a ticket back to its chat.

    Parameters
    ----------
    context : Context
        The server's shared parts.
    heralds : mapping of str to Herald
        By channel. In any other channel, news waits for the user's next message.
    """

    def __init__(self, context: Context, heralds: Mapping[str, Herald]) -> None:
        self._context, self._heralds, self._tickets = context, heralds, Tickets(context.engine)

    async def announce(self, job: Job) -> None:
        entry = await asyncio.to_thread(self._tickets.find, job.payload)
        if entry is None or (herald := self._heralds.get(entry.ticket.channel)) is None:
            return
        # A ticket that version 0.1 stored has no route back to its chat.
        if herald.needs_route and not entry.route:
            return
        try:
            async with self._context.locks.hold(
                f"turn:{entry.conversation}", patience=LOCK_SECONDS
            ):
                while await asyncio.to_thread(self._announce_one, entry, herald):
                    pass
        except (BusyError, ConflictError) as error:
            raise Retry(str(error)) from None

    async def look_up(self, job: Job) -> None:
        entry = await asyncio.to_thread(self._tickets.find, job.payload)
        if entry and entry.route and (herald := self._heralds.get(entry.ticket.channel)):
            address = await herald.email_of(entry.route)
            await asyncio.to_thread(self._add_address, entry, address)

    def _announce_one(self, entry: Entry, herald: Herald) -> bool:
        """Stores one piece of news as a turn, and marks it as shown in the same transaction."""
        context, reference = self._context, entry.ticket.reference
        stored = context.pipeline.conversations.load(entry.conversation)
        conversation = stored.resumed(context.rasa.assistant.session_minutes)
        ticket = next((each for each in stored.tickets if each.reference == reference), None)
        if ticket is None or not ticket.unseen:
            return False
        update, id = ticket.unseen[0], f"news-{rows.new_update_id()}"
        reply = news.announce(context.live.desk.dialogue.replies, ticket, update)
        with context.engine.begin() as connection:
            exchange = Exchange(id, "", reply, time.time())
            conversations.save(connection, conversation, conversation.state, exchange)
            rows.note_delivered(connection, reference, [update.id])
            jobs.enqueue(connection, schema.outbox, herald.announce(entry, exchange))
        return True

    def _add_address(self, seen: Entry, address: str) -> None:
        reference = seen.ticket.reference
        with self._context.engine.begin() as connection:
            if (entry := rows.lock(connection, reference)) is None:
                return
            contact = entry.ticket.contact
            # Keep an address that the user has typed meanwhile.
            if not contacts.addresses(contact) and (new := contacts.corrected(contact, address)):
                filing.amend(connection, TicketUpdate(reference, "contact", new))
            if entry.ticket.description or entry.ticket.facts:
                filing.hold(connection, reference, 0)
