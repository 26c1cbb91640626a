"""A network's outputs for a knowledge base's texts, cached one by one so that an edit redoes only its own."""

import contextlib
import sqlite3
from collections.abc import Iterator, Sequence

import numpy as np
import xxhash

from afp_engine.cache import cache_folder
from afp_engine.encoders.networks import Matrix, Network

KEPT = 200_000


def embed(network: Network, texts: Sequence[str | tuple[str, str]], activity: str | None) -> Matrix:
    """`network(texts, activity)`, rounded to float16. Only hashes of the texts are stored."""
    keys = {text: xxhash.xxh3_128_digest(ascii(text).encode()) for text in texts}
    known: dict[str | tuple[str, str], bytes] = {}
    # Without a cache it only takes longer, and the fit that follows says so.
    with contextlib.suppress(OSError, sqlite3.Error), _table(network) as table:
        for text, key in keys.items():
            if row := table.execute("SELECT vector FROM vectors WHERE key = ?", (key,)).fetchone():
                known[text] = row[0]
    if missing := [text for text in keys if text not in known]:
        known |= zip(
            missing, map(bytes, network(missing, activity).astype(np.float16)), strict=True
        )
        with contextlib.suppress(OSError, sqlite3.Error), _table(network) as table:
            rows = ((keys[text], known[text]) for text in missing)
            table.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)
            table.execute(
                "DELETE FROM vectors WHERE rowid <= (SELECT max(rowid) FROM vectors) - ?", (KEPT,)
            )
    joined = np.frombuffer(b"".join(known[text] for text in texts), dtype=np.float16)
    return joined.reshape(len(texts), -1).astype(np.float32)


@contextlib.contextmanager
def _table(network: Network) -> Iterator[sqlite3.Connection]:
    (folder := cache_folder() / "vectors").mkdir(mode=0o700, parents=True, exist_ok=True)
    with (
        contextlib.closing(sqlite3.connect(folder / f"{network.key}.db")) as connection,
        connection,
    ):
        # Scores are written a few at a time, and a cache need not wait for the disk after each.
        connection.execute("PRAGMA synchronous = OFF")
        connection.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, vector BLOB)")
        yield connection
