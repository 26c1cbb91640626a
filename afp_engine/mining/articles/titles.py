"""Site-wide clean-up: removes the site's name from titles, drops copies, and makes titles unique."""

import re
from collections import Counter, defaultdict
from pathlib import PurePosixPath

from afp_engine.mining.articles.page import DUPLICATE, Article, Source
from afp_engine.mining.labels import readable

_SEPARATOR = r"\s(?:[-|–—·•»:]|::)\s"
_AFFIXES = (re.compile(rf"{_SEPARATOR}(?!.*{_SEPARATOR}).+$"), re.compile(rf"^.+?{_SEPARATOR}"))
# A prefix or suffix is the site's name if this share of the titles has it.
MIN_SHARE = 0.8


def settle_titles(source: Source) -> None:
    _drop_site_name(source.articles)
    distinct: dict[tuple[str, str], Article] = {}
    for article in source.articles:
        if distinct.setdefault((article.title, article.markdown), article) is not article:
            source.skip(article.key, DUPLICATE)
    source.articles = list(distinct.values())
    for qualifier in (_context, _subtitle, _file_name):
        clashes = defaultdict(list)
        for article in source.articles:
            clashes[article.title.casefold()].append(article)
        for articles in clashes.values():
            if len({*map(qualifier, articles)}) > 1:
                for article in articles:
                    article.title += f" ({name})" if (name := qualifier(article)) else ""
    seen = Counter[str]()
    for article in source.articles:
        seen[title := article.title.casefold()] += 1
        article.title += f" ({seen[title]})" * (seen[title] > 1)


def _drop_site_name(articles: list[Article]) -> None:
    for pattern in _AFFIXES:
        titles = {article.page: article.part_of or article.title for article in articles}
        counts = Counter(found[0] for title in titles.values() if (found := pattern.search(title)))
        for affix, pages in counts.most_common(1):
            if pages < max(2, MIN_SHARE * len(titles)):
                continue
            for article in articles:
                name = "part_of" if article.part_of else "title"
                if (found := pattern.search(title := getattr(article, name))) and found[0] == affix:
                    setattr(article, name, pattern.sub("", title) or title)


def _context(article: Article) -> str:
    folder = PurePosixPath(article.page).parent.name
    return article.part_of or (folder and readable(folder))


def _subtitle(article: Article) -> str:
    found = re.match(r"#+ ([\w ,'’-]+)\n", article.markdown)
    return found[1] if found else ""


def _file_name(article: Article) -> str:
    return PurePosixPath(article.page).stem
