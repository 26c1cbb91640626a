"""The Bot Connector calls that answer one verified activity."""

from collections.abc import Sequence
from typing import Any, Self
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from afp_engine import Reply
from afp_engine.articles.rendering.pictures import Picture
from afp_engine.store.conversations import Exchange
from afp_server.channels.chat_apps.relay import Call, Source
from afp_server.channels.teams import cards
from afp_server.channels.teams.activities import Activity


class TeamsOutlet(Struct, frozen=True):
    """Where in Teams a reply goes, and how it is laid out there."""

    activity: Activity
    turn: str = ""
    """The id of the turn, if it is not the activity's."""
    public_url: str = ""
    """Of the channel's routes, as Teams reaches them. Empty if that is not known."""

    @classmethod
    def of(cls, activity: Activity, public_url: str) -> Self:
        """The way back to an activity. It leaves out the user's words, which are not yet masked."""
        return cls(replace(activity, text=None, entities=None), public_url=public_url)

    def reply(self, reply: Reply, source: Source) -> list[Call]:
        id = self.activity.id
        to = self._addressee(self.turn or id)
        messages = cards.messages(reply, source.links(reply), to, self._pictures(source))
        return [self._call("POST", id, message | {"replyToId": id}) for message in messages]

    def show_choice(self, earlier: Sequence[Exchange], source: Source) -> list[Call]:
        """A click does not bring its card along, so the card is made again from the stored reply."""
        choice, card_id = self.activity.choice, self.activity.reply_to_id
        if not (choice and card_id):
            return []
        to = self._addressee(choice.turn)
        updated = (
            cards.with_choice(
                e.reply, source.links(e.reply), to, self._pictures(source), choice.value
            )
            for e in earlier
            if e.message_id == choice.turn
        )
        return [self._call("PUT", card_id, card | {"id": card_id}) for card in updated if card]

    def for_later(self, turn: str = "") -> Self:
        return replace(self, activity=replace(self.activity, value=None), turn=turn)

    def url(self, collection: str, id: str) -> str:
        """Of one of the conversation's activities or members."""
        conversation = quote(self.activity.conversation.id, safe="")
        service = self.activity.service_url.rstrip("/")
        return f"{service}/v3/conversations/{conversation}/{collection}/{quote(id, safe='')}"

    def _pictures(self, source: Source) -> cards.Pictures:
        def address(picture: Picture, is_preview: bool) -> str:
            relative = source.pictures.address(picture, is_preview=is_preview)
            return self.public_url and f"{self.public_url}/{relative}"

        return cards.Pictures(source.picture, address)

    def _addressee(self, turn: str) -> cards.Addressee:
        activity = self.activity
        name = None if activity.is_personal else activity.sender.name
        return cards.Addressee(activity.owner, turn, name)

    def _call(self, method: str, activity_id: str, message: dict[str, Any]) -> Call:
        activity = self.activity
        conversation = activity.conversation.id
        parties = {
            "from": {"id": activity.recipient.id},
            "recipient": {"id": activity.sender.id},
            "conversation": {"id": conversation},
        }
        url = self.url("activities", activity_id)
        return {"method": method, "url": url, "activity": message | parties}
