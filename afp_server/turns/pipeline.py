"""Takes a channel's message through Rasa: handled once, and stored before its reply is shown."""

import asyncio
import contextlib
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from sqlalchemy import exc

from afp_engine import Reply
from afp_engine.store import database
from afp_engine.store.conversations import ConflictError, Conversation, Conversations, Exchange
from afp_engine.store.jobs import NewJob
from afp_server.locks import BusyError, Locks
from afp_server.project.knowledge import LiveDesk
from afp_server.rasa.client import TURN_SECONDS, Assistant, RasaClient, RasaLostError
from afp_server.retries import retrying
from afp_server.turns.parse_data import Json, from_messages
from afp_server.turns.recording import Recorder
from afp_server.turns.turn import CONTACT_KEY, Message, Turn, TurnError, UnavailableError

logger = logging.getLogger(__name__)

LOCK_SECONDS = 25
MAX_READERS = 8
# A second attempt carries a user over a restart of Rasa.
_TWICE = retrying(attempts=2)

type Outgoing = Callable[[Reply], Sequence[NewJob]]


class Answer(NamedTuple):
    """A turn's reply, with the conversation's new `state`. `was_behind` says that the message came
    from a screen that did not show the latest reply.
    """

    reply: Reply
    state: Json | None = None
    parts: Sequence[Json] = ()
    """The reply as Rasa's own REST channel would give it."""
    was_behind: bool = False


class Pipeline:
    """Runs a turn: locks the conversation, reads the message, sends it through Rasa, and stores the
    result.

    Parameters
    ----------
    live : LiveDesk
        The knowledge base and its models.
    recorder : Recorder
        Stores each turn.
    rasa : RasaClient
        Carries the message to Rasa.
    locks : Locks
        Keeps one conversation's turns in order, across replicas too.
    """

    def __init__(self, live: LiveDesk, recorder: Recorder, rasa: RasaClient, locks: Locks) -> None:
        self.live, self.recorder, self._rasa, self._locks = live, recorder, rasa, locks
        self.conversations = Conversations(recorder.engine)
        self.under_way: dict[tuple[str, str], Turn] = {}
        """By sender and id, which is all that Rasa's calls back to us are trusted with."""
        # One more than the cores, so that a plain answer seldom waits behind long messages.
        readers = min((os.process_cpu_count() or 1) + 1, MAX_READERS)
        self._readers = ThreadPoolExecutor(readers, "reader")

    async def take(self, message: Message, outgoing: Outgoing = lambda _: ()) -> Answer:
        """`outgoing` words the reply for a chat app, to be stored with the turn.

        Raises UnavailableError or TurnError, and has then stored nothing.
        """
        with classified_failures():
            async with self._locks.hold(f"turn:{message.sender}", patience=LOCK_SECONDS):
                return await _TWICE(RasaLostError, self._answer, message, outgoing)

    async def begin(self, message: Message, session_minutes: float) -> Turn:
        """Starts a turn for a message that came through one of Rasa's own channels."""
        stored = await asyncio.to_thread(self.conversations.load, message.sender)
        return Turn(message, stored.resumed(session_minutes), self.live.desk)

    async def read[T](self, turn: Turn, work: Callable[[], T]) -> T:
        """Runs `work` on a reader thread. For a button, which needs no model, runs it at once."""
        if turn.is_click:
            return work()
        return await asyncio.get_running_loop().run_in_executor(self._readers, work)

    def _load(self, message: Message) -> tuple[Conversation, Exchange | None]:
        """The conversation, and the message's first answer if it has come before. Blocks."""
        stored = self.conversations.load(message.sender)
        may_repeat = message.id and stored.turns
        return stored, self.conversations.find(message.sender, message.id) if may_repeat else None

    async def _answer(self, message: Message, outgoing: Outgoing) -> Answer:
        stored, first = await asyncio.to_thread(self._load, message)
        if first:
            return Answer(first.reply)
        assistant = await self._rasa.ready()
        turn = Turn(message, stored.resumed(assistant.session_minutes), self.live.desk)
        if turn.is_behind:
            seen = await asyncio.to_thread(
                self.conversations.find, message.sender, message.after or ""
            )
            turn.answer_instead(seen)
        request = await self._request(turn, assistant)
        self.under_way[message.sender, turn.id] = turn
        try:
            output = await self._rasa.send(request)
        finally:
            del self.under_way[message.sender, turn.id]
        if turn.error:
            raise turn.error
        reply = from_messages(output.messages, turn.step.reply if turn.step else None)
        if turn.step and not reply.text:
            raise UnavailableError("the action's reply did not reach Rasa")
        # Laying out a long article would hold up the event loop.
        state = await asyncio.to_thread(lambda: self.recorder.commit(turn, reply, outgoing(reply)))
        return Answer(reply, state, output.parts, turn.is_behind)

    async def _request(self, turn: Turn, assistant: Assistant) -> Json:
        """Reads first, because Rasa could only read one message at a time."""
        message, parse_data = turn.message, None
        if not assistant.is_guest:
            parse_data = await self.read(turn, turn.parse)
        elif turn.state.pending or turn.conversation.tickets:
            await self.read(turn, lambda: turn.reading)
        return {
            "sender": message.sender,
            "id": turn.id,
            "channel": message.channel,
            # Whose message it is cannot be told until the host has classified it.
            "text": message.text if assistant.is_guest else turn.masked,
            "metadata": message.metadata | {CONTACT_KEY: message.contact},
            "parse_data": parse_data,
        }


@contextlib.contextmanager
def classified_failures() -> Iterator[None]:
    """Logs a failure, and raises it as one that may pass or as one that would come again."""
    try:
        yield
    except TurnError, UnavailableError:
        raise
    except (RasaLostError, BusyError, ConflictError, exc.SQLAlchemyError) as error:
        if isinstance(error, exc.DataError | exc.IntegrityError):
            logger.exception("The turn could not be stored")
            raise TurnError from error
        cause = database.cause(error) if isinstance(error, exc.DBAPIError) else str(error)
        logger.error("A message was not answered: %s", cause)
        raise UnavailableError(cause) from error
    except TimeoutError as error:
        logger.error("A turn was given up after %s seconds.", TURN_SECONDS)
        raise TurnError from error
    except Exception as error:
        logger.exception("The turn failed")
        raise TurnError from error
