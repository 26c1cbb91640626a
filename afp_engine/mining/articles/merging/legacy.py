"""Adopts the articles that version 0.1 imported as plain `text`, with no record of their content."""

import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path, PurePosixPath

from afp_engine.articles.markdown import parse
from afp_engine.articles.plain import wording
from afp_engine.knowledge.files import read_text
from afp_engine.knowledge.ledger import ImportedArticle, Ledger
from afp_engine.knowledge.recommendations import Recommendation
from afp_engine.mining.articles.merging.identity import digest
from afp_engine.mining.articles.page import Article
from afp_engine.text.markup import html_text, parse_html
from afp_engine.text.sentences import words

_SUFFIXES = (".md", ".markdown", ".html", ".htm")
# A text counts as unedited only if it has at least this share of the article's words.
MIN_COVERAGE = 0.9


def adopted(
    record: Ledger,
    fixes: Mapping[str, Recommendation],
    pages: Collection[str],
    titles: Collection[str],
) -> dict[str, ImportedArticle]:
    """The old imports that came from the folder with these pages and titles."""
    known = {article.id for site in record.sites for article in site.articles.values()}
    old = {
        key: id
        for key, id in record.fixes.items()
        if key.lower().endswith(_SUFFIXES) and key not in record.tickets and id not in known
    }
    found = {}
    for run in _runs(old):
        title = {key: fixes[old[key]].title if old[key] in fixes else "" for key in run}
        present = [key for key in run if key in pages or title[key] in titles]
        for key in run if len(present) >= len(run) / 2 else present:
            found[key] = ImportedArticle(old[key], hashes={"title": digest(title[key])})
    return found


def unedited(fix: Recommendation, articles: Collection[Article], file: Path) -> dict[str, str]:
    """The hashes of the fields that hold only the page's own words, and so are not the owner's."""
    raw = read_text(file)
    shown = " ".join(f"{a.title} {wording(parse(a.markdown))}" for a in articles)
    versions = [_plain(text) for text in (raw, html_text(parse_html(raw)), shown)]
    vocabulary = {word for version in versions for word in version.split()}

    def is_quoted(text: str) -> bool:
        return any(_plain(text) in version for version in versions)

    written, whole = {*_plain(fix.text).split()}, {*versions[-1].split()}
    is_whole = fix.text.endswith(" …") or len(whole & written) >= MIN_COVERAGE * len(
        whole - {*_plain(fix.title).split()}
    )
    titles = (article.part_of or article.title for article in articles)
    checks = {
        "title": is_quoted(fix.title) and any(_plain(t) in _plain(fix.title) for t in titles),
        "examples": all(map(is_quoted, fix.examples)),
        "url": fix.url in raw,
        "text": written <= vocabulary and is_whole,
    }
    return {name: digest(getattr(fix, name)) for name, holds in checks.items() if holds}


def _plain(text: str) -> str:
    """Without numbers and addresses, which the old import added to the text."""
    return " ".join(
        re.findall(r"[^\W\d]+", " ".join(words(re.sub(r"https?://[^\s)\"']+", " ", text))))
    )


def _runs(keys: Collection[str]) -> Iterator[list[str]]:
    """Splits the keys by import. Each import recorded its files in sorted order."""
    run: list[str] = []
    for key in keys:
        if run and PurePosixPath(key) < PurePosixPath(run[-1]):
            yield run
            run = []
        run.append(key)
    yield run
