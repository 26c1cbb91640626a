"""Cuts a reply into pieces that fit a service's limits."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from afp_engine import Option, Reply
from afp_engine.articles.rendering.flow import Span
from afp_engine.messages import Excerpt

MAX_LABEL = 75
MAX_VALUE = 1_000
MAX_MESSAGES = 20
MAX_DESCRIPTION = 500
PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif")
# Up to 1,000 characters, which end with a line if possible, or else with a word.
_SHORT = re.compile(r".{1,1000}\Z|.{1,999}\n|.{1,999}\s|.{1,1000}", re.DOTALL)


class Button(NamedTuple):
    """A button as a chat app shows it."""

    label: str
    value: str


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def button_value(option: Option) -> str:
    """The payload, or if that is too long a digest by which to find it in the conversation."""
    if len(option.payload) <= MAX_VALUE:
        return option.payload
    return f"/long_{hashlib.sha256(option.payload.encode()).hexdigest()}"


def paged[Page](
    reply: Reply, lay_out: Callable[[list[str | Excerpt], list[Button]], list[Page]]
) -> list[Page]:
    """An article whose formatting would flood the chat with messages is sent as plain text."""
    spelt_out, buttons = _buttons(reply)
    pages = lay_out([*reply.parts, *spelt_out], buttons)
    return pages if len(pages) <= MAX_MESSAGES else lay_out([reply.text, *spelt_out], buttons)


def _buttons(reply: Reply) -> tuple[list[str], list[Button]]:
    """Titles that are too long for a button are numbered, and spelt out below the text."""
    buttons, spelt_out = [], []
    for number, option in enumerate(reply.options, 1):
        label = option.title
        if len(label) > MAX_LABEL:
            label = f"{number}. {label}"
            if label not in reply.text:
                spelt_out.append(label)
        buttons.append(Button(clip(label, MAX_LABEL), button_value(option)))
    return ["\n".join(spelt_out)] if spelt_out else [], buttons


def passages(text: str, limit: int) -> Iterator[str]:
    """The text in non-blank pieces of at most `limit` characters, cut between lines or else words."""
    while text.strip():
        end = resume = min(len(text), limit)
        if len(text) > limit:
            gaps = (text.rfind(gap, 1, limit + 1) for gap in "\n ")
            if position := next((position for position in gaps if position > 0), None):
                end, resume = position, position + 1
        if text[:end].strip():
            yield text[:end]
        text = text[resume:]


def spans(text: str, links: Sequence[str]) -> list[Span]:
    if not links:
        return [Span(text)]
    pattern = "|".join(map(re.escape, sorted(links, key=len, reverse=True)))
    parts = re.split(f"({pattern})", text)
    return [Span(part, part if index % 2 else "") for index, part in enumerate(parts) if part]


def short_spans(spans: Iterable[Span]) -> Iterator[Span]:
    """The same text, in spans of which any fits a message."""
    return (span._replace(text=part) for span in spans for part in _SHORT.findall(span.text))


def batches[Item](
    items: Iterable[Item], *, size: int, measure: Callable[[Item], int], count: int | None = None
) -> list[list[Item]]:
    """Consecutive items, at most `count` and `size` to a batch."""
    packed: list[list[Item]] = []
    used = 0
    for item in items:
        needed = measure(item)
        if not packed or len(packed[-1]) == count or used + needed > size:
            packed.append([])
            used = 0
        packed[-1].append(item)
        used += needed
    return packed
