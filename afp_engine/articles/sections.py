"""Cuts Markdown into its sections and their pieces, each of which is Markdown that stands alone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from afp_engine.articles.markdown import Node, parse, references
from afp_engine.articles.plain import wording

_MARKER = re.compile(r" *(?:\d{1,9}[.)]|[-*+])(?: {1,4}|\t|$)")
_FRONT_MATTER = re.compile(r"\A---\n(?:\w[\w.-]*:.*\n(?:[ -].*\n)*)+---\n")
_SPECIAL = re.compile(r"[\\`*_\[\]<>&|~#]|^[-+=]|(?<=\d)[.)](?= )")


class Piece(NamedTuple):
    """A paragraph, list, table, quote or block of code; or the content of a list's item."""

    node: Node
    lines: list[str]
    """All lines of the text that the node's line numbers refer to."""

    @property
    def markdown(self) -> str:
        start, end = self.node.map or (0, 0)
        lines = self.lines[start:end]
        if self.node.type == "list_item" and (marker := _MARKER.match(lines[0])):
            indentation = re.compile(rf"\t| {{0,{marker.end()}}}")
            lines = [lines[0][marker.end() :], *(indentation.sub("", x, 1) for x in lines[1:])]
        return "\n".join(lines).strip("\n")

    @property
    def wording(self) -> str:
        return wording(self.node)

    @property
    def children(self) -> list[Piece]:
        return [Piece(child, self.lines) for child in self.node.children]


class Section(NamedTuple):
    headings: tuple[str, ...]
    """The headings above it and then its own, outermost first. Empty before the first heading."""
    pieces: list[Piece]
    """Up to the next heading of any level."""


def pieces(markdown: str) -> list[Piece]:
    return Piece(parse(markdown), markdown.split("\n")).children


def body(markdown: str) -> str:
    """Without the front matter and the title that a file written by hand may begin with."""
    text = _FRONT_MATTER.sub("", markdown).lstrip("\n")
    first, _, rest = text.partition("\n")
    return rest.lstrip("\n") if first.startswith("# ") and "\n# " not in rest else text


def sections(markdown: str) -> Iterator[Section]:
    path: list[tuple[str, str]] = []
    section = Section((), [])
    for piece in pieces(markdown):
        if piece.node.type != "heading":
            section.pieces.append(piece)
            continue
        yield section
        level = piece.node.tag
        path = [*(above for above in path if above[0] < level), (level, piece.wording)]
        section = Section(tuple(heading for _, heading in path), [])
    yield section


def standing_alone(part: str, whole: str) -> str:
    """A part of an article, with the definitions of the links that it refers to."""
    used = " ".join(part.upper().split()) if "[" in part else ""
    defined = references(whole) if used else {}
    return "\n\n".join(
        [part, *(f"[{label}]: <{to}>" for label, to in defined.items() if f"[{label}]" in used)]
    )


def escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text)


def as_item(marker: str, markdown: str) -> str:
    return marker + markdown.replace("\n", "\n" + " " * len(marker))
