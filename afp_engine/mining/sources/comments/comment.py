"""A comment as it was exported, from the fields of an API's object or of a table's row."""

import heapq
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal

from dateutil import parser

from afp_engine.knowledge.questions import fold
from afp_engine.mining.sources.cells import cell_text, identifiers
from afp_engine.text.lang.en import comment_fields as names

type Role = Literal["customer", "agent", "machine"]
type Fields = Mapping[str, object]

_ROLES: dict[str, Role] = {
    **dict.fromkeys(names.CUSTOMERS, "customer"),
    **dict.fromkeys(names.AGENTS, "agent"),
    **dict.fromkeys(names.MACHINES, "machine"),
}
_DAY_FIRST = re.compile(r"(?:1[3-9]|[23]\d)[/-]|\d\d?\.")


@dataclass(slots=True)
class Comment:
    """`role` and `private` are None where the export does not say."""

    body: str
    author: tuple[str, ...] = ()
    """The writer's names, ids and addresses."""
    role: Role | None = None
    private: bool | None = None
    time: str = ""


@lru_cache(maxsize=4_096)
def squashed(name: str) -> str:
    """The same for `author_role`, `authorRole` and "Author role"."""
    return re.sub(r"[\W_]+", "", fold(name))


def read_comment(written: Fields) -> Comment:
    fields = {squashed(name): value for name, value in written.items() if value is not None}
    author = [id for name in names.AUTHOR if name in fields for id in identifiers(fields[name])]
    return Comment(
        _first(fields, names.BODY),
        tuple(id for id in author if squashed(id) not in _ROLES),
        _role(fields, author),
        _is_private(fields),
        _first(fields, names.TIME),
    )


def role_named(name: str) -> Role | None:
    return _ROLES.get(squashed(name))


def moments(stamps: Sequence[str]) -> list[float] | None:
    """Sortable numbers for these times, or None if most are unreadable.

    An unreadable one repeats the one before.
    """
    day_first = any(map(_DAY_FIRST.match, stamps))
    times, unread = [0.0], 0
    for stamp in stamps:
        try:
            times.append(_moment(stamp, day_first))
        except ValueError, OverflowError:
            times.append(times[-1])
            if 2 * (unread := unread + 1) >= len(stamps):
                return None
    return times[1:]


def merged(runs: Sequence[list[Comment]]) -> list[Comment]:
    """Merges lists of comments by time.

    Each list keeps its own order, since a date such as 01/02 is ambiguous.
    """
    comments = [comment for run in runs for comment in run]
    if len(runs) < 2 or not (times := moments([comment.time for comment in comments])):
        return comments
    time_of = dict(zip(map(id, comments), times, strict=True))
    return list(heapq.merge(*runs, key=lambda comment: time_of[id(comment)]))


def _moment(stamp: str, day_first: bool) -> float:
    if not stamp:
        raise ValueError("no time")
    if re.fullmatch(r"\d+(?:\.\d+)?", stamp):
        return float(stamp)
    try:
        time = datetime.fromisoformat(stamp)
    except ValueError:
        time = parser.parse(stamp, dayfirst=day_first and not stamp[:4].isdigit(), ignoretz=True)
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()


def _first(fields: Fields, among: Iterable[str]) -> str:
    return next(filter(None, (cell_text(fields[name]) for name in among if name in fields)), "")


def _role(fields: Fields, author: list[str]) -> Role | None:
    person, via = fields.get("author"), fields.get("via")
    stated = [_first(fields, names.ROLE), *author]
    if isinstance(person, dict):
        stated += [cell_text(person.get(key)) for key in ("role", "type", "accountType")]
    # Zendesk's triggers write as user -1, or by the channel "rule".
    if "-1" in author or (isinstance(via, dict) and via.get("channel") == "rule"):
        return "machine"
    if role := next(filter(None, map(role_named, stated)), None):
        return role
    if flag := _first(fields, names.IS_CUSTOMERS).casefold():
        return "customer" if flag in names.YES else "agent"
    if flag := _first(fields, names.IS_AGENTS).casefold():
        return "agent" if flag in names.YES else "customer"
    return None


def _is_private(fields: Fields) -> bool | None:
    """A flag that cannot be understood counts as private."""
    # Jira flags a comment that is restricted to a role or a group as public all the same.
    if isinstance(fields.get("visibility"), dict):
        return True
    kind = squashed(_first(fields, names.VISIBILITY))
    private, public = (_first(fields, n).casefold() for n in (names.IS_PRIVATE, names.IS_PUBLIC))
    if private or public:
        return private not in ("", *names.NO) or public not in ("", *names.YES)
    if isinstance(properties := fields.get("properties"), list):
        # Jira Data Center has the flag in a property, sd.public.comment.
        for value in (entry.get("value") for entry in properties if isinstance(entry, dict)):
            if isinstance(value, dict) and "internal" in value:
                return cell_text(value["internal"]).casefold() not in names.NO
    return True if names.PRIVATE.search(kind) else False if kind in names.PUBLIC else None
