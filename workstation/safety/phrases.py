"""Finds listed phrases whatever their spacing, hyphens, case or Chinese script."""

import functools
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

import ahocorasick

from workstation.text import languages
from workstation.text.languages import HAN

SHORTEST_BY_SOUND = 3  # characters; shorter Chinese words have too many innocent homophones
_TOKEN = re.compile(rf"[{HAN}]|\d+|[^\W\d_{HAN}]+")
_STOPS = ",、.。;:?!'"
_INNER_MARKS = re.compile(r"(?<=\b[A-Z])\.|(?<=\d)[.,](?=\d)")  # U.S., 1,000
_NEAR_SOUNDS = re.compile("(?<=[zcs])h|(?<=[ie]n)g")  # zh/z, ch/c, sh/s, ing/in and eng/en merge in many accents


class Span(NamedTuple):
    start: int
    end: int
    phrase: str


def plain(text: str) -> str:
    """The form that every check reads: Simplified, with no full-width forms, accents or invisible characters."""
    if not text.isascii():
        kept = (c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c) not in ("Mn", "Cf", "Cs"))
        text = languages.in_script("".join(kept).replace("\0", " ").replace("’", "'"), "zh", "simplified")
    return " ".join(text.split())


class PhraseList:
    """`loosely` also finds English phrases with an ending, and Chinese ones in other characters of the same sound."""

    def __init__(self, phrases: Iterable[str], loosely: bool = False) -> None:
        self._indexes: dict[Callable[[str], str], ahocorasick.Automaton] = defaultdict(ahocorasick.Automaton)
        for phrase in phrases:
            tokens = _TOKEN.findall(written := plain(phrase))
            by_sound = loosely and sum(map(_is_han, tokens)) >= SHORTEST_BY_SOUND
            spell = _sound if by_sound else str.casefold
            keys = {key := "".join(map(spell, tokens))}
            if by_sound and all(map(_is_han, tokens)):
                keys.add(_sound("".join(tokens)))  # within a word, a character may be read another way
            elif loosely:
                keys.update(_inflected(key))
            # A pause may put a comma into a long phrase. Other marks separate words: "who're", "new. Deal".
            marks = written + (",、" if loosely and len(tokens) > 2 else "")
            stops = "".join(stop for stop in _STOPS if stop not in marks)
            for key in keys:
                self._indexes[spell].add_word(key, (len(key), stops, phrase))
        for index in self._indexes.values():
            index.make_automaton()

    def find(self, text: str) -> Iterator[Span]:
        """`text` must come from `plain`. Only whole words match."""
        tokens = list(_TOKEN.finditer(text)) if self._indexes else []
        for spell, index in self._indexes.items():
            keys = [spell(token[0]) for token in tokens]
            edges = {offset: count for count, offset in enumerate(accumulate(map(len, keys), initial=0))}
            for last, (length, stops, phrase) in index.iter("".join(keys)):
                first, after = edges.get(last + 1 - length), edges.get(last + 1)
                if first is not None and after is not None:
                    start, end = tokens[first].start(), tokens[after - 1].end()
                    if set(stops).isdisjoint(_INNER_MARKS.sub("", text[start:end])):
                        yield Span(start, end, phrase)


def _inflected(key: str) -> list[str]:
    """The English inflections of `key`. Some are not real words, which does no harm."""
    if not re.search("[a-z]{3}$", key):
        return []
    if len(key) == 3:
        return [f"{key}s"]  # "car" is not "cares" or "caring"
    stem = key.removesuffix("e")
    stems = (stem, re.sub("y$", "i", stem), stem + stem[-1])
    return [f"{key}s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))]


def _is_han(token: str) -> bool:
    return "\u3400" <= token[0] <= "\u9fff"


@functools.lru_cache(20_000)
def _sound(token: str) -> str:
    from pypinyin import lazy_pinyin  # slow to import, and only needed for a block list

    return _NEAR_SOUNDS.sub("", " ".join(lazy_pinyin(token))) + " " if _is_han(token) else token.casefold()
