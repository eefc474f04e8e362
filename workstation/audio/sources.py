"""Where the floor's audio comes from. A source yields blocks of samples until it ends or is told to stop."""

import queue
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any, Protocol

import soxr

from workstation.audio import RATE, Samples, devices, in_blocks, silence, system_audio
from workstation.audio.files import AudioFile, downmix
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr

BLOCK_S = 0.04
STALL_S = 0.4  # a device that sends nothing for this long is taken to be silent
RETRY_S = 1.0
Notify = Callable[[str], None]


class Source(Protocol):
    name: str
    path: Path | None
    live: bool  # arrives at speaking pace
    hears_the_room: bool  # and so may hear our own voice

    def blocks(self, stop: Event, notify: Notify, start_s: float = 0) -> Iterator[Samples]: ...


class FileSource:
    hears_the_room = False

    def __init__(self, file: AudioFile, live: bool, notice: str = "", channel_is_guessed: bool = False) -> None:
        """`notice` says what was chosen on the user's behalf."""
        self.file, self.name, self.live = file, file.path.name, live
        self.notice, self.channel_is_guessed = notice, channel_is_guessed
        self.has_ended = False  # it was read to its end, not stopped
        self.path: Path | None = file.path

    def blocks(self, stop: Event, notify: Notify, start_s: float = 0) -> Iterator[Samples]:
        if self.notice:
            notify(self.notice)
        size = round((BLOCK_S if self.live else 1) * RATE)
        due = time.monotonic()
        for block in in_blocks(self.file.blocks(notify, start_s), size):
            due += len(block) / RATE
            if stop.wait(max(0, due - time.monotonic()) if self.live else 0):
                return
            yield block
        self.has_ended = True


class Microphone:
    live = hears_the_room = True
    path: Path | None = None

    def __init__(self, device: str | None) -> None:
        self.name = devices.find(device, "input")["name"]
        self._arrived: queue.SimpleQueue[Samples] = queue.SimpleQueue()

    def blocks(self, stop: Event, notify: Notify, start_s: float = 0) -> Iterator[Samples]:
        """Time that a device misses is filled with silence, so that audio time stays equal to clock time."""
        stream: Any = self._open()
        heard_at = tried_at = lost_at = time.monotonic()
        began = heard_at - start_s
        try:
            while not stop.is_set() or not self._arrived.empty():
                with suppress(queue.Empty):
                    block = self._arrived.get(timeout=STALL_S)
                    heard_at = time.monotonic()
                    yield self._resampler.resample_chunk(block)
                    continue
                if stream and not _is_running(stream):
                    stream.close()
                    stream, lost_at = None, heard_at
                    notify(
                        tr(
                            "{name} was lost at {seconds:.0f} s. Trying to reconnect.",
                            name=self.name,
                            seconds=lost_at - began,
                        )
                    )
                if not stream and time.monotonic() > tried_at + RETRY_S:
                    stream, tried_at = self._reopen(), time.monotonic()
                    if stream:
                        gap = {"start": lost_at - began, "end": tried_at - began}
                        notify(
                            tr(
                                "{name} is back. Nothing was heard from {start:.0f} s to {end:.0f} s.",
                                name=self.name,
                                **gap,
                            )
                        )
                missed, heard_at = time.monotonic() - heard_at, time.monotonic()
                yield silence(min(missed, 60))  # at most a minute, even if the laptop slept for hours
            yield self._resampler.resample_chunk(silence(0), last=True)
        finally:
            if stream:
                stream.close()

    def _open(self) -> Any:
        device = devices.find(self.name, "input")
        rate = device["default_samplerate"]  # many devices refuse any rate but their own
        self._resampler = soxr.ResampleStream(rate, RATE, 1, quality="MQ")
        try:
            stream = devices.portaudio().InputStream(
                device=device["index"],
                samplerate=rate,
                channels=min(2, device["max_input_channels"]),
                blocksize=round(BLOCK_S * rate),
                dtype="float32",
                callback=lambda block, *_: self._arrived.put(downmix(block.T)),
            )
            stream.start()
        except devices.portaudio().PortAudioError as error:
            raise WorkstationError("Cannot listen to {name}: {error}", name=self.name, error=error) from error
        return stream

    def _reopen(self) -> Any:
        with suppress(WorkstationError, devices.portaudio().PortAudioError):
            devices.rescan()
            return self._open()
        return None


def open_source(chosen: Path | str | None, paced: bool) -> Source:
    """A file, one of `names`, or None for the default microphone."""
    if isinstance(chosen, Path):
        return FileSource(AudioFile(chosen), paced)
    return system_audio.SystemAudio(chosen) if chosen and chosen.startswith(system_audio.PREFIX) else Microphone(chosen)


def names() -> list[str]:
    """Microphones, then what the laptop itself plays."""
    return devices.names("input") + system_audio.names()


def _is_running(stream: Any) -> bool:
    with suppress(devices.portaudio().PortAudioError):
        return bool(stream.active)
    return False
