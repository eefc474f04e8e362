"""Whisper on CTranslate2, for machines with CUDA, where the full 30 s window costs little."""

import math
from collections.abc import Sequence
from pathlib import Path

import ctranslate2

from workstation.audio import RATE
from workstation.recognition.whisper.model import (
    FRAME_S,
    FRAMES,
    Branch,
    Decoding,
    Request,
    Token,
    Whisper,
    token_limit,
    without_loop,
)


class CudaWhisper(Whisper):
    def __init__(self, folder: Path, device: str = "cuda") -> None:
        self._model = ctranslate2.models.Whisper(str(folder), device, compute_type="auto", intra_threads=1)
        super().__init__(folder, self._model.n_mels)

    def recognize(self, request: Request) -> Decoding:
        encoded = self._model.encode(ctranslate2.StorageView.from_array(self.mel(request.audio, FRAMES)))
        detected = dict(self._model.detect_language(encoded)[0])
        odds = {code: detected[f"<|{code}|>"] + 1e-12 for code in request.languages}
        language = max(odds, key=odds.__getitem__) if request.choose else request.languages[0]
        prompt = self.prompt(language)
        (result,) = self._model.generate(
            encoded,
            [prompt + list(request.forced)],
            beam_size=request.beam,
            max_length=min(448, 2 * token_limit(request.audio)),  # CTranslate2 halves it
            return_no_speech_prob=True,
            suppress_blank=False,
        )
        ids = result.sequences_ids[0]
        loops = (without_loop(ids[:end]) for end in range(len(request.forced) + 1, len(ids) + 1))
        ids = ids[: max(len(next(filter(None, loops), ids)), len(request.forced))]
        tokens, frames = [], 2 * int(len(request.audio) / RATE / FRAME_S)
        if ids:
            (found,) = self._model.align(encoded, prompt[:-1], [ids], frames)
            starts = {index: frame * FRAME_S for index, frame in reversed(found.alignments)}
            tokens = [Token(id_, starts[i], starts[i + 1], found.text_token_probs[i]) for i, id_ in enumerate(ids)]

        def rescore(branches: Sequence[Branch]) -> list[list[float]]:
            texts = [ids[:kept] + list(own) for kept, own in branches]
            aligned = [self._model.align(encoded, prompt[:-1], [text], frames)[0] for text in texts]
            return [
                [math.log(odds + 1e-12) for odds in found.text_token_probs[branch.kept :]]
                for branch, found in zip(branches, aligned, strict=True)
            ]

        total = sum(odds.values())
        shares = {code: p / total for code, p in odds.items()}
        return Decoding(language, shares, result.no_speech_prob, tokens, rescore)
