"""What the plugin asks of the server during a turn: a reading, a step, and a tracker's events.

A message that came through our channels is already under way in the pipeline, which commits it.
One that came through Rasa's own begins with its reading, and is committed with its step. A step
is taken only for a message that was read here, so a forged call to an open action server is
refused.
"""

import asyncio
import contextlib
import logging
from collections.abc import Iterator

from cachetools import TTLCache
from msgspec import Struct
from msgspec.structs import replace
from rasa_sdk.events import FollowupAction, SlotSet

from afp_engine import InputError
from afp_engine.store import rasa_events
from afp_engine.store.rasa_events import Event
from afp_rasa.names import SLOT
from afp_server.turns.given import given_in
from afp_server.turns.guest import Host
from afp_server.turns.parse_data import Json, to_message
from afp_server.turns.pipeline import Pipeline, classified_failures
from afp_server.turns.turn import Message, Turn, TurnError, UnavailableError, contact_in

logger = logging.getLogger(__name__)

MAX_AWAITING_A_STEP, STEP_SECONDS = 1_000, 120


class UnknownTurnError(Exception):
    """A step was asked for a message that is not waiting for one."""


class ReadRequest(Struct):
    """The NLU component's request for a reading. `host` is set when the helpdesk is a guest."""

    sender: str
    id: str
    text: str
    state: Json | None
    session_minutes: float
    host: Host | None


class EventsRequest(Struct):
    """The tracker store's request to load or save a conversation's events."""

    sender: str
    turn: str | None
    """The message's id, if it came through our channels."""
    events: list[Event] = []
    all_sessions: bool = False


class Callbacks:
    """Handles the plugin's calls, each for a turn that is under way in `pipeline` or begins here."""

    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline, self._recorder = pipeline, pipeline.recorder
        self._read: TTLCache[tuple[str, str], Turn] = TTLCache(MAX_AWAITING_A_STEP, STEP_SECONDS)

    async def read(self, request: ReadRequest) -> Json:
        key = (request.sender, request.id)
        with _failing(turn := self._pipeline.under_way.get(key)):
            if turn is None:
                message = Message("", request.sender, request.text, request.id)
                turn = await self._pipeline.begin(message, request.session_minutes)
                self._read[key] = turn
            if request.state and not turn.conversation.turns:
                turn.adopt(request.state)
            return await self._pipeline.read(turn, lambda: turn.parse(request.host))

    async def step(self, tracker: Json) -> Json:
        """The action's result."""
        key, said = _latest(tracker)
        ours = self._pipeline.under_way.get(key)
        if (turn := ours or self._read.pop(key, None)) is None:
            raise UnknownTurnError
        if not ours:
            channel = str(said.get("input_channel") or "unknown")
            metadata = said.get("metadata") or {}
            contact = contact_in(metadata, turn.message.sender)
            turn.message = replace(turn.message, channel=channel, contact=contact)
            try:
                turn.give(given_in(metadata))
            except InputError as error:
                # Rasa has accepted the message, so it is too late to refuse it.
                logger.warning("A message's facts were left out: %s", error)
        # Naming the next action spares Rasa a prediction, and ends the turn after a fallback too.
        events = [FollowupAction("action_listen")]
        try:
            with _failing(ours):
                if not turn.claim:
                    await self._pipeline.read(turn, lambda: turn.reading)
                step = turn.take_step(tracker["latest_message"], self._recorder.new_reference())
                if not ours:
                    await asyncio.to_thread(self._recorder.commit, turn, step.reply)
        except TurnError, UnavailableError:
            apology = {"text": turn.desk.dialogue.wording("failure")}
            return {"events": events, "responses": [apology]}
        if tracker["slots"].get(SLOT) and turn.conversation.turns:
            # Only now is the state that it handed over certain to be stored.
            events.insert(0, SlotSet(SLOT, None))
        return {"events": events, "responses": [to_message(step.reply)]}

    async def load_events(self, request: EventsRequest) -> list[Event]:
        with _failing(self._turn_of(request)):
            return await asyncio.to_thread(
                rasa_events.load,
                self._recorder.engine,
                request.sender,
                all_sessions=request.all_sessions,
            )

    async def save_events(self, request: EventsRequest) -> None:
        def save() -> None:
            with self._recorder.engine.begin() as connection:
                rasa_events.append(connection, request.sender, request.events)

        if turn := self._turn_of(request):
            turn.events += request.events
        elif request.turn is None:
            with classified_failures():
                await asyncio.to_thread(save)

    def fail(self, tracker: Json) -> None:
        """For a project's own action that raised."""
        if turn := self._pipeline.under_way.get(_latest(tracker)[0]):
            turn.error = TurnError()

    def _turn_of(self, request: EventsRequest) -> Turn | None:
        return self._pipeline.under_way.get((request.sender, request.turn or ""))


def _latest(tracker: Json) -> tuple[tuple[str, str], Json]:
    """The key of the turn that a tracker is in, and the user's message."""
    said: Json = next(
        (event for event in reversed(tracker["events"]) if event["event"] == "user"), {}
    )
    return (tracker["sender_id"], said.get("message_id") or ""), said


@contextlib.contextmanager
def _failing(turn: Turn | None) -> Iterator[None]:
    """Tells the pipeline of a failure that Rasa will pass over."""
    try:
        with classified_failures():
            yield
    except (TurnError, UnavailableError) as error:
        if turn:
            turn.error = error
        raise
