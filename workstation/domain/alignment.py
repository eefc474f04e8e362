"""Which words translate which, learned from the sentence pairs alone.

IBM model 1 with a preference for the diagonal (Dyer, Chahuneau and Smith, 2013), run both ways at once so that the two
directions agree (Liang, Taskar and Klein, 2006).
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from workstation.text import languages

EM_ROUNDS = 6
DIAGONAL = 2.0
UNALIGNED = 0.003  # the weight of the null alignment: a word with no counterpart
SMOOTHING = 0.5  # counts added to each word, or a rare one would collect all the words around it
SAME_SPELLING = 5.0
_WORD = re.compile(r"\w+(?:[-'’.]\w+)*|\S")
Lexicon = dict[str, dict[str, float]]  # a word, its translations, and how likely each is


class WordSpan(NamedTuple):
    key: str  # in lower case
    start: int
    end: int


def words(text: str, code: str) -> list[WordSpan]:
    if code != "zh":
        return [WordSpan(match[0].lower(), *match.span()) for match in _WORD.finditer(text)]
    spans = []
    for run in re.finditer(rf"([{languages.HAN}]+)|(?a:\w+(?:[-'.]\w+)*)|\S", text):
        parts = languages.jieba().tokenize(run[0]) if run[1] else [(run[0].lower(), 0, len(run[0]))]
        spans += [WordSpan(part, run.start() + start, run.start() + end) for part, start, end in parts]
    return spans


def tokens(text: str, code: str) -> list[str]:
    """English words, or Chinese characters. Faster than `words`, which segments Chinese."""
    return re.findall(r"[a-z\d]+|\S", text.lower()) if code == "zh" else _WORD.findall(text.lower())


def unknown_share(text: str, code: str, lexicon: Lexicon) -> float:
    """The share of the text's words that the lexicon lacks: its out-of-vocabulary rate."""
    keys = [word.key for word in words(text, code) if word.key[0].isalpha()]
    return sum(key not in lexicon for key in keys) / max(1, len(keys))


class Alignment:
    def __init__(self, zh: Sequence[Sequence[WordSpan]], en: Sequence[Sequence[WordSpan]]) -> None:
        ids: dict[str, int] = {}
        sides = [np.array([ids.setdefault(w.key, len(ids)) for s in side for w in s], np.int64) for side in (zh, en)]
        self._keys = list(ids)
        self._shapes = shapes = np.array([(len(a), len(b)) for a, b in zip(zh, en, strict=True)]).reshape(-1, 2)
        sizes = shapes.prod(1)
        self._starts = sizes.cumsum() - sizes
        # One cell for each Chinese word with each English word of its sentence.
        row = np.repeat(np.arange(len(sizes)), sizes)
        places = np.divmod(np.arange(sizes.sum()) - self._starts[row], shapes[row, 1])
        cells = [(lengths.cumsum() - lengths)[row] + place for lengths, place in zip(shapes.T, places, strict=True)]
        prior = np.exp(-DIAGONAL * abs((places[0] + 0.5) / shapes[row, 0] - (places[1] + 0.5) / shapes[row, 1]))
        word_pairs, word_pair = np.unique(sides[0][cells[0]] * len(ids) + sides[1][cells[1]], return_inverse=True)
        self._ends = np.divmod(word_pairs, len(ids))
        prior *= np.where(self._ends[0] == self._ends[1], SAME_SPELLING, 1)[word_pair]
        self._probabilities: list[NDArray[Any]] = [
            np.ones(len(word_pairs))
        ] * 2  # of the other word, given the zh or the en one
        for _ in range(EM_ROUNDS):
            posteriors = []
            for probabilities, token in zip(self._probabilities, cells[::-1], strict=True):
                weight = probabilities[word_pair] * prior
                posteriors.append(weight / (np.bincount(token, weight) + UNALIGNED)[token])
            self._links = np.sqrt(posteriors[0] * posteriors[1])
            counts = np.bincount(word_pair, self._links)
            self._probabilities = [counts / (np.bincount(end, counts) + SMOOTHING)[end] for end in self._ends]

    def links(self, index: int) -> NDArray[Any]:
        """For one pair: how sure it is, from 0 to 1, that each Chinese word goes with each English word."""
        rows, columns = self._shapes[index]
        return self._links[self._starts[index] :][: rows * columns].reshape(rows, columns)

    def lexicon(self, source: str, least: float = 0.05) -> Lexicon:
        side = 1 if source == "en" else 0
        kept = self._probabilities[side] >= least
        lexicon: Lexicon = {}
        columns = (self._ends[side], self._ends[1 - side], self._probabilities[side].round(2))
        for word, other, probability in zip(*(column[kept].tolist() for column in columns), strict=True):
            lexicon.setdefault(self._keys[word], {})[self._keys[other]] = probability
        return lexicon
