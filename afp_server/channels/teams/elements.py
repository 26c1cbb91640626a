"""Text and articles as a card's elements. Words go in text runs, which unlike a TextBlock are not
Markdown. All are of version 1.2, which the mobile clients show too.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

import msgspec

from afp_engine.articles.rendering import flow
from afp_engine.articles.rendering.flow import Span
from afp_engine.articles.rendering.pictures import Picture
from afp_server.channels.chat_apps import layout
from afp_server.channels.pictures import PREVIEW_PIXELS

MAX_ELEMENT_BYTES = 24_000
# A card does not scroll sideways.
MAX_COLUMNS = 4
MAX_PICTURE_BYTES = 1_000_000
INDENT_PIXELS = 28
# Teams expands {{DATE(…)}} and {{TIME(…)}} even in a text run, unless the braces are split between
# runs.
_INSIDE_FUNCTION = re.compile(r"(?<=\{)(?=\{\s*(?:DATE|TIME))", re.IGNORECASE)
_STYLES: dict[str, dict[str, Any]] = {
    "bold": {"weight": "Bolder"},
    "italic": {"italic": True},
    "strike": {"strikethrough": True},
    "code": {"fontType": "Monospace"},
}

type Element = dict[str, Any]
type Addresses = Callable[[Picture, bool], str]
"""Where Teams can fetch a picture, or its preview. Empty if there is no such address."""


def line(spans: Iterable[Span], spacing: str, **style: Any) -> Element:
    return {"type": "RichTextBlock", "spacing": spacing, "inlines": list(_runs(spans, style))}


def article(blocks: Iterable[flow.Block], addresses: Addresses) -> Iterator[Element]:
    for is_quoted, group in groupby(blocks, key=lambda block: block.place.is_quoted):
        elements = _placed(group, addresses)
        if is_quoted:
            yield from map(_shaded, layout.batches(elements, size=MAX_ELEMENT_BYTES, measure=size))
        else:
            yield from elements


def size(element: Element) -> int:
    return len(msgspec.json.encode(element).decode().encode("utf-16-le"))


def _placed(blocks: Iterable[flow.Block], addresses: Addresses) -> Iterator[Element]:
    for block in blocks:
        marker = block.marker if isinstance(block, flow.Paragraph) else ""
        is_heading = isinstance(block, flow.Paragraph) and block.is_heading
        spacing = "Medium" if is_heading else "Small" if block.place.depth else "Default"
        content = _content(block, addresses)
        for batch in layout.batches(content, size=MAX_ELEMENT_BYTES, measure=size) or [[]]:
            if isinstance(block, flow.Code):
                batch = [_shaded(batch)]
            if block.place.depth:
                batch = [_indented(batch, block.place.depth, marker)]
            yield from [first | {"spacing": spacing} for first in batch[:1]] + batch[1:]
            marker, spacing = "", "None"


def _content(block: flow.Block, addresses: Addresses) -> Iterator[Element]:
    match block:
        case flow.Paragraph():
            yield from _lines(block.spans, **{"size": "Medium"} if block.is_heading else {})
        case flow.Code():
            for text in block.text.expandtabs(4).split("\n"):
                # Clients collapse ordinary spaces, and leave out an empty line.
                indented = "\N{NO-BREAK SPACE}" * (len(text) - len(code := text.lstrip(" "))) + code
                yield from _lines([Span(indented or "\N{NO-BREAK SPACE}")], **_STYLES["code"])
        case flow.Rule():
            yield line([Span("\N{NO-BREAK SPACE}")], "None") | {"separator": True}
        case flow.Figure():
            yield from _figure(block, addresses)
        case flow.Table():
            yield from _table(block)


def _lines(spans: Iterable[Span], **style: Any) -> Iterator[Element]:
    """A block for each line, as clients differ on a line break inside a run."""
    for is_break, group in groupby(spans, key=lambda span: span.text == "\n"):
        runs = () if is_break else _runs(layout.short_spans(group), style)
        for inlines in layout.batches(runs, size=MAX_ELEMENT_BYTES, measure=size):
            yield {"type": "RichTextBlock", "spacing": "None", "inlines": inlines}


def _runs(spans: Iterable[Span], style: Element) -> Iterator[Element]:
    for span in spans:
        extra = style | {k: v for name in sorted(span.styles) for k, v in _STYLES[name].items()}
        if span.link:
            extra |= {"selectAction": _opens(span.link), "color": "Accent"}
        for part in _INSIDE_FUNCTION.split(span.text):
            yield {"type": "TextRun", "text": part, **extra}


def _figure(figure: flow.Figure, addresses: Addresses) -> Iterator[Element]:
    if isinstance(picture := figure.picture, str):
        shown = whole = picture
    else:
        is_too_large = max(picture.width, picture.height) > PREVIEW_PIXELS
        is_taken = picture.media_type in layout.PICTURE_TYPES and picture.size < MAX_PICTURE_BYTES
        shown, whole = addresses(picture, is_too_large or not is_taken), addresses(picture, False)
    if not shown:
        yield from _lines(figure.described().spans)
        return
    description = layout.clip(figure.description, layout.MAX_DESCRIPTION).replace("{{", "{ {")
    yield {"type": "Image", "url": shown, "altText": description, "selectAction": _opens(whole)}


def _table(table: flow.Table) -> Iterator[Element]:
    if len(table.header) <= MAX_COLUMNS:
        rows = [_row(cells) for cells in table.all_rows]
        if all(size(row) <= MAX_ELEMENT_BYTES for row in rows):
            yield from rows
            return
    for record in table.as_records():
        first, *rest = _lines(record.spans)
        yield from (first | {"separator": True, "spacing": "Default"}, *rest)


def _row(cells: list[list[Span]]) -> Element:
    columns = [_column("stretch", list(_lines(cell))) for cell in cells]
    return {"type": "ColumnSet", "separator": True, "columns": columns}


def _indented(items: list[Element], depth: int, marker: str) -> Element:
    markers = [line([Span(marker)], "None") | {"horizontalAlignment": "Right"}] if marker else []
    columns = [_column(f"{depth * INDENT_PIXELS}px", markers), _column("stretch", items)]
    return {"type": "ColumnSet", "columns": columns}


def _shaded(items: list[Element]) -> Element:
    return {"type": "Container", "style": "emphasis", "items": items}


def _column(width: str, items: list[Element]) -> Element:
    return {"type": "Column", "width": width, "items": items}


def _opens(address: str) -> Element:
    return {"type": "Action.OpenUrl", "url": address}
