"""Rows of a CSV, TSV or Excel file, as people save them."""

import csv
import io
import re
from collections.abc import Collection, Iterator
from itertools import chain, islice
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from afp_engine.errors import InputError
from afp_engine.knowledge.files import read_text, require_readable
from afp_engine.knowledge.questions import fold
from afp_engine.knowledge.workbooks import read_sheets

MAX_TEXT_MEGABYTES = 500
MAX_EXCEL_MEGABYTES = 50
HEADER_WITHIN_ROWS = 20
# A mail with a picture pasted into it is one cell, and far over the csv module's own limit.
MAX_CELL_CHARACTERS = 10_000_000
csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))

_QUOTED = re.compile(r'"(?:[^"]|"")*+"')

type Row = tuple[int, list[str]]
"""A line number and the cells that start on it."""


class Table(NamedTuple):
    header: Row
    rows: Iterator[Row]
    """The rows below the header, without empty rows and repeated headers."""
    delimiter: str


def read_table(
    path: Path, *, key_columns: Collection[str], fix: str = "Name the columns in the first row."
) -> Table:
    """The header is the first row that names one of `key_columns`. That settles the delimiter and
    the sheet as well, and passes over titles.
    """
    is_excel, keys = path.suffix.lower() == ".xlsx", {*map(fold, key_columns)}
    limit = MAX_EXCEL_MEGABYTES if is_excel else MAX_TEXT_MEGABYTES
    require_readable(path, megabytes=limit, fix="Save it as CSV." if is_excel else "Split it.")
    widest: list[str] = []
    for delimiter, rows in (
        (("", rows) for rows in read_sheets(path)) if is_excel else _delimited(path, keys)
    ):
        top = list(islice(rows, HEADER_WITHIN_ROWS))
        widest = max(widest, *(_filled(cells) for _, cells in top), [], key=len)
        if (index := _header_among([cells for _, cells in top], keys)) is not None:
            header, rest = top[index][1], chain(top[index + 1 :], rows)
            return Table(top[index], (r for r in rest if any(r[1]) and r[1] != header), delimiter)
    found = f", only {shorten(', '.join(widest), 200, placeholder=' …')}" if widest else ""
    raise InputError(
        f"there is no '{next(iter(key_columns))}' column{found}", fix, file=path, line=1
    )


def require_width(path: Path, line: int, cells: list[str], width: int) -> None:
    if any(cells[width:]):
        raise InputError(
            f"this row has {len(cells)} cells, and the header {width}",
            "Put quotes around text that holds the separator.",
            file=path,
            line=line,
        )


def _header_among(rows: list[list[str]], keys: set[str]) -> int | None:
    """The header row's index.

    A row with only "Summary" is a title if a wider row also names a column.
    """
    naming = [index for index, cells in enumerate(rows) if not keys.isdisjoint(map(fold, cells))]
    return min(naming, key=lambda index: len(_filled(rows[index])) < 2, default=None)


def _filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def _delimited(path: Path, keys: set[str]) -> Iterator[tuple[str, Iterator[Row]]]:
    lines = io.StringIO(read_text(path), newline=None)
    top = list(islice(lines, HEADER_WITHIN_ROWS))
    splits = [
        max(((d, _loosely(content, d)) for d in ",;\t|"), key=lambda s: len(s[1]))
        for content in top
    ]
    if (index := _header_among([cells for _, cells in splits], keys)) is None:
        # No header was found. Yield some rows anyway, so that the error can list their columns.
        yield "", enumerate((cells for _, cells in splits), 1)
    else:
        delimiter, rest = splits[index][0], chain(top[index:], lines)
        if delimiter == "\t":
            yield delimiter, iter(_split_at_tabs(path, list(rest), index + 1))
        else:
            yield delimiter, _split(path, rest, delimiter, index + 1)


def _loosely(content: str, delimiter: str) -> list[str]:
    return next(
        csv.reader([content[:MAX_CELL_CHARACTERS]], delimiter=delimiter, skipinitialspace=True), []
    )


def _split_at_tabs(path: Path, lines: list[str], first_line: int) -> list[Row]:
    """Splits TSV lines. Spreadsheets quote cells as in CSV, while in other exports a quote is text."""
    plain = [line.rstrip("\n").split("\t") for line in lines]
    widths = {len(cells) for cells in plain if any(cells)}
    # Where every line is as wide as the header, no cell can hold a tab or a line break.
    if len(widths) > 1 or widths == {1}:
        try:
            return list(_split(path, iter(lines), "\t", first_line))
        except InputError:
            if max(widths) > len(plain[0]):
                raise
    return list(enumerate(([_unquoted(cell.strip()) for cell in row] for row in plain), first_line))


def _unquoted(cell: str) -> str:
    return cell[1:-1].replace('""', '"').strip() if _QUOTED.fullmatch(cell) else cell


def _split(path: Path, lines: Iterator[str], delimiter: str, first_line: int) -> Iterator[Row]:
    # Strict, because an unclosed quote would otherwise swallow the rows after it.
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = first_line
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = first_line + reader.line_num
    except csv.Error as error:
        raise InputError(
            f"this row cannot be read ({error})",
            'Close its quotes, and write a quote inside a cell as "".',
            file=path,
            line=line,
        ) from None
