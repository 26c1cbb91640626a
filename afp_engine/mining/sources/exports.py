"""The rows of a ticket export: CSV, TSV, Excel or JSON lines."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from afp_engine.errors import InputError
from afp_engine.knowledge.files import read_text, require_readable
from afp_engine.knowledge.tables import MAX_TEXT_MEGABYTES, read_table, require_width
from afp_engine.mining.sources.cells import MalformedDocument, cell_text
from afp_engine.mining.sources.comments.attribution import SILENT, Conversation, attribute
from afp_engine.mining.sources.comments.comment import Comment
from afp_engine.mining.sources.comments.embedded import (
    embedded_comments,
    holds_comments,
    holds_notes,
)
from afp_engine.mining.sources.comments.message_rows import gather, message_layout
from afp_engine.mining.sources.headings import heading
from afp_engine.mining.terms import noun, option
from afp_engine.text.boilerplate import is_pleasantry
from afp_engine.text.lang.en import headings

MAX_TICKETS = 500_000
MAX_COLUMNS = 2_000
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
_WRAPPERS = (
    "records result results articles issues tickets threads requests values items data".split()
)

type Row = dict[str, str]
type Fields = list[tuple[str, Any]]
"""A ticket's columns and their values. Jira repeats a column for each label or comment."""


class Export(NamedTuple):
    path: Path
    columns: list[str]
    rows: list[Row]
    """One a ticket, without empty cells."""
    comments: list[list[Comment]]
    """Those of each row, oldest first."""
    comments_column: str | None
    """The column that the comments came from. None if there are none, or only internal notes."""

    def values(self, column: str) -> list[str]:
        return [row[column] for row in self.rows if column in row]


def read_export(path: Path, text_columns: Collection[str]) -> Export:
    """A table's header is the first row that names one of `text_columns`."""
    if path.exists() and path.suffix.lower() not in (*TABLE_SUFFIXES, *JSON_SUFFIXES):
        raise InputError(
            "tickets cannot be read from this format",
            "Save them as .csv, .tsv, .xlsx or .jsonl.",
            file=path,
        )
    is_json = path.suffix.lower() in JSON_SUFFIXES
    rows, conversations = list[Row](), list[Conversation]()
    try:
        records = _json_fields(path) if is_json else _table_fields(path, text_columns)
        for fields in islice(records, MAX_TICKETS + 1):
            rows.append(_row(fields))
            written = [field for field in fields if holds_comments(field[0])]
            conversations.append(
                Conversation.of(embedded_comments(written), fields) if written else SILENT
            )
    except MalformedDocument:
        raise InputError(
            "a description or a comment is not in the Atlassian Document Format",
            "Export the issues again, and leave the file as it is.",
            file=path,
        ) from None
    columns = _columns(rows)
    if not rows:
        raise InputError("this file has no tickets", "Export them again.", file=path)
    if len(rows) > MAX_TICKETS or len(columns) > MAX_COLUMNS:
        raise InputError(
            f"this is over the limit of {MAX_TICKETS:,} rows or {MAX_COLUMNS:,} columns",
            "Export a shorter period, or fewer fields.",
            file=path,
        )
    source = next((c for c in columns if holds_comments(c) and not holds_notes(c)), None)
    if layout := message_layout(columns, rows):
        tickets, source = list(gather(rows, layout)), layout.body
        rows = [row for row, _ in tickets]
        conversations = [Conversation.of(said, row.items(), is_whole=True) for row, said in tickets]
    attribute([conversation for conversation in conversations if conversation.comments])
    threads = [conversation.comments for conversation in conversations]
    source = source if any(threads) else None
    _add_openings(rows, threads, [column for column in columns if column != source])
    return Export(path, _columns(rows), rows, threads, source)


def table_rows(path: Path, text_columns: Collection[str]) -> Iterator[Row]:
    return map(_row, _table_fields(path, text_columns))


def _table_fields(path: Path, text_columns: Collection[str]) -> Iterator[Fields]:
    table = read_table(
        path,
        key_columns=text_columns,
        fix=f"Name the column that holds the problem with {option('text')}, and the "
        f"{noun('label')}'s with {option('label')}.",
    )
    header = table.header[1]
    for line, cells in table.rows:
        require_width(path, line, cells, len(header))
        yield [(name, cell) for name, cell in zip(header, cells, strict=False) if name and cell]


def _row(fields: Fields) -> Row:
    """A ticket's fields as a row. Of a repeated column, the first filled cell is taken."""
    row: Row = {}
    for name, value in fields:
        if name not in row and (
            cell := value.strip() if type(value) is str else _cell(name, value)
        ):
            row[name] = cell
    return row


def _cell(name: str, value: object) -> str:
    """A field as text. A list of comments gives its last one."""
    last = value[-1:] if isinstance(value, list) else value
    comments = embedded_comments([(name, last)]) if holds_comments(name) else []
    # The column must exist even if its last comment is only an attachment.
    return comments[-1].body or "-" if comments else cell_text(value)


def _columns(rows: Sequence[Row]) -> list[str]:
    return list({name: None for row in rows for name in row})


def _add_openings(rows: list[Row], threads: list[list[Comment]], columns: list[str]) -> None:
    """Where no column holds a ticket's description, the customer's first message becomes one."""
    if any(heading(column) in headings.BODY + headings.TEXT_OR_BODY for column in columns):
        return
    subjects = [column for column in columns if heading(column) in headings.TEXT]
    for row, comments in zip(rows, threads, strict=True):
        public = (c for c in comments if c.private is False and c.role != "machine")
        for comment in (comment for comment in public if not is_pleasantry(comment.body)):
            if comment.role == "customer":
                row[headings.OPENING] = comment.body
            # After a subject and an agent's message, what the customer writes is a reply.
            if comment.role == "customer" or any(column in row for column in subjects):
                break


def json_records(path: Path) -> Iterator[dict[str, Any]]:
    """From a list, one object a line, or the object in which an API wraps its list."""
    require_readable(path, megabytes=MAX_TEXT_MEGABYTES, fix="Export a shorter period.")
    text = read_text(path)
    is_whole = text.lstrip().startswith("[") or _is_one_value(text)
    for line, content in enumerate([text] if is_whole else text.split("\n"), 1):
        if not content.strip():
            continue
        try:
            records = msgspec.json.decode(
                content if content.lstrip().startswith("[") else f"[{content}]",
                type=list[dict[str, Any]],
            )
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(
                f"this is not a ticket ({error})",
                'Write one a line, like {"subject": "…", "category": "…"}.',
                file=path,
                line=line,
            ) from None
        for record in records:
            yield from _unwrapped(record)


def _unwrapped(record: dict[str, Any]) -> list[dict[str, Any]]:
    if any(isinstance(record.get(key), str) for key in ("subject", "summary", "title", "text")):
        return [record]
    for key in ("ticket", "result"):
        if isinstance(record.get(key), dict):
            return [record | record[key]]
    for wrapped in map(record.get, _WRAPPERS):
        if isinstance(wrapped, list) and all(isinstance(item, dict) for item in wrapped):
            return wrapped
    return [record]


def _is_one_value(text: str) -> bool:
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except msgspec.DecodeError, RecursionError:
        return False
    return True


def _json_fields(path: Path) -> Iterator[Fields]:
    for record in json_records(path):
        # Jira's API keeps everything but the key under "fields".
        nested = record.pop("fields") if isinstance(record.get("fields"), dict) else {}
        # Jira Service Management has the request's type in a field whose name differs by site.
        kinds = (value.get("requestType") for value in nested.values() if isinstance(value, dict))
        if kind := next(filter(None, kinds), None):
            nested["requestType"] = kind
        # Freshdesk keeps custom fields by name, and Zendesk lists them by id.
        custom = record.pop("custom_fields", None)
        if isinstance(custom, list):
            listed = (field for field in custom if isinstance(field, dict))
            custom = {str(f.get("title") or f.get("id")): f.get("value") for f in listed}
            record.pop("fields", None)
        if isinstance(custom, dict):
            nested |= {f"custom_fields.{name}": value for name, value in custom.items()}
        yield [(name.strip(), value) for name, value in (record | nested).items()]
