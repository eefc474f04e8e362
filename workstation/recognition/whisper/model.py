"""What every Whisper engine shares: its vocabulary, its spectrogram and the form of its answer."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from tokenizers import Tokenizer

from workstation.audio import RATE, Samples
from workstation.base.errors import WorkstationError
from workstation.text import languages

FRAME_S = 0.02  # of the encoder's output
FRAMES = 1500  # the 30 s that Whisper was trained on
_PEAK = 1.25  # the loudest bin of ordinary speech, in Whisper's scaled log-mel units
_RANGE = 2.0


@dataclass(frozen=True)
class Token:
    id: int
    start_s: float
    end_s: float
    probability: float


class Branch(NamedTuple):
    """Another way to go on from the first `kept` tokens of a hypothesis."""

    kept: int
    tokens: Sequence[int]


@dataclass(frozen=True)
class Decoding:
    language: str
    language_odds: dict[str, float]  # among the languages that were asked about
    no_speech: float
    tokens: list[Token]  # the forced ones first; times are from the start of the audio
    rescore: Callable[[Sequence[Branch]], list[list[float]]]  # the log probability of each token, on the same audio


@dataclass(frozen=True)
class Request:
    audio: Samples
    languages: tuple[str, ...]  # the first is used, unless `choose` lets the audio decide
    choose: bool = False
    forced: Sequence[int] = ()  # the answer starts with these
    draft: Sequence[int] = ()  # a guess at what follows them, which only saves time
    beam: int = 1


class Whisper(ABC):
    def __init__(self, folder: Path, mel_bins: int) -> None:
        self.name = folder.name
        self.config = json.loads((folder / "config.json").read_bytes())
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.end, self.start = self.special("endoftext"), self.special("startoftranscript")
        self._features = FeatureExtractor(feature_size=mel_bins)

    @abstractmethod
    def recognize(self, request: Request) -> Decoding: ...

    def special(self, name: str) -> int:
        token = self.tokenizer.token_to_id(f"<|{name}|>")
        if token is None:
            raise WorkstationError(
                "The recognizer {name} does not know '{other_name}'.", name=self.name, other_name=name
            )
        return token

    def prompt(self, language: str) -> list[int]:
        style = self.tokenizer.encode(languages.language(language).style, add_special_tokens=False).ids
        task = [self.start, self.special(language), self.special("transcribe"), self.special("notimestamps")]
        return [self.special("startofprev"), *style, *task] if style else task

    def mel(self, audio: Samples, frames: int) -> Samples:
        """The spectrogram at a standard loudness, padded with silence to `frames` encoder frames."""
        mel = self._features(audio, padding=640)[:, : 2 * frames]
        padding = (0, 0), (0, 2 * frames - mel.shape[1])
        return np.pad(mel + (_PEAK - mel.max()), padding, constant_values=_PEAK - _RANGE)[None].astype(np.float32)


def token_limit(audio: Samples) -> int:
    """More tokens than anyone can say in this much audio. Whisper's own limit is 448, prompt included."""
    return min(400, 8 + 14 * len(audio) // RATE)


def without_loop(tokens: list[int]) -> list[int] | None:
    """If `tokens` ends in a loop, the tokens up to its first round. People repeat short things more often."""
    for period in range(1, len(tokens) // 3 + 1):
        rounds = max(3, -(-10 // period))
        if tokens[-period * rounds :] == tokens[-period:] * rounds:
            return tokens[: -period * (rounds - 1)]
    return None


def softmax(scores: Samples) -> Samples:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return odds / odds.sum(-1, keepdims=True)
