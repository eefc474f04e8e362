"""A person's changes to a live transcript. Each can be undone, and none is ever overwritten by the machine."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from typing import NamedTuple

from workstation.base.errors import WorkstationError
from workstation.live.segmenter import Segmenter
from workstation.store.library import typed
from workstation.text import languages, wording
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment, Side

UNDO_STEPS = 500


class _Step(NamedTuple):
    action: str
    before: list[Segment]


class Desk:
    """Safe to use from any thread."""

    def __init__(
        self,
        segmenter: Segmenter,
        translate_typed: Callable[[str, Direction], str],
        editing: Callable[[], AbstractContextManager[bool]] = lambda: nullcontext(False),
    ) -> None:
        """`editing` goes around each change, and yields whether it has just brought in changes made elsewhere."""
        self._editing = editing
        self.translate_typed = translate_typed  # waits for a gap in the live work
        self.last_corrected: int | None = None
        self._segmenter, self._transcript = segmenter, segmenter.transcript
        self._done: deque[_Step] = deque(maxlen=UNDO_STEPS)
        self._undone: deque[_Step] = deque()
        self._before: list[Segment] = []
        self._action = ""
        self._speakers = 1

    def open(self, segment_id: int) -> Segment:
        """The segment, ready to edit: one that was still growing ends here."""
        if segment_id not in self._transcript or not self._transcript[segment_id].exists:
            raise WorkstationError("There is no segment {segment_id}.", segment_id=segment_id)
        return self._segmenter.freeze(segment_id)

    def correct(self, segment_id: int, side: Side, text: str, based_on: str | None = None) -> Segment:
        """`based_on` is the text that the person began from. If it has changed since, neither version is lost.

        Two people's changes are merged where they can be. Otherwise this text stands, and the other is offered.
        """
        text = typed(text)
        with self._changing("edit"):
            if segment_id in self._transcript and not self._transcript[segment_id].exists and text:
                segment = replace(self._transcript[segment_id], merged=False)  # it went while they were typing
                segment = segment if segment.source else _with_source(segment, text if side == "source" else "…")
                self._put(segment)
            segment = self.open(segment_id)
            now, other = segment.text(side), None
            if side == "source" and not text:
                raise WorkstationError("That would leave the segment without a source. Delete it instead.")
            if text in (now, based_on):
                return segment
            if based_on is not None and now != based_on:
                by_a_person = segment.source_edited if side == "source" else segment.target_edited
                both = wording.merged(based_on, text, now) if by_a_person else None
                text, other = (both, None) if both else (text, now)
            if side == "source":
                segment = replace(_with_source(segment, text), offered_source=other)
            else:
                segment = replace(_with_target(segment, text), offered_target=other)
            self.last_corrected = segment_id
            return self._put(segment)

    def take_alternative(self, segment_id: int) -> Segment:
        """An offer if there is one, or else the next of the runners-up. Repeating it goes round them all."""
        with self._changing("alternative"):
            segment = self.open(segment_id)
            if segment.offered_source:
                return self._put(replace(_with_source(segment, segment.offered_source), offered_source=None))
            choices = [t for t in (segment.offered_target, *segment.alternatives) if t and t != segment.target]
            if not choices or not segment.target_final:
                raise WorkstationError("There is no other translation of this segment.")
            others = tuple(dict.fromkeys([*choices[1:], segment.target]))
            return self._put(replace(_with_target(segment, choices[0]), alternatives=others))

    def dismiss(self, segment_id: int) -> None:
        """Its flags and offers were looked at."""
        with self._changing("checked"):
            self._put(replace(self.open(segment_id), flags=(), words=(), offered_source=None, offered_target=None))

    def set_deleted(self, segment_id: int, deleted: bool) -> None:
        with self._changing("delete" if deleted else "restore"):
            self._put(replace(self.open(segment_id), deleted=deleted))

    def insert(self, after: int | None, source: str, direction: Direction, at_s: float = 0) -> Segment:
        """After None means at the end."""
        if not (source := typed(source)):
            raise WorkstationError("Type what was said.")
        with self._changing("insert"):
            last = self._transcript.neighbour(None, -1)
            earlier = self.open(after) if after is not None else last and self.open(last.id)
            at_s = earlier.end_s if earlier else at_s
            place = self._transcript.place_after(earlier if after is not None else None)
            new = Segment(*place, direction, at_s, at_s, speaker=(earlier or self._segmenter).speaker)
            return self._put(_with_source(new, source))

    def split(self, segment_id: int, side: Side, at: int) -> Segment:
        """Cut one text after so many characters, and the other in proportion. Returns the second part."""
        with self._changing("split"):
            segment = self.open(segment_id)
            share = at / max(1, len(segment.text(side)))
            source_at = at if side == "source" else _break_near(segment, "source", share)
            sources = segment.source[:source_at].strip(), segment.source[source_at:].strip()
            if not (0 < share < 1 and all(sources)) or segment.deleted:
                raise WorkstationError("Split inside the text, so that both parts have some of it.")
            at_s = round(segment.start_s + share * (segment.end_s - segment.start_s), 3)
            number, order = self._transcript.place_after(segment)
            opens = languages.ends_sentence(sources[0], segment.direction.source)
            first = _with_source(replace(segment, end_s=at_s), sources[0])
            second = _with_source(replace(segment, id=number, order=order, start_s=at_s), sources[1])
            second = replace(second, opens_sentence=opens, machine_source="", machine_target="")
            if side == "target" or segment.target_edited:
                target_at = at if side == "target" else _break_near(segment, "target", share)
                first = _with_target(first, segment.target[:target_at].strip())
                second = replace(_with_target(second, segment.target[target_at:].strip()), machine_target="")
            else:
                second = replace(second, target="")
            self._put(second)  # first, so that a crash between the two loses no words
            self._put(replace(first, alternatives=()))
            return second

    def merge(self, segment_id: int) -> Segment:
        """With the segment after it."""
        with self._changing("merge"):
            first = self.open(segment_id)
            second = self._transcript.neighbour(first, 1)
            if first.deleted or not second:
                raise WorkstationError("There is no segment after this one to merge it with.")
            if (second.direction, second.speaker) != (first.direction, first.speaker):
                raise WorkstationError("Segments in different languages, or by different speakers, cannot be merged.")
            second = self.open(second.id)
            source, target = (
                typed(languages.join([first.text(side), second.text(side)], first.language(side)))
                for side in ("source", "target")
            )
            whole = _with_source(replace(first, end_s=max(first.end_s, second.end_s)), source)
            if first.target_edited or second.target_edited:
                whole = replace(_with_target(whole, target), wants_offer=True)
            whole = replace(whole, target=target, released=first.released and second.released)
            whole = self._put(replace(whole, spoken=first.spoken and second.spoken))
            self._put(replace(second, merged=True))
            return whole

    def new_speaker(self, since: int | None = None, pattern: str = "Speaker {number}") -> str:
        """From that segment on; for None, from the one that is growing, or else the next."""
        with self._changing("speaker"):
            self._speakers += 1
            self._segmenter.speaker = name = pattern.format(number=self._speakers)
            segment = self._transcript[since] if since is not None else self._transcript.neighbour(None, -1)
            while segment and (since is not None or not segment.source_final):
                self._put(replace(segment, speaker=name))
                segment = self._transcript.neighbour(segment, 1)
            return name

    def undo(self) -> Segment | None:
        """Returns a segment that it changed."""
        return self._go_back(self._done, self._undone, "undo")

    def redo(self) -> Segment | None:
        return self._go_back(self._undone, self._done, "redo")

    def _go_back(self, steps: deque[_Step], others: deque[_Step], action: str) -> Segment | None:
        with self._turn():
            if not steps:
                return None
            step = steps.pop()
            present = [self._transcript[old.id] for old in step.before]
            released = all(now.released for now in present if now.is_kept) and any(now.is_kept for now in present)
            self._action = action
            for old, now in sorted(zip(step.before, present, strict=True), key=lambda pair: not pair[0].is_kept):
                if step.action == "speaker":
                    self._put(replace(now, speaker=old.speaker))
                    if not self._transcript.neighbour(now, 1):
                        self._segmenter.speaker = old.speaker
                else:
                    restored = replace(old, revision=now.revision + 1, released=old.released or released)
                    self._put(replace(restored, spoken=old.spoken or now.spoken))
            others.append(_Step(step.action, present))
            return min((self._transcript[old.id] for old in step.before), key=lambda s: (not s.exists, s.order))

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._transcript.lock, self._editing() as changed_elsewhere:
            if changed_elsewhere:  # a step holds whole segments, so going back would drop those changes
                self._done.clear()
                self._undone.clear()
            yield

    @contextmanager
    def _changing(self, action: str) -> Iterator[None]:
        with self._turn():
            self._before, self._action = [], action
            yield
            if self._before:
                self._done.append(_Step(action, self._before))
                self._undone.clear()

    def _put(self, segment: Segment) -> Segment:
        old = self._transcript[segment.id] if segment.id in self._transcript else replace(segment, merged=True)
        if old != segment and all(other.id != old.id for other in self._before):
            self._before.append(old)
        self._transcript.action = self._action
        try:
            self._transcript.put(segment)
        finally:
            self._transcript.action = ""
        return segment


def _with_source(segment: Segment, text: str) -> Segment:
    return replace(
        segment,
        source=text,
        words=(),
        settled_length=len(text),
        source_final=True,
        revision=segment.revision + 1,
        source_edited=True,
        machine_source=segment.machine_source if segment.source_edited else segment.source,
        target_final=segment.target_edited,
        wants_offer=segment.target_edited,
        flags=(),
        alternatives=(),
        offered_source=None,
        offered_target=segment.offered_target if segment.target_edited else None,
    )


def _with_target(segment: Segment, text: str) -> Segment:
    return replace(
        segment,
        target=text,
        target_end_s=segment.end_s,
        target_final=True,
        target_edited=True,
        machine_target=segment.machine_target if segment.target_edited else segment.target,
        wants_offer=False,
        flags=(),
        offered_target=None,
    )


def _break_near(segment: Segment, side: Side, share: float) -> int:
    text = segment.text(side)
    starts = [start for start, _ in wording.words(text, segment.language(side))][1:] or [len(text)]
    return min(
        starts, key=lambda at: abs(at / len(text or " ") - share) - 0.15 * (not text[:at].rstrip()[-1:].isalnum())
    )
