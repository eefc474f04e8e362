"""Processes a voice's sound before it is played, and keeps the phones' times aligned with it."""

import av
import av.filter
import numpy as np

from workstation.audio import Samples, silence
from workstation.speech import VOICE_RATE
from workstation.speech.utterance import Phone, Sound

LOUDNESS = 0.11  # root mean square, without the pauses
PEAK = 0.95
_FADE = VOICE_RATE // 100


def shaped(sound: Sound, pause_s: float) -> Sound:
    """Normalize the loudness, trim and fade the edges, and end with a pause of `pause_s`."""
    power = np.square(sound.samples[: len(sound.samples) // _FADE * _FADE]).reshape(-1, _FADE).mean(1)
    if not power.any():
        return Sound(silence(0))
    audible = np.flatnonzero(power > power.max() * 10**-3.8)  # a weak f or h is 35 dB below a vowel
    first = max(0, audible[0] - 2) * _FADE
    samples = sound.samples[first : (audible[-1] + 3) * _FADE]
    gain = min(LOUDNESS / np.sqrt(power[power > power.max() / 300].mean()), PEAK / np.abs(samples).max())
    edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    end_s = len(samples) / VOICE_RATE
    phones = (Phone(p.symbol, max(0, p.start_s), min(end_s, p.end_s)) for p in sound.moved(-first / VOICE_RATE))
    return Sound(
        np.concatenate([samples * gain * np.minimum(1, edge / _FADE), silence(pause_s, VOICE_RATE)], dtype=np.float32),
        tuple(phone for phone in phones if phone.end_s > phone.start_s),
    )


def quickened(sound: Sound, factor: float) -> Sound:
    """Faster at the same pitch, by FFmpeg's overlap-add."""
    if factor < 1.01 or not len(sound.samples):
        return sound
    graph = av.filter.Graph()
    source = graph.add_abuffer(sample_rate=VOICE_RATE, format="flt", layout="mono")
    graph.link_nodes(source, graph.add("atempo", f"{factor:.3f}"), graph.add("abuffersink")).configure()
    frame = av.AudioFrame.from_ndarray(np.pad(sound.samples, (0, 10 * _FADE))[None], "flt", "mono")
    frame.sample_rate = VOICE_RATE
    graph.push(frame)
    graph.push(None)
    blocks = []
    try:
        while True:
            blocks.append(graph.pull().to_ndarray()[0])
    except av.EOFError:
        return Sound(np.concatenate(blocks, dtype=np.float32), sound.moved(0, 1 / factor))


def gap_tone() -> Samples:
    """Two soft falling notes, which tell listeners that something was left out."""
    times = np.arange(VOICE_RATE // 8) / VOICE_RATE
    notes = [LOUDNESS * np.hanning(len(times)) * np.sin(2 * np.pi * hertz * times) for hertz in (880, 660)]
    return np.concatenate([*notes, silence(0.05, VOICE_RATE)], dtype=np.float32)
