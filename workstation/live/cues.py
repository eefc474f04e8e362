"""What an interpreter wants at a glance: numbers, names and terms with their translations, and what is doubtful."""

from typing import Literal, NamedTuple

from workstation.glossary.matching import Terms
from workstation.text import languages
from workstation.transcript.segments import Segment
from workstation.translation import rare_items

DOUBTFUL = 0.3  # the recognizer's probability of a word


class Cue(NamedTuple):
    kind: Literal["number", "name", "term"]
    source: str
    target: str


def cues_in(segment: Segment, terms: Terms) -> list[Cue]:
    """In the order spoken."""
    text = segment.source
    matches = terms.find(text, segment.direction, "cues")
    placed = [
        (m.start, Cue("term", m.entry.term(segment.direction[0]) or text[m.start : m.end], m.rendering))
        for m in matches
    ]
    for item in rare_items.cues(text, *segment.direction):
        if not any(match.start < item.end and item.start < match.end for match in matches):
            is_name = item.category in ("name", "code", "address")
            placed.append((item.start, Cue("name" if is_name else "number", item.source, item.target)))
    return [cue for _, cue in sorted(placed)]


def doubtful_words(segment: Segment) -> list[tuple[int, int]]:
    """Where in the source the recognizer was guessing."""
    spans, at, code = [], 0, segment.direction.source
    if all(word.probability >= DOUBTFUL for word in segment.words[: segment.settled_words]):
        return []
    text = languages.in_script(segment.source, code, "simplified").lower()
    for word in segment.words[: segment.settled_words]:
        bare = languages.in_script(word.text, code, "simplified").lower().strip(" .,?!;:，。？！、")
        if bare and (start := text.find(bare, at)) >= 0:
            at = start + len(bare)
            if word.probability < DOUBTFUL:
                spans.append((start, at))
    return spans


def needs_a_look(segment: Segment) -> bool:
    return segment.is_kept and bool(segment.flags or segment.held or segment.offers or doubtful_words(segment))
