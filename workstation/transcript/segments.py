"""A segment, and how segments group into sentences."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.words import Word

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
