"""A reply as Adaptive Cards."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from afp_engine import Reply
from afp_engine.articles.rendering.flow import BOLD, Span, flow
from afp_engine.articles.rendering.pictures import Finder
from afp_engine.messages import Excerpt
from afp_server.channels.chat_apps import layout
from afp_server.channels.teams.activities import Choice
from afp_server.channels.teams.elements import Addresses, Element, article, line, size

# Teams would move further buttons into an overflow menu.
MAX_BUTTONS_PER_ROW = 6
MAX_PASSAGE = 1_000
MAX_ELEMENTS = 100
# Teams allows 100 kB as UTF-16, but counts additions of its own and has allowed less before.
MAX_BODY_BYTES = 32_000
MAX_SUMMARY = 120
_MARKUP = re.compile(r"[<>&*_~`#@\\\[\]{}]")


class Addressee(NamedTuple):
    """The user whom a card is for, and the turn that it answers."""

    owner: str
    turn: str
    name: str | None
    """Shown where others are present, so that each can tell which card is theirs."""


class Pictures(NamedTuple):
    """How to find an article's picture, and the addresses at which Teams can fetch it."""

    find: Finder
    addresses: Addresses


def messages(
    reply: Reply, links: Sequence[str], to: Addressee, pictures: Pictures
) -> list[dict[str, Any]]:
    return [_message(page, reply) for page in _pages(reply, links, to, pictures)]


def with_choice(
    reply: Reply, links: Sequence[str], to: Addressee, pictures: Pictures, value: str
) -> dict[str, Any] | None:
    """The card that had this button, with the choice in place of its buttons."""
    for page in _pages(reply, links, to, pictures):
        for action in (action for element in page for action in element.get("actions", ())):
            if action["data"]["value"] == value:
                kept = [element for element in page if element["type"] != "ActionSet"]
                choice = line([Span(f"✓ {action['title']}", styles=BOLD)], "Default")
                return _message([*kept, choice], reply)
    return None


def _pages(
    reply: Reply, links: Sequence[str], to: Addressee, pictures: Pictures
) -> list[list[Element]]:
    def lay_out(parts: list[str | Excerpt], buttons: list[layout.Button]) -> list[list[Element]]:
        elements: list[Element] = []
        if to.name:
            name = layout.clip(to.name, layout.MAX_LABEL)
            elements.append(line([Span(f"For {name}")], "None", isSubtle=True))
        for index, part in enumerate(parts):
            if isinstance(part, str):
                elements += _lines(part, links, "Default" if index else "None")
            else:
                elements += article(flow(part, pictures.find), pictures.addresses)
        elements += _action_sets(buttons, to)
        return layout.batches(elements, count=MAX_ELEMENTS, size=MAX_BODY_BYTES, measure=size)

    return layout.paged(reply, lay_out)


def _action_sets(buttons: Sequence[layout.Button], to: Addressee) -> list[Element]:
    actions = (
        {
            "type": "Action.Submit",
            "title": label,
            "data": msgspec.to_builtins(Choice(to.owner, to.turn, value)),
        }
        for label, value in buttons
    )
    rows = layout.batches(actions, count=MAX_BUTTONS_PER_ROW, size=MAX_BODY_BYTES, measure=size)
    return [{"type": "ActionSet", "actions": row} for row in rows]


def _lines(text: str, links: Sequence[str], spacing: str) -> Iterator[Element]:
    for written in text.splitlines():
        for passage in layout.passages(written, MAX_PASSAGE):
            yield line(layout.spans(passage, links), spacing)
            spacing = "None"
        if not written.strip():
            spacing = "Default"


def _message(body: list[Element], reply: Reply) -> dict[str, Any]:
    card = {"type": "AdaptiveCard", "version": "1.2", "body": body, "msteams": {"width": "Full"}}
    return {
        "type": "message",
        # For notifications.
        "summary": layout.clip(_MARKUP.sub("", reply.text.partition("\n")[0]), MAX_SUMMARY),
        "attachments": [
            {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
        ],
    }
