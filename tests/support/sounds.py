"""Sounds and sound files that the tests make for themselves."""

import av
import numpy as np
import soxr

from workstation.audio import RATE
from workstation.transcript.words import Word

FIRST_SENTENCE = slice(0, round(4.2 * RATE))  # of either sample talk


def write(path, samples, rate=RATE, codec="pcm_s16le", gains=(1,), video=False):
    layout = "mono" if len(gains) == 1 else "stereo"
    with av.open(str(path), "w") as container:
        pictures = container.add_stream("mpeg4", 5, width=64, height=64) if video else None
        if samples is not None:
            stream = container.add_stream(codec, rate, layout=layout)
            channels = np.float32(np.outer(gains, soxr.resample(samples, RATE, rate)))
            frame = av.AudioFrame.from_ndarray(channels, "fltp", layout)
            frame.sample_rate, frame.pts = rate, 0
            container.mux(stream.encode(frame) + stream.encode(None))
        if pictures:
            picture = av.VideoFrame.from_ndarray(np.zeros((64, 64, 3), np.uint8))
            container.mux(pictures.encode(picture) + pictures.encode(None))
    return path


def without_speech(kind, seconds=8):
    rng = np.random.default_rng(1)
    time = np.arange(seconds * RATE) / RATE
    hiss = rng.standard_normal(len(time))

    def bursts(rate, decay_s):
        return np.convolve(rng.random(len(time)) < rate / RATE, np.exp(-time[:800] / decay_s), "same") * hiss

    notes = 220 * 2 ** (rng.choice([0, 2, 4, 7, 9, 12], seconds * 2)[(time * 2).astype(int)] / 12)
    sound = {
        "silence": lambda: 0 * time,
        "hiss": lambda: hiss,
        "applause": lambda: bursts(150, 0.008),
        "typing": lambda: bursts(7, 0.003),
        "music": lambda: sum(np.sin(2 * np.pi * k * notes * time) / k for k in (1, 2, 3)) * np.exp(-4 * (time % 0.5)),
    }[kind]()
    return np.float32(0.5 * sound / max(1e-9, np.abs(sound).max()))


def spoken(*texts, each_s=0.4, probability=0.9):
    return [Word(text, i * each_s, (i + 1) * each_s, probability) for i, text in enumerate(texts)]
