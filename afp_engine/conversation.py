"""A conversation held in memory: `read`, then `step`, as the server does."""

import logging
from collections.abc import Mapping
from typing import Protocol

from afp_engine.dialogue import Dialogue, State
from afp_engine.errors import AfpError
from afp_engine.inference.probe import Probe
from afp_engine.knowledge import Value
from afp_engine.language.storable import storable
from afp_engine.messages import Context, Option, Prompt, Reading, Reply

logger = logging.getLogger(__name__)


class _Reader(Protocol):
    def read(
        self, text: str, pending: Prompt | None, known: Mapping[str, Value], context: Context
    ) -> Reading: ...


class _Desk(Protocol):
    """What a conversation needs of a `Helpdesk`."""

    @property
    def reader(self) -> _Reader: ...
    @property
    def dialogue(self) -> Dialogue: ...


class Conversation:
    """One user's chat, held in memory. `Helpdesk.conversation` makes one.

    It records nothing and files no ticket.

    Parameters
    ----------
    desk : Helpdesk
        Reads the messages and takes the steps.
    state : State
        Where the conversation starts.

    Attributes
    ----------
    state : State
        Where it stands now. `state.to_json()` can be stored, and resumed later.
    reading : Reading or None
        What the last message was taken to mean.
    said : str
        The last message, with its secrets masked.
    """

    def __init__(self, desk: _Desk, state: State) -> None:
        self._desk = desk
        self.state = state
        self.reading: Reading | None = None
        self.said = ""
        self._last_reply = ""

    @property
    def probe(self) -> Probe:
        """A view of the diagnosis so far. Changing it does not change the conversation."""
        return self._desk.dialogue.probe(self.state)

    def say(self, message: str | Option) -> Reply:
        """Sends a message, and returns the bot's reply.

        Parameters
        ----------
        message : str or Option
            Typed text, or one of an earlier reply's buttons.

        Raises
        ------
        AfpError
            If a model cannot be loaded, for instance. Any other error is logged and answered
            with an apology, and leaves the state as it was.
        """
        text = message.payload if isinstance(message, Option) else message
        dialogue = self._desk.dialogue
        try:
            earlier = [self.state.opening, self.said, self._last_reply]
            self.said = storable(text, dialogue.knowledge, earlier)
            self.reading = self._desk.reader.read(
                self.said, self.state.pending, self.state.known, self.state.context()
            )
            self.state, reply = dialogue.step(self.state, self.reading)
        except AfpError:
            raise
        except Exception:
            logger.exception("The turn failed")
            return Reply("message", dialogue.wording("failure"))
        self._last_reply = reply.text
        return reply
