"""The voice's queue: released segments wait here, in order, and can still be changed until they are said."""

import bisect
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from workstation.audio import Samples
from workstation.audio.outputs import NULL, Output
from workstation.base.errors import WorkstationError
from workstation.glossary.matching import Terms
from workstation.live.stage import Stage
from workstation.live.worker import Worker
from workstation.speech import VOICE_RATE, pieces
from workstation.speech.narration import Narrator
from workstation.speech.pacing import Pacing
from workstation.speech.pieces import Piece
from workstation.speech.utterance import Utterance
from workstation.speech.voices import Voice
from workstation.text import wording
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Transcript

MADE_AHEAD = 2  # pieces


@dataclass(eq=False)
class _Line:
    order: float
    piece: Piece
    queued_s: float
    utterance: Utterance | None = None


class VoiceQueue:
    """Safe to use from any thread."""

    def __init__(
        self,
        transcript: Transcript,
        stage: Stage,
        voice: Callable[[str], Voice],
        starting: Callable[[Utterance, Output], Callable[[Samples], None]],
        notice: Callable[[str], None],
        failed: Callable[[BaseException], None],
    ) -> None:
        """`starting` hears of each utterance, and says who is to get its sound as it goes out."""
        self.output: Output | None = None  # may be set at any time
        self.terms = Terms()
        self.muted = self.stopped = False
        self.keeps_up = True  # with a speaker; a file that is not paced waits for the voice
        self._transcript, self._stage, self._voice = transcript, stage, voice
        self._starting, self._notice = starting, notice
        self._narrator, self._pacing, self._silent = Narrator(), Pacing(), Output(NULL)
        self._playing_until_s = 0.0
        self._maker, self._player = Worker("synthesize", failed), Worker("play", failed)
        self._lock = threading.RLock()
        self._lines: list[_Line] = []
        self._playing: _Line | None = None
        self._used: Output | None = None
        self._queued: dict[int, str] = {}  # the translation that each segment's lines were cut from
        self._said: dict[int, str] = {}  # what has begun to play of it
        self._passed: set[int] = set()  # their moment went by while the voice was off, muted or skipping

    @property
    def is_on(self) -> bool:
        return bool(self.output or self._stage.wants_voice) and not (self.muted or self.stopped)

    @property
    def is_idle(self) -> bool:
        return not self._lines and self._maker.is_idle and self._player.is_idle

    @property
    def backlog_s(self) -> float:
        return sum(line.piece.estimated_s for line in self._lines.copy())

    def follow(self, segment: Segment, allowed: bool) -> None:
        """Say what is left of a segment, in place of whatever was queued for it."""
        with self._lock:
            if allowed and self._queued.get(segment.id) == segment.target:
                return
            self._withdraw(segment.id, cut_off=bool(segment.held) or not segment.is_kept)
            if not self.is_on and segment.released and not segment.held:
                self._passed.add(segment.id)
            if allowed and not segment.spoken and segment.id not in self._passed:
                self._queued[segment.id] = segment.target
                self._add(segment.order, pieces.cut(replace(segment, target=self._unsaid(segment))))

    def say_again(self, segment: Segment) -> None:
        """Before anything else that waits."""
        if not self.is_on:
            raise WorkstationError("The voice is off.")
        if segment.held or not (segment.is_kept and segment.released and segment.target_final):
            raise WorkstationError("Only a released segment can be spoken.")
        with self._lock:
            self._withdraw(segment.id, cut_off=True)
            self._queued[segment.id], self._said[segment.id] = segment.target, ""
            self._passed.discard(segment.id)
            self._add(-1, pieces.cut(segment))

    def skip(self) -> int:
        """Drop what is playing and all that waits. Returns how many segments that was."""
        with self._lock:
            skipped = {line.piece.segment_id for line in (self._playing, *self._lines) if line}
            self._passed |= skipped
            self._lines, self._playing = [], None
            return len(skipped)

    def finish(self) -> None:
        self.stopped = True
        self.skip()
        for worker in (self._maker, self._player, self._maker):
            worker.wait()
        if self._used:
            self._used.close()

    def _is_all_said(self, segment_id: int) -> bool:
        waits = any(line.piece.segment_id == segment_id for line in self._lines.copy())
        return not waits and segment_id in self._queued and segment_id not in self._passed

    def _unsaid(self, segment: Segment) -> str:
        text, code = segment.target, segment.direction.target
        if not (said := self._said.get(segment.id)):
            return text
        edges = [0, *(start for start, _ in wording.words(text, code)[1:]), len(text)]
        return text[edges[wording.covered(said, [text[a:b] for a, b in pairwise(edges)], code)] :]

    def _withdraw(self, segment_id: int, cut_off: bool) -> None:
        self._queued.pop(segment_id, None)
        self._lines = [line for line in self._lines if line.piece.segment_id != segment_id]
        if cut_off and self._playing and self._playing.piece.segment_id == segment_id:
            self._playing = None
        self._wake()

    def _add(self, order: float, parts: list[Piece]) -> None:
        for piece in parts:
            bisect.insort(self._lines, _Line(order, piece, time.monotonic()), key=lambda line: line.order)
        self._wake()

    def _wake(self) -> None:
        with self._lock:
            if any(not line.utterance for line in self._lines[:MADE_AHEAD]):
                self._maker.add(None, self._make)
            if self._lines and self._lines[0].utterance:
                self._player.add(None, self._play)

    def _make(self) -> None:
        with self._lock:
            if not self.is_on:
                self.skip()
            if not (line := next((line for line in self._lines[:MADE_AHEAD] if not line.utterance), None)):
                return
            if (backlog_s := self._backlog_for(line)) is None:
                self._passed.add(line.piece.segment_id)
                self._withdraw(line.piece.segment_id, cut_off=False)
                self._narrator.mark_gap()
        if backlog_s is None:
            self._notice(f"Segment {line.piece.segment_id} was not spoken: the voice was too far behind.")
            return
        try:
            line.utterance = self._narrator.render(self._voice(line.piece.language), line.piece, backlog_s, self.terms)
        except Exception as error:  # whatever a voice makes of odd text, the captions go on
            with self._lock:
                self._lines = [other for other in self._lines if other is not line]
            self._notice(f"Segment {line.piece.segment_id} was not spoken: {error}")
        self._wake()

    def _backlog_for(self, line: _Line) -> float | None:
        now, at = time.monotonic(), self._lines.index(line)
        behind = [other.piece for other in self._lines[at + 1 :]]
        if not self.keeps_up or line.order < 0:
            return self._pacing.backlog_s(line.piece, 0, 0, behind) or 0
        ahead_s = max(0, self._playing_until_s - now) if self._playing else 0
        ahead_s += sum(other.utterance.seconds for other in self._lines[:at] if other.utterance)
        return self._pacing.backlog_s(line.piece, now - line.queued_s, ahead_s, behind)

    def _play(self) -> None:
        with self._lock:
            if not self.is_on:
                self.skip()
            if not (self._lines and (utterance := self._lines[0].utterance)):
                return
            self._playing = line = self._lines.pop(0)
            number, self._playing_until_s = line.piece.segment_id, time.monotonic() + utterance.seconds
            self._said[number] = f"{self._said.get(number, '')} {line.piece.text}"
        self._wake()
        output = self.output or self._silent
        if self._used and self._used is not output:
            self._used.close()
        self._used = output

        def wanted() -> bool:
            return self._playing is line and self.is_on and output is (self.output or self._silent)

        try:
            self._stage.play(utterance, output.delay_s)
            output.play(utterance.samples, VOICE_RATE, wanted, self._starting(utterance, output))
        except WorkstationError as error:
            self._notice(f"Segment {number} was not spoken. {error}")
            self._passed.add(number)
        if not wanted():
            self._stage.play(None)
        elif self._is_all_said(number):
            self._transcript.mark_spoken(number)
        self._playing = None
