"""Decides when a segment goes to the audience, and holds back what the safety check flags.

This is the only way out: nothing else gives text to the stage or to the voice's queue.
"""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.live.stage import Caption, Stage
from workstation.live.threads import Worker
from workstation.live.voice_queue import VoiceQueue
from workstation.safety import PRIVACY, Violation, personal_data
from workstation.text import languages
from workstation.text.languages import SENTENCE_ENDS
from workstation.transcript.segments import SIDES, Segment
from workstation.transcript.transcript import Change, Transcript

ReleaseMode = Literal["automatic", "delayed", "manual"]
CONTEXT_CLAUSES = 2
NUMBER_PARTS, NUMBER_PAUSE_S = 6, 3.0  # a long number may be said in so many segments, with such pauses between


class ReleaseGate:
    """Safe to use from any thread. The safety check runs on `worker`."""

    def __init__(
        self, transcript: Transcript, stage: Stage, voice: VoiceQueue, worker: Worker, clock: Callable[[], float]
    ) -> None:
        self.worker = worker
        self.mode: ReleaseMode = "automatic"
        self.editing: int | None = None  # the segment whose countdown stands still
        self._transcript, self._stage, self._voice, self._clock = transcript, stage, voice, clock
        self._delay_s = 3.0
        self._lock = threading.Lock()
        self._countdowns: dict[int, float] = {}  # the seconds left for each segment that waits
        self._ticked_at_s = clock()
        self._shown_as_final: dict[int, bool] = {}  # for each caption on the stage
        self._to_repeat: set[int] = set()
        self._let_through: dict[int, tuple[str, str]] = {}  # the texts that a person released in spite of the check

    def follow(self, change: Change) -> None:
        if not change.old or _for_the_audience(change.old) != _for_the_audience(change.new):
            self._schedule(change.new.id)

    def set_mode(self, mode: ReleaseMode, delay_s: float) -> None:
        with self._lock:
            self._delay_s = delay_s
            if mode == self.mode:
                return
            self.mode, self._countdowns = mode, dict.fromkeys(self._countdowns, delay_s)
            previews = [segment_id for segment_id, final in self._shown_as_final.copy().items() if not final]
            affected = [*self._countdowns, *previews]
        for segment_id in affected:
            self._schedule(segment_id)

    def waiting(self) -> dict[int, float]:
        """The segments that are ready and not released, in order, each with the seconds left of its countdown."""
        with self._lock:
            return dict(sorted(self._countdowns.items(), key=lambda item: self._transcript[item[0]].order))

    def release(self, through: int | None = None) -> int:
        with self._transcript.lock:
            waiting = [self._transcript[segment_id] for segment_id in self.waiting()]
            ready = [segment for segment in waiting if _is_ready(segment) and not segment.released]
            chosen = ready[:1] if through is None else [s for s in ready if s.order <= self._transcript[through].order]
            for segment in chosen:
                self._transcript.put(replace(segment, released=True))
            return len(chosen)

    def let_through(self, segment_id: int) -> None:
        with self._transcript.lock:
            segment = self._transcript[segment_id]
            self._let_through[segment_id] = segment.source, segment.target
            self._transcript.put(replace(segment, held="", released=True))

    def say_again(self, segment_id: int) -> None:
        """It passes the safety check first, like everything else: it may have had no audience the first time."""
        segment = self._transcript[segment_id]
        if not self._voice.is_on:
            raise WorkstationError("The voice is off.")
        if segment.held or not (_is_ready(segment) and segment.released):
            raise WorkstationError("Only a released segment can be spoken.")
        self._to_repeat.add(segment_id)
        self._schedule(segment_id)

    def tick(self) -> None:
        """Run the countdowns, and release the segments whose time has come."""
        with self._transcript.lock:
            now_s, due = self._clock(), None
            passed_s, self._ticked_at_s = now_s - self._ticked_at_s, now_s
            if self.mode != "delayed":
                return
            with self._lock:
                for segment_id in self._countdowns.keys() - {self.editing}:
                    self._countdowns[segment_id] -= passed_s
            for segment_id, left_s in self.waiting().items():
                if left_s > 0 or segment_id == self.editing or not self._transcript[segment_id].target_final:
                    break  # those after it keep their turn
                due = segment_id
            if due is not None:
                self.release(due)

    def _schedule(self, segment_id: int) -> None:
        self.worker.add(partial(self._update_audience, segment_id), segment_id)

    def _goes_out(self, segment: Segment) -> bool:
        return segment.released or self.mode == "automatic"

    def _update_audience(self, segment_id: int) -> None:
        segment = self._transcript[segment_id]
        has_audience = segment.is_kept and (self._stage.is_watched or self._voice.is_on)
        needs_check = (has_audience and (self._goes_out(segment) or segment.target_final)) or bool(segment.held)
        hold = self._hold_reason(segment) if needs_check else ""
        with self._transcript.lock:
            if self._transcript[segment_id] is not segment:  # it changed during the check
                self._schedule(segment_id)
                if segment.source_final or not self._transcript[segment_id].is_kept:
                    return  # only an outdated preview is still worth showing
            goes_out = self._goes_out(segment)
            self._update_countdown(segment, goes_out)
            if _is_ready(segment):
                self._transcript.put(replace(segment, held=hold, released=goes_out))
                again = segment_id in self._to_repeat
                self._to_repeat.discard(segment_id)
                self._voice.follow(self._transcript[segment_id], goes_out and needs_check and not hold, again)
            elif not segment.is_kept or segment.source_edited:
                self._voice.follow(segment, allowed=False)
            self._show(segment, goes_out and needs_check and has_audience, withheld=bool(hold))

    def _update_countdown(self, segment: Segment, goes_out: bool) -> None:
        with self._lock:
            if goes_out or not segment.is_kept:
                self._countdowns.pop(segment.id, None)
            elif segment.target_final:
                self._countdowns.setdefault(segment.id, self._delay_s)
            elif segment.id in self._countdowns:  # its new translation gets a whole countdown
                self._countdowns[segment.id] = self._delay_s

    def _show(self, segment: Segment, goes_out: bool, withheld: bool) -> None:
        empty = Caption(segment.id, segment.order, segment.direction, segment.start_s)
        empty = replace(empty, final=segment.target_final, opens_sentence=segment.opens_sentence)
        has_final_caption = segment.is_kept and self._shown_as_final.get(segment.id) and self._stage.is_watched
        if has_final_caption and not (goes_out and segment.target_final):
            return  # a released caption stays until its corrected version is ready
        if not goes_out:
            if self._shown_as_final.pop(segment.id, None) is not None:
                self._stage.show(empty)
        elif segment.source_final or not personal_data.may_be_coming(segment.source):
            self._shown_as_final[segment.id] = segment.target_final
            with_text = replace(empty, source=segment.source, target=segment.target)
            self._stage.show(replace(empty, withheld=True) if withheld else with_text)

    def _hold_reason(self, segment: Segment) -> str:
        if self._let_through.get(segment.id) == (segment.source, segment.target):
            return ""
        return self._check_spread_number(segment) or self._check_sentence(segment)

    def _check_sentence(self, segment: Segment) -> str:
        """Harm may lie in the sentence so far, or only in the clause alone."""
        earlier = self._transcript.sentence_before(segment, CONTEXT_CLAUSES)
        earlier = [clause for clause in earlier if clause.id not in self._let_through]
        for clauses in ([*earlier, segment], [segment]) if earlier else ([segment],):
            for side in SIDES:
                text = languages.join([clause.text(side) for clause in clauses], segment.language(side))
                is_fragment = len(clauses) <= len(earlier)
                is_machine_translation = side == "target" and not segment.target_edited
                if text and (violation := self._stage.safety_check.check(text, is_fragment or is_machine_translation)):
                    return _described(violation)
        return ""

    def _check_spread_number(self, segment: Segment) -> str:
        """People pause between the groups of a number, and each pause can end a segment and its sentence."""
        parts = [segment]
        while len(parts) < NUMBER_PARTS and personal_data.opens_with_digits(parts[0].source):
            earlier = self._transcript.kept_before(parts[0])
            if not earlier or parts[0].start_s - earlier.end_s > NUMBER_PAUSE_S or earlier.id in self._let_through:
                break
            if earlier.held.startswith(tr(PRIVACY)):
                return earlier.held
            parts.insert(0, earlier)
        text = " ".join(part.source.rstrip(SENTENCE_ENDS) for part in parts)
        if len(parts) > 1 and personal_data.find(text.lower()) and (violation := self._stage.safety_check.check(text)):
            return _described(violation)
        return ""


def _described(violation: Violation) -> str:
    return tr("{category}: {reason}", category=tr(violation.category), reason=violation.reason)


def _is_ready(segment: Segment) -> bool:
    return segment.is_kept and segment.target_final


def _for_the_audience(segment: Segment) -> tuple[object, ...]:
    return segment.source, segment.target, segment.target_final, segment.is_kept, segment.released, segment.held
