"""Picks among several translations of one sentence by consensus: minimum Bayes risk, with chrF as the measure."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from workstation.text import languages

SHARPNESS = 10.0  # how much a higher mean log probability counts among one system's own candidates


def grams(text: str, code: str) -> Counter[str]:
    """Character n-grams, as in chrF. They are shorter in Chinese, where a character says more than a letter."""
    text, longest = "".join(text.lower().split()), 6 if languages.language(code).spaced else 3
    return Counter(
        text[start : start + size] for size in range(1, longest + 1) for start in range(len(text) - size + 1)
    )


def likeness(one: Counter[str], other: Counter[str]) -> float:
    """An F-score from 0 to 1 that, like chrF, counts what `one` leaves out of `other` more than what it adds."""
    shared = sum(min(one[gram], other[gram]) for gram in one.keys() & other.keys())
    return 5 * shared / max(1, 4 * other.total() + one.total())


def shares(scores: Sequence[float]) -> NDArray[np.float64]:
    """One system's vote, split among its candidates by a softmax of their scores."""
    odds = np.exp(SHARPNESS * (np.array(scores) - max(scores)))
    return odds / odds.sum()


def consensus(texts: Sequence[str], votes: Sequence[float], code: str) -> NDArray[np.float64]:
    """For each text, its mean similarity to all the texts, weighted by their votes."""
    bags = [grams(text, code) for text in texts]
    return np.array([[likeness(one, other) for other in bags] for one in bags]) @ votes / sum(votes)
