"""Kokoro's Chinese speakers."""

import contextlib
import json
import weakref
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import onnxruntime

from workstation.audio import Samples
from workstation.base import inference, paths
from workstation.glossary.matching import Match
from workstation.models.kokoro_graph import LEAD_FRAMES
from workstation.models.manifest import Model
from workstation.speech import VOICE_RATE, quick_kokoro, reading, spelling, timing
from workstation.speech.utterance import Sound

QUICK_FILE = "quick-1.onnx"  # a change to `quick_kokoro` needs a new number
FRAME_S = 0.025
LONGEST_RUN = 300  # in phonemes; it rushes as it nears its limit of 510
# A word or two alone comes out garbled. So a carrier phrase is synthesized after them, and then cut off.
SHORT, CARRIER = 16, " ta↘ʨja→ kʰa↘n."
_LOADED: weakref.WeakValueDictionary[Path, onnxruntime.InferenceSession] = weakref.WeakValueDictionary()


class Kokoro:
    def __init__(self, name: str, model: Model, speaker: Path) -> None:
        self.name = name
        self._styles = styles(speaker)
        self._network = _LOADED[model.folder] = _LOADED.get(model.folder) or network(model)  # speakers share it
        self._ids = json.loads((model.folder / "tokenizer.json").read_bytes())["model"]["vocab"]

    def say(self, text: str, speed: float, terms: Iterable[Match] = ()) -> Sound:
        known = "".join(symbol for symbol in spelling.mandarin(reading.read(text, "zh", terms)) if symbol in self._ids)
        return timing.joined(self._run(run, speed) for run in timing.in_runs(known, LONGEST_RUN))

    def _run(self, symbols: str, speed: float) -> Sound:
        if symbols[-1] not in ",.!?:;":
            symbols += ","  # the silence that is cut from the end must be there
        tokens = symbols + CARRIER if len(symbols) <= SHORT else symbols
        # Each token's duration belongs to the next token's sound. So the first and the last three are silence.
        feed = {
            "input_ids": np.array([[0, *(self._ids[symbol] for symbol in tokens), 0]], np.int64),
            "style": self._styles[len(tokens)],
            "speed": np.array([0.9, *[speed] * (len(tokens) - 2), 1, 1, 1], np.float32),
        }
        samples, frames = (result.reshape(-1) for result in self._network.run(None, feed))
        ends_s = (np.cumsum(frames) - LEAD_FRAMES - 0.4) * FRAME_S  # 0.4 was measured on spectrograms
        onset_s = 0.13 if symbols[0] in "sʂɕxf" else 0.08  # the first sound is not told apart from the silence
        sound = Sound(samples, timing.phones(symbols, [ends_s[0] - onset_s, *ends_s.tolist()]))
        first = max(0, round((ends_s[0] - onset_s - FRAME_S) * VOICE_RATE))  # it may murmur outside these
        last_s = ends_s[-4] + 3 * FRAME_S if tokens == symbols else ends_s[len(symbols) - 1] - FRAME_S / 2
        return Sound(samples[first : round(last_s * VOICE_RATE)], sound.moved(-first / VOICE_RATE))


def network(model: Model) -> onnxruntime.InferenceSession:
    quick = model.folder / QUICK_FILE
    if quick.exists():
        return inference.session(quick, threads=2)  # two threads, since this is the slowest stage
    graph = quick_kokoro.rewritten(model.folder / "model.onnx")
    with contextlib.suppress(OSError):  # in a folder that cannot be written, it is made at every start
        paths.write_atomically(quick, graph)
        quick.chmod((model.folder / "model.onnx").stat().st_mode)
    return inference.session(quick if quick.exists() else graph, threads=2)


def styles(speaker: Path) -> Samples:
    """One style vector for each length of input."""
    return np.fromfile(speaker, np.float32).reshape(510, 1, 256)
