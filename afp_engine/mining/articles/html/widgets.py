"""Callouts become block quotes with a label, and tabs and folded sections become headings."""

import re
from itertools import takewhile

from lxml.html import HtmlElement

from afp_engine.mining.articles.html.tree import (
    HEADINGS,
    element,
    level_of,
    names_of,
    prepend,
    remove,
    text_of,
)
from afp_engine.text.lang.en import help_sites

_ALERT = re.compile(r"\s*\[!(\w+)\][+-]?")
_CALLOUT_CLASS = re.compile(
    r"(?:(?:theme-admonition|markdown-alert|alert|callout|note|admonition|hint|is|c-callout"
    r"|confluence-information-macro)[-_]+)?([a-z]+)"
)
_TITLE_CLASS = re.compile(r"(?:[\w-]+-)?title|admonitionheading\w*")
_TAB_BARS = {"tabbed-labels", "tabbed-set", "sd-tab-set"}
_TAB_PANELS = {"tabpanel", "tabbed-block", "sd-tab-content"}
_BOXES = ("div", "aside", "p", "blockquote", "section")


def mark_callouts(body: HtmlElement) -> None:
    for marker in body.xpath(".//span[@data-marks]"):
        block = next(marker.iterancestors("blockquote"), marker.getparent())
        block.set("class", marker.get("data-marks"))
    for tag in list(body.iterdescendants(*_BOXES)):
        if not (kind := tag.get("data-callout") or _alert(tag) or _styled(tag)):
            continue
        title = tag.get("data-title") or _take_title(tag)
        tag.tag = "blockquote"
        tag.attrib.clear()
        tag.set("data-label", help_sites.CALLOUTS.get(kind, kind.capitalize()))
        tag.set("data-title", title)


def label_callouts(body: HtmlElement) -> None:
    """Gives each callout a bold label. Call it once their content has been put into paragraphs."""
    for bold in body.xpath("(.|.//li|.//blockquote[not(@data-label)])/p/*[1][self::strong]"):
        _quote_note(bold)
    for quote in body.xpath(".//blockquote[@data-label]"):
        label, title = quote.get("data-label"), _plain(quote.get("data-title"))
        if title.lower() in help_sites.CALLOUTS:
            label, title = title.capitalize(), ""
        if title or not len(quote) or quote[0].tag != "p":
            quote.insert(0, element("p", title))
        first = quote[0]
        own = re.match(r"(\w+) ?:", text_of(first))
        if own and own[1].lower() in help_sites.CALLOUTS:
            label = own[1].capitalize()
            if not (first.text or "").strip() and text_of(first[0]).strip(": ") == own[1]:
                remove([first[0]])
            first.text = re.sub(rf"^ ?(?:{own[1]})? ?:", "", first.text or "")
        bold = element("strong", f"{label}:")
        bold.tail = " " * (not (first.text or "").startswith(" "))
        prepend(first, bold)


def _quote_note(bold: HtmlElement) -> None:
    """A paragraph that begins with a bold "Note:" is a callout that was typed out."""
    paragraph, kind = bold.getparent(), text_of(bold).rstrip(": ")
    quote, is_first = paragraph.getparent(), paragraph.getprevious() is None
    is_labelled = re.match(rf"{re.escape(kind)} ?:", text_of(paragraph))
    if kind.capitalize() not in help_sites.CALLOUTS.values() or not is_labelled:
        return
    if quote.tag == "blockquote" and is_first:
        quote.attrib.update({"data-label": kind, "data-title": ""})
    elif quote.tag != "blockquote" and not (quote.tag == "li" and is_first):
        paragraph.addprevious(quote := element("blockquote"))
        quote.attrib.update({"data-label": kind, "data-title": ""})
        quote.append(paragraph)


def unfold(body: HtmlElement) -> None:
    _mark_tabs(body)
    _mark_docfx_tabs(body)
    levels: dict[HtmlElement, int] = {}
    last = 1
    for tag in list(body.iterdescendants("details", "div", "section", *HEADINGS)):
        is_heading, label = tag.tag in HEADINGS, _take_label(tag)
        if not is_heading and not label:
            continue
        outer = next((levels[above] for above in tag.iterancestors() if above in levels), 0)
        if label:
            levels[tag] = min((outer or last) + 1, 6)
            prepend(tag, heading := element(f"h{levels[tag]}", label))
            tag.attrib.pop("hidden", None)
            if "data-tab" in tag.attrib:
                heading.set("data-tab", "")
                _end_tabs(tag)
        elif outer:
            tag.tag = f"h{min(max(level_of(tag), outer + 1), 6)}"
        elif not tag.xpath("ancestor::li"):
            last = level_of(tag)


def _end_tabs(panel: HtmlElement) -> None:
    """Adds a horizontal rule after the last tab, to show that what follows applies to all tabs."""
    following = panel.xpath("following::text()[normalize-space()][1]")
    if following and not panel.xpath("following-sibling::*[@data-tab]|ancestor::li"):
        holder = following[0].getparent()
        if {*HEADINGS}.isdisjoint(tag.tag for tag in (holder, holder.getparent())):
            panel.append(element("hr"))


def _mark_tabs(body: HtmlElement) -> None:
    labels: list[HtmlElement] = []
    panels: list[HtmlElement] = []
    for tag in body.xpath(".//*[@class or @role]"):
        names = names_of(tag)
        labels += tag.findall("label") if names & _TAB_BARS else [tag] * ("tab" in names)
        panels += [tag] * bool(names & _TAB_PANELS)
    if len(labels) == len(panels):
        for label, panel in zip(labels, panels, strict=True):
            panel.tag = "section"
            panel.set("data-tab", text_of(label))
        remove(labels)


def _mark_docfx_tabs(body: HtmlElement) -> None:
    """Marks DocFX's tabs, which start at `# [Label](#tab/id)` and end at the next tab or a rule."""
    headings = [link.getparent() for link in body.xpath(".//a[starts-with(@href, '#tab/')]")]
    for heading in filter(level_of, headings):
        content = [
            *takewhile(lambda t: t.tag != "hr" and t not in headings, heading.itersiblings())
        ]
        if (end := (content or [heading])[-1].getnext()) is not None and end.tag == "hr":
            remove([end])
        label = text_of(heading)
        heading.clear(keep_tail=True)
        heading.tag = "section"
        heading.set("data-tab", label)
        heading.extend(content)


def _take_label(tag: HtmlElement) -> str:
    if tag.tag == "details":
        labels = tag.findall("summary")[:1]
    elif "expand-container" in tag.get("class", ""):
        labels = tag.find_class("expand-control")[:1]
    else:
        return _plain(tag.get("data-tab", ""))
    remove(labels)
    return "".join(map(text_of, labels))


def _plain(title: str) -> str:
    """A directive's title may hold Markdown."""
    return re.sub(r"`|\*\*", "", title).strip(": ")


def _alert(tag: HtmlElement) -> str:
    """GitHub's and DocFX's `> [!NOTE]`."""
    if tag.tag != "blockquote" or not len(tag) or not (found := _ALERT.match(tag[0].text or "")):
        return ""
    tag[0].text = tag[0].text[found.end() :]
    return found[1].lower()


def _styled(tag: HtmlElement) -> str:
    classes = (_CALLOUT_CLASS.fullmatch(name) for name in tag.get("class", "").lower().split())
    kinds = [found[1] for found in classes if found and found[1] in help_sites.CALLOUTS]
    if not kinds or tag.xpath("ancestor::*[@data-label]"):
        return ""
    return max(kinds, key=lambda kind: help_sites.CALLOUTS[kind] != help_sites.NOTE)


def _take_title(tag: HtmlElement) -> str:
    for inner in tag.iterdescendants("p", "div", "span", *HEADINGS):
        if any(map(_TITLE_CLASS.fullmatch, names_of(inner))):
            title = text_of(inner)
            if text_of(tag).startswith(title):
                remove([inner])
                return title
    return ""
