"""Samples to an audio file, a block at a time."""

from typing import Any

import av
import numpy as np

from workstation.audio import Samples

FORMATS = {  # by file ending: container, codec
    ".mp3": ("mp3", "libmp3lame"),
    ".wav": ("wav", "pcm_s16le"),
    ".m4a": ("ipod", "aac"),
    ".flac": ("flac", "flac"),
    ".opus": ("ogg", "libopus"),
}
BITS_PER_SAMPLE = 2  # where the codec is lossy


class AudioEncoder:
    def __init__(
        self, file: Any, suffix: str, rate: int, channels: int = 1, options: dict[str, str] | None = None
    ) -> None:
        container, codec = FORMATS[suffix]
        self._rate, self._layout = rate, "mono" if channels == 1 else "stereo"
        self._container = av.open(file, "w", container, container_options=options)
        bit_rate = BITS_PER_SAMPLE * rate * channels
        self._stream: Any = self._container.add_stream(codec, rate, layout=self._layout, bit_rate=bit_rate)
        self._container.start_encoding()
        self._written, self._closed = 0, False

    def add(self, samples: Samples) -> None:
        """The shape is [sample], or [channel, sample]."""
        if samples.size:
            frame = av.AudioFrame.from_ndarray(np.atleast_2d(samples).astype(np.float32), "fltp", self._layout)
            frame.sample_rate, frame.pts = self._rate, self._written
            self._written += frame.samples
            self._container.mux(self._stream.encode(frame))

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._container.mux(self._stream.encode(None))
            self._container.close()
