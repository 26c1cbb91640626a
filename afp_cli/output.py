"""Prints the commands' results, tables and progress."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_UNLIMITED_WIDTH = 1_000_000


def show(text: str = "") -> None:
    """Prints text without control characters, so that a user's words cannot steer the terminal."""
    print(_CONTROL.sub("", text), flush=True)


def show_json(result: object) -> None:
    print(json.dumps(result, indent=2))


def show_table(title: str, header: list[str], rows: list[list[str]]) -> None:
    show(f"\n{title}\n\n{format_table(header, rows)}")


def format_table(
    header: Sequence[str], rows: Iterable[Sequence[object]], *, markdown: bool = False
) -> str:
    """Aligned columns as plain text. No cell is wrapped or cut, so that each row can be searched."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    style = box.MARKDOWN if markdown else box.SIMPLE_HEAD
    table = Table(box=style, show_edge=markdown, pad_edge=markdown)
    for name in header:
        table.add_column(Text(name))
    for row in rows:
        table.add_row(*(Text(str(cell)) for cell in row))
    lines = Console(width=_UNLIMITED_WIDTH).render_lines(table, pad=False)
    return "\n".join("".join(part.text for part in line).rstrip() for line in lines).strip("\n")


def require_writable(path: Path) -> None:
    """Fails early if a file cannot be written, so that a long job's result is not lost at the end."""
    from afp_engine import InputError

    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    if (
        path.is_dir()
        or not path.parent.is_dir()
        or not os.access(path if path.exists() else path.parent, os.W_OK)
    ):
        raise InputError("cannot write this file", "Choose another name or folder.", file=path)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def showing_progress() -> Iterator[None]:
    """A bar on a terminal; in a log, one line for each activity. Both on standard error."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    from afp_engine import progress

    console, announced = Console(stderr=True), set()
    columns = (SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", visible=False)

        def listen(activity: str, done: float | None) -> None:
            if not console.is_terminal and activity not in announced:
                announced.add(activity)
                print(f"{activity}…", file=sys.stderr, flush=True)
            bar.update(task, description=activity, completed=done or 0, total=1, visible=True)

        with progress.listening(listen):
            yield
