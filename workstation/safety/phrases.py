"""Finds listed phrases however they are spaced, hyphenated, cased or scripted."""

import functools
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

import ahocorasick

from workstation import languages
from workstation.languages import HAN

SHORTEST_BY_SOUND = 3  # characters; shorter Chinese words have too many innocent homophones
_TOKEN = re.compile(rf"[{HAN}]|\d+|[^\W\d_{HAN}]+")
_ENDINGS = ("s", "es", "ed", "ing")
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


class Phrases:
    """`loosely` also finds English phrases with an ending, and Chinese ones in other characters of the same sound."""

    def __init__(self, phrases: Iterable[str], loosely: bool = False) -> None:
        self._indexes: dict[Callable[[str], str], ahocorasick.Automaton] = {}
        for phrase in phrases:
            tokens = _TOKEN.findall(plain(phrase))
            by_sound = loosely and sum(map(_is_han, tokens)) >= SHORTEST_BY_SOUND
            spell = _sound if by_sound else str.casefold
            key = "".join(map(spell, tokens))
            inflects = loosely and len(key) > 3 and key[-1].isalpha() and key[-1].isascii()
            for ending in ("", *_ENDINGS) if inflects else ("",):
                self._indexes.setdefault(spell, ahocorasick.Automaton()).add_word(
                    key + ending, (len(key + ending), len(tokens), phrase)
                )
        for index in self._indexes.values():
            index.make_automaton()

    def find(self, text: str) -> Iterator[Span]:
        """`text` is `plain`. Only whole words match."""
        tokens = list(_TOKEN.finditer(text)) if self._indexes else []
        for spell, index in self._indexes.items():
            keys = [spell(token[0]) for token in tokens]
            edges = {offset: count for count, offset in enumerate(accumulate(map(len, keys), initial=0))}
            for last, (length, words, phrase) in index.iter("".join(keys)):
                first, after = edges.get(last + 1 - length), edges.get(last + 1)
                if first is not None and after is not None:
                    start, end = tokens[first].start(), tokens[after - 1].end()
                    # "Blue bird" is "Bluebird", but "who're" and 支，那 are not what their letters spell.
                    if not re.search("[,.;:?!。、']" if after - first > words or length < 3 else "。", text[start:end]):
                        yield Span(start, end, phrase)


def _is_han(token: str) -> bool:
    return "\u3400" <= token[0] <= "\u9fff"


@functools.lru_cache(20_000)
def _sound(token: str) -> str:
    from pypinyin import lazy_pinyin

    return _NEAR_SOUNDS.sub("", lazy_pinyin(token)[0]) + " " if _is_han(token) else token.casefold()
