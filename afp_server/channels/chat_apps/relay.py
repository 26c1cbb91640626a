"""Carries a chat app's message from the inbox through a turn, and its reply into the outbox."""

import asyncio
import contextlib
import hashlib
import hmac
import logging
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, Self

import msgspec
from cachetools import TTLCache
from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy.exc import IntegrityError

from afp_engine import Reply
from afp_engine.articles.rendering.pictures import Picture, find_picture
from afp_engine.knowledge import KnowledgeBase
from afp_engine.language.storable import storable
from afp_engine.messages import MAX_CHARACTERS
from afp_engine.store import database
from afp_engine.store.conversations import Conversation, Exchange
from afp_engine.store.jobs import Job, Jobs, NewJob
from afp_engine.store.tickets.records import Entry
from afp_server.channels.chat_apps.layout import button_value
from afp_server.channels.interface import Context, Herald
from afp_server.channels.links import links_in
from afp_server.channels.pictures import PictureServer
from afp_server.turns.pipeline import classified_failures
from afp_server.turns.turn import Message, TurnError, UnavailableError, context_of
from afp_server.workers import Refused, Retry, Worker

logger = logging.getLogger(__name__)

MAX_WAITING = 10_000
MAX_WAITING_PER_CONVERSATION = 100
TURNS_AT_ONCE, SENDS_AT_ONCE = 4, 8
DOUBLE_CLICK_SECONDS = 3
UNMASKED_SECONDS = 600
# The text that stands in for a bare mention, or for a picture without words.
_GREETING = "hello"

type Call = dict[str, Any]
"""One request to a service, in that channel's own terms."""


class Incoming(Struct, frozen=True):
    """A chat app's message or click, in terms that Slack and Teams share."""

    place: tuple[str, ...]
    """Whatever tells this conversation from the service's others, the user included."""
    id: str
    text: str
    contact: str
    is_addressed: bool = True
    """Whether it is addressed to the bot. If not, it counts only in a conversation that has begun."""
    button: str | None = None
    """For a click: which button of which message. `text` is then the button's value."""


class Source(NamedTuple):
    """Where a reply's links and pictures come from."""

    knowledge: KnowledgeBase
    pictures: PictureServer

    def links(self, reply: Reply) -> list[str]:
        return links_in(reply, self.knowledge)

    def picture(self, article: str, source: str) -> Picture | None:
        return find_picture(self.knowledge, article, source)


class Outlet(Protocol):
    """The way back to where one message came from. It is stored with the message, as JSON."""

    def reply(self, reply: Reply, source: Source) -> list[Call]: ...

    def show_choice(self, earlier: Sequence[Exchange], source: Source) -> list[Call]:
        """Replaces the clicked message's buttons by the choice."""

    def for_later(self, turn: str = "") -> Self:
        """An outlet without the original message, for a `turn` that the user did not start."""


class Api[Back: Outlet](Protocol):
    """A chat app's web API. Each call makes one attempt, and raises `Retry` or `Refused`."""

    async def send(self, call: Call) -> None: ...

    async def email_of(self, outlet: Back) -> str: ...


class _Received(Struct):
    incoming: Incoming
    outlet: msgspec.Raw


class _Sending(Struct):
    call: Call
    fallback: Call | None = None
    """Sent instead if the service refuses the call."""


class Relay[Back: Outlet](Herald):
    """Connects one chat app to the pipeline, through the inbox and the outbox.

    Parameters
    ----------
    channel : str
        The app's name, which is also the kind of its jobs.
    context : Context
        The server's shared parts.
    outlet : type
        The app's `Outlet` class, into which a stored way back is decoded.
    api : Api
        Sends the replies.
    """

    needs_route = True

    def __init__(self, channel: str, context: Context, outlet: type[Back], api: Api[Back]) -> None:
        self.name, self._outlet, self._api = channel, outlet, api
        self._live, self._pipeline = context.live, context.pipeline
        self._rasa, self.pictures = context.rasa, PictureServer(context)
        self._secret = database.generated_secret(context.engine, channel).encode()
        self._inbox, self._outbox = Jobs.inbox(context.engine), Jobs.outbox(context.engine)
        self._turns = Worker(
            self._inbox, channel, self._answer, context.locks, at_once=TURNS_AT_ONCE
        )
        self._sends = Worker(
            self._outbox, channel, self._deliver, context.locks, at_once=SENDS_AT_ONCE
        )
        self.background = [self._turns.run, self._sends.run]
        # Only the masked text is stored, but a host assistant is given its own messages as typed.
        self._unmasked: TTLCache[tuple[str, str], str] = TTLCache(MAX_WAITING, UNMASKED_SECONDS)

    async def accept(self, incoming: Incoming, outlet: Outlet) -> bool:
        """Stores a message, or ignores one that is not for the bot.

        Returns whether to acknowledge it.
        """
        sender = self._sender(incoming.place)
        # Keep one character over the limit, so that the bot can say that the message is too long.
        text = incoming.text[: MAX_CHARACTERS + 1] or _GREETING
        if not incoming.button and self._rasa.assistant.is_guest:
            self._unmasked[sender, incoming.id] = text
        button = incoming.button and _digest(incoming.button)
        stored = replace(incoming, place=(), text=text, button=button)
        try:
            with classified_failures():
                has_room = await asyncio.to_thread(self._store, sender, stored, outlet)
        except TurnError, UnavailableError:
            return False
        self._turns.wake(sender)
        return has_room

    async def post(self, place: tuple[str, ...], calls: Sequence[Call]) -> None:
        """Sends something that is no part of a turn."""
        await self._post(self._sender(place), calls)

    def announce(self, entry: Entry, news: Exchange) -> Sequence[NewJob]:
        outlet = msgspec.json.decode(entry.route or "", type=self._outlet).for_later(
            news.message_id
        )
        return self._jobs(entry.conversation, outlet.reply(news.reply, self._source()))

    async def email_of(self, route: str) -> str:
        try:
            return await self._api.email_of(msgspec.json.decode(route, type=self._outlet))
        except Refused as refusal:
            logger.warning("A ticket lacks its %s user's e-mail address: %s", self.name, refusal)
            return ""

    def _source(self) -> Source:
        return Source(self._live.desk.knowledge, self.pictures)

    def _sender(self, place: tuple[str, ...]) -> str:
        # An HMAC, so that a caller of the REST channel cannot guess the sender's id.
        name = hmac.new(self._secret, msgspec.json.encode(place), "sha256").hexdigest()
        return f"{self.name}:{name}"

    def _store(self, sender: str, incoming: Incoming, outlet: Outlet) -> bool:
        # Read the inbox first: a job is removed only after its turn is stored, so nothing is
        # missed.
        waiting = self._inbox.payloads(sender)
        conversation = self._pipeline.conversations.load(sender)
        if not (incoming.is_addressed or waiting or conversation.turns):
            return True
        if (
            len(waiting) >= MAX_WAITING_PER_CONVERSATION
            or sum(self._inbox.count().values()) >= MAX_WAITING
        ):
            return False
        if not incoming.button:
            unanswered = [
                msgspec.json.decode(p, type=_Received).incoming.text for p in waiting[-3:]
            ]
            earlier = context_of(conversation) + ([*unanswered, ""] if unanswered else [])
            incoming = replace(
                incoming, text=storable(incoming.text, self._live.desk.knowledge, earlier)
            )
        payload = _encode(_Received(incoming, msgspec.Raw(msgspec.json.encode(outlet))))
        # A double click sends two messages, so use the button as the key against duplicates.
        key = incoming.button or _digest(incoming.id)
        # A duplicate key means that the same message is already waiting.
        with contextlib.suppress(IntegrityError):
            self._inbox.add(NewJob(self.name, sender, payload, key))
        return True

    async def _answer(self, job: Job) -> None:
        received = msgspec.json.decode(job.payload, type=_Received)
        incoming, sender = received.incoming, job.queue
        outlet = msgspec.json.decode(received.outlet, type=self._outlet)
        text = self._unmasked.get((sender, incoming.id), incoming.text)
        earlier: list[Exchange] = []
        if incoming.button:
            earlier = await asyncio.to_thread(
                self._pipeline.conversations.history, Conversation(sender)
            )
            if earlier and _is_double_click(earlier[-1], incoming, job):
                return
            options = (option for exchange in earlier for option in exchange.reply.options)
            text = next((o.payload for o in options if button_value(o) == text), text)
        source = self._source()
        apology = outlet.reply(
            Reply("message", self._live.desk.dialogue.wording("failure")), source
        )

        def outgoing(reply: Reply) -> list[NewJob]:
            is_choice = incoming.button and reply.known is not None
            updates = outlet.show_choice(earlier, source) if is_choice else []
            pages = outlet.reply(reply, source) if reply.text else apology
            return self._jobs(sender, updates) + self._jobs(sender, pages, fallback=apology[0])

        message = Message(
            self.name,
            sender,
            text,
            incoming.id,
            incoming.contact,
            incoming.button,
            is_identified=True,
            route=msgspec.json.encode(outlet.for_later()).decode(),
        )
        try:
            await self._pipeline.take(message, outgoing)
        except UnavailableError as error:
            raise Retry(str(error)) from None
        except TurnError:
            # Leave the buttons in place, so that the user can try again.
            await self._post(sender, apology)
        self._unmasked.pop((sender, incoming.id), None)
        self._sends.wake(sender)

    async def _deliver(self, job: Job) -> None:
        sending = msgspec.json.decode(job.payload, type=_Sending)
        for call in filter(None, (sending.call, sending.fallback)):
            try:
                await self._api.send(call)
                return
            except Refused as refusal:
                logger.error("A %s message was refused: %s", self.name, refusal)

    async def _post(self, sender: str, calls: Sequence[Call]) -> None:
        await asyncio.to_thread(self._outbox.add, *self._jobs(sender, calls))
        self._sends.wake(sender)

    def _jobs(
        self, sender: str, calls: Sequence[Call], fallback: Call | None = None
    ) -> list[NewJob]:
        """One job for each call, so that a retry does not repeat the pages that were already sent."""
        return [NewJob(self.name, sender, _encode(_Sending(call, fallback))) for call in calls]


def _is_double_click(last: Exchange, incoming: Incoming, job: Job) -> bool:
    return last.button == incoming.button and job.created < last.at + DOUBLE_CLICK_SECONDS


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _encode(value: Struct) -> str:
    return msgspec.json.encode(value).decode()
