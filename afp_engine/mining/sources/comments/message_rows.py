"""Exports with a row for each message, or for each sentence of one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from afp_engine.mining.sources.comments.comment import Comment, moments, read_comment, squashed
from afp_engine.mining.sources.headings import heading
from afp_engine.text.lang.en import comment_fields as names
from afp_engine.text.lang.en import headings

type Row = dict[str, str]

_WRITER = (*names.ROLE, *names.AUTHOR, *names.IS_CUSTOMERS, *names.IS_AGENTS)
_OF_A_MESSAGE = {
    *_WRITER,
    *names.MESSAGE_ID,
    *names.POSITION,
    *names.SENTENCE_POSITION,
    *names.TIME,
    *names.IS_PRIVATE,
    *names.IS_PUBLIC,
    *names.VISIBILITY,
}
# With fewer rows than this to a ticket, an id that repeats is a ticket that was exported twice.
MIN_MESSAGES = 1.2


class Layout(NamedTuple):
    ticket: str
    body: str
    columns: Sequence[str]


def message_layout(columns: Sequence[str], rows: Sequence[Row]) -> Layout | None:
    """The layout of an export with a row for each message, or None if it is not one.

    It is one if rows name a writer, and different texts share a ticket's id.
    """
    return shared_ids(columns, rows) if any(_among(columns, _WRITER)) else None


def shared_ids(columns: Sequence[str], rows: Sequence[Row]) -> Layout | None:
    if (body := next(_among(columns, names.BODY), None)) is None:
        return None
    for ticket in _among(columns, names.TICKET):
        texts = {(row[ticket], row.get(body)) for row in rows if ticket in row}
        if len(texts) >= MIN_MESSAGES * len({id for id, _ in texts}) > 0:
            return None if _labels_vary(columns, rows, ticket) else Layout(ticket, body, columns)
    return None


def _labels_vary(columns: Sequence[str], rows: Sequence[Row], ticket: str) -> bool:
    """Whether labels differ within one id.

    Each row is then a case of its own, as in a chatbot's log.
    """
    for column in (column for column in columns if heading(column) in headings.TOPIC):
        labels = {(row[ticket], row[column]) for row in rows if ticket in row and column in row}
        if len(labels) > 1.5 * len({id for id, _ in labels}):
            return True
    return False


def gather(rows: Sequence[Row], layout: Layout) -> Iterator[tuple[Row, list[Comment]]]:
    """For each ticket, the first value of each column that is not a message's, and its comments."""
    by_ticket: dict[str, list[tuple[tuple[float, ...], Row]]] = {}
    ticket = ""
    for place, row in zip(_places(rows, layout), rows, strict=True):
        # A report may give the id on a ticket's first row only.
        by_ticket.setdefault(ticket := row.get(layout.ticket, ticket), []).append((place, row))
    own = [column for column in layout.columns if squashed(column) not in _OF_A_MESSAGE]
    id = next((c for c in _among(layout.columns, names.MESSAGE_ID) if c != layout.ticket), "")
    for placed in by_ticket.values():
        ordered = [row for _, row in sorted(placed, key=lambda pair: pair[0])]
        cells = {column: row[column] for row in ordered[::-1] for column in own if column in row}
        messages = groupby(enumerate(ordered), key=lambda pair: pair[1].get(id, pair[0]))
        yield cells, [c for _, run in messages for c in _joined([r for _, r in run], layout)]


def _joined(sentences: list[Row], layout: Layout) -> Iterator[Comment]:
    """Sentences that differ in their writer or in who may read them are never joined."""
    comments = [read_comment({**row, names.BODY[0]: row.get(layout.body)}) for row in sentences]
    for _, run in groupby(comments, key=lambda c: (c.author, c.role, c.private)):
        first, *rest = run
        first.body = "\n".join(comment.body for comment in (first, *rest))
        yield first


def _places(rows: Sequence[Row], layout: Layout) -> list[tuple[float, ...]]:
    """What sorts a ticket's rows: a message's number or else its time, then a sentence's number."""

    def numbers(kinds: Iterable[str]) -> list[float]:
        found = (moments([row.get(c, "") for row in rows]) for c in _among(layout.columns, kinds))
        return next(filter(None, found), [])

    messages = numbers([*names.POSITION, *names.TIME])
    if messages and (sentences := numbers(names.SENTENCE_POSITION)):
        ids = numbers(names.MESSAGE_ID) or messages
        return list(zip(messages, ids, sentences, strict=True))
    return [(place,) for place in messages or range(len(rows))]


def _among(columns: Sequence[str], kinds: Iterable[str]) -> Iterator[str]:
    return (column for kind in kinds for column in columns if squashed(column) == kind)
