"""Today's tables. A change here needs a migration, and a test compares the two."""

import sqlalchemy as sa

VERSION = "0003"
KEPT, DELETED, MERGED = "kept", "deleted", "merged"  # a merged segment's words live on in the one before it
metadata = sa.MetaData()


def _of_a_session(name: str, *columns: sa.schema.SchemaItem) -> sa.Table:
    session = sa.Column("session_id", sa.Integer, sa.ForeignKey("sessions.id", ondelete="CASCADE"), nullable=False)
    return sa.Table(name, metadata, sa.Column("id", sa.Integer, primary_key=True), session, *columns)


sessions = sa.Table(
    "sessions",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("started_at", sa.Text, nullable=False),  # ISO 8601, with the offset; all other times count from it
    sa.Column("finished", sa.Boolean, nullable=False),
    sa.Column("reviewed", sa.Boolean, nullable=False),
    sa.Column("audio_path", sa.Text),  # the file that was interpreted; null for a microphone
    sa.Column("uid", sa.Text),  # random, unlike the id; null in sessions from before schema 0003, as are the next three
    sa.Column("audio_fingerprint", sa.Text),  # of that file's content
    sa.Column("audio_track", sa.Integer),  # counting from 1
    sa.Column("audio_channel", sa.Text),  # left or right; null for a mix of all
    sqlite_autoincrement=True,  # the id of a deleted session is never given out again
)
segments = _of_a_session(
    "segments",
    sa.Column("number", sa.Integer, nullable=False),  # the segment's id within its session
    sa.Column("position", sa.Float, nullable=False),
    sa.Column("direction", sa.Text, nullable=False),
    sa.Column("start_s", sa.Float, nullable=False),
    sa.Column("end_s", sa.Float, nullable=False),
    sa.Column("opens_sentence", sa.Boolean, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("speaker", sa.Text, nullable=False),
    sa.Column("flags", sa.Text, nullable=False),  # one a line
    sa.Column("machine_source", sa.Text, nullable=False),
    sa.Column("machine_target", sa.Text, nullable=False),
    sa.Column("human_source", sa.Text),  # null until a person writes it
    sa.Column("human_target", sa.Text),
    sa.Column("offered_source", sa.Text),  # by a polish pass, and not yet accepted
    sa.Column("offered_target", sa.Text),
    sa.Column("words", sa.Text, nullable=False, server_default=""),  # JSON of each word's text, start and end; or empty
    sa.Column(
        "held", sa.Text, nullable=False, server_default=""
    ),  # why the safety check held it, until someone decides
    sa.UniqueConstraint("session_id", "number"),
    sa.Index("ix_segments_end", "session_id", "end_s"),
)
revisions = _of_a_session(
    "revisions",
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("made_at", sa.Text, nullable=False),
    sa.Column("action", sa.Text, nullable=False),
    sa.Column("field", sa.Text, nullable=False),
    sa.Column("before", sa.Text, nullable=False),
    sa.Column("after", sa.Text, nullable=False),
    sa.Index("ix_revisions_session_id", "session_id"),
)
refreshes = _of_a_session(  # every change of the captions, and every piece spoken
    "refreshes",
    sa.Column("at_s", sa.Float, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),  # source, target or speech
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("final", sa.Boolean, nullable=False),
    sa.Column("start_s", sa.Float, nullable=False),
    sa.Column("end_s", sa.Float, nullable=False),
    sa.Column("voice_start_s", sa.Float),  # where a spoken piece lies in the voice recording
    sa.Column("voice_end_s", sa.Float),
    sa.Index("ix_refreshes_kind", "session_id", "kind"),
)
events = _of_a_session(  # what came into use (direction, recognizer, translator, recording), and notices
    "events",
    sa.Column("at_s", sa.Float, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("value", sa.Text, nullable=False),
    sa.Index("ix_events_session_id", "session_id"),
)
glossaries = sa.Table(
    "glossaries",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False, unique=True),
    sa.Column("version", sa.Integer, nullable=False),  # rises with every change
    sqlite_autoincrement=True,
)
terms = sa.Table(
    "terms",
    metadata,
    sa.Column("glossary_id", sa.Integer, sa.ForeignKey("glossaries.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),  # the entry's place in its glossary
    sa.Column("zh", sa.Text, nullable=False),
    sa.Column("en", sa.Text, nullable=False),
    sa.Column("details", sa.Text, nullable=False),  # JSON of the other fields that are set, or empty
    sqlite_with_rowid=False,
)
glossary_changes = sa.Table(  # for undo and redo
    "glossary_changes",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("glossary_id", sa.Integer, sa.ForeignKey("glossaries.id", ondelete="CASCADE"), nullable=False),
    sa.Column("action", sa.Text, nullable=False),
    sa.Column("undone", sa.Boolean, nullable=False),
    sa.Column("reversal", sa.Text, nullable=False),  # JSON of [number, the `terms` row to put back or null]
    sa.Index("ix_glossary_changes_glossary_id", "glossary_id"),
)
