"""Cuts a segment's translation into pieces to speak, and shapes their sound."""

import re
from dataclasses import dataclass

import numpy as np

from workstation import languages
from workstation.audio import Samples, silence
from workstation.speech import VOICE_RATE
from workstation.transcript import Segment

LEAST_WEIGHT = 3  # in English words; a shorter piece sounds clipped
USUAL_SPEED, TOP_SPEED = 1.15, 1.4
TOP_SPEED_BACKLOG_S = 4.0
WORDS_A_SECOND = 2.8
LOUDNESS = 0.1  # root mean square
_FADE = VOICE_RATE // 100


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


def speed_for(backlog_s: float) -> float:
    return float(np.interp(backlog_s, [0, TOP_SPEED_BACKLOG_S], [USUAL_SPEED, TOP_SPEED]))


def shape(samples: Samples, piece: Piece) -> Samples:
    """Even loudness, soft edges, and only the pause that the punctuation asks for."""
    if not (peak := np.abs(samples).max(initial=0)):
        return samples
    loud = np.flatnonzero(np.abs(samples) > 0.02 * peak)
    samples = samples[max(0, loud[0] - 2 * _FADE) : loud[-1] + 4 * _FADE]
    gain = min(LOUDNESS / np.sqrt(np.square(samples).mean()), 0.95 / peak)
    edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    pause_s = 0.15 if languages.ends_sentence(piece.text, piece.language) else 0.04
    return np.concatenate(
        [samples * gain * np.minimum(1, edge / _FADE), silence(pause_s, VOICE_RATE)], dtype=np.float32
    )
