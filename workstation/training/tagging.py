"""Puts the same numbered tags on both sides of a training pair, so that a model learns to copy them."""

import random
import re
from collections.abc import Iterable

from workstation.training.corpus import Pair
from workstation.translation import rare_items
from workstation.translation.rare_items import Item

RULE_SHARE = 0.9  # the rest stay as they are, for the items that the rules miss in use
TERM_SHARE = 0.12  # sentences in which a name or dictionary word stands in for a glossary term
_FUNCTION_WORD = re.compile(r"(to|the|a|an|in|of|for|not|that|this|and|with)\b")


class Tagger:
    def __init__(self, pairs: Iterable[Pair], rng: random.Random) -> None:
        """Short pairs without punctuation serve as the dictionary of names and terms."""
        self._rng = rng
        self._dictionary: dict[str, list[str]] = {}
        for zh, en in pairs:
            if 2 <= len(zh) <= 6 and zh.isalpha() and len(en) > 4 and not _FUNCTION_WORD.match(en):
                self._dictionary.setdefault(zh, []).append(en)

    def tag(self, pair: Pair, source: str) -> tuple[str, str]:
        """The pair as (source text, target text)."""
        target = "en" if source == "zh" else "zh"
        order = 1 if source == "zh" else -1
        text, translation = pair[::order]
        matches: dict[Item, Item] = {}
        if self._rng.random() < RULE_SHARE and (items := rare_items.find(text, source, target)):
            free = rare_items.find(translation, target, source)
            for item in items:
                twin = next((other for other in free if other.value == item.value), None)
                _add(matches, item, twin or _locate(item.rendering, translation))
                free = [other for other in free if other != twin]
        if self._rng.random() < TERM_SHARE and len(pair[0]) > 8:
            for term in self._terms(pair):
                _add(matches, _locate(term[::order][0], text), _locate(term[::order][1], translation))
        first = self._rng.randrange(rare_items.TAGS_PER_KIND) if self._rng.random() < 0.4 else 0
        ordered = sorted(matches, key=lambda item: item.start)
        tags = rare_items.number_tags(ordered, rare_items.STARTER_TAG, first)
        return (
            rare_items.replace_spans(text, [(i.start, i.end, tag) for i, tag in tags.items()]),
            rare_items.replace_spans(translation, [(matches[i].start, matches[i].end, tag) for i, tag in tags.items()]),
        )

    def _terms(self, pair: Pair) -> list[Pair]:
        zh, en = pair
        found = [
            (word, meaning)
            for word in (zh[at : at + size] for size in range(6, 1, -1) for at in range(len(zh) - size + 1))
            for meaning in self._dictionary.get(word, ())
            if meaning in en
        ]
        return found[: self._rng.randint(1, 3)]


def _locate(term: str, text: str) -> Item | None:
    start = text.find(term)
    end = start + len(term)
    edges = text[max(0, start - 1) : start] + text[end : end + 1]
    if start < 0 or (term.isascii() and re.search("[A-Za-z0-9]", edges)):
        return None
    return Item(start, end, "t", term, term)


def _add(matches: dict[Item, Item], item: Item | None, twin: Item | None) -> None:
    if item and twin and _clear_of(item, matches) and _clear_of(twin, matches.values()):
        matches[item] = twin


def _clear_of(item: Item, others: Iterable[Item]) -> bool:
    return all(item.end <= other.start or other.end <= item.start for other in others)
