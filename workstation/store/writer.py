"""Writes a session down as it happens. Changes wait in memory until a `save` succeeds."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sa

from workstation.base.errors import WorkstationError
from workstation.store import rows, schema
from workstation.store.database import StoreError
from workstation.store.library import Library
from workstation.transcript.editing import one_line
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Change, Transcript

SLOW_SAVE_S = 0.3  # a change that has waited this long is shown as not saved
CHANGED_ELSEWHERE = "changed elsewhere"  # the action of a change that was read from the database
_TRANSLATION_COLUMNS = ("machine_target", "human_target", "flags")


class _UnsavedRow(NamedTuple):
    row: rows.Values
    stored: rows.Values | None  # the row as it was last saved
    since_s: float


class SessionWriter:
    """Only `save` touches the disk, on one thread at a time. The rest may be called from any, and returns at once."""

    def __init__(self, library: Library, session_id: int, clock: Callable[[], float]) -> None:
        """`clock` gives the session's own time, in seconds."""
        self.id = session_id
        self.trouble = ""  # why the last save failed
        self.is_finished = False
        self._library, self._clock = library, clock
        self._saved = threading.Condition()
        self._segments: dict[int, _UnsavedRow] = {}
        self._records: list[tuple[sa.Table, rows.Values]] = []

    @property
    def is_saved(self) -> bool:
        return not (self._segments or self.trouble)

    def overdue(self) -> frozenset[int]:
        """The ids of the segments that are not saved, once saving is slow or has failed."""
        with self._saved:
            return frozenset(self._segments if self.trouble or self._patience_s() <= 0 else ())

    def wait_for(self, segment_id: int | None = None) -> bool:
        """Whether a segment is saved; with None, all of them. Waits for that unless saving is slow or failing."""

        def is_saved() -> bool:
            return not self._segments if segment_id is None else segment_id not in self._segments

        with self._saved:
            self._saved.wait_for(lambda: is_saved() or self.trouble, self._patience_s())
            return is_saved()

    def add_change(self, change: Change) -> bool:
        """Returns whether there is now a segment to save. The refreshes of a preview wait for the next one."""
        old, new, action = change
        if action == CHANGED_ELSEWHERE:
            return False
        for refresh in change.refreshes():
            self.add_refresh(refresh.side, new.id, refresh.text, refresh.final, new.start_s, refresh.end_s)
        before, row = (rows.from_segment(s) if s and s.source_final and s.source else None for s in (old, new))
        if not row or row == before:
            return False
        with self._saved:
            unsaved = self._segments.get(new.id) or _UnsavedRow(row, before, time.monotonic())
            self._segments[new.id] = unsaved._replace(row=row)
            if action:
                if before and not new.target_final:  # the translation that is on its way is no part of this edit
                    row = row | {column: before[column] for column in _TRANSLATION_COLUMNS}
                self._records += [(schema.revisions, revision) for revision in rows.revisions(before, row, action)]
        return True

    def add_refresh(
        self,
        kind: str,
        number: int,
        text: str,
        final: bool,
        start_s: float,
        end_s: float,
        in_voice_track_s: tuple[float, float] | None = None,
    ) -> None:
        voice_start_s, voice_end_s = in_voice_track_s or (None, None)
        shown = {"kind": kind, "number": number, "text": text, "final": final, "start_s": start_s, "end_s": end_s}
        self._add(schema.refreshes, shown | {"voice_start_s": voice_start_s, "voice_end_s": voice_end_s})

    def add_event(self, kind: str, value: str) -> None:
        self._add(schema.events, {"kind": kind, "value": one_line(value)})

    def save(self) -> None:
        """Never raises when writing fails: `trouble` then says why."""
        with self._saved:
            segments, records, began_s = dict(self._segments), list(self._records), time.monotonic()
        try:
            self._write(segments, records)
            self.trouble = ""
        except StoreError as error:
            self.trouble, segments, records = str(error), {}, []
        with self._saved:
            del self._records[: len(records)]
            for number, written in segments.items():
                if (latest := self._segments.pop(number)) is not written:  # it changed again meanwhile
                    self._segments[number] = _UnsavedRow(latest.row, written.row, began_s)
            self._saved.notify_all()

    def take_in_changes(self, transcript: Transcript) -> bool:
        """Bring into the transcript what other programs have changed since the session ended. False if nothing.

        Call it under the transcript's lock.
        """
        with self._saved:
            unsaved = set(self._segments)
        self._library.session(self.id)  # raises if it was deleted
        with self._library.database.reading() as connection:
            stored = rows.load(connection, self.id)
        changed: list[Segment] = []
        for row in stored:
            if row["number"] not in transcript or (ours := transcript[row["number"]]).order != row["position"]:
                raise WorkstationError(
                    "Session {session} was split or resumed elsewhere. Correct it in the Library.", session=self.id
                )
            if ours.source and ours.id not in unsaved and row != rows.from_segment(ours):
                theirs = replace(rows.to_segment(row), revision=ours.revision + 1)
                changed.append(replace(theirs, released=ours.released, spoken=ours.spoken))
        for segment in changed:
            transcript.put(segment, CHANGED_ELSEWHERE)
        return bool(changed)

    def _patience_s(self) -> float:
        """How long until saving counts as slow."""
        now_s = time.monotonic()
        return min((unsaved.since_s for unsaved in self._segments.values()), default=now_s) + SLOW_SAVE_S - now_s

    def _add(self, table: sa.Table, record: rows.Values) -> None:
        with self._saved:
            self._records.append((table, record | {"at_s": round(self._clock(), 3)}))

    def _write(self, segments: dict[int, _UnsavedRow], records: list[tuple[sa.Table, rows.Values]]) -> None:
        with self._library.database.writing() as connection:
            to_write = {number: unsaved.row for number, unsaved in segments.items()}
            if self.is_finished and segments:  # others may have edited these rows, so write only what changed here
                numbers = schema.segments.c.number.between(min(segments), max(segments))
                for current in rows.load(connection, self.id, numbers):
                    if (unsaved := segments.get(current["number"])) and unsaved.stored:
                        ours = {name: value for name, value in unsaved.row.items() if value != unsaved.stored[name]}
                        to_write[current["number"]] = current | ours
            rows.save(connection, self.id, list(to_write.values()))
            for table in (schema.refreshes, schema.events, schema.revisions):
                rows.append(connection, self.id, table, [record for other, record in records if other is table])
            session = schema.sessions.update().where(schema.sessions.c.id == self.id)
            connection.execute(session.values(finished=self.is_finished, reviewed=False))
