"""What still holds a session's words once it is deleted, and how the program's own copies are removed."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import sqlalchemy as sa

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.domain import origins
from workstation.domain import store as domains
from workstation.store import search
from workstation.store.database import Database
from workstation.store.glossaries import Glossaries
from workstation.transcript.segments import Segment


@dataclass(frozen=True)
class Copy:
    place: str
    remove: Callable[[], object] | None = None  # None for what is not ours to remove

    def __str__(self) -> str:
        return self.place


def erase(connection: sa.Connection, session_id: int) -> None:
    """From the database or from a backup of any version."""
    search.forget(connection, session_id)
    connection.exec_driver_sql("DELETE FROM sessions WHERE id = ?", (session_id,))
    search.merge_pages(connection)  # last, so that it uses the pages that were just freed


def in_backups(database: Database, session_id: int, started_at: str) -> list[Copy]:
    """Erase the session from every backup. Returns those that could not be changed, and the damaged databases."""

    def change(connection: sa.Connection) -> None:
        query = "SELECT 1 FROM sessions WHERE id = ? AND started_at = ?"  # after a restore, ids are used again
        if connection.exec_driver_sql(query, (session_id, started_at)).first():
            erase(connection, session_id)

    unchanged = [Copy(tr("the backup {path}", path=path), path.unlink) for path in _change_backups(database, change)]
    return unchanged + [
        Copy(tr("the damaged database {path}, perhaps", path=folder), partial(shutil.rmtree, folder))
        for folder in database.backups.set_aside()
    ]


def in_domains(session_id: int, started_at: str, segments: Sequence[Segment]) -> Iterator[Copy]:
    """Call this before the session goes: only it knows which sentences were struck, so those now leave for good."""
    clauses = [origins.clause(s.direction.source, s.source, s.target) for s in segments]
    for name in domains.names():
        try:
            domain = domains.load(name)
        except (WorkstationError, OSError):
            yield Copy(tr("the domain '{name}', perhaps: it cannot be read", name=name))
            continue
        if {session_id, started_at} & set(domain.sessions) or origins.quotes(domain.pairs, clauses):
            if any(segment.deleted for segment in segments):
                with suppress(OSError):  # a full disk must not stop a deletion
                    domains.save(domain)
            yield Copy(tr("the domain '{name}'", name=name), partial(domains.remove, name))


def in_glossary(database: Database, name: str) -> list[Copy]:
    def change(connection: sa.Connection) -> None:
        connection.exec_driver_sql("DELETE FROM glossaries WHERE name = ?", (name,))

    def remove() -> None:
        glossaries.delete(name)
        _change_backups(database, change)

    glossaries = Glossaries(database)
    return [Copy(tr("the glossary '{name}'", name=name), remove)] if name in glossaries.names() else []


def _change_backups(database: Database, change: Callable[[sa.Connection], None]) -> list[Path]:
    """Returns those that could not be changed."""
    failed = []
    with database.backups.locked():
        for backup in database.backups.all():
            made = backup.stat()
            engine = sa.create_engine("sqlite://", creator=partial(sqlite3.connect, backup), poolclass=sa.NullPool)
            try:
                with engine.begin() as connection:
                    for setting in ("foreign_keys=ON", "secure_delete=ON"):
                        connection.exec_driver_sql(f"PRAGMA {setting}")
                    change(connection)
                os.utime(backup, ns=(made.st_atime_ns, made.st_mtime_ns))  # its age stays that of its content
            except (sa.exc.DBAPIError, OSError):
                failed.append(backup)
    return failed
