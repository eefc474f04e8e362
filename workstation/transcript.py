"""The transcript: the one truth that the window, the voice and the store all follow."""

import bisect
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from workstation import languages
from workstation.languages import Direction, Script
from workstation.recognition.words import Word

Side = Literal["source", "target"]
SIDES: tuple[Side, Side] = ("source", "target")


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
    alternatives: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()  # what a person should check
    released: bool = False  # to the audience
    held: str = ""  # why the safety check keeps it from the audience
    spoken: bool = False
    unsaved: bool = False
    speaker: str = ""
    deleted: bool = False
    merged: bool = False  # its words live on in another segment
    source_edited: bool = False  # the text is a person's, and no machine result may replace it
    target_edited: bool = False
    machine_source: str = ""  # what a person's text replaced
    machine_target: str = ""
    wants_offer: bool = False  # the source has changed under a person's translation
    offered_source: str | None = None  # by a polish pass, a new translation or a colleague
    offered_target: str | None = None

    @property
    def offers(self) -> list[str]:
        return [f"offered: {text}" for text in (self.offered_source, self.offered_target) if text]

    @property
    def exists(self) -> bool:
        """A segment whose words all turn out to be noise ends as final and empty."""
        return bool(self.source) and not self.merged

    @property
    def is_kept(self) -> bool:
        return self.exists and not self.deleted

    def text(self, side: Side) -> str:
        return self.source if side == "source" else self.target

    def language(self, side: Side) -> str:
        return self.direction[SIDES.index(side)]


class Refresh(NamedTuple):
    kind: Side
    text: str
    final: bool
    end_s: float


def refreshes(old: Segment | None, new: Segment) -> Iterator[Refresh]:
    """What a change to a segment did to the captions."""
    if not old or (old.revision, old.is_kept) != (new.revision, new.is_kept):
        yield Refresh("source", new.source * new.is_kept, new.source_final, new.end_s)
    before = (old.target * old.is_kept, old.target_final) if old else ("", False)
    if before != (new.target * new.is_kept, new.target_final):
        yield Refresh("target", new.target * new.is_kept, new.target_final, new.target_end_s)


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
    """Safe to use from any thread. Followers hear of each change in turn, in the order in which they joined."""

    def __init__(self, script: Script = "simplified", earlier: Iterable[Segment] = (), first_id: int = 1) -> None:
        self.script = script
        self.lock = threading.RLock()  # hold it to read and then write
        self.action = ""  # what a person is doing, while followers hear of it
        self._segments = {segment.id: segment for segment in earlier}
        self._places = sorted((segment.order, segment.id) for segment in self._segments.values())
        self._followers: list[Follower] = []
        self._next_id = first_id

    def follow(self, follower: Follower) -> None:
        self._followers.append(follower)

    def __getitem__(self, segment_id: int) -> Segment:
        return self._segments[segment_id]

    def __contains__(self, segment_id: int) -> bool:
        return segment_id in self._segments

    def segments(self) -> list[Segment]:
        """In order, with those that were deleted."""
        with self.lock:
            return [segment for _, number in self._places if (segment := self._segments[number]).exists]

    def neighbour(self, segment: Segment | None, step: Literal[-1, 1]) -> Segment | None:
        """The nearest that is kept. The one before None is the last."""
        with self.lock:
            at = bisect.bisect_left(self._places, (segment.order, segment.id)) if segment else len(self._places)
            while 0 <= (at := at + step) < len(self._places):
                if (other := self._segments[self._places[at][1]]).is_kept:
                    return other
            return None

    def sentence_before(self, segment: Segment, most: int) -> list[Segment]:
        """Up to `most` earlier clauses of the sentence that `segment` is part of."""
        clauses: list[Segment] = []
        while not segment.opens_sentence and len(clauses) < most and (earlier := self.neighbour(segment, -1)):
            if earlier.direction != segment.direction or languages.ends_sentence(earlier.source, earlier.direction[0]):
                break
            clauses.insert(0, segment := earlier)
        return clauses

    def place_after(self, segment: Segment | None) -> tuple[int, float]:
        """An id and an order for a new segment; at the end for None."""
        with self.lock:
            number, self._next_id = self._next_id, self._next_id + 1
            at = bisect.bisect_right(self._places, (segment.order, segment.id)) if segment else len(self._places)
            return number, (segment.order + self._places[at][0]) / 2 if segment and at < len(self._places) else number

    def put(self, segment: Segment) -> None:
        with self.lock:
            old, self._segments[segment.id] = self._segments.get(segment.id), segment
            if not old:
                bisect.insort(self._places, (segment.order, segment.id))
            if segment != old:
                for follower in self._followers:
                    follower(old, segment)

    def translate(
        self, source: Segment, text: str, flags: tuple[str, ...] = (), alternatives: tuple[str, ...] = ()
    ) -> None:
        """Take a translation of `source`. It is final if that was, and dropped if it is out of date.

        Beside a person's translation it is only offered.
        """
        with self.lock:
            now = self._segments[source.id]
            if now.source_final and now.revision != source.revision:
                return
            text, *others = (languages.in_script(t, now.direction.target, self.script) for t in (text, *alternatives))
            if now.wants_offer:
                self.put(replace(now, wants_offer=False, offered_target=text if text != now.target else None))
            elif not now.target_final:
                now = replace(now, target=text, flags=flags, alternatives=tuple(others))
                self.put(replace(now, target_end_s=source.end_s, target_final=source.source_final))

    def mark_spoken(self, segment_id: int) -> None:
        with self.lock:
            self.put(replace(self._segments[segment_id], spoken=True))
