"""Where a sound server sends what is played to it.

PulseAudio and PipeWire move a stream to the loudspeakers when headphones are pulled out, and PortAudio cannot tell.
"""

import os
import re
import subprocess
from contextlib import suppress

SERVERS = ("default", "pulse", "pipewire")  # PortAudio's device names for a sound server
TIMEOUT_S = 2


def current() -> str:
    """The sink and its port, such as a headphone jack. Empty if there is no sound server."""
    with suppress(OSError, subprocess.SubprocessError):
        sink = os.environ.get("PULSE_SINK") or "".join(re.findall("Default Sink: (.*)", _pactl("info")))
        for description in _pactl("list", "sinks").split("Sink #"):
            if f"Name: {sink}\n" in description:
                return " ".join([sink, *re.findall("Active Port: (.*)", description)])
    return ""


class Watch:
    """Tells, without waiting, whether the server has reported anything that could change the route."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            ["pactl", "subscribe"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=_in_english()
        )
        assert self._process.stdout
        self._events = self._process.stdout
        os.set_blocking(self._events.fileno(), False)

    def has_changes(self) -> bool:
        return bool(re.search(b" on (?:sink|server|card) ", self._events.read() or b""))

    def close(self) -> None:
        with self._process:
            self._process.terminate()


def _pactl(*arguments: str) -> str:
    result = subprocess.run(
        ["pactl", *arguments], capture_output=True, check=True, timeout=TIMEOUT_S, env=_in_english()
    )
    return result.stdout.decode(errors="replace")


def _in_english() -> dict[str, str]:
    return os.environ | {"LC_ALL": "C"}
