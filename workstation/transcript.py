"""The transcript: the one truth that the window, the voice and the store all follow."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from workstation import languages
from workstation.languages import Direction, Script
from workstation.recognition import cleanup
from workstation.recognition.words import Heard, Word

SENTENCE_GAP_S = 2.0  # after this much silence a new sentence begins, whatever the punctuation


@dataclass(frozen=True)
class Segment:
    """A sentence, or one clause of a long sentence."""

    id: int
    order: float
    direction: Direction
    start_s: float
    end_s: float
    opens_sentence: bool = True
    words: tuple[Word, ...] = ()
    settled_words: int = 0
    source: str = ""
    settled_length: int = 0  # characters of `source` that will not change
    source_final: bool = False
    revision: int = 0  # of the source; a translation names the one that it was made from
    target: str = ""
    target_end_s: float = 0.0  # the end of the audio that `target` accounts for
    target_final: bool = False
    flags: tuple[str, ...] = ()  # what a person should check
    spoken: bool = False
    unsaved: bool = False
    speaker: str = ""
    deleted: bool = False
    source_edited: bool = False  # the text is a person's, and no machine result may replace it
    target_edited: bool = False
    offered_source: str | None = None  # by a polish pass
    offered_target: str | None = None

    @property
    def offers(self) -> list[str]:
        return [f"offered: {text}" for text in (self.offered_source, self.offered_target) if text]


class Refresh(NamedTuple):
    kind: Literal["source", "target"]
    text: str
    final: bool
    end_s: float


def refresh(old: Segment | None, new: Segment) -> Refresh | None:
    """What a change to a segment did to the captions."""
    if not old or old.revision != new.revision:
        return Refresh("source", new.source, new.source_final, new.end_s)
    if (old.target, old.target_final) != (new.target, new.target_final):
        return Refresh("target", new.target, new.target_final, new.target_end_s)
    return None


def sentences(segments: Iterable[Segment], longest_s: float) -> list[list[Segment]]:
    """Clauses grouped into their sentences; one that is longer than `longest_s` is broken."""
    groups: list[list[Segment]] = []
    for segment in segments:
        first = groups[-1][0] if groups and not segment.opens_sentence else None
        alike = first and (first.direction, first.speaker) == (segment.direction, segment.speaker)
        if not (first and alike and segment.end_s - first.start_s <= longest_s):
            groups.append([])
        elif languages.ends_sentence(groups[-1][-1].source, first.direction.source):
            groups.append([])  # the clause that opened this sentence was deleted
        groups[-1].append(segment)
    return groups


def clock(seconds: float) -> str:
    minutes, whole_seconds = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{whole_seconds:02}"


Follower = Callable[[Segment | None, Segment], None]  # a segment before and after a change


class Transcript:
    """Safe to use from any thread. Followers hear of each change in turn, in the order in which they joined.

    A segment whose words all turn out to be noise ends as final and empty.
    """

    def __init__(self, script: Script = "simplified", first_id: int = 1) -> None:
        self.script = script
        self._segments: dict[int, Segment] = {}
        self._followers: list[Follower] = []
        self._lock = threading.RLock()
        self._next_id = first_id
        self._open: Segment | None = None
        self._closed: Segment | None = None  # the last one with text
        self._settled: list[Word] = []
        self._unsettled: list[Word] = []

    def follow(self, follower: Follower) -> None:
        self._followers.append(follower)

    def __getitem__(self, segment_id: int) -> Segment:
        return self._segments[segment_id]

    def segments(self) -> list[Segment]:
        with self._lock:
            return sorted((s for s in self._segments.values() if s.source), key=lambda segment: segment.order)

    def sentence_before(self, segment: Segment, most: int) -> list[Segment]:
        """Up to `most` earlier clauses of the sentence that `segment` is part of."""
        clauses: list[Segment] = []
        while not segment.opens_sentence and len(clauses) < most:
            earlier = (self._segments[index] for index in range(segment.id - 1, 0, -1))
            segment = next(clause for clause in earlier if clause.source)
            clauses.insert(0, segment)
        return clauses

    def hear(self, heard: Heard, direction: Direction) -> None:
        with self._lock:
            self._settled += heard.settled
            self._unsettled = heard.unsettled
            while count := cleanup.first_break(self._settled, direction.source):
                self._close(count, direction)
            if heard.paused:
                self._close(len(self._settled), direction)
            else:
                self._write(direction, self._settled + self._unsettled, final=False)

    def close_early(self, segment_id: int, count: int) -> Segment | None:
        """Make the first `count` settled words of the open segment a clause. None if it has closed since."""
        with self._lock:
            if not self._open or self._open.id != segment_id:
                return None
            direction = self._open.direction
            self._close(count, direction)
            self._write(direction, self._settled + self._unsettled, final=False)
            return self._segments[segment_id]

    def translate(self, source: Segment, text: str, flags: tuple[str, ...] = ()) -> None:
        """Take a translation of `source`. It is final if that was, and dropped if it is out of date."""
        with self._lock:
            now = self._segments[source.id]
            if now.target_final or (now.source_final and now.revision != source.revision):
                return
            text = languages.in_script(text, now.direction.target, self.script)
            final = source.source_final
            self._put(replace(now, target=text, target_end_s=source.end_s, target_final=final, flags=flags))

    def mark_spoken(self, segment_id: int) -> None:
        with self._lock:
            self._put(replace(self._segments[segment_id], spoken=True))

    def _close(self, count: int, direction: Direction) -> None:
        words, self._settled = self._settled[:count], self._settled[count:]
        self._write(direction, words, final=True)
        if self._open and self._open.source:
            self._closed = self._open
        self._open = None

    def _write(self, direction: Direction, words: list[Word], final: bool) -> None:
        opens = not words or self._opens_sentence(direction, words[0].start_s)
        text = cleanup.clean(words, direction.source, self.script, opens)
        if not any(map(str.isalnum, text)):
            text = ""
        if not self._open:
            if not text:
                return
            self._open = Segment(self._next_id, float(self._next_id), direction, 0, 0)
            self._next_id += 1
        old = self._segments.get(self._open.id, self._open)
        if not final:  # Whisper puts a full stop wherever the audio is cut
            text = text.rstrip(languages.SENTENCE_ENDS + "…")
        settled = text if final else cleanup.clean(self._settled, direction.source, self.script, opens)
        self._open = replace(
            old,
            direction=direction,
            start_s=words[0].start_s if words else old.start_s,
            end_s=words[-1].end_s if words else old.end_s,
            opens_sentence=opens,
            words=tuple(words),
            settled_words=len(words) if final else len(self._settled),
            source=text,
            settled_length=min(len(settled), len(text)),
            source_final=final,
            revision=old.revision + (text != old.source or final),
        )
        self._put(self._open)

    def _opens_sentence(self, direction: Direction, start_s: float) -> bool:
        last = self._closed
        if not last or last.direction != direction or start_s - last.end_s > SENTENCE_GAP_S:
            return True
        return languages.ends_sentence(last.source, direction.source)

    def _put(self, segment: Segment) -> None:
        old, self._segments[segment.id] = self._segments.get(segment.id), segment
        if segment != old:
            for follower in self._followers:
                follower(old, segment)
