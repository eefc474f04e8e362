"""Takes our own voice out of what the microphone hears.

The echo's delay changes with each utterance, because the output's buffers empty in between. WebRTC's canceller needs
a second to find a new delay, and lets the voice through meanwhile. So the delay is estimated here from 0.2 s of audio
(GCC-PHAT), and the canceller gets a reference that is already aligned. Blocks with residual echo are muted.
"""

from collections import deque
from typing import NamedTuple

import numpy as np
from pywebrtc_audio import AudioProcessor

from workstation.audio import RATE, Samples, silence

STEP = RATE // 25  # samples handled at a time: four of WebRTC's frames
ECHO_PEAK = 7.0  # in standard deviations of the whitened correlation
ECHO_SIMILARITY = 0.1  # normalized correlation; two unrelated clicks stay below it
RESIDUAL_SIMILARITY = 0.4  # above this, what the canceller leaves is mostly our voice
WARM_UP_PASSES = 20
ECHO_EVIDENCE = 48.0  # the sum of consecutive peaks at one delay; unrelated speech reaches half of it
FORGET_STEPS = 250  # after this much voice with no echo, assume that headphones were plugged in
_COMPARED, _SEARCHED = 3072, 16384  # samples heard, and samples played; so a delay may be 0.8 s
_LEAD = RATE // 50  # the canceller needs the reference a little before its echo
_TAPER = np.minimum(1, np.minimum(np.arange(_COMPARED), np.arange(_COMPARED)[::-1]) / 160).astype(np.float32)


class _DelayEstimate(NamedTuple):
    delay: int
    peak: float
    similarity: float


class EchoCanceller:
    def __init__(self) -> None:
        self._canceller = AudioProcessor(RATE, echo_cancellation=True)
        self._arrived: deque[Samples] = deque(maxlen=200)
        self._waiting, self._played = silence(0), np.zeros(_SEARCHED, np.float32)
        self._heard = self._residual = np.zeros(_COMPARED, np.float32)
        self._delay = self._steps_left = 0
        self._evidence = 0.0

    @property
    def has_echo(self) -> bool:
        """Cancelling also mutes some of a person who speaks over the voice, so it waits for clear evidence."""
        return self._steps_left > 0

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
        self._update_evidence(_estimate_delay(self._heard, self._played), bool(playing.any()))
        if not self.has_echo:
            return heard
        end = _SEARCHED - max(0, self._delay - _LEAD)
        if not had_echo:  # the adaptive filter needs seconds to converge, so replay the last steps to it
            for _ in range(WARM_UP_PASSES):
                self._canceller.process(self._heard[-4 * STEP :], self._played[end - 4 * STEP : end])
        residual = self._canceller.process(heard, self._played[end - STEP : end])
        self._residual = _shifted(self._residual, residual)
        leak = _estimate_delay(self._residual, self._played)
        return np.zeros_like(residual) if leak.peak > ECHO_PEAK and leak.similarity > RESIDUAL_SIMILARITY else residual

    def _update_evidence(self, estimate: _DelayEstimate, is_playing: bool) -> None:
        if estimate.peak <= ECHO_PEAK or estimate.similarity <= ECHO_SIMILARITY:
            self._evidence *= 0.8
            if is_playing and self._steps_left:
                self._steps_left -= 1
            return
        if abs(estimate.delay - self._delay) > 2:
            self._evidence, self._delay = 0, estimate.delay
        self._evidence += estimate.peak
        if self._evidence >= ECHO_EVIDENCE:
            self._steps_left = FORGET_STEPS


def _shifted(history: Samples, newest: Samples) -> Samples:
    return np.concatenate([history[len(newest) :], newest])


def _estimate_delay(heard: Samples, played: Samples) -> _DelayEstimate:
    """Locate `heard` in `played` by GCC-PHAT. Both buffers end at the present moment."""
    heard = heard * _TAPER
    cross_spectrum = np.fft.rfft(played) * np.fft.rfft(heard, _SEARCHED).conj()
    correlation = np.abs(np.fft.irfft(cross_spectrum / (np.abs(cross_spectrum) + 1e-3)))[: _SEARCHED - _COMPARED + 1]
    start = int(correlation.argmax())
    source = played[start : start + _COMPARED] * _TAPER
    around = correlation[max(0, start - _COMPARED // 4) : start + _COMPARED // 4]  # the noise floor nearby
    return _DelayEstimate(
        _SEARCHED - _COMPARED - start,
        float(correlation[start] / (np.sqrt(np.square(around).mean()) + 1e-9)),
        float(abs(heard @ source) / (np.linalg.norm(heard) * np.linalg.norm(source) + 1e-9)),
    )
