"""Sound in and out. Inside the program, audio is mono float32 at `RATE`."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
Samples = NDArray[np.float32]


def silence(seconds: float, rate: int = RATE) -> Samples:
    return np.zeros(round(seconds * rate), np.float32)


def silences(seconds: float, rate: int = RATE) -> Iterator[Samples]:
    """In blocks of at most a second; none if `seconds` is not positive."""
    count = round(seconds * rate)
    return (np.zeros(min(rate, count - start), np.float32) for start in range(0, count, rate))


def in_blocks(pieces: Iterable[Samples], size: int) -> Iterator[Samples]:
    """The same samples, `size` at a time; the last block is shorter, and may be empty."""
    pending = silence(0)
    for piece in pieces:
        pending = np.concatenate([pending, piece])
        while len(pending) >= size:
            yield pending[:size]
            pending = pending[size:]
    yield pending


def silenced(block: Samples, start_s: float, spans: Iterable[tuple[float, float]], rate: int = RATE) -> Samples:
    """`block`, which begins at `start_s`, with the `spans` of time muted."""
    block = block.copy()
    for span in spans:
        first, last = (max(0, round((time_s - start_s) * rate)) for time_s in span)
        block[first:last] = 0
    return block
