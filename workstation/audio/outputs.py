"""Where the voice goes."""

import time
from collections.abc import Callable
from typing import Any

import soxr

from workstation.audio import RATE, Samples, devices
from workstation.errors import WorkstationError

NULL = "null"
_BLOCK_S = 0.04


class Output:
    """A loudspeaker or headphones; or `null`, which is silent and takes just as long."""

    def __init__(self, device: str | None) -> None:
        self.name = NULL if device == NULL else devices.find(device, "output")["name"]

    def play(self, samples: Samples, rate: int, wanted: Callable[[], bool], played: Callable[[Samples], None]) -> None:
        """Return when it has played, or is no longer `wanted`. `played` gets what goes out, at `RATE`."""
        if self.name == NULL:
            end = time.monotonic() + len(samples) / rate
            while wanted() and (left := end - time.monotonic()) > 0:
                time.sleep(min(left, _BLOCK_S))
            return
        try:
            with devices.in_use:
                stream = devices.open_outputs.get(self.name) or self._open()
                outgoing, reference = (soxr.resample(samples, rate, to) for to in (stream.samplerate, RATE))
                size, reference_size = round(_BLOCK_S * stream.samplerate), round(_BLOCK_S * RATE)
                for index in range(-(-len(outgoing) // size)):
                    if not wanted():
                        return
                    played(reference[index * reference_size :][:reference_size])
                    stream.write(outgoing[index * size :][:size])
        except devices.portaudio().PortAudioError as error:
            self.close()
            raise WorkstationError(f"Cannot play to {self.name}: {error}") from error

    def close(self) -> None:
        with devices.in_use:
            if stream := devices.open_outputs.pop(self.name, None):
                stream.stop()  # lets the last block out
                stream.close()

    def _open(self) -> Any:
        device = devices.find(self.name, "output")
        stream = devices.open_outputs[self.name] = devices.portaudio().OutputStream(
            device=device["index"],
            samplerate=device["default_samplerate"],
            channels=1,
            dtype="float32",
            latency=0.1,
        )
        stream.start()
        return stream
