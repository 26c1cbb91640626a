"""The sheets of an Excel workbook, as text."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from afp_engine.errors import InputError
from afp_engine.knowledge.files import MEGABYTE

MAX_UNPACKED_MEGABYTES = 500
MAX_CELLS = 50_000_000


def read_sheets(path: Path) -> Iterator[Iterator[tuple[int, list[str]]]]:
    """For each sheet, its rows with their numbers."""
    try:
        _require_modest(path)
        workbook = CalamineWorkbook.from_path(path)
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False)
            yield ((line, [_cell(value) for value in row]) for line, row in enumerate(rows, 1))
    except InputError:
        raise
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        OSError,
        RuntimeError,
        ValueError,
        EOFError,
    ) as error:
        raise InputError(
            f"this is not an Excel workbook ({error})", "Save it again as .xlsx.", file=path
        ) from None


def _require_modest(path: Path) -> None:
    """Refuses a huge workbook.

    A sheet is read as a full grid, so one far-off cell could fill memory.
    """
    with zipfile.ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * MEGABYTE:
            raise InputError(
                f"unpacked, this is over the limit of {MAX_UNPACKED_MEGABYTES} MB",
                "Save it as CSV.",
                file=path,
            )
        for name in (name for name in archive.namelist() if "worksheets/" in name):
            # Cells that are only formatted close themselves, and take no room.
            places = re.findall(rb'c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>', archive.read(name))
            width = max(
                (_column_number(letters) for letters in {letters for letters, _ in places}),
                default=0,
            )
            if width * max((int(row) for _, row in places), default=0) > MAX_CELLS:
                raise InputError(
                    f"a sheet's rows × columns are over the limit of {MAX_CELLS:,}",
                    "Delete stray cells far from the table.",
                    file=path,
                )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))


def _cell(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value).strip()
