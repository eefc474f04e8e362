"""Takes our own voice out of what the microphone hears.

The voice comes back with another delay at each utterance, as the output's buffers empty in between. WebRTC's canceller
needs a second to find a new delay, and lets the voice through meanwhile. So the delay is measured here, on a fifth of
a second, and the canceller is given what was played already in step. What it still lets through is silenced.
"""

from collections import deque
from typing import NamedTuple

import numpy as np
from pywebrtc_audio import AudioProcessor

from workstation.audio import RATE, Samples, silence

STEP = RATE // 25  # samples handled at a time: four of WebRTC's frames
ECHO_PEAK = 7.0  # in standard deviations of the whitened correlation
ECHO_SHARE, LEAK_SHARE = 0.1, 0.4  # the plain correlation: more than two clicks give; mostly our voice
REHEARSALS = 20
PROOF = 48.0  # the sum of such peaks in a row with one delay; unrelated speech reaches half of it
FORGET_STEPS = 250  # of voice with no echo: someone has plugged in headphones
_COMPARED, _SEARCHED = 3072, 16384  # samples heard, and samples played; so a delay may be 0.8 s
_LEAD = RATE // 50  # the canceller needs what was played a little before its echo
_TAPER = np.minimum(1, np.minimum(np.arange(_COMPARED), np.arange(_COMPARED)[::-1]) / 160).astype(np.float32)


class _Likeness(NamedTuple):
    delay: int
    peak: float
    share: float


class EchoCanceller:
    def __init__(self) -> None:
        self._canceller = AudioProcessor(RATE, echo_cancellation=True)
        self._arrived: deque[Samples] = deque(maxlen=200)
        self._waiting, self._played = silence(0), np.zeros(_SEARCHED, np.float32)
        self._heard = self._left = np.zeros(_COMPARED, np.float32)
        self._delay = self._trust = 0
        self._evidence = 0.0

    @property
    def has_echo(self) -> bool:
        """Cancelling also mutes some of a person who speaks over the voice, so it is done only on proof."""
        return self._trust > 0

    def played(self, samples: Samples) -> None:
        """Audio at `RATE` that has just gone to the loudspeaker. May be called from another thread."""
        self._arrived.append(samples)

    def process(self, heard: Samples) -> Samples:
        """`heard` is `STEP` long."""
        waiting = np.concatenate([self._waiting, *(self._arrived.popleft() for _ in range(len(self._arrived)))])
        playing, self._waiting = np.split(np.pad(waiting, (0, max(0, STEP - len(waiting)))), [STEP])
        self._played, self._heard = _shifted(self._played, playing), _shifted(self._heard, heard)
        if not self._played.any():
            return heard
        had_echo = self.has_echo
        self._weigh(_likeness(self._heard, self._played), bool(playing.any()))
        if not self.has_echo:
            return heard
        end = _SEARCHED - max(0, self._delay - _LEAD)
        if not had_echo:  # it takes seconds to learn a room, so it goes over the little that there is again and again
            for _ in range(REHEARSALS):
                self._canceller.process(self._heard[-4 * STEP :], self._played[end - 4 * STEP : end])
        left = self._canceller.process(heard, self._played[end - STEP : end])
        self._left = _shifted(self._left, left)
        leak = _likeness(self._left, self._played)
        return np.zeros_like(left) if leak.peak > ECHO_PEAK and leak.share > LEAK_SHARE else left

    def _weigh(self, found: _Likeness, is_playing: bool) -> None:
        if found.peak <= ECHO_PEAK or found.share <= ECHO_SHARE:
            self._evidence, self._trust = 0.8 * self._evidence, max(0, self._trust - is_playing)
            return
        if abs(found.delay - self._delay) > 2:
            self._evidence, self._delay = 0, found.delay
        self._evidence += found.peak
        if self._evidence >= PROOF:
            self._trust = FORGET_STEPS


def _shifted(history: Samples, newest: Samples) -> Samples:
    return np.concatenate([history[len(newest) :], newest])


def _likeness(heard: Samples, played: Samples) -> _Likeness:
    """Where in `played` the sound `heard` lies, by cross-correlation with the phase transform. Both end now."""
    heard = heard * _TAPER
    shared = np.fft.rfft(played) * np.fft.rfft(heard, _SEARCHED).conj()
    correlation = np.abs(np.fft.irfft(shared / (np.abs(shared) + 1e-3)))[: _SEARCHED - _COMPARED + 1]
    start = int(correlation.argmax())
    source = played[start : start + _COMPARED] * _TAPER
    around = correlation[max(0, start - _COMPARED // 4) : start + _COMPARED // 4]  # where as much was being played
    return _Likeness(
        _SEARCHED - _COMPARED - start,
        float(correlation[start] / (np.sqrt(np.square(around).mean()) + 1e-9)),
        float(abs(heard @ source) / (np.linalg.norm(heard) * np.linalg.norm(source) + 1e-9)),
    )
