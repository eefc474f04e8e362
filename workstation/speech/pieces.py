"""Cuts a segment's translation into pieces to speak."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from workstation.text import languages
from workstation.transcript.segments import UNRECOGNIZED, Segment

MIN_WEIGHT = 3  # in English words; a shorter piece sounds clipped
LONG_OPENING, MIN_OPENING = 13, 5  # in Chinese characters
WORDS_A_SECOND = 2.8
_QUOTATION = re.compile(r"""["“”‘「」『』《》]|(?<!\w)'""")
_MARKS = re.compile(r"(?<=[，；。？！])(?![”’）])|(?<=：)(?!\d)|(?<=[,;:?!])(?= (?!\d{4}\b))|(?<=[a-z]{5}\.)(?= [A-Z])")


@dataclass(frozen=True)
class Piece:
    segment_id: int
    language: str
    text: str
    start_s: float  # its part of the segment's time, in proportion to its length
    end_s: float
    is_last: bool
    is_verbatim: bool = False  # never condensed

    @cached_property  # the status bar adds up a backlog that, for a file, can be hours long
    def estimated_s(self) -> float:
        return languages.weight(self.text, self.language) / WORDS_A_SECOND


def cut(segment: Segment) -> list[Piece]:
    """Cut at punctuation, so that the first piece can play while the rest is being synthesized."""
    code, target = segment.direction.target, segment.target.replace(UNRECOGNIZED, " ")
    texts = [""]
    for clause in _MARKS.split(target):
        if min(languages.weight(texts[-1], code), languages.weight(clause, code)) >= MIN_WEIGHT:
            texts.append("")
        texts[-1] += clause
    if code == "zh" and len(texts[0]) > LONG_OPENING:
        texts[:1] = _opening_and_rest(texts[0])
    shares = np.cumsum([0, *map(len, texts)]) / max(1, len(target))
    times = (segment.start_s + shares * (segment.end_s - segment.start_s)).round(3).tolist()
    is_exact = segment.target_edited or bool(_QUOTATION.search(target))
    # The rules of condensing take the start of a piece for the start of a clause.
    verbatim = [is_exact or before[-1:].isalnum() for before in ["", *texts]]
    return [
        Piece(segment.id, code, text.strip(), times[index], times[index + 1], index == len(texts) - 1, verbatim[index])
        for index, text in enumerate(texts)
        if any(map(str.isalnum, text))
    ]


def _opening_and_rest(text: str) -> list[str]:
    """The Chinese voice is slow to compute, so a long first clause is cut where a reader might breathe."""
    breaks = languages.phrase_breaks(text, "zh", languages.word_breaks(text, "zh"))
    fitting = (i for i in breaks if MIN_OPENING <= i <= len(text) - MIN_OPENING and not text[i - 1].isascii())
    return [text[:i], text[i:]] if (i := min(fitting, default=0)) else [text]
