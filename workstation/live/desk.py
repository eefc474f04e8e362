"""A person's changes to a live transcript. Each can be undone, and the machine never overwrites one."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from typing import NamedTuple

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.live.segmenter import Segmenter
from workstation.text import wording
from workstation.text.languages import Direction
from workstation.transcript import editing
from workstation.transcript.segments import Segment, Side

UNDO_STEPS = 500


class _Step(NamedTuple):
    action: str
    before: list[Segment]  # each segment that it changed, as it was


class Desk:
    """Safe to use from any thread. The rules of each edit are in `transcript.editing`."""

    def __init__(self, segmenter: Segmenter, editing_session: Callable[[], AbstractContextManager[bool]]) -> None:
        """`editing_session` goes around each change, and yields whether it has just taken in changes made elsewhere."""
        self.last_corrected: int | None = None
        self._segmenter, self._transcript, self._editing_session = segmenter, segmenter.transcript, editing_session
        self._done: deque[_Step] = deque(maxlen=UNDO_STEPS)
        self._undone: deque[_Step] = deque()
        self._step = _Step("", [])  # the one being made
        self._speaker_count = 1

    def open(self, segment_id: int) -> Segment:
        """The segment, ready to edit: one that was still growing ends here."""
        if segment_id not in self._transcript or not self._transcript[segment_id].exists:
            raise WorkstationError("There is no segment {id}.", id=segment_id)
        return self._segmenter.freeze(segment_id)

    def correct(self, segment_id: int, side: Side, text: str, based_on: str | None = None) -> Segment:
        """`based_on` is the text that the person began from. If it has changed since, neither version is lost.

        Two people's changes are merged where they can be. Otherwise this text stands, and the other is offered.
        """
        text = editing.one_line(text)
        with self._changing("edit"):
            if text and segment_id in self._transcript and not self._transcript[segment_id].exists:
                self._bring_back(self._transcript[segment_id], text if side == "source" else "…")
            segment = self.open(segment_id)
            current, offer = segment.text(side), None
            if text in (current, based_on):
                return segment
            if based_on is not None and current != based_on:
                merged = wording.merged(based_on, text, current) if segment.is_edited(side) else None
                text, offer = (merged, None) if merged else (text, current)
            segment = editing.with_text(segment, side, text)
            self.last_corrected = segment_id
            if side == "source":
                return self._put(replace(segment, offered_source=offer))
            return self._put(replace(segment, offered_target=offer))

    def take_alternative(self, segment_id: int) -> Segment:
        """An offer if there is one, or else the next of the runners-up. Repeating it goes round them all."""
        with self._changing("alternative"):
            segment = self.open(segment_id)
            if segment.offered_source:
                return self._put(editing.with_text(segment, "source", segment.offered_source))
            choices = [t for t in (segment.offered_target, *segment.alternatives) if t and t != segment.target]
            if not choices or not segment.target_final:
                raise WorkstationError("There is no other translation of this segment.")
            others = tuple(dict.fromkeys([*choices[1:], segment.target]))
            return self._put(replace(editing.with_text(segment, "target", choices[0]), alternatives=others))

    def dismiss(self, segment_id: int) -> None:
        """A person has looked at its flags, doubtful words and offers."""
        with self._changing("checked"):
            self._put(replace(editing.without_offers(self.open(segment_id)), flags=(), settled_words=0))

    def set_deleted(self, segment_id: int, deleted: bool) -> None:
        with self._changing("delete" if deleted else "restore"):
            self._put(editing.with_deleted(self.open(segment_id), deleted))

    def insert(self, after: int | None, source: str, direction: Direction, at_s: float = 0) -> Segment:
        """With no segment to go `after`, it goes at the end. `at_s` is its time if it is the first."""
        if not editing.one_line(source):
            raise WorkstationError("Type what was said.")
        with self._changing("insert"):
            last = self._transcript.kept_before(None)
            earlier = self.open(after) if after is not None else last and self.open(last.id)
            at_s, speaker = (earlier.end_s, earlier.speaker) if earlier else (at_s, self._segmenter.speaker)
            place = self._transcript.place_after(earlier if after is not None else None)
            empty = Segment(*place, direction, at_s, at_s, speaker=speaker)
            return self._put(editing.with_text(empty, "source", source))

    def split(self, segment_id: int, side: Side, at: int) -> Segment:
        """Cut one text after so many characters, and the other in proportion. Returns the second part."""
        with self._changing("split"):
            segment = self.open(segment_id)
            if not 0 < at < len(segment.text(side)):
                raise WorkstationError("Split inside the text, so that both parts have some of it.")
            other_at = editing.matching_cut(segment, side, at)
            if side == "target":
                first, second = editing.split(self._transcript, segment, other_at, at)
            else:
                first, second = editing.split(
                    self._transcript, segment, at, other_at if segment.target_edited else None
                )
            self._put(second)  # before the first, so that a crash between the two loses no words
            self._put(first)
            return second

    def merge(self, segment_id: int) -> Segment:
        """With the segment after it."""
        with self._changing("merge"):
            first = self.open(segment_id)
            second = self._transcript.next_after(first)
            whole, absorbed = editing.merge(first, second and self.open(second.id), retranslate=True)
            self._put(whole)
            self._put(absorbed)
            return whole

    def new_speaker(self, since: int | None = None) -> str:
        """Name a new speaker from that segment on. With None, from the segment that is growing, or else the next."""
        with self._changing("speaker"):
            self._speaker_count += 1
            self._segmenter.speaker = name = tr("Speaker {number}", number=self._speaker_count)
            segment = self._transcript[since] if since is not None else self._transcript.kept_before(None)
            while segment and (since is not None or not segment.source_final):
                self._put(replace(segment, speaker=name))
                segment = self._transcript.kept_after(segment)
            return name

    def undo(self) -> Segment | None:
        """Returns one of the segments that it changed, or None if there is nothing to undo."""
        return self._revert(self._done, self._undone, "undo")

    def redo(self) -> Segment | None:
        return self._revert(self._undone, self._done, "redo")

    def _bring_back(self, segment: Segment, source: str) -> None:
        """It was merged away, or turned out to be noise, while a person was typing in it."""
        segment = replace(segment, merged=False)
        self._put(segment if segment.source else editing.with_text(segment, "source", source))

    def _revert(self, steps: deque[_Step], opposite_steps: deque[_Step], action: str) -> Segment | None:
        """Restore whole segments, but never release words that were not released."""
        with self._locked():
            if not steps:
                return None
            step = steps.pop()
            present = [self._transcript[old.id] for old in step.before]
            kept = [segment for segment in present if segment.is_kept]
            all_released = bool(kept) and all(segment.released for segment in kept)
            # Those that come back go first, so that a crash midway loses no words.
            for old, current in sorted(zip(step.before, present, strict=True), key=lambda pair: not pair[0].is_kept):
                if step.action == "speaker":
                    self._transcript.put(replace(current, speaker=old.speaker), action)
                    if not self._transcript.kept_after(current):
                        self._segmenter.speaker = old.speaker
                else:
                    restored = replace(old, revision=current.revision + 1, released=old.released or all_released)
                    self._transcript.put(replace(restored, spoken=old.spoken or current.spoken), action)
            opposite_steps.append(_Step(step.action, present))
            return min((self._transcript[old.id] for old in step.before), key=lambda s: (not s.exists, s.order))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._transcript.lock, self._editing_session() as changed_elsewhere:
            if changed_elsewhere:  # a step holds whole segments, so going back would drop those changes
                self._done.clear()
                self._undone.clear()
            yield

    @contextmanager
    def _changing(self, action: str) -> Iterator[None]:
        """What the block passes to `_put` becomes one step to undo."""
        with self._locked():
            self._step = _Step(action, [])
            yield
            if self._step.before:
                self._done.append(self._step)
                self._undone.clear()

    def _put(self, segment: Segment) -> Segment:
        # Undoing a new segment marks it as merged, which hides it everywhere.
        old = self._transcript[segment.id] if segment.id in self._transcript else replace(segment, merged=True)
        if old != segment and all(other.id != old.id for other in self._step.before):
            self._step.before.append(old)
        self._transcript.put(segment, self._step.action)
        return segment
