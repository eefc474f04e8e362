"""A stored interpretation: what the window and the command line both start."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from workstation import languages
from workstation.audio import Samples
from workstation.audio.outputs import Output
from workstation.audio.sources import Source
from workstation.engines import Engines
from workstation.errors import WorkstationError
from workstation.languages import Direction
from workstation.models.manifest import STARTER, STARTER_NOTICE
from workstation.pipeline import Interpretation, Listener
from workstation.settings import Settings
from workstation.speech import VOICE_RATE
from workstation.speech.pieces import Piece
from workstation.store import live, rows
from workstation.store.library import Library, Session
from workstation.store.recordings import Recorder, Recordings, Track
from workstation.transcript import Follower, Segment, Transcript


@dataclass
class Audience:
    """Whoever shows the meeting. Called from the pipeline's threads."""

    changed: Follower
    notice: Callable[[str], None]
    started: Callable[[], None] = lambda: None
    speaking: Callable[[Piece], None] = lambda piece: None
    starter_in_use: Callable[[], None] = lambda: None


@dataclass(frozen=True)
class Plan:
    source: Source
    direction: Direction
    settings: Settings
    automatic: bool = False  # follow whichever of the two languages is spoken
    output: Output | None = None
    record: bool = False
    interpreter: Source | None = None  # the interpreter's own microphone, which is only recorded
    title: str | None = None
    resume: Session | None = None


class Meeting:
    def __init__(self, plan: Plan, engines: Engines, library: Library, audience: Audience) -> None:
        self.plan = plan
        self.in_use: dict[str, str] = {}  # direction and models, by role
        self.session: live.LiveSession | None = None
        self.earlier = library.segments(plan.resume.id) if plan.resume else []
        self.transcript = Transcript(plan.settings.script, library.next_number(plan.resume.id) if plan.resume else 1)
        self._engines, self._library, self._audience = engines, library, audience
        self._recorders: dict[Track, Recorder] = {}
        self._zero = time.monotonic()  # the session's time 0
        self._reported = ""
        listener = Listener(self._started, self._notice, self._speaking, self._using, self._captured)
        self.interpretation = Interpretation(
            plan.source, engines, self.transcript, plan.direction, listener, plan.automatic, plan.settings.reduce_noise
        )
        self.interpretation.output = plan.output

    @property
    def trouble(self) -> str:
        """Why something is not saved, while it is not."""
        writers: list[live.LiveSession | Recorder | None] = [self.session, *self._recorders.values()]
        return next((writer.trouble for writer in writers if writer and writer.trouble), "")

    def run(self) -> None:
        plan, source = self.plan, self.plan.source
        self.interpretation.prepare()  # a missing model must not leave an empty session behind
        session_id = (
            plan.resume.id if plan.resume else live.create(self._library, plan.title or source.name, source.path)
        )
        with self._library.exclusive(session_id):
            start_s = self._resume(plan.resume) if plan.resume else 0.0
            self._zero = time.monotonic() - start_s
            self.session = live.LiveSession(self._library, session_id, lambda: time.monotonic() - self._zero)
            self.transcript.follow(self.session.follow)
            self.transcript.follow(self._changed)
            self._using("direction", str(plan.direction))
            self._using("translator", self._engines.translator(plan.direction).name)
            self._translate_leftovers(self.session)
            tracks: dict[Track, bool] = {
                "floor": plan.record,
                "voice": plan.record,
                "interpreter": bool(plan.interpreter),
            }
            for track in filter(tracks.__getitem__, tracks):
                # The voice runs behind the floor, and a resumed run must not cover what it has said.
                earlier = Recordings(self._library.audio_folder(session_id), None)
                from_s = max(start_s, earlier.end_s(track)) if track == "voice" else start_s
                self._recorders[track] = Recorder(self._library.audio_folder(session_id), track, from_s)
                self.session.note("recording", track)
            if plan.interpreter:
                self.interpretation.also_capture(plan.interpreter, self._recorders["interpreter"].add)
            try:
                self.interpretation.run(start_s)
            finally:
                self.finish_saving()

    def finish_saving(self) -> None:
        """Can be called again while there is `trouble`."""
        for recorder in self._recorders.values():
            recorder.finish()
        if self.session:
            self.session.finish()

    def _resume(self, session: Session) -> float:
        """A file goes on after its last stored words. A microphone goes on at the true time."""
        files = [path and Path(path).name for path in (session.audio_path, self.plan.source.path)]
        if files[0] != files[1]:
            began = f"the file {session.audio_path}" if session.audio_path else "a microphone"
            raise WorkstationError(f"Session {session.id} began with {began}, and can only go on that way.")
        if self.plan.source.path:
            return session.duration_s
        return max(session.duration_s, (datetime.now().astimezone() - session.started_at).total_seconds())

    def _translate_leftovers(self, session: live.LiveSession) -> None:
        """Segments that were final when the program died, and whose translation was not."""
        for index, segment in enumerate(self.earlier):
            if segment.flags == (rows.UNTRANSLATED,) and not (segment.deleted or segment.source_edited):
                result = self._engines.translator(segment.direction).clause(segment.source)
                text = languages.in_script(result.text, segment.direction.target, self.transcript.script)
                self.earlier[index] = replace(segment, target=text, flags=result.flags)
                session.follow(segment, self.earlier[index])
                self._audience.changed(replace(segment, target_final=False), self.earlier[index])

    def _started(self) -> None:
        self._zero = time.monotonic() - self.interpretation.captured_s
        self._audience.started()

    def _changed(self, old: Segment | None, new: Segment) -> None:
        assert self.session
        self._using("direction", str(new.direction))
        self._audience.changed(old, new if self.session.is_saved(new.id) else replace(new, unsaved=True))

    def _captured(self, block: Samples) -> None:
        assert self.session
        if "floor" in self._recorders:
            self._recorders["floor"].add(block)
        self.session.retry()
        if self.trouble != self._reported:
            self._reported = self.trouble
            unsaved = f"Not saved! {self._reported} Captions go on, and saving is being retried."
            self._audience.notice(unsaved if self._reported else "Everything is saved again.")

    def _speaking(self, piece: Piece, samples: Samples) -> None:
        assert self.session
        self._audience.speaking(piece)
        span: tuple[float | None, float | None] = None, None
        if recorder := self._recorders.get("voice"):
            now_s = self.interpretation.captured_s if self.plan.source.live else piece.start_s
            recorder.add(samples, now_s)
            span = recorder.end_s - len(samples) / VOICE_RATE, recorder.end_s
        self.session.refreshed("speech", piece.segment_id, piece.text, piece.is_last, piece.start_s, piece.end_s, span)

    def _using(self, role: str, name: str) -> None:
        if self.session and self.in_use.get(role) != name:
            self.in_use[role] = name
            self.session.note(role, name)
            if name == STARTER:
                self.session.note("notice", STARTER_NOTICE)
                self._audience.starter_in_use()

    def _notice(self, message: str) -> None:
        if self.session:
            self.session.note("notice", message)
        self._audience.notice(message)
