"""Takes steady noise, and the echo of our own voice, out of the floor's audio, and raises it if very quiet."""

from collections import deque

import numpy as np
from pywebrtc_audio import AudioProcessor

from workstation.audio import RATE, Samples, silence
from workstation.audio.echo import STEP, EchoCanceller

QUIET_PEAK = 0.05  # quieter audio is raised to this, which the voice detector hears well
LOUDEST_NOISE = 0.01  # steady noise is raised no further than this
MAX_GAIN = 1000
GAIN_STEP = RATE // 25
ONSET_STEPS = 4  # the faint beginning of a first word says nothing of its loudness
RECENT_STEPS = 25
REMEMBERED_STEPS = 250  # so that the pauses of ordinary speech are not raised


class AutomaticGain:
    """Never below 1, and exactly 1 from the first loud sound until ten seconds after ordinary speech."""

    def __init__(self) -> None:
        self._peaks: deque[float] = deque(maxlen=REMEMBERED_STEPS)

    def gains(self, samples: Samples) -> Samples:
        """One for each sample."""
        gains = np.ones_like(samples)
        for start in range(0, len(samples), GAIN_STEP):
            self._peaks.append(float(np.abs(samples[start : start + GAIN_STEP]).max()))
            peaks = np.array(self._peaks)
            if np.count_nonzero(peaks) < ONSET_STEPS:
                continue
            noise, usual = np.quantile(peaks, [0.1, 0.95], method="lower")  # a click counts only while it is recent
            level = max(usual, peaks[-RECENT_STEPS:].max(), QUIET_PEAK / MAX_GAIN)
            gains[start : start + GAIN_STEP] = max(1, min(QUIET_PEAK / level, LOUDEST_NOISE / max(noise, 1e-9)))
        return gains


class Conditioner:
    def __init__(self, reduce_noise: bool, cancel_echo: bool = True) -> None:
        self._cancels_echo = cancel_echo
        self._suppressor = AudioProcessor(RATE, noise_suppression=True, ns_level=0) if reduce_noise else None
        self._canceller: EchoCanceller | None = None
        self._gain = AutomaticGain()
        self._remainder = silence(0)

    @property
    def has_echo(self) -> bool:
        return bool(self._canceller and self._canceller.has_echo)

    def played(self, samples: Samples) -> None:
        """Audio at `RATE` that has just gone to the loudspeaker. May be called from one other thread."""
        if self._cancels_echo:
            self._canceller = self._canceller or EchoCanceller()
            self._canceller.played(samples)

    def process(self, samples: Samples) -> Samples:
        if not (self._canceller or self._suppressor):
            return samples * self._gain.gains(samples)
        pending = np.concatenate([self._remainder, samples])
        block, self._remainder = np.split(pending, [len(pending) // STEP * STEP])
        gains = self._gain.gains(block)  # measured with the echo, so that what is left of it is not raised
        if self._canceller and len(block):
            block = np.concatenate([self._canceller.process(step) for step in block.reshape(-1, STEP)])
        block = block * gains
        return self._suppressor.process(block) if self._suppressor and len(block) else block
