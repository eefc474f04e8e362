"""Orders a sentence's candidate translations by how well they suit the domain."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workstation.domain.alignment import Lexicon, tokens, words
from workstation.domain.memory import Memory
from workstation.domain.store import Pair, oriented
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.translation import combination, scoring

# Where tuning starts, and what is used when there is too little text to tune on.
USUAL_WEIGHTS = {
    "model": 1.0,  # the translator's own mean log probability
    "fluency": 0.3,  # the same by the domain's n-gram model
    "coverage": 1.5,  # the share of the source's words that have their usual translation
    "length": 0.5,
    "terms": 0.05,  # 1 if it was made with the mined terms
    "memory": 1.0,  # likeness to the stored translation of a close source
    "consensus": 1.0,
}
DISCOUNT = 0.8
MAX_MODELLED = 10_000  # the latest sentences, so that a domain loads in a second or two
Features = NDArray[np.float64]  # a row for each candidate, in the order of USUAL_WEIGHTS


class NGrams:
    """A language model with absolute discounting."""

    def __init__(self, texts: Iterable[str], code: str) -> None:
        self._code, self._order = code, 3 if languages.language(code).spaced else 4
        stream = list(chain.from_iterable(map(self._padded, texts)))
        self._counts: Counter[tuple[str, ...]] = Counter()
        for size in range(1, self._order + 1):
            self._counts.update(zip(*(stream[offset:] for offset in range(size)), strict=False))
        self._followers = Counter(gram[:-1] for gram in self._counts)
        self._counts[()] = len(stream)

    def mean_log_probability(self, text: str) -> float:
        padded, total = self._padded(text), 0.0
        for end in range(2, len(padded) + 1):
            probability = 1 / 20_000
            for start in range(end - 1, max(end - self._order, 0) - 1, -1):
                gram = padded[start:end]
                if not (seen := self._counts.get(gram[:-1])):
                    break
                own = max(self._counts.get(gram, 0) - DISCOUNT, 0)
                probability = (own + DISCOUNT * max(1, self._followers.get(gram[:-1], 0)) * probability) / seen
            total += math.log(probability)
        return total / (len(padded) - 1)

    def _padded(self, text: str) -> tuple[str, ...]:
        return "<s>", *tokens(text, self._code), "</s>"


class Reranker:
    def __init__(self, pairs: Sequence[Pair], lexicon: Lexicon, memory: Memory, direction: Direction) -> None:
        self._lexicon, self._memory, self._direction = lexicon, memory, direction
        self._model = NGrams((oriented(pair, direction.source)[1] for pair in pairs[-MAX_MODELLED:]), direction.target)

    def features(self, source: str, texts: Sequence[str], scores: Sequence[float], guided: Sequence[bool]) -> Features:
        code = self._direction.target
        expected = [self._lexicon.get(word.key, {}) for word in words(source, self._direction.source)]
        stored, closeness = self._memory.closest(source)
        stored_grams = combination.grams(stored, code)
        agreement = combination.consensus(texts, [1.0] * len(texts), code)
        rows = []
        for text, score, is_guided, agreed in zip(texts, scores, guided, agreement, strict=True):
            units = tokens(text, code)
            present = set(units) if languages.language(code).spaced else text.lower()
            covered = sum(max((share for word, share in e.items() if word in present), default=0) for e in expected)
            rows.append(
                [
                    score,
                    self._model.mean_log_probability(text),
                    covered / max(1, len(expected)),
                    math.log(len(units) + 1),
                    is_guided,
                    closeness * combination.likeness(combination.grams(text, code), stored_grams),
                    agreed,
                ]
            )
        return np.array(rows, float)


def merits(features: Features, weights: Mapping[str, float]) -> NDArray[Any]:
    return features @ [weights.get(name, 0) for name in USUAL_WEIGHTS]


def tune(
    features: Sequence[Features], candidates: Sequence[Sequence[str]], references: Sequence[str], code: str
) -> dict[str, float]:
    """Random search around the usual weights. The mean of the 100 best by BLEU is steadier than the single best."""
    rng, usual = np.random.default_rng(0), np.array(list(USUAL_WEIGHTS.values()))
    weightings = usual * (1 + rng.normal(0, 0.8, (2000, len(usual))))
    metric = scoring.metric(code, effective_order=True)
    totals = np.zeros((len(weightings), 10), int)  # BLEU's sufficient statistics, so that no text is scored twice
    for rows, texts, reference in zip(features, candidates, references, strict=True):
        scores = (metric.sentence_score(text, [reference]) for text in texts)
        statistics = np.array([[*score.counts, *score.totals, score.sys_len, score.ref_len] for score in scores])
        totals += statistics[(rows @ weightings.T).argmax(0)]
    bleus = [metric.compute_bleu(row[:4], row[4:8], row[8], row[9], "exp").score for row in totals.tolist()]
    best = weightings[np.argsort(bleus)[-100:]]
    return dict(zip(USUAL_WEIGHTS, best.mean(0).round(3).tolist(), strict=True))
