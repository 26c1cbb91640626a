"""A three-way merge of the source as it was, the source as it is, and the knowledge base."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from afp_engine.knowledge.files import read_text
from afp_engine.knowledge.former_ids import by_any_id
from afp_engine.knowledge.ledger import ImportedArticle, Ledger, Site
from afp_engine.knowledge.recommendations import Recommendation
from afp_engine.knowledge.writing import new_id
from afp_engine.mining.articles.merging import legacy
from afp_engine.mining.articles.merging.identity import FIELDS, MARKDOWN, digest, renames, snapshot
from afp_engine.mining.articles.page import (
    HTML_SUFFIXES,
    MARKDOWN_SUFFIXES,
    UNREADABLE,
    Article,
    Source,
)
from afp_engine.mining.report import Report

FOLDER = "articles"
REMOVED, ELSEWHERE = "you deleted its fix", "imported from another source"
MERGED = "you merged its fix into another"
NAME_CHARACTERS = 60


class Merge:
    """Works out what to write, and writes nothing.

    `site` and `record` are brought up to date in place. A step that a crashed run has already taken is
    recognised by its result, so that the next run completes it.
    """

    def __init__(
        self, folder: Path, fixes: Mapping[str, Recommendation], record: Ledger, site: Site
    ) -> None:
        self._folder, self._fixes, self._record, self._site = folder, fixes, record, site
        self.report = Report(unit="article")
        self.entries: dict[str, dict[str, Any]] = {}
        self.changes: dict[str, dict[str, Any]] = defaultdict(dict)
        self.files: dict[str, bytes | Path] = {}
        self.replaced: dict[str, str] = {}
        """An article's file → the text that it had."""
        known = [article for each in record.sites for article in each.articles.values()]
        self._claimed = {article.file.casefold() for article in known}
        self._named = by_any_id(fixes)
        self._ids = {*self._named, *record.fixes.values(), *(article.id for article in known)}
        self._by_file = {fix.article: fix for fix in fixes.values() if fix.article}

    def run(self, source: Source, location: Path, *, withdraw: bool) -> None:
        """Without `withdraw`, the source is a part of the site, and what it lacks is left alone."""
        old, found = self._site.articles, {a.key: snapshot(a) for a in source.articles}
        pages = defaultdict(list)
        for article in source.articles:
            pages[article.page].append(article)
        if location.is_dir():
            titles = {article.title for article in source.articles}
            old |= legacy.adopted(self._record, self._fixes, {*pages, *source.skipped}, titles)
        gone = {
            key: known
            for key, known in old.items()
            if key not in found
            and source.skipped.get(page := _page(key, pages, source.skipped)) != UNREADABLE
            and (withdraw or page in pages or page in source.skipped)
        }
        new = {key: found[key] for key in found if key not in old}
        for key, earlier in renames(gone, new).items():
            old[key] = old.pop(earlier)
            del gone[earlier]
            if self._record.fixes.get(earlier) == old[key].id:
                del self._record.fixes[earlier]
            self.report.renamed += [old[key].id] * bool(self._fix(old[key]))
        elsewhere = {
            (known.hashes.get("title"), known.sketch)
            for site in self._record.sites
            for known in site.articles.values()
            if site is not self._site and not known.missing
        }
        deleted = {key for key, known in old.items() if not self._fix(known)}
        for article in source.articles:
            now, known = found[article.key], old.get(article.key)
            if known and (fix := self._fix(known)):
                if not known.file:
                    known.hashes = legacy.unedited(
                        fix, pages[article.page], location / article.page
                    )
                self._follow(article, fix, known, now)
            elif known or article.page in deleted:
                source.skip(article.key, MERGED if known and known.id in self._named else REMOVED)
                if not known:
                    continue
                now.id, now.file = known.id, known.file
            elif (now.hashes["title"], now.sketch) in elsewhere:
                source.skip(article.key, ELSEWHERE)
                continue
            else:
                self._add(article, now)
            old[article.key] = now
            self._record.fixes.setdefault(article.key, now.id)
        for key, known in gone.items():
            if (fix := self._fix(known)) and not known.missing:
                if key in pages and self._is_edited(fix, known, pages[key], location / key):
                    # The page has been split. Withdrawing the fix would lose the owner's edit, so
                    # report it.
                    self.report.conflicts[fix.id] = ["article"]
                elif not fix.withdrawn:
                    self.changes[fix.id]["withdrawn"] = known.withdrawn = True
                    self.report.withdrawn.append(fix.id)
            old[key] = replace(known, missing=True)

    def _fix(self, known: ImportedArticle) -> Recommendation | None:
        """An imported article's fix: by its id, or by its file if the owner has changed the id."""
        return self._fixes.get(known.id) or self._by_file.get(known.file)

    def _is_edited(
        self, fix: Recommendation, known: ImportedArticle, articles: list[Article], file: Path
    ) -> bool:
        if known.file:
            return digest(fix.markdown) != known.hashes.get(MARKDOWN)
        return "text" not in legacy.unedited(fix, articles, file)

    def _add(self, article: Article, now: ImportedArticle) -> None:
        now.file = self._new_file(article)
        self._write(article, now.file)
        if fix := self._by_file.get(now.file):
            now.id = fix.id
            return
        now.id = new_id(article.title, self._ids)
        self._ids.add(now.id)
        fields = {name: value for name in FIELDS if (value := getattr(article, name))}
        self.entries[now.id] = {"title": article.title, "article": now.file} | fields

    def _follow(
        self, article: Article, fix: Recommendation, known: ImportedArticle, now: ImportedArticle
    ) -> None:
        now.id, now.file = fix.id, known.file or self._new_file(article)
        changes, conflicts = dict[str, Any](), list[str]()
        for name in (*FIELDS, MARKDOWN) if known.file else FIELDS:
            base, theirs = known.hashes.get(name, ""), now.hashes.get(name, "")
            ours = digest(getattr(fix, name))
            if theirs in (base, ours):
                continue
            if ours != base or (name == MARKDOWN and fix.article != now.file):
                conflicts += ["article" if name == MARKDOWN else name] * bool(known.file)
            elif name == MARKDOWN:
                self.replaced[now.file] = fix.markdown
                self._write(article, now.file)
            else:
                changes[name] = getattr(article, name)
        if not known.file and not fix.article:
            changes["article"] = now.file
            self._write(article, now.file)
            if "text" in known.hashes:
                changes["text"] = ""
            elif fix.text:
                conflicts.append("text")
        self.report.changed += [fix.id] * bool(changes or now.file in self.replaced)
        if known.withdrawn and fix.withdrawn:
            changes["withdrawn"] = False
            self.report.restored.append(fix.id)
        if changes:
            self.changes[fix.id] = changes
        if conflicts:
            self.report.conflicts[fix.id] = conflicts

    def _new_file(self, article: Article) -> str:
        stem, suffix = posixpath.splitext(article.page)
        stem = stem if suffix.lower() in MARKDOWN_SUFFIXES + HTML_SUFFIXES else article.page
        if article.anchor:
            stem += "--" + re.sub(r"[^\w]+", "-", article.anchor)[:NAME_CHARACTERS].strip("-")
        names = (f"{FOLDER}/{stem}{f'-{n}' * (n > 1)}.md" for n in count(1))
        name = next(name for name in names if self._is_free(name, article))
        self._claimed.add(name.casefold())
        return name

    def _is_free(self, name: str, article: Article) -> bool:
        path = self._folder / name
        return name.casefold() not in self._claimed and (
            not path.exists()
            or (path.is_file() and digest(read_text(path)) == digest(article.markdown))
        )

    def _write(self, article: Article, file: str) -> None:
        for name, content in article.pictures.items():
            if not (
                self._folder / (path := posixpath.join(posixpath.dirname(file), name))
            ).exists():
                self.files[path] = content
        self.files[file] = article.markdown.encode()


def _page(key: str, *listings: Mapping[str, object]) -> str:
    """The page that an article's key belongs to.

    A `#` starts an anchor, unless it is in the file's name.
    """
    return key if any(key in listing for listing in listings) else key.rpartition("#")[0] or key
