"""One interpretation from start to end. This module owns the threads and queues; the stages know of none.

capture → spool → recognition → transcript → translation → transcript → synthesis → playback
"""

import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from workstation import languages, paths
from workstation.audio import RATE, Samples
from workstation.audio.conditioning import Conditioner
from workstation.audio.outputs import NULL, Output
from workstation.audio.sources import Source
from workstation.audio.spool import Spool
from workstation.engines import Engines
from workstation.errors import WorkstationError
from workstation.languages import Direction
from workstation.recognition.load import Load
from workstation.recognition.stream import BEAM, Stream
from workstation.recognition.words import Heard
from workstation.speech import VOICE_RATE, pieces
from workstation.speech.pieces import Piece
from workstation.transcript import Segment, Transcript
from workstation.translation.live import LiveTranslation

FILE_AHEAD_S = 20  # how far a file is read ahead of the recognizer
ECHO_TAIL_S = 0.5


@dataclass
class Listener:
    """Called from the pipeline's threads."""

    started: Callable[[], None]
    notice: Callable[[str], None]
    speaking: Callable[[Piece, Samples], None]
    using: Callable[[str, str], None]  # a role, and the model that now has it
    captured: Callable[[Samples], None]


class Interpretation:
    def __init__(
        self,
        source: Source,
        engines: Engines,
        transcript: Transcript,
        direction: Direction,
        listener: Listener,
        automatic: bool = False,
        reduce_noise: bool = False,
    ) -> None:
        self.direction = direction
        self.output: Output | None = None  # the voice is on while there is one; may be set at any time
        self.level = 0.0  # the latest block's peak
        self.captured_s = 0.0
        self._source, self._engines, self._transcript, self._listener = source, engines, transcript, listener
        self._automatic = automatic
        self._conditioner = Conditioner(reduce_noise)
        self._spool = Spool(paths.home())
        self._stop, self._swap = threading.Event(), threading.Event()
        self._capture_ended = threading.Event()
        self._extra_stages: list[tuple[Callable[[], None], Callable[[], None]]] = []
        self._start_s = 0.0
        self._failure: BaseException | None = None
        self._shown_lag_s = 0.0
        self._said_aloud: deque[tuple[float, str]] = deque(maxlen=20)  # each until a time on the floor's clock
        self._warned_foreign = False
        # The first two hold only what the transcript holds anyway; sound waits in the bounded third.
        self._to_translate: queue.SimpleQueue[int | None] = queue.SimpleQueue()
        self._to_say: queue.Queue[Piece | None] = queue.Queue()
        self._to_play: queue.Queue[tuple[Piece, Samples] | None] = queue.Queue(2)
        self._unspoken: set[Piece] = set()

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
        self._engines.prepare(self.direction, self._source.live)
        if self.output:
            self._engines.voice(self.direction.target)

    def also_capture(self, source: Source, take: Callable[[Samples], None]) -> None:
        """Listen to a second source, for as long as the first, without interpreting it."""

        def capture() -> None:
            for block in source.blocks(self._capture_ended, self._listener.notice, self._start_s):
                take(block)

        self._extra_stages.append((capture, lambda: None))

    def run(self, start_s: float = 0) -> None:
        """Return when the source has ended, or after `stop`, with all that was heard translated."""
        self.prepare()
        self._start_s = self.captured_s = start_s
        self._transcript.follow(self._follow)  # last, so that nothing is spoken before it is stored
        stages = [
            *self._extra_stages,
            (self._capture, self._end_capture),
            (self._recognize, lambda: self._to_translate.put(None)),
            (self._translate, lambda: self._to_say.put(None)),
            (self._synthesize, lambda: self._to_play.put(None)),
            (self._play, lambda: None),
        ]
        threads = [threading.Thread(target=self._guard, args=s, name=s[0].__name__, daemon=True) for s in stages]
        self._listener.started()
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self._spool.close()
        if self._failure:
            raise self._failure

    def stop(self) -> None:
        """Stop listening and speaking. What was heard is still finished."""
        self._stop.set()

    def swap(self) -> None:
        self._engines.translator_model(self.direction.swapped())  # raises if there is none
        self._swap.set()

    def _guard(self, work: Callable[[], None], done: Callable[[], None]) -> None:
        try:
            work()
        except BaseException as error:
            self._failure = self._failure or error
            self.stop()
        finally:
            done()

    def _follow(self, old: Segment | None, new: Segment) -> None:
        if not old or (old.revision, old.settled_words) != (new.revision, new.settled_words):
            self._to_translate.put(new.id)
        elif (old.target, old.target_final) != (new.target, new.target_final):
            self._shown_lag_s = self.captured_s - new.target_end_s
            if new.target_final and self.output:
                for piece in pieces.cut(new):
                    self._unspoken.add(piece)
                    self._to_say.put(piece)

    def _capture(self) -> None:
        for block in self._source.blocks(self._stop, self._listener.notice, self._start_s):
            while not (self._source.live or self._stop.is_set() or self._spool.wait_for_room(FILE_AHEAD_S, 0.2)):
                pass
            self.level = float(np.abs(block).max(initial=0))
            self.captured_s += len(block) / RATE
            self._spool.write(self._conditioner.process(block))
            self._listener.captured(block)

    def _end_capture(self) -> None:
        self._spool.end()
        self._capture_ended.set()

    def _recognize(self) -> None:
        models = self._engines.recognizers(self._source.live)
        load = Load(len(models))
        stream = Stream(self._engines.whisper(models[0]), self.direction, self._automatic, self._spoken_since)
        stream.position_s = self._start_s
        self._listener.using("recognizer", models[0].name)
        while (block := self._spool.read(0.03 if stream.in_speech else 0.09, most_s=2)) is not None:
            if self._swap.is_set():
                self._swap.clear()
                self._hear(stream.finish(), stream)
                stream.codes = self.direction = self.direction.swapped()
            behind_s = self._spool.backlog_s if self._source.live else 0
            stream.beam = BEAM if load.allows_beam(behind_s) else 1
            self._hear(stream.push(block, previews=self._source.live and load.allows_previews(behind_s)), stream)
            model = models[load.rung(stream.position_s, behind_s)]
            if model.name != stream.whisper.name:
                self._listener.notice(f"Recognition is {behind_s:.0f} s behind; changing to {model.name}.")
                self._hear(stream.change_model(self._engines.whisper(model)), stream)
                self._listener.using("recognizer", model.name)
        self._hear(stream.finish(), stream)

    def _hear(self, reports: Iterable[Heard], stream: Stream) -> None:
        for heard in reports:
            self.direction = Direction(*stream.codes)
            self._transcript.hear(heard, self.direction)
            if heard.paused and heard.settled:
                if heard.foreign and not self._warned_foreign:
                    name = languages.language(self.direction.target).name
                    self._listener.notice(
                        f"At {heard.settled[0].start_s:.0f} s this sounds like {name}. Swap direction?"
                    )
                self._warned_foreign = heard.foreign

    def _translate(self) -> None:
        directions: dict[Direction, LiveTranslation] = {}
        seen: Segment | None = None
        while (segment_id := self._to_translate.get()) is not None:
            segment = self._transcript[segment_id]  # as it is now, so that stale previews are skipped
            if segment.target_final or segment is seen:
                continue
            if segment.direction not in directions:
                translator = self._engines.translator(segment.direction)
                directions[segment.direction] = LiveTranslation(self._transcript, translator)
                self._listener.using("translator", translator.name)
            if segment.source_final or self._source.live:
                directions[segment.direction].update(segment)
            seen = segment

    def _synthesize(self) -> None:
        while (piece := self._to_say.get()) is not None:
            if not self._wants_voice():
                self._unspoken.discard(piece)
                continue
            backlog_s = sum(other.estimated_s for other in self._unspoken.copy() - {piece})
            try:
                samples = self._engines.voice(piece.language).say(piece.text, pieces.speed_for(backlog_s))
                self._to_play.put((piece, pieces.shape(samples, piece)))
            except Exception as error:  # whatever a voice makes of odd text, the captions go on
                self._unspoken.discard(piece)
                self._listener.notice(f"Segment {piece.segment_id} was not spoken: {error}")

    def _play(self) -> None:
        output: Output | None = None
        while (item := self._to_play.get()) is not None:
            if output and output is not self.output:
                output.close()
            output = self.output
            try:
                if output and self._wants_voice():
                    self._play_piece(output, *item)
            except WorkstationError as error:
                self._listener.notice(f"Segment {item[0].segment_id} was not spoken. {error}")
            except Exception as error:  # keep emptying the queue, or synthesis would wait for ever
                self._failure = self._failure or error
                self.stop()
            self._unspoken.discard(item[0])
        if output:
            output.close()

    def _play_piece(self, output: Output, piece: Piece, samples: Samples) -> None:
        self._listener.speaking(piece, samples)
        audible = output.name != NULL and self._source.hears_the_room
        if audible:
            self._said_aloud.append((self.captured_s + len(samples) / VOICE_RATE + ECHO_TAIL_S, piece.text))
        output.play(samples, VOICE_RATE, self._wants_voice, self._conditioner.played if audible else lambda _: None)
        if piece.is_last and self._wants_voice():
            self._transcript.mark_spoken(piece.segment_id)

    def _wants_voice(self) -> bool:
        return self.output is not None and not self._stop.is_set()

    def _spoken_since(self, since_s: float) -> str:
        return " ".join(text for until_s, text in self._said_aloud.copy() if until_s > since_s)
