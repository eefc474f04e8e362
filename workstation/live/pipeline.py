"""One interpretation from start to end."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from workstation.audio import RATE, Samples
from workstation.audio.conditioning import Conditioner
from workstation.audio.outputs import NULL, Output
from workstation.audio.recent import Recent
from workstation.audio.sources import Source
from workstation.audio.spool import Spool
from workstation.base import paths
from workstation.base.settings import Settings
from workstation.engines.loading import Engines
from workstation.glossary.matching import Terms
from workstation.live.corrections import Corrections
from workstation.live.overload import OverloadControl
from workstation.live.policy import TranslationPolicy
from workstation.live.release import ReleaseGate
from workstation.live.segmenter import Segmenter
from workstation.live.stage import Stage
from workstation.live.voice_queue import VoiceQueue
from workstation.live.worker import SPARE, URGENT, USUAL, Worker
from workstation.recognition.hotwords import Hotwords
from workstation.recognition.protocol import Heard
from workstation.recognition.whisper.stream import BEAM, WhisperStream
from workstation.speech.utterance import Utterance
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Transcript
from workstation.translation.translator import Translator

FILE_AHEAD_S = 20  # how far a file is read ahead of the recognizer
ECHO_TAIL_S = 0.5
TICK_S = 0.05
Result = TypeVar("Result")


@dataclass
class Listener:
    """Called from the pipeline's threads."""

    started: Callable[[], None]
    notice: Callable[[str], None]
    speaking: Callable[[Utterance], None]
    using: Callable[[str, str], None]  # a role, and the model that now has it
    captured: Callable[[Samples], None]


class Pipeline:
    """The attributes without an underscore may be set at any time."""

    def __init__(
        self,
        source: Source,
        engines: Engines,
        transcript: Transcript,
        stage: Stage,
        direction: Direction,
        listener: Listener,
        settings: Settings,
    ) -> None:
        self.direction, self.automatic = direction, False
        self.paused = False  # off the record: silence takes the place of all that is captured
        self.domain: str | None = None
        self.terms, self.hotwords = Terms(), Hotwords()
        self.level = 0.0  # the latest block's peak
        self.captured_s = 0.0
        self.recent = Recent()
        self.segmenter, self.corrections = Segmenter(transcript), Corrections(transcript)
        self.speaking = VoiceQueue(
            transcript,
            stage,
            lambda language: engines.voice(language, settings.voices.get(language)),
            self._starting,
            listener.notice,
            self._fail,
        )
        self.speaking.keeps_up = source.live
        self.gate = ReleaseGate(
            transcript, stage, time.monotonic, self._consider, self.speaking.follow, lambda: self.speaking.is_on
        )
        self.errands = Worker("errands", lambda error: listener.notice(str(error)))  # slow work that captions outlive
        self._source, self._engines, self._transcript, self._listener = source, engines, transcript, listener
        self._stage, self._settings = stage, settings
        self._conditioner = Conditioner(settings.reduce_noise, settings.cancel_echo)
        self._spool = Spool(paths.home())
        self._stop = threading.Event()
        self._wanted: Direction | None = None
        self._capture_ended = threading.Event()
        self._extra_stages: list[tuple[Callable[[], None], Callable[[], None]]] = []
        self._translating, self._releasing = Worker("translate", self._fail), Worker("release", self._fail)
        self._translations: dict[Translator, TranslationPolicy] = {}
        self._start_s = 0.0
        self._failure: BaseException | None = None
        self._shown_lag_s = 0.0
        self._said_aloud: deque[tuple[float, str]] = deque(maxlen=20)  # each until a time on the floor's clock
        self._warned_foreign = False

    @property
    def lag_s(self) -> float:
        """How far the translation on show is behind the floor."""
        return max(self._shown_lag_s, self._spool.backlog_s)

    @property
    def is_live(self) -> bool:
        return self._source.live

    @property
    def heard_s(self) -> float:
        return self.captured_s - self._spool.backlog_s

    def prepare(self) -> None:
        self._engines.prepare(self.direction, self._source.live, self.domain)
        if self.speaking.is_on:
            self._engines.voice(self.direction.target, self._settings.voices.get(self.direction.target))
        if (self.speaking.is_on or self._stage.is_watched) and (notice := self._stage.screen.notice):
            self._listener.notice(notice)

    def translator(self, direction: Direction) -> Translator:
        return self._engines.translator(direction, domain=self.domain)

    def also_capture(self, source: Source, take: Callable[[Samples], None]) -> None:
        """Listen to a second source, for as long as the first, without interpreting it."""

        def capture() -> None:
            for block in source.blocks(self._capture_ended, self._listener.notice, self._start_s):
                take(np.zeros_like(block) if self.paused else block)

        self._extra_stages.append((capture, lambda: None))

    def run(self, start_s: float = 0) -> None:
        """Return when the source has ended, or after `stop`, with all that was heard translated."""
        self.prepare()
        self._start_s = self.captured_s = self.recent.end_s = start_s
        self._transcript.follow(self._follow)  # last, so that nothing goes out before it is stored
        for segment in self._transcript.segments():
            if not segment.target_final:
                self._follow(None, segment)
        stages = [*self._extra_stages, (self._capture, self._end_capture), (self._recognize, lambda: None)]
        threads = [threading.Thread(target=self._guard, args=s, name=s[0].__name__, daemon=True) for s in stages]
        self._listener.started()
        for thread in threads:
            thread.start()
        while any(thread.is_alive() for thread in threads) or not self._is_done():
            threads[-1].join(TICK_S) if threads[-1].is_alive() else time.sleep(TICK_S / 5)
            self.gate.tick()
        self.speaking.finish()
        self.settle()
        self._spool.close()
        if self._failure:
            raise self._failure

    def settle(self) -> None:
        """Wait until every change so far has had its effects."""
        for worker in (self.errands, self._translating, self._releasing):
            worker.wait()

    def stop(self) -> None:
        """Stop listening and speaking. What was heard is still finished."""
        self._stop.set()
        self.speaking.stopped = True

    def direct(self, direction: Direction | None) -> None:
        """None follows whichever language is spoken."""
        self._engines.translator_model(direction or self.direction.swapped())  # raises if there is none
        self.automatic, self._wanted = not direction, direction

    def in_a_gap(self, work: Callable[[], Result]) -> Future[Result]:
        """Work for the translator that must not delay the captions."""
        future: Future[Result] = Future()

        def job() -> None:
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

        self._translating.add(future, job, SPARE)
        return future

    def _is_done(self) -> bool:
        if not (self._translating.is_idle and self._releasing.is_idle):
            return False
        counting = self.gate.mode == "delayed" and self.gate.waiting()
        return self._stop.is_set() or (not counting and self._releasing.is_idle and self.speaking.is_idle)

    def _guard(self, work: Callable[[], None], done: Callable[[], None]) -> None:
        try:
            work()
        except BaseException as error:
            self._fail(error)
        finally:
            done()

    def _fail(self, error: BaseException) -> None:
        self._failure = self._failure or error
        self.stop()

    def _follow(self, old: Segment | None, new: Segment) -> None:
        if not old or (old.revision, old.settled_words) != (new.revision, new.settled_words):
            rank = URGENT if self._transcript.action else USUAL
            self._translating.add(new.id, partial(self._translate, new.id), rank)
        elif old.target != new.target and not (new.source_edited or new.target_edited):
            self._shown_lag_s = self.captured_s - new.target_end_s
        if not old or _for_the_audience(old) != _for_the_audience(new):
            self._consider(new.id)

    def _consider(self, segment_id: int) -> None:
        self._releasing.add(segment_id, partial(self.gate.consider, segment_id))

    def _capture(self) -> None:
        for block in self._source.blocks(self._stop, self._listener.notice, self._start_s):
            while not (self._source.live or self._stop.is_set() or self._spool.wait_for_room(FILE_AHEAD_S, 0.2)):
                pass
            block = np.zeros_like(block) if self.paused else block
            self.level = float(np.abs(block).max(initial=0))
            self.captured_s += len(block) / RATE
            self._spool.write(self._conditioner.process(block))
            self.recent.add(block)
            self._listener.captured(block)

    def _end_capture(self) -> None:
        self._spool.end()
        self._capture_ended.set()

    def _recognize(self) -> None:
        models = self._engines.recognizers(self._source.live)
        load = OverloadControl(len(models))
        whisper = self._engines.whisper(models[0])
        stream = WhisperStream(whisper, self.direction, self.automatic, self._spoken_since, self._start_s)
        self._listener.using("recognizer", models[0].name)
        while (block := self._spool.read(0.03 if stream.in_speech else 0.09, most_s=2)) is not None:
            if (wanted := self._wanted) and wanted != stream.codes:
                self._hear(stream.finish(), stream)
                stream.codes = self.direction = wanted
            behind_s = self._spool.backlog_s if self._source.live else 0
            stream.beam = BEAM if load.allows_beam(behind_s) else 1
            stream.automatic, stream.hotwords = self.automatic, self.hotwords
            stream.hears_echo = self._conditioner.has_echo
            self._hear(stream.push(block, previews=self._source.live and load.allows_previews(behind_s)), stream)
            model = models[load.rung(stream.position_s, behind_s)]
            if model.name != stream.whisper.name:
                self._listener.notice(f"Recognition is {behind_s:.0f} s behind; changing to {model.name}.")
                self._hear(stream.change_model(self._engines.whisper(model)), stream)
                self._listener.using("recognizer", model.name)
        self._hear(stream.finish(), stream)

    def _hear(self, reports: Iterable[Heard], stream: WhisperStream) -> None:
        for heard in reports:
            self.direction = Direction(*stream.codes)
            self.segmenter.hear(heard, self.direction)
            if heard.paused and heard.settled:
                if heard.foreign and not self._warned_foreign:
                    name = languages.language(self.direction.target).name
                    self._listener.notice(
                        f"At {heard.settled[0].start_s:.0f} s this sounds like {name}. Swap direction?"
                    )
                self._warned_foreign = heard.foreign

    def _translate(self, segment_id: int) -> None:
        segment = self._transcript[segment_id]  # as it is now, so that stale previews are skipped
        if (segment.target_final and not segment.wants_offer) or not (segment.source_final or self._source.live):
            return
        if (translator := self.translator(segment.direction)) not in self._translations:
            self._translations[translator] = TranslationPolicy(self.segmenter, translator, self.corrections)
            self._listener.using("translator", translator.name)
        self._translations[translator].terms = self.terms
        self._translations[translator].update(segment)

    def _starting(self, utterance: Utterance, output: Output) -> Callable[[Samples], None]:
        self._listener.speaking(utterance)
        if output.name == NULL or not self._source.hears_the_room:
            return lambda _: None
        self._said_aloud.append((self.captured_s + utterance.seconds + ECHO_TAIL_S, utterance.text))
        return self._conditioner.played

    def _spoken_since(self, since_s: float) -> str:
        return " ".join(text for until_s, text in self._said_aloud.copy() if until_s > since_s)


def _for_the_audience(segment: Segment) -> tuple[object, ...]:
    return segment.source, segment.target, segment.target_final, segment.is_kept, segment.released, segment.held
