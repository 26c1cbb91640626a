"""Parts of an article, ready for a reply."""

from collections.abc import Sequence
from itertools import groupby

from afp_engine.articles.blocks import Block, joined
from afp_engine.articles.markdown import parse
from afp_engine.articles.plain import plain_text
from afp_engine.articles.sections import body, escaped, pieces, standing_alone
from afp_engine.knowledge import Recommendation
from afp_engine.messages import Excerpt

GAP = "…"


def excerpt(fix: Recommendation, *parts: str) -> Excerpt:
    """An excerpt made of these pieces of the article's Markdown."""
    markdown = standing_alone("\n\n".join(filter(None, parts)), fix.markdown)
    return Excerpt(fix.article, markdown, plain_text(parse(markdown)))


def strong(text: str) -> str:
    return f"**{escaped(text.strip())}**" if text.strip() else ""


def pages(fix: Recommendation, characters: int) -> list[str]:
    """The whole article, cut between its paragraphs, lists and tables."""
    found, size = [list[str]()], 0
    for piece in pieces(body(fix.markdown)):
        is_full = size + len(piece.wording) > characters
        if found[-1] and is_full and not found[-1][-1].startswith("#"):
            found.append([])
            size = 0
        found[-1].append(piece.markdown)
        size += len(piece.wording)
    return ["\n\n".join(page) for page in found]


def quotation(blocks: Sequence[Block], chosen: Sequence[int]) -> str:
    """The `chosen` positions as a block quote, under their headings and with the gaps marked."""
    parts, shown = list[str](), tuple[str, ...]()
    runs = groupby(enumerate(chosen), lambda x: (x[1] - x[0], blocks[x[1]].headings))
    for (_, headings), run in runs:
        heading = strong(" › ".join(headings[-2:])) if headings != shown else ""
        parts += [heading or GAP * bool(parts), joined([blocks[at] for _, at in run])]
        shown = headings
    return "\n".join(f"> {line}" for line in "\n\n".join(filter(None, parts)).split("\n"))
