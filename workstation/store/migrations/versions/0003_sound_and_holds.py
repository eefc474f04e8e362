"""What identifies a session's sound, and each segment's word times and hold."""

from alembic import op

revision, down_revision = "0003", "0002"


def upgrade() -> None:
    for table, column in (
        ("sessions", "uid TEXT"),
        ("sessions", "audio_fingerprint TEXT"),
        ("sessions", "audio_track INTEGER"),
        ("sessions", "audio_channel TEXT"),
        ("segments", "words TEXT NOT NULL DEFAULT ''"),
        ("segments", "held TEXT NOT NULL DEFAULT ''"),
    ):
        op.execute(f"ALTER TABLE {table} ADD COLUMN {column}")
