"""Whisper on the CPU, fast enough to decode the same growing audio several times a second."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workstation.audio import RATE, Samples
from workstation.models import weights
from workstation.recognition.whisper import graphs
from workstation.recognition.whisper.model import (
    FRAME_S,
    FRAMES,
    Branch,
    Decoding,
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
SURE = 0.8  # a beam search starts at the first token that is less likely than this
BEAM_MARGIN = 3.0  # in log probability; beams further behind the best are dropped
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
        self._last_heard: tuple[Samples, _Decoder, Samples] | None = None

    def recognize(self, request: Request) -> Decoding:
        frames = int(len(request.audio) / RATE / FRAME_S)
        decoder, opening = self._heard(request.audio, frames)
        language_ids = [self.special(code) for code in request.languages]
        language = request.languages[opening[language_ids].argmax() if request.choose else 0]
        prompt, forced = self.prompt(language), len(request.forced)
        draft = list(request.draft) if language == request.languages[0] else []
        limit = max(token_limit(request.audio), forced)
        tokens = list(request.forced)
        if request.beam > 1:
            sure = self._sure_part(decoder, prompt + tokens, draft)
            tokens += sure + self._search(decoder, prompt + tokens + sure, request.beam, limit - forced - len(sure))
        # This also gives word times for the beam's tokens, and goes on decoding if no beam reached the end.
        guess = draft if request.beam == 1 else []
        tokens, probabilities, attention = self._greedy(decoder, prompt, tokens, guess, limit)
        times = (align(attention[:, : len(tokens) + 1, :frames]) * FRAME_S).tolist()
        return Decoding(
            language,
            dict(zip(request.languages, softmax(opening[language_ids]).tolist(), strict=True)),
            float(softmax(opening)[self.special("notimestamps") - 1]),  # <|nospeech|> has had two names
            [Token(token, times[i], times[i + 1], probabilities[i]) for i, token in enumerate(tokens)],
            partial(self._rescore, decoder, prompt, tokens),
        )

    def _heard(self, audio: Samples, frames: int) -> tuple["_Decoder", Samples]:
        """A decoder for this audio, and its first logits with no prompt to sway them. A second pass reuses both."""
        if not ((last := self._last_heard) and np.array_equal(last[0], audio)):
            decoder = _Decoder(self._score, *self._encode(audio, frames))
            self._last_heard = last = audio.copy(), decoder, decoder.feed([self.start], 0)[0][0]
        return copy(last[1]), last[2]

    def _rescore(
        self, decoder: "_Decoder", prompt: list[int], tokens: list[int], branches: Sequence[Branch]
    ) -> list[list[float]]:
        """Score all branches in one pass. Each attends to the prefix that it keeps and to its own tokens."""
        begun, fed, positions = prompt + tokens, list[int](), list[int]()
        sees = np.zeros((count := sum(len(branch.tokens) for branch in branches), len(begun) + count), bool)
        for kept, own in branches:
            last, rows = len(prompt) + kept - 1, slice(len(fed), len(fed) + len(own))
            sees[rows, :last] = True
            sees[rows, len(begun) :][:, rows] = np.tri(len(own), dtype=bool)
            fed += [begun[last], *own[:-1]]
            positions += range(last, last + len(own))
        past = len(prompt) + max(branch.kept for branch in branches) - 1
        logits = copy(decoder).feed_tree(fed, positions, np.hstack([sees[:, :past], sees[:, len(begun) :]]))[0]
        wanted = [token for branch in branches for token in branch.tokens]
        scores = iter(np.log(softmax(logits + self._suppressed)[np.arange(count), wanted] + 1e-12).tolist())
        return [[next(scores) for _ in branch.tokens] for branch in branches]

    def _greedy(
        self, decoder: "_Decoder", prompt: list[int], forced: list[int], draft: list[int], limit: int
    ) -> tuple[list[int], list[float], Samples]:
        """Greedy, speculative decoding. Returns the tokens, their probabilities, and each step's attention."""
        tokens, guess = list(forced), draft
        logits, attention = decoder.feed(prompt + tokens + guess, 0)
        given = slice(len(prompt) - 1, len(prompt) - 1 + len(tokens))
        rows = [attention[:, given]]
        probabilities = softmax(logits[given] + self._suppressed)[np.arange(len(tokens)), tokens].tolist()
        logits, attention = logits[-len(guess) - 1 :], attention[:, -len(guess) - 1 :]
        while True:  # keep the guess as far as the model agrees, and one token of the model's own
            logits = logits + self._suppressed
            best = logits.argmax(1).tolist()
            kept = 1 + next((i for i, token in enumerate(guess) if token != best[i]), len(guess))
            tokens += best[:kept]
            probabilities += softmax(logits[:kept]).max(1).tolist()
            rows.append(attention[:, :kept])
            if tokens[-1] == self.end or len(tokens) > limit:
                return tokens[:-1], probabilities, np.concatenate(rows, 1)
            if unlooped := without_loop(tokens):
                return tokens[: max(len(unlooped), len(forced))], probabilities, np.concatenate(rows, 1)
            guess = _resume(draft, tokens[len(forced) :])[: limit - len(tokens)]
            logits, attention = decoder.feed(tokens[-1:] + guess, len(prompt) + len(tokens) - 1)

    def _sure_part(self, decoder: "_Decoder", begun: list[int], draft: list[int]) -> list[int]:
        """The prefix of the draft that the model is so sure of that a beam search would not change it."""
        logits = decoder.feed(begun + draft, 0)[0][len(begun) - 1 : -1]
        odds = softmax(logits + self._suppressed)[np.arange(len(draft)), draft]
        return draft[: next((at for at, probability in enumerate(odds) if probability < SURE), len(draft))]

    def _search(self, decoder: "_Decoder", begun: list[int], width: int, limit: int) -> list[int]:
        """Beam search for what follows `begun`, which the decoder has been fed. Empty if no beam ends."""
        logits = decoder.feed(begun[-1:], len(begun) - 1)[0]
        beams: list[list[int]] = [[]]
        scores, sees = np.zeros(1, np.float32), np.ones((1, len(begun)), bool)
        ended: list[tuple[float, list[int]]] = []
        for step in range(max(0, limit)):
            totals = logits + self._suppressed
            totals -= totals.max(1, keepdims=True)
            totals += scores[:, None] - np.log(np.exp(np.maximum(totals, -30)).sum(1, keepdims=True))
            top = np.flatnonzero(totals > totals.max() - BEAM_MARGIN)
            going: list[tuple[int, int]] = []
            for rank, index in enumerate(top[np.argsort(-totals.flat[top])[: 2 * width]].tolist()):
                beam, token = divmod(index, totals.shape[1])
                if token == self.end and rank < width:
                    ended.append((totals[beam, token] / (step + 1), beams[beam]))
                elif token != self.end and len(going) < width and not without_loop([*beams[beam], token]):
                    going.append((beam, token))
            if len(ended) >= width or not going:
                break
            parents, tokens = map(list, zip(*going, strict=True))
            beams, scores = [[*beams[beam], token] for beam, token in going], totals[parents, tokens]
            sees = np.hstack([sees[parents], np.eye(len(going), dtype=bool)])
            logits = decoder.feed_tree(tokens, [len(begun) + step] * len(going), sees)[0]
        return max(ended, default=(0, []))[1]

    def _score(self, tokens: list[int], positions: list[int], feed: dict[str, Samples], cache: list[Samples]) -> Any:
        embedded = self._embeddings[tokens] * self._steps[tokens, None] + self._text_positions[positions]
        return self._decoder.run(None, feed | dict(zip(self._cache_names, cache, strict=True), embedded=embedded))

    def _encode(self, audio: Samples, frames: int) -> tuple[list[Samples], Samples]:
        true = frames + SILENT_FRAMES
        edges = true + (FRAMES - true) * np.linspace(0, 1, STAND_IN_FRAMES + 1) ** 2  # closest near the speech
        spread = ((edges[1:] + edges[:-1]) / 2).astype(int)
        bias = np.concatenate([np.zeros(true), np.log(np.diff(edges))], dtype=np.float32)
        positions = np.concatenate([self._audio_positions[:true], self._audio_positions[spread]])
        feed = {"mel": self.mel(audio, len(bias)), "positions": positions, "bias": bias}
        return self._encoder.run(None, feed), bias


class _Decoder:
    """The decoder's state for one piece of audio. Feeding tokens returns their logits and their attention."""

    def __init__(self, score: Callable[..., Any], memory: list[Samples], bias: Samples) -> None:
        self._score, self._memory, self._bias = score, memory, bias
        self._cache = [np.zeros((len(keys), 0, graphs.HEAD_SIZE), np.float32) for keys in memory]

    def feed(self, tokens: list[int], position: int) -> tuple[Samples, Samples]:
        """From `position` on, forgetting any tokens that were there."""
        end = position + len(tokens)
        return self.feed_tree(tokens, list(range(position, end)), np.tri(len(tokens), end, position, dtype=bool))

    def feed_tree(self, tokens: list[int], positions: list[int], sees: NDArray[np.bool_]) -> tuple[Samples, Samples]:
        """Beams share one cache: `sees` says which of its entries, and which of `tokens`, each token attends to."""
        past = [entries[:, : sees.shape[1] - len(tokens)] for entries in self._cache]
        feed = {"causal": np.where(sees, np.float32(0), _NEVER), "bias": self._bias}
        logits, attention, *self._cache = self._score(tokens, positions, feed, self._memory + past)
        return logits, attention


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
