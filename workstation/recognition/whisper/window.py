"""The stretch of audio that is being recognized, in frames that each have their probability of speech."""

import numpy as np

from workstation.audio import Samples
from workstation.audio.voice_detection import FRAME_S

_SMOOTHING = 11  # frames, so that a longer pause beats a shorter one


class AudioWindow:
    """Times are on the stream's clock, and are rounded to frames."""

    def __init__(self, start_s: float) -> None:
        self.end_s = start_s
        self._frames: list[tuple[Samples, float]] = []

    @property
    def start_s(self) -> float:
        return self.end_s - self.length_s

    @property
    def length_s(self) -> float:
        return len(self._frames) * FRAME_S

    def add(self, frame: Samples, probability: float) -> None:
        self._frames.append((frame, probability))
        self.end_s += FRAME_S

    def cut(self, time_s: float) -> None:
        """Forget what came before."""
        del self._frames[: self._index(time_s)]

    def audio(self, until_s: float) -> Samples:
        return np.concatenate([frame for frame, _ in self._frames[: self._index(until_s)]])

    def speech_s(self, from_s: float, until_s: float, threshold: float) -> float:
        """How much of a span has a probability of speech above the `threshold`."""
        return FRAME_S * sum(probability > threshold for _, probability in self._between(from_s, until_s))

    def has_pause(self, from_s: float, until_s: float, threshold: float) -> bool:
        return any(probability < threshold for _, probability in self._between(from_s, until_s))

    def quietest_s(self, from_s: float, until_s: float) -> float:
        """The best place in a span for a cut: its clearest pause, or where there is none, its softest sound."""
        frames = self._between(from_s, until_s)
        loudness = np.array([frame.std() for frame, _ in frames])
        activity = np.array([probability for _, probability in frames]) + loudness / (loudness.max() + 1e-9)
        smoothed = np.convolve(np.pad(activity, _SMOOTHING // 2, "edge"), np.hanning(_SMOOTHING), "valid")
        return self.start_s + FRAME_S * (self._index(from_s) + int(smoothed.argmin()))

    def _between(self, from_s: float, until_s: float) -> list[tuple[Samples, float]]:
        return self._frames[self._index(from_s) : self._index(until_s)]

    def _index(self, time_s: float) -> int:
        return max(0, round((time_s - self.start_s) / FRAME_S))
