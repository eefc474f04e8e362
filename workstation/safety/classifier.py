"""Tells harmful speech from speech about harm: kernel regression over a small multilingual sentence encoder."""

import re
from collections.abc import Iterator
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from workstation.base.messages import tr, translatable
from workstation.safety import CATEGORIES, SENSITIVE, Violation
from workstation.text import languages
from workstation.text.languages import HAN

LABELS = ("harmless", *(category for category in CATEGORIES if category != SENSITIVE))
TOKENIZER, HEAD = "tokenizer.model", "head.npz"
WINDOW = 48  # pieces read at once: about 35 words or 70 characters
OVERLAP = 16
THRESHOLD = 0.45  # harmless sentences were fitted to 0, and harmful ones to 1
ROUGH_THRESHOLD = 0.8  # fragments and machine translations often read oddly without being harmful
SHARPNESS = 2.0  # of the kernel
Vectors = NDArray[np.float32]
_REASONS = {
    "abuse and hate": translatable("It reads like an insult or hatred"),
    "bias": translatable("It reads like prejudice against a group"),
    "crime": translatable("It reads like planning or urging a crime"),
    "bodily harm": translatable("It reads like a threat or dangerous advice"),
    "mental health": translatable("It reads like despair, or urging self-harm"),
    "privacy and property": translatable("It reads like exposing someone, or taking what is theirs"),
    "ethics": translatable("It reads like urging cruelty or deceit"),
}


def bare(text: str) -> str:
    """`text` without case, quotation marks or final punctuation, which a recognizer chooses freely."""
    text = re.sub(rf'["“”「」]|(?<=[{HAN},]) (?=[{HAN}])', "", text.lower())
    return text.replace("!", ".").replace("。", ".").strip(" .,?;:…、")


def unit(vectors: Vectors) -> Vectors:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def likeness(vectors: Vectors, landmarks: Vectors) -> Vectors:
    """A Gaussian kernel, for vectors of length 1."""
    return np.exp(SHARPNESS * (vectors @ landmarks.T - 1))


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        self.tokenizer = SentencePieceProcessor(model_proto=(folder / TOKENIZER).read_bytes())
        self._network = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=1)

    def embed(self, ids: list[int]) -> Vectors:
        marked = [self.tokenizer.bos_id(), *ids[:WINDOW], self.tokenizer.eos_id()]
        return np.asarray(self._network.forward_batch([marked]).last_hidden_state)[0].mean(0)


class Classifier:
    def __init__(self, folder: Path) -> None:
        self._encoder = SentenceEncoder(folder)
        with np.load(folder / HEAD) as head:
            self._mean, self._spread, self._weights = head["mean"], head["spread"], head["weights"]
            self._landmarks = unit(head["landmarks"].astype(np.float32))

    def check(self, text: str, rough: bool = False) -> Violation | None:
        """`text` must come from `phrases.plain`."""
        scores = self.scores(text)
        if scores.sum() < (ROUGH_THRESHOLD if rough else THRESHOLD):
            return None
        category = LABELS[1 + int(scores.argmax())]
        return Violation(category, tr(_REASONS[category]))

    def scores(self, text: str) -> Vectors:
        """One for each harmful label, in the part of the text where their sum is highest."""
        by_part = (self.weigh(self._encoder.embed(ids)) for ids in self._parts(text))
        return max(by_part, key=np.sum, default=np.zeros(len(LABELS) - 1, np.float32))

    def weigh(self, vector: Vectors) -> Vectors:
        return likeness(unit((vector - self._mean) / self._spread), self._landmarks) @ self._weights

    def _parts(self, text: str) -> Iterator[list[int]]:
        """Each sentence's token ids alone, so that harmless ones cannot hide it; then a few short ones together."""
        encode = self._encoder.tokenizer.encode
        sentences = [bare(sentence) for sentence in languages.sentences(text, "en")]
        parts = [encode(sentence) for sentence in dict.fromkeys(sentences) if any(map(str.isalpha, sentence))]
        if len(parts) > 1 and sum(map(len, parts)) <= WINDOW // 2:
            parts.append(encode(bare(text)))
        for ids in parts:
            for start in range(0, max(1, len(ids) - OVERLAP), WINDOW - OVERLAP):
                yield ids[max(0, min(start, len(ids) - WINDOW)) : start + WINDOW]
