"""What a container says about time: where its clock starts, and whether all of it is there."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import av
import numpy as np

JITTER_S = 0.1  # timestamps may be this far from the count of samples without there being a gap
LATEST_START_S = 60  # an MP4 or MKV whose streams all start later than this was cut out of a longer stream
CUT_SHORT_S = 1.0  # a file may be this much shorter than its stated length without a notice
GAPLESS = {"wav", "aiff", "flac", "mp3", "aac", "ogg"}  # formats in which a gap can only be damage
JOINABLE = {"mpeg", "mpegts"}  # files can be joined end to end, each with its own clock
LOCAL_ONLY = {"protocol_whitelist": "file"}  # a playlist can name web addresses, which must never be reached
_COUNTED_FROM_ZERO = {"mov", "matroska"}
_LENGTH_ESTIMATED = {"aac", "ac3", "eac3", "amr", "dts", "mpeg", "mpegts", "ogg"}


def format_of(container: Any) -> str:
    return container.format.name.split(",")[0]


def origin_s(container: Any) -> float:
    """The timestamp that a player shows as 0:00."""
    start_s = (container.start_time or 0) / av.time_base
    return 0.0 if format_of(container) in _COUNTED_FROM_ZERO and start_s < LATEST_START_S else start_s


def ends_early(container: Any, path: Path, last_timestamp_s: float) -> bool:
    """Whether the file states a greater length than it has. The timestamp is the last of any of its streams."""
    name = format_of(container)
    if name in ("wav", "aiff"):  # FFmpeg takes their length from the size of the file
        return _stated_bytes(path) > path.stat().st_size + 64
    has_no_length_tag = name == "mp3" and not container.start_time  # the tag also gives the encoder's delay
    if name in _LENGTH_ESTIMATED or has_no_length_tag:
        return False
    return last_timestamp_s < 0.995 * (container.duration or 0) / av.time_base - CUT_SHORT_S


@lru_cache(16)
def greatest_jumps_s(path: Path, track: int, modified_ns: int) -> tuple[float, float]:
    """Back and forward, in an audio track's timestamps. Goes through the file once for each time of modification."""
    timestamps = []
    with av.open(path, options=LOCAL_ONLY) as container, suppress(av.FFmpegError):
        for packet in container.demux(container.streams.audio[track - 1]):
            if packet.pts is not None and packet.time_base:
                timestamps.append(packet.pts * float(packet.time_base))
    steps = np.diff(timestamps) if len(timestamps) > 1 else np.zeros(1)
    return float(np.median(steps) - steps.min()), float(steps.max() - np.median(steps))


def _stated_bytes(path: Path) -> int:
    """By a WAV or AIFF header. 0 if it holds the placeholder of a program that could not know the size."""
    with path.open("rb") as file:
        header = file.read(28)
    if header[:4] in (b"RF64", b"BW64"):
        size = int.from_bytes(header[20:28], "little", signed=True)
    else:
        size = int.from_bytes(header[4:8], "little" if header[:4] == b"RIFF" else "big")
    return 0 if any(abs(size - placeholder) < 2**16 for placeholder in (2**31, 2**32)) else size
