"""What the laptop itself plays, as a source: the far end of a remote meeting."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from threading import Event, Lock
from typing import Any

from workstation.audio import RATE, Samples, silence
from workstation.audio.files import downmix
from workstation.base.errors import WorkstationError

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
                "There is no '{name}'. Available: {names}.", name=name, names=", ".join(known) or "none"
            )

    def blocks(self, stop: Event, notify: Callable[[str], None], start_s: float = 0) -> Iterator[Samples]:
        began, given, lost = time.monotonic(), 0, False
        while not stop.is_set():
            try:
                (device,) = (device for device in _loopbacks() if PREFIX + device.name == self.name)
                with device.recorder(RATE, blocksize=BLOCK) as recorder:
                    lost = False
                    while not stop.is_set():
                        given += len(block := downmix(recorder.record(BLOCK).T))
                        yield block
            except (ValueError, RuntimeError):
                if not lost:
                    notify(f"{self.name} was lost at {start_s + given / RATE:.0f} s. Trying to reconnect.")
                lost = True
                stop.wait(RETRY_S)
                missed = silence(min(60, max(0, time.monotonic() - began - given / RATE)))
                given += len(missed)
                yield missed


def _loopbacks() -> list[Any]:
    try:
        with _importing:
            import soundcard
    except (OSError, AssertionError, IndexError):  # its way of saying that no sound server is running
        return []
    return [device for device in soundcard.all_microphones(include_loopback=True) if device.isloopback]
