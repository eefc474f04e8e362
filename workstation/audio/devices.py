"""PortAudio's devices. Files work without it, so it is loaded only when one is needed."""

import functools
import threading
from typing import Any, Literal

from workstation.audio import RATE, Samples
from workstation.base.errors import WorkstationError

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
    found = [device["name"] for device in portaudio().query_devices() if device[f"max_{kind}_channels"]]
    return list(dict.fromkeys(found))


def find(name: str | None, kind: Kind) -> dict[str, Any]:
    """A device by its name or part of it; the system's default for None."""
    library = portaudio()
    usable = [device for device in library.query_devices() if device[f"max_{kind}_channels"]]
    if name is None:
        matches = [device for device in usable if device["index"] == library.default.device[kind]]
    else:
        exact = [device for device in usable if name in (device["name"], str(device["index"]))]
        default = [d for d in usable if name == "default" and d["index"] == library.default.device[kind]]
        matches = exact or default or [d for d in usable if name.casefold() in d["name"].casefold()]
    if not matches:
        wanted = f"No {kind} device" + (f" is named '{name}'" if name else " was found")
        raise WorkstationError("{wanted}. Available: {names}.", wanted=wanted, names=", ".join(names(kind)) or "none")
    return matches[0]


def play_aloud(samples: Samples, name: str | None = None) -> None:
    """Start playing, in place of whatever this started before, and return at once."""
    import soxr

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
