"""The voice's queue: released segments wait here, in order, and can still be changed until they are said."""

import bisect
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from workstation.audio import Samples
from workstation.audio.outputs import NULL, Output
from workstation.base import log
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.glossary.matching import Terms
from workstation.live.stage import Stage
from workstation.live.threads import Worker
from workstation.speech import VOICE_RATE, pieces
from workstation.speech.narration import Narrator
from workstation.speech.pacing import Pacing
from workstation.speech.pieces import Piece
from workstation.speech.tuning import USUAL_TUNING, VoiceTuning
from workstation.speech.utterance import Utterance
from workstation.speech.voices import Voice
from workstation.text import wording
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Transcript

SYNTHESIZED_AHEAD = 2  # pieces
_FRONT = -math.inf  # the order of a segment that a person asked to hear again


@dataclass(eq=False)
class _QueuedPiece:
    order: float
    piece: Piece
    queued_at_s: float
    utterance: Utterance | None = None  # once it is synthesized


class VoiceQueue:
    """Safe to use from any thread."""

    def __init__(
        self,
        transcript: Transcript,
        stage: Stage,
        voice: Callable[[str], Voice],
        terms: Callable[[], Terms],
        starting: Callable[[Utterance, Output], Callable[[Samples], None]],
        notice: Callable[[str], None],
        worker: Callable[[str], Worker],
        tuning: VoiceTuning = USUAL_TUNING,
    ) -> None:
        """`starting` is told of each utterance, and returns a function that is given its sound as it plays."""
        self.output: Output | None = None
        self.muted = self.stopped = False
        self.keeps_up = True  # with a live speaker; a file that is not paced waits for the voice
        self._transcript, self._stage, self._voice, self._terms = transcript, stage, voice, terms
        self._starting, self._notice = starting, notice
        self._narrator, self._pacing, self._silent_output = Narrator(tuning), Pacing(tuning), Output(NULL)
        self._synthesizer, self._player = worker("synthesize"), worker("play")
        self._lock = threading.RLock()
        self._queue: list[_QueuedPiece] = []
        self._playing: _QueuedPiece | None = None
        self._playing_until_s = 0.0
        self._open_output: Output | None = None
        self._queued_text: dict[int, str] = {}  # the translation that each segment's pieces were cut from
        self._said_text: dict[int, str] = {}  # as much of each segment as has begun to play

    @property
    def is_on(self) -> bool:
        return bool(self.output or self._stage.wants_voice) and not (self.muted or self.stopped)

    @property
    def is_idle(self) -> bool:
        return not self._queue and self._synthesizer.is_idle and self._player.is_idle

    @property
    def backlog_s(self) -> float:
        return sum(queued.piece.estimated_s for queued in self._queue.copy())

    def follow(self, segment: Segment, allowed: bool, again: bool = False) -> None:
        """Say what is left of a segment if it is `allowed` out, in place of whatever was queued for it.

        `again` says all of it, before anything else that waits.
        """
        with self._transcript.lock, self._lock:
            if allowed and not again and self._queued_text.get(segment.id) == segment.target:
                return
            self._withdraw(segment.id, cut_off=again or bool(segment.held) or not segment.is_kept)
            if again:
                self._said_text.pop(segment.id, None)
            if not self.is_on and segment.released and not segment.held:
                self._transcript.mark_spoken(segment.id)
            elif allowed and (again or not segment.spoken):
                self._queued_text[segment.id] = segment.target
                unsaid = replace(segment, target=self._unsaid_text(segment))
                self._add(_FRONT if again else segment.order, pieces.cut(unsaid))

    def skip(self) -> int:
        with self._transcript.lock, self._lock:
            skipped = {queued.piece.segment_id for queued in (self._playing, *self._queue) if queued}
            self._queue, self._playing = [], None
            for segment_id in skipped:
                self._transcript.mark_spoken(segment_id)
            return len(skipped)

    def finish(self) -> None:
        self.stopped = True
        self.skip()
        for worker in (self._synthesizer, self._player, self._synthesizer):  # each may wake the other
            worker.wait()
        if self._open_output:
            self._open_output.close()

    def _is_all_said(self, segment_id: int) -> bool:
        has_more = any(queued.piece.segment_id == segment_id for queued in self._queue.copy())
        return not has_more and segment_id in self._queued_text

    def _unsaid_text(self, segment: Segment) -> str:
        text, language = segment.target, segment.direction.target
        if not (said := self._said_text.get(segment.id)):
            return text
        edges = [0, *(start for start, _ in wording.words(text, language)[1:]), len(text)]
        return text[edges[wording.covered(said, [text[start:end] for start, end in pairwise(edges)], language)] :]

    def _withdraw(self, segment_id: int, cut_off: bool) -> None:
        self._queued_text.pop(segment_id, None)
        self._queue = [queued for queued in self._queue if queued.piece.segment_id != segment_id]
        if cut_off and self._playing and self._playing.piece.segment_id == segment_id:
            self._playing = None
        self._wake_workers()

    def _add(self, order: float, parts: list[Piece]) -> None:
        for piece in parts:
            bisect.insort(self._queue, _QueuedPiece(order, piece, time.monotonic()), key=lambda queued: queued.order)
        self._wake_workers()

    def _next_to_synthesize(self) -> _QueuedPiece | None:
        return next((queued for queued in self._queue[:SYNTHESIZED_AHEAD] if not queued.utterance), None)

    def _wake_workers(self) -> None:
        with self._lock:
            if self._next_to_synthesize():
                self._synthesizer.add(self._synthesize, key="next")
            if self._queue and self._queue[0].utterance:
                self._player.add(self._play, key="next")

    def _synthesize(self) -> None:
        if not self.is_on:
            self.skip()
        with self._lock:
            if not (queued := self._next_to_synthesize()):
                return
            piece = queued.piece
            if (backlog_s := self._backlog_for(queued)) is None:
                self._withdraw(piece.segment_id, cut_off=False)
                self._narrator.mark_gap()
        if backlog_s is None:
            self._transcript.mark_spoken(piece.segment_id)
            self._notice(tr("Segment {id} was not spoken: the voice was too far behind.", id=piece.segment_id))
            return
        try:
            queued.utterance = self._narrator.render(self._voice(piece.language), piece, backlog_s, self._terms())
        except Exception as error:  # whatever a voice makes of odd text, the captions go on
            log.record_exception(error)
            with self._lock:
                self._queue = [other for other in self._queue if other is not queued]
            self._notice(tr("Segment {id} was not spoken: {cause}", id=piece.segment_id, cause=error))
        self._wake_workers()

    def _backlog_for(self, queued: _QueuedPiece) -> float | None:
        """The backlog that the piece should hurry for. None if it is too late to be said at all."""
        now_s, index = time.monotonic(), self._queue.index(queued)
        later = [other.piece for other in self._queue[index + 1 :]]
        if not self.keeps_up or queued.order == _FRONT:
            return self._pacing.backlog_s(queued.piece, 0, 0, later) or 0
        ahead_s = max(0, self._playing_until_s - now_s) if self._playing else 0
        ahead_s += sum(other.utterance.seconds for other in self._queue[:index] if other.utterance)
        return self._pacing.backlog_s(queued.piece, now_s - queued.queued_at_s, ahead_s, later)

    def _play(self) -> None:
        if not self.is_on:
            self.skip()
        with self._lock:
            if not (self._queue and (utterance := self._queue[0].utterance)):
                return
            self._playing = queued = self._queue.pop(0)
            segment_id, self._playing_until_s = queued.piece.segment_id, time.monotonic() + utterance.seconds
            self._said_text[segment_id] = f"{self._said_text.get(segment_id, '')} {queued.piece.text}"
        self._wake_workers()
        output = self.output or self._silent_output
        if self._open_output and self._open_output is not output:
            self._open_output.close()
        self._open_output = output

        def is_wanted() -> bool:
            return self._playing is queued and self.is_on and output is (self.output or self._silent_output)

        try:
            self._stage.play(utterance, output.delay_s)
            output.play(utterance.samples, VOICE_RATE, is_wanted, self._starting(utterance, output))
        except WorkstationError as error:
            self._notice(tr("Segment {id} was not spoken. {cause}", id=segment_id, cause=error))
            self._transcript.mark_spoken(segment_id)
        if not is_wanted():
            self._stage.play(None)
        elif self._is_all_said(segment_id):
            self._transcript.mark_spoken(segment_id)
        self._playing = None
