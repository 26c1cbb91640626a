"""The files of a documentation site and their public addresses. Nothing outside it is read."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urljoin, urlsplit

from afp_engine.articles.markdown import is_web_address
from afp_engine.errors import InputError
from afp_engine.knowledge import ledger
from afp_engine.mining.articles.page import HTML_SUFFIXES, MARKDOWN_SUFFIXES

MAX_FILES = 10_000
INDEXES = ("index", "_index", "readme")
_GENERATED = {"node_modules", "__MACOSX", "_site", "_static", "_sources", "_modules", "_layouts"}
# Where generators look for a path that starts at the site's root.
_ROOTS = ("", "static", "public", "docs", "assets", "_includes")


class SiteFolder:
    def __init__(self, root: Path, base_url: str) -> None:
        self.root, self._base = root, base_url and f"{base_url.rstrip('/')}/"
        self._files = files_in(root)
        self._folded = {_fold(name): name for name in self._files}
        suffixes = MARKDOWN_SUFFIXES + HTML_SUFFIXES
        self.pages = [name for name in self._files if name.lower().endswith(suffixes)]
        if not self.pages:
            raise InputError(
                "there are no .md, .mdx or .html articles here",
                "For an export, name the file.",
                file=root,
            )
        if len(self.pages) > MAX_FILES:
            raise InputError(f"there are over {MAX_FILES:,} articles", "Import a part.", file=root)

    def path(self, name: str) -> Path:
        return self._files[name]

    def find(self, page: str, address: str) -> str | None:
        """The file that a page refers to. Case may differ, as it may where the site is built."""
        path = unquote(re.split(r"[?#]", address)[0]).replace("\\", "/")
        rooted = re.sub(r"^(?:~|@site)?/", "", path)
        beside = [posixpath.join(posixpath.dirname(page), path)] * (rooted == path)
        for name in map(posixpath.normpath, beside + [posixpath.join(r, rooted) for r in _ROOTS]):
            if found := name if name in self._files else self._folded.get(_fold(name)):
                return found
        return None

    def url(self, page: str, about: Mapping[str, Any]) -> str:
        """A page's public address, given its front matter."""
        keys = ("canonical", "canonical_url", "canonicalurl", "url", "permalink", "slug")
        given = {key: str(about[key]).strip() for key in keys if about.get(key)}
        if absolute := next(filter(is_web_address, given.values()), ""):
            return absolute
        if not self._base:
            return ""
        key, path = next(iter(given.items()), ("", ""))
        if not path or ":" in path:
            return self._base + quote(_without_suffix(page))
        if key == "slug" and not path.startswith("/"):
            folder = posixpath.dirname(_without_suffix(page).rstrip("/"))
            return self._base + quote(posixpath.join(folder, path))
        return self._base + quote(path.removeprefix(urlsplit(self._base).path).lstrip("/"), "/%")

    def public(self, page: str, address: str) -> str:
        """The web address for a relative one on a page, or "" if the site's is not known."""
        if not self._base:
            return ""
        address = address.replace("\\", "/").replace("%5C", "/")
        if address.startswith("~/"):
            page, address = "", address[2:]
        parts = urlsplit(urljoin(self._base + quote(page), address))
        return parts._replace(path=_without_suffix(parts.path)).geturl()


def files_in(root: Path) -> dict[str, Path]:
    files, inside = {}, root.resolve()
    for folder, folders, names in os.walk(root):
        # Skip a knowledge base inside the site, since it holds copies of the articles.
        folders[:] = [
            name
            for name in folders
            if (not name.startswith(".") or name == ".gitbook")
            and name not in _GENERATED
            and not os.path.exists(os.path.join(folder, name, ledger.FILE))
        ]
        for path in (Path(folder, name) for name in names if not name.startswith(".")):
            if path.is_file() and (not path.is_symlink() or path.resolve().is_relative_to(inside)):
                name = path.relative_to(root).as_posix().encode(errors="replace").decode()
                files[unicodedata.normalize("NFC", name)] = path
    return dict(sorted(files.items()))


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _without_suffix(path: str) -> str:
    stem, suffix = posixpath.splitext(path)
    if suffix.lower() not in MARKDOWN_SUFFIXES:
        return path
    name = posixpath.basename(stem)
    return stem.removesuffix(name) if name.lower() in INDEXES else stem
