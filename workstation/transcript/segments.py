"""A segment, and how segments group into sentences."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.words import Word

Side = Literal["source", "target"]
SIDES: tuple[Side, Side] = ("source", "target")
UNRECOGNIZED = "[…]"  # both texts of a segment that stands for speech in which no words were recognized


@dataclass(frozen=True)
class Segment:
    """A sentence, or one clause of a long sentence."""

    id: int
    order: float  # its position in the transcript
    direction: Direction
    start_s: float
    end_s: float
    opens_sentence: bool = True
    words: tuple[Word, ...] = ()  # as recognized; they keep the times even after a person rewrites the source
    settled_words: int = 0  # how many of `words` will not change
    source: str = ""
    settled_length: int = 0  # how many characters of `source` will not change
    source_final: bool = False
    revision: int = 0  # of the source; a translation of an older revision is dropped
    target: str = ""
    target_end_s: float = 0.0  # the end of the audio that `target` accounts for
    target_final: bool = False
    alternatives: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()  # what a person should check
    released: bool = False  # to the audience
    held: str = ""  # why the safety check keeps it from the audience
    spoken: bool = False  # or its turn came while the voice was off, muted or skipping
    speaker: str = ""
    deleted: bool = False
    merged: bool = False  # its words are now part of another segment
    source_edited: bool = False  # a person wrote the text, and no machine result may replace it
    target_edited: bool = False
    machine_source: str = ""  # what the person's text replaced
    machine_target: str = ""
    wants_offer: bool = False  # the source has changed under a person's translation
    offered_source: str | None = None  # another version, from a polish pass, a new translation or a colleague
    offered_target: str | None = None

    @property
    def offers(self) -> list[str]:
        return [text for text in (self.offered_source, self.offered_target) if text]

    @property
    def exists(self) -> bool:
        """False once it is merged into another segment, or if its words all turned out to be noise."""
        return bool(self.source) and not self.merged

    @property
    def is_kept(self) -> bool:
        return self.exists and not self.deleted

    @property
    def sound_span_s(self) -> tuple[float, float]:
        """Where in the audio its words may be. After a split without word times, that is more than its own time."""
        times_s = [self.start_s, self.end_s, *(time_s for word in self.words for time_s in (word.start_s, word.end_s))]
        return min(times_s), max(times_s)

    @property
    def corrected_side(self) -> Side:
        """The translation if a person has written it, and otherwise the source."""
        return "target" if self.target_edited else "source"

    def text(self, side: Side) -> str:
        return self.source if side == "source" else self.target

    def is_edited(self, side: Side) -> bool:
        return self.source_edited if side == "source" else self.target_edited

    def language(self, side: Side) -> str:
        return self.direction[SIDES.index(side)]


def sentences(segments: Iterable[Segment], longest_s: float) -> list[list[Segment]]:
    """Clauses grouped into their sentences. A sentence that lasts longer than `longest_s` is broken."""
    groups: list[list[Segment]] = []
    for segment in segments:
        if groups and _continues(groups[-1], segment) and segment.end_s - groups[-1][0].start_s <= longest_s:
            groups[-1].append(segment)
        else:
            groups.append([segment])
    return groups


def _continues(clauses: list[Segment], segment: Segment) -> bool:
    last = clauses[-1]
    if segment.opens_sentence or (last.direction, last.speaker) != (segment.direction, segment.speaker):
        return False
    # After a full stop, the clause that opened this segment's sentence must have been deleted.
    return not languages.ends_sentence(last.source, last.direction.source)


def clock(seconds: float) -> str:
    minutes, whole_seconds = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{whole_seconds:02}"
