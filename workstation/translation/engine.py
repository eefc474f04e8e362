"""Runs any CTranslate2 translator, as its manifest describes it."""

from collections.abc import Sequence

import ctranslate2
from sentencepiece import SentencePieceProcessor

from workstation import inference
from workstation.languages import Direction
from workstation.models.manifest import Model

_SPACE = "▁"


class Engine:
    def __init__(self, model: Model, threads: int = 1) -> None:
        self._manifest = manifest = model.manifest
        folder = model.folder / manifest.weights
        self._has_vocabulary_map = (folder / "vmap.txt").exists()
        self._reader, self._writer = (
            SentencePieceProcessor(model_proto=(model.folder / name).read_bytes())
            for name in (manifest.source_tokenizer, manifest.target_tokenizer)
        )
        self._translator = inference.on_best_device(
            lambda device: _warmed(
                ctranslate2.Translator(
                    str(folder), device, compute_type="auto", inter_threads=threads, intra_threads=1
                )
            )
        )

    def decode(
        self, texts: Sequence[str], direction: Direction, beam: int, begun: str = "", careful: bool = False
    ) -> list[list[str]]:
        """Each text's `beam` best translations. All start with `begun`, which is left out of them.

        `careful` forbids repetition, which stops loops but also harms text that really repeats.
        """
        manifest = self._manifest
        opening = (
            [manifest.source_prefix[direction.target]] if direction.target in manifest.source_prefix else []
        )
        sources = [
            opening + self._reader.encode(text, out_type=str) + ["</s>"] * manifest.append_eos
            for text in texts
        ]
        prefix = [manifest.target_prefix] * bool(manifest.target_prefix) + self._writer.encode(
            begun, out_type=str
        )
        results = self._translator.translate_batch(
            sources,
            target_prefix=[prefix] * len(sources) if prefix else None,
            beam_size=beam,
            num_hypotheses=beam,
            max_batch_size=24,
            max_decoding_length=len(prefix) + 2 * max(map(len, sources)) + 8,
            disable_unk=True,
            no_repeat_ngram_size=2 * careful,
            repetition_penalty=1.3 if careful else 1,
            use_vmap=self._has_vocabulary_map,
        )
        return [["".join(best[len(prefix) :]).replace(_SPACE, " ") for best in r.hypotheses] for r in results]


def _warmed(translator: ctranslate2.Translator) -> ctranslate2.Translator:
    translator.translate_batch([["."]], beam_size=1, max_decoding_length=1)
    return translator
