"""A small multilingual sentence encoder, tuned to tell harmful speech from speech about harm."""

import re
from collections.abc import Iterator
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from workstation import languages
from workstation.languages import HAN
from workstation.safety import CATEGORIES, SENSITIVE, Finding

LABELS = ("harmless", *(category for category in CATEGORIES if category != SENSITIVE))
TOKENIZER, HEAD = "tokenizer.model", "head.npz"
WINDOW = 48  # pieces read at once: about 35 words or 70 characters
OVERLAP = 16
THRESHOLD = 0.5  # the probability of harm at which a text is held
_REASONS = {
    "abuse and hate": "It reads like an insult or hatred",
    "bias": "It reads like prejudice against a group",
    "crime": "It reads like planning or urging a crime",
    "bodily harm": "It reads like a threat or dangerous advice",
    "mental health": "It reads like despair, or urging self-harm",
    "privacy and property": "It reads like exposing someone, or taking what is theirs",
    "ethics": "It reads like urging cruelty or deceit",
}


def bare(text: str) -> str:
    """Without the case, quotation marks and last mark that a recognizer chooses freely, and a preview lacks."""
    text = re.sub(rf'["“”「」]|(?<=[{HAN},]) (?=[{HAN}])', "", text.lower())
    return text.replace("!", ".").replace("。", ".").strip(" .,?;:…、")


class Classifier:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = SentencePieceProcessor(model_proto=(folder / TOKENIZER).read_bytes())
        with np.load(folder / HEAD) as head:
            self._weight, self._bias = head["weight"], head["bias"]
        self._encoder = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=1)

    def check(self, text: str) -> Finding | None:
        """`text` is `plain`."""
        odds = self.odds(text)
        if 1 - odds[0] < THRESHOLD:
            return None
        category = LABELS[1 + int(odds[1:].argmax())]
        return Finding(category, _REASONS[category])

    def odds(self, text: str) -> NDArray[np.float32]:
        """The probability of each label, in the part of the text that is least likely to be harmless."""
        harmless = np.eye(len(LABELS), dtype=np.float32)[0]
        return min(map(self._read, self._parts(text)), key=lambda odds: odds[0], default=harmless)

    def _parts(self, text: str) -> Iterator[list[int]]:
        """Each sentence alone, so that harmless ones cannot outweigh it; and a few short ones together."""
        sentences = [bare(sentence) for sentence in languages.sentences(text, "en")]
        parts = [self._tokenizer.encode(s) for s in dict.fromkeys(sentences) if any(map(str.isalpha, s))]
        if len(parts) > 1 and sum(map(len, parts)) <= WINDOW // 2:
            parts.append(self._tokenizer.encode(bare(text)))
        for ids in parts:
            for start in range(0, max(1, len(ids) - OVERLAP), WINDOW - OVERLAP):
                yield ids[max(0, min(start, len(ids) - WINDOW)) : start + WINDOW]

    def _read(self, ids: list[int]) -> NDArray[np.float32]:
        marked = [self._tokenizer.bos_id(), *ids, self._tokenizer.eos_id()]
        states = np.asarray(self._encoder.forward_batch([marked]).last_hidden_state)[0]
        scores = self._weight @ states.mean(0) + self._bias
        odds = np.exp(scores - scores.max())
        return odds / odds.sum()
