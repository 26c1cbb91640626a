"""An article as a flat run of blocks, for Slack, Teams and the terminal, which cannot nest them."""

from collections.abc import Iterable, Iterator
from functools import cache
from textwrap import shorten
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from afp_engine.articles.markdown import Node, is_web_address, parse
from afp_engine.articles.rendering.pictures import UNDESCRIBED, Finder, Picture, is_icon
from afp_engine.messages import Excerpt

type Style = Literal["bold", "italic", "strike", "code"]

BULLET = "•"
BOLD: frozenset[Style] = frozenset({"bold"})
# The longest column name, when a wide table is shown as records that each repeat it.
MAX_NAME = 100
_STYLES: dict[str, Style] = {"strong": "bold", "em": "italic", "s": "strike", "code_inline": "code"}


class Span(NamedTuple):
    text: str
    link: str = ""
    styles: frozenset[Style] = frozenset()


class Place(Struct, frozen=True):
    depth: int = 0
    """How many lists it is inside."""
    is_quoted: bool = False


class Paragraph(Struct, frozen=True):
    place: Place
    spans: list[Span]
    """Its text. A line break is a span of its own. Empty if a list item starts with another block."""
    marker: str = ""
    """If it starts a list item: its bullet, or its number and a full stop."""
    is_heading: bool = False


class Code(Struct, frozen=True):
    place: Place
    text: str


class Figure(Struct, frozen=True):
    place: Place
    description: str
    picture: Picture | str
    """A file of the knowledge base, or an https address."""

    def described(self) -> Paragraph:
        link = self.picture if isinstance(self.picture, str) else ""
        return Paragraph(self.place, [Span(f"[{self.description}]", link)])


class Table(Struct, frozen=True):
    place: Place
    header: list[list[Span]]
    rows: list[list[list[Span]]]

    @property
    def all_rows(self) -> list[list[list[Span]]]:
        """The rows, with the header unless it is empty, as it is in a table that has no real header."""
        return [self.header, *self.rows] if any(self.header) else self.rows

    def as_records(self) -> Iterator[Paragraph]:
        """For a table too wide to show: a paragraph for each row, and in it a line for each cell."""
        if not self.rows:
            yield Paragraph(self.place, _trimmed(s for c in self.header for s in (*c, Span("\n"))))
        names = [shorten("".join(s.text for s in cell), MAX_NAME) for cell in self.header]
        for row in self.rows:
            spans: list[Span] = []
            for name, cell in zip(names, row, strict=True):
                if cell:
                    spans += [Span("\n"), Span(name and f"{name}: ", styles=BOLD), *cell]
            if spans:
                yield Paragraph(self.place, _trimmed(spans))


class Rule(Struct, frozen=True):
    place: Place


type Block = Paragraph | Code | Figure | Table | Rule


def flow(excerpt: Excerpt, find: Finder) -> list[Block]:
    return list(_Walk(excerpt.article, find).blocks(parse(excerpt.markdown), Place()))


class _Walk:
    def __init__(self, article: str, find: Finder) -> None:
        self._article, self._find = article, cache(find)

    def blocks(self, node: Node, place: Place) -> Iterator[Block]:
        match node.type:
            case "paragraph":
                yield from self._paragraph(node, place)
            case "heading":
                if spans := self._words(node, BOLD):
                    yield Paragraph(place, spans, is_heading=True)
            case "fence" | "code_block":
                if text := node.content.rstrip().lstrip("\n"):
                    yield Code(place, text)
            case "hr":
                yield Rule(place)
            case "table":
                header, *rows = (row.children for part in node.children for row in part.children)
                names = [self._words(cell, BOLD) for cell in header]
                yield Table(place, names, [[self._words(cell) for cell in row] for row in rows])
            case "bullet_list" | "ordered_list":
                for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
                    marker = f"{number}." if node.type == "ordered_list" else BULLET
                    yield from self._item(item, replace(place, depth=place.depth + 1), marker)
            case _:
                inner = replace(place, is_quoted=True) if node.type == "blockquote" else place
                for child in node.children:
                    yield from self.blocks(child, inner)

    def _item(self, item: Node, place: Place, marker: str) -> list[Block]:
        match blocks := list(self.blocks(item, place)):
            case [Paragraph() as first, *rest] if first.place == place:
                return [replace(first, marker=marker), *rest]
        return [Paragraph(place, [], marker), *blocks]

    def _paragraph(self, node: Node, place: Place) -> Iterator[Block]:
        """The paragraph as blocks: a picture splits it in two."""
        spans: list[Span] = []
        for part in self._inline(node, Span(""), place):
            if isinstance(part, Span):
                spans.append(part)
                continue
            if spans := _trimmed(spans):
                yield Paragraph(place, spans)
            spans = []
            yield part
        if spans := _trimmed(spans):
            yield Paragraph(place, spans)

    def _words(self, node: Node, styles: frozenset[Style] = frozenset()) -> list[Span]:
        """The text alone, with descriptions in place of pictures, as in a heading or a cell."""
        parts = self._inline(node, Span("", styles=styles), Place())
        return _trimmed(p if isinstance(p, Span) else p.described().spans[0] for p in parts)

    def _inline(self, node: Node, outer: Span, place: Place) -> Iterator[Span | Figure]:
        if style := _STYLES.get(node.type):
            outer = outer._replace(styles=outer.styles | {style})
        match node.type:
            case "text" | "code_inline":
                yield outer._replace(text=node.content.replace("\n", " "))
            case "softbreak":
                yield outer._replace(text=" ")
            case "hardbreak":
                yield Span("\n")
            case "image":
                yield from self._image(node, outer, place)
            case "link" if not node.children:
                yield outer._replace(text=str(node.attrs["href"]), link=str(node.attrs["href"]))
            case _:
                if node.type == "link":
                    outer = outer._replace(link=str(node.attrs["href"]))
                for child in node.children:
                    yield from self._inline(child, outer, place)

    def _image(self, node: Node, outer: Span, place: Place) -> Iterator[Span | Figure]:
        source, description = str(node.attrs["src"]), " ".join(node.content.split())
        found, remote = self._find(self._article, source), source if is_web_address(source) else ""
        is_shown = bool(found or remote) and not is_icon(node, found)
        if is_shown:
            yield Figure(place, description or UNDESCRIBED, found or remote)
        # A picture that is a link would lose its address.
        if not is_shown or outer.link:
            yield Span(f"[{description or UNDESCRIBED}]", outer.link or remote, outer.styles)


def _trimmed(spans: Iterable[Span]) -> list[Span]:
    """Without empty spans, or white space at the ends. Neighbours of one style become one."""
    kept: list[Span] = []
    for span in spans:
        if kept and kept[-1][1:] == span[1:] and "\n" not in (kept[-1].text, span.text):
            kept[-1] = span._replace(text=kept[-1].text + span.text)
        elif text := (span.text if kept else span.text.lstrip()):
            kept.append(span._replace(text=text))
    while kept and not kept[-1].text.strip():
        kept.pop()
    return kept
