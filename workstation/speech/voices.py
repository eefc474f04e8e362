"""The voices: Piper, Kokoro for Chinese, and the operating system's where neither is installed."""

import json
import re
import threading
from itertools import chain
from typing import Protocol

import numpy as np
import soxr

from workstation import inference, languages
from workstation.audio import Samples, silence
from workstation.models import manifest
from workstation.models.layouts import KOKORO_SPEAKER
from workstation.models.manifest import Model
from workstation.speech import VOICE_RATE
from workstation.speech.system_voice import SystemVoice

_ESPEAK = threading.Lock()  # both voices spell English with eSpeak, which has one state for the whole process


class Voice(Protocol):
    name: str

    def say(self, text: str, speed: float) -> Samples:
        """Samples at `VOICE_RATE`."""


class Piper:
    def __init__(self, model: Model) -> None:
        from piper import PiperConfig, PiperVoice

        self.name = model.name
        config = PiperConfig.from_dict(json.loads((model.folder / "voice.onnx.json").read_bytes()))
        self._voice = PiperVoice(session=inference.session(model.folder / "voice.onnx"), config=config)

    def say(self, text: str, speed: float) -> Samples:
        from piper import SynthesisConfig

        text = text.replace("[[", "[")  # Piper reads [[…]] as phonemes
        with _ESPEAK:
            chunks = list(self._voice.synthesize(text, SynthesisConfig(length_scale=1 / speed)))
        samples = np.concatenate([silence(0), *(chunk.audio_float_array for chunk in chunks)])
        return soxr.resample(samples, self._voice.config.sample_rate, VOICE_RATE)


class Kokoro:
    def __init__(self, model: Model, speaker: Model) -> None:
        languages.jieba()
        from misaki.zh import ZHG2P
        from piper.phonemize_espeak import EspeakPhonemizer

        self.name = model.name
        self._network = inference.session(model.folder / "model.onnx", threads=2)  # the slowest stage
        self._ids = json.loads((model.folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        self._styles = _styles(speaker)
        with _ESPEAK:
            self._chinese, self._english = ZHG2P(), EspeakPhonemizer()

    def say(self, text: str, speed: float) -> Samples:
        parts = re.split(r"([A-Za-z][A-Za-z' ]*)", languages.in_script(text, "zh", "simplified"))
        with _ESPEAK:
            sounds = [
                "".join(chain(*self._english.phonemize("en-us", part))) if index % 2 else self._chinese(part)[0]
                for index, part in enumerate(parts)
            ]
        ids = [self._ids[symbol] for symbol in " ".join(filter(None, sounds)) if symbol in self._ids]
        longest = len(self._styles) - 1
        runs = [ids[start : start + longest] for start in range(0, len(ids), longest)]
        return np.concatenate([silence(0), *(self._run(run, speed) for run in runs)])

    def _run(self, ids: list[int], speed: float) -> Samples:
        feed = {
            "input_ids": np.array([[0, *ids, 0]], np.int64),
            "style": self._styles[len(ids)],
            "speed": np.array([0.9, *[speed] * (len(ids) - 1), 1, 1], np.float32),
        }
        return self._network.run(None, feed)[0].reshape(-1)


def load(language: str) -> Voice:
    models = {m.manifest.kind: m for m in reversed(manifest.installed()) if m.manifest.language == language}
    if "kokoro" in models and "kokoro-speaker" in models:
        return Kokoro(models["kokoro"], models["kokoro-speaker"])
    return Piper(models["piper"]) if "piper" in models else SystemVoice(language)


def check(model: Model) -> None:
    """Raises if a voice's files are damaged."""
    if model.manifest.kind == "piper":
        Piper(model)
    elif model.manifest.kind == "kokoro":
        inference.session(model.folder / "model.onnx")
    else:
        _styles(model)


def _styles(speaker: Model) -> Samples:
    """One style vector for each length of input."""
    return np.fromfile(speaker.folder / KOKORO_SPEAKER, np.float32).reshape(510, 1, 256)
