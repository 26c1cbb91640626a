"""An article as the small blocks that can be found and quoted: paragraphs, items and table rows."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from cachetools import LRUCache, cached

from afp_engine.articles.sections import Piece, as_item, body, escaped, pieces, sections
from afp_engine.knowledge import Recommendation
from afp_engine.text.sentences import sentences

# A longer paragraph is cut between sentences, and loses its emphasis and links.
MAX_CHARACTERS, CUT_CHARACTERS = 600, 350


class Block(NamedTuple):
    markdown: str
    wording: str
    headings: tuple[str, ...] = ()
    header: str = ""
    """If the block is a table's row, the table's header lines."""


# Cached, because one question needs the blocks twice: to find its answer, and to quote it.
@cached(LRUCache(256), key=lambda fix: (fix.text, fix.markdown), lock=threading.Lock())
def blocks_of(fix: Recommendation) -> tuple[Block, ...]:
    """The blocks of a fix's `text`, followed by those of its article."""
    found = [block for line in fix.text.splitlines() for block in _cut(line.strip())]
    for section in sections(body(fix.markdown)):
        found += (b._replace(headings=section.headings) for b in _blocks(section.pieces))
    return tuple(found)


def joined(blocks: Sequence[Block]) -> str:
    """Consecutive blocks as Markdown."""
    parts, header = [], ""
    for block in blocks:
        is_next_row = block.header and block.header == header
        parts += ["\n"] if is_next_row else ["\n\n", block.header]
        parts.append(block.markdown)
        header = block.header
    return "".join(parts).strip("\n")


def _blocks(parts: Iterable[Piece]) -> list[Block]:
    found: list[Block] = []
    for piece in parts:
        kind, text = piece.node.type, piece.wording
        if kind in ("bullet_list", "ordered_list"):
            first = int(piece.node.attrs.get("start", 1))
            for number, item in enumerate(piece.children, first):
                found += _item(f"{number}. " if kind == "ordered_list" else "- ", item)
        elif kind == "table":
            found += _rows(piece)
        elif len(text) > MAX_CHARACTERS:
            found += _cut(text)
        elif found and not found[-1].header and (kind in ("fence", "code_block") or not text):
            # A command or a picture means nothing without the sentence that leads to it.
            last = found.pop()
            markdown = f"{last.markdown}\n\n{piece.markdown}"
            found.append(Block(markdown, f"{last.wording} {text}".strip()))
        elif text:
            found.append(Block(piece.markdown, text))
    return found


def _item(marker: str, item: Piece) -> list[Block]:
    if len(text := item.wording) <= MAX_CHARACTERS:
        return [Block(as_item(marker, item.markdown), text)] if text else []
    # Parse the item again without its list marker, unless that changes nothing and would loop.
    is_unmarked = item.markdown != item._replace(node=item.node.parent or item.node).markdown
    found = _blocks(pieces(item.markdown)) if is_unmarked else list(_cut(text))
    return [b._replace(markdown=as_item(marker, b.markdown)) for b in found[:1]] + found[1:]


def _rows(table: Piece) -> Iterator[Block]:
    head, *rest = table.children
    names = [cell.wording for cell in head.children[0].children]
    header = "".join(table.markdown.splitlines(keepends=True)[:2])
    for row in (row for part in rest for row in part.children):
        cells = [(name, cell.wording) for name, cell in zip(names, row.children, strict=False)]
        text = " ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell)
        if len(text) > MAX_CHARACTERS:
            yield from _cut(text)
        elif text:
            yield Block(row.markdown, text, header=header)


def _cut(text: str) -> Iterator[Block]:
    runs = [""]
    for sentence in sentences(text):
        for part in wrap(sentence, MAX_CHARACTERS) if sentence[MAX_CHARACTERS:] else [sentence]:
            if runs[-1] and len(runs[-1]) + len(part) > CUT_CHARACTERS:
                runs.append("")
            runs[-1] = f"{runs[-1]} {part}".strip()
    return (Block(escaped(run), run) for run in runs if run)
