"""Takes steady noise, and the echo of our own voice, out of the floor's audio."""

import numpy as np
from pywebrtc_audio import AudioProcessor

from workstation.audio import RATE, Samples, silence
from workstation.audio.echo import STEP, EchoCanceller


class Conditioner:
    def __init__(self, reduce_noise: bool, cancel_echo: bool = True) -> None:
        self._cancels_echo = cancel_echo
        self._suppressor = AudioProcessor(RATE, noise_suppression=True, ns_level=0) if reduce_noise else None
        self._canceller: EchoCanceller | None = None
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
            return samples
        pending = np.concatenate([self._remainder, samples])
        block, self._remainder = np.split(pending, [len(pending) // STEP * STEP])
        if self._canceller and len(block):
            block = np.concatenate([self._canceller.process(step) for step in block.reshape(-1, STEP)])
        return self._suppressor.process(block) if self._suppressor and len(block) else block
