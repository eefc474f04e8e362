"""Puts the same numbered tags on both sides of a training pair, so that a model learns to copy them."""

import random
import re
from collections.abc import Iterable

from workstation.text.languages import Direction
from workstation.training import names
from workstation.training.corpus import Pair
from workstation.translation import rare_items
from workstation.translation.rare_items import Item

RULE_SHARE = 0.9  # the rest stay as they are, for the items that the rules miss in use
WHOLE_SHARE = 0.25  # a date or a sum is hidden whole, and otherwise only its numbers
NAME_SHARE = 0.5
TERM_SHARE = 0.12  # sentences in which a name or dictionary word stands in for a glossary term
_FUNCTION_WORD = re.compile(r"(to|the|a|an|in|of|for|not|that|this|and|with)\b")


class Tagger:
    def __init__(self, pairs: Iterable[Pair], rng: random.Random, style: str = rare_items.STARTER_TAG) -> None:
        """Short pairs without punctuation serve as the dictionary of names and terms."""
        self._rng, self._style = rng, style
        self.dictionary: dict[str, list[str]] = {}
        for zh, en in pairs:
            if 2 <= len(zh) <= 6 and zh.isalpha() and len(en) > 4 and not _FUNCTION_WORD.match(en):
                self.dictionary.setdefault(zh, []).append(en)

    def tag(self, text: str, translation: str, direction: Direction) -> tuple[str, str]:
        source, target = direction
        matches: dict[Item, Item] = {}
        if self._rng.random() < RULE_SHARE and (items := rare_items.find(text, source, target)):
            free = rare_items.find(translation, target, source)
            if self._rng.random() >= WHOLE_SHARE:
                items, free = rare_items.cores(items), rare_items.cores(free)
            for item in items:
                twin = next((other for other in free if other.value == item.value), None)
                _add(matches, item, twin or _locate(item.rendering, translation))
                free = [other for other in free if other != twin]
        order = 1 if source == "zh" else -1
        pair = (text, translation) if source == "zh" else (translation, text)
        if source != target and len(pair[0]) > 8:
            words = names.matched(pair) if self._rng.random() < NAME_SHARE else []
            words += self.terms(pair)[: self._rng.randint(1, 3)] if self._rng.random() < TERM_SHARE else []
            for word in words:
                _add(matches, _locate(word[::order][0], text), _locate(word[::order][1], translation))
        first = self._rng.randrange(rare_items.TAGS_PER_KIND) if self._rng.random() < 0.4 else 0
        ordered = sorted(matches, key=lambda item: item.start)
        tags = rare_items.number_tags(ordered, self._style, first)
        return (
            rare_items.replace_spans(text, [(i.start, i.end, tag) for i, tag in tags.items()]),
            rare_items.replace_spans(translation, [(matches[i].start, matches[i].end, tag) for i, tag in tags.items()]),
        )

    def terms(self, pair: Pair) -> list[Pair]:
        """The dictionary's entries that are on both sides, the longest first."""
        zh, en = pair
        return [
            (word, meaning)
            for word in (zh[at : at + size] for size in range(6, 1, -1) for at in range(len(zh) - size + 1))
            for meaning in self.dictionary.get(word, ())
            if meaning in en
        ]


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
