"""Puts the recognizer's words into the transcript's segments."""

from collections.abc import Sequence
from dataclasses import replace

from workstation.recognition import cleanup
from workstation.recognition.protocol import Heard
from workstation.text import languages, wording
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Transcript
from workstation.transcript.words import Word

SENTENCE_GAP_S = 2.0  # after this much silence a new sentence begins, whatever the punctuation
TIMING_SLACK_S = 0.3  # how far a word's start moves from one pass to the next


class Segmenter:
    """Safe to use from any thread."""

    def __init__(self, transcript: Transcript) -> None:
        self.transcript = transcript
        self.speaker = ""  # of the segments to come
        self._open: int | None = None
        self._last: tuple[Direction, float, str] | None = None  # how the last segment with text ended
        self._settled: list[Word] = []
        self._unsettled: list[Word] = []
        self._taken: list[Word] = []  # closed before they settled, so the recognizer will report them again

    def hear(self, heard: Heard, direction: Direction) -> None:
        with self.transcript.lock:
            self._settled += heard.settled
            self._unsettled = heard.unsettled
            if self._taken and not self._drop_taken(heard.paused, direction.source):
                self._write(direction, self._untaken(direction.source), 0, final=False)
                return
            while count := cleanup.first_break(self._settled, direction.source):
                self._close(count, direction)
            if heard.paused:
                self._close(len(self._settled), direction)
            else:
                self._write_open(direction)

    def close_early(self, segment_id: int, count: int) -> Segment | None:
        """Make the first `count` settled words of the open segment a clause. None if it has closed since."""
        with self.transcript.lock:
            if self._open != segment_id:
                return None
            direction = self.transcript[segment_id].direction
            self._close(count, direction)
            self._write_open(direction)
            return self.transcript[segment_id]

    def freeze(self, segment_id: int) -> Segment:
        """Close a growing segment as it stands, for a person to edit. What is said next goes into a new one."""
        with self.transcript.lock:
            if self._open == segment_id:
                segment = self.transcript[segment_id]
                if not self._taken:
                    self._settled = []
                self._taken += segment.words[segment.settled_words :]
                self._write(segment.direction, segment.words, len(segment.words), final=True, cut_off=True)
            return self.transcript[segment_id]

    def _taken_count(self, code: str) -> int:
        """How many of the words now reported are those that were taken, as the recognizer has come to hear them."""
        words, until_s = self._settled + self._unsettled, self._taken[-1].end_s
        near = [word for word in words if word.start_s < until_s + TIMING_SLACK_S]
        late_s = [abs(end_s - until_s) for end_s in (self._taken[0].start_s, *(word.end_s for word in near))]
        return wording.covered("".join(word.text for word in self._taken), [w.text for w in near], code, late_s)

    def _untaken(self, code: str) -> list[Word]:
        return (self._settled + self._unsettled)[self._taken_count(code) :]

    def _drop_taken(self, paused: bool, code: str) -> bool:
        """Once a later word has settled, there is no doubt left about where they end."""
        count = self._taken_count(code)
        if count >= len(self._settled) and not paused:
            return False
        if count and self._last:
            self._last = self._last[0], self._settled[count - 1].end_s, self._settled[count - 1].text
        self._settled, self._taken = self._settled[count:], []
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
        opens = not words or self._opens_sentence(direction, words[0].start_s)
        text = cleanup.clean(words, direction.source, script, opens)
        if not any(map(str.isalnum, text)):
            text = ""
        if self._open is not None:
            old = self.transcript[self._open]
        elif text:
            old = Segment(*self.transcript.place_after(None), direction, 0, 0, speaker=self.speaker)
        else:
            return
        if cut_off or not final:  # Whisper puts a full stop wherever the audio is cut
            text = text.rstrip(languages.SENTENCE_ENDS + "…")
        firm = text if final else cleanup.clean(words[:settled], direction.source, script, opens)
        new = replace(
            old,
            direction=direction,
            start_s=words[0].start_s if words else old.start_s,
            end_s=words[-1].end_s if words else old.end_s,
            opens_sentence=opens,
            words=tuple(words),
            settled_words=settled,
            source=text,
            settled_length=min(len(firm), len(text)),
            source_final=final,
            revision=old.revision + (text != old.source or final),
        )
        self._open = None if final else new.id
        if final and text:
            self._last = direction, new.end_s, text
        self.transcript.put(new)

    def _opens_sentence(self, direction: Direction, start_s: float) -> bool:
        if not self._last or self._last[0] != direction or start_s - self._last[1] > SENTENCE_GAP_S:
            return True
        return languages.ends_sentence(self._last[2], direction.source)
