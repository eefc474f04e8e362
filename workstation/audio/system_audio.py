"""What the laptop itself plays, as a source: the far end of a remote meeting."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from threading import Event, Lock
from typing import Any

from workstation.audio import RATE, Samples, silence
from workstation.audio.files import downmix
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr

PREFIX = "System audio: "
BLOCK = RATE // 25
RETRY_S = 1.0
_importing = Lock()  # a thread that waited for another's failed import would get half a module


def names() -> list[str]:
    """PulseAudio and PipeWire monitors, and Windows loopbacks. macOS has none."""
    return [PREFIX + device.name for device in _loopbacks()]


class SystemAudio:
    live = hears_the_room = True  # our own voice may be among what is played
    path: Path | None = None

    def __init__(self, name: str) -> None:
        self.name = name
        if name not in (known := names()):
            raise WorkstationError(
                "There is no '{name}'. Available: {devices}.", name=name, devices=", ".join(known) or tr("none")
            )

    def blocks(self, stop: Event, notify: Callable[[str], None], start_s: float = 0) -> Iterator[Samples]:
        began, sample_count, lost = time.monotonic(), 0, False
        while not stop.is_set():
            try:
                (device,) = (device for device in _loopbacks() if PREFIX + device.name == self.name)
                with device.recorder(RATE, blocksize=BLOCK) as recorder:
                    lost = False
                    while not stop.is_set():
                        sample_count += len(block := downmix(recorder.record(BLOCK).T))
                        yield block
            except (ValueError, RuntimeError):
                if not lost:
                    lost_s = start_s + sample_count / RATE
                    notify(
                        tr("{name} was lost at {seconds:.0f} s. Trying to reconnect.", name=self.name, seconds=lost_s)
                    )
                lost = True
                stop.wait(RETRY_S)
                missed = silence(min(60, max(0, time.monotonic() - began - sample_count / RATE)))
                sample_count += len(missed)
                yield missed


def _loopbacks() -> list[Any]:
    try:
        with _importing:
            import soundcard
    except (OSError, AssertionError, IndexError):  # importing it fails if no sound server is running
        return []
    return [device for device in soundcard.all_microphones(include_loopback=True) if device.isloopback]
