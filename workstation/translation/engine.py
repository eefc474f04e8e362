"""Runs any CTranslate2 translator, as its manifest describes it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import ctranslate2
from sentencepiece import SentencePieceProcessor

from workstation.base import inference
from workstation.models.manifest import Model
from workstation.text.languages import Direction

BIAS = 0.02  # the preview's weight against the model's own choice; a higher one keeps poor previews
LONGEST_TOKENS = 250  # the starter has positions for 256, and other models for more
_SPACE = "▁"


class Hypothesis(NamedTuple):
    text: str
    score: float  # the mean log probability of its tokens


class Hints(NamedTuple):
    prefix: str = ""  # every translation is forced to start with this, which is left out of the results
    preview: str = ""  # the search is biased toward going on with this
    no_repeats: bool = False  # stops loops, but also harms text that really repeats


NO_HINTS = Hints()
NBest = list[Hypothesis]  # one text's translations, best first


class Decoder(Protocol):
    def decode(self, texts: Sequence[str], direction: Direction, beam: int, hints: Hints = NO_HINTS) -> list[NBest]: ...


def tokenizers(model: Model) -> list[SentencePieceProcessor]:
    names = model.manifest.source_tokenizer, model.manifest.target_tokenizer
    return [SentencePieceProcessor(model_proto=(model.folder / name).read_bytes()) for name in names]


def text_of(pieces: list[str], tokenizer: SentencePieceProcessor) -> str:
    """Detokenize, keeping any leading space. Pieces that the tokenizer lacks (in some Argos packages) are kept."""
    if not pieces:
        return ""
    text = tokenizer.decode(pieces).replace(_SPACE, " ").lstrip()
    return f" {text}" if pieces[0].startswith(_SPACE) else text


class Engine:
    def __init__(self, model: Model, threads: int = 1) -> None:
        self._manifest = manifest = model.manifest
        folder = model.folder / manifest.weights
        self._has_vocabulary_map = (folder / "vmap.txt").exists()
        self._reader, self._writer = tokenizers(model)

        def load(device: str) -> ctranslate2.Translator:
            translator = ctranslate2.Translator(
                str(folder), device, compute_type="auto", inter_threads=threads, intra_threads=1
            )
            translator.translate_batch([["."]], beam_size=1, max_decoding_length=1)
            return translator

        self._translator = inference.on_best_device(load)

    def usual_case(self, word: str) -> str:
        """`word` in lower case if that form is commoner in the vocabulary: `welcome`, but `China`."""
        lower, given = (self._writer.piece_to_id(_SPACE + form) for form in (word.lower(), word))
        if self._writer.is_unknown(lower):
            return word
        known_better = self._writer.is_unknown(given) or self._writer.get_score(lower) > self._writer.get_score(given)
        return word.lower() if known_better else word

    def decode(self, texts: Sequence[str], direction: Direction, beam: int, hints: Hints = NO_HINTS) -> list[NBest]:
        """Up to `beam` translations of each text."""
        manifest = self._manifest
        opening = [token for code, token in manifest.source_prefix.items() if code == direction.target]
        ending = ["</s>"] if manifest.append_eos else []
        sources = [opening + self._reader.encode(text, out_type=str) + ending for text in texts]
        marker = [manifest.target_prefix] if manifest.target_prefix else []
        forced, preferred = (
            marker + self._writer.encode(text, out_type=str) for text in (hints.prefix, hints.prefix + hints.preview)
        )
        biased = beam > 1 and len(preferred) > len(forced) and preferred[: len(forced)] == forced
        prefix = preferred if biased else forced
        penalty = manifest.length_penalty or 1
        results = self._translator.translate_batch(
            sources,
            target_prefix=[prefix] * len(sources) if prefix else None,
            prefix_bias_beta=BIAS if biased else 0,
            beam_size=beam,
            num_hypotheses=beam,
            length_penalty=penalty,
            return_scores=True,
            max_batch_size=24,
            max_input_length=LONGEST_TOKENS,
            max_decoding_length=min(LONGEST_TOKENS, len(prefix) + 2 * max(map(len, sources)) + 8),
            disable_unk=True,
            no_repeat_ngram_size=2 if hints.no_repeats else 0,
            repetition_penalty=1.3 if hints.no_repeats else 1,
            use_vmap=self._has_vocabulary_map,
        )
        outputs = [
            [
                Hypothesis(text_of(tokens[len(forced) :], self._writer), score * (len(tokens) + 1) ** (penalty - 1))
                for tokens, score in zip(result.hypotheses, result.scores, strict=True)
                if not biased or tokens[: len(forced)] == forced
            ]
            for result in results
        ]
        # With a bias, CTranslate2 forces none of the prefix. If that left a text with no result, drop the bias.
        return (
            outputs if all(outputs) or not biased else self.decode(texts, direction, beam, hints._replace(preview=""))
        )
