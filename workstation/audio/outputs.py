"""Plays the voice on one device, with no fallback: a meeting must not move from headphones to loudspeakers."""

import math
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
import soxr

from workstation.audio import RATE, Samples, devices, routes
from workstation.base.errors import WorkstationError

NULL = "null"
_BLOCK_S = 0.04
_BUFFER_S = 0.1
_LIST_DEVICES = "import sounddevice as s\nfor d in s.query_devices(): print(d['index'], ascii(d['name']))"


class Output:
    """A loudspeaker or headphones; or `null`, which is silent and takes just as long.

    For the system's default, it is the device that was the default when this was made.
    """

    def __init__(self, device: str | None) -> None:
        self.name = NULL if device == NULL else devices.find(device, "output")["name"]
        self._route = routes.current() if self.name in routes.SERVERS else ""
        self._watch: routes.Watch | None = None
        self._is_lost = False
        self._heard_by = 0.0  # when all that was written will have been heard

    @property
    def delay_s(self) -> float:
        """How long it would take until audio passed to `play` now is heard."""
        return 0 if self.name == NULL else max(_BLOCK_S, self._heard_by - time.monotonic())

    def play(self, samples: Samples, rate: int, wanted: Callable[[], bool], played: Callable[[Samples], None]) -> None:
        """Return when it has played, or is no longer `wanted`. `played` gets what goes out, at `RATE`.

        An unplugged device raises at once. Later calls wait for the audio's duration before they raise, so that the
        presenter and the phones, which follow the voice, keep their pace.
        """
        end = time.monotonic() + len(samples) / rate
        if self.name == NULL:
            _wait(end, wanted)
            return
        try:
            with devices.in_use:
                self._write(samples, rate, wanted, played)
            self._is_lost = False
        except (devices.portaudio().PortAudioError, WorkstationError) as error:
            self.close(at_once=True)
            _wait(end, lambda: self._is_lost and wanted())
            self._is_lost = True
            raise WorkstationError(
                "Cannot play to {route}: {error}. Plug it in again, or choose another output.",
                route=self._route or self.name,
                error=str(error).rstrip("."),
            ) from error

    def close(self, at_once: bool = False) -> None:
        with devices.in_use:
            if stream := devices.open_outputs.pop(self.name, None):
                with suppress(devices.portaudio().PortAudioError):
                    if at_once:
                        stream.abort()
                    else:
                        stream.stop()
                stream.close()
            if self._watch:
                self._watch.close()
                self._watch = None

    def _write(self, samples: Samples, rate: int, wanted: Callable[[], bool], played: Callable[..., None]) -> None:
        self._check_route()
        stream = devices.open_outputs.get(self.name) or self._open()
        outgoing, reference = (soxr.resample(samples, rate, to) for to in (stream.samplerate, RATE))
        size, reference_size = round(_BLOCK_S * stream.samplerate), round(_BLOCK_S * RATE)
        for index in range(math.ceil(len(outgoing) / size)):
            block = outgoing[index * size :][:size]
            self._check_route()
            if not wanted():
                if index:  # fade out, because a sudden stop would click
                    stream.write(block * np.linspace(1, 0, len(block), dtype=np.float32))
                return
            played(reference[index * reference_size :][:reference_size])
            stream.write(block)
            self._heard_by = time.monotonic() + stream.latency

    def _check_route(self) -> None:
        if self._route and (not self._watch or self._watch.has_changes()):
            self._watch = self._watch or routes.Watch()
            if routes.current() != self._route:
                raise WorkstationError("the system now sends sound elsewhere")

    def _open(self) -> Any:
        device = devices.find(self.name, "output")
        if device["name"] != self.name or (self._is_lost and not self._route and not _is_plugged_in(device)):
            raise WorkstationError("it is unplugged")
        stream = devices.open_outputs[self.name] = devices.portaudio().OutputStream(
            device=device["index"],
            samplerate=device["default_samplerate"],
            channels=1,
            dtype="float32",
            latency=_BUFFER_S,
        )
        stream.start()
        return stream


def _is_plugged_in(device: dict[str, Any]) -> bool:
    """Asks a child process: our device list dates from start-up, and rescanning would close the microphone.

    Windows opens devices by number, and gives an unplugged one's number to the next.
    """
    with suppress(subprocess.SubprocessError):
        listed = subprocess.run([sys.executable, "-c", _LIST_DEVICES], capture_output=True, text=True, timeout=5).stdout
        return f"{device['index'] if sys.platform == 'win32' else ''} {device['name']!a}\n" in listed
    return False


def _wait(end: float, wanted: Callable[[], bool]) -> None:
    while wanted() and (remaining_s := end - time.monotonic()) > 0:
        time.sleep(min(remaining_s, _BLOCK_S))
