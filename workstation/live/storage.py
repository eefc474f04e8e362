"""A meeting's stored session and recordings, and what its front end is told. None of it makes the caller wait."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from workstation.audio import Samples
from workstation.audio.sources import FileSource
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.live.options import Callbacks, SessionOptions
from workstation.live.threads import Worker
from workstation.models.manifest import STARTER, STARTER_NOTICE
from workstation.speech.utterance import Utterance
from workstation.store import recordings
from workstation.store.library import Library, Session, new_uid
from workstation.store.recordings import Recorder, Recordings, Track
from workstation.store.writer import SessionWriter
from workstation.transcript.transcript import Change, Transcript

RETRY_S = 3.0


class MeetingStorage:
    """Safe to use from any thread."""

    def __init__(
        self, options: SessionOptions, library: Library, callbacks: Callbacks, worker: Callable[[str], Worker]
    ) -> None:
        self.writer: SessionWriter | None = None  # once the session has begun
        self.in_use: dict[str, str] = {}
        self._options, self._library, self._callbacks = options, library, callbacks
        self._saving, self._recording, self._announcing = worker("save"), worker("record"), worker("announce")
        self._recorders: dict[Track, Recorder] = {}
        self._zero_s = 0.0  # the session's time 0, on the monotonic clock
        self._voice_end_s = self._retry_at_s = 0.0
        self._reported_trouble = ""

    @property
    def trouble(self) -> str:
        """Why something is not saved, while it is not."""
        writers: list[SessionWriter | Recorder | None] = [self.writer, *self._recorders.values()]
        return next((writer.trouble for writer in writers if writer and writer.trouble), "")

    @property
    def is_saved(self) -> bool:
        is_written = self._saving.is_idle and self._recording.is_idle
        return is_written and bool(self.writer and self.writer.is_saved) and not self.trouble

    @contextmanager
    def session(self, transcript: Transcript) -> Iterator[float]:
        """Store the transcript and the recordings while the block runs. Yields the session's time at its start."""
        options = self._options
        session_id = options.resume.id if options.resume else self._create()
        with self._library.exclusive(session_id):
            start_s = self._resuming_at_s(options.resume) if options.resume else 0.0
            self._zero_s = time.monotonic() - start_s
            self.writer = writer = SessionWriter(self._library, session_id, lambda: time.monotonic() - self._zero_s)
            transcript.follow(partial(self._store_change, writer))
            if options.resume:
                self.note("resumed", f"{start_s - 0.001:.3f}")  # no later than its recordings, whose names are rounded
            self._open_recorders(self._library.audio_folder(session_id), start_s)
            try:
                yield start_s
            finally:
                writer.is_finished = True
                self._save_all()
                self.wait()
        self._library.database.back_up()

    def announce_start(self, start_s: float) -> None:
        self._zero_s = time.monotonic() - start_s
        self._announcing.add(self._callbacks.started)

    def notice(self, message: str) -> None:
        self.note("notice", message)
        self._announcing.add(partial(self._callbacks.notice, message))

    def note(self, kind: str, value: str) -> None:
        if self.writer:
            self.writer.add_event(kind, value)
            self._save_soon()

    def note_use(self, role: str, name: str) -> bool:
        """A direction, a model or a domain is in use. Returns whether that is a change."""
        if not self.writer or self.in_use.get(role) == name:
            return False
        self.in_use = self.in_use | {role: name}
        self.note(role, name)
        if (role, name) == ("translator", STARTER):
            self.note("notice", STARTER_NOTICE)
            self._announcing.add(self._callbacks.starter_in_use)
        return True

    def record(self, track: Track, samples: Samples) -> None:
        if recorder := self._recorders.get(track):
            self._recording.add(partial(recorder.add, samples))

    def note_speech(self, utterance: Utterance, at_s: float) -> None:
        """The voice begins an utterance. In its recording that goes at `at_s`, or else right after the last one."""
        piece, span = utterance.piece, None
        if recorder := self._recorders.get("voice"):
            start_s = max(at_s, self._voice_end_s)
            self._voice_end_s = start_s + utterance.seconds
            self._recording.add(partial(recorder.add, utterance.samples, start_s))
            span = start_s, self._voice_end_s
        if self.writer:
            self.writer.add_refresh(
                "speech", piece.segment_id, piece.text, piece.is_last, piece.start_s, piece.end_s, span
            )
        self._announcing.add(partial(self._callbacks.speaking, utterance))

    def retry(self) -> None:
        """Call this often. While saving fails it tries again now and then."""
        if self.trouble and time.monotonic() >= self._retry_at_s:
            self._retry_at_s = time.monotonic() + RETRY_S
            self._save_all()

    def report_trouble(self) -> None:
        if (trouble := self.trouble) != self._reported_trouble:
            self._reported_trouble = trouble
            unsaved = tr("Not saved! {reason} Captions go on, and saving is being retried.", reason=trouble)
            message = unsaved if trouble else tr("Everything is saved again.")
            self._announcing.add(partial(self._callbacks.notice, message))

    def wait(self) -> None:
        """Until everything so far has been written, or refused, and announced."""
        for worker in (self._recording, self._saving, self._announcing):
            worker.wait()

    def _create(self) -> int:
        source = self._options.source
        title = self._options.title or source.name
        if isinstance(source, FileSource):
            return self._library.create(title, source.path, source.file.track, source.file.channel)
        return self._library.create(title, source.path)

    def _store_change(self, writer: SessionWriter, change: Change) -> None:
        if writer.add_change(change):
            self._save_soon()
        if not change.new.source_edited and not (change.old and change.old.source_final):
            self.note_use("direction", str(change.new.direction))
        if changed := self._callbacks.changed:
            self._announcing.add(lambda: changed(change, writer.wait_for(change.new.id)))

    def _save_soon(self) -> None:
        if self.writer and not self.writer.trouble:  # `retry` does the rest
            self._saving.add(self.writer.save, key="save")

    def _save_all(self) -> None:
        assert self.writer
        self._saving.add(self.writer.save, key="save")
        if self.writer.is_finished:  # until then, a recorder tries again with each block
            for recorder in self._recorders.values():
                self._recording.add(recorder.finish)

    def _open_recorders(self, folder: Path, start_s: float) -> None:
        starts_s: dict[Track, float] = {}
        if self._options.record:
            # The voice runs behind the floor, and a resumed run must not cover what it has said.
            self._voice_end_s = max(start_s, Recordings(recordings.files(folder)).end_s("voice"))
            starts_s = {"floor": start_s, "voice": self._voice_end_s}
        if self._options.interpreter:
            starts_s["interpreter"] = start_s
        self._recorders = {track: Recorder(folder, track, from_s) for track, from_s in starts_s.items()}
        for track in starts_s:
            self.note("recording", track)

    def _resuming_at_s(self, session: Session) -> float:
        """A file goes on after its last stored words. A microphone goes on at the true time."""
        path = self._options.source.path
        if not session.uid and not self._library.used(session.id, "recording"):
            self._library.update(session.id, uid=new_uid())  # a folder with its number would be another session's
        if not session.audio_path:
            if path:
                raise WorkstationError(
                    "Session {id} began with a microphone, and can only go on that way.", id=session.id
                )
            return max(session.duration_s, (datetime.now().astimezone() - session.started_at).total_seconds())
        assert session.original
        is_known = session.audio_fingerprint or (path and replace(session.original, path=path).is_unchanged())
        if not path or not is_known:
            raise WorkstationError(
                "Session {id} began with the file {path}, and can only go on that way.",
                id=session.id,
                path=session.audio_path,
            )
        self._library.locate(session, path)  # refuses another recording
        return session.duration_s
