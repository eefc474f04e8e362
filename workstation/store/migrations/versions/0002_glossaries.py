"""Glossaries, with their terms and the changes that can be undone."""

from alembic import op

revision = "0002"
down_revision = "0001"

_GOES_WITH_IT = "FOREIGN KEY (glossary_id) REFERENCES glossaries (id) ON DELETE CASCADE"
_STATEMENTS = f"""
CREATE TABLE glossaries (id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, version INTEGER NOT NULL,
    UNIQUE (name));
CREATE TABLE terms (glossary_id INTEGER NOT NULL, number INTEGER NOT NULL, zh TEXT NOT NULL, en TEXT NOT NULL,
    details TEXT NOT NULL, PRIMARY KEY (glossary_id, number), {_GOES_WITH_IT}) WITHOUT ROWID;
CREATE TABLE glossary_changes (id INTEGER NOT NULL PRIMARY KEY, glossary_id INTEGER NOT NULL, "action" TEXT NOT NULL,
    undone BOOLEAN NOT NULL, reversal TEXT NOT NULL, {_GOES_WITH_IT});
CREATE INDEX ix_glossary_changes_glossary_id ON glossary_changes (glossary_id)
"""


def upgrade() -> None:
    for statement in _STATEMENTS.split(";"):
        op.execute(statement)
