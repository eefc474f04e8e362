"""A person's changes to a stored session. Each is one transaction, and leaves its revisions."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

import sqlalchemy as sa

from workstation.audio import Samples
from workstation.base.errors import WorkstationError
from workstation.store import rows, schema
from workstation.store.library import Library
from workstation.store.recordings import REPLAY_MARGIN_S
from workstation.transcript import editing
from workstation.transcript.flags import SOURCE_CHANGED
from workstation.transcript.segments import SIDES, Segment, Side
from workstation.transcript.transcript import Change, Transcript


class Review:
    """Segments are named by their ids, which the Library and the command line call numbers."""

    def __init__(self, library: Library, session_id: int) -> None:
        self._library, self._id = library, session_id

    def audio(self, number: int) -> Samples:
        segment = self._segment(self._library.transcript(self._id), number)
        recordings = self._library.recordings(self._library.session(self._id))
        return recordings.clip("floor", segment.start_s - REPLAY_MARGIN_S, segment.end_s + REPLAY_MARGIN_S)

    def edit(self, number: int, source: str | None = None, target: str | None = None) -> None:
        with self._changing("edit") as transcript:
            segment = editing.require_kept(self._segment(transcript, number))
            for side, text in zip(SIDES, (source, target), strict=True):
                segment = segment if text is None else _rewritten(segment, side, text)
            transcript.put(segment)

    def replace(self, old: str, new: str, sides: Collection[Side] = SIDES) -> int:
        """Plain text, matching case; Latin letters and digits only as whole words. Returns how many."""
        if not old.strip():
            raise WorkstationError("Say what to find.")
        word_start = "(?<![A-Za-z0-9])" if _is_latin(old[0]) else ""
        word_end = "(?![A-Za-z0-9])" if _is_latin(old[-1]) else ""
        pattern, total = re.compile(word_start + re.escape(old) + word_end), 0
        with self._changing("replace") as transcript:
            for segment in transcript.segments():
                for side in sides:
                    text, count = pattern.subn(lambda _: new, segment.text(side))
                    if count and not segment.deleted:
                        transcript.put(segment := _rewritten(segment, side, text))
                        total += count
        return total

    def set_deleted(self, numbers: Collection[int], deleted: bool) -> None:
        with self._changing("delete" if deleted else "restore") as transcript:
            for number in numbers:
                transcript.put(editing.with_deleted(self._segment(transcript, number), deleted))

    def name_speaker(self, first: int, last: int, name: str) -> None:
        with self._changing("speaker") as transcript:
            lowest, highest = sorted(self._segment(transcript, number).order for number in (first, last))
            for segment in transcript.segments():
                if lowest <= segment.order <= highest:
                    transcript.put(replace(segment, speaker=editing.one_line(name)))

    def mark_checked(self, numbers: Collection[int]) -> None:
        """A person has found these right as they stand. That clears their flags, and lifts their holds."""
        with self._changing("checked") as transcript:
            for number in numbers:
                transcript.put(replace(self._segment(transcript, number), flags=(), held=""))

    def split(self, number: int, source_at: int, target_at: int) -> int:
        """Cut both texts after so many characters. Returns the new segment's number."""
        with self._changing("split") as transcript:
            first, second = editing.split(transcript, self._segment(transcript, number), source_at, target_at)
            transcript.put(first)
            transcript.put(second)
            return second.id

    def split_before(self, number: int, source_words: str, target_words: str) -> int:
        """`split`, where these words begin. With none for the translation, all of it stays in the first part."""
        segment, cuts = self._segment(self._library.transcript(self._id), number), []
        for side, words in zip(SIDES, (source_words, target_words), strict=True):
            text = segment.text(side)
            if words and text.count(words) != 1:
                raise WorkstationError(
                    "'{words}' must occur exactly once in the {side} of segment {number}.",
                    words=words,
                    side=side,
                    number=number,
                )
            cuts.append(text.index(words) if words else len(text))
        return self.split(number, *cuts)

    def merge(self, number: int) -> None:
        """With the segment after it."""
        with self._changing("merge") as transcript:
            first = self._segment(transcript, number)
            for segment in editing.merge(first, transcript.next_after(first), retranslate=False):
                transcript.put(segment)

    def offer(self, offers: Mapping[int, tuple[str, str, str]], translators: Collection[str]) -> None:
        """For each segment: the source that the polish pass began from, then its new source and translation."""

        def worth_offering(segment: Segment, side: Side, text: str) -> str | None:
            return text if text and text != segment.text(side) and not segment.is_edited(side) else None

        used = [{"session_id": self._id, "at_s": 0, "kind": "translator", "value": name} for name in translators]
        with self._changing("offer", *(schema.events.insert().values(event) for event in used)) as transcript:
            for segment in transcript.segments():
                began_from, source, target = offers.get(segment.id, ("", "", ""))
                if began_from != segment.source or segment.deleted:
                    source = target = ""
                offered = worth_offering(segment, "source", source), worth_offering(segment, "target", target)
                transcript.put(replace(segment, offered_source=offered[0], offered_target=offered[1]))

    def decide_offers(self, accept: bool, numbers: Collection[int] | None = None) -> int:
        """Accept or reject what was offered, for all segments if there are no `numbers`. Returns for how many."""
        with self._changing("polish") as transcript:
            chosen = transcript.segments() if numbers is None else [self._segment(transcript, n) for n in numbers]
            offered = [segment for segment in chosen if segment.offers]
            for segment in offered:
                transcript.put(editing.without_offers(_with_offers_taken(segment) if accept else segment))
        if accept and offered:  # nobody has reviewed the new words
            self._library.update(self._id, reviewed=False)
        return len(offered)

    def _segment(self, transcript: Transcript, number: int) -> Segment:
        if number not in transcript or not transcript[number].exists:
            raise WorkstationError("Session {session} has no segment {number}.", session=self._id, number=number)
        return transcript[number]

    @contextmanager
    def _changing(self, action: str, *statements: sa.Executable) -> Iterator[Transcript]:
        """The session's transcript. What the block puts in it is saved, together with the other `statements`."""
        with self._library.exclusive(self._id), self._library.database.writing() as connection:
            transcript, changes = (
                Transcript(earlier=map(rows.to_segment, rows.load(connection, self._id))),
                list[Change](),
            )
            transcript.follow(changes.append)
            yield transcript
            before = {
                new.id: rows.from_segment(old) if old else None for old, new, _ in reversed(changes)
            }  # the first of each
            after = [rows.from_segment(transcript[number]) for number in reversed(before)]
            rows.save(connection, self._id, after)
            history = [revision for row in after for revision in rows.revisions(before[row["number"]], row, action)]
            rows.append(connection, self._id, schema.revisions, history)
            for statement in statements:
                connection.execute(statement)


def _rewritten(segment: Segment, side: Side, text: str) -> Segment:
    """No translator runs here, so a machine translation whose source is corrected stays, with a flag."""
    if editing.one_line(text) == segment.text(side):
        return segment
    segment = editing.with_text(segment, side, text)
    if segment.target_final:
        return segment
    return replace(segment, target_final=True, flags=tuple(dict.fromkeys([*segment.flags, SOURCE_CHANGED])))


def _with_offers_taken(segment: Segment) -> Segment:
    """A polish pass's text is still the machine's. An offer that replaces a person's text becomes theirs."""
    source, target = segment.offered_source, segment.offered_target
    if source:
        segment = _rewritten(segment, "source", source) if segment.source_edited else replace(segment, source=source)
    if target:
        segment = replace(segment, target=target, flags=())
    return segment


def _is_latin(character: str) -> bool:
    return character.isascii() and character.isalnum()
