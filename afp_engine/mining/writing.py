"""The files of a new knowledge base, which appear all at once or not at all."""

import contextlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import asdict

from afp_engine.errors import InputError
from afp_engine.knowledge import Settings
from afp_engine.knowledge.scratch import scratch_in
from afp_engine.knowledge.writing import entries_text

_QUESTIONS = """\
# The most useful come first. Reword them or add to them as you like, but keep what a yes means.
# If you delete one, delete each `requires` that names it too.
# After adding a question, run `afp import --update` to answer it for the stored cases.

questions:"""
_RECOMMENDATIONS = """\
# Users see each `title` and `text`, so write the steps there. `escalate: true` files a ticket.
# They never see `notes`. Until an entry with notes has a `text`, users who confirm it go to a person.
# A new entry works at once; a few `examples` of how users put the problem make it work well.

recommendations:"""
_NO_QUESTIONS = """\
# Articles are found by their own text, so the bot needs no questions. You may add your own.

questions:
"""
_ARTICLES = """\
# Users see each `title` and `article`, and in a shortlist one of the `examples`. `summary` is only searched.
# Edit these and the articles as you like: `afp import --update` keeps whatever you have changed.

recommendations:"""
_SETTINGS = """\
# true if users know their topic when they see its title. They then get a shortlist, not questions.
recognisable: {recognisable}
# How sure the bot has to be to offer one fix outright.
threshold: {threshold}
max_questions: 3
"""
_THREAD_SETTINGS = """\
# About as many question turns as agents took in their longest threads.
max_questions: {max_questions}
# Agents' questions are worded to be asked one at a time.
group: 1
# How often customers with the same fix answered differently, where most agree.
answer_error: {answer_error}
# The share of problems that none of the fixes will solve, going by how many were seen only once.
unknown_problems: {unknown_problems}
# How sure the bot has to be to offer one fix outright.
threshold: {threshold}
"""


@contextlib.contextmanager
def new_folder(out: Path) -> Iterator[Path]:
    """Gives a temporary folder, which becomes `out` if the `with` block succeeds."""
    if out.is_file() or (out.is_dir() and any(out.iterdir())):
        raise InputError(
            "there is something here already, which an import never overwrites",
            "Add to it with --update, or name a new folder with --out.",
            file=out,
        )
    with contextlib.ExitStack() as stack:
        try:
            out.resolve().parent.mkdir(parents=True, exist_ok=True)
            scratch = stack.enter_context(scratch_in(out.resolve().parent, "import"))
        except OSError as error:
            raise InputError(
                f"cannot create this folder ({error.strerror})", "Choose another.", file=out
            ) from None
        (draft := scratch / "draft").mkdir()
        yield draft
        if not out.is_dir():
            draft.rename(out)
            return
        # An empty folder may be someone's working directory, so it is filled and not replaced.
        for file in list(draft.iterdir()):
            file.rename(out / file.name)


def write_questions(folder: Path, entries: Mapping[str, Any]) -> None:
    text = _QUESTIONS + entries_text(entries) + "\n" * (not entries)
    (folder / "questions.yml").write_text(text, "utf-8")


def write_recommendations(folder: Path, entries: Mapping[str, Any]) -> None:
    (folder / "recommendations.yml").write_text(_RECOMMENDATIONS + entries_text(entries), "utf-8")


def write_articles(folder: Path, entries: Mapping[str, Any]) -> None:
    (folder / "questions.yml").write_text(_NO_QUESTIONS, "utf-8")
    (folder / "recommendations.yml").write_text(_ARTICLES + entries_text(entries), "utf-8")


def write_settings(folder: Path, *, recognisable: bool, threshold: float) -> None:
    text = _SETTINGS.format(recognisable=str(recognisable).lower(), threshold=threshold)
    (folder / "settings.yml").write_text(text, "utf-8")


def write_thread_settings(folder: Path, settings: Settings) -> None:
    (folder / "settings.yml").write_text(_THREAD_SETTINGS.format(**asdict(settings)), "utf-8")
