"""Solved threads → a new knowledge base, or additions to one."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from afp_engine.errors import InputError
from afp_engine.knowledge.ledger import Columns
from afp_engine.mining import from_tickets, updating
from afp_engine.mining.report import Report
from afp_engine.mining.sources.threads import Thread


def have_categories(threads: Sequence[Thread]) -> bool:
    """Whether most threads have a category, and categories vary.

    They then make better labels than clusters.
    """
    categories = [thread.category for thread in threads if thread.category]
    return len(set(categories)) > 1 and 2 * len(categories) >= len(threads)


def is_new(folder: Path) -> bool:
    return not folder.is_dir() or not any(folder.iterdir())


def import_threads(
    threads: Sequence[Thread],
    folder: Path,
    scratch: Path,
    *,
    by_category: bool,
    most_questions: int,
    min_tickets: int,
) -> Report:
    """The threads become an export in `scratch`, which goes through the usual import."""
    usable = [t for t in threads if (t.subject or t.description) and _has_outcome(t, by_category)]
    label, report = "category" if by_category else "resolution", Report()
    if rows := [_row(thread, by_category) for thread in usable]:
        (source := scratch / "threads.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(rows))
        has_resolutions = any(thread.resolution.strip() for thread in usable)
        columns = Columns(
            label="category" if by_category else None,
            resolution="resolution" if has_resolutions else None,
        )
        try:
            if is_new(folder):
                report = from_tickets.import_tickets(
                    source, folder, columns, most_questions=most_questions, min_tickets=min_tickets
                )
            else:
                report = updating.add_rows(
                    folder, source, columns, min_tickets=min_tickets, most_questions=most_questions
                )
        except InputError as error:
            if error.file != source:
                raise
            raise _too_little(error.cause) from None
    elif is_new(folder):
        raise _too_little(f"no solved ticket has both text and a {label}")
    if unusable := len(threads) - len(rows):
        report.dropped[f"no text or no {label}"] = unusable
    return msgspec.structs.replace(report, unit="ticket", read=len(threads), columns=None)


def _has_outcome(thread: Thread, by_category: bool) -> bool:
    """Without a resolution, the fix may still be found in the replies."""
    return bool(thread.category if by_category else thread.resolution or thread.messages[1:])


def _row(thread: Thread, by_category: bool) -> Thread:
    return thread if by_category else msgspec.structs.replace(thread, category="")


def _too_little(cause: str) -> InputError:
    return InputError(cause, "Go further back with --since, or choose the other --label.")
