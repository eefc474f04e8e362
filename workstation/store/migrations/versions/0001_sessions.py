"""Sessions, with their segments, revisions, refreshes and events, and the search index."""

from alembic import op

revision = "0001"
down_revision = None

_OF_A_SESSION = "id INTEGER NOT NULL PRIMARY KEY, session_id INTEGER NOT NULL"
_GOES_WITH_IT = "FOREIGN KEY (session_id) REFERENCES sessions (id) ON DELETE CASCADE"
_STATEMENTS = f"""
CREATE TABLE sessions (id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, title TEXT NOT NULL, started_at TEXT NOT NULL,
    finished BOOLEAN NOT NULL, reviewed BOOLEAN NOT NULL, audio_path TEXT);
CREATE TABLE segments ({_OF_A_SESSION}, number INTEGER NOT NULL, position FLOAT NOT NULL, direction TEXT NOT NULL,
    start_s FLOAT NOT NULL, end_s FLOAT NOT NULL, opens_sentence BOOLEAN NOT NULL, state TEXT NOT NULL,
    speaker TEXT NOT NULL, flags TEXT NOT NULL, machine_source TEXT NOT NULL, machine_target TEXT NOT NULL,
    human_source TEXT, human_target TEXT, offered_source TEXT, offered_target TEXT, UNIQUE (session_id, number),
    {_GOES_WITH_IT});
CREATE INDEX ix_segments_end ON segments (session_id, end_s);
CREATE TABLE revisions ({_OF_A_SESSION}, number INTEGER NOT NULL, made_at TEXT NOT NULL, "action" TEXT NOT NULL,
    field TEXT NOT NULL, "before" TEXT NOT NULL, "after" TEXT NOT NULL, {_GOES_WITH_IT});
CREATE INDEX ix_revisions_session_id ON revisions (session_id);
CREATE TABLE refreshes ({_OF_A_SESSION}, at_s FLOAT NOT NULL, kind TEXT NOT NULL, number INTEGER NOT NULL,
    text TEXT NOT NULL, final BOOLEAN NOT NULL, start_s FLOAT NOT NULL, end_s FLOAT NOT NULL,
    voice_start_s FLOAT, voice_end_s FLOAT, {_GOES_WITH_IT});
CREATE INDEX ix_refreshes_kind ON refreshes (session_id, kind);
CREATE TABLE events ({_OF_A_SESSION}, at_s FLOAT NOT NULL, kind TEXT NOT NULL, value TEXT NOT NULL, {_GOES_WITH_IT});
CREATE INDEX ix_events_session_id ON events (session_id);
CREATE VIRTUAL TABLE search USING fts5 (source, target, columnsize=0, prefix='2 3')
"""


def upgrade() -> None:
    for statement in _STATEMENTS.split(";"):
        op.execute(statement)
