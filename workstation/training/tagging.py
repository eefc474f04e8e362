"""Puts the same numbered tags on both sides of a training pair, so that a model learns to copy them."""

import random
import re
from collections import Counter
from collections.abc import Iterable

from workstation.domain.store import Pair, oriented
from workstation.text.languages import Direction
from workstation.training import names
from workstation.translation import rare_items
from workstation.translation.rare_items.item import STARTER_TAG, TAGS_PER_KIND, Item, cores, overlaps, replace_spans

RULE_SHARE = 0.9  # the rest stay as they are, for the items that the rules miss in use
WHOLE_SHARE = 0.25  # a date or a sum is hidden whole, and otherwise only its numbers
NAME_SHARE = 0.5
TERM_SHARE = 0.12  # sentences in which a name or dictionary word stands in for a glossary term
_FUNCTION_WORD = re.compile(r"(to|the|a|an|in|of|for|not|that|this|and|with)\b")


class Tagger:
    def __init__(self, pairs: Iterable[Pair], rng: random.Random, style: str = STARTER_TAG) -> None:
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
                items, free = cores(items), cores(free)
            for item in items:
                counterpart = next((other for other in free if other.value == item.value), None)
                _add(matches, item, counterpart or _locate(item.rendering, translation))
                free = [other for other in free if other != counterpart]
        pair = oriented((text, translation), source)
        if source != target and len(pair[0]) > 8:
            words = names.matched(pair) if self._rng.random() < NAME_SHARE else []
            words += self.terms(pair)[: self._rng.randint(1, 3)] if self._rng.random() < TERM_SHARE else []
            for said, translated in (oriented(word, source) for word in words):
                _add(matches, _locate(said, text), _locate(translated, translation))
        first = self._rng.randrange(TAGS_PER_KIND) if self._rng.random() < 0.4 else 0
        used, tags = Counter[str](), dict[Item, str]()
        for item in sorted(matches, key=lambda item: item.start):
            if used[item.kind] < TAGS_PER_KIND:  # items past the supply of tags get none
                index = (first + used[item.kind]) % TAGS_PER_KIND + 1
                tags[item] = self._style.format(kind=item.kind, index=index, serial=len(tags) + 1)
                used[item.kind] += 1
        return (
            replace_spans(text, [(i.start, i.end, tag) for i, tag in tags.items()]),
            replace_spans(translation, [(matches[i].start, matches[i].end, tag) for i, tag in tags.items()]),
        )

    def terms(self, pair: Pair) -> list[Pair]:
        """The dictionary's entries that are on both sides, the longest first."""
        zh, en = pair
        return [
            (word, meaning)
            for word in (zh[start : start + size] for size in range(6, 1, -1) for start in range(len(zh) - size + 1))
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


def _add(matches: dict[Item, Item], item: Item | None, counterpart: Item | None) -> None:
    sources, targets = ([taken.span for taken in side] for side in (matches, matches.values()))
    if item and counterpart and not overlaps(item.span, sources) and not overlaps(counterpart.span, targets):
        matches[item] = counterpart
