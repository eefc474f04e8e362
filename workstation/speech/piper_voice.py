"""Piper's voices. The model is run directly, to get the phoneme durations as well as the sound."""

import json
import re
from collections.abc import Iterable

import numpy as np
import onnx
import soxr

from workstation.base import inference
from workstation.base.errors import WorkstationError
from workstation.glossary.matching import Match
from workstation.models.manifest import Model
from workstation.speech import VOICE_RATE, reading, spelling, timing
from workstation.speech.utterance import Sound

LONGEST_RUN = 400  # in phonemes; attention's cost grows with the square


class Piper:
    def __init__(self, model: Model) -> None:
        self.name, self._language = model.name, model.manifest.language
        self._config = json.loads((model.folder / "voice.onnx.json").read_bytes())
        if self._config.get("phoneme_type", "espeak") != "espeak":
            raise WorkstationError(
                "{name} does not read eSpeak's phonemes, and only such Piper voices work.", name=model.name
            )
        network = onnx.load(model.folder / "voice.onnx")
        durations = next(node.output[0] for node in network.graph.node if node.op_type == "Ceil")
        del network.graph.output[1:]
        network.graph.output.append(onnx.ValueInfoProto(name=durations))
        self._network = inference.session(network.SerializeToString())

    def say(self, text: str, speed: float, terms: Iterable[Match] = ()) -> Sound:
        read, accent = reading.read(text, self._language, terms), self._config["espeak"]["voice"]
        symbols = spelling.espeak(read, accent)
        if (accent, self._config["language"]["code"]) == ("en", "en_US"):
            symbols = without_false_r(symbols, spelling.espeak(read, "en-us"))
        known = "".join(symbol for symbol in symbols if symbol in self._config["phoneme_id_map"])
        return timing.joined(self._run(run, speed) for run in timing.in_runs(known, LONGEST_RUN))

    def _run(self, symbols: str, speed: float) -> Sound:
        ids, usual = self._config["phoneme_id_map"], self._config["inference"]
        padded = [ids[each][0] for symbol in f"^{symbols}" for each in (symbol, "_")] + ids["$"]
        feed = {
            "input": np.array([padded], np.int64),
            "input_lengths": np.array([len(padded)], np.int64),
            "scales": np.array([usual["noise_scale"], usual["length_scale"] / speed, usual["noise_w"]], np.float32),
        }
        if self._config.get("num_speakers", 1) > 1:
            feed["sid"] = np.zeros(1, np.int64)
        samples, frames = (result.reshape(-1) for result in self._network.run(None, feed))
        rate = self._config["audio"]["sample_rate"]
        ends_s = np.cumsum(frames) * len(samples) / frames.sum() / rate
        edges_s = ends_s[::2].tolist()  # the padding before a symbol already has its sound
        return Sound(soxr.resample(samples, rate, VOICE_RATE), timing.phones(symbols, edges_s))


def without_false_r(british: str, american: str) -> str:
    """An American voice that was trained on British phonemes takes every last ə for "-er": China, data, Garcia."""
    words, others = british.split(), american.split()
    if len(words) != len(others):
        return british
    return " ".join(
        re.sub(r"əɹ?(?=\W*$)", "ɐ", word) if re.search(r"ˈ.*ə\W*$", other) else word
        for word, other in zip(words, others, strict=True)
    )
