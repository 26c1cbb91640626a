"""Small operations on lxml's trees."""

import re
from collections.abc import Iterable

from lxml.html import Element, HtmlElement

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


def text_of(tag: HtmlElement) -> str:
    return " ".join(tag.text_content().split())


def names_of(tag: HtmlElement) -> set[str]:
    """Its classes, id and role."""
    return {*f"{tag.get('class', '')} {tag.get('id', '')} {tag.get('role', '')}".lower().split()}


def level_of(tag: HtmlElement) -> int:
    """A heading's level, or 0 for any other element."""
    return int(tag.tag[1]) if tag.tag in HEADINGS else 0


def slug(text: str) -> str:
    """A heading's anchor, as GitHub and most site generators make it."""
    return re.sub(r"[^\w -]", "", text.lower()).strip().replace(" ", "-")


def element(name: str, text: str = "", children: Iterable[HtmlElement] = ()) -> HtmlElement:
    tag = Element(name)
    tag.text = text
    tag.extend(list(children))
    return tag


def prepend(parent: HtmlElement, child: HtmlElement) -> None:
    """Inserts a child at the very start of the parent, even before its text."""
    child.tail, parent.text = (child.tail or "") + (parent.text or ""), ""
    parent.insert(0, child)


def remove(tags: Iterable[HtmlElement]) -> None:
    for tag in list(tags):
        if tag.getparent() is not None:
            tag.drop_tree()
