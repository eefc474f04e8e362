"""What a translation must keep of its source, and whether it does."""

import re
from collections import Counter
from typing import NamedTuple

from workstation.glossary.matching import Match, Terms
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.translation import rare_items, spelling
from workstation.translation.rare_items import Item, agreement


class Verdict(NamedTuple):
    flags: tuple[str, ...]  # faults, for a person to see
    doubts: int  # items that may be right, but are not written as their rule would write them


class Demands:
    """The terms and rare items of a text, in order. Chinese is taken and checked in Simplified."""

    def __init__(self, text: str, direction: Direction, terms: Terms, context: str = "") -> None:
        self._direction, self._context = direction, context
        source, target = direction
        items = rare_items.find(text, source, target, small=True)
        found = terms.find(text, direction, "translation") if source != target else []
        matches = [match for match in found if match.rendering.strip() and not _is_inside(match, items)]
        self._rest = rare_items.blanked(text, [(match.start, match.end) for match in matches])
        self._items = rare_items.find(self._rest, source, target, small=True) if matches else items
        self._forbidden: dict[str, None] = {}
        wanted = []
        for match in matches:
            term = self._simplified(match.rendering)
            wanted.append(Item(match.start, match.end, "t", term, term, "term", parts=()))
            self._forbidden |= {self._simplified(word): None for word in match.entry.forbidden if word.strip()}
        self._terms = Counter(item.rendering for item in wanted)
        self._kept = {item.rendering for item, match in zip(wanted, matches, strict=True) if match.entry.keep}
        self.items = sorted(self._items + wanted, key=lambda item: item.start)

    def verdict(self, translation: str) -> Verdict:
        source, target = self._direction
        places = {term: spelling.places(term, translation, target) for term in self._terms}
        flags = [f"the term {term} is missing" for term, spans in places.items() if not spans]
        doubts = sum(0 < len(places[term]) < count for term, count in self._terms.items())
        allowed = [span for spans in places.values() for span in spans]
        for word in self._forbidden:
            found = spelling.places(word, translation, target)
            if any(all(start < first or last < end for first, last in allowed) for start, end in found):
                flags.append(f"{word} is a forbidden translation")
        rest = rare_items.blanked(translation, allowed)
        lost, unsure, invented = agreement.compare(self._items, f"{self._context} {self._rest}", rest, source, target)
        flags += [f"{item.rendering} is missing" for item in lost]
        flags += [f"{rest[item.start : item.end]} is not in the source" for item in invented]
        return Verdict(tuple(dict.fromkeys(flags)), doubts + len(unsure))

    def respelled(self, translation: str, opens_sentence: bool) -> str:
        """With each term as the glossary writes it. Only a sentence's first letter overrules that."""
        target = self._direction.target
        for term in sorted(self._terms, key=len):
            for start, end in reversed(spelling.places(term, translation, target)):
                new = spelling.respelled(term, translation[start:end])
                opens = languages.ends_sentence(translation[:start], target) if start else opens_sentence
                if opens and target != "zh" and term not in self._kept and re.match(r"[a-z]+(?![\w.])", new):
                    new = new[0].upper() + new[1:]
                translation = translation[:start] + new + translation[end:]
        return translation

    def lost(self, translation: str) -> list[Item]:
        """The names and codes that it lacks, which a translation made elsewhere may have put in other words."""
        text = translation.lower()
        return [
            item for item in self._items if item.category in ("name", "code") and item.rendering.lower() not in text
        ]

    def opens_with_item(self, translation: str) -> bool:
        return any(translation.startswith(item.rendering.partition(" ")[0]) for item in self.items)

    def _simplified(self, term: str) -> str:
        return " ".join(languages.in_script(term, self._direction.target, "simplified").split())


def _is_inside(match: Match, items: list[Item]) -> bool:
    """A term comes before a rare item, unless it is a mere part of a number or an address."""
    return any(
        core.start <= match.start and match.end <= core.end and (core.start, core.end) != (match.start, match.end)
        for core in rare_items.cores(items)
        if core.category in ("number", "percent", "address")
    )
