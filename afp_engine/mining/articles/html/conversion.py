"""Cleaned blocks as CommonMark with tables."""

import re
from collections.abc import Iterable, Iterator
from copy import deepcopy

from html_to_markdown import ConversionOptions, convert
from lxml.etree import strip_tags
from lxml.html import HtmlElement, tostring

from afp_engine.mining.articles.html.tree import HEADINGS, element, level_of, remove, text_of

_ATTRIBUTES = ("href", "src", "alt", "start", "colspan", "rowspan")
_OPTIONS = ConversionOptions(
    escape_asterisks=True,
    escape_underscores=True,
    extract_metadata=False,
    autolinks=False,
    compact_tables=True,
    bullets="-",
)


def to_markdown(blocks: Iterable[HtmlElement]) -> str:
    body = element("div", children=map(deepcopy, blocks))
    remove(rule for rule in body[:1] + body[-1:] if rule.tag == "hr")
    for table in reversed(body.xpath(".//table")):
        _fit_table(table)
    levels = sorted({level_of(heading) for heading in body.iter(*HEADINGS)})
    for heading in list(body.iter(*HEADINGS)):
        # Start at the second level, because the article's title is the first.
        heading.tag = f"h{min(levels.index(level_of(heading)) + 2, 6)}"
        strip_tags(heading, "strong", "br")
    for listing in body.iter("ol", "ul"):
        # A list is tight unless some item needs its paragraphs.
        if all(len(item.findall("p")) == 1 and item[0].tag == "p" for item in listing):
            for item in listing:
                item[0].drop_tag()
    for tag in list(body.iter("strong", "em", "del")):
        _fit_emphasis(tag)
    for quote in list(body.iter("blockquote")):
        # The converter leaves no blank line before a bare quote, which then joins the one above.
        quote.addprevious(section := element("section"))
        section.append(quote)
    for tag in body.xpath(".//*[@*][not(self::code)]"):
        kept = {name: tag.get(name) for name in _ATTRIBUTES if tag.get(name) is not None}
        tag.attrib.clear()
        tag.attrib.update(kept)
    return f"{(convert(tostring(body, encoding='unicode'), _OPTIONS).content or '').strip()}\n"


def row_blocks(
    header: HtmlElement, cells: Iterable[tuple[int, HtmlElement]]
) -> Iterator[HtmlElement]:
    """A table row as blocks: each cell, given with its column's index, under that column's name."""
    for column, cell in cells:
        if len(cell) and column < len(header) and (name := text_of(header[column])):
            yield element("h6", name)
        yield from map(deepcopy, cell)


def _fit_table(table: HtmlElement) -> None:
    """A Markdown cell is one line, so a table that holds steps or code is written row by row."""
    if table.xpath(".//ol|.//pre|.//table") and (rows := table.findall("tr")):
        header = rows.pop(0) if rows[0].find("td") is None else element("tr")
        table[:] = [block for row in rows for block in row_blocks(header, enumerate(row))]
        table.tag = "div"
        for label in table.findall("h6"):
            label[:], label.text, label.tag = [element("strong", label.text)], "", "p"
        return
    for tag in table.iter("p", "li", "br"):
        is_item = tag.tag == "li" and tag.getnext() is not None
        tag.tail = "; " if is_item and text_of(tag)[-1:].isalnum() else f" {tag.tail or ''}"
    for last in table.xpath(".//li/p[last()]"):
        last.tail = ""
    strip_tags(table, "p", "ul", "li", "br", "blockquote", *HEADINGS)


def _fit_emphasis(tag: HtmlElement) -> None:
    """Adjusts emphasis that CommonMark would not recognise, as in `**Note:**text` or `**a****b**`."""
    previous, text = tag.getprevious(), tag.text_content()
    before = (tag.getparent().text if previous is None else previous.tail) or ""
    if previous is not None and previous.tag == tag.tag and not before:
        tail, tag.tail = tag.tail, ""
        previous.append(tag)
        tag.drop_tag()
        tag, text, previous.tail = previous, previous.text_content(), tail
    elif before[-1:].isalnum() and re.match(r"[^\w\s]", text):
        tag.drop_tag()
        return
    if (tag.tail or "")[:1].isalnum() and re.match(r"[^\w\s]", text[-1:]):
        tag.tail = f" {tag.tail}"
