"""cases.csv, .tsv, .xlsx and .jsonl."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import msgspec

from afp_engine import progress
from afp_engine.errors import InputError, quoted, suggest
from afp_engine.knowledge.cases import Cases, CasesBuilder, Names
from afp_engine.knowledge.files import require_readable
from afp_engine.knowledge.questions import CASE_COLUMNS, ambiguous, fold
from afp_engine.knowledge.tables import read_table, require_width

SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl")
MAX_JSONL_MEGABYTES = 10_000
MAX_LINE_CHARACTERS = 2_000_000


class _Line(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    recommendation: str | int
    description: str | None = None
    answers: dict[str, str | bool | float | None] = {}
    initial: list[str] = []
    id: str | int | None = None
    """Says where the case came from. Fitting ignores it."""


def read_cases(paths: Iterable[Path], builder: CasesBuilder, learned: Path | None) -> Cases:
    for path in paths:
        if path.suffix.lower() == ".jsonl":
            _read_lines(path, builder, is_learned=path == learned)
        else:
            _read_rows(path, builder)
    return builder.build()


def _read_rows(path: Path, builder: CasesBuilder) -> None:
    (line, header), rows, delimiter = read_table(path, key_columns=["recommendation"])
    try:
        columns = _columns(header, builder)
        # A spreadsheet that separates by semicolons may write one thousand as 1.000.
        suspect = builder.numeric if delimiter == ";" else []
        for line, cells in rows:
            require_width(path, line, cells, len(columns))
            filled = {
                name: cell
                for name, cell in zip(columns, cells, strict=False)
                if cell and name is not None
            }
            if "" in filled:
                raise InputError(f"{quoted(filled[''])} is in a column with no name", "Name it.")
            for id in suspect:
                if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", number := filled.get(id, "")):
                    raise ambiguous(number, id)
            initial = re.findall(r"[^\s,;]+", filled.pop("initial", ""))
            recommendation = filled.pop("recommendation", "")
            builder.add(recommendation, filled.pop("description", ""), filled, initial)
    except InputError as error:
        raise error.at(path, error.line or line) from None


def _columns(header: list[str], builder: CasesBuilder) -> list[str | None]:
    """Each column's id, or None to ignore it. A heading that looks like a misspelt id is an error."""
    own = Names("column", CASE_COLUMNS)

    def meaning(name: str) -> str | None:
        if fold(name) in ("", *CASE_COLUMNS):
            return fold(name)
        if name in builder.retired:
            return name
        for names in (builder.questions, own):
            if names.resembles(name):
                return names.find(name)
        builder.ignored_columns.append(name)
        return None

    columns = [meaning(name) for name in header]
    _reject_duplicates("column", filter(None, columns))
    return columns


def _read_lines(path: Path, builder: CasesBuilder, *, is_learned: bool) -> None:
    require_readable(path, megabytes=MAX_JSONL_MEGABYTES)
    decoder = msgspec.json.Decoder(_Line)
    line, size = 0, path.stat().st_size
    try:
        with path.open(encoding="utf-8-sig") as file:
            for line, text in enumerate(iter(lambda: file.readline(MAX_LINE_CHARACTERS), ""), 1):
                if line % 20_000 == 0:
                    progress.report(
                        f"Reading {path.name}", os.lseek(file.fileno(), 0, os.SEEK_CUR) / size
                    )
                if text.isspace():
                    continue
                case = _decode(text, decoder)
                fields = (
                    str(case.recommendation),
                    case.description or "",
                    case.answers,
                    case.initial,
                )
                if is_learned:
                    builder.add_learned(str(case.id or f"line {line}"), *fields)
                else:
                    builder.add(*fields)
    except UnicodeDecodeError:
        raise InputError("JSON lines must be UTF-8", "Save it as UTF-8.", file=path) from None
    except InputError as error:
        raise error.at(path, line) from None


def _decode(text: str, decoder: msgspec.json.Decoder[_Line]) -> _Line:
    if len(text) == MAX_LINE_CHARACTERS:
        raise InputError(
            f"this line is over {MAX_LINE_CHARACTERS:,} characters", "Write one case a line."
        )
    try:
        case = decoder.decode(text)
    except msgspec.DecodeError as error:
        unknown = re.search(r"unknown field `(.*)`", str(error))
        if unknown:
            key = unknown[1]
            raise InputError(
                f"unknown key {quoted(key)}", suggest(key, _Line.__struct_fields__)
            ) from None
        raise InputError(
            f"this is not a case ({error})",
            'Write one a line, like {"recommendation": "id", "answers": {"question": "yes"}}.',
        ) from None
    # msgspec accepts a repeated key silently. Each key has one colon, so only a line with more
    # colons than keys can repeat one, and only such a line is checked by the slower parser.
    keys = 2 + len(case.answers) + (case.description is not None) + ('"initial"' in text)
    if text.count(":") != keys + (case.id is not None) or not case.answers:
        json.loads(text, object_pairs_hook=_check_pairs)
    return case


def _check_pairs(pairs: list[tuple[str, Any]]) -> None:
    _reject_duplicates("key", (key for key, _ in pairs))


def _reject_duplicates(kind: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"duplicate {kind} {quoted(name)}", "Keep one of them.")
