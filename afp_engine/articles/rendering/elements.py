"""An article as a tree of HTML elements, for the widget and the console.

Tags and attributes come from here and never from the article, whose words are only ever text.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from afp_engine.articles.markdown import Node, is_web_address, parse
from afp_engine.articles.plain import plain_text, wording
from afp_engine.articles.rendering.pictures import UNDESCRIBED, Finder, Picture, is_icon

# Both pages show an article under a heading of the second level.
TOP_HEADING = 3
# A longer cell gets a minimum width, or it would be squeezed to one word a line.
LONG_CELL = 40
_NEW_TAB = {"target": "_blank", "rel": "noopener noreferrer"}


class Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    children: Sequence[Element | str] = ()


def elements(
    article: str,
    markdown: str,
    find: Finder,
    address_of: Callable[[Picture], str],
    *,
    embeds_remote: bool,
) -> Element:
    """Without `embeds_remote`, a picture on another site is a link to it."""
    builder = _Builder(article, find, address_of, embeds_remote)
    return Element("div", {"class": "article"}, builder.children(parse(markdown)))


class _Builder:
    def __init__(
        self, article: str, find: Finder, address_of: Callable[[Picture], str], embeds_remote: bool
    ) -> None:
        self._article, self._find, self._address_of = article, cache(find), address_of
        self._embeds_remote = embeds_remote
        self._headings: list[str] = []

    def children(self, node: Node, *, in_link: bool = False) -> list[Element | str]:
        return [built for child in node.children for built in self._build(child, in_link)]

    def _build(self, node: Node, in_link: bool) -> Iterator[Element | str]:
        match node.type:
            case "text":
                yield node.content
            case "softbreak":
                yield " "
            case "code_inline":
                yield Element("code", {}, [node.content])
            case "fence" | "code_block":
                yield _scrolling("Code", Element("pre", {}, [node.content.rstrip()]))
            case "table":
                yield _scrolling("Table", Element("table", {}, self.children(node)))
            case "heading" | "thead" if not plain_text(node).strip(" |"):
                return
            case "heading":
                yield Element(self._heading_tag(node), {}, self.children(node))
            case "th" | "td":
                yield self._cell(node)
            case "ordered_list":
                yield Element("ol", {"start": str(node.attrs.get("start", 1))}, self.children(node))
            case "link":
                address = str(node.attrs["href"])
                yield _link(address, *self.children(node, in_link=True) or [address])
            case "image":
                yield from self._image(node, in_link)
            case "inline":
                yield from self.children(node)
            case _:
                yield Element(node.tag, {}, self.children(node, in_link=in_link))

    def _cell(self, node: Node) -> Element:
        content, alignment = self.children(node), str(node.attrs.get("style", ""))
        classes = [alignment.removeprefix("text-align:"), "long" * (len(wording(node)) > LONG_CELL)]
        attributes = {"class": " ".join(classes).strip()} if any(classes) else {}
        # A screen reader would announce an empty header with each of its cells.
        return Element(node.tag if content else "td", attributes, content)

    def _heading_tag(self, node: Node) -> str:
        """No level is skipped, since screen readers navigate by them."""
        self._headings = [*(tag for tag in self._headings if tag < node.tag), node.tag]
        return f"h{min(TOP_HEADING + len(self._headings) - 1, 6)}"

    def _image(self, node: Node, in_link: bool) -> Iterator[Element | str]:
        source, description = str(node.attrs["src"]), node.content.strip() or UNDESCRIBED
        found = self._find(self._article, source)
        address = self._address_of(found) if found else source if is_web_address(source) else ""
        is_small = is_icon(node, found)
        shown: Element | str = f"[{description}]"
        if found or (address and self._embeds_remote):
            attributes = {"src": address, "alt": description}
            attributes["class"] = "inline" if is_small else "picture"
            if found:
                # With its size known, nothing moves when it loads.
                attributes |= {"width": str(found.width), "height": str(found.height)}
            shown = Element("img", attributes | {"loading": "lazy"})
        opens = address and not in_link and not (found and is_small)
        yield _link(address, shown) if opens else shown


def _link(address: str, *content: Element | str) -> Element:
    return Element("a", {"href": address, **_NEW_TAB}, content)


def _scrolling(name: str, content: Element) -> Element:
    attributes = {"class": "wide", "role": "group", "aria-label": name, "tabindex": "0"}
    return Element("div", attributes, [content])
