"""Takes steady noise, and the echo of our own voice, out of the floor's audio (WebRTC's algorithms)."""

from collections import deque

import numpy as np
from pywebrtc_audio import AudioProcessor

from workstation.audio import RATE, Samples, silence

_FRAME = RATE // 100  # WebRTC works on 10 ms at a time
_COMPARED = 2 * RATE
ECHO_PEAK = 15  # in standard deviations of the whitened correlation; unrelated speech stays well under it


class Conditioner:
    def __init__(self, reduce_noise: bool, cancel_echo: bool = True) -> None:
        self._cancels_echo = cancel_echo
        self._suppressor = AudioProcessor(RATE, noise_suppression=True, ns_level=0) if reduce_noise else None
        self._canceller: AudioProcessor | None = None
        self._played: deque[Samples] = deque(maxlen=200)
        self._far = self._held = silence(0)
        self._recent = np.zeros((2, 0), np.float32)  # what was heard, and what was played
        self.has_echo = False

    def played(self, samples: Samples) -> None:
        """Audio at `RATE` that has just gone to the loudspeaker. May be called from another thread."""
        self._played.append(samples)

    def process(self, samples: Samples) -> Samples:
        if self._played and self._cancels_echo and not self._canceller:
            self._canceller = AudioProcessor(RATE, echo_cancellation=True)
        if not (self._canceller or self._suppressor):
            return samples
        held = np.concatenate([self._held, samples])
        near, self._held = np.split(held, [len(held) // _FRAME * _FRAME])
        if self._canceller and len(near):
            far = np.concatenate([self._far, *(self._played.popleft() for _ in range(len(self._played)))])
            far, self._far = np.split(np.pad(far, (0, max(0, len(near) - len(far)))), [len(near)])
            cancelled = self._canceller.process(near, far)
            # The canceller also mutes some of a person who speaks over the voice, so it is used only on proof.
            self.has_echo = self.has_echo or self._finds_echo(near, far)
            near = cancelled if self.has_echo else near
        return self._suppressor.process(near) if self._suppressor and len(near) else near

    def _finds_echo(self, near: Samples, far: Samples) -> bool:
        self._recent = np.hstack([self._recent, [near, far]])
        if self._recent.shape[1] < _COMPARED:
            return False
        heard, played = np.fft.rfft(self._recent[:, -_COMPARED:] * np.hanning(_COMPARED))
        self._recent = self._recent[:, -_COMPARED * 3 // 4 :]
        shared = heard * played.conj()
        correlation = np.abs(np.fft.irfft(shared / (np.abs(shared) + 1e-3)))
        return bool(correlation.max() > ECHO_PEAK * np.sqrt(np.square(correlation).mean()))
