"""Decides when a segment goes to the audience, and holds back what the safety check flags."""

import re
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from workstation.live.stage import Caption, Stage
from workstation.safety import PRIVACY, personal_data
from workstation.text import languages
from workstation.text.languages import SENTENCE_ENDS
from workstation.transcript.segments import SIDES, Segment
from workstation.transcript.transcript import Transcript

Mode = Literal["automatic", "delayed", "manual"]
CONTEXT_CLAUSES = 2
NUMBER_PARTS, NUMBER_PAUSE_S = 6, 3.0
_OPEN_NUMBER = re.compile(r"(?:[\d零一二三四五六七八九幺][ ,，-]*){5}$")  # it may yet become a phone or card number


class ReleaseGate:
    """`consider` and `tick` belong to one thread at a time; the rest may be called from any."""

    def __init__(
        self,
        transcript: Transcript,
        stage: Stage,
        clock: Callable[[], float],
        again: Callable[[int], None],
        voice: Callable[[Segment, bool], None],
        is_heard: Callable[[], bool],
    ) -> None:
        """`again` asks for a segment to be considered. `voice` is told whether a final segment may be spoken."""
        self.delay_s = 3.0
        self.editing: int | None = None  # its countdown stands still
        self._transcript, self._stage, self._clock = transcript, stage, clock
        self._again, self._voice, self._is_heard = again, voice, is_heard
        self._mode: Mode = "automatic"
        self._lock = threading.Lock()
        self._waiting: dict[int, float] = {}  # the seconds left of each countdown
        self._ticked_at = clock()
        self._shown: dict[int, bool] = {}  # whether each caption that went out was final
        self._cleared: dict[int, tuple[str, str]] = {}  # texts that a person let through

    @property
    def mode(self) -> Mode:
        return self._mode

    def set_mode(self, mode: Mode) -> None:
        with self._lock:
            self._mode, self._waiting = mode, dict.fromkeys(self._waiting, self.delay_s)
            unsettled = [*self._waiting, *(number for number, final in self._shown.copy().items() if not final)]
        for number in unsettled:
            self._again(number)

    def waiting(self) -> dict[int, float]:
        """The segments that are ready and not released, in order, each with the seconds left of its countdown."""
        with self._lock:
            return dict(sorted(self._waiting.items(), key=lambda item: self._transcript[item[0]].order))

    def release(self, through: int | None = None) -> int:
        """The oldest that waits, or all up to this one. Returns how many."""
        with self._transcript.lock:
            ready = [segment for number in self.waiting() if _is_ready(segment := self._transcript[number])]
            ready = [segment for segment in ready if not segment.released]
            chosen = ready[:1] if through is None else [s for s in ready if s.order <= self._transcript[through].order]
            for segment in chosen:
                self._transcript.put(replace(segment, released=True))
            return len(chosen)

    def let_through(self, segment_id: int) -> None:
        """These words go out although they were flagged."""
        with self._transcript.lock:
            segment = self._transcript[segment_id]
            self._cleared[segment_id] = segment.source, segment.target
            self._transcript.put(replace(segment, held="", released=True))

    def tick(self) -> None:
        with self._transcript.lock:
            self._count_down()

    def _count_down(self) -> None:
        now, due = self._clock(), None
        passed_s, self._ticked_at = now - self._ticked_at, now
        with self._lock:
            if self._mode != "delayed":
                return
            self._waiting = {n: left if n == self.editing else left - passed_s for n, left in self._waiting.items()}
        for number, left_s in self.waiting().items():
            if left_s > 0 or number == self.editing or not self._transcript[number].target_final:
                break  # those after it keep their turn
            due = number
        if due is not None:
            self.release(due)

    def consider(self, segment_id: int) -> None:
        """Bring the audience up to date with a segment."""
        segment = self._transcript[segment_id]
        goes_out = segment.released or self._mode == "automatic"
        screened = segment.is_kept and (self._stage.is_watched or self._is_heard())
        reason = self._reason(segment) if screened and (goes_out or segment.target_final) else ""
        with self._transcript.lock:
            if self._transcript[segment_id] is not segment:  # no words may go out unchecked
                self._again(segment_id)
                if segment.source_final or not self._transcript[segment_id].is_kept:
                    return
            goes_out = segment.released or self._mode == "automatic"  # the mode may have changed meanwhile
            self._keep_count(segment, goes_out)
            if _is_ready(segment):
                self._transcript.put(replace(segment, held=reason, released=goes_out))
                self._voice(segment, goes_out and not reason and screened)
            elif not segment.is_kept or segment.source_edited:
                self._voice(segment, False)
            self._show(segment, goes_out and screened, reason)

    def _keep_count(self, segment: Segment, goes_out: bool) -> None:
        with self._lock:
            if goes_out or not segment.is_kept:
                self._waiting.pop(segment.id, None)
            elif segment.target_final:
                self._waiting.setdefault(segment.id, self.delay_s)
            elif segment.id in self._waiting:  # its new translation gets a whole countdown
                self._waiting[segment.id] = self.delay_s

    def _show(self, segment: Segment, goes_out: bool, reason: str) -> None:
        caption = Caption(segment.id, segment.order, segment.direction, segment.start_s)
        caption = replace(caption, final=segment.target_final, opens_sentence=segment.opens_sentence)
        was_final = self._shown.get(segment.id)
        if segment.is_kept and was_final and self._stage.is_watched and not (goes_out and segment.target_final):
            return  # what was released stays until its successor is
        if not goes_out:
            if self._shown.pop(segment.id, None) is not None:
                self._stage.show(caption)
        elif segment.source_final or not _OPEN_NUMBER.search(segment.source):
            self._shown[segment.id] = segment.target_final
            words = replace(caption, source=segment.source, target=segment.target)
            self._stage.show(replace(caption, withheld=True) if reason else words)

    def _reason(self, segment: Segment) -> str:
        """Harm may lie in a clause alone, or only in the sentence so far."""
        if self._cleared.get(segment.id) == (segment.source, segment.target):
            return ""
        if spread := self._number_spread(segment):
            return spread
        before = [c for c in self._transcript.sentence_before(segment, CONTEXT_CLAUSES) if c.id not in self._cleared]
        for clauses in ([*before, segment], [segment])[: 1 + bool(before)]:
            for side in SIDES:
                text = languages.join([clause.text(side) for clause in clauses], segment.language(side))
                rough = len(clauses) <= len(before) or (side == "target" and not segment.target_edited)
                if text and (finding := self._stage.screen.check(text, rough)):
                    return f"{finding.category}: {finding.reason}"
        return ""

    def _number_spread(self, segment: Segment) -> str:
        """People pause between the groups of a number, and each pause can end a segment and its sentence."""
        parts = [segment]
        while len(parts) < NUMBER_PARTS and personal_data.opens_with_digits(parts[0].source):
            earlier = self._transcript.neighbour(parts[0], -1)
            if not earlier or parts[0].start_s - earlier.end_s > NUMBER_PAUSE_S or earlier.id in self._cleared:
                break
            if earlier.held.startswith(PRIVACY):
                return earlier.held
            parts.insert(0, earlier)
        texts = [part.source.rstrip(SENTENCE_ENDS) for part in parts]
        if len(parts) > 1 and personal_data.find(" ".join(texts).lower()):
            finding = self._stage.screen.check(" ".join(texts))  # which knows the allow list
            return f"{finding.category}: {finding.reason}" if finding else ""
        return ""


def _is_ready(segment: Segment) -> bool:
    return segment.is_kept and segment.target_final
