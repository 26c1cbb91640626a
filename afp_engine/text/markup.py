"""HTML as the text that a browser would show."""

import re
from collections.abc import Iterable

from lxml.html import HtmlElement, HTMLParser, document_fromstring

BLOCKS = "p div br li tr h1 h2 h3 h4 h5 h6 pre table ul ol hr dt dd".split()
# lxml refuses these control characters, whether written out or as character references.
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def parse_html(markup: str) -> HtmlElement:
    """Parses any HTML. Elements that are nested over 2,048 deep are left out."""
    parser = HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # A browser shows what follows the page's end, and the parser would stop there.
    page = document_fromstring(f"<html>{_END.sub('', markup)}".encode(errors="replace"), parser)
    for tag in page.iter():
        tag.text, tag.tail = (_CONTROL.sub("", run or "") for run in (tag.text, tag.tail))
    return page


def drop(tags: Iterable[HtmlElement]) -> None:
    for tag in tags:
        tag.clear(keep_tail=True)


def html_text(page: HtmlElement) -> str:
    """The page's visible text, with a line for each block element."""
    drop(list(page.iter("script", "style", "head")))
    for tag in page.iter(*BLOCKS):
        tag.text, tag.tail = f"\n{tag.text or ''}", f"\n{tag.tail or ''}"
    for tag in page.iter("td", "th"):
        tag.tail = f" {tag.tail or ''}"
    return tight_lines(page.text_content())


def tight_lines(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
