"""Puts the recognizer's words into the transcript's segments."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from workstation.recognition import cleanup
from workstation.recognition.protocol import Heard
from workstation.text import languages, wording
from workstation.text.languages import CLAUSE_ENDS, HAN, Direction
from workstation.transcript.flags import NOT_RECOGNIZED
from workstation.transcript.segments import UNRECOGNIZED, Segment
from workstation.transcript.transcript import Transcript
from workstation.transcript.words import Word, text_of


@dataclass(frozen=True)
class SegmenterTuning:
    shortest_clause_s: float = 1.0  # that a comma closes
    longest_clause_s: float = 9.0
    sentence_gap_s: float = 2.0  # after this much silence a new sentence begins, whatever the punctuation
    timing_slack_s: float = 0.3  # how far a word's start moves from one recognition pass to the next


class _Ending(NamedTuple):
    direction: Direction
    end_s: float
    text: str


class Segmenter:
    """Safe to use from any thread."""

    def __init__(self, transcript: Transcript, tuning: SegmenterTuning | None = None) -> None:
        self.transcript = transcript
        self.speaker = ""  # of the segments to come
        self._tuning = tuning or SegmenterTuning()
        self._open_id: int | None = None  # the segment that is growing
        self._previous: _Ending | None = None  # of the last segment with text
        self._settled: list[Word] = []
        self._unsettled: list[Word] = []
        self._frozen: list[Word] = []  # closed for a person before they settled, so they will be reported again

    def hear(self, heard: Heard) -> None:
        direction = heard.direction
        with self.transcript.lock:
            self._settled += heard.settled
            self._unsettled = heard.unsettled
            if self._frozen and not self._drop_frozen(heard.paused, direction.source):
                after_frozen = (self._settled + self._unsettled)[self._frozen_count(direction.source) :]
                self._write(direction, after_frozen, 0, final=False)
                return
            while count := self.first_break(self._settled, direction.source):
                self._close(count, direction)
            if heard.paused:
                self._close(len(self._settled), direction)
            else:
                self._write_open(direction)

    def first_break(self, words: Sequence[Word], language: str) -> int:
        """How many of these words make a finished sentence or clause; 0 if they do not yet."""
        for count, word in enumerate(words, 1):
            if word.text == UNRECOGNIZED:  # it is a segment of its own
                return max(1, count - 1)
            length_s = word.end_s - words[0].start_s
            following = words[count].text if count < len(words) else ""
            if languages.ends_sentence(text_of(words[:count]), language):
                return count
            is_spaced_out = language == "zh" and re.search(f"[{HAN}] [{HAN}]", word.text[-1:] + following[:2])
            has_comma = word.text.endswith(tuple(CLAUSE_ENDS)) or is_spaced_out
            if has_comma and length_s >= self._tuning.shortest_clause_s and count > 2:
                return count
            if length_s > self._tuning.longest_clause_s and count > 1:  # at the slowest break of the later half
                cuts = cleanup.possible_breaks(words[:count], language) or [count - 1]
                return max(cuts[len(cuts) // 2 :], key=lambda cut: words[cut].end_s - words[cut - 1].start_s)
        return 0

    def close_early(self, segment_id: int, count: int) -> Segment | None:
        """Make the first `count` settled words of the open segment a clause. None if it has closed since."""
        with self.transcript.lock:
            if self._open_id != segment_id:
                return None
            direction = self.transcript[segment_id].direction
            self._close(count, direction)
            self._write_open(direction)
            return self.transcript[segment_id]

    def freeze(self, segment_id: int) -> Segment:
        """Close a growing segment as it stands, for a person to edit. What is said next goes into a new one."""
        with self.transcript.lock:
            if self._open_id == segment_id:
                segment = self.transcript[segment_id]
                if not self._frozen:
                    self._settled = []
                self._frozen += segment.words[segment.settled_words :]
                self._write(segment.direction, segment.words, len(segment.words), final=True, cut_off=True)
            return self.transcript[segment_id]

    def _frozen_count(self, language: str) -> int:
        """How many of the words now reported are the frozen ones again. The recognizer may have changed them."""
        until_s = self._frozen[-1].end_s
        near = [w for w in self._settled + self._unsettled if w.start_s < until_s + self._tuning.timing_slack_s]
        mismatch_s = [abs(end_s - until_s) for end_s in (self._frozen[0].start_s, *(word.end_s for word in near))]
        return wording.covered(text_of(self._frozen), [word.text for word in near], language, mismatch_s)

    def _drop_frozen(self, paused: bool, language: str) -> bool:
        """Forget the frozen words' second report. False until a later word has settled, which shows where they end."""
        count = self._frozen_count(language)
        if count >= len(self._settled) and not paused:
            return False
        if count and self._previous:
            last = self._settled[count - 1]
            self._previous = self._previous._replace(end_s=last.end_s, text=last.text)
        self._settled, self._frozen = self._settled[count:], []
        return True

    def _close(self, count: int, direction: Direction) -> None:
        words, self._settled = self._settled[:count], self._settled[count:]
        self._write(direction, words, count, final=True)

    def _write_open(self, direction: Direction) -> None:
        self._write(direction, self._settled + self._unsettled, len(self._settled), final=False)

    def _write(
        self, direction: Direction, words: Sequence[Word], settled: int, final: bool, cut_off: bool = False
    ) -> None:
        script = self.transcript.script
        opens_sentence = not words or self._opens_sentence(direction, words[0].start_s)
        text = cleanup.clean(words, direction.source, script, opens_sentence)
        if is_unrecognized := final and text_of(words) == UNRECOGNIZED:
            text, opens_sentence = UNRECOGNIZED, True
        elif not any(map(str.isalnum, text)):
            text = ""
        if self._open_id is not None:
            old = self.transcript[self._open_id]
        elif text:
            old = Segment(*self.transcript.place_after(None), direction, 0, 0, speaker=self.speaker)
        else:
            return
        if cut_off or not final:  # a recognizer puts a full stop wherever the audio is cut
            text = text.rstrip(languages.SENTENCE_ENDS + "…")
        settled_text = text if final else cleanup.clean(words[:settled], direction.source, script, opens_sentence)
        new = replace(
            old,
            direction=direction,
            start_s=words[0].start_s if words else old.start_s,
            end_s=words[-1].end_s if words else old.end_s,
            opens_sentence=opens_sentence,
            words=tuple(words),
            settled_words=settled,
            source=text,
            settled_length=min(len(settled_text), len(text)),
            source_final=final,
            revision=old.revision + 1 if final or text != old.source else old.revision,
        )
        self._open_id = None if final else new.id
        if is_unrecognized:
            new = replace(new, target=text, target_end_s=new.end_s, target_final=True, flags=(NOT_RECOGNIZED,))
            self._previous = None
        elif final and text:
            self._previous = _Ending(direction, new.end_s, text)
        self.transcript.put(new)

    def _opens_sentence(self, direction: Direction, start_s: float) -> bool:
        previous = self._previous
        if not previous or previous.direction != direction or start_s - previous.end_s > self._tuning.sentence_gap_s:
            return True
        return languages.ends_sentence(previous.text, direction.source)
