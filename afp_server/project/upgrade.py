"""Rewrites what a project from an earlier release needs, and leaves the rest of it as it is."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from afp_engine import InputError
from afp_engine.knowledge.files import read_text
from afp_engine.knowledge.writing import replace_file
from afp_engine.mining.unapproved import withhold_drafts

_LOCKS = "afp_rasa.locks.Locks"
_LOCKS_COMMENT = "# In this process; with AFP_REDIS_URL, across replicas."


class Change(NamedTuple):
    """One thing that `afp upgrade` would change."""

    file: Path
    text: str
    summary: str

    def apply(self) -> None:
        replace_file(self.file, self.text)


def changes(project: Path, kb: Path | None = None) -> Iterator[Change]:
    """None for a project that is up to date. It covers `kb` and each knowledge base under data/."""
    folders = [*(file.parent for file in sorted(project.glob("data/**/recommendations.yml"))), kb]
    for folder in {folder.resolve(): folder for folder in folders if folder}.values():
        if (file := folder / "recommendations.yml").is_file():
            yield from _withheld(file)
    for file in sorted(project.glob("endpoints*.y*ml")):
        if (
            _LOCKS in (text := read_text(file))
            and (changed := _without_lock_store(file, text)) != text
        ):
            yield Change(file, changed, "removed `lock_store`, since the server does the locking")


def _withheld(file: Path) -> Iterator[Change]:
    text, drafts, topics = withhold_drafts(file)
    done = {
        "moved drafts from `text` to `notes`, which users never see": drafts,
        "marked topics that have no steps, so that they go to a person": topics,
    }
    if summary := "; ".join(f"{what}: {', '.join(ids)}" for what, ids in done.items() if ids):
        yield Change(file, text, summary)


def _without_lock_store(file: Path, text: str) -> str:
    """Works on lines, as a YAML library would lay the whole file out again."""
    try:
        content = yaml.safe_load(text)
        match content:
            case {"lock_store": {"type": kind}} if kind == _LOCKS:
                pass
            case _:
                return text
        root: Any = yaml.compose(text)
        key, value = next(pair for pair in root.value if pair[0].value == "lock_store")
        last = value if value.flow_style else value.value[-1][1]
        lines = text.splitlines(keepends=True)
        start, end = key.start_mark.line, last.end_mark.line + 1
        before = [line for line in lines[:start] if line.strip() != _LOCKS_COMMENT]
        kept = [comment for line in lines[start:end] if (comment := _comment_in(line))]
        while before and not (before[-1].strip() or kept):
            before.pop()
        changed = "".join(before + kept + lines[end:])
        del content["lock_store"]
        if (yaml.safe_load(changed) or {}) == content:
            return changed
    except yaml.YAMLError:
        pass
    raise InputError(
        "this file cannot be changed safely", "Remove its `lock_store` entry yourself.", file=file
    )


def _comment_in(line: str) -> str:
    _, mark, comment = f" {line}".partition(" #")
    return f"#{comment}" if mark else ""
