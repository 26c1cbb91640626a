"""What Teams posts to us, and which of it is meant for the bot."""

import hashlib
import html
import re
from typing import Any

import msgspec
from msgspec import Struct, field

from afp_server.channels.chat_apps.relay import Incoming

# Mentions, and the marker that stands where an earlier message is quoted.
_MARKUP = re.compile(r"<at(?: [^<>]*)?>[^<]*</at>|</?quoted(?:\s[^<>]*)?/?>", re.IGNORECASE)
# Match only entities with a semicolon, because `html.unescape` would spoil "?a=1&copy=2".
_ENTITY = re.compile(r"&#?\w{1,8};")
_BOT_ID_PREFIX = "28:"


class Choice(Struct):
    """A button's data. It passes through the user's client, so it never picks the conversation."""

    owner: str
    turn: str
    """The id of the message that the card replied to."""
    value: str


class _Account(Struct, rename="camel"):
    id: str = ""
    name: str | None = None
    aad_object_id: str | None = None
    role: str | None = None


class _Conversation(Struct, rename="camel"):
    id: str
    """In a channel, it names the thread too."""
    conversation_type: str | None = None
    tenant_id: str | None = None


class _ChannelData(Struct):
    tenant: _Account | None = None


class _Entity(Struct):
    type: str = ""
    mentioned: _Account | None = None


class Activity(Struct, rename="camel"):
    """The fields that we use of a Bot Framework activity."""

    type: str
    service_url: str
    channel_id: str
    conversation: _Conversation
    id: str = ""
    sender: _Account = field(name="from", default_factory=_Account)
    recipient: _Account = field(default_factory=_Account)
    channel_data: _ChannelData | None = None
    entities: list[_Entity] | None = None
    reply_to_id: str | None = None
    text: str | None = None
    value: Any = None

    @property
    def tenant(self) -> str:
        named = self.channel_data.tenant if self.channel_data else None
        return (self.conversation.tenant_id or (named.id if named else "")).lower()

    @property
    def is_personal(self) -> bool:
        return self.conversation.conversation_type == "personal"

    @property
    def owner(self) -> str:
        """A short hash of the sender's id, which marks their buttons."""
        return hashlib.sha256(self.sender.id.encode()).hexdigest()[:16]

    @property
    def choice(self) -> Choice | None:
        try:
            return msgspec.convert(self.value, Choice)
        except msgspec.ValidationError:
            return None

    def incoming(self) -> Incoming | None:
        """None for edits, reactions, bots, and clicks on what is not the sender's own button."""
        user = self.sender
        is_bot = user.role == "bot" or user.id.startswith(_BOT_ID_PREFIX)
        if self.type != "message" or is_bot or not (self.id and user.id):
            return None
        place = (self.tenant, self.conversation.id, user.id)
        entra = f"(Entra object id {user.aad_object_id})" if user.aad_object_id else None
        contact = " ".join(filter(None, ["Teams user", user.name or user.id, entra]))
        if not self.value:
            is_addressed = self.is_personal or any(
                entity.mentioned and entity.mentioned.id == self.recipient.id
                for entity in self.entities or ()
            )
            return Incoming(place, self.id, _plain(self.text or ""), contact, is_addressed)
        if (choice := self.choice) is None or choice.owner != self.owner:
            return None
        return Incoming(
            place, self.id, choice.value, contact, button=f"{choice.turn}:{choice.value}"
        )


def _plain(text: str) -> str:
    decoded = _ENTITY.sub(lambda match: html.unescape(match[0]), _MARKUP.sub("", text))
    return decoded.replace("\N{NO-BREAK SPACE}", " ").strip()
