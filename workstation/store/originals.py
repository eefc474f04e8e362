"""The file that a session was made from. It is known by its content, since recorders use the same names again."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from workstation.audio.files import AudioFile

SAMPLES, SAMPLE_BYTES = 128, 16_384
CLOCK_MARGIN_S = 2  # FAT rounds the times of files


def fingerprint(path: Path) -> str | None:
    """A hash of the size and of samples from start to end, so it is quick for any length. None without a file."""
    if not path.is_file():
        return None
    size = path.stat().st_size
    digest = hashlib.sha256(str(size).encode())
    with path.open("rb") as file:
        for index in range(SAMPLES):
            file.seek(max(0, size - SAMPLE_BYTES) * index // (SAMPLES - 1))
            digest.update(file.read(SAMPLE_BYTES))
    return digest.hexdigest()


@dataclass(frozen=True)
class Original:
    path: Path
    fingerprint: str | None  # release 0.2.0 stored none, and no track
    track: int | None
    channel: str | None
    heard_at: datetime

    def is_unchanged(self) -> bool:
        """Without a fingerprint, a file that was written after the session began is taken for another."""
        try:
            if self.fingerprint:
                return fingerprint(self.path) == self.fingerprint
            return self.path.is_file() and self.path.stat().st_mtime <= self.heard_at.timestamp() + CLOCK_MARGIN_S
        except OSError:
            return False

    def open(self) -> AudioFile:
        """On the track and the clock that the session was timed by."""
        return AudioFile(self.path, self.track or 1, self.channel, own_clock=self.track is not None)
