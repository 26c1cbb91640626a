"""The Web API calls that answer one message."""

from collections.abc import Sequence
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from afp_engine import Reply
from afp_engine.store.conversations import Exchange
from afp_server.channels.chat_apps.relay import Call, Source
from afp_server.channels.slack import blocks
from afp_server.channels.slack.payloads import Click

_AS_WRITTEN = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}


class SlackOutlet(Struct, frozen=True):
    """Where in Slack a reply goes, and how it is laid out there."""

    channel: str
    owner: blocks.Owner
    click: Click | None = None

    def reply(self, reply: Reply, source: Source) -> list[Call]:
        messages = blocks.messages(reply, source.links(reply), self.owner, source.picture)
        return [self._post("chat.postMessage", _AS_WRITTEN | message) for message in messages]

    def show_choice(self, earlier: Sequence[Exchange], source: Source) -> list[Call]:
        if not self.click:
            return []
        message, label = self.click.message, self.click.actions[0].text.text
        target = {"channel": self.channel, "ts": message.ts, "parse": "none"}
        chosen = blocks.with_choice(message.blocks, message.text, label)
        return [{"method": "chat.update", "arguments": target | chosen}]

    def for_later(self, turn: str = "") -> Self:
        return replace(self, click=None)

    def tell_privately(self, user: str, text: str) -> Call:
        return self._post("chat.postEphemeral", {"user": user, "text": text})

    def _post(self, method: str, message: dict[str, Any]) -> Call:
        thread = {"thread_ts": self.owner.thread} if self.owner.thread else {}
        return {"method": method, "arguments": {"channel": self.channel, **thread, **message}}
