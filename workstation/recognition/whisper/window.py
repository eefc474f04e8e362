"""The stretch of audio that is being recognized, in frames that each have their probability of speech."""

import numpy as np

from workstation.audio import Samples
from workstation.audio.voice_detection import FRAME_S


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

    def speech_probabilities(self, from_s: float, until_s: float) -> Samples:
        """Of at least the first frame, for a span that has been cut off."""
        frames = self._frames[self._index(from_s) : max(1, self._index(until_s))]
        return np.array([probability for _, probability in frames], np.float32)

    def quietest_s(self, from_s: float, until_s: float) -> float:
        return self.start_s + FRAME_S * (self._index(from_s) + int(self.speech_probabilities(from_s, until_s).argmin()))

    def _index(self, time_s: float) -> int:
        return max(0, round((time_s - self.start_s) / FRAME_S))
