"""A session's audio: one Ogg Opus file for each track and each run, named for the moment at which it starts."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

import numpy as np

from workstation.audio import RATE, Samples, silences
from workstation.audio.encoding import AudioEncoder
from workstation.audio.files import AudioFile
from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.speech import VOICE_RATE

Track = Literal["floor", "voice", "interpreter"]
FILE_NAME = re.compile(r"(floor|voice|interpreter)-(\d{1,12})\.opus")  # the number is in milliseconds
REPLAY_MARGIN_S = 0.2  # heard before and after a segment that is played again
SYNC_EVERY_S = 0.5
PAGE_S = 0.25  # of audio in each Ogg page; a crash loses at most the page that is being filled


class Recorder:
    """Writes one track as it happens. What the disk refuses waits in memory, and `trouble` says why."""

    def __init__(self, folder: Path, track: Track, start_s: float) -> None:
        path = paths.private_folder(folder) / f"{track}-{round(start_s * 1000)}.opus"
        path.touch(0o600)
        self.end_s, self.trouble = start_s, ""
        self._rate = VOICE_RATE if track == "voice" else RATE
        self._file = path.open("wb", buffering=0)
        self._waiting = bytearray()
        self._synced_at = 0.0
        options = {"page_duration": str(round(PAGE_S * 1e6)), "flush_packets": "1"}
        self._encoder = AudioEncoder(self, ".opus", self._rate, options=options)

    def add(self, samples: Samples, at_s: float = 0) -> None:
        """Append, after silence up to `at_s`."""
        for block in (*silences(at_s - self.end_s, self._rate), samples):
            self._encoder.add(block)
            self.end_s += len(block) / self._rate
        self.save()

    def write(self, data: bytes) -> int:
        """For the encoder."""
        self._waiting += data
        return len(data)

    def save(self) -> None:
        try:
            while self._waiting:
                del self._waiting[: self._file.write(self._waiting)]
            if time.monotonic() > self._synced_at + SYNC_EVERY_S:
                os.fsync(self._file.fileno())
                self._synced_at = time.monotonic()
            self.trouble = ""
        except OSError as error:
            self.trouble = tr("Cannot write the recording: {cause}.", cause=error.strerror)

    def finish(self) -> None:
        """Can be called again while there is `trouble`."""
        if not self._file.closed:
            self._encoder.close()
            self._synced_at = 0
            self.save()
            if not self.trouble:
                self._file.close()


class Recordings:
    def __init__(self, folder: Path, original: str | None) -> None:
        """The `original` file, while it stays where it was, serves as the floor's track."""
        self.parts: dict[str, list[tuple[float, Path]]] = {}
        for path in folder.glob("*.opus"):
            if name := FILE_NAME.fullmatch(path.name):
                self.parts.setdefault(name[1], []).append((int(name[2]) / 1000, path))
        if "floor" not in self.parts and original and Path(original).is_file():
            self.parts["floor"] = [(0, Path(original))]

    def require(self, track: Track) -> None:
        if track not in self.parts:
            raise WorkstationError(
                "This session has no {track} audio: it was not recorded, or its file has moved.", track=track
            )

    def blocks(self, track: Track, start_s: float, end_s: float, rate: int = RATE) -> Iterator[Samples]:
        """Exactly that stretch of the session's time, with silence where nothing was recorded."""
        self.require(track)
        at, end = round(start_s * rate), round(end_s * rate)
        parts = sorted(self.parts[track])
        limits = [round(offset_s * rate) for offset_s, _ in parts[1:]] + [end]
        for (offset_s, path), limit in zip(parts, limits, strict=True):
            first, limit = round(offset_s * rate), min(limit, end)
            if max(at, first) >= limit:
                continue
            yield from silences((first - at) / rate, rate)
            at = max(at, first)
            with suppress(WorkstationError):  # a run that was killed before its first page
                for block in AudioFile(path).blocks(start_s=(at - first) / rate, rate=rate):
                    yield block[: limit - at]
                    if (at := min(limit, at + len(block))) == limit:
                        break
        yield from silences((end - at) / rate, rate)

    def clip(self, track: Track, start_s: float, end_s: float, rate: int = RATE) -> Samples:
        return np.concatenate([np.zeros(0, np.float32), *self.blocks(track, max(0, start_s), end_s, rate)])

    def end_s(self, track: Track) -> float:
        for offset_s, path in sorted(self.parts.get(track, []), reverse=True):
            with suppress(WorkstationError):
                return offset_s + AudioFile(path).duration_s
        return 0
