"""A first look at an upload: what kind of source it is, and an export's columns."""

import contextlib
import re
import shutil
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from textwrap import shorten

from msgspec import Struct

from afp_console.errors import sentence
from afp_console.first_hour.importing import unpacking
from afp_engine import progress
from afp_engine.errors import InputError
from afp_engine.knowledge.files import read_text
from afp_engine.knowledge.ledger import Columns, Ledger
from afp_engine.knowledge.tables import HEADER_WITHIN_ROWS
from afp_engine.knowledge.workbooks import read_sheets
from afp_engine.mining import terms
from afp_engine.mining.articles.page import HTML_SUFFIXES, MARKDOWN_SUFFIXES
from afp_engine.mining.dispatch import Kind, Options, kind_of
from afp_engine.mining.sources import columns
from afp_engine.mining.sources.exports import JSON_SUFFIXES, TABLE_SUFFIXES, Export, read_export

SAMPLES, SAMPLE_CHARACTERS = 3, 90
PAGE_SUFFIXES = MARKDOWN_SUFFIXES + HTML_SUFFIXES


class Column(Struct):
    name: str
    filled: int
    distinct: int
    samples: list[str]


class Source(Struct, kw_only=True):
    path: Path
    kind: Kind
    files: int
    is_loose: bool
    """Files that were picked one by one, which say nothing of those that were not."""
    may_be_either: bool = False
    """Markdown pages can be read as articles, or for their charts."""
    rows: int = 0
    columns: list[Column] = []
    recognised: Columns = Columns()
    askable: list[str] = []
    doubt: str = ""
    """Why the columns were not recognised."""
    notes: list[str] = []


@contextlib.contextmanager
def for_the_owner() -> Iterator[None]:
    """Inside, messages name the form's fields, and errors name none of the server's folders."""
    try:
        with terms.for_a_form():
            yield
    except InputError as error:
        name = Path(error.file.name) if error.file and error.file.is_file() else None
        raise InputError(error.cause, error.fix, file=name, line=error.line) from None


@for_the_owner()
def inspect(received: Path, knowledge: Path) -> Source:
    """`received` holds the uploaded files. `knowledge` remembers the columns of earlier exports."""
    top = list(received.iterdir())
    if is_zip := len(top) == 1 and top[0].is_file() and top[0].suffix.lower() == ".zip":
        (unpacked := received.with_name("unpacked") / top[0].stem).mkdir(parents=True)
        unpacking.unzip(top[0], unpacked)
        shutil.rmtree(received)
        received, top = unpacked, list(unpacked.iterdir())
    progress.report("Reading the upload")
    files = [path for path in received.rglob("*") if path.is_file()]
    if not files:
        raise InputError("the upload holds no files", "Choose others.")
    is_folder = len(top) == 1 and top[0].is_dir()
    path = top[0] if is_folder else received
    if len(files) == 1 and files[0].suffix.lower() not in PAGE_SUFFIXES:
        path = files[0]
    # No knowledge base is named, so that only the files decide.
    kind = kind_of(path, received.with_name("none"), Options())
    suffixes = {file.suffix.lower() for file in files}
    is_known = kind == "charts" or suffixes & {*PAGE_SUFFIXES}
    if not is_known and (path.is_dir() or not suffixes <= {*TABLE_SUFFIXES, *JSON_SUFFIXES}):
        raise InputError(
            "nothing here can be imported",
            "Upload one export or one zip at a time, or articles, or flowcharts, in the formats below.",
        )
    source = Source(
        path=path,
        kind=kind,
        files=len(files),
        is_loose=path.is_dir() and not (is_folder or is_zip),
        may_be_either=not suffixes.isdisjoint(MARKDOWN_SUFFIXES),
    )
    if kind == "tickets":
        _describe(source, _read(path), Ledger.read(knowledge).columns)
    return source


def _read(path: Path) -> Export:
    """A table with no heading that we know still has its columns shown, for the owner to name."""
    try:
        return read_export(path, columns.header_names(Columns()))
    except InputError as error:
        if error.line != 1 or path.suffix.lower() in JSON_SUFFIXES:
            raise
        if not (header := _widest_row(path)):
            raise InputError("this file is empty", "Export it again.", file=path) from None
        return read_export(path, header)


def _widest_row(path: Path) -> list[str]:
    if path.suffix.lower() == ".xlsx":
        sheets = (islice(sheet, HEADER_WITHIN_ROWS) for sheet in read_sheets(path))
        rows = [cells for sheet in sheets for _, cells in sheet]
    else:
        first = read_text(path).lstrip().partition("\n")[0]
        rows = [[cell.strip('" \r') for cell in re.split(r"[,;\t|]", first)]]
    return max(([cell for cell in row if cell] for row in rows), key=len, default=[])


def _describe(source: Source, export: Export, remembered: Columns) -> None:
    source.rows, source.columns = len(export.rows), [_column(export, c) for c in export.columns]
    for wanted in dict.fromkeys([remembered, Columns()]):
        try:
            source.recognised, source.doubt = columns.recognise(export, wanted), ""
        except InputError as error:
            source.doubt = sentence(InputError(error.cause))
        else:
            source.notes = columns.notes(export, wanted, source.recognised)
            break
    if source.doubt:
        # With any column for a label, the text's can still be found.
        with contextlib.suppress(InputError):
            found = columns.recognise(export, Columns(label=min(source.columns, key=_variety).name))
            source.recognised = Columns(found.text, found.body)
    source.askable = [*source.recognised.ask, *columns.askable(export, source.recognised)]


def _variety(column: Column) -> int:
    return column.distinct


def _column(export: Export, name: str) -> Column:
    values = export.values(name)
    distinct = dict.fromkeys(values)
    samples = [
        shorten(value[:1000], SAMPLE_CHARACTERS, placeholder="…")
        for value in islice(distinct, SAMPLES)
    ]
    return Column(name, len(values), len(distinct), samples)
