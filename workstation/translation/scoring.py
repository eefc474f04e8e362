"""BLEU as sacreBLEU counts it, kept sentence by sentence so that it can be resampled."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEU

RESAMPLES = 2000
Counts = NDArray[Any]  # in the last axis: matched 1- to 4-grams, all 1- to 4-grams, the reference's length


def counts(translations: Sequence[str], references: Sequence[str], code: str) -> Counts:
    metric = BLEU(tokenize="zh" if code == "zh" else "13a", effective_order=True)
    scores = (
        metric.sentence_score(text, [reference]) for text, reference in zip(translations, references, strict=True)
    )
    return np.array([[*score.counts, *score.totals, score.ref_len] for score in scores], float).reshape(-1, 9)


def bleu(totals: Counts) -> NDArray[Any]:
    """Of counts that have been added up over sentences."""
    precisions = np.maximum(totals[..., :4], 0.1) / np.maximum(totals[..., 4:8], 1)
    brevity = np.minimum(0, 1 - totals[..., 8] / np.maximum(totals[..., 4], 1))
    return 100 * np.exp(np.log(precisions).mean(-1) + brevity)


def score(translations: Sequence[str], references: Sequence[str], code: str) -> float:
    return float(bleu(counts(translations, references, code).sum(0)))


def compare(before: Counts, after: Counts) -> tuple[float, float, float]:
    """Both scores, and the two-sided p-value of their difference by the paired bootstrap (Koehn, 2004)."""
    old, new = (float(bleu(side.sum(0))) for side in (before, after))
    draws = np.random.default_rng(0).multinomial(len(before), np.full(len(before), 1 / len(before)), RESAMPLES)
    gains = bleu(draws @ after) - bleu(draws @ before)
    return old, new, (int((abs(gains - gains.mean()) >= abs(new - old)).sum()) + 1) / (RESAMPLES + 1)
