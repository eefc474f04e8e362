"""Takes steady noise, and the echo of our own voice, out of the floor's audio (WebRTC's algorithms)."""

from collections import deque

import numpy as np
from pywebrtc_audio import AudioProcessor

from workstation.audio import RATE, Samples, silence

_FRAME = RATE // 100  # WebRTC works on 10 ms at a time


class Conditioner:
    def __init__(self, reduce_noise: bool) -> None:
        self._suppressor = AudioProcessor(RATE, noise_suppression=True, ns_level=0) if reduce_noise else None
        self._canceller: AudioProcessor | None = None
        self._played: deque[Samples] = deque(maxlen=200)
        self._far = self._held = silence(0)

    def played(self, samples: Samples) -> None:
        """Audio at `RATE` that has just gone to the loudspeaker. May be called from another thread."""
        self._played.append(samples)

    def process(self, samples: Samples) -> Samples:
        if self._played and not self._canceller:  # it colours the sound, so it waits until there is a voice
            self._canceller = AudioProcessor(RATE, echo_cancellation=True)
        if not (self._canceller or self._suppressor):
            return samples
        held = np.concatenate([self._held, samples])
        near, self._held = np.split(held, [len(held) // _FRAME * _FRAME])
        if self._canceller and len(near):
            far = np.concatenate([self._far, *(self._played.popleft() for _ in range(len(self._played)))])
            far, self._far = np.split(np.pad(far, (0, max(0, len(near) - len(far)))), [len(near)])
            near = self._canceller.process(near, far)
        return self._suppressor.process(near) if self._suppressor and len(near) else near
