"""The rules of a person's edits, for the booth and the Library alike.

Each function returns segments as they should become, and the caller puts them in the transcript. A segment that comes
back without `target_final` needs translating again.
"""

from dataclasses import replace

from workstation.base.errors import WorkstationError
from workstation.text import languages, wording
from workstation.transcript.flags import NOT_RECOGNIZED
from workstation.transcript.segments import SIDES, Segment, Side
from workstation.transcript.transcript import Transcript
from workstation.transcript.words import Word, text_of

LONGEST_TEXT = 10_000  # characters in anything that a person types
PUNCTUATION_PULL = 0.15  # a cut moves by up to this share of a text to fall at a punctuation mark


def one_line(typed: str) -> str:
    """What a person typed, with single spaces and no line breaks."""
    if len(typed) > LONGEST_TEXT:
        raise WorkstationError("That is longer than the limit of {limit:,} characters.", limit=LONGEST_TEXT)
    return " ".join(typed.encode(errors="replace").decode().split())


def with_text(segment: Segment, side: Side, text: str) -> Segment:
    """The segment with a person's text on one side. The machine's own text is remembered."""
    text = one_line(text)
    if side == "target":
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
    if not text:
        raise WorkstationError("That would leave segment {id} without a source. Delete it instead.", id=segment.id)
    return replace(
        segment,
        source=text,
        settled_words=0,  # so that none is shown as doubtful
        settled_length=len(text),
        source_final=True,
        revision=segment.revision + 1,
        source_edited=True,
        machine_source=segment.machine_source if segment.source_edited else segment.source,
        target_final=segment.target_edited,
        wants_offer=segment.target_edited,
        flags=tuple(flag for flag in segment.flags if flag != NOT_RECOGNIZED),
        alternatives=(),
        offered_source=None,
        offered_target=segment.offered_target if segment.target_edited else None,
    )


def without_offers(segment: Segment) -> Segment:
    return replace(segment, offered_source=None, offered_target=None)


def with_deleted(segment: Segment, deleted: bool) -> Segment:
    return replace(without_offers(segment), deleted=deleted)


def require_kept(segment: Segment) -> Segment:
    if segment.deleted:
        raise WorkstationError("Segment {id} is deleted. Restore it first.", id=segment.id)
    return segment


def split(transcript: Transcript, segment: Segment, source_at: int, target_at: int | None) -> tuple[Segment, Segment]:
    """Cut each text after so many characters. With no `target_at`, both parts are to be translated again."""
    sources = require_kept(segment).source[:source_at], segment.source[source_at:]
    if min(source_at, target_at or 0) < 0 or not all(map(str.strip, sources)):
        raise WorkstationError("Split inside the source, so that both parts have some of it.")
    cut_s, first_words, second_words = _split_sound(segment, source_at)
    second_id, order = transcript.place_after(segment)
    opens_sentence = languages.ends_sentence(sources[0], segment.direction.source)
    first = with_text(replace(segment, end_s=cut_s, words=first_words), "source", sources[0])
    second = replace(segment, id=second_id, order=order, start_s=cut_s, opens_sentence=opens_sentence, target="")
    second = with_text(replace(second, words=second_words), "source", sources[1])
    if target_at is not None:  # nobody can tell which part a flag is about, so both keep it
        first = replace(with_text(first, "target", segment.target[:target_at]), flags=segment.flags)
        second = replace(with_text(second, "target", segment.target[target_at:]), flags=segment.flags)
    return first, replace(second, machine_source="", machine_target="")


def _split_sound(segment: Segment, at: int) -> tuple[float, tuple[Word, ...], tuple[Word, ...]]:
    """The time of a cut in the source, and the words of each part.

    Striking a part silences all its words. So wherever it is not certain which part some sound belongs to, both get it.
    """
    words, language, before = _timed_words(segment), segment.direction.source, segment.source[:at]
    count = wording.covered(before, [word.text for word in words], language)
    if not 0 < count < len(words):
        return round(segment.start_s + (segment.end_s - segment.start_s) * at / len(segment.source), 3), words, words
    is_exact = languages.letters(text_of(words[:count]), language) == languages.letters(before, language)
    overlap = 0 if is_exact else 1
    cut_s = min(max(words[count].start_s, segment.start_s), segment.end_s)
    return cut_s, words[: count + overlap], words[count - overlap :]


def _timed_words(segment: Segment) -> tuple[Word, ...]:
    """A segment that was typed in, or stored without word times, is one long word."""
    return segment.words or (Word(segment.source, segment.start_s, segment.end_s),)


def matching_cut(segment: Segment, side: Side, at: int) -> int:
    """Where to cut the segment's other text, when `side` is cut after `at` characters."""
    other: Side = "target" if side == "source" else "source"
    text, share = segment.text(other), at / max(1, len(segment.text(side)))
    word_starts = [start for start, _ in wording.words(text, segment.language(other))][1:]

    def distance(start: int) -> float:
        follows_a_mark = not text[:start].rstrip()[-1:].isalnum()
        return abs(start / len(text) - share) - (PUNCTUATION_PULL if follows_a_mark else 0)

    return min(word_starts, key=distance, default=len(text))


def merge(first: Segment, second: Segment | None, retranslate: bool) -> tuple[Segment, Segment]:
    """Join a segment with the very next one. Returns the whole, and the second segment marked as merged.

    The translations are joined too. With `retranslate`, that text only stands in until the whole is translated,
    unless a person wrote some of it.
    """
    require_kept(first)
    if not second:
        raise WorkstationError("There is no segment after this one to merge it with.")
    if second.deleted:  # merging past it would put it out of order if it were restored
        raise WorkstationError("The next segment is deleted. Restore it before you merge.")
    if second.direction != first.direction or second.speaker not in ("", first.speaker):
        raise WorkstationError("Segments in different languages, or by different speakers, cannot be merged.")
    source, target = (languages.join([first.text(side), second.text(side)], first.language(side)) for side in SIDES)
    whole = with_text(replace(first, end_s=max(first.end_s, second.end_s)), "source", source)
    if first.target_edited or second.target_edited or not retranslate:
        whole = replace(with_text(whole, "target", target), wants_offer=retranslate)
    whole = replace(
        whole,
        target=one_line(target),
        words=_timed_words(first) + _timed_words(second),
        held=first.held or second.held,
        flags=tuple(dict.fromkeys(first.flags + second.flags)),
        released=first.released and second.released,
        spoken=first.spoken and second.spoken,
    )
    return whole, replace(second, merged=True)
