"""The Markdown files and pictures that `article:` names. None may lie outside the knowledge base."""

import contextlib
import os
from pathlib import Path
from urllib.parse import unquote, urlsplit

from afp_engine.errors import InputError, quoted
from afp_engine.knowledge.files import read_text, require_readable

SUFFIXES = (".md", ".markdown")
MAX_MEGABYTES = 1
# Not SVG, which can hold scripts.
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")
MAX_PICTURE_MEGABYTES = 10


def read_article(folder: Path, name: str) -> str:
    """An article's Markdown. The caller adds the file and line to any `InputError`."""
    if not name.lower().endswith(SUFFIXES):
        raise InputError(f"{quoted(name)} is not a Markdown file", "Name one that ends in .md.")
    if (path := inside(folder, name)) is None:
        raise InputError(
            f"{quoted(name)} is outside the knowledge base", "Copy it into the folder articles/."
        )
    if not path.is_file():
        raise InputError(f"there is no article {quoted(name)}", "Check the name, or create it.")
    require_readable(path, megabytes=MAX_MEGABYTES, fix="Split it.")
    return read_text(path).replace("\r\n", "\n")


def picture(folder: Path, article: str, source: str) -> Path | None:
    """The file that an article's `![](source)` shows, if it may be shown."""
    try:
        name = unquote(urlsplit(source).path).replace("\\", "/")
    except ValueError:
        return None
    path = inside(folder, Path(article).parent / name)
    if path and not os.path.exists(path):
        path = inside(folder, _in_any_case(path))
    return path if path and path.suffix.lower() in PICTURE_SUFFIXES and path.is_file() else None


def _in_any_case(path: Path) -> Path:
    """The file whose name matches in any letter case, as it would on Windows or a Mac."""
    with contextlib.suppress(OSError):
        return min(
            (p for p in path.parent.iterdir() if p.name.lower() == path.name.lower()), default=path
        )
    return path


def inside(folder: Path, name: str | Path) -> Path | None:
    """The path with its links followed, unless it leads out of the folder."""
    try:
        path = (folder / name).resolve()
    except OSError, ValueError:
        return None
    return path if path.is_relative_to(folder.resolve()) else None
