"""One stored interpretation, from start to end. The window, the command line and the benchmarks all run this.

listener → segmenter → transcript ⇄ translation queue
                 desk ↗     ├→ storage
                            └→ release gate → stage, voice queue

A front end sends the meeting and its `desk` commands, from any thread. It reads `snapshot()` and `transcript`.
"""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial

from wakepy import keep

from workstation.audio import Samples
from workstation.audio.outputs import Output
from workstation.base import log
from workstation.engines.loading import Engines
from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms
from workstation.live import corrections
from workstation.live.desk import Desk
from workstation.live.lessons import Lessons
from workstation.live.listener import Listener
from workstation.live.options import Callbacks, MeetingState, SessionOptions
from workstation.live.release import ReleaseGate, ReleaseMode
from workstation.live.segmenter import Segmenter
from workstation.live.stage import Stage
from workstation.live.storage import MeetingStorage
from workstation.live.terms import MeetingTerms
from workstation.live.threads import MakeWorker, Worker, start_thread
from workstation.live.translation_queue import TranslationQueue
from workstation.live.voice_queue import VoiceQueue
from workstation.speech.utterance import Utterance
from workstation.speech.voices import Voice
from workstation.store.glossaries import Glossaries
from workstation.store.library import Library, own_glossary
from workstation.store.recordings import REPLAY_MARGIN_S
from workstation.text.languages import Direction
from workstation.transcript.flags import TRANSLATOR_FAILED, UNTRANSLATED
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Change, Transcript, TranscriptReader

TICK_S = 0.05
GLOSSARY_CHECK_S = 0.5


class Meeting:
    def __init__(
        self,
        options: SessionOptions,
        engines: Engines,
        library: Library,
        callbacks: Callbacks,
        stage: Stage | None = None,
        clock: Callable[[], float] = time.monotonic,
        make_worker: MakeWorker = Worker,
    ) -> None:
        def worker(name: str) -> Worker:
            return make_worker(name, self._fail)

        self.options, self.stage = options, stage or Stage()
        self._engines, self._library, self._clock = engines, library, clock
        self._transcript = transcript = _transcript_so_far(options, library)
        self._segmenter = segmenter = Segmenter(transcript, options.segmenter_tuning)
        self._storage = storage = MeetingStorage(options, library, callbacks, worker)
        self._terms = terms = MeetingTerms(options, engines, library, storage)
        self._listener = Listener(options, engines, segmenter, terms, storage)
        self._translations = TranslationQueue(options, engines, segmenter, terms, storage, worker("translate"))
        self._voice = VoiceQueue(
            transcript,
            self.stage,
            self._load_voice,
            lambda: terms.terms,
            self._starts_speaking,
            storage.notice,
            worker,
            options.voice_tuning,
        )
        self._voice.output, self._voice.keeps_up = options.output, options.source.live
        self._gate = ReleaseGate(transcript, self.stage, self._voice, worker("release"), clock)
        self._loading_terms = make_worker("load terms", self._report)
        self._voice_names = dict(options.settings.voices)
        self._next_glossary_check_s = self._translation_lag_s = 0.0
        self._lessons: Lessons | None = None  # once the session has begun
        self._failure: BaseException | None = None
        self.transcript: TranscriptReader = transcript
        self.desk = Desk(segmenter, self._editing_session)

    @property
    def terms(self) -> Terms:
        return self._terms.terms

    def snapshot(self) -> MeetingState:
        listener, storage, writer = self._listener, self._storage, self._storage.writer
        return MeetingState(
            session_id=writer.id if writer else None,
            direction=listener.direction,
            in_use=storage.in_use,
            level=listener.level,
            captured_s=listener.captured_s,
            recognized_s=listener.captured_s - listener.backlog_s,
            lag_s=max(self._translation_lag_s, listener.backlog_s),
            paused=listener.paused,
            muted=self._voice.muted,
            voice_backlog_s=self._voice.backlog_s if self._voice.is_on else None,
            release_mode=self._gate.mode,
            waiting=self._gate.waiting(),
            editing=self._gate.editing,
            is_saved=storage.is_saved,
            overdue=writer.overdue() if writer else frozenset(),
            trouble=storage.trouble,
        )

    def run(self) -> None:
        """Return when the source has ended, or after `stop`, with all that was heard translated and stored."""
        listener, is_live = self._listener, self.options.source.live
        self._load_models()  # a missing glossary or model must not leave an empty session behind
        with self.session(), keep.presenting(on_fail="pass") if is_live else nullcontext():
            self._storage.announce_start(listener.captured_s)
            jobs = listener.capture_interpreter, listener.capture, listener.recognize
            for thread in [start_thread(job.__name__, job, self._fail) for job in jobs]:
                while thread.is_alive():
                    thread.join(TICK_S)
                    self.tick()
            while not self._is_done():
                time.sleep(TICK_S / 5)
                self.tick()
        if self._failure:
            raise self._failure

    @contextmanager
    def session(self) -> Iterator[None]:
        """While the block runs, whatever enters the transcript is stored, translated and released."""
        with self._storage.session(self._transcript) as start_s:
            self._listener.start_clock(start_s)
            direction = self.options.direction
            self._storage.note_use("direction", str(direction))
            self._storage.note_use("translator", self._translations.translator(direction).name)
            self._terms.load(direction)
            assert self._storage.writer
            self._lessons = Lessons(Glossaries(self._library.database), own_glossary(self._storage.writer.id))
            self.stage.clear()
            self._transcript.follow(self._translations.follow, replay=True)
            self._transcript.follow(self._gate.follow)
            self._transcript.follow(self._measure_lag)
            self._transcript.follow(self._undo_lessons)
            try:
                yield
            finally:
                self.stop()
                self._voice.finish()
                self.wait_until_idle()
                self._listener.close()

    def tick(self) -> None:
        """What is done by the clock. `run` calls this."""
        self._gate.tick()
        self._storage.retry()
        self._storage.report_trouble()
        if self._clock() >= self._next_glossary_check_s:
            self._next_glossary_check_s = self._clock() + GLOSSARY_CHECK_S
            self._loading_terms.add(partial(self._terms.load, self._listener.direction), key="load")

    def wait_until_idle(self) -> None:
        """Until every change so far is translated and released, and is either saved or overdue."""
        for worker in (self._loading_terms, self._translations.worker, self._gate.worker):
            worker.wait()
        if self._storage.writer:
            self._storage.writer.wait_for()

    def retry_saving(self) -> None:
        """After the end, call this often while there is trouble."""
        self._storage.retry()

    # Listening

    def stop(self) -> None:
        """Stop listening and speaking. What was heard is still finished."""
        self._listener.stopping.set()
        self._voice.stopped = True

    def set_paused(self, paused: bool) -> None:
        self._listener.paused = paused

    def set_direction(self, direction: Direction | None) -> None:
        """None follows whichever language is spoken."""
        self._engines.translator_model(direction or self._listener.direction.swapped())  # raises if there is none
        self._listener.set_direction(direction)

    def audio(self, segment: Segment) -> Samples:
        span = segment.start_s - REPLAY_MARGIN_S, segment.end_s + REPLAY_MARGIN_S
        if (clip := self._listener.recent.clip(*span)) is not None:
            return clip
        assert self._storage.writer
        return self._library.recordings(self._library.session(self._storage.writer.id)).clip("floor", *span)

    # Terms and translation

    def use_terms(self, glossaries: Sequence[str], domain: str | None) -> None:
        self._terms.choose(glossaries, domain)

    def corrected_term(self, segment_id: int) -> Entry:
        """The term that a person corrected in this segment. Slow."""
        segment = self._transcript[segment_id]
        if self._lessons and (learned := self._lessons.learned_from(segment)):
            return learned
        translator = self._translations.translator(segment.direction)
        return self._translations.when_free(partial(corrections.corrected_term, segment, translator, self.terms))

    def learn(self, corrected: Segment, entry: Entry) -> None:
        """Make a term of a correction, or change the one that was made of it. Slow."""
        assert self._lessons
        self._lessons.learn(corrected, entry)
        self._terms.load(self._listener.direction)

    def translate_typed(self, text: str, direction: Direction) -> str:
        """Slow: captions come first."""
        translator = self._translations.translator(direction)
        return self._translations.when_free(lambda: translator.lines([text], self.terms)[0].text)

    # Releasing

    def set_release(self, mode: ReleaseMode, delay_s: float) -> None:
        self._gate.set_mode(mode, delay_s)

    def release(self, through: int | None = None) -> int:
        """Release the oldest segment that waits, or all up to this one. Returns how many."""
        return self._gate.release(through)

    def let_through(self, segment_id: int) -> None:
        """Release a segment although the safety check holds it."""
        self._gate.let_through(segment_id)

    def begin_editing(self, segment_id: int) -> Segment | None:
        """Close the segment if it is growing, and stop its countdown until `end_editing`. None if it is gone."""
        with self._transcript.lock:  # so that it is not released between the two steps
            if not self._transcript[segment_id].exists:
                return None
            self._gate.editing = segment_id
            return self.desk.open(segment_id)

    def end_editing(self) -> None:
        self._gate.editing = None

    # The voice

    def set_output(self, output: Output | None) -> None:
        self._voice.output = output

    def use_voices(self, names: Mapping[str, str]) -> None:
        """By language."""
        self._voice_names = dict(names)

    def set_muted(self, muted: bool) -> None:
        self._voice.muted = muted

    def skip_speech(self) -> int:
        """Drop what the voice is saying and all that waits. Returns how many segments that was."""
        return self._voice.skip()

    def say_again(self, segment_id: int) -> None:
        self._gate.say_again(segment_id)

    def _load_models(self) -> None:
        direction = self.options.direction
        self._terms.load(direction)
        self._engines.prepare(direction, self.options.source.live, self._terms.domain)
        if self._voice.is_on:
            self._load_voice(direction.target)
        if (self._voice.is_on or self.stage.is_watched) and (notice := self.stage.safety_check.notice):
            self._storage.notice(notice)

    def _load_voice(self, language: str) -> Voice:
        return self._engines.voice(language, self._voice_names.get(language))

    def _is_done(self) -> bool:
        """Once the audio has ended. A job may start one on another worker, so the order of the checks matters."""
        if not (self._translations.worker.is_idle and self._gate.worker.is_idle):
            return False
        is_counting_down = self._gate.mode == "delayed" and bool(self._gate.waiting())
        is_all_said = not is_counting_down and self._gate.worker.is_idle and self._voice.is_idle
        return is_all_said or self._listener.stopping.is_set()

    @contextmanager
    def _editing_session(self) -> Iterator[bool]:
        """A session that has ended is open to other programs. So lock it again, and take in their changes first."""
        if (writer := self._storage.writer) and writer.is_finished:
            with self._library.exclusive(writer.id):
                yield writer.take_in_changes(self._transcript)
        else:
            yield False

    def _undo_lessons(self, change: Change) -> None:
        if self._lessons and change.action in ("undo", "redo"):
            self._loading_terms.add(partial(self._lessons.follow, change))
            self._loading_terms.add(partial(self._terms.load, self._listener.direction))

    def _measure_lag(self, change: Change) -> None:
        old, new, _ = change
        if old and old.target != new.target and not (new.source_edited or new.target_edited):
            self._translation_lag_s = self._listener.captured_s - new.target_end_s

    def _starts_speaking(self, utterance: Utterance, output: Output) -> Callable[[Samples], None]:
        at_s = self._listener.captured_s if self.options.source.live else utterance.piece.start_s
        self._storage.note_speech(utterance, at_s)
        return self._listener.expect_echo(utterance, output)

    def _report(self, error: BaseException) -> None:
        """A failure that the captions outlive."""
        log.record_exception(error)
        self._storage.notice(str(error))

    def _fail(self, error: BaseException) -> None:
        log.record_exception(error)
        self._failure = self._failure or error
        self.stop()


def _transcript_so_far(options: SessionOptions, library: Library) -> Transcript:
    """A resumed session's segments are not spoken now, and those that were left untranslated are translated."""
    if not options.resume:
        return Transcript(options.settings.script)
    transcript = library.transcript(options.resume.id, options.settings.script)
    for segment in transcript.segments():
        is_translated = not {UNTRANSLATED, TRANSLATOR_FAILED} & set(segment.flags)
        transcript.put(replace(segment, spoken=True, target_final=is_translated))
    return transcript
