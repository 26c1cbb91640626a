"""The tables as they are today. A change here needs a migration in migrations/versions."""

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import TSVECTOR

metadata = sa.MetaData()

secrets = sa.Table(
    "afp_secrets",
    metadata,
    sa.Column("name", sa.String(64), primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

# One row, which the health check writes.
heartbeat = sa.Table("afp_heartbeat", metadata, sa.Column("at", sa.Double, primary_key=True))

# One row a sender. `conversations.Conversation` and `Exchange` explain the columns.
conversations = sa.Table(
    "afp_conversations",
    metadata,
    sa.Column("sender", sa.String(255), primary_key=True),
    sa.Column("turns", sa.Integer, nullable=False),
    sa.Column("session_start", sa.Integer, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("heard", sa.Double, nullable=False, index=True),
)

exchanges = sa.Table(
    "afp_exchanges",
    metadata,
    sa.Column("sender", sa.String(255), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("message_id", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("reply", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False, index=True),
    sa.Column("button", sa.Text),
    sa.Column("prompt", sa.Text),
)

# `jobs.Job` explains the columns.
inbox, outbox = (
    sa.Table(
        name,
        metadata,
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("queue", sa.String(255), nullable=False),
        sa.Column("key", sa.String(255)),
        sa.Column("payload", sa.Text, nullable=False),
        sa.Column("created", sa.Double, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("due", sa.Double, nullable=False),
        sa.Column("error", sa.Text),
        sa.Index(f"ix_{name}_queue", "queue", "key", unique=True),
    )
    for name in ("afp_inbox", "afp_outbox")
)

# Rasa's own layout.
events = sa.Table(
    "events",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("sender_id", sa.String(255), nullable=False, index=True),
    sa.Column("type_name", sa.String(255), nullable=False),
    sa.Column("timestamp", sa.Float),
    sa.Column("intent_name", sa.String(255)),
    sa.Column("action_name", sa.String(255)),
    sa.Column("data", sa.Text),
    sa.Index("ix_events_sender_id_id", "sender_id", "id"),
)

# `tickets.records.Entry` and `Update` explain the columns.
tickets = sa.Table(
    "afp_tickets",
    metadata,
    sa.Column("reference", sa.String(32), primary_key=True),
    sa.Column("conversation", sa.String(255), nullable=False, index=True),
    sa.Column("created", sa.Float, nullable=False),
    sa.Column("content", sa.Text, nullable=False),
    sa.Column("delivered", sa.Float),
    sa.Column("attempts", sa.Integer, nullable=False),
    sa.Column("error", sa.Text),
    # `conversation` is the sender, which may have many outcomes.
    sa.Column("outcome", sa.String(32)),
    sa.Column("expired", sa.Float, index=True),
    sa.Column("status", sa.String(16), nullable=False, server_default="open"),
    sa.Column("changed", sa.Double, nullable=False, server_default="0"),
    sa.Column("is_urgent", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("in_chat", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("route", sa.Text),
    sa.Column("remote", sa.Text),
    sa.Column("resolution", sa.Text, nullable=False, server_default=""),
    sa.Column("fix", sa.Text),
    sa.Column("sent", sa.Double),
    sa.Column("failed", sa.Double, index=True),
)

ticket_updates = sa.Table(
    "afp_ticket_updates",
    metadata,
    sa.Column("number", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    sa.Column("reference", sa.String(32), nullable=False),
    sa.Column("id", sa.String(255), nullable=False),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("author", sa.Text, nullable=False),
    sa.Column("delivered", sa.Double),
    sa.Index("ix_afp_ticket_updates_id", "reference", "id", unique=True),
)

# One row a problem. `outcomes.Outcome` and `outcomes.Review` explain the columns.
outcomes = sa.Table(
    "afp_outcomes",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("sender", sa.String(255), nullable=False, index=True),
    sa.Column("channel", sa.String(255), nullable=False),
    sa.Column("started", sa.Float, nullable=False),
    # The ordinal of the local date of `started`, so that an index can group by it.
    sa.Column("day", sa.Integer, nullable=False),
    sa.Column("heard", sa.Float, index=True),
    sa.Column("settles", sa.Float, nullable=False),
    sa.Column("result", sa.String(16), nullable=False),
    sa.Column("turns", sa.Integer, nullable=False),
    sa.Column("questions", sa.Integer, nullable=False),
    sa.Column("opening", sa.Text),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("offered", sa.Text, nullable=False),
    sa.Column("fix", sa.Text),
    sa.Column("left_at", sa.Text),
    sa.Column("reason", sa.String(16)),
    sa.Column("ticket", sa.String(32)),
    sa.Column("handles", sa.Text),
    sa.Column("account", sa.String(32)),
    sa.Column("verdict", sa.String(16), nullable=False, server_default="none"),
    sa.Column("reviewer", sa.Text),
    sa.Column("reviewed", sa.Float, index=True),
    sa.Column("approved", sa.Text),
    sa.Column("to_learn", sa.Boolean, index=True),
    sa.Column("learned", sa.Float),
    sa.Column("notice", sa.Text),
    sa.Column("agent", sa.Text),
    # These cover the console's queries, which then never read the wide rows.
    sa.Index("ix_afp_outcomes_days", "day", "result", "settles", "questions", "left_at"),
    sa.Index("ix_afp_outcomes_queue", "verdict", "result", "settles"),
    sa.Index("ix_afp_outcomes_reasons", "reason", "started"),
    sa.Index("ix_afp_outcomes_left", "left_at", "started", "settles"),
)

turns = sa.Table(
    "afp_turns",
    metadata,
    sa.Column("outcome", sa.String(32), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Float, nullable=False),
    sa.Column("said", sa.Text),
    sa.Column("reply", sa.Text),
    sa.Column("signal", sa.String(16)),
    sa.Column("subject", sa.Text),
    sa.Column("confidence", sa.Float),
    # What was turned away. The outcome's opening changes if the user then describes something else.
    sa.Column("problem", sa.Text),
    sa.Index("ix_afp_turns_subjects", "signal", "subject", "at"),
    sa.Index("ix_afp_turns_recent", "signal", "at", "confidence"),
    sa.Index(
        "ix_afp_turns_confidence",
        "signal",
        "confidence",
        "at",
        sqlite_where=sa.text("confidence IS NOT NULL"),
        postgresql_where=sa.text("confidence IS NOT NULL"),
    ),
)

# `search` explains the columns. Each database has its own kind of index on `keys`, made by v7.
search = sa.Table(
    "afp_search",
    metadata,
    sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    sa.Column("outcome", sa.String(32), nullable=False, index=True, unique=True),
    sa.Column("stems", sa.Text, nullable=False),
    sa.Column("keys", sa.Text().with_variant(TSVECTOR, "postgresql"), nullable=False),
)

# `to_do.Item` explains the columns.
dismissals = sa.Table(
    "afp_dismissals",
    metadata,
    sa.Column("kind", sa.String(16), primary_key=True),
    sa.Column("subject", sa.Text, primary_key=True),
    sa.Column("turn", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Double, nullable=False),
)

notices_shown = sa.Table(
    "afp_notices_shown",
    metadata,
    sa.Column("outcome", sa.String(32), primary_key=True),
    sa.Column("notice", sa.Text, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Index("ix_afp_notices_shown_notice", "notice", "at"),
)

# Who did what. It holds none of users' words.
activity = sa.Table(
    "afp_activity",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("at", sa.Float, nullable=False),
    sa.Column("person", sa.Text, nullable=False),
    sa.Column("deed", sa.Text, nullable=False),
    sa.Column("outcome", sa.String(32), index=True),
)

# `edits.Edit` explains the columns.
edits = sa.Table(
    "afp_edits",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("person", sa.Text, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("folder", sa.Text, nullable=False),
    sa.Column("subject", sa.Text, nullable=False, index=True),
    sa.Column("content", sa.Text, nullable=False),
    sa.Column("reverts", sa.Integer),
)
