"""One message on its way through Rasa. All that it changes stays here until it is committed."""

import uuid
from functools import cached_property
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from afp_engine import Helpdesk, Reading, State
from afp_engine.dialogue.ticketing import Ticketing
from afp_engine.language.exact.buttons import read_payload
from afp_engine.language.storable import storable
from afp_engine.learning.journal import Step
from afp_engine.store.conversations import Conversation, Exchange
from afp_engine.store.rasa_events import Event
from afp_server.turns import guest
from afp_server.turns.given import Given
from afp_server.turns.parse_data import Json, as_emitted, to_guest_parse_data, to_parse_data

CONTACT_KEY = "helpdesk_contact"


class UnavailableError(Exception):
    """Rasa or the database is away. Nothing was stored, and the same message may work later."""


class TurnError(Exception):
    """Our code or a project's action raised. It has been logged, and nothing was stored."""


class Message(Struct, frozen=True):
    """A user's message, as a channel hands it to the pipeline."""

    channel: str
    sender: str
    text: str
    id: str = ""
    """A message that comes again with the same id gets its first reply. Empty if it has none."""
    contact: str | None = None
    """How a person could reach the user. With None, the bot asks at a hand-off."""
    button: str | None = None
    metadata: dict[str, Any] = field(default_factory=dict)
    after: str | None = None
    """The id of the message whose reply was the last on screen, or empty for none. None if the
    channel cannot fall behind."""
    is_identified: bool = False
    """Whether the channel vouches for who the user is."""
    route: str | None = None
    """A chat app's way back to the user, for a reply that comes days later."""
    given: Given | None = None
    """What is known without asking. With None, what came with earlier messages still holds."""


def contact_in(metadata: Json, sender: str) -> str | None:
    """For a channel that says nothing, the conversation itself is the way back to the user."""
    contact = metadata.get(CONTACT_KEY, f"conversation {sender}")
    return None if contact is None else str(contact)


def context_of(conversation: Conversation) -> list[str]:
    """What was just said, which tells a password that is sent alone from any other word."""
    opening, last = (conversation.state or {}).get("opening", ""), conversation.last
    return [opening, last.text, last.reply.text] if last else []


class Turn:
    """The reading, the step and the new state of one message, until they are committed.

    Parameters
    ----------
    message : Message
        As it came, not yet masked.
    conversation : Conversation
        As it was stored before this message.
    desk : Helpdesk
        Kept throughout the turn, so that an edit cannot come between reading and stepping.
    """

    def __init__(self, message: Message, conversation: Conversation, desk: Helpdesk) -> None:
        self.message, self.conversation, self.desk = message, conversation, desk
        self.id = message.id or uuid.uuid4().hex
        self.masked = storable(message.text, desk.knowledge, context_of(conversation))
        self.state = State.from_json(conversation.state, desk.knowledge)
        self.give(message.given)
        self.claim: guest.Claim | None = None
        self.step: Step | None = None
        self.events: list[Event] = []
        """Rasa's, where the project keeps them."""
        self.error: Exception | None = None
        """Rasa swallows the failure of an action or a tracker store, so it is noted here."""
        self._is_guest = self._saw_no_prompt = False
        self._seen = conversation.last

    @property
    def is_click(self) -> bool:
        """Whether the message is a button's payload. Reading one needs no model."""
        return read_payload(self.masked, self.desk.knowledge) is not None

    @property
    def is_behind(self) -> bool:
        """Whether it was written on a screen that did not show the latest reply."""
        last, after = self.conversation.last, self.message.after
        return last is not None and after not in (None, last.message_id)

    def give(self, given: Given | None) -> None:
        if given is not None:
            self.state = given.applied_to(self.state, self.desk.knowledge)

    def answer_instead(self, seen: Exchange | None) -> None:
        """Takes typed text as the answer to the prompt of `seen`, the last exchange on the user's
        screen. A button needs none of this, since it names its own question.
        """
        self._seen = seen
        # News from the team leaves the prompt as it was.
        if self.is_click or (seen and seen.reply.is_from_team):
            return
        state = replace(self.state, pending=seen.prompt if seen else None).to_json()
        if (valid := State.from_json(state, self.desk.knowledge)).pending:
            self.state = valid
        else:
            self._saw_no_prompt = self.state.pending is not None

    @cached_property
    def reading(self) -> Reading:
        """Blocks while the models run."""
        if not self._saw_no_prompt:
            return self._read_in(self.state)
        reading = self._read_in(replace(self.state, pending=None))
        # These would count as a verdict on something that this user has not seen.
        is_verdict = reading.act in ("dont_know", "solved", "not_solved")
        return replace(reading, act="inform", move=None) if is_verdict else reading

    def parse(self, host: guest.Host | None = None) -> Json:
        """What the NLU component is to emit: nothing, if the message is the host's. Blocks."""
        if host is None:
            return to_parse_data(self.reading, self.masked)
        self._is_guest = True
        self.claim = guest.claim(self.masked, host, self.state, self.desk.knowledge, self._read)
        if not self.claim and self.conversation.tickets and not host.is_in_form:
            self.claim = guest.claim_for_ticket(self.reading, is_answer=bool(self._answering))
        return to_guest_parse_data(self.masked) if self.claim else {}

    def take_step(self, parsed: Json, reference: str | None) -> Step:
        """`reference` is for the ticket that it may file. With None, it can file none."""
        message = self.message
        ticketing = Ticketing(
            reference,
            message.contact,
            self.conversation.tickets,
            self._answering,
            message.is_identified,
        )
        reading, before = self.claim.reading if self.claim else self.reading, self.state
        if not self._is_guest:
            reading = as_emitted(reading, parsed, self.desk.knowledge)
        if self.claim and self.claim.is_fresh:
            before = before.afresh()
        self.step = Step(before, reading, *self.desk.dialogue.step(before, reading, ticketing))
        return self.step

    def adopt(self, state: Json) -> None:
        """Goes on from a state that was kept in a project's own tracker store."""
        self.conversation = Conversation(self.message.sender, state=state)
        self.state = State.from_json(state, self.desk.knowledge)
        self.give(self.message.given)
        vars(self).pop("reading", None)

    @property
    def _answering(self) -> str | None:
        return self._seen.reply.ticket if self._seen and self._seen.reply.is_from_team else None

    def _read(self, state: State) -> Reading:
        return self.reading if state == self.state else self._read_in(state)

    def _read_in(self, state: State) -> Reading:
        context = state.context(has_tickets=bool(self.conversation.tickets))
        return self.desk.reader.read(self.masked, state.pending, state.known, context)
