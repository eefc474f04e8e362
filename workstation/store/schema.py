"""Today's tables. A change here needs a migration, and a test compares the two."""

import sqlalchemy as sa

VERSION = "0001"
metadata = sa.MetaData()


def _session() -> sa.Column[int]:
    return sa.Column("session_id", sa.Integer, sa.ForeignKey("sessions.id", ondelete="CASCADE"), nullable=False)


sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("started_at", sa.Text, nullable=False),  # ISO 8601, with the offset
    sa.Column("finished", sa.Boolean, nullable=False),
    sqlite_autoincrement=True,  # the id of a deleted session is never given out again
)
segments = sa.Table(
    "segments",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _session(),
    sa.Column("number", sa.Integer, nullable=False),  # the segment's id within its session
    sa.Column("position", sa.Float, nullable=False),
    sa.Column("direction", sa.Text, nullable=False),
    sa.Column("start_s", sa.Float, nullable=False),
    sa.Column("end_s", sa.Float, nullable=False),
    sa.Column("opens_sentence", sa.Boolean, nullable=False),
    sa.Column("machine_source", sa.Text, nullable=False),
    sa.Column("machine_target", sa.Text, nullable=False),
    sa.Column("flags", sa.Text, nullable=False),  # one a line
    sa.UniqueConstraint("session_id", "number"),
)
events = sa.Table(  # the models in use, and notices
    "events",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _session(),
    sa.Column("at_s", sa.Float, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("value", sa.Text, nullable=False),
    sa.Index("ix_events_session_id", "session_id"),
)
