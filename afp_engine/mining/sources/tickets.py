"""An export's rows as clean, distinct tickets."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cache

import xxhash

from afp_engine import progress
from afp_engine.knowledge.ledger import Columns
from afp_engine.knowledge.questions import fold
from afp_engine.mining.sources.comments.comment import Comment
from afp_engine.mining.sources.comments.embedded import holds_notes
from afp_engine.mining.sources.exports import Export
from afp_engine.mining.sources.threads import Message
from afp_engine.text.boilerplate import is_boilerplate
from afp_engine.text.cleaning import ADDRESS, PHONE, clean, clean_subject
from afp_engine.text.lang.en import headings
from afp_engine.text.sentences import key

NO_TEXT, NO_LABEL, DUPLICATE = "no text", "no label", "duplicate"
BOILERPLATE = "resolution is boilerplate, such as “Closed, no reply”"


@dataclass
class Ticket:
    description: str
    """The subject on the first line, then the body."""
    label: str
    resolution: str = ""
    answers: dict[str, str] = field(default_factory=dict)
    """From the columns that become questions."""
    messages: list[Message] = field(default_factory=list)
    """The whole thread in order, cleaned, beginning with the customer's opening. May be empty."""

    @property
    def subject(self) -> str:
        return self.description.partition("\n")[0]

    @property
    def fingerprint(self) -> str:
        replies = (key(message.body) for message in self.messages[1:])
        return fingerprint(self.description, *map(fold, self.answers.values()), *replies)

    def is_among(self, fingerprints: Collection[str]) -> bool:
        """Whether the ticket was imported before, with or without its comments."""
        return (
            self.fingerprint in fingerprints
            or replace(self, messages=[]).fingerprint in fingerprints
        )


def fingerprint(description: str, *answers: str) -> str:
    """A ticket's hash: that of its description, and after a dash that of its answers, if it has any."""
    parts = [key(description), *filter(None, ["\0".join(answers)])]
    return "-".join(xxhash.xxh3_64_hexdigest(part.encode()) for part in parts)


def read_tickets(export: Export, columns: Columns, dropped: Counter[str]) -> list[Ticket]:
    """Without a label column, labels are left empty, and a ticket needs a resolution or a thread."""
    tickets, spellings = [], _Spellings(export, [columns.label, *columns.ask])
    # Cached, because macros, alerts and short answers repeat word for word.
    cleaned = cache(clean)
    in_notes = holds_notes(columns.resolution or "")
    in_comments = in_notes or (columns.resolution or "") == export.comments_column
    rows = list(zip(export.rows, export.comments, strict=True))
    for row, comments in progress.track(rows, "Cleaning tickets"):
        label = spellings.usual(row, columns.label)
        if columns.label and not label:
            dropped[NO_LABEL] += 1
            continue
        if not (description := _describe(row, columns, cleaned)):
            dropped[NO_TEXT] += 1
            continue
        replies = _replies(comments, row, columns, cleaned)
        written = row.get(columns.resolution or "", "")
        written = "" if written.casefold() in headings.BLANK else written
        resolution = "" if in_comments or is_boilerplate(cleaned(written)) else cleaned(written)
        if not resolution and (label or in_comments):
            resolution = _last_remedy(replies, in_notes)
        if label or resolution or replies:
            answers = {c: answer for c in columns.ask if (answer := spellings.usual(row, c))}
            messages = [Message("customer", description), *map(_message, replies)]
            tickets.append(
                Ticket(description, label, resolution, answers, messages * bool(comments))
            )
        else:
            dropped[BOILERPLATE if written else "no resolution"] += 1
    return tickets


def without_duplicates(tickets: Iterable[Ticket], dropped: Counter[str]) -> list[Ticket]:
    """One of each set of identical tickets: the first that has their commonest label."""
    alike: dict[str, list[Ticket]] = {}
    for ticket in tickets:
        alike.setdefault(ticket.fingerprint, []).append(ticket)
    dropped[DUPLICATE] += sum(len(same) - 1 for same in alike.values())
    kept = []
    for same in alike.values():
        votes = Counter(ticket.label for ticket in same)
        kept.append(max(same, key=lambda ticket: votes[ticket.label]))
    return kept


def _replies(
    comments: list[Comment], row: dict[str, str], columns: Columns, cleaned: Callable[[str], str]
) -> list[Comment]:
    """What follows the opening, cleaned. Most tools repeat the description as the first comment."""
    bodies = [comment.body for comment in comments]
    if row.get(headings.OPENING) in bodies:
        comments = comments[bodies.index(row[headings.OPENING]) + 1 :]
    elif bodies:
        described = (cleaned(row.get(column or "", "")) for column in (columns.body, columns.text))
        comments = comments[key(cleaned(bodies[0])) in map(key, described) :]
    return [replace(c, body=body) for c in comments if (body := cleaned(c.body))]


def _message(comment: Comment) -> Message:
    is_private = comment.private is not False or comment.role == "machine"
    return Message("customer" if comment.role == "customer" else "agent", comment.body, is_private)


def _last_remedy(replies: list[Comment], in_notes: bool) -> str:
    """An agent's last comment that is not boilerplate.

    Only the team will see it, so it may be private.
    """
    agents = (c for c in reversed(replies) if c.role == "agent" and bool(c.private) == in_notes)
    return next((comment.body for comment in agents if not is_boilerplate(comment.body)), "")


def _describe(row: dict[str, str], columns: Columns, cleaned: Callable[[str], str]) -> str:
    text, body = row.get(columns.text or "", ""), cleaned(row.get(columns.body or "", ""))
    subject = clean_subject(text) if columns.body else cleaned(text)
    if (start := key(subject)) and not f"{key(body)} ".startswith(f"{start} "):
        description = f"{subject}\n{body}".strip()
    elif (
        body.casefold().startswith(subject.casefold())
        and subject
        and body[len(subject) :][:1] in "\n."
    ):
        # Many tools make the subject from the body's first line.
        description = f"{subject}\n{body[len(subject) :].lstrip('. ').strip()}".strip()
    else:
        description = body
    lines = description.replace(ADDRESS, "").replace(PHONE, "").split("\n")
    return description if any(map(key, lines)) else ""


class _Spellings:
    """ "VPN", "vpn " and "Vpn" are one value, spelled as most rows spell it."""

    def __init__(self, export: Export, columns: Iterable[str | None]) -> None:
        self._usual: dict[tuple[str | None, str], str] = {}
        for column in filter(None, columns):
            by_folded: dict[str, str] = {}
            for value, _ in Counter(export.values(column)).most_common():
                tidied = "" if value.casefold() in headings.BLANK else " ".join(value.split())
                self._usual[column, value] = by_folded.setdefault(fold(value), tidied)

    def usual(self, row: dict[str, str], column: str | None) -> str:
        return self._usual.get((column, row.get(column or "", "")), "")
