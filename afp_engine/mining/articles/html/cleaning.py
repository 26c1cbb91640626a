"""Reduces content to a flat list of paragraphs, headings, lists, quotes, code and tables."""

import re
from itertools import takewhile

from lxml.etree import strip_tags
from lxml.html import HtmlElement, defs

from afp_engine.mining.articles.html import widgets
from afp_engine.mining.articles.html.tree import (
    HEADINGS,
    element,
    level_of,
    names_of,
    remove,
    text_of,
)
from afp_engine.text.lang.en import help_sites

_UNSEEN = "head title script style noscript template svg nav select textarea input object canvas"
_DECORATION = {
    *"headerlink hash-link anchorjs-link toc toc-macro table-of-contents sr-only visually-hidden".split(),
    *"linenos lineno footnote-backref mw-editsection copybutton clean-btn".split(),
}
_RENAMED = {
    "b": "strong",
    "i": "em",
    "s": "del",
    "strike": "del",
    "tt": "code",
    "samp": "code",
    "menu": "ul",
    "dir": "ul",
}
_BLOCKS = {"p", "ul", "ol", "li", "blockquote", "pre", "table", "hr", "div", *HEADINGS}
_INLINE = {"a", "img", "strong", "em", "del", "code", "br"}
_TABLE = {"tr", "td", "th"}
_WRAPPERS = {
    *defs.block_tags,
    *"section article main aside header footer details summary figure figcaption body".split(),
} - {"thead", "tbody", "tfoot", "colgroup", "col", "ins"}
_LANGUAGE = re.compile(r"(?:language-|lang-|highlight-|brush: ?)(?!default|none)([\w+#-]+)")
_SPACE = re.compile(r"[\s\u200b\ufeff]+")


def clean(body: HtmlElement) -> None:
    body.tag, body.tail = "main", None
    remove(body.iterdescendants(*_UNSEEN.split()))
    remove(tag for tag in body.xpath(".//*[@class or @id]") if _is_decoration(tag))
    widgets.mark_callouts(body)
    widgets.unfold(body)
    remove(body.xpath(".//*[@hidden][not(@role)]"))
    for code in body.xpath(".//pre[not(ancestor::pre)]"):
        _plain_code(code)
    _keep_anchors(body)
    for tag in list(body.iterdescendants()):
        _simplify(tag)
    strip_tags(body, "span")
    for table in reversed(body.xpath(".//table")):
        if _is_layout(table):
            for tag in (table, *table.xpath("tr|tr/td|tr/th")):
                tag.tag = "div"
    for listing in list(body.iter("ol", "ul")):
        _mend_list(listing)
    for tag in [body, *body.iter("div", "li", "blockquote", "td", "th")]:
        _wrap_text(tag)
    strip_tags(body, "div")
    _remove_empty(body)
    _remove_contents(body)
    _join_lists(body)
    widgets.label_callouts(body)


def _is_decoration(tag: HtmlElement) -> bool:
    return not _DECORATION.isdisjoint(names_of(tag)) and tag.tag not in (*HEADINGS, "section")


def _plain_code(code: HtmlElement) -> None:
    around = [*code.iter("pre", "code"), *code.xpath("parent::*|../parent::div")]
    hints = (f"{tag.get('class')} {tag.get('data-syntaxhighlighter-params')}" for tag in around)
    language = _LANGUAGE.search(" ".join(hints))
    for line_break in code.iter("br"):
        line_break.tail = f"\n{line_break.tail or ''}"
    inner = element("code", code.text_content().strip("\n"))
    if language:
        inner.set("class", f"language-{language[1]}")
    code.clear(keep_tail=True)
    code.append(inner)


def _keep_anchors(body: HtmlElement) -> None:
    for heading in body.iter(*HEADINGS):
        anchors = heading.xpath("@id|.//a/@id|.//a/@name")
        if all(tag.tag == "span" for tag in heading.itersiblings(preceding=True)):
            # Sphinx puts the anchor on the section, not on its heading.
            anchors += heading.xpath("parent::*[not(self::main)]/@id")
        if anchors:
            heading.set("id", anchors[0])


def _simplify(tag: HtmlElement) -> None:
    """Leaves only known tags, with `div` and `span` for those that are to be unwrapped."""
    name = _RENAMED.get(tag.tag, tag.tag)
    if name in ("iframe", "video"):
        address = next(iter(tag.xpath("@src|source/@src")), "")
        tag.clear(keep_tail=True)
        name, tag.text = "a", help_sites.VIDEO * address.startswith("http")
        tag.set("href", address)
    elif name == "dt":
        # A definition list is often an FAQ, so make each term a bold paragraph.
        tag[:], tag.text, name = [element("strong", tag.text, tag)], "", "p"
    elif name == "caption":
        name = "p"
        tag.getparent().addprevious(tag)
    elif name == "kbd" and tag.getnext() is not None and not tag.tail:
        tag.tail = "+" * (tag.getnext().tag == "kbd")
    if name in ("p", *_INLINE) and len(tag) and _holds_blocks(tag):
        name = "div"
    elif (name in _INLINE and tag.xpath(f"ancestor::{name}|ancestor::code")) or (
        name == "a" and not tag.get("href")
    ):
        name = "span"
    elif name not in _BLOCKS and name not in _INLINE and name not in _TABLE:
        name = "div" if name in _WRAPPERS else "span"
    tag.tag = name
    if tag.getparent().tag != "pre":
        tag.text, tag.tail = _SPACE.sub(" ", tag.text or ""), _SPACE.sub(" ", tag.tail or "")


def _holds_blocks(tag: HtmlElement) -> bool:
    return any(inner.tag in _BLOCKS or inner.tag in _WRAPPERS for inner in tag.iterdescendants())


def _is_layout(table: HtmlElement) -> bool:
    rows = table.findall("tr")
    is_grid = len(rows) > 1 and any(len(row) > 1 for row in rows)
    return not is_grid or (table.find(".//table") is not None and table.find("tr/th") is None)


def _mend_list(listing: HtmlElement) -> None:
    """Moves a picture or sub-steps that an editor left between list items into the item before."""
    if listing.find("li") is None:
        listing.tag = "div"
        return
    _wrap_text(listing)
    for child in list(listing):
        if child.tag != "li" and (previous := child.getprevious()) is not None:
            previous.append(child)
        elif child.tag != "li":
            listing.addprevious(child)


def _wrap_text(parent: HtmlElement) -> None:
    paragraph = element("p", _SPACE.sub(" ", parent.text or ""))
    blocks, parent.text = [paragraph], None
    for child in list(parent):
        if child.tag in _BLOCKS:
            paragraph, child.tail = element("p", child.tail), None
            blocks += [child, paragraph]
        else:
            paragraph.append(child)
    parent[:] = [b for b in blocks if b.tag != "p" or len(b) or (b.text or "").strip()]


def _remove_empty(body: HtmlElement) -> None:
    kinds = (_BLOCKS | _INLINE) - {"hr", "br", "img"}
    for tag in reversed(list(body.iterdescendants(*kinds))):
        is_blank = not (tag.text or "").strip() and not text_of(tag)
        if is_blank and not tag.xpath(".//img|descendant-or-self::*[@data-title != '']"):
            if tag.tag in _INLINE:
                tag.drop_tag()
            else:
                tag.drop_tree()


def _join_lists(body: HtmlElement) -> None:
    """Rejoins a numbered list that an editor split in two around a picture or a note."""
    for listing in body.xpath(".//ol[@start]"):
        between = [*takewhile(lambda tag: tag.tag != "ol", listing.itersiblings(preceding=True))]
        earlier = (between or [listing])[-1].getprevious()
        if earlier is None or any(map(level_of, between)):
            continue
        first = earlier.get("start", "1")
        if first.isdecimal() and listing.get("start") == str(int(first) + len(earlier)):
            earlier[-1].extend(between[::-1])
            earlier.extend(list(listing))
            listing.drop_tree()


def _remove_contents(body: HtmlElement) -> None:
    """Removes a table of contents, and the footer lines that a site puts under each page."""
    for block in list(body):
        if block.tag in ("ul", "ol"):
            links = block.xpath(".//a[starts-with(@href, '#')]")
            linked = "".join(map(text_of, links)).replace(" ", "")
            if len(links) > 1 and linked == text_of(block).replace(" ", ""):
                lead = block.getprevious()
                is_lead = lead is not None and help_sites.CONTENTS.match(text_of(lead))
                remove([block, lead] if is_lead else [block])
        elif block.tag == "p" or level_of(block):
            text = text_of(block)
            if help_sites.FOOTER.match(text) or (
                text.startswith("[") and help_sites.CONTENTS.match(text)
            ):
                remove([block])
