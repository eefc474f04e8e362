"""The transcript: the one truth that the window, the stage and the store all follow."""

import bisect
import threading
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple, Protocol

from workstation.text import languages
from workstation.text.languages import Script
from workstation.transcript.segments import Segment, Side


class Refresh(NamedTuple):
    """New text on screen for one side of a segment."""

    side: Side
    text: str
    final: bool
    end_s: float


class Change(NamedTuple):
    old: Segment | None  # None for a new segment
    new: Segment
    action: str = ""  # what a person did, as the revision history names it; empty for the machine's work

    def refreshes(self) -> Iterator[Refresh]:
        old, new, _ = self
        source, target = (new.source, new.target) if new.is_kept else ("", "")
        if not old or (old.revision, old.is_kept) != (new.revision, new.is_kept):
            yield Refresh("source", source, new.source_final, new.end_s)
        old_target = old.target if old and old.is_kept else ""
        if (old_target, bool(old and old.target_final)) != (target, new.target_final):
            yield Refresh("target", target, new.target_final, new.target_end_s)


Follower = Callable[[Change], None]


class TranscriptReader(Protocol):
    """What a front end may do with a live transcript. It makes changes through the meeting's desk."""

    def __getitem__(self, segment_id: int) -> Segment: ...

    def __contains__(self, segment_id: int) -> bool: ...

    def segments(self) -> list[Segment]:
        """In order, with those that are deleted."""

    def kept_before(self, segment: Segment | None) -> Segment | None:
        """The closest earlier segment that is not deleted. With None, the last such segment."""

    def kept_after(self, segment: Segment) -> Segment | None:
        """The closest later segment that is not deleted."""

    def follow(self, follower: Follower, replay: bool = False) -> None:
        """Call `follower` at each change, under the transcript's lock, so it must return at once.

        Followers are called in the order in which they joined. With `replay`, it first gets every segment as new.
        """


class Transcript(TranscriptReader):
    """Safe to use from any thread."""

    def __init__(self, script: Script = "simplified", earlier: Iterable[Segment] = ()) -> None:
        self.script = script
        self.lock = threading.RLock()  # hold it to read and then write
        self._segments = {segment.id: segment for segment in earlier}
        self._places = sorted((segment.order, segment.id) for segment in self._segments.values())
        self._followers: list[Follower] = []
        self._last_id = max(self._segments, default=0)

    def follow(self, follower: Follower, replay: bool = False) -> None:
        with self.lock:
            self._followers.append(follower)
            if replay:
                for segment in self.segments():
                    follower(Change(None, segment))

    def __getitem__(self, segment_id: int) -> Segment:
        return self._segments[segment_id]

    def __contains__(self, segment_id: int) -> bool:
        return segment_id in self._segments

    def segments(self) -> list[Segment]:
        with self.lock:
            return [segment for _, segment_id in self._places if (segment := self._segments[segment_id]).exists]

    def kept_before(self, segment: Segment | None) -> Segment | None:
        return self._nearest(segment, -1, lambda other: other.is_kept)

    def kept_after(self, segment: Segment) -> Segment | None:
        return self._nearest(segment, 1, lambda other: other.is_kept)

    def next_after(self, segment: Segment) -> Segment | None:
        """The next segment, even if it is deleted."""
        return self._nearest(segment, 1, lambda other: other.exists)

    def sentence_before(self, segment: Segment, most: int) -> list[Segment]:
        """Up to `most` earlier clauses of the sentence that `segment` is part of."""
        clauses: list[Segment] = []
        while not segment.opens_sentence and len(clauses) < most and (earlier := self.kept_before(segment)):
            if earlier.direction != segment.direction or languages.ends_sentence(earlier.source, earlier.direction[0]):
                break
            clauses.insert(0, earlier)
            segment = earlier
        return clauses

    def place_after(self, segment: Segment | None) -> tuple[int, float]:
        """An id and an order for a new segment. With None, it goes at the end."""
        with self.lock:
            self._last_id += 1
            if segment and (following := self._nearest(segment, 1, lambda other: True)):
                return self._last_id, (segment.order + following.order) / 2
            return self._last_id, self._last_id

    def put(self, segment: Segment, action: str = "") -> None:
        """Add or replace a segment. `action` names the change if a person made it."""
        with self.lock:
            old = self._segments.get(segment.id)
            self._segments[segment.id] = segment
            if not old:
                bisect.insort(self._places, (segment.order, segment.id))
            if segment != old:
                for follower in self._followers:
                    follower(Change(old, segment, action))

    def put_translation(
        self, translated: Segment, text: str, flags: tuple[str, ...] = (), alternatives: tuple[str, ...] = ()
    ) -> None:
        """Take the machine's translation of a segment as it was when it was `translated`.

        It is final if that source was final, dropped if the source has been replaced since, and only offered if a
        person has written the translation.
        """
        with self.lock:
            current = self._segments[translated.id]
            if current.source_final and current.revision != translated.revision:
                return
            text, *others = (
                languages.in_script(t, current.direction.target, self.script) for t in (text, *alternatives)
            )
            if current.wants_offer:
                offer = text if text and text != current.target else None
                self.put(replace(current, wants_offer=False, offered_target=offer))
            elif not current.target_final:
                current = replace(current, target=text, flags=flags, alternatives=tuple(others))
                self.put(replace(current, target_end_s=translated.end_s, target_final=translated.source_final))

    def mark_spoken(self, segment_id: int) -> None:
        with self.lock:
            self.put(replace(self._segments[segment_id], spoken=True))

    def _nearest(
        self, segment: Segment | None, step: Literal[-1, 1], fits: Callable[[Segment], bool]
    ) -> Segment | None:
        with self.lock:
            index = bisect.bisect_left(self._places, (segment.order, segment.id)) if segment else len(self._places)
            while 0 <= (index := index + step) < len(self._places):
                if fits(other := self._segments[self._places[index][1]]):
                    return other
            return None
