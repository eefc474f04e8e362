"""Audio and video files as a stream of samples."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

import av
import numpy as np
import soxr
from numpy.typing import NDArray

from workstation.audio import RATE, Samples, silence, timeline
from workstation.audio.timeline import JITTER_S
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr

CHANNELS = ("left", "right")
SEEK_MARGINS_S = (0.5, 10.0)  # decoders need some audio before the first sample that is wanted
ENCODER_DELAY_S = 0.03  # sound that starts no later than this starts at 0
LONGEST_GAP_S = 3600  # a greater jump forward is a new clock, as where two broadcasts are joined
LONGEST_OVERLAP_S = 0.3  # and so is a greater jump back
_TAGS = (b"ID3", b"TAG", b"APETAGEX", b"LYRICSBEGIN")  # these reach an MP3's decoder, which refuses them


@dataclass(frozen=True)
class AudioTrack:
    description: str  # its language and title, as far as the file gives them
    channel_count: int


@dataclass
class _Reading:
    """What one pass through a file has met so far."""

    is_damaged: bool = False
    last_timestamp_s: float = 0.0  # of sound or pictures


class AudioFile:
    def __init__(
        self, path: Path, track: int | None = None, channel: str | None = None, own_clock: bool = True
    ) -> None:
        """Raises at once if the file holds no sound.

        `track` counts from 1; None is the file's default track. `channel` is left or right; None is their mix.
        With `own_clock`, times are those that a player shows. Without it, a late start and gaps are left out.
        """
        if path.is_dir():
            raise WorkstationError("{path} is a folder.", path=path)
        if not path.exists():
            raise WorkstationError("{path} does not exist.", path=path)
        self.path, self.own_clock = path, own_clock
        with self._open() as container:
            streams = container.streams.audio
            if not streams:
                raise WorkstationError("{path} has no audio track.", path=path)
            self._format = timeline.format_of(container)
            self.tracks = [_describe(stream) for stream in streams]
            self.track = _default_track(streams) if track is None else track
            if not 1 <= self.track <= len(streams):
                raise WorkstationError(
                    "{path} has no audio track {track}. It has {count}.", path=path, track=track, count=len(streams)
                )
            stream = streams[self.track - 1]
            first = next(_decode(container, stream, _Reading()), None)
            if first is None:
                raise WorkstationError("{path} holds no sound: it is empty or cut off at its start.", path=path)
            self.codec, self.sample_rate = stream.codec_context.name, first.sample_rate
            self.channel_count = first.layout.nb_channels
            self.channel = channel if self.channel_count > 1 else None
            first_s, origin_s = first.time or 0.0, timeline.origin_s(container)
            starts_late = own_clock and ENCODER_DELAY_S < first_s - origin_s < LONGEST_GAP_S
            self._origin_s = origin_s if starts_late else first_s
            self.duration_s = (container.duration or 0) / av.time_base
            if stream.duration:
                start_s = float((stream.start_time or 0) * stream.time_base) - origin_s if starts_late else 0
                self.duration_s = start_s + float(stream.duration * stream.time_base)

    def blocks(
        self, notify: Callable[[str], None] = lambda damage: None, start_s: float = 0, rate: int = RATE
    ) -> Iterator[Samples]:
        """All that can be read from `start_s` on. `notify` gets a message if the file is damaged."""
        return self._blocks(notify, start_s, rate, is_excerpt=False)

    def read(self, rate: int = RATE) -> Samples:
        return np.concatenate([silence(0), *self.blocks(rate=rate)])

    def other_tracks(self) -> "Iterator[AudioFile]":
        """Those that can be read."""
        for track in range(1, len(self.tracks) + 1):
            if track != self.track:
                with suppress(WorkstationError):
                    yield AudioFile(self.path, track)

    def excerpt(self, start_s: float, length_s: float) -> Samples:
        """The first two channels as [channel, sample], with silence after the end. A single channel comes twice."""
        both = np.zeros((round(length_s * RATE), 2), np.float32)
        filled = 0
        for block in self._blocks(lambda damage: None, start_s, RATE, is_excerpt=True):
            block = block[: len(both) - filled]
            both[filled : filled + len(block)] = block
            if (filled := filled + len(block)) == len(both):
                break
        return np.nan_to_num(both.T)

    def _blocks(self, notify: Callable[[str], None], start_s: float, rate: int, is_excerpt: bool) -> Iterator[Samples]:
        """An excerpt is [sample, channel], and its start may be rough."""
        for seek_s in self._seek_times(start_s, is_excerpt):
            reading = _Reading()
            with self._open(seeks_roughly=is_excerpt) as container:
                stream = container.streams.audio[self.track - 1]
                if seek_s and not _seek(container, stream, self._origin_s + seek_s):
                    continue
                frames = _decode(container, stream, reading)
                first = list(islice(frames, 1))
                first_s = max(0, (first[0].time or 0) - self._origin_s) if first else start_s
                if seek_s and first and (first[0].time is None or first_s > start_s - JITTER_S):
                    continue  # it has landed in a gap, or the container seeks only roughly
                if seek_s:
                    reading.is_damaged = False  # a seek may land inside a packet
                position = round(first_s * rate) if seek_s else 0
                pieces = _to_float(chain(first, frames))
                if self.own_clock:
                    is_gapless = self._format in timeline.GAPLESS
                    pieces = _on_the_clock(pieces, self._origin_s + position / rate, is_gapless, reading)
                for block in _resample(pieces, rate, self.channel, as_stereo=is_excerpt):
                    yield block[max(0, round(start_s * rate) - position) :]
                    position += len(block)
                if reading.is_damaged or (
                    first and timeline.ends_early(container, self.path, reading.last_timestamp_s)
                ):
                    message = tr("{name} is damaged or cut short; {seconds:.1f} s of it could be read.")
                    notify(message.format(name=self.path.name, seconds=position / rate))
                return

    def _seek_times(self, start_s: float, is_excerpt: bool) -> list[float]:
        """Where to start decoding, in the order to try. The last is 0, which needs no seek."""
        times = [start_s - margin_s for margin_s in SEEK_MARGINS_S if start_s > margin_s]
        return [*times, 0] if times and (is_excerpt or self._timestamps_are_our_times()) else [0]

    def _timestamps_are_our_times(self) -> bool:
        """Not where gaps are left out, nor in a broadcast whose clock starts anew."""
        if self._format in timeline.GAPLESS or (self.own_clock and self._format not in timeline.JOINABLE):
            return True
        back_s, forward_s = timeline.greatest_jumps_s(self.path, self.track, self.path.stat().st_mtime_ns)
        if self.own_clock:
            return back_s < LONGEST_OVERLAP_S and forward_s < LONGEST_GAP_S
        return max(back_s, forward_s) < JITTER_S / 2

    def _open(self, seeks_roughly: bool = False) -> Any:
        try:
            return av.open(self.path, options=timeline.LOCAL_ONLY | ({"fflags": "+fastseek"} if seeks_roughly else {}))
        except av.FFmpegError as error:
            if self.path.stat().st_size == 0:
                raise WorkstationError("{path} is empty.", path=self.path) from error
            raise WorkstationError(
                "{path} is not an audio or video file that can be read ({cause}).", path=self.path, cause=error.strerror
            ) from error


@dataclass(frozen=True)
class _Piece:
    channels: Samples  # [channel, sample]
    rate: int
    timestamp_s: float | None


def downmix(channels: NDArray[Any], channel: str | None = None) -> Samples:
    """One channel of [channel, sample], or else their mean. Of two in opposite phase, which would cancel, the first."""
    channels = np.nan_to_num(channels)
    if channel and len(channels) > 1:
        return np.ascontiguousarray(channels[CHANNELS.index(channel)], np.float32)
    mean = channels.mean(0)
    cancels = len(channels) == 2 and np.square(mean).sum() < 0.05 * np.square(channels[0]).sum()
    return np.ascontiguousarray(channels[0] if cancels else mean, np.float32)


def _describe(stream: Any) -> AudioTrack:
    tags = stream.language, stream.metadata.get("title") or stream.metadata.get("name")
    description = ", ".join(tag for tag in tags if tag and tag != "und")
    return AudioTrack(description, stream.codec_context.channels if stream.codec_context else 0)


def _default_track(streams: Iterable[Any]) -> int:
    defaults = (n for n, stream in enumerate(streams, 1) if stream.disposition & av.stream.Disposition.default)
    return next(defaults, 1)


def _seek(container: Any, stream: Any, timestamp_s: float) -> bool:
    try:
        container.seek(round(timestamp_s / stream.time_base), stream=stream)
    except av.FFmpegError:
        return False
    return True


def _decode(container: Any, stream: Any, reading: _Reading) -> Iterator[av.AudioFrame]:
    try:
        for packet in container.demux(*container.streams.audio, *container.streams.video):
            if packet.pts is not None:
                end_s = (packet.pts + (packet.duration or 0)) * float(packet.time_base)
                reading.last_timestamp_s = max(reading.last_timestamp_s, end_s)
            if packet.stream.index == stream.index:
                try:
                    yield from packet.decode()
                except av.FFmpegError:
                    reading.is_damaged |= not bytes(packet).startswith(_TAGS)
    except av.FFmpegError:
        reading.is_damaged = True


def _to_float(frames: Iterable[av.AudioFrame]) -> Iterator[_Piece]:
    """Joined recordings can change rate or channels midway, so each run of one format is converted separately."""
    for (rate, *_), run in groupby(frames, lambda f: (f.sample_rate, f.format.name, f.layout.name)):
        converter = av.AudioResampler("fltp")
        for frame in run:
            for converted in converter.resample(frame):
                yield _Piece(np.asarray(converted.to_ndarray(), np.float32), rate, frame.time)


def _on_the_clock(pieces: Iterable[_Piece], due_s: float, is_gapless: bool, reading: _Reading) -> Iterator[_Piece]:
    """Each piece at its timestamp: silence fills gaps, and overlaps are left out. The first is due at `due_s`."""
    jitter_s = ENCODER_DELAY_S
    for piece in pieces:
        late_s = 0 if piece.timestamp_s is None else piece.timestamp_s - due_s
        if not -LONGEST_OVERLAP_S < late_s < LONGEST_GAP_S:
            due_s += late_s
        elif late_s > jitter_s:
            reading.is_damaged |= is_gapless and late_s > LONGEST_OVERLAP_S
            missing = round(late_s * piece.rate)
            for start in range(0, missing, piece.rate):
                yield _Piece(np.zeros((1, min(piece.rate, missing - start)), np.float32), piece.rate, None)
            due_s += missing / piece.rate
        elif late_s < -JITTER_S and not is_gapless:
            piece = _Piece(piece.channels[:, round(-late_s * piece.rate) :], piece.rate, None)
        yield piece
        due_s += piece.channels.shape[1] / piece.rate
        jitter_s = JITTER_S


def _resample(pieces: Iterable[_Piece], wanted_rate: int, channel: str | None, as_stereo: bool) -> Iterator[Samples]:
    for rate, run in groupby(pieces, lambda piece: piece.rate):
        resampler = soxr.ResampleStream(rate, wanted_rate, 2 if as_stereo else 1)
        for piece in run:
            samples = piece.channels.take([0, 1], 0, mode="clip").T if as_stereo else downmix(piece.channels, channel)
            yield resampler.resample_chunk(np.ascontiguousarray(samples))
        yield resampler.resample_chunk(samples[:0].copy(), last=True)
