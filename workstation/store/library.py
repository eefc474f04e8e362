"""The stored sessions: list, open, search, rename and delete."""

import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from filelock import FileLock, Timeout

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.domain import store as domains
from workstation.store import rows, schema, search
from workstation.store.database import Database
from workstation.store.glossaries import Glossaries
from workstation.store.recordings import Recordings
from workstation.text.languages import Script
from workstation.transcript.editing import one_line
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Transcript

MAX_HITS = 200


@dataclass(frozen=True)
class Session:
    id: int
    title: str
    started_at: datetime
    finished: bool
    reviewed: bool
    audio_path: str | None
    duration_s: float


@dataclass(frozen=True)
class Hit:
    session_id: int
    title: str
    segment: Segment


def own_glossary(session_id: int) -> str:
    """The name of the glossary that takes a session's live corrections."""
    return f"Session {session_id} corrections"


class Library:
    def __init__(self, database: Database | None = None) -> None:
        self.database = database or Database()

    def close(self) -> None:
        self.database.close()

    def sessions(self, *conditions: Any, limit: int | None = None) -> list[Session]:
        """The newest first."""
        table, segments = schema.sessions, schema.segments.c
        end_s = sa.select(sa.func.max(segments.end_s)).where(segments.session_id == table.c.id).scalar_subquery()
        columns = table.c["id", "title", "started_at", "finished", "reviewed", "audio_path"]
        query = sa.select(*columns, end_s).where(*conditions).order_by(table.c.id.desc()).limit(limit)
        with self.database.reading() as connection:
            return [
                Session(id_, title, datetime.fromisoformat(started_at), finished, reviewed, audio_path, end or 0)
                for id_, title, started_at, finished, reviewed, audio_path, end in connection.execute(query)
            ]

    def session(self, name: int | str) -> Session:
        """By its id, or `last`."""
        if name == "last":
            found = self.sessions(limit=1)
        else:
            found = self.sessions(schema.sessions.c.id == int(name)) if re.fullmatch(r"\d{1,15}", str(name)) else []
        if not found:
            raise WorkstationError("There is no session '{name}'. `workstation sessions` lists them.", name=name)
        return found[0]

    def interrupted(self) -> list[Session]:
        return [session for session in self.sessions(~schema.sessions.c.finished) if not self.is_live(session.id)]

    def state(self, session: Session) -> str:
        if session.finished:
            return "reviewed" if session.reviewed else "finished"
        return "live" if self.is_live(session.id) else "interrupted"

    def create(self, title: str, audio_path: Path | None) -> int:
        """A new, unfinished session. Returns its id."""
        new = schema.sessions.insert().values(
            title=one_line(title),
            started_at=datetime.now().astimezone().isoformat(timespec="milliseconds"),
            audio_path=str(audio_path.absolute()).encode(errors="replace").decode() if audio_path else None,
            finished=False,
            reviewed=False,
        )
        with self.database.writing() as connection:
            return connection.execute(new.returning(schema.sessions.c.id)).scalar_one()

    def segments(self, session_id: int) -> list[Segment]:
        """In order, with those that are deleted."""
        return self.transcript(session_id).segments()

    def transcript(self, session_id: int, script: Script = "simplified") -> Transcript:
        with self.database.reading() as connection:
            return Transcript(script, map(rows.to_segment, rows.load(connection, session_id)))

    def records(self, table: sa.Table, session_id: int, *conditions: Any) -> list[dict[str, Any]]:
        """A session's rows in one of its tables, in the order written and without their ids."""
        columns = [column for column in table.c if column.name not in ("id", "session_id")]
        query = sa.select(*columns).where(table.c.session_id == session_id, *conditions).order_by(table.c.id)
        with self.database.reading() as connection:
            return [row._asdict() for row in connection.execute(query)]

    def used(self, session_id: int, kind: str) -> list[str]:
        found = self.records(schema.events, session_id, schema.events.c.kind == kind)
        return list(dict.fromkeys(event["value"] for event in found))

    def recordings(self, session: Session) -> Recordings:
        return Recordings(self.audio_folder(session.id), session.audio_path)

    def audio_folder(self, session_id: int) -> Path:
        return self.database.folder / "recordings" / str(session_id)

    def search(self, query: str, limit: int = MAX_HITS) -> list[Hit]:
        table = schema.segments
        with self.database.reading() as connection:
            ids = search.matching(connection, one_line(query), limit)
            found = sa.select(table, schema.sessions.c.title).join(schema.sessions).where(table.c.id.in_(ids))
            ordered = connection.execute(found.order_by(table.c.session_id.desc(), table.c.position))
            return [Hit(row.session_id, row.title, rows.to_segment(row._asdict())) for row in ordered]

    def rename(self, session_id: int, title: str) -> None:
        if not one_line(title):
            raise WorkstationError("A session needs a title.")
        self.update(session_id, title=one_line(title))

    def update(self, session_id: int, **values: Any) -> None:
        with self.database.writing() as connection:
            connection.execute(schema.sessions.update().where(schema.sessions.c.id == session_id).values(values))

    def delete(self, session_id: int) -> list[Path | str]:
        """Remove a session's text and audio for good. Returns the other places that still hold some of it."""
        original = self.session(session_id).audio_path
        with self.exclusive(session_id):
            if self.audio_folder(session_id).exists():  # first, so that a crash leaves no audio without an owner
                shutil.rmtree(self.audio_folder(session_id))
            with self.database.writing() as connection:
                search.forget(connection, session_id)
                connection.execute(schema.sessions.delete().where(schema.sessions.c.id == session_id))
        holders: list[Path | str] = [] if self.database.empty_journal() else [self.database.journal]
        holders += [backup for backup in self.database.backups() if _holds(backup, session_id)]
        holders += [f"the domain '{name}'" for name in domains.built_from(session_id)]
        if own_glossary(session_id) in Glossaries(self.database).names():
            holders.append(f"the glossary '{own_glossary(session_id)}'")
        return holders + ([Path(original)] if original and Path(original).exists() else [])

    def is_live(self, session_id: int) -> bool:
        try:
            with self.exclusive(session_id):
                return False
        except WorkstationError:
            return True

    @contextmanager
    def exclusive(self, session_id: int) -> Iterator[None]:
        """Held while a session is live or being changed. The system releases it if the process dies."""
        folder = paths.private_folder(self.database.folder / "locks")
        lock = FileLock(folder / str(session_id), timeout=0.2, mode=0o600, thread_local=False)
        try:
            lock.acquire()
        except Timeout as error:
            raise WorkstationError(
                "Session {session_id} is live or being changed. Try again when it ends.", session_id=session_id
            ) from error
        try:
            yield
        finally:
            lock.release()


def _holds(backup: Path, session_id: int) -> bool:
    with closing(sqlite3.connect(backup)) as copy:
        return bool(copy.execute("SELECT 1 FROM sessions WHERE id = ?", [session_id]).fetchone())
