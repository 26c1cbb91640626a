"""Search over conversations, a to-do list whose items can be dismissed, and open calls."""

import itertools

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import TSVECTOR

from afp_engine.store import search

revision = "7"
down_revision = "6"

_ADD = "INSERT INTO afp_search_keys(rowid, keys) VALUES (new.id, new.keys);"
_REMOVE = (
    "INSERT INTO afp_search_keys(afp_search_keys, rowid, keys) VALUES ('delete', old.id, old.keys);"
)


def upgrade() -> None:
    op.add_column("afp_outcomes", sa.Column("agent", sa.Text))
    op.create_index("ix_afp_outcomes_left", "afp_outcomes", ["left_at", "started", "settles"])
    # "None fits" used to end a call, which was then listed nowhere.
    op.execute(
        "UPDATE afp_outcomes SET result = 'assisting', reason = 'none_fits' "
        "WHERE result = 'assisted' AND verdict = 'none'"
    )
    op.execute(
        "UPDATE afp_outcomes SET verdict = 'none' WHERE verdict = 'dismissed' "
        "AND reviewed < (SELECT created FROM afp_tickets WHERE reference = afp_outcomes.ticket)"
    )
    op.add_column("afp_turns", sa.Column("problem", sa.Text))
    # After a notice, or on a button, the turn's own words are not the problem.
    op.execute(
        "UPDATE afp_turns SET problem = CASE WHEN subject IS NULL AND said NOT LIKE '[%]' "
        "THEN substr(said, 1, 500) "
        "ELSE (SELECT opening FROM afp_outcomes WHERE id = afp_turns.outcome) END "
        "WHERE signal = 'unmatched' AND said IS NOT NULL"
    )
    op.create_table(
        "afp_dismissals",
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("subject", sa.Text, primary_key=True),
        sa.Column("turn", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    _create_search()


def _create_search() -> None:
    connection = op.get_bind()
    op.create_table(
        "afp_search",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("outcome", sa.String(32), nullable=False, index=True, unique=True),
        sa.Column("stems", sa.Text, nullable=False),
        sa.Column("keys", sa.Text().with_variant(TSVECTOR, "postgresql"), nullable=False),
    )
    unexpired = sa.text("SELECT id FROM afp_outcomes WHERE heard IS NOT NULL ORDER BY started")
    for ids in itertools.batched(connection.scalars(unexpired).all(), 1_000, strict=False):
        search.add_stored(connection, ids)
    if connection.dialect.name == "postgresql":
        op.create_index("ix_afp_search_keys", "afp_search", ["keys"], postgresql_using="gin")
        return
    op.execute(
        "CREATE VIRTUAL TABLE afp_search_keys USING fts5"
        "(keys, content=afp_search, content_rowid=id, detail=none, columnsize=0)"
    )
    op.execute("INSERT INTO afp_search_keys(afp_search_keys) VALUES ('rebuild')")
    for event, body in (("insert", _ADD), ("delete", _REMOVE), ("update", _REMOVE + _ADD)):
        op.execute(
            f"CREATE TRIGGER afp_search_{event} AFTER {event} ON afp_search BEGIN {body} END"
        )
