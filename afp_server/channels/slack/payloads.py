"""What Slack posts to us, and which of it is meant for the bot."""

from typing import Any

import msgspec
from msgspec import Struct

from afp_server.channels.chat_apps.relay import Incoming
from afp_server.channels.slack.blocks import Owner
from afp_server.channels.slack.markup import plain

# The other subtypes are edits, deletions, joins and the like.
_SPOKEN = (None, "file_share", "thread_broadcast")
_SLACKBOT = "USLACKBOT"


class _Event(Struct):
    type: str
    channel: str
    ts: str
    user: str | None = None
    text: str | None = None
    subtype: str | None = None
    thread_ts: str | None = None
    channel_type: str | None = None
    bot_id: str | None = None
    edited: Any = None


class _Installation(Struct):
    team_id: str | None = None
    user_id: str | None = None


class _Envelope(Struct):
    team_id: str
    event: _Event
    authorizations: list[_Installation] = []


class _Named(Struct):
    id: str


class _Label(Struct):
    text: str


class _Action(Struct):
    block_id: str
    action_id: str
    action_ts: str
    value: str
    text: _Label


class _Message(Struct):
    ts: str
    text: str = ""
    blocks: list[dict[str, Any]] = []


class Click(Struct):
    """The fields that we use of Slack's report of a button click."""

    user: _Named
    channel: _Named
    message: _Message
    actions: tuple[_Action]

    def incoming(self, owner: Owner) -> Incoming:
        (action,) = self.actions
        return Incoming(
            place=(self.channel.id, *owner),
            id=f"click:{action.action_ts}",
            text=action.value,
            contact=_contact(owner),
            button=f"{self.message.ts}:{action.action_id}",
        )


def read_event(payload: dict[str, Any]) -> tuple[str, Owner, Incoming] | None:
    """The channel, the speaker and the message, unless it is plainly not for the bot."""
    match payload:
        case {"type": "event_callback", "event": {"type": "message" | "app_mention"}}:
            envelope = msgspec.convert(payload, _Envelope)
        case _:
            return None
    event, bot = envelope.event, next(iter(envelope.authorizations), _Installation())
    if event.subtype not in _SPOKEN or event.bot_id or event.edited:
        return None
    if not event.user or event.user in (bot.user_id, _SLACKBOT):
        return None
    text = event.text or ""
    is_direct = event.channel_type == "im" or event.channel.startswith("D")
    is_addressed = is_direct or event.type == "app_mention" or f"<@{bot.user_id}>" in text
    # A reply that opens with somebody else's name is meant for them.
    if not is_addressed and (not event.thread_ts or text.startswith("<@")):
        return None
    thread = event.thread_ts or ("" if is_direct else event.ts)
    owner = Owner(bot.team_id or envelope.team_id, thread, event.user)
    # `message` and `app_mention` have event ids of their own, but the same `ts`.
    incoming = Incoming(
        (event.channel, *owner), event.ts, plain(text), _contact(owner), is_addressed
    )
    return event.channel, owner, incoming


def _contact(owner: Owner) -> str:
    return f"Slack user {owner.user} in workspace {owner.workspace}"
