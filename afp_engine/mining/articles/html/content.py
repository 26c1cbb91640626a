"""Finds the title and the main content of a web page, without the site around them."""

import re

from lxml.html import HtmlElement, fromstring, tostring
from readability import Document

from afp_engine.mining.articles.html.tree import HEADINGS, names_of, remove, text_of
from afp_engine.text.lang.en import help_sites

# The class names and ids that help sites give an article's body, the most specific first.
_BODIES = (
    *("article-body", "article__body", "articlebody", "kb-article-content", "theme-doc-markdown"),
    *("wiki-content", "mw-parser-output", "markdown-body", "entry-content", "post-content"),
    *("article", "main", "main-content"),
)
_CHROME = re.compile(
    r"navigation|banner|contentinfo|search|complementary|dialog|navbar|navheader|navfooter|sphinxsidebar"
    r"|(?:[\w-]+[-_])?(?:breadcrumbs?|sidebar|pagination|feedback|votes|toc|cookies?-\w+)(?:-section)?"
    r"|(?:site-|page-|article-)?(?:footer|nav|menu|meta|metadata|author|share|comments|relatives)"
    r"|related-articles|pagesection|skip-link|md-source-file"
)
_CHROME_TAGS = ("nav", "footer", "script", "style", "noscript", "template", "dialog")
MIN_SHARE = 0.6
MIN_SENTENCE_CHARACTERS = 25


def main_content(page: HtmlElement) -> tuple[str, HtmlElement]:
    """The title, which may be empty, and the content without it."""
    named = " ".join(page.xpath("string(//title[not(ancestor::svg)])").split())
    headings = [(tag, _heading_text(tag)) for tag in page.iter("h1")]
    remove(page.iter("title"))
    # Where <body> is left out, the parser may put the content here.
    for head in page.findall("head"):
        head.tag = "div"
    body = _landmark(page)
    _remove_chrome(page if body is None else body)
    if body is None:
        remove(page.xpath("//header|//aside|//*[@id='header']"))
        body = _located(page)
    inside = [(tag, _heading_text(tag)) for tag in body.iter(*HEADINGS)]
    # The first heading of many sites is the site's name, and the end of <title> too.
    candidates = [
        *((tag, text) for tag, text in inside[:1] + headings if text and named.startswith(text)),
        *((tag, text) for tag, text in inside if tag.tag == "h1"),
        *((tag, text) for tag, text in inside[:1] if text in named),
        *(
            (tag, text)
            for tag, text in headings[-1:]
            if not named or "title" in tag.get("class", "")
        ),
    ]
    candidates.sort(key=lambda candidate: (candidate[0], candidate[1]) not in inside)
    heading, title = candidates[0] if candidates else (None, named.rsplit(" | ", 1)[0])
    if heading is not None:
        # Confluence puts the space's name first.
        title = title.split(" : ", 1)[-1] if heading.get("id") == "title-heading" else title
        remove([heading])
    remove(body.xpath("./header[not(.//p)]"))
    return title, body


def _heading_text(heading: HtmlElement) -> str:
    remove(link for link in heading.iter("a") if "headerlink" in names_of(link))
    return text_of(heading).strip("¶#\u200b ")


def _landmark(page: HtmlElement) -> HtmlElement | None:
    """The element that the page itself marks as its content.

    Readability drops short lists and pictures.
    """
    found: dict[str, list[HtmlElement]] = {}
    for tag in page.iter("div", "section", "article", "main"):
        for name in {tag.tag, tag.get("itemprop", "").lower(), *names_of(tag)} & {*_BODIES}:
            found.setdefault(name, []).append(tag)
    for name in _BODIES:
        tags = found.get(name, [])
        outer = [tag for tag in tags if {*tags}.isdisjoint(tag.iterancestors())]
        sizes = [len(text_of(tag)) for tag in outer]
        # Several of similar size are cards or questions inside the content, so one must dominate.
        if any(sizes) and max(sizes) >= MIN_SHARE * sum(sizes):
            return outer[sizes.index(max(sizes))]
    return None


def _remove_chrome(body: HtmlElement) -> None:
    size = len(text_of(body))
    remove([*body.iterdescendants(*_CHROME_TAGS)])
    remove(
        tag
        for tag in body.iterdescendants("div", "section", "aside", "ul", "ol", "table", "td", "a")
        if any(map(_CHROME.fullmatch, names_of(tag)))
        # A section's id may be any word, and a wrapper may be named after the sidebar beside it.
        and not (tag.tag == "section" and not tag.get("class") and not tag.get("role"))
        and "section" not in tag.classes
        and (tag.get("role") == "navigation" or len(text_of(tag)) < MIN_SHARE * size)
    )


def _located(page: HtmlElement) -> HtmlElement:
    """The element around all that Readability keeps. Its own output would lose steps and code."""
    tags = list(page.iter())
    for number, tag in enumerate(tags):
        tag.set("data-number", str(number))
    if not text_of(page):
        return page
    summary = fromstring(Document(tostring(page, encoding="unicode")).summary())
    kept = [
        tags[int(tag.get("data-number"))]
        for tag in summary.xpath("//*[@data-number][text()]")
        if _is_sentence("".join(tag.xpath("text()")).strip())
    ]
    steps = page.xpath("//ol[li[not(a)]]|//pre")
    lines = [[*tag.iterancestors()][::-1] for tag in kept + steps]
    shared = [level[0] for level in zip(*lines, strict=False) if len({*level}) == 1]
    whole = _prose(page)
    return next((tag for tag in shared[::-1] if _prose(tag) >= MIN_SHARE * whole), page)


def _is_sentence(text: str) -> bool:
    is_long = len(text) >= MIN_SENTENCE_CHARACTERS or text.endswith(".")
    return is_long and not help_sites.FOOTER.match(text)


def _prose(tag: HtmlElement) -> int:
    return len(text_of(tag)) - sum(len(text_of(link)) for link in tag.iter("a"))
