"""Turns clean sentence pairs into batches of token ids."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from workstation.base.messages import translatable
from workstation.domain.alignment import Alignment, words
from workstation.domain.store import Pair, oriented
from workstation.models import weights
from workstation.text.languages import Direction
from workstation.training import vocabulary
from workstation.training.tagging import Tagger
from workstation.translation.pytorch.codec import Codec, Outputs
from workstation.translation.pytorch.network import PROJECTION, padded

Example = tuple[Direction, str, str]  # a text and what is to be written for it
Batch = tuple[str, Tensor, Tensor]  # target language, source ids, target ids; padded with PAD

LONGEST_TOKENS = 96
BATCH_TOKENS = 1_100  # source plus target
WORST_ALIGNED_SHARE = 0.06
ALIGNED_AT_ONCE = 10_000
UNFINISHED_SHARE = 0.12
MAX_NEW_OUTPUTS = 1_000


def well_aligned(pairs: Sequence[Pair], codec: Codec, dropped: Counter[str]) -> list[Pair]:
    """Drop the sentences whose words find the fewest counterparts.

    Short pairs are mostly dictionary entries, where the score says little.
    """
    long = list({pair: None for pair in pairs if pair[1].count(" ") >= 7})
    is_multilingual = codec.manifest.source_prefix == vocabulary.DIRECTION_TOKENS
    scores = list(_embedding_scores(long, codec) if is_multilingual else _alignment_scores(long))
    worst = {long[row] for row in np.argsort(scores)[: int(WORST_ALIGNED_SHARE * len(long))]}
    dropped[translatable("word alignment")] += len(worst)
    return [pair for pair in pairs if pair not in worst]


def _embedding_scores(pairs: Sequence[Pair], codec: Codec) -> Iterable[float]:
    table = torch.tensor(weights.as_float(weights.read(codec.folder), PROJECTION))
    vectors = normalize(table - table.mean(0)).numpy()
    for zh, en in zip(*(codec.targets([pair[side] for pair in pairs]) for side in (0, 1)), strict=True):
        likeness = vectors[zh] @ vectors[en].T
        yield min(likeness.max(0).mean(), likeness.max(1).mean())


def _alignment_scores(pairs: Sequence[Pair]) -> Iterable[float]:
    for start in range(0, len(pairs), ALIGNED_AT_ONCE):
        part = pairs[start : start + ALIGNED_AT_ONCE]
        alignment = Alignment([words(zh, "zh") for zh, _ in part], [words(en, "en") for _, en in part])
        yield from (links.sum() / max(links.shape) for links in map(alignment.links, range(len(part))))


def of_pairs(pairs: Sequence[Pair], directions: Iterable[Direction], rng: random.Random) -> list[Example]:
    return [(d, *oriented(_maybe_unfinished(pair, rng), d.source)) for d in directions for pair in pairs]


def make_batches(
    examples: Sequence[Example], codec: Codec, dictionary: Sequence[Pair], rng: random.Random, dropped: Counter[str]
) -> tuple[list[Batch], Outputs]:
    """The batches, and each language's output vocabulary: the model's own pieces and those that this text adds."""
    tagger = Tagger(dictionary, rng, codec.manifest.placeholder) if codec.manifest.placeholder else None
    outputs = codec.outputs()
    batches: list[Batch] = []
    for code in sorted({direction.target for direction, _, _ in examples}):
        texts = [
            tagger.tag(text, translation, direction) if tagger else (text, translation)
            for direction, text, translation in examples
            if direction.target == code
        ]
        sources, targets = codec.sources([text for text, _ in texts], code), codec.targets([text for _, text in texts])
        if code in outputs:
            counts = Counter(chain.from_iterable(targets))
            for known in (*outputs[code], codec.unknown):
                del counts[known]
            outputs[code] = sorted(outputs[code] + [piece for piece, _ in counts.most_common(MAX_NEW_OUTPUTS)])
        elif codec.manifest.source_prefix == vocabulary.DIRECTION_TOKENS:
            outputs[code] = vocabulary.output_pieces(codec.writer, targets)
        allowed = set(outputs.get(code, range(len(codec.pieces)))) - {codec.unknown}
        rows = [
            (source, [*target, codec.end])
            for source, target in zip(sources, targets, strict=True)
            if max(len(source), len(target)) <= LONGEST_TOKENS and allowed.issuperset(target)
        ]
        dropped[translatable("beyond the model's length or vocabulary")] += len(texts) - len(rows)
        rng.shuffle(rows)
        rows.sort(key=lambda row: (len(row[0]), len(row[1])))
        start = size = 0
        for end, row in enumerate(rows, 1):
            size += len(row[0]) + len(row[1])
            if size >= BATCH_TOKENS or end == len(rows):
                source_rows, target_rows = zip(*rows[start:end], strict=True)
                batches.append((code, padded(source_rows), padded(target_rows)))
                start, size = end, 0
    return batches, outputs


def _maybe_unfinished(pair: Pair, rng: random.Random) -> Pair:
    """Live text stops mid-sentence, and a model that has never seen that invents an ending."""
    if rng.random() >= UNFINISHED_SHARE:
        return pair
    zh, en = (side.partition(",") for side in pair)
    in_step = abs(len(zh[0]) / len(pair[0]) - len(en[0]) / len(pair[1])) < 0.08
    if in_step and pair[0].count(",") == pair[1].count(",") > 0 and not re.match(r"\d", zh[2] + en[2]):
        return zh[0] + ",", en[0] + ","
    return pair[0].rstrip("。?!"), pair[1].rstrip(".?!")
