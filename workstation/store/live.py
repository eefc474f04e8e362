"""Writes a session down as it happens, and keeps trying when the disk will not take it."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from workstation.base.errors import WorkstationError
from workstation.store import rows, schema
from workstation.store.database import StoreError
from workstation.store.library import Library, typed
from workstation.transcript.segments import Segment, refreshes
from workstation.transcript.transcript import Transcript

RETRY_S = 3.0
_FROM_TRANSLATION = ("machine_target", "human_target", "flags")


def create(library: Library, title: str, audio_path: Path | None) -> int:
    now = datetime.now().astimezone().isoformat(timespec="milliseconds")
    values = {
        "title": typed(title),
        "started_at": now,
        "audio_path": audio_path and str(audio_path.absolute()).encode(errors="replace").decode(),
    }
    with library.database.writing() as connection:
        new = schema.sessions.insert().values(finished=False, reviewed=False, **values)
        return connection.execute(new.returning(schema.sessions.c.id)).scalar_one()


class LiveSession:
    """Safe to use from any thread. Nothing raises when writing fails: `trouble` then says why."""

    def __init__(self, library: Library, session_id: int, clock: Callable[[], float]) -> None:
        """`clock` gives the session's own time, in seconds."""
        self.id = session_id
        self.trouble = ""
        self._library, self._clock = library, clock
        self._lock = threading.RLock()
        self._segments: dict[int, rows.Values] = {}  # still to be written
        self._began_as: dict[int, rows.Values | None] = {}  # the same ones, as they were last written
        self._records: dict[sa.Table, list[dict[str, Any]]] = {
            table: [] for table in (schema.refreshes, schema.events, schema.revisions)
        }
        self._finished = self._catching_up = False
        self._retry_at = 0.0
        self._glossaries: set[str] = set()

    def is_saved(self, segment_id: int) -> bool:
        return segment_id not in self._segments

    def follow(self, old: Segment | None, new: Segment, action: str = "") -> None:
        """Make this the transcript's first follower: then nothing is announced as final before it is saved.

        `action` names the change, if it is a person's.
        """
        if self._catching_up:
            return
        before, row = (rows.from_segment(s) if s and s.source_final and s.source else None for s in (old, new))
        with self._lock:
            for change in refreshes(old, new):
                self.refreshed(change.kind, new.id, change.text, change.final, new.start_s, change.end_s)
            if row and row != before:
                self._segments[new.id] = row
                self._began_as.setdefault(new.id, before)
                if action:
                    awaited = {} if new.target_final or not before else {k: before[k] for k in _FROM_TRANSLATION}
                    made = rows.revisions(before, row | awaited, action)
                    self._records[schema.revisions] += [revision | {"session_id": self.id} for revision in made]
                self._save_unless_waiting()

    @contextmanager
    def editing(self, transcript: Transcript) -> Iterator[bool]:
        """Goes around a person's change, inside the transcript's lock. Yields whether someone else has made any.

        A finished session is open to other programs: it is locked again, and the transcript takes in their changes.
        """
        if not self._finished:
            yield False
            return
        with self._library.exclusive(self.id):
            changed = self._changed_elsewhere(transcript)
            self._catching_up = True
            try:
                for segment in changed:
                    transcript.put(segment)
            finally:
                self._catching_up = False
            yield bool(changed)

    def refreshed(
        self, kind: str, number: int, text: str, final: bool, start_s: float, end_s: float, voice_s: Any = (None, None)
    ) -> None:
        """Saved with the next final segment."""
        shown = {"kind": kind, "number": number, "text": text, "final": final, "start_s": start_s, "end_s": end_s}
        self._add(schema.refreshes, shown | {"voice_start_s": voice_s[0], "voice_end_s": voice_s[1]})

    def note(self, kind: str, value: str) -> None:
        self._add(schema.events, {"kind": kind, "value": typed(value)})
        self._save_unless_waiting()

    def note_glossaries(self, names: Iterable[str]) -> None:
        for name in [name for name in names if name not in self._glossaries]:
            self._glossaries.add(name)
            self.note("glossary", name)

    def finish(self) -> None:
        self._finished = True
        self.save()

    def retry(self) -> None:
        if self.trouble:
            self._save_unless_waiting()

    def save(self) -> None:
        with self._lock:
            try:
                with self._library.database.writing() as connection:
                    rows.save(connection, self.id, self._to_write(connection))
                    for table, records in self._records.items():
                        if records:
                            connection.execute(table.insert(), records)
                    state = schema.sessions.update().where(schema.sessions.c.id == self.id)
                    connection.execute(state.values(finished=self._finished, reviewed=False))
            except StoreError as error:
                self.trouble, self._retry_at = str(error), time.monotonic() + RETRY_S
                return
            self.trouble, self._retry_at = "", 0.0
            self._segments, self._began_as, self._records = {}, {}, {table: [] for table in self._records}

    def _to_write(self, connection: sa.Connection) -> list[rows.Values]:
        """Once finished, only the columns that changed here: a late translation or retry holds no lock."""
        ours = dict(self._segments)
        if self._finished and ours:
            for stored in rows.load_any(connection, self.id, schema.segments.c.number.between(min(ours), max(ours))):
                if before := self._began_as.get(number := stored["number"]):
                    ours[number] = stored | {name: new for name, new in ours[number].items() if new != before[name]}
        return list(ours.values())

    def _changed_elsewhere(self, transcript: Transcript) -> list[Segment]:
        self._library.session(self.id)  # raises if it was deleted
        with self._library.database.reading() as connection:
            stored = rows.load_any(connection, self.id)
        changed = []
        for row in stored:
            if row["number"] not in transcript or (here := transcript[row["number"]]).order != row["position"]:
                raise WorkstationError(
                    "Session {session} was split or resumed elsewhere. Correct it in the Library.", session=self.id
                )
            if here.source and self.is_saved(here.id) and row != rows.from_segment(here):
                theirs = replace(rows.to_segment(row), revision=here.revision + 1)
                changed.append(replace(theirs, released=here.released, held=here.held, spoken=here.spoken))
        return changed

    def _add(self, table: sa.Table, record: dict[str, Any]) -> None:
        with self._lock:
            self._records[table].append(record | {"session_id": self.id, "at_s": round(self._clock(), 3)})

    def _save_unless_waiting(self) -> None:
        if time.monotonic() >= self._retry_at:
            self.save()
