"""Cuts a segment's translation into pieces to speak."""

import re
from dataclasses import dataclass

import numpy as np

from workstation import languages
from workstation.transcript import Segment

LEAST_WEIGHT = 3  # in English words; a shorter piece sounds clipped
WORDS_A_SECOND = 2.8


@dataclass(frozen=True)
class Piece:
    segment_id: int
    language: str
    text: str
    start_s: float  # the floor's audio that it accounts for, shared out by length
    end_s: float
    is_last: bool

    @property
    def estimated_s(self) -> float:
        return languages.weight(self.text, self.language) / WORDS_A_SECOND


def cut(segment: Segment) -> list[Piece]:
    """At commas, so that the first piece is ready while the rest is still being made."""
    code = segment.direction.target
    texts = [""]
    for clause in re.split(r"(?<=[，；：。？！])|(?<=[,;:])(?= )", segment.target):
        if min(languages.weight(texts[-1], code), languages.weight(clause, code)) >= LEAST_WEIGHT:
            texts.append("")
        texts[-1] += clause
    shares = np.cumsum([0, *map(len, texts)]) / max(1, len(segment.target))
    times = (segment.start_s + shares * (segment.end_s - segment.start_s)).round(3).tolist()
    return [
        Piece(segment.id, code, text.strip(), times[index], times[index + 1], index == len(texts) - 1)
        for index, text in enumerate(texts)
        if any(map(str.isalnum, text))
    ]
