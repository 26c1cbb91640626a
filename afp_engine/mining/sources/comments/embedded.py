"""Comments inside a ticket's own record: an API's list, Jira's cells, or ServiceNow's journals."""

import re
from collections.abc import Iterable
from functools import lru_cache

from afp_engine.mining.sources.cells import cell_text
from afp_engine.mining.sources.comments.comment import (
    Comment,
    merged,
    read_comment,
    role_named,
    squashed,
)
from afp_engine.mining.sources.headings import heading
from afp_engine.text.lang.en import comment_fields as names

_TIME = r"\d[\w/., -]{5,20}[ T]\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?"
# `date;user;text`. Files made for Jira Service Management's importer end in `;true` if internal.
_JIRA = re.compile(rf"({_TIME}) ?;([^;\n]{{0,200}});(.*?)(?:; ?(true|false))?", re.DOTALL)
# `date - name (Work notes)`, on a line of its own.
_JOURNAL_ENTRY = re.compile(rf"^({_TIME}) [-–] (.{{1,200}}\))[ \r]*$", re.MULTILINE)
_CODE_MARK = re.compile(r"\[/?code\]")


@lru_cache(maxsize=4_096)
def holds_comments(column: str) -> bool:
    return _kind(column) in names.LISTS or _kind(column) in names.CELLS


def holds_notes(column: str) -> bool:
    """Whether a column holds notes that only the team reads."""
    return _kind(column) in names.PRIVATE_JOURNALS


def embedded_comments(fields: Iterable[tuple[str, object]]) -> list[Comment]:
    """Oldest first, from those of a ticket's fields that hold comments."""
    by_kind: dict[str, list[Comment]] = {}
    for column, value in fields:
        by_kind.setdefault(kind := _kind(column), []).extend(_comments(kind, value))
    # ServiceNow's combined journal repeats the two others.
    return by_kind.get(names.JOURNAL) or merged([*by_kind.values()])


def _kind(column: str) -> str:
    return squashed(heading(column))


def _comments(kind: str, value: object) -> list[Comment]:
    if isinstance(value, dict) and "comments" in value:
        value = value["comments"]
    if isinstance(value, list):
        return merged([_listed(kind, entry) for entry in value])
    return _written(kind, cell_text(value)) if kind in names.CELLS else []


def _listed(kind: str, entry: object) -> list[Comment]:
    if not isinstance(entry, dict):
        return _written(kind, cell_text(entry))
    comment = read_comment(entry)
    if comment.private is None and (kind == names.THREAD or kind in names.PRIVATE_JOURNALS):
        # In the thread format, a message is public unless it says otherwise.
        comment.private = kind != names.THREAD
    return [comment]


def _written(kind: str, cell: str) -> list[Comment]:
    is_note = kind in names.PRIVATE_JOURNALS
    if jira := _JIRA.fullmatch(cell):
        time, user, body, internal = jira.groups()
        # The ids of accounts that exist only in the customer portal begin like this.
        is_customer = user.strip().startswith("qm:")
        role = "customer" if is_customer else role_named(user)
        private = is_note or (internal == "true" if internal else None)
        return [Comment(body.strip(), tuple(filter(None, [user.strip()])), role, private, time)]
    before, *parts = _JOURNAL_ENTRY.split(_CODE_MARK.sub("", cell))
    comments = [Comment(before, private=is_note or None)] if before.strip() else []
    for time, signed, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        name = signed.partition(" (")[0]
        is_public = not is_note and bool(names.PUBLIC_ENTRY.search(signed))
        # A site may rename its journals, but this one stays visible to the customer under any name.
        is_public |= kind in names.PUBLIC_JOURNALS and not names.PRIVATE.search(signed.casefold())
        comments.append(Comment(body.strip(), (name,), role_named(name), not is_public, time))
    return comments[::-1]
