"""An index for the overview's plot of stated confidence against success."""

import sqlalchemy as sa
from alembic import op

revision = "8"
down_revision = "7"


def upgrade() -> None:
    is_stated = sa.text("confidence IS NOT NULL")
    op.create_index(
        "ix_afp_turns_confidence",
        "afp_turns",
        ["signal", "confidence", "at"],
        sqlite_where=is_stated,
        postgresql_where=is_stated,
    )
