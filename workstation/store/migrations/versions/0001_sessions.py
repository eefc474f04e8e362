"""Sessions, their segments, and what happened in them."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "sessions",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("started_at", sa.Text, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "segments",
        sa.Column("id", sa.Integer, primary_key=True),
        _session(),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("position", sa.Float, nullable=False),
        sa.Column("direction", sa.Text, nullable=False),
        sa.Column("start_s", sa.Float, nullable=False),
        sa.Column("end_s", sa.Float, nullable=False),
        sa.Column("opens_sentence", sa.Boolean, nullable=False),
        sa.Column("machine_source", sa.Text, nullable=False),
        sa.Column("machine_target", sa.Text, nullable=False),
        sa.Column("flags", sa.Text, nullable=False),
        sa.UniqueConstraint("session_id", "number"),
    )
    op.create_table(
        "events",
        sa.Column("id", sa.Integer, primary_key=True),
        _session(),
        sa.Column("at_s", sa.Float, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_index("ix_events_session_id", "events", ["session_id"])


def _session() -> sa.Column[int]:
    return sa.Column("session_id", sa.Integer, sa.ForeignKey("sessions.id", ondelete="CASCADE"), nullable=False)
