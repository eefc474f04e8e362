"""Audio and video files as a stream of samples."""

from collections.abc import Callable, Iterator
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

import av
import numpy as np
import soxr
from numpy.typing import NDArray

from workstation.audio import RATE, Samples, silence
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr

CUT_SHORT_S = 1.0  # a file may be this much shorter than its stated length without a notice
SEEK_MARGIN_S = 0.5  # decoders need some audio before the first sample that is wanted


class AudioFile:
    def __init__(
        self, path: Path, track: int | None = None, channel: str | None = None, own_clock: bool = True
    ) -> None:
        """Raises at once if the file holds no sound. `track` counts from 1, and `channel` is left or right."""
        self.track, self.channel, self.own_clock = track or 1, channel, own_clock
        if path.is_dir():
            raise WorkstationError("{path} is a folder.", path=path)
        if not path.exists():
            raise WorkstationError("{path} does not exist.", path=path)
        self.path = path
        with self._open() as container:
            if not container.streams.audio:
                raise WorkstationError("{path} has no audio track.", path=path)
            stream = container.streams.audio[0]
            stated = stream.duration * stream.time_base if stream.duration else (container.duration or 0) / 1e6
            self.duration_s = float(stated)
            self.codec, self.sample_rate = stream.codec_context.name, stream.codec_context.sample_rate
            if not any(self._frames(container, [])):
                raise WorkstationError("{path} holds no sound: it is empty or cut off at its start.", path=path)

    def blocks(
        self, notify: Callable[[str], None] = lambda damage: None, start_s: float = 0, rate: int = RATE
    ) -> Iterator[Samples]:
        """All that can be read from `start_s` on. `notify` gets a message if the file is damaged."""
        damaged: list[Any] = []
        with self._open() as container:
            stream = container.streams.audio[0]
            origin_s = float((stream.start_time or 0) * stream.time_base)
            seeks = start_s > SEEK_MARGIN_S and stream.time_base
            if seeks:
                container.seek(round((origin_s + start_s - SEEK_MARGIN_S) / stream.time_base), stream=stream)
            frames = self._frames(container, damaged)
            first = list(islice(frames, 1))
            position = round(((first[0].time or 0) - origin_s) * rate) if seeks and first else 0
            for block in _to_mono(chain(first, frames), rate):
                yield block[max(0, round(start_s * rate) - position) :]
                position += len(block)
        end_s = position / rate
        if damaged or start_s < end_s < self.duration_s * 0.98 - CUT_SHORT_S:
            notify(
                tr(
                    "{name} is damaged or cut short; {seconds:.1f} s of it could be read.",
                    name=self.path.name,
                    seconds=end_s,
                )
            )

    def read(self, rate: int = RATE) -> Samples:
        return np.concatenate([silence(0), *self.blocks(rate=rate)])

    def _open(self) -> Any:
        try:
            # A playlist can name web addresses, and opening a file must never reach the network.
            return av.open(self.path, options={"protocol_whitelist": "file"})
        except av.FFmpegError as error:
            if self.path.stat().st_size == 0:
                raise WorkstationError("{path} is empty.", path=self.path) from error
            raise WorkstationError(
                "{path} is not an audio or video file that can be read ({cause}).", path=self.path, cause=error.strerror
            ) from error

    @staticmethod
    def _frames(container: Any, damaged: list[Any]) -> Iterator[av.AudioFrame]:
        try:
            for packet in container.demux(container.streams.audio[0]):
                try:
                    yield from packet.decode()
                except av.FFmpegError as error:
                    damaged.append(error)
        except av.FFmpegError as error:
            damaged.append(error)


def _to_mono(frames: Iterator[av.AudioFrame], wanted_rate: int) -> Iterator[Samples]:
    """Joined recordings can change rate or channels midway, so each run of one format is resampled separately."""
    for (rate, *_), run in groupby(frames, lambda f: (f.sample_rate, f.format.name, f.layout.name)):
        to_float = av.AudioResampler("fltp")
        resampler = soxr.ResampleStream(rate, wanted_rate, 1)
        for frame in run:
            for converted in to_float.resample(frame):
                yield resampler.resample_chunk(downmix(converted.to_ndarray()))
        yield resampler.resample_chunk(silence(0), last=True)


def downmix(channels: NDArray[Any]) -> Samples:
    """The mean of [channel, sample]. Two channels in opposite phase would cancel, so then only the first is used."""
    channels = np.nan_to_num(channels)
    mean = channels.mean(0)
    cancels = len(channels) == 2 and np.square(mean).sum() < 0.05 * np.square(channels[0]).sum()
    return np.ascontiguousarray(channels[0] if cancels else mean, np.float32)
