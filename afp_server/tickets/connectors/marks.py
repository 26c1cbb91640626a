"""Marks our own tickets and comments with a last line, since the author does not always show that."""

import re
from collections.abc import Callable, Iterable

from afp_engine.store.tickets import text
from afp_engine.store.tickets.records import Ticket, Update
from afp_server.tickets.connectors.records import Message

# Jira takes 32,767 characters, and Zendesk 64 KB.
MAX_BYTES = 32_000
_TICKET = re.compile(r"^\[AFP ticket ([\w-]+)\]$", re.MULTILINE)
_UPDATE = re.compile(r"^\[AFP update ([\w-]+)\]$", re.MULTILINE)
_LOOK_ALIKE = re.compile(r"\[(?=AFP )", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

type Escape = Callable[[str], str]


def subject(ticket: Ticket) -> str:
    # Starting with the reference also stops ServiceNow from running a user's "javascript:".
    return f"[{ticket.reference}] {text.subject(ticket)}"


def description(ticket: Ticket, escape: Escape) -> str:
    return _marked(text.body(ticket), f"[AFP ticket {ticket.reference}]", escape)


def comment(update: Update, escape: Escape) -> str:
    return _marked(text.update_body(update), f"[AFP update {update.id}]", escape)


def reference_in(description: str) -> str | None:
    return found[1] if (found := _TICKET.search(description)) else None


def updates_in(comment: str) -> set[str]:
    """The update ids in a comment. Any line counts, since a service may add a signature below ours."""
    return set(_UPDATE.findall(comment))


def without_ours(messages: Iterable[Message]) -> list[Message]:
    """The messages that we did not write.

    Only the first with each mark is ours; later ones quote it.
    """
    leads, marks, ours, others = tuple(text.UPDATES.values()), set[str](), set[str](), []
    for message in messages:
        carried = updates_in(message.text)
        if message.text in ours or (carried - marks and message.text.startswith(leads)):
            ours.add(message.text)
        else:
            others.append(message)
        marks |= carried
    return others


def _marked(body: str, mark: str, escape: Escape) -> str:
    body = _LOOK_ALIKE.sub("(", _CONTROL.sub("", body))
    while len((escaped := escape(f"{body}\n\n{mark}")).encode()) > MAX_BYTES:
        body = f"{body[: len(body) * 9 // 10]}…"
    return escaped
