"""The cases file as cells, which can be added to and written back without changing what was there."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from afp_engine.errors import InputError
from afp_engine.knowledge.files import read_text
from afp_engine.knowledge.questions import fold
from afp_engine.knowledge.tables import read_table

_OWN = ("recommendation", "description")
# A possible formula: a =, +, @ or - wherever a spreadsheet may start a cell, with any country's
# separator.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\n]))(?=[ "]*[=+@-])(?![ "]*-?\d+(?:[.,]\d+)?$)""")


@dataclass
class Sheet:
    """Rows are in the order of the cases that are read from the file."""

    path: Path
    header: list[str] = field(default_factory=lambda: list(_OWN))
    rows: list[list[str]] = field(default_factory=list)
    delimiter: str = ","
    title: str = ""

    def add(
        self,
        recommendation: str,
        description: str,
        answers: Mapping[str, Any],
        initial: Sequence[str] = (),
    ) -> None:
        self.rows.append([])
        if initial:
            self.put(len(self.rows) - 1, "initial", " ".join(initial))
        for name, value in (
            *zip(_OWN, (recommendation, description), strict=True),
            *answers.items(),
        ):
            self.put(len(self.rows) - 1, name, value)

    def add_columns(self, names: Iterable[str]) -> None:
        for name in names:
            self._column(name)

    def put(self, row: int, name: str, value: Any) -> None:
        cells, column = self.rows[row], self._column(name)
        cells += [""] * (column + 1 - len(cells))
        cells[column] = _FORMULA.sub(
            "'", f"{value:.10g}" if isinstance(value, float) else str(value)
        )

    def text(self) -> str:
        # With the byte-order mark, Excel takes the file for UTF-8.
        written = io.StringIO()
        written.write(f"\ufeff{self.title}")
        table = csv.writer(written, delimiter=self.delimiter, lineterminator="\n")
        table.writerows(
            row + [""] * (len(self.header) - len(row)) for row in [self.header, *self.rows]
        )
        return written.getvalue()

    def _column(self, name: str) -> int:
        if name in self.header:
            return self.header.index(name)
        if fold(name) not in (folded := [*map(fold, self.header)]):
            self.header.append(name)
            return len(folded)
        return folded.index(fold(name))


@dataclass
class LineSheet:
    """Like `Sheet`, for a cases file in JSON lines."""

    path: Path
    lines: list[str]

    def add(
        self,
        recommendation: str,
        description: str,
        answers: Mapping[str, Any],
        initial: Sequence[str] = (),
    ) -> None:
        case = {"recommendation": recommendation, "description": description, "answers": answers}
        if initial:
            case["initial"] = initial
        self.lines.append(json.dumps(case, ensure_ascii=False))

    def put(self, row: int, name: str, value: Any) -> None:
        case = json.loads(self.lines[row])
        case.setdefault("answers", {})[name] = value
        self.lines[row] = json.dumps(case, ensure_ascii=False)

    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)


def open_sheet(path: Path) -> Sheet | LineSheet:
    if not path.exists():
        return Sheet(path)
    if path.suffix.lower() == ".xlsx":
        raise InputError(
            "writing to a workbook would lose its formatting",
            "Save it as cases.csv, and remove this one.",
            file=path,
        )
    if path.suffix.lower() == ".jsonl":
        return LineSheet(
            path, [line for line in path.read_text("utf-8-sig").split("\n") if line.strip()]
        )
    (line, header), rows, delimiter = read_table(path, key_columns=_OWN[:1])
    title = "".join(f"{above}\n" for above in read_text(path).splitlines()[: line - 1])
    return Sheet(path, header, [cells for _, cells in rows], delimiter, title)
