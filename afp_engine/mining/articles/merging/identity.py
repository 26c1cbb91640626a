"""Recognises a source that has moved, and an article that was renamed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from heapq import nsmallest
from itertools import pairwise

from xxhash import xxh3_64_hexdigest, xxh32_hexdigest

from afp_engine.knowledge.ledger import ImportedArticle, Site
from afp_engine.mining.articles.page import Article

FIELDS = ("title", "part_of", "url", "summary", "examples")
MARKDOWN = "markdown"
SKETCH_SIZE = 16
MIN_SIMILARITY = 0.6


def digest(value: str | Sequence[str]) -> str:
    """A hash that survives writing the value to a file and loading it again. "" for an empty value."""
    text = value if isinstance(value, str) else "\n".join(value)
    lines = unicodedata.normalize("NFC", text).replace("\xa0", " ").strip().splitlines()
    return xxh3_64_hexdigest("\n".join(lines).encode())[:12] if lines else ""


def snapshot(article: Article) -> ImportedArticle:
    """The ledger's record of an article. The caller fills in its id and file."""
    hashes = {name: digest(getattr(article, name)) for name in (*FIELDS, MARKDOWN)}
    words = re.findall(r"\w+", re.sub(r"\]\([^)]*\)", "", article.markdown).lower())
    pairs = {xxh32_hexdigest(" ".join(pair).encode())[:6] for pair in pairwise(words)}
    return ImportedArticle(
        id="",
        hashes={name: value for name, value in hashes.items() if value},
        sketch=" ".join(nsmallest(SKETCH_SIZE, pairs)),
    )


def overlap(site: Site, found: Mapping[str, ImportedArticle], *, by_number: bool) -> int:
    """How many of the site's articles are among those found. In an export, match them `by_number`."""
    sketches = {new.sketch for new in found.values()}
    same, rewritten = 0, 0
    for key, old in site.articles.items():
        new = found.get(key)
        if old.sketch in sketches or (new and _similarity(old, new) >= MIN_SIMILARITY):
            same += 1
        elif new and new.hashes["title"] == old.hashes.get("title"):
            rewritten += 1
    # Ignore a few matches by name alone: two sites may both have an faq.md titled "FAQ".
    return same + rewritten if same or rewritten > 2 or by_number else 0


def renames(
    gone: Mapping[str, ImportedArticle], new: Mapping[str, ImportedArticle]
) -> dict[str, str]:
    """Each renamed article's new key → its old key."""
    gone, new, pairs = dict(gone), dict(new), dict[str, str]()
    marks: list[Callable[[ImportedArticle], object]] = [
        lambda article: (article.hashes.get("title"), article.hashes.get(MARKDOWN)),
        lambda article: article.hashes.get(MARKDOWN),
        lambda article: article.hashes.get("title"),
    ]
    for mark in marks:
        waiting = defaultdict(list)
        for key, article in gone.items():
            waiting[mark(article)].append(key)
        for key, article in list(new.items()):
            if keys := waiting[mark(article)]:
                pairs[key] = keys.pop(0)
                del gone[pairs[key]], new[key]
    holders = defaultdict(list)
    for key, article in gone.items():
        for value in article.sketch.split():
            holders[value].append(key)
    for key, article in new.items():
        near = sorted({old for value in article.sketch.split() for old in holders[value]} & {*gone})
        best = max(near, key=lambda old: _similarity(gone[old], article), default=None)
        if best and _similarity(gone[best], article) >= MIN_SIMILARITY:
            pairs[key] = best
            del gone[best]
    return pairs


def _similarity(one: ImportedArticle, other: ImportedArticle) -> float:
    """The bottom-k estimate of the Jaccard index of their pairs of words."""
    first, second = {*one.sketch.split()}, {*other.sketch.split()}
    sample = {*nsmallest(SKETCH_SIZE, first | second)}
    return len(sample & first & second) / max(len(sample), 1)
