"""Audio that waits for the recognizer: in memory, and on disk once it falls far behind."""

import tempfile
import threading
from pathlib import Path

import numpy as np

from workstation.audio import RATE, Samples

IN_MEMORY_S = 120
_BYTES_PER_S = RATE * 4


class Spool:
    """One thread writes and one reads. The file has no name and is gone when it closes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._file = self._new_file()
        self._read_at = self._written = 0
        self._ended = False
        self._changed = threading.Condition()

    @property
    def backlog_s(self) -> float:
        return (self._written - self._read_at) / _BYTES_PER_S

    def write(self, samples: Samples) -> None:
        with self._changed:
            self._file.seek(self._written)
            self._written += self._file.write(samples.astype(np.float32).tobytes())
            self._changed.notify_all()

    def wait_for_room(self, seconds: float, timeout_s: float) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self.backlog_s < seconds, timeout_s)

    def end(self) -> None:
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def read(self, least_s: float, most_s: float) -> Samples | None:
        """Wait for `least_s` of audio, or for the end. Returns None once all of it has been read."""
        with self._changed:
            self._changed.wait_for(lambda: self._ended or self.backlog_s >= least_s)
            self._file.seek(self._read_at)
            data = self._file.read(round(most_s * RATE) * 4)
            self._read_at += len(data)
            unread = self._written - self._read_at
            if max(unread, _BYTES_PER_S) < self._read_at and unread < IN_MEMORY_S * _BYTES_PER_S / 3:
                # Most of the file has been read, so move the rest to a new one.
                rest = self._file.read()
                self._file.close()
                self._file, self._read_at = self._new_file(), 0
                self._written = self._file.write(rest)
            self._changed.notify_all()
            return np.frombuffer(data, np.float32) if data else None

    def close(self) -> None:
        with self._changed:
            self._file.close()

    def _new_file(self) -> "tempfile.SpooledTemporaryFile[bytes]":
        return tempfile.SpooledTemporaryFile(IN_MEMORY_S * _BYTES_PER_S, dir=str(self._folder))
