"""Whisper on one processor core, fast enough to decode the same growing audio several times a second."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workstation.audio import RATE, Samples
from workstation.models import weights
from workstation.recognition import graphs
from workstation.recognition.whisper import (
    FRAME_S,
    FRAMES,
    Hypothesis,
    Request,
    Token,
    Whisper,
    softmax,
    token_limit,
    without_loop,
)

# Whisper loops unless it sees its usual padding. So after a short true silence come a few silent frames whose
# positions are spread over the rest of the 30 s, each weighted in attention as the many that it stands for.
SILENT_FRAMES = 40
STAND_IN_FRAMES = 40
_NEVER = np.float32(-1e9)


class CpuWhisper(Whisper):
    def __init__(self, folder: Path) -> None:
        stored = weights.read(folder)
        super().__init__(folder, stored["encoder/conv1/weight"].shape[1])
        self._encoder = graphs.encoder(stored)
        self._decoder = graphs.decoder(stored, self.config["alignment_heads"])
        self._audio_positions, self._text_positions = (
            weights.as_float(stored, f"{stack}/position_encodings/encodings") for stack in ("encoder", "decoder")
        )
        self._embeddings, self._steps = map(np.array, weights.as_int8(stored, "decoder/embeddings/weight"))
        layers = range(graphs.layer_count(stored, "decoder"))
        self._cache_names = [f"{cache}{i}{part}" for cache in ("memory", "own") for i in layers for part in "kv"]
        self._suppressed = np.zeros(len(self._embeddings), np.float32)
        self._suppressed[self.config["suppress_ids"]] = self._suppressed[self.end + 1 :] = _NEVER

    def recognize(self, request: Request) -> Hypothesis:
        frames = int(len(request.audio) / RATE / FRAME_S)
        memory, bias = self._encode(request.audio, frames)
        cache = [np.zeros((len(keys), 0, graphs.HEAD_SIZE), np.float32) for keys in memory]

        def run(tokens: Sequence[int], position: int) -> tuple[Samples, Samples]:
            """Feed `tokens` from `position` on, forgetting any that were there before."""
            ids, end = list(tokens), position + len(tokens)
            feed = dict(zip(self._cache_names, memory + [past[:, :position] for past in cache], strict=True))
            feed["embedded"] = self._embeddings[ids] * self._steps[ids, None] + self._text_positions[position:end]
            feed["causal"] = np.triu(np.full((len(ids), end), _NEVER), position + 1)
            logits, attention, *cache[:] = self._decoder.run(None, feed | {"bias": bias})
            return logits, attention[:, :, :frames]

        language_ids = [self.special(code) for code in request.languages]
        opening = run([self.start], 0)[0][0]  # with no prompt to sway it
        language = request.languages[opening[language_ids].argmax() if request.choose else 0]
        prompt = self.prompt(language)
        draft = list(request.draft) if language == request.languages[0] else []
        tokens, guess, limit = list(request.forced), draft, token_limit(request.audio)
        logits, attention = run(prompt + tokens + guess, 0)
        rows = [attention[:, len(prompt) - 1 : len(prompt) - 1 + len(tokens)]]
        logits, attention = logits[-len(guess) - 1 :], attention[:, -len(guess) - 1 :]
        probabilities = [1.0] * len(tokens)
        while True:  # keep the guess as far as the model agrees, and one token of the model's own
            logits = logits + self._suppressed
            best = logits.argmax(1).tolist()
            kept = 1 + next((i for i, token in enumerate(guess) if token != best[i]), len(guess))
            tokens += best[:kept]
            probabilities += softmax(logits[:kept]).max(1).tolist()
            rows.append(attention[:, :kept])
            if tokens[-1] == self.end or len(tokens) > limit:
                count = len(tokens) - 1
                break
            if len(tokens) > len(request.forced) and (unlooped := without_loop(tokens)):
                count = max(len(unlooped), len(request.forced))
                break
            guess = _resume(draft, tokens[len(request.forced) :])[: limit - len(tokens)]
            logits, attention = run(tokens[-1:] + guess, len(prompt) + len(tokens) - 1)
        times = (align(np.concatenate(rows, 1)[:, : count + 1]) * FRAME_S).tolist()
        return Hypothesis(
            language,
            dict(zip(request.languages, softmax(opening[language_ids]).tolist(), strict=True)),
            float(softmax(opening)[self.special("notimestamps") - 1]),  # <|nospeech|> has had two names
            [Token(tokens[i], times[i], times[i + 1], probabilities[i]) for i in range(count)],
        )

    def _encode(self, audio: Samples, frames: int) -> tuple[list[Samples], Samples]:
        true = frames + SILENT_FRAMES
        edges = true + (FRAMES - true) * np.linspace(0, 1, STAND_IN_FRAMES + 1) ** 2  # closest near the speech
        spread = ((edges[1:] + edges[:-1]) / 2).astype(int)
        bias = np.concatenate([np.zeros(true), np.log(np.diff(edges))], dtype=np.float32)
        positions = np.concatenate([self._audio_positions[:true], self._audio_positions[spread]])
        feed = {"mel": self.mel(audio, len(bias)), "positions": positions, "bias": bias}
        return self._encoder.run(None, feed), bias


def _resume(draft: list[int], written: list[int]) -> list[int]:
    """The rest of the draft, from where the last token written occurs in it."""
    places = [at for at, token in enumerate(draft, 1) if token == written[-1] and abs(at - len(written)) <= 4]
    return draft[min(places, key=lambda at: abs(at - len(written))) :] if places else []


def align(attention: Samples) -> NDArray[Any]:
    """The frame at which each token starts: the best monotonic path through [head, token, frame]."""
    attention = attention / (attention.sum(2, keepdims=True) + 1e-9)
    scores = ((attention - attention.mean(1, keepdims=True)) / (attention.std(1, keepdims=True) + 1e-6)).mean(0)
    totals = np.pad(scores.cumsum(1), ((0, 0), (1, 0)))
    best, entries = totals[0] - np.minimum.accumulate(totals[0]), []
    for total in totals[1:]:
        entries.append(best - total)
        best = total + np.maximum.accumulate(entries[-1])
    starts = [len(best) - 1]
    for entry in reversed(entries):
        starts.append(int(entry[: starts[-1] + 1].argmax()))
    starts.append(int(totals[0, : starts[-1] + 1].argmin()))
    return np.array(starts[:0:-1])
