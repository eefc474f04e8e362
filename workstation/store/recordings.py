"""A session's audio: one Ogg Opus file for each track and each run, named for the moment at which it starts."""

import math
import os
import re
import time
from collections.abc import Collection, Iterator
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
from workstation.store import ogg
from workstation.store.originals import Original
from workstation.transcript.segments import clock

Track = Literal["floor", "voice", "interpreter"]
FILE_NAME = re.compile(r"(floor|voice|interpreter)-(\d{1,12})\.opus")  # the number is in milliseconds
REPLAY_MARGIN_S = 0.2  # heard before and after a segment that is played again
CRASH_LOSS_S = 2.0  # the most that a recording can end before its session's words do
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


def files(folder: Path, tracks: Collection[str] | None = None) -> list[Path]:
    """The recordings in a folder: all of them, or those of `tracks`."""
    named = ((path, FILE_NAME.fullmatch(path.name)) for path in sorted(folder.glob("*.opus")))
    return [path for path, name in named if name and (tracks is None or name[1] in tracks)]


class Recordings:
    def __init__(self, recorded: list[Path], original: Original | None = None, whole_from_s: float = math.inf) -> None:
        """The `original` file, while it is unchanged, serves as the floor's track.

        `whole_from_s` is the start of the run that ended the session properly. What it recorded cannot be cut off.
        """
        self._original, self._whole_from_s = original, whole_from_s
        self.parts: dict[str, list[tuple[float, Path]]] = {}
        for path in recorded:
            track, milliseconds = path.stem.split("-")
            self.parts.setdefault(track, []).append((int(milliseconds) / 1000, path))
        if "floor" not in self.parts and original and original.is_unchanged():
            self.parts["floor"] = [(0, original.path)]

    def require(self, track: Track) -> None:
        if track in self.parts:
            return
        if track == "floor" and self._original:
            raise WorkstationError(
                "This session has no floor audio: its file {path} has moved, or holds another recording now. "
                "Locate the original file to go on.",
                path=self._original.path,
            )
        raise WorkstationError(
            "This session has no {track} audio: it was not recorded, or its file has moved.", track=track
        )

    def blocks(self, track: Track, start_s: float, end_s: float, rate: int = RATE) -> Iterator[Samples]:
        """Exactly that stretch of the session's time, with silence where nothing was recorded. Damage raises."""
        self.require(track)
        at, end = round(start_s * rate), round(end_s * rate)
        parts = sorted(self.parts[track])
        limits = [round(offset_s * rate) for offset_s, _ in parts[1:]] + [end]
        for (offset_s, path), limit in zip(parts, limits, strict=True):
            first, limit = round(offset_s * rate), min(limit, end)
            if max(at, first) >= limit:
                continue
            is_last = path == parts[-1][1]
            has_sound = self._is_original(path) or self._check(track, path, offset_s, start_s, limit / rate, is_last)
            yield from silences((first - at) / rate, rate)
            at = max(at, first)
            for block in self._open(path).blocks(start_s=(at - first) / rate, rate=rate) if has_sound else ():
                yield block[: limit - at]
                if (at := min(limit, at + len(block))) == limit:
                    break
        yield from silences((end - at) / rate, rate)

    def clip(self, track: Track, start_s: float, end_s: float, rate: int = RATE) -> Samples:
        return np.concatenate([np.zeros(0, np.float32), *self.blocks(track, max(0, start_s), end_s, rate)])

    def end_s(self, track: Track) -> float:
        for offset_s, path in sorted(self.parts.get(track, []), reverse=True):
            with suppress(WorkstationError):
                return offset_s + self._open(path).duration_s
        return 0

    def _is_original(self, path: Path) -> bool:
        return self._original is not None and path == self._original.path

    def _open(self, path: Path) -> AudioFile:
        return self._original.open() if self._original and self._is_original(path) else AudioFile(path)

    def _check(self, track: Track, path: Path, offset_s: float, start_s: float, end_s: float, is_last: bool) -> bool:
        """Raise if the stretch is damaged. Returns whether the recording holds any of it."""
        health = ogg.examine(path)
        start_s, end_s = max(0, start_s - offset_s), end_s - offset_s
        lost_s = [begins_s for begins_s, ends_s in health.holes if begins_s < end_s and start_s < ends_s]
        has_sound = start_s < health.end_s
        if is_last and not health.is_closed:
            if offset_s >= self._whole_from_s:
                is_lost = not has_sound or end_s > health.end_s + CRASH_LOSS_S
            else:  # after a crash, it is an error only to hear nothing at all of what people said
                is_lost = not has_sound and track != "voice" and (start_s > 0 or len(self.parts[track]) == 1)
            lost_s += [health.end_s] if is_lost else []
        if lost_s:
            raise WorkstationError(
                "The recording {path} is damaged or cut off at {time}. Choose a time range that leaves this out.",
                path=path,
                time=clock(offset_s + lost_s[0]),
            )
        return has_sound
