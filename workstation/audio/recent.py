"""The last minutes of the floor, kept in memory only, so that a segment can be heard again without a recording."""

import threading

import numpy as np

from workstation.audio import RATE, Samples

KEPT_S = 600


class Recent:
    def __init__(self) -> None:
        self.end_s = 0.0
        self._ring = np.zeros(KEPT_S * RATE, np.float16)
        self._count = 0
        self._lock = threading.Lock()

    def add(self, samples: Samples) -> None:
        with self._lock:
            self._ring.put(np.arange(self._count, self._count + len(samples)), samples, mode="wrap")
            self._count += len(samples)
            self.end_s += len(samples) / RATE

    def clip(self, start_s: float, end_s: float) -> Samples | None:
        """None if that span is not in the ring buffer."""
        with self._lock:
            first, last = (self._count - round(max(0, self.end_s - time_s) * RATE) for time_s in (start_s, end_s))
            if last <= 0 or first < self._count - len(self._ring):
                return None
            return self._ring.take(np.arange(max(0, first), last), mode="wrap").astype(np.float32)
