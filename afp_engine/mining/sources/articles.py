"""A folder of Markdown, MDX and HTML help articles."""

import posixpath
import re
from pathlib import Path, PurePosixPath
from typing import Any

from lxml.html import HtmlElement

from afp_engine import progress
from afp_engine.errors import InputError
from afp_engine.knowledge.files import read_text, require_readable
from afp_engine.mining.articles import links
from afp_engine.mining.articles.assembly import articles_of
from afp_engine.mining.articles.html.cleaning import clean
from afp_engine.mining.articles.html.content import main_content
from afp_engine.mining.articles.html.tree import element, level_of, remove, slug, text_of
from afp_engine.mining.articles.markdown.rendering import render
from afp_engine.mining.articles.navigation import is_navigation
from afp_engine.mining.articles.page import (
    MARKDOWN_SUFFIXES,
    NAVIGATION,
    PARTIAL,
    RESTRICTED,
    Article,
    Page,
    Skipped,
    Source,
)
from afp_engine.mining.articles.symptoms import section_label
from afp_engine.mining.labels import readable
from afp_engine.mining.sources import front_matter
from afp_engine.mining.sources.site_folder import INDEXES, SiteFolder
from afp_engine.text.markup import parse_html

MAX_MEGABYTES = 5
MAX_INCLUDES = 100
_PARTIAL = re.compile(
    r"(?:^|/)(?:_?(?:includes?|partials|\.?snippets|reusables)/|_(?!index\.)[^/]*$)", re.IGNORECASE
)
_NAVIGATION = {"toc", "summary", "genindex", "py-modindex", "sitemap"}
_SITE_PAGES = {"404.html", "404.md", "search.html", "print.html"}


def read_folder(root: Path, base_url: str = "", *, restricted: bool = False) -> Source:
    """`restricted` takes the articles that are for agents only too."""
    reader = _Reader(SiteFolder(root, base_url), restricted)
    source = Source(read=len(reader.site.pages))
    for name in progress.track(reader.site.pages, "Reading articles"):
        try:
            source.articles += reader.articles(name)
        except Skipped as reason:
            source.skip(name, str(reason))
        except InputError as error:
            source.fail(name, f"{error.cause}. {error.fix}")
        except (OSError, ValueError, RecursionError) as error:
            source.fail(name, f"it cannot be converted ({error}).")
    for name in reader.included & reader.untitled - source.skipped.keys():
        source.skip(name, PARTIAL)
    source.articles = [article for article in source.articles if article.page not in source.skipped]
    source.lost_pictures = reader.lost_pictures
    return source


class _Reader:
    def __init__(self, site: SiteFolder, restricted: bool) -> None:
        self.site, self._restricted = site, restricted
        self.included: set[str] = set()
        self.untitled: set[str] = set()
        self.lost_pictures = 0
        self._urls: dict[str, str] = {}

    def articles(self, name: str) -> list[Article]:
        stem = PurePosixPath(name).stem
        if _PARTIAL.search(name):
            raise Skipped(PARTIAL)
        if stem.lower() in _NAVIGATION or name in _SITE_PAGES:
            raise Skipped(NAVIGATION)
        page = (
            self._markdown(name) if name.lower().endswith(MARKDOWN_SUFFIXES) else self._html(name)
        )
        if not page.title:
            self.untitled.add(name)
            folder = self.site.path(name).resolve().parent.name
            page.title = readable(folder if stem.lower() in INDEXES and folder else stem)
        clean(page.body)
        if is_navigation(page.body, is_index=stem.lower() in INDEXES):
            raise Skipped(NAVIGATION)

        def find(address: str) -> Path | None:
            return self.site.path(found) if (found := self.site.find(name, address)) else None

        links.resolve_links(page.body, lambda address: self._link(page, address))
        pictures, lost = links.resolve_pictures(
            page.body, find, lambda address: self.site.public(name, address)
        )
        self.lost_pictures += lost
        return articles_of(page, pictures)

    def _html(self, name: str) -> Page:
        about, markup = self._read(name)
        tree = parse_html(markup)
        if tree.xpath(
            "//meta[@http-equiv='refresh' or @http-equiv='Refresh'][contains(@content, '=')]"
        ):
            raise Skipped(NAVIGATION)
        about.setdefault("canonical", tree.xpath("string(//link[@rel='canonical']/@href)"))
        keywords = tree.xpath("//meta[@name='description' or @name='keywords']/@content")
        title, body = main_content(tree)
        url = self.site.url(name, about)
        title = _title(about) or title
        return Page(name=name, title=title, body=body, url=url, keywords=[*map(str, keywords)])

    def _markdown(self, name: str) -> Page:
        about, markdown = self._read(name)
        body = self._tree(name, markdown, [name])
        title, keywords = _title(about), front_matter.keywords(about)
        if (heading := _title_heading(body, title)) is not None:
            shown = text_of(heading)
            remove([heading])
            keywords += [shown] * bool(title and slug(shown) != slug(title))
            title = title or shown
        url = self.site.url(name, about)
        return Page(name=name, title=title, body=body, url=url, keywords=keywords)

    def _read(self, name: str) -> tuple[dict[str, Any], str]:
        about, text = front_matter.split_front_matter(self._text(name))
        reason = front_matter.why_withheld(about)
        if reason and not (reason == RESTRICTED and self._restricted):
            raise Skipped(reason)
        return about, text

    def _text(self, name: str) -> str:
        require_readable(self.site.path(name), megabytes=MAX_MEGABYTES)
        return read_text(self.site.path(name)).replace("\r\n", "\n")

    def _tree(self, name: str, markdown: str, inlined: list[str], depth: int = 0) -> HtmlElement:
        """A page's HTML, with its includes expanded.

        `inlined` records them, starting with those being expanded.
        """
        html = render(markdown, is_mdx=name.lower().endswith(".mdx"))
        body = parse_html(f"<body>{html}").find("body")
        for marker in body.xpath(".//span[@data-include]"):
            file = self.site.find(name, marker.get("data-include"))
            if not file or file not in self.site.pages or file in inlined[: depth + 1]:
                continue
            if len(inlined) > MAX_INCLUDES:
                raise InputError(f"it has over {MAX_INCLUDES} includes", "Split it.")
            self.included.add(file)
            inlined.insert(depth + 1, file)
            try:
                inner = self._tree(file, self._read(file)[1], inlined, depth + 1)
            except Skipped:
                continue
            _rebase(inner, file, name)
            marker.extend(inner)
            if len(marker) == 1 and marker[0].tag == "p":
                marker[0].drop_tag()
        return body

    def _link(self, page: Page, address: str) -> str:
        path, mark, anchor = address.partition("#")
        public = self.site.public(page.name, address)
        if public and not path:
            return page.url + mark + anchor
        target = (
            public and path.lower().endswith(MARKDOWN_SUFFIXES) and self.site.find(page.name, path)
        )
        if not target:
            return public
        if target not in self._urls:
            # The page that is linked to may have a slug.
            try:
                about = front_matter.split_front_matter(self._text(target))[0]
            except InputError:
                about = {}
            self._urls[target] = self.site.url(target, about)
        return self._urls[target] + mark + anchor


def _title(about: dict[str, Any]) -> str:
    title = about.get("title")
    return " ".join(title.replace("`", "").split()) if isinstance(title, str) else ""


def _title_heading(body: HtmlElement, title: str) -> HtmlElement | None:
    """The heading that is the page's title, if any.

    Not every h1 is: some are sections, or DocFX tabs.
    """
    blocks = [b for b in body if text_of(b) and not b.xpath("a[starts-with(@href, '#tab/')]")]
    tops = [block for block in blocks if block.tag == "h1"]
    first = tops[0] if len(tops) == 1 else next(iter(blocks), None)
    if first is None or not level_of(first):
        return None
    shown = text_of(first)
    is_section = len(shown.split()) == 1 and section_label(element("p", shown))
    is_title = (tops == [first] or not title) and not is_section
    return first if is_title or slug(shown) == slug(title) else None


def _rebase(body: HtmlElement, included: str, page: str) -> None:
    """Rewrites an included file's relative addresses, so that they work from the including page."""
    way = posixpath.relpath(f"/{posixpath.dirname(included)}", f"/{posixpath.dirname(page)}")
    for tag in body.iter("a", "img"):
        key = "href" if tag.tag == "a" else "src"
        if (address := tag.get(key)) and links.is_relative(address) and address[0] not in "/#~@":
            tag.set(key, f"{way}/{address}")
