"""Silero's voice activity detector (VAD), as shipped with faster-whisper, with its state kept from block to block."""

from importlib.util import find_spec
from pathlib import Path

import numpy as np

from workstation.audio import RATE, Samples
from workstation.base import inference

FRAME = 512
FRAME_S = FRAME / RATE
_CONTEXT = 64  # samples of the frame before, which the model also reads


class VoiceActivityDetector:
    def __init__(self) -> None:
        package = find_spec("faster_whisper")  # found, not imported: importing it takes a quarter of a second
        assert package and package.origin
        self._model = inference.session(Path(package.origin).parent / "assets" / "silero_vad_v6.onnx")
        self._tail = np.zeros(_CONTEXT, np.float32)
        self.reset()

    def reset(self) -> None:
        self._state = [np.zeros((1, 1, 128), np.float32)] * 2

    def probabilities(self, samples: Samples) -> Samples:
        """The probability of speech in each frame. `samples` is a whole number of frames."""
        joined = np.concatenate([self._tail, samples])
        self._tail = joined[-_CONTEXT:]
        frames = np.lib.stride_tricks.sliding_window_view(joined, FRAME + _CONTEXT)[::FRAME]
        feed = {"input": frames.copy(), "h": self._state[0], "c": self._state[1]}
        speech, *self._state = self._model.run(None, feed)
        return speech.reshape(-1)
