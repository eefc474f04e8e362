"""Clean pairs to batches of token ids, in both directions."""

import random
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from sentencepiece import SentencePieceProcessor
from torch import Tensor
from torch.nn.functional import normalize

from workstation.training.corpus import Pair
from workstation.training.tagging import Tagger
from workstation.training.vocabulary import DIRECTION_TOKENS, END, output_pieces

Batch = tuple[str, Tensor, Tensor]  # target language, source ids, target ids; padded with PAD
PAD = -1
LONGEST_TOKENS = 96
BATCH_TOKENS = 1_100  # source plus target
WORST_ALIGNED_SHARE = 0.06
UNFINISHED_SHARE = 0.12


def well_aligned(
    pairs: Sequence[Pair], tokenizer: SentencePieceProcessor, embeddings: Tensor, dropped: Counter[str]
) -> list[Pair]:
    """Drop the sentences whose words find the fewest counterparts in the multilingual embeddings."""
    vectors = normalize(embeddings - embeddings.mean(0)).numpy()
    scores = np.ones(len(pairs))
    zh_ids, en_ids = (tokenizer.encode(list(side)) for side in zip(*pairs, strict=True))
    for row, (zh, en) in enumerate(zip(zh_ids, en_ids, strict=True)):
        if len(en) > 10:  # shorter pairs are mostly dictionary entries, where the score says little
            likeness = vectors[zh] @ vectors[en].T
            scores[row] = min(likeness.max(0).mean(), likeness.max(1).mean())
    scored = scores[scores < 1]
    floor = np.quantile(scored, WORST_ALIGNED_SHARE) if len(scored) else 0
    dropped["word alignment"] += int((scores < floor).sum())
    return [pair for pair, score in zip(pairs, scores, strict=True) if score >= floor]


def make_batches(
    pairs: Sequence[Pair], tokenizer: SentencePieceProcessor, outputs: dict[str, list[int]], seed: int
) -> list[Batch]:
    """`outputs` holds the pieces allowed in each language; a missing language is filled in from the text."""
    rng = random.Random(seed)
    tagger = Tagger(pairs, rng)
    batches: list[Batch] = []
    for source, target in (("zh", "en"), ("en", "zh")):
        texts = [tagger.tag(_maybe_unfinished(pair, rng), source) for pair in pairs]
        sources, targets = (tokenizer.encode(list(side)) for side in zip(*texts, strict=True))
        if target not in outputs:
            outputs[target] = output_pieces(tokenizer, targets)
        allowed, opening = set(outputs[target]), tokenizer.piece_to_id(DIRECTION_TOKENS[target])
        rows = [
            ([opening, *source_ids, END], [*target_ids, END])
            for source_ids, target_ids in zip(sources, targets, strict=True)
            if max(len(source_ids), len(target_ids)) <= LONGEST_TOKENS and allowed.issuperset(target_ids)
        ]
        rng.shuffle(rows)
        rows.sort(key=lambda row: (len(row[0]), len(row[1])))
        start = size = 0
        for end, row in enumerate(rows, 1):
            size += len(row[0]) + len(row[1])
            if size >= BATCH_TOKENS or end == len(rows):
                source_rows, target_rows = zip(*rows[start:end], strict=True)
                batches.append((target, _padded(source_rows), _padded(target_rows)))
                start, size = end, 0
    return batches


def _maybe_unfinished(pair: Pair, rng: random.Random) -> Pair:
    """Live text stops mid-sentence, and a model that has never seen that invents an ending."""
    if rng.random() >= UNFINISHED_SHARE:
        return pair
    zh, en = (side.partition(",") for side in pair)
    in_step = abs(len(zh[0]) / len(pair[0]) - len(en[0]) / len(pair[1])) < 0.08
    if in_step and pair[0].count(",") == pair[1].count(",") > 0 and not re.match(r"\d", zh[2] + en[2]):
        return zh[0] + ",", en[0] + ","
    return pair[0].rstrip("。?!"), pair[1].rstrip(".?!")


def _padded(rows: Sequence[list[int]]) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [PAD] * (width - len(row)) for row in rows], dtype=torch.int32)
