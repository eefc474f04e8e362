"""Checks the pages of an Ogg Opus file. Decoders skip a damaged page without a word."""

import struct
import zlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

_HEADER = struct.Struct("<4sxBq4xIIB")  # mark, flags, position, page number, checksum, number of sizes
_MARK, _LAST_PAGE, _POSITION_RATE = b"OggS", 4, 48_000
_HEADER_PAGES = 2
_MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Health(NamedTuple):
    end_s: float  # of the last sound page
    is_closed: bool  # false if it was cut off
    holes: list[tuple[float, float]]  # stretches that are lost before `end_s`


def examine(path: Path) -> Health:
    status = path.stat()
    return _examine(path, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=32)
def _examine(path: Path, *version: int) -> Health:
    data = path.read_bytes()
    end_s, is_closed, holes, expected = 0.0, False, [], 0
    at = data.find(_MARK)
    while 0 <= at <= len(data) - _HEADER.size:
        _, flags, position, number, checksum, count = _HEADER.unpack_from(data, at)
        body = at + _HEADER.size + count
        end = body + sum(data[body - count : body])
        if _checksum(data[at : at + 22] + bytes(4) + data[at + 26 : end]) != checksum:
            at = data.find(_MARK, at + 1)
            continue
        page_end_s = max(end_s, position / _POSITION_RATE)
        if number != expected:
            holes.append((end_s, page_end_s if expected >= _HEADER_PAGES else float("inf")))
        end_s, is_closed, expected = page_end_s, bool(flags & _LAST_PAGE), number + 1
        at = data.find(_MARK, end)
    return Health(end_s, is_closed, holes)


def _checksum(page: bytes) -> int:
    """Ogg's CRC is zlib's with the bits in the other order, and without its inversions."""
    mirrored = zlib.crc32(page.translate(_MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return int.from_bytes(mirrored.to_bytes(4, "little").translate(_MIRRORED), "big")
