"""A reply in Block Kit, over as many messages as it needs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple
from xml.sax.saxutils import escape, unescape

from afp_engine import Reply
from afp_engine.articles.rendering.flow import Span, flow
from afp_engine.articles.rendering.pictures import Finder
from afp_engine.messages import Excerpt
from afp_server.channels.chat_apps import layout
from afp_server.channels.slack import rich_text
from afp_server.channels.slack.markup import plain
from afp_server.channels.slack.rich_text import Block, size

MAX_BLOCKS = 50
MAX_BUTTONS_PER_BLOCK = 25
MAX_PASSAGE = 2_000
# Slack does not document it, but refuses blocks of about 13,000 characters in all.
MAX_MESSAGE_BYTES = 11_000
# Escaping can make it five times as long, and an update may have 4,000 characters.
MAX_FALLBACK = 700
_OURS = "afp"


class Owner(NamedTuple):
    """Whose conversation a button is part of. It travels in the block's id, which Slack signs."""

    workspace: str
    thread: str
    """Empty for the unthreaded part of a direct message."""
    user: str

    def block_id(self, row: int) -> str:
        return ":".join((_OURS, *self, str(row)))

    @classmethod
    def of(cls, block_id: str) -> Owner | None:
        parts = block_id.split(":")
        return cls(*parts[1:4]) if len(parts) == 5 and parts[0] == _OURS else None


def messages(
    reply: Reply, links: Sequence[str], owner: Owner, find: Finder
) -> list[dict[str, Any]]:
    def lay_out(parts: list[str | Excerpt], buttons: list[layout.Button]) -> list[list[Block]]:
        blocks = [block for part in parts for block in _blocks(part, links, find)]
        return [
            page
            for run in _runs([*blocks, *_actions(buttons, owner)])
            for page in layout.batches(run, count=MAX_BLOCKS, size=MAX_MESSAGE_BYTES, measure=_room)
        ]

    pages = layout.paged(reply, lay_out)
    return [{"blocks": page, "text": _fallback(_words(page) or reply.text)} for page in pages]


def plainer(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    """What to send if Slack refuses these: without pictures from the web, which it may fail to
    fetch; without any; and as bare text.
    """
    for key in ("image_url", "alt_text"):
        yield [rich_text.described(block) if key in block else block for block in blocks]
    actions = [block for block in blocks if block["type"] == "actions"]
    yield [*_text(_words(blocks, addresses=True), ()), *actions]


def with_choice(blocks: Sequence[Block], text: str, label: str) -> dict[str, Any]:
    """A message as Slack gave it back, with the choice in place of its buttons."""
    choice = rich_text.paragraph([Span(f"✓ {unescape(label)}")])
    kept = [block for block in blocks if block.get("type") != "actions"]
    return {"blocks": [*kept, choice], "text": _fallback(plain(text) or label)}


def _blocks(part: str | Excerpt, links: Sequence[str], find: Finder) -> list[Block]:
    return _text(part, links) if isinstance(part, str) else rich_text.article(flow(part, find))


def _text(text: str, links: Sequence[str]) -> list[Block]:
    passages = layout.passages(text, MAX_PASSAGE)
    return [rich_text.paragraph(layout.spans(passage, links)) for passage in passages]


def _runs(blocks: list[Block]) -> Iterator[list[Block]]:
    """A message may have one table, at its end. One with buttons has no picture, since a click
    sends its blocks back to Slack, whose own copy of an image block it may refuse.
    """
    ends = {index for index, block in enumerate(blocks, 1) if block["type"] == "table"}
    if any(block["type"] == "actions" for block in blocks):
        pictures = (index for index, block in enumerate(blocks, 1) if block["type"] == "image")
        ends.add(max(pictures, default=0))
    return (blocks[start:end] for start, end in pairwise(sorted({0, *ends, len(blocks)})))


def _actions(buttons: Sequence[layout.Button], owner: Owner) -> list[Block]:
    rows = layout.batches(
        (_button(number, button) for number, button in enumerate(buttons)),
        count=MAX_BUTTONS_PER_BLOCK,
        size=MAX_MESSAGE_BYTES // 2,
        measure=size,
    )
    return [
        {"type": "actions", "block_id": owner.block_id(number), "elements": row}
        for number, row in enumerate(rows)
    ]


def _button(number: int, button: layout.Button) -> Block:
    return {
        "type": "button",
        "action_id": f"option-{number}",
        "text": {"type": "plain_text", "text": button.label, "emoji": False},
        "value": button.value,
    }


def _words(page: Sequence[Block], *, addresses: bool = False) -> str:
    content = (block for block in page if block["type"] != "actions")
    return "\n".join(rich_text.words(block, addresses=addresses) for block in content).strip()


def _fallback(text: str) -> str:
    """The text for notifications. Slack parses it as markup, unlike the blocks, so it is escaped."""
    return escape(layout.clip(text, MAX_FALLBACK))


def _room(block: Block) -> int:
    """A block's size, allowing for the description that may have to replace a picture."""
    return max(size(block), size(rich_text.described(block)) if block["type"] == "image" else 0)
