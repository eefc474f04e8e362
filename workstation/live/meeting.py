"""A stored interpretation: what the window and the command line both start."""

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from workstation.audio import Samples
from workstation.audio.outputs import Output
from workstation.audio.sources import Source
from workstation.base.errors import WorkstationError
from workstation.base.settings import Settings
from workstation.engines.loading import Engines
from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms
from workstation.live import corrections
from workstation.live.desk import Desk
from workstation.live.pipeline import Listener, Pipeline
from workstation.live.stage import Stage
from workstation.models.manifest import STARTER, STARTER_NOTICE
from workstation.recognition.hotwords import Hotwords
from workstation.speech.utterance import Utterance
from workstation.store import live, rows
from workstation.store.glossaries import Glossaries
from workstation.store.library import Library, Session, own_glossary
from workstation.store.recordings import Recorder, Recordings, Track
from workstation.store.review import HEARD_MARGIN_S
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Follower, Transcript

GLOSSARY_CHECK_S = 0.5


@dataclass
class Callbacks:
    """Whoever shows the meeting to its interpreter. Called from the pipeline's threads."""

    changed: Follower
    notice: Callable[[str], None]
    started: Callable[[], None] = lambda: None
    speaking: Callable[[Utterance], None] = lambda utterance: None
    starter_in_use: Callable[[], None] = lambda: None


@dataclass(frozen=True)
class SessionOptions:
    source: Source
    direction: Direction
    settings: Settings
    automatic: bool = False  # follow whichever of the two languages is spoken
    output: Output | None = None
    record: bool = False
    interpreter: Source | None = None  # the interpreter's own microphone, which is only recorded
    title: str | None = None
    resume: Session | None = None
    glossaries: Sequence[str] = ()  # the first has the highest priority
    domain: str | None = None


class Meeting:
    def __init__(
        self, plan: SessionOptions, engines: Engines, library: Library, audience: Callbacks, stage: Stage | None = None
    ) -> None:
        self.plan, self.stage = plan, stage or Stage()
        self.in_use: dict[str, str] = {}  # direction and models, by role
        self.session: live.LiveSession | None = None
        self.glossaries = list(plan.glossaries)  # may be set at any time, as may `domain`
        self.domain = plan.domain
        earlier = [_resumed(segment) for segment in library.segments(plan.resume.id)] if plan.resume else []
        first_id = library.next_number(plan.resume.id) if plan.resume else 1
        self.transcript = Transcript(plan.settings.script, earlier, first_id)
        self._engines, self._library, self._audience = engines, library, audience
        self._glossaries = Glossaries(library.database)
        self._recorders: dict[Track, Recorder] = {}
        self._zero = time.monotonic()  # the session's time 0
        self._reported = ""
        self._terms_from: object = None
        self._terms_checked_at = 0.0
        listener = Listener(self._started, self._notice, self._speaking, self._using, self._captured)
        self.interpretation = now = Pipeline(
            plan.source, engines, self.transcript, self.stage, plan.direction, listener, plan.settings
        )
        now.automatic, now.domain, now.speaking.output = plan.automatic, plan.domain, plan.output
        self.desk = Desk(now.segmenter, self._translate_typed, self._editing)

    @property
    def trouble(self) -> str:
        """Why something is not saved, while it is not."""
        writers: list[live.LiveSession | Recorder | None] = [self.session, *self._recorders.values()]
        return next((writer.trouble for writer in writers if writer and writer.trouble), "")

    @property
    def terms(self) -> Terms:
        return self.interpretation.terms

    def run(self) -> None:
        plan, source = self.plan, self.plan.source
        self._load_terms()  # a missing glossary or model must not leave an empty session behind
        self.interpretation.prepare()
        session_id = (
            plan.resume.id if plan.resume else live.create(self._library, plan.title or source.name, source.path)
        )
        with self._library.exclusive(session_id):
            start_s = self._resume(plan.resume) if plan.resume else 0.0
            self._zero = time.monotonic() - start_s
            self.session = session = live.LiveSession(self._library, session_id, lambda: time.monotonic() - self._zero)
            self.transcript.follow(lambda old, new: session.follow(old, new, self.transcript.action))
            self.transcript.follow(self._changed)
            self._using("direction", str(plan.direction))
            self._using("translator", self.interpretation.translator(plan.direction).name)
            self._note_terms(self.glossaries)
            self._load_terms()
            self._start_recording(session, start_s)
            self.stage.clear()
            try:
                with _awake() if source.live else nullcontext():
                    self.interpretation.run(start_s)
            finally:
                self.finish_saving()

    def finish_saving(self) -> None:
        """Can be called again while there is `trouble`."""
        for recorder in self._recorders.values():
            recorder.finish()
        if self.session:
            self.session.finish()

    def audio(self, segment: Segment) -> Samples:
        span = segment.start_s - HEARD_MARGIN_S, segment.end_s + HEARD_MARGIN_S
        if (clip := self.interpretation.recent.clip(*span)) is not None:
            return clip
        assert self.session
        return self._library.recordings(self._library.session(self.session.id)).clip("floor", *span)

    def lesson(self, segment_id: int) -> Entry:
        """The term that a person corrected in this segment."""
        segment, now = self.transcript[segment_id], self.interpretation
        translator = now.translator(segment.direction)
        return now.in_a_gap(lambda: corrections.lesson(segment, translator, self.terms)).result()

    def learn(self, entry: Entry, in_place_of: Entry | None = None) -> str:
        """Put a term in this meeting's own glossary, which no other meeting uses unasked. Returns its name."""
        assert self.session
        name = own_glossary(self.session.id)
        if in_place_of:
            self._glossaries.undo(name)
        self._glossaries.add(name, [entry])
        self.interpretation.errands.add("terms", self._load_terms)
        self.interpretation.errands.wait()
        return name

    def _editing(self) -> AbstractContextManager[bool]:
        return self.session.editing(self.transcript) if self.session else nullcontext(False)

    def _start_recording(self, session: live.LiveSession, start_s: float) -> None:
        folder, starts_s = self._library.audio_folder(session.id), dict[Track, float]()
        if self.plan.record:
            # The voice runs behind the floor, and a resumed run must not cover what it has said.
            starts_s = {"floor": start_s, "voice": max(start_s, Recordings(folder, None).end_s("voice"))}
        if self.plan.interpreter:
            starts_s["interpreter"] = start_s
        for track, from_s in starts_s.items():
            self._recorders[track] = Recorder(folder, track, from_s)
            session.note("recording", track)
        if self.plan.interpreter:
            self.interpretation.also_capture(self.plan.interpreter, self._recorders["interpreter"].add)

    def _load_terms(self) -> None:
        """Does nothing unless a glossary, or the choice of them or of the domain, has changed."""
        now, names, domain = self.interpretation, list(self.glossaries), self.domain
        if self.session and own_glossary(self.session.id) in self._glossaries.names():
            names.insert(0, own_glossary(self.session.id))
        if self._terms_from == (stamp := (names, domain, self._glossaries.stamp(names))):
            return
        self._terms_from = stamp
        entries = self._glossaries.stack(names)
        terms, hotwords = Terms(entries), Hotwords(entries, self._engines.domain(domain).vocabulary if domain else ())
        for code in now.direction if now.is_live or now.automatic else now.direction[:1]:  # a swap must not stall
            terms.prepare(code)
            hotwords.prepare(code)
        if domain != now.domain:
            self._engines.translator(now.direction, domain=domain)  # loaded here, where no caption waits for it
        now.terms, now.speaking.terms, now.hotwords, now.domain = terms, terms, hotwords, domain
        self._note_terms(names)

    def _note_terms(self, names: Sequence[str]) -> None:
        if self.session:
            self.session.note_glossaries(names)
            if self.domain or "domain" in self.in_use:
                self._using("domain", self.domain or "")

    def _translate_typed(self, text: str, direction: Direction) -> str:
        now = self.interpretation
        translator = now.translator(direction)
        return now.in_a_gap(lambda: translator.lines([text], self.terms)[0].text).result()

    def _resume(self, session: Session) -> float:
        """A file goes on after its last stored words. A microphone goes on at the true time."""
        files = [path and Path(path).name for path in (session.audio_path, self.plan.source.path)]
        if files[0] != files[1]:
            began = f"the file {session.audio_path}" if session.audio_path else "a microphone"
            raise WorkstationError(
                "Session {session} began with {began}, and can only go on that way.", session=session.id, began=began
            )
        if self.plan.source.path:
            return session.duration_s
        return max(session.duration_s, (datetime.now().astimezone() - session.started_at).total_seconds())

    def _started(self) -> None:
        self._zero = time.monotonic() - self.interpretation.captured_s
        self._audience.started()

    def _changed(self, old: Segment | None, new: Segment) -> None:
        assert self.session
        if not new.source_edited and not (old and old.source_final):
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
        if time.monotonic() > self._terms_checked_at + GLOSSARY_CHECK_S:
            self._terms_checked_at = time.monotonic()
            self.interpretation.errands.add("terms", self._load_terms)

    def _speaking(self, utterance: Utterance) -> None:
        assert self.session
        self._audience.speaking(utterance)
        piece = utterance.piece
        span: tuple[float | None, float | None] = None, None
        if recorder := self._recorders.get("voice"):
            recorder.add(utterance.samples, self.interpretation.captured_s if self.plan.source.live else piece.start_s)
            span = recorder.end_s - utterance.seconds, recorder.end_s
        self.session.refreshed("speech", piece.segment_id, piece.text, piece.is_last, piece.start_s, piece.end_s, span)

    def _using(self, role: str, name: str) -> None:
        if self.session and self.in_use.get(role) != name:
            self.in_use[role] = name
            self.session.note(role, name)
            if (role, name) == ("translator", STARTER):
                self.session.note("notice", STARTER_NOTICE)
                self._audience.starter_in_use()
            elif role == "domain" and name:
                direction = self.interpretation.direction
                if notice := self._engines.domain(name).notice(self._engines.translator_model(direction), direction):
                    self._notice(notice)

    def _notice(self, message: str) -> None:
        if self.session:
            self.session.note("notice", message)
        self._audience.notice(message)


def _awake() -> AbstractContextManager[object]:
    """Neither sleep nor the screen saver, where the system can be asked."""
    from wakepy import keep

    return keep.presenting(on_fail="pass")


def _resumed(segment: Segment) -> Segment:
    """Its moment to be spoken has passed. If the program died before translating it, that is still to do."""
    return replace(segment, spoken=True, target_final=segment.flags != (rows.UNTRANSLATED,))
