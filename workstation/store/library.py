"""The stored sessions: list, open, search, rename and delete."""

import math
import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from filelock import FileLock, Timeout

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.store import copies, originals, recordings, rows, schema, search
from workstation.store.copies import Copy
from workstation.store.damage import UnwritableError
from workstation.store.database import Database, StoreError
from workstation.store.originals import Original
from workstation.store.recordings import Recordings
from workstation.text.languages import Script
from workstation.transcript.editing import one_line
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Transcript

MAX_HITS = 200
# What the program may make in the data folder, whether or not it is there yet.
_OWN_NAMES = re.compile(
    r"sessions\.(db|lock|reserve|suspect|before-|damaged-).*|(settings|systems|speeds|safety)\.json"
    r"|recordings|backups|domains|presenters|locks",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Session:
    id: int
    title: str
    started_at: datetime
    finished: bool
    reviewed: bool
    audio_path: str | None
    duration_s: float
    uid: str | None = None  # None in sessions of release 0.2.0
    audio_fingerprint: str | None = None
    audio_track: int | None = None  # None in sessions of release 0.2.0, which were not timed on the file's own clock
    audio_channel: str | None = None

    @property
    def key(self) -> str:
        """What backups and domains know it by. Unlike the id and the uid, it is the same on every laptop."""
        return self.started_at.isoformat(timespec="milliseconds")

    @property
    def original(self) -> Original | None:
        if not self.audio_path:
            return None
        heard = self.audio_track, self.audio_channel, self.started_at
        return Original(Path(self.audio_path), self.audio_fingerprint, *heard)


@dataclass(frozen=True)
class Hit:
    session_id: int
    title: str
    segment: Segment


def new_uid() -> str:
    return uuid.uuid4().hex


def own_glossary(session_id: int) -> str:
    """The name of the glossary that takes a session's live corrections."""
    return f"Session {session_id} corrections"


class Library:
    def __init__(self, database: Database | None = None) -> None:
        self.database = database or Database()
        self.recordings_folder = self.database.folder / "recordings"
        if self.database.was_upgraded:
            for session in self.sessions(schema.sessions.c.audio_fingerprint.is_(None)):
                if session.original and session.original.is_unchanged():
                    with suppress(StoreError, OSError):
                        self.update(session.id, audio_fingerprint=originals.fingerprint(session.original.path))

    def close(self) -> None:
        self.database.close()

    def sessions(self, *conditions: Any, limit: int | None = None) -> list[Session]:
        """The newest first."""
        table, segments = schema.sessions, schema.segments.c
        end_s = sa.select(sa.func.max(segments.end_s)).where(segments.session_id == table.c.id).scalar_subquery()
        duration_s = sa.func.coalesce(end_s, 0).label("duration_s")
        query = sa.select(table, duration_s).where(*conditions).order_by(table.c.id.desc()).limit(limit)
        with self.database.reading() as connection:
            found = [row._asdict() for row in connection.execute(query)]
        return [Session(started_at=datetime.fromisoformat(row.pop("started_at")), **row) for row in found]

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

    def create(self, title: str, audio_path: Path | None, track: int = 1, channel: str | None = None) -> int:
        """A new, unfinished session. Returns its id."""
        new = schema.sessions.insert().values(
            title=one_line(title),
            started_at=datetime.now().astimezone().isoformat(timespec="milliseconds"),
            uid=new_uid(),
            audio_path=_storable(audio_path) if audio_path else None,
            audio_fingerprint=originals.fingerprint(audio_path) if audio_path else None,
            audio_track=track if audio_path else None,
            audio_channel=channel,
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
        last_run_s = max(map(float, self.used(session.id, "resumed")), default=0)
        return Recordings(self.recorded_files(session), session.original, last_run_s if session.finished else math.inf)

    def recorded_files(self, session: Session) -> list[Path]:
        """A folder of release 0.2.0 may have been left by another session, so only the tracks noted there count."""
        tracks = None if session.uid else self.used(session.id, "recording")
        return recordings.files(self.audio_folder(session.id), tracks)

    def audio_folder(self, session_id: int) -> Path:
        return self.recordings_folder / (self.session(session_id).uid or str(session_id))

    def orphans(self) -> list[Path]:
        """The folders of recordings that belong to no session."""
        owned = {session.uid or str(session.id) for session in self.sessions()}
        return sorted(folder for folder in self.recordings_folder.glob("*") if folder.name not in owned)

    def locate(self, session: Session, path: Path) -> None:
        """Say where a session's original file is now. Another recording is refused."""
        if not (session.audio_path or session.audio_fingerprint):
            raise WorkstationError("Session {id} was not made from a file.", id=session.id)
        moved = replace(session, audio_path=str(path)).original
        assert moved
        length_s, fingerprint = moved.open().duration_s, originals.fingerprint(path)
        is_too_short = 0 < length_s < session.duration_s - recordings.CRASH_LOSS_S
        if fingerprint != session.audio_fingerprint if session.audio_fingerprint else is_too_short:
            raise WorkstationError(
                "{path} is not the recording that session {id} was made from.", path=path, id=session.id
            )
        self.update(session.id, audio_path=_storable(path), audio_fingerprint=fingerprint)

    def check_destination(self, path: Path) -> None:
        """Raise if writing there would destroy any session's audio, or one of the data folder's files."""
        target, folder = path.resolve(), self.database.folder.resolve()
        if folder in target.parents and (target.exists() or _OWN_NAMES.fullmatch(target.relative_to(folder).parts[0])):
            raise WorkstationError("{path} is in the program's data folder. Choose another place.", path=path)
        if not (fingerprint := originals.fingerprint(target)):
            return
        for session in self.sessions():
            is_at_its_place = session.audio_path and Path(session.audio_path).resolve() == target
            if is_at_its_place or session.audio_fingerprint == fingerprint:
                raise WorkstationError(
                    "{path} is session {id}'s own recording. Choose another name.", path=path, id=session.id
                )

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

    def delete(self, session_id: int) -> list[Copy]:
        """Remove a session's text and audio for good, from backups too. Returns what else still holds some of it."""
        session = self.session(session_id)
        with self.exclusive(session_id):
            if (folder := self.audio_folder(session_id)).exists():  # first, so a crash leaves no audio without an owner
                shutil.rmtree(folder)
            found = list(copies.in_domains(session_id, session.key, self.segments(session_id)))
            self._erase(session_id)
        if not self.database.empty_journal():
            found.append(Copy(str(self.database.journal)))
        found += copies.in_backups(self.database, session_id, session.key)
        found += copies.in_glossary(self.database, own_glossary(session_id))
        if session.original and session.original.is_unchanged():
            found.append(Copy(tr("your own file {path}", path=session.audio_path)))
        return found

    def is_live(self, session_id: int) -> bool:
        try:
            with self.exclusive(session_id):
                return False
        except WorkstationError:
            return True

    @contextmanager
    def exclusive(self, session_id: int) -> Iterator[None]:
        """Held while a session is live or being changed. The system releases it if the process dies."""
        folder = self.database.folder / "locks"
        lock = FileLock(folder / str(session_id), timeout=0.2, mode=0o600, thread_local=False)
        try:
            paths.private_folder(folder)
            lock.acquire()
        except Timeout as error:
            raise WorkstationError(
                "Session {session_id} is live or being changed. Try again when it ends.", session_id=session_id
            ) from error
        except OSError:
            pass  # the disk is full or read-only, and the session can still be read
        try:
            yield
        finally:
            lock.release()

    def _erase(self, session_id: int) -> None:
        """On a full disk, spare files go one by one until there is room for it."""
        spare = self.database.backups.spare_files()
        while True:
            try:
                with self.database.writing() as connection:
                    return copies.erase(connection, session_id)
            except UnwritableError:
                if not self.database.backups.is_disk_full():
                    raise
            if not spare:
                with self.database.writing_in_place() as connection:
                    return copies.erase(connection, session_id)
            spare.pop().unlink(missing_ok=True)


def _storable(path: Path) -> str:
    return str(path.absolute()).encode(errors="replace").decode()
