"""The voice as phones get it: one small MP3 for each utterance, made once for all of them."""

import io
from typing import NamedTuple

import soxr

from workstation.audio.encoding import AudioEncoder
from workstation.speech import VOICE_RATE
from workstation.speech.utterance import Utterance

CLIP_RATE = 16_000  # which the encoder gives 32 kbit/s


class Clip(NamedTuple):
    segment_id: int
    caption: str  # the translation that was on show when it was said
    language: str
    message: bytes  # the segment's id in four bytes, then the MP3


def encode(utterance: Utterance, caption: str) -> Clip:
    file, piece = io.BytesIO(), utterance.piece
    encoder = AudioEncoder(file, ".mp3", CLIP_RATE)
    encoder.add(soxr.resample(utterance.samples, VOICE_RATE, CLIP_RATE))
    encoder.close()
    return Clip(piece.segment_id, caption, piece.language, piece.segment_id.to_bytes(4) + file.getvalue())
