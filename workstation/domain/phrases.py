"""Mines terms and set phrases from aligned sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from workstation.domain.alignment import Alignment, WordSpan, words
from workstation.domain.store import Pair, oriented
from workstation.glossary.entry import LANGUAGES
from workstation.text import languages

LINKED, LINKED_BESIDE = 0.35, 0.1
LONGEST = 4  # Chinese words; the English may have one more
MIN_AGREEMENT = 0.5  # the share of a phrase's sentences whose translation has its counterpart
MIN_GAIN = 0.3  # and how much more than in the machine's translations
_STOP_WORD = re.compile(
    "[的了和与及或在是有为对于等中以将被把也都而并其这那该之从由到已会可能不上下一个们您你我它吗就还但时后前所要年月日]"
    "|[我他你]们|以及|[这那一][些种个]|进行|可[以能]|如果|因为"
    "|the|an?|of|to|in|on|at|for|by|with|from|and|or|but|is|are|was|were|be|been|being|ha(?:s|ve|d)|its?|th(?:is|at|ese|ose)"
    "|as|not?|can|may|will|[wc]ould|should|do|does|did|your?|we|our|they|their|i|s?he|his|her|which|who|what|when|if"
    "|th[ae]n|so|such|also|there"
)
_NUMBER = re.compile(
    r"[零二两三四五六七八九十百千万亿]|\b(?:two|three|four|five|six|seven|eight|nine|ten|hundred|thousand|\w+illion)"
)
_NEGATION = (
    re.compile(r"[不没无未非勿别否]"),
    re.compile(r"\b(?:no|not|never|without|cannot|non\S+|un\w+|a\w+ic)\b|n't|less\b"),
)


class PhraseMiner:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._pairs = pairs
        self._words = [[words(pair[side], code) for pair in pairs] for side, code in enumerate(LANGUAGES)]
        self.alignment = Alignment(*self._words)
        links = [_linked(self.alignment.links(row)) for row in range(len(pairs))]
        seen = Counter(
            link
            for zh, en, linked in zip(*self._words, links, strict=True)
            for link in {(zh[i].key, en[j].key) for i, j in linked}
        )
        self._counts: Counter[Pair] = Counter()
        self._spellings: defaultdict[Pair, Counter[Pair]] = defaultdict(Counter)
        for pair, zh, en, linked in zip(pairs, *self._words, links, strict=True):
            for zh_words, en_words in _consistent(zh, en, linked):
                # A guess from one sentence is often wrong, so each word must have been seen so translated twice.
                sure = {w for z in zh_words for e in en_words if seen[z.key, e.key] > 1 for w in (z, e)}
                keys = _key(zh_words, "zh"), _key(en_words, "en")
                self._counts[keys] += 2 if all(w in sure or _is_stop_word(w) for w in zh_words + en_words) else 1
                english = pair[1][en_words[0].start : en_words[-1].end]
                opens = en_words[0] is en[0]  # a sentence's first word has a capital anyway
                english = english.lower() if opens and english[1:].islower() else english
                self._spellings[keys][pair[0][zh_words[0].start : zh_words[-1].end], english] += 1 if opens else 10

    def candidates(self, source: str) -> Iterator[tuple[Pair, list[int], float]]:
        """Each phrase pair, the rows that hold its source, and the share of those that hold its target too."""
        side = LANGUAGES.index(source)
        best: dict[str, Pair] = {}
        for pair_keys, count in self._counts.most_common():
            negated = [bool(pattern.search(text)) for pattern, text in zip(_NEGATION, pair_keys, strict=True)]
            if count > 1 and len(pair_keys[0]) > 1 and not pair_keys[0].isascii() and negated[0] == negated[1]:
                best.setdefault(pair_keys[side], pair_keys)
        rows: defaultdict[str, list[int]] = defaultdict(list)
        space = languages.language(source).space
        for row, sentence in enumerate(self._words[side]):
            keys = [word.key for word in sentence]
            runs = {
                space.join(keys[start : start + size]) for start in range(len(keys)) for size in range(1, LONGEST + 2)
            }
            for run in runs & best.keys():
                rows[run].append(row)
        targets = [pair[1 - side].lower() for pair in self._pairs]
        for phrase, pair_keys in best.items():
            agreement = sum(pair_keys[1 - side] in targets[row] for row in rows[phrase]) / (len(rows[phrase]) + 0.5)
            if agreement >= MIN_AGREEMENT:
                yield self._spellings[pair_keys].most_common(1)[0][0], rows[phrase], agreement

    def most_informative(self, source: str) -> list[int]:
        """Row numbers, starting with the sentences that hold the most recurring phrases for their length."""
        worth = [0.0] * len(self._pairs)
        for _, rows, _ in self.candidates(source):
            for row in rows if len(rows) > 1 else ():
                worth[row] += 1 / len(rows)
        return sorted(range(len(worth)), key=lambda row: -worth[row] / (3 + len(self._words[1][row])))

    def missed(self, source: str, machine: Mapping[int, str]) -> list[Pair]:
        """The phrases that a translator gets wrong, judged by its translations (`machine`) of some rows."""
        missed = []
        for pair, rows, agreement in self.candidates(source):
            target = oriented(pair, source)[1].lower()
            right = [target in machine[row].lower() for row in rows if row in machine]
            if agreement - sum(right) / len(right) >= MIN_GAIN if right else len(rows) == 1:
                missed.append(pair)
        return missed


def _linked(posteriors: NDArray[Any]) -> list[list[int]]:
    """A word without a sure link may join its neighbour's: `education` in 高等教育, `tertiary education`."""
    sure = np.pad(posteriors > LINKED, 1)
    links = sure[1:-1, 1:-1]
    joins = (sure[1:-1, 2:] | sure[1:-1, :-2]) & ~links.any(0)
    joins |= (sure[2:, 1:-1] | sure[:-2, 1:-1]) & ~links.any(1, keepdims=True)
    return np.argwhere(links | joins & (posteriors > LINKED_BESIDE)).tolist()


def _consistent(
    zh: list[WordSpan], en: list[WordSpan], links: list[list[int]]
) -> Iterator[tuple[list[WordSpan], list[WordSpan]]]:
    """Runs of words that are linked to each other and to nothing else (Koehn, Och and Marcu, 2003)."""
    across: defaultdict[int, list[int]] = defaultdict(list)
    back: defaultdict[int, list[int]] = defaultdict(list)
    for i, j in links:
        across[i].append(j)
        back[j].append(i)
    for first in [i for i in across if not _is_stop_word(zh[i])]:
        reached: list[int] = []
        for last in range(first, min(first + LONGEST, len(zh))):
            if not _may_be_in_a_term(zh[last]):
                break
            if last not in across:
                continue
            reached += across[last]
            low, high = min(reached), max(reached)
            if (
                high - low <= LONGEST
                and not any(map(_is_stop_word, (zh[last], en[low], en[high])))
                and all(map(_may_be_in_a_term, en[low : high + 1]))
                and all(first <= i <= last for j in range(low, high + 1) for i in back.get(j, ()))
            ):
                yield zh[first : last + 1], en[low : high + 1]


def _key(run: Sequence[WordSpan], code: str) -> str:
    return languages.join([word.key for word in run], code)


def _is_stop_word(word: WordSpan) -> bool:
    return bool(_STOP_WORD.fullmatch(word.key))


def _may_be_in_a_term(word: WordSpan) -> bool:
    """Numbers are translated by rule."""
    return word.key[0].isalpha() and not _NUMBER.match(word.key)
