"""Text and articles as blocks. Slack shows the words of rich text without parsing them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from afp_engine.articles.plain import address_after
from afp_engine.articles.rendering import flow
from afp_engine.articles.rendering.flow import Span
from afp_server.channels.chat_apps import layout

MAX_BLOCK_BYTES = 8_000
MAX_INDENT = 8
MAX_NUMBER = 1_000
MAX_ROWS, MAX_COLUMNS = 100, 20
TO_UPLOAD = "afp_upload"
"""A key in an image block that holds a file's article and source, until the file is uploaded."""

type Block = dict[str, Any]


def paragraph(spans: Iterable[Span]) -> Block:
    return _rich_text(_section(map(_element, spans)))


def article(blocks: Iterable[flow.Block]) -> list[Block]:
    joined: list[Block] = []
    for block in (built for source in blocks for built in _blocks(source)):
        if joined and _is_list(joined[-1]) and _is_list(block) and _fits(joined[-1], block):
            _extend_list(joined[-1]["elements"], block["elements"][0])
        else:
            joined.append(block)
    return joined


def described(image: Block) -> Block:
    """What stands in for a picture that Slack does not take."""
    return paragraph([Span(f"[{image['alt_text']}]", image.get("image_url", ""))])


def words(part: Block, *, addresses: bool = False) -> str:
    """The plain text of a block, or of any element in one."""
    inner = [words(child, addresses=addresses) for child in part.get("elements", ())]
    match part["type"]:
        case "text" | "raw_text":
            return str(part["text"])
        case "link":
            text = str(part.get("text", part["url"]))
            return text + address_after(text, part["url"]) if addresses else text
        case "image":
            return f"[{part['alt_text']}]"
        case "table":
            rows = ([words(cell, addresses=addresses) for cell in row] for row in part["rows"])
            return "\n".join(map(" | ".join, rows))
        case "rich_text_list":
            numbered = enumerate(inner, part.get("offset", 0) + 1)
            is_ordered = part["style"] == "ordered"
            return "\n".join(f"{f'{n}.' if is_ordered else flow.BULLET} {x}" for n, x in numbered)
    return ("\n" if part["type"] == "rich_text" else "").join(inner)


def size(part: Block | Sequence[Block]) -> int:
    return len(msgspec.json.encode(part))


def _blocks(block: flow.Block) -> Iterator[Block]:
    border = {"border": 1} if block.place.is_quoted else {}
    match block:
        case flow.Paragraph():
            yield from _paragraph(block, border)
        case flow.Code():
            for run in _runs([Span(block.text)]):
                yield _rich_text({"type": "rich_text_preformatted", "elements": run, **border})
        case flow.Rule():
            yield {"type": "divider"}
        case flow.Figure(picture=picture):
            image = {
                "type": "image",
                "alt_text": layout.clip(block.description, layout.MAX_DESCRIPTION),
            }
            if isinstance(picture, str):
                yield image | {"image_url": picture}
            else:
                yield image | {TO_UPLOAD: [picture.article, picture.source]}
        case flow.Table():
            yield from _table(block)


def _paragraph(block: flow.Paragraph, border: Block) -> Iterator[Block]:
    is_numbered = block.marker not in ("", flow.BULLET)
    number = int(block.marker.rstrip(".")) if is_numbered else 1
    if not 0 < number <= MAX_NUMBER:
        block = replace(block, marker="", spans=[Span(f"{block.marker} "), *block.spans])
    for index, run in enumerate(_runs(block.spans or [Span(" ")])):
        if block.marker and index == 0:
            style = "ordered" if is_numbered else "bullet"
            item = {"type": "rich_text_list", "style": style, "elements": [_section(run)], **border}
            item["indent"] = min(block.place.depth - 1, MAX_INDENT)
            yield _rich_text(item | {"offset": number - 1} if is_numbered else item)
        else:
            kind = "rich_text_quote" if block.place.is_quoted else "rich_text_section"
            yield _rich_text({"type": kind, "elements": run})


def _table(table: flow.Table) -> Iterator[Block]:
    """A table as blocks. A long one is cut into several, each with the header."""
    rows = [[_cell(cell) for cell in row] for row in table.all_rows]
    if len(table.header) > MAX_COLUMNS or any(size(row) > MAX_BLOCK_BYTES / 2 for row in rows):
        yield from (block for record in table.as_records() for block in _blocks(record))
        return
    header = [rows.pop(0)] if any(table.header) and table.rows else []
    room = MAX_BLOCK_BYTES - size(header[0] if header else [])
    for batch in layout.batches(rows, count=MAX_ROWS - 1, size=room, measure=size):
        settings = [{"is_wrapped": True}] * len(table.header)
        yield {"type": "table", "column_settings": settings, "rows": header + batch}


def _cell(spans: list[Span]) -> Block:
    match spans or [Span(" ")]:
        case [Span(text, "", styles)] if not styles:
            return {"type": "raw_text", "text": text}
    return paragraph(spans)


def _runs(spans: Iterable[Span]) -> list[list[Block]]:
    elements = map(_element, layout.short_spans(spans))
    return layout.batches(elements, size=MAX_BLOCK_BYTES, measure=size)


def _element(span: Span) -> Block:
    element: Block = {"type": "text", "text": span.text}
    if span.link:
        label = {} if span.text == span.link else {"text": span.text}
        element = {"type": "link", "url": span.link, **label}
    return element | {"style": dict.fromkeys(sorted(span.styles), True)} if span.styles else element


def _section(elements: Iterable[Block]) -> Block:
    return {"type": "rich_text_section", "elements": list(elements)}


def _rich_text(element: Block) -> Block:
    return {"type": "rich_text", "elements": [element]}


def _is_list(block: Block) -> bool:
    return any(part["type"] == "rich_text_list" for part in block.get("elements", ()))


def _fits(*blocks: Block) -> bool:
    return size(blocks) <= MAX_BLOCK_BYTES


def _extend_list(lists: list[Block], item: Block) -> None:
    """Slack nests by indent: each change of level or kind is a list of its own."""
    last = lists[-1]
    following = {"offset": last["offset"] + len(last["elements"])} if "offset" in last else {}
    if item == last | following | {"elements": item["elements"]}:
        last["elements"] += item["elements"]
    else:
        lists.append(item)
