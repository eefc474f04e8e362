"""The transcript: the one truth that the window, the voice and the store all follow."""

import bisect
import threading
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal

from workstation.text import languages
from workstation.text.languages import Script
from workstation.transcript.segments import Segment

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
