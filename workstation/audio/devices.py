"""PortAudio's devices. Files work without it, so it is loaded only when one is needed."""

import functools
import threading
from typing import Any, Literal

import soxr

from workstation.audio import RATE, Samples
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr

Kind = Literal["input", "output"]
open_outputs: dict[str, Any] = {}  # streams by device name
in_use = threading.RLock()  # held while an output stream is being used


@functools.cache
def portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise WorkstationError(
            "Microphones and loudspeakers need the PortAudio library. Install libportaudio2 (Debian, Ubuntu) "
            "or portaudio (Fedora, Arch). Files work without it."
        ) from error
    return sounddevice


def names(kind: Kind) -> list[str]:
    return list(dict.fromkeys(device["name"] for device in _devices(kind)))


def find(name: str | None, kind: Kind) -> dict[str, Any]:
    """A device by its name or part of it; the system's default for None."""
    usable = _devices(kind)
    exact = [device for device in usable if name in (device["name"], str(device["index"]))]
    default = [d for d in usable if name in (None, "default") and d["index"] == portaudio().default.device[kind]]
    partial = [device for device in usable if name is not None and name.casefold() in device["name"].casefold()]
    if matches := exact + default + partial:
        return matches[0]
    values = {"kind": tr("input") if kind == "input" else tr("output"), "devices": ", ".join(names(kind)) or tr("none")}
    if name:
        raise WorkstationError("No {kind} device is named '{name}'. Available: {devices}.", name=name, **values)
    raise WorkstationError("No {kind} device was found. Available: {devices}.", **values)


def _devices(kind: Kind) -> list[dict[str, Any]]:
    return [device for device in portaudio().query_devices() if device[f"max_{kind}_channels"]]


def play_aloud(samples: Samples, name: str | None = None) -> None:
    """Start playing and return at once. This stops what an earlier call is still playing."""
    device = find(name, "output")
    rate = device["default_samplerate"]
    try:
        portaudio().play(soxr.resample(samples, RATE, rate), rate, device=device["index"], latency="high")
    except portaudio().PortAudioError as error:
        raise WorkstationError("Cannot play to {device}: {error}", device=device["name"], error=error) from error


def stop_aloud() -> None:
    if portaudio.cache_info().currsize:
        portaudio().stop()


def rescan() -> None:
    """PortAudio lists devices only when it starts, so this restarts it, closing the outputs first."""
    with in_use:
        while open_outputs:
            open_outputs.popitem()[1].close()
        portaudio()._terminate()
        portaudio()._initialize()
