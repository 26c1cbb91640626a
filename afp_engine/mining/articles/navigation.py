"""Tells a page that only leads to others from an article."""

from lxml.html import HtmlElement

from afp_engine.mining.articles import links
from afp_engine.mining.articles.html.tree import level_of, text_of
from afp_engine.text.lang.en import help_sites


def is_navigation(body: HtmlElement, *, is_index: bool) -> bool:
    """Whether the page is mostly links to other pages of the site."""
    entries, listed, prose, is_related = 0, 0, 0, False
    for block in body:
        if level_of(block):
            is_related = bool(prose and help_sites.RELATED.match(text_of(block)))
        if is_related or block.tag == "hr":
            continue
        for line in block.xpath("self::*[not(self::table)]/descendant-or-self::p|.//tr") or [block]:
            text = text_of(line)
            targets = [
                link
                for link in line.iter("a")
                if links.is_relative(address := link.get("href")) and not address.startswith("#")
            ]
            is_step = block.tag == "ol" and text.endswith(".")
            if (
                targets
                and not is_step
                and (
                    text.startswith(text_of(targets[0]))
                    or sum(len(text_of(link)) for link in targets) > len(text) / 2
                )
            ):
                entries, listed = entries + 1, listed + len(text)
            elif not level_of(line):
                prose += len(text)
    if not prose:
        return entries > 0
    return entries > 2 and listed > prose * (1 if is_index else 3)
