"""Captures the floor's audio, and recognizes it."""

import threading
from collections import deque
from collections.abc import Callable, Iterable

import numpy as np

from workstation.audio import RATE, Samples
from workstation.audio.conditioning import Conditioner
from workstation.audio.outputs import NULL, Output
from workstation.audio.recent import Recent
from workstation.audio.sources import Source
from workstation.audio.spool import Spool
from workstation.base import paths
from workstation.base.messages import tr
from workstation.engines.loading import Engines
from workstation.live.options import SessionOptions
from workstation.live.overload import OverloadControl
from workstation.live.segmenter import Segmenter
from workstation.live.storage import MeetingStorage
from workstation.live.terms import MeetingTerms
from workstation.recognition.protocol import Conditions, Effort, Heard
from workstation.speech.utterance import Utterance
from workstation.text import languages
from workstation.text.languages import Direction

FILE_AHEAD_S = 20  # how far a file is read ahead of the recognizer
ECHO_TAIL_S = 0.5


class Listener:
    """`capture` and `recognize` each run on a thread of their own, with a spool of audio between them."""

    def __init__(
        self,
        options: SessionOptions,
        engines: Engines,
        segmenter: Segmenter,
        terms: MeetingTerms,
        storage: MeetingStorage,
    ) -> None:
        self.direction = options.direction  # as it is being heard
        self.paused = False  # off the record: silence takes the place of all that is captured
        self.level = self.captured_s = 0.0
        self.recent = Recent()
        self.stopping = threading.Event()
        self._options, self._engines, self._segmenter = options, engines, segmenter
        self._terms, self._storage = terms, storage
        self._chosen: Direction | None = None if options.automatic else options.direction
        self._conditioner = Conditioner(options.settings.reduce_noise, options.settings.cancel_echo)
        self._spool = Spool(paths.home())
        self._capture_ended = threading.Event()
        self._start_s = 0.0
        self._own_speech: deque[tuple[float, str]] = deque(maxlen=20)  # when each text's echo will have died away
        self._warned_foreign = False

    @property
    def backlog_s(self) -> float:
        return self._spool.backlog_s

    def start_clock(self, start_s: float) -> None:
        self._start_s = self.captured_s = self.recent.end_s = start_s

    def set_direction(self, direction: Direction | None) -> None:
        """None follows whichever language is spoken."""
        self._chosen = direction

    def capture(self) -> None:
        source = self._options.source
        try:
            for block in self._blocks(source, self.stopping):
                while not (source.live or self.stopping.is_set() or self._spool.wait_for_room(FILE_AHEAD_S, 0.2)):
                    pass
                self.level = float(np.abs(block).max(initial=0))
                self.captured_s += len(block) / RATE
                self._spool.write(self._conditioner.process(block))
                self.recent.add(block)
                self._storage.record("floor", block)
        finally:
            self._spool.end()
            self._capture_ended.set()

    def capture_interpreter(self) -> None:
        """For as long as the floor is captured. It is only recorded."""
        if self._options.interpreter:
            for block in self._blocks(self._options.interpreter, self._capture_ended):
                self._storage.record("interpreter", block)

    def recognize(self) -> None:
        is_live = self._options.source.live
        models = self._engines.recognizers(is_live)
        overload = OverloadControl(len(models), self._options.overload_tuning)
        model = models[0]
        stream = self._engines.recognizer(model).stream(self.direction, self._start_s)
        self._storage.note_use("recognizer", model.name)
        while (block := self._spool.read(0.03 if stream.in_speech else 0.09, most_s=2)) is not None:
            behind_s = self.backlog_s if is_live else 0
            conditions = self._conditions(overload.effort(behind_s) if is_live else Effort.BEST_FINALS)
            self._hear(stream.push(block, conditions))
            if not conditions.automatic:
                self.direction = conditions.direction
            if (wanted := models[overload.model_index(stream.position_s, behind_s)]) is not model:
                model = wanted
                self._storage.notice(
                    tr("Recognition is {seconds:.0f} s behind; changing to {name}.", seconds=behind_s, name=model.name)
                )
                recognizer = self._engines.recognizer(model)
                if not stream.hand_over(recognizer):
                    self._hear(stream.finish())
                    stream = recognizer.stream(self.direction, stream.position_s)
                self._storage.note_use("recognizer", model.name)
        self._hear(stream.finish())

    def expect_echo(self, utterance: Utterance, output: Output) -> Callable[[Samples], None]:
        """Our voice is about to say this. Returns the function that must be given its sound as it plays."""
        if output.name == NULL or not self._options.source.hears_the_room:
            return lambda samples: None
        self._own_speech.append((self.captured_s + utterance.seconds + ECHO_TAIL_S, utterance.text))
        return self._conditioner.played

    def close(self) -> None:
        self._spool.close()

    def _blocks(self, source: Source, stop: threading.Event) -> Iterable[Samples]:
        for block in source.blocks(stop, self._storage.notice, self._start_s):
            yield np.zeros_like(block) if self.paused else block

    def _conditions(self, effort: Effort) -> Conditions:
        def own_speech_since(since_s: float) -> str:
            return " ".join(text for until_s, text in self._own_speech.copy() if until_s > since_s)

        chosen, has_echo = self._chosen, self._conditioner.has_echo
        return Conditions(
            chosen or self.direction, not chosen, effort, self._terms.hotwords, own_speech_since, has_echo
        )

    def _hear(self, reports: Iterable[Heard]) -> None:
        for heard in reports:
            self.direction = heard.direction
            self._segmenter.hear(heard)
            if heard.paused and heard.settled:
                if heard.foreign and not self._warned_foreign:
                    question = tr("At {seconds:.0f} s this sounds like {language}. Swap direction?")
                    language = tr(languages.language(heard.direction.target).name)
                    self._storage.notice(question.format(seconds=heard.settled[0].start_s, language=language))
                self._warned_foreign = heard.foreign
