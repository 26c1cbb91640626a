"""Full-text search over openings and transcripts: FTS5 on SQLite, a GIN index on PostgreSQL.

A conversation has one row, with the stems of its words, and whatever erases words erases or
rewrites that row. But an inverted index keeps its keys after their rows are gone, PostgreSQL's even
after a vacuum. So the keys are 16-bit checksums, which many words share, and what they find is
checked against the row.
"""

import re
import unicodedata
import zlib
from collections.abc import Collection, Iterable, Iterator
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import TSQUERY
from sqlalchemy.engine import Connection

from afp_engine.language.exact.keywords import stem
from afp_engine.store.schema import outcomes, search, turns

MAX_WORD_CHARACTERS = 60
MAX_STEMS = 5_000
"""Different ones in a conversation. Those that come after are not found."""
MAX_QUERY_WORDS = 20
FTS_TABLE = "afp_search_keys"

_WORD = re.compile(r"[^\W_]+")
_FTS = sa.table(FTS_TABLE, sa.column("rowid"), sa.column(FTS_TABLE))
_READ = sa.select(search.c.stems).where(search.c.outcome == sa.bindparam("id"))
_INSERT = search.insert()
_UPDATE = search.update().where(search.c.outcome == sa.bindparam("id_"))


def stems_in(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each word's stem, and where the word is."""
    for word in _WORD.finditer(unicodedata.normalize("NFC", text)):
        yield _stem(word[0]), word


def query_stems(query: str) -> list[str]:
    return _distinct([query])[:MAX_QUERY_WORDS]


def add(connection: Connection, id: str, *texts: str | None) -> None:
    """Inside the transaction that writes the outcome, whose row is then locked."""
    stored = connection.scalar(_READ, {"id": id})
    old = (stored or "").split()
    stems = list(dict.fromkeys([*old, *_distinct(texts)]))[:MAX_STEMS]
    if stored is None:
        connection.execute(_INSERT, {"outcome": id, **_columns(stems)})
    elif stems != old:
        connection.execute(_UPDATE, {"id_": id, **_columns(stems)})


def remove(connection: Connection, ids: Collection[str]) -> None:
    connection.execute(search.delete().where(search.c.outcome.in_(ids)))


def add_stored(connection: Connection, ids: Collection[str]) -> None:
    """For conversations that have no row yet, given oldest first."""
    if rows := [{"outcome": id, **columns} for id, columns in _stored(connection, ids)]:
        connection.execute(_INSERT, rows)


def refresh(connection: Connection, ids: Collection[str]) -> None:
    """After their words were rewritten."""
    for id, columns in _stored(connection, ids):
        connection.execute(_UPDATE, {"id_": id, **columns})


def compact(connection: Connection) -> None:
    """Until FTS5 merges its segments, it knows which checksums a deleted row had."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"INSERT INTO {FTS_TABLE}({FTS_TABLE}) VALUES ('optimize')")


def find(connection: Connection, stems: Collection[str], *, limit: int, skip: int) -> list[str]:
    """The ids of the conversations that have all of them, newest first."""
    if not stems:
        return []
    keys = _keys(stems)
    query = sa.select(search.c.outcome).where(
        *(search.c.stems.like(f"% {each} %") for each in stems)
    )
    if connection.dialect.name == "sqlite":
        query = query.join(_FTS, _FTS.c.rowid == search.c.id).order_by(_FTS.c.rowid.desc())
        query = query.where(_FTS.c[FTS_TABLE].match(" ".join(keys)))
    else:
        query = query.where(search.c["keys"].op("@@")(sa.cast(" & ".join(keys), TSQUERY)))
        query = query.order_by(search.c.id.desc())
    return list(connection.scalars(query.limit(limit).offset(skip)))


def _stored(connection: Connection, ids: Collection[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    texts: dict[str, list[str | None]] = {id: [] for id in ids}
    for query in (
        sa.select(outcomes.c.id, outcomes.c.opening).where(outcomes.c.id.in_(ids)),
        sa.select(turns.c.outcome, turns.c.said, turns.c.reply).where(turns.c.outcome.in_(ids)),
    ):
        for id, *said in connection.execute(query):
            texts[id] += said
    return ((id, _columns(_distinct(said)[:MAX_STEMS])) for id, said in texts.items())


def _distinct(texts: Iterable[str | None]) -> list[str]:
    words = _WORD.findall(unicodedata.normalize("NFC", " ".join(filter(None, texts))))
    return list(dict.fromkeys(filter(None, map(_stem, dict.fromkeys(words)))))


def _stem(word: str) -> str:
    """Without case or accents."""
    word = word[:MAX_WORD_CHARACTERS]
    if not word.isascii():
        word = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word)))
    return stem(word.casefold())


def _keys(stems: Iterable[str]) -> list[str]:
    return [f"{zlib.crc32(each.encode()) & 0xFFFF:04x}" for each in stems]


def _columns(stems: Collection[str]) -> dict[str, Any]:
    return {"stems": f" {' '.join(stems)} ", "keys": " ".join(_keys(stems))}
