"""What to export, and the text that results. Every format starts from a `Part`, which holds no deleted words."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.glossary.entry import Entry
from workstation.models.manifest import STARTER
from workstation.store.glossaries import Glossaries
from workstation.store.library import Library, Session, own_glossary
from workstation.text import languages
from workstation.text.characters import visible
from workstation.transcript import flags
from workstation.transcript.segments import Segment, sentences

Content = Literal["source", "target", "both"]
HeldChoice = Literal["include", "omit"]
LONGEST_SENTENCE_S = 60


@dataclass(frozen=True)
class Selection:
    content: Content = "both"
    language: str | None = None  # one language throughout, whoever spoke; in place of `content`
    start_s: float = 0
    end_s: float = math.inf
    times: bool = False
    speakers: bool = True
    terms: bool = False
    offset_s: float = 0  # of subtitles
    held: HeldChoice | None = None  # what becomes of segments that the safety check holds; None if nobody has said

    def __post_init__(self) -> None:
        if self.language and self.content != "both":
            raise WorkstationError("Choose either one language throughout, or the source or the translation; not both.")
        if self.end_s <= self.start_s:
            raise WorkstationError("The time range ends before it starts.")

    def covers(self, segment: Segment) -> bool:
        return (segment.end_s > self.start_s or segment.start_s >= self.start_s) and segment.start_s < self.end_s

    def keeps(self, segment: Segment) -> bool:
        return self.covers(segment) and not segment.deleted and not (segment.held and self.held == "omit")

    def silences(self, segment: Segment) -> bool:
        """Also outside the time range, since a segment's sound, or its interpretation, can reach into the range."""
        return segment.deleted or (bool(segment.held) and self.held != "include")

    def sides(self, segment: Segment) -> tuple[int, ...]:
        """0 for the source and 1 for the translation."""
        if not self.language:
            return {"source": (0,), "target": (1,), "both": (0, 1)}[self.content]
        if self.language not in segment.direction:
            raise WorkstationError(
                "Segment {segment} is {direction}, so it has no text in '{language}'.",
                segment=segment.id,
                direction=segment.direction,
                language=self.language,
            )
        return (segment.direction.index(self.language),)

    @property
    def headings(self) -> list[str]:
        if self.language:
            return [languages.language(self.language).name]
        return {"source": ["Source"], "target": ["Translation"], "both": ["Source", "Translation"]}[self.content]


class Text(NamedTuple):
    language: str
    text: str


class Line(NamedTuple):
    start_s: float
    end_s: float
    speaker: str
    texts: list[Text]  # one for each of the selection's headings


@dataclass(frozen=True)
class Part:
    """What is exported of one session."""

    session: Session
    selection: Selection
    segments: list[Segment]
    silenced: list[tuple[float, float]]  # the spans of time in which the floor says what must not be heard
    by_starter: bool
    length_s: float  # up to the end of the session, its audio or the time range
    glossary: Sequence[Entry] = ()  # of the session, if its terms are to be listed

    @property
    def title(self) -> str:
        return visible(self.session.title)

    @property
    def has_speakers(self) -> bool:
        return self.selection.speakers and any(segment.speaker for segment in self.segments)

    @property
    def provenance(self) -> str:
        corrected = sum(segment.source_edited or segment.target_edited for segment in self.segments)
        if self.session.reviewed:
            note = "Made by machine, and reviewed by a person."
        elif corrected:
            note = f"Made by machine, with {corrected} of {len(self.segments)} segments corrected; not fully reviewed."
        else:
            note = "Made by machine, and not reviewed by a person."
        if self.by_starter and self.selection.content != "source":
            note += " The translation is by the starter translator, which is not meant for real meetings."
        return note

    def lines(self, longest_s: float = LONGEST_SENTENCE_S) -> list[Line]:
        return [self.line(clauses) for clauses in sentences(self.segments, longest_s)]

    def line(self, clauses: Sequence[Segment]) -> Line:
        first = clauses[0]
        texts = []
        for side in self.selection.sides(first):
            code = first.direction[side]
            texts.append(Text(code, visible(languages.join([(c.source, c.target)[side] for c in clauses], code))))
        return Line(first.start_s, clauses[-1].end_s, visible(first.speaker) if self.selection.speakers else "", texts)


def parts(library: Library, sessions: Sequence[Session], selection: Selection) -> list[Part]:
    result = []
    for session in sessions:
        segments = library.segments(session.id)
        kept = list(filter(selection.keeps, segments))
        silenced = [segment.sound_span_s for segment in segments if selection.silences(segment)]
        length_s = min(selection.end_s, max(session.duration_s, library.recordings(session).end_s("floor")))
        by_starter = STARTER in library.used(session.id, "translator")
        glossary = glossary_of(library, session) if selection.terms else []
        result.append(Part(session, selection, kept, silenced, by_starter, length_s, glossary))
    return result


def glossary_of(library: Library, session: Session) -> list[Entry]:
    """The current entries of the glossaries that the session used. As in the meeting, its own comes first."""
    glossaries = Glossaries(library.database)
    present = glossaries.names()
    used = sorted(library.used(session.id, "glossary"), key=lambda name: name != own_glossary(session.id))
    return glossaries.stack(name for name in used if name in present)


def unresolved(exported: Sequence[Part]) -> Iterator[str]:
    """One line for each segment that still has flags."""
    for part in exported:
        for segment in part.segments:
            if text := "; ".join(map(flags.describe, segment.flags)):
                yield tr("Session {id}, segment {number}: {flags}", id=part.session.id, number=segment.id, flags=text)


def undecided(exported: Sequence[Part]) -> list[str]:
    """One line for each held segment in the time range, until there is a choice of what to do with them."""
    return [
        tr("Session {id}, segment {number}: {flags}", id=part.session.id, number=segment.id, flags=segment.held)
        for part in exported
        for segment in part.segments
        if segment.held and not part.selection.held and part.selection.covers(segment)
    ]


def require_decision(exported: Sequence[Part]) -> None:
    if undecided(exported):
        raise WorkstationError("Some segments were held from the audience. Choose whether to include them.")


def time_range(start: str, end: str | None) -> tuple[float, float]:
    return max(0, seconds(start)), seconds(end) if end else math.inf


def seconds(written: str) -> float:
    """Parse a time such as `90`, `1:30`, `-2.5` or `1:02:03.5`."""
    if not (match := re.fullmatch(r"([-+]?)(\d{1,7}(?::[0-5]\d){0,2}(?:\.\d+)?)", written.strip(), re.ASCII)):
        raise WorkstationError(
            "'{text}' is not a time. Write seconds, M:SS or H:MM:SS, with a point before decimals.", text=written
        )
    total = sum(float(part) * 60**power for power, part in enumerate(reversed(match[2].split(":"))))
    return -total if match[1] == "-" else total
