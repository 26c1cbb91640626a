"""Rewrites users' words wherever the database holds them, as text or inside JSON."""

from collections.abc import Callable
from typing import Any, NamedTuple

import msgspec
import sqlalchemy as sa

from afp_engine.store import database, rasa_events, schema, search

type Rewrite = Callable[[str], str]


class _Place(NamedTuple):
    column: sa.Column[str]
    owner: sa.Column[str] | None
    """What `afp forget` takes as the name of the conversation or ticket that it belongs to."""
    is_json: bool = False


_PLACES = (
    _Place(schema.turns.c.said, schema.turns.c.outcome),
    _Place(schema.turns.c.reply, schema.turns.c.outcome),
    _Place(schema.turns.c.problem, schema.turns.c.outcome),
    _Place(schema.outcomes.c.opening, schema.outcomes.c.id),
    _Place(schema.outcomes.c.approved, schema.outcomes.c.id, is_json=True),
    _Place(schema.tickets.c.content, schema.tickets.c.reference, is_json=True),
    _Place(schema.tickets.c.resolution, schema.tickets.c.reference),
    _Place(schema.ticket_updates.c.text, schema.ticket_updates.c.reference),
    _Place(schema.exchanges.c.text, None),
    _Place(schema.exchanges.c.reply, None, is_json=True),
    _Place(schema.conversations.c.state, None, is_json=True),
    _Place(schema.inbox.c.payload, None, is_json=True),
    _Place(schema.outbox.c.payload, None, is_json=True),
    _Place(schema.events.c.data, None, is_json=True),
)


class Redacted(NamedTuple):
    values: int
    owners: list[str]


def rewrite_json(text: str, rewrite: Rewrite) -> str:
    """Each string in it, since an escape could hide a match in the raw text."""

    def walk(value: Any) -> Any:
        match value:
            case str():
                return rewrite(value)
            case list():
                return [walk(item) for item in value]
            case dict():
                return {key: walk(item) for key, item in value.items()}
        return value

    try:
        content = msgspec.json.decode(text)
    except msgspec.DecodeError:
        return rewrite(text)
    return text if (changed := walk(content)) == content else msgspec.json.encode(changed).decode()


def redact(engine: sa.Engine, rewrite: Rewrite, *, dry_run: bool = False) -> Redacted:
    """Reads first and writes afterwards, so that users do not wait for the whole search."""
    updates, owners = [], set()
    with engine.connect() as connection:
        has_events = rasa_events.has_events(connection)
        for column, owner, is_json in _PLACES:
            if (table := column.table) is schema.events and not has_events:
                continue
            query = sa.select(
                column, sa.null() if owner is None else owner.label("owner"), *table.primary_key
            )
            for old, name, *key in connection.execute(query.execution_options(yield_per=1000)):
                if old and (new := rewrite_json(old, rewrite) if is_json else rewrite(old)) != old:
                    row = (
                        part == value for part, value in zip(table.primary_key, key, strict=True)
                    )
                    updates.append(table.update().where(*row, column == old).values({column: new}))
                    owners |= {name} if name else set()
    if updates and not dry_run:
        with engine.begin() as connection:
            for update in updates:
                connection.execute(update)
            search.refresh(connection, owners)
            search.compact(connection)
        database.drop_old_pages(engine)
    return Redacted(len(updates), sorted(owners))
