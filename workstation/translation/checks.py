"""What a translation must keep of its source, and whether it does."""

import re
from collections import Counter
from typing import NamedTuple

from workstation.glossary.matching import Match, Terms
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.flags import ADDED_ITEM, FORBIDDEN_TERM, MISSING_ITEM, MISSING_TERM
from workstation.translation import rare_items, spelling
from workstation.translation.rare_items import agreement
from workstation.translation.rare_items.item import Item, blanked, cores


class CheckResult(NamedTuple):
    flags: tuple[str, ...]  # faults, for a person to see
    doubts: int  # items that may be right, but are not written as their rule would write them


class Requirements:
    """The terms and rare items of a text, in order. Chinese is taken and checked in Simplified."""

    def __init__(self, text: str, direction: Direction, terms: Terms, context: str = "") -> None:
        self._direction, self._context = direction, context
        source, target = direction
        items = rare_items.find(text, source, target, small=True)
        all_matches = terms.find(text, direction, "translation") if source != target else []
        matches = [match for match in all_matches if match.rendering.strip() and not _is_inside(match, items)]
        self._rest = blanked(text, [(match.start, match.end) for match in matches])  # the text without its terms
        self._items = rare_items.find(self._rest, source, target, small=True) if matches else items
        self._forbidden: dict[str, None] = {}
        term_items = []
        for match in matches:
            term = self._simplified(match.rendering)
            term_items.append(Item(match.start, match.end, "t", term, term, "term", parts=()))
            self._forbidden |= {self._simplified(word): None for word in match.entry.forbidden if word.strip()}
        self._terms = Counter(item.rendering for item in term_items)
        self._verbatim = {self._simplified(match.rendering) for match in matches if match.entry.keep}
        self.items = sorted(self._items + term_items, key=lambda item: item.start)

    def check(self, translation: str) -> CheckResult:
        source, target = self._direction
        places = {term: spelling.places(term, translation, target) for term in self._terms}
        flags = [MISSING_TERM.format(words=term) for term, spans in places.items() if not spans]
        doubts = sum(0 < len(places[term]) < count for term, count in self._terms.items())
        allowed = [span for spans in places.values() for span in spans]
        for word in self._forbidden:
            occurrences = spelling.places(word, translation, target)
            if any(all(start < first or last < end for first, last in allowed) for start, end in occurrences):
                flags.append(FORBIDDEN_TERM.format(words=word))
        rest = blanked(translation, allowed)
        lost, unsure, invented = agreement.compare(self._items, f"{self._context} {self._rest}", rest, source, target)
        flags += [MISSING_ITEM.format(words=item.rendering) for item in lost]
        flags += [ADDED_ITEM.format(words=rest[item.start : item.end]) for item in invented]
        return CheckResult(tuple(dict.fromkeys(flags)), doubts + len(unsure))

    def respelled(self, translation: str, opens_sentence: bool) -> str:
        """Write each term as the glossary does, except that a sentence still starts with a capital."""
        target = self._direction.target
        for term in sorted(self._terms, key=len):
            for start, end in reversed(spelling.places(term, translation, target)):
                new = spelling.respelled(term, translation[start:end])
                opens = languages.ends_sentence(translation[:start], target) if start else opens_sentence
                if opens and target != "zh" and term not in self._verbatim and re.match(r"[a-z]+(?![\w.])", new):
                    new = new[0].upper() + new[1:]
                translation = translation[:start] + new + translation[end:]
        return translation

    def missing_names(self, translation: str) -> list[Item]:
        """The names and codes that are not in the translation. `check` counts these only as doubts."""
        text = translation.lower()
        return [
            item for item in self._items if item.category in ("name", "code") and item.rendering.lower() not in text
        ]

    def opens_with_item(self, translation: str) -> bool:
        return any(translation.startswith(item.rendering.partition(" ")[0]) for item in self.items)

    def _simplified(self, term: str) -> str:
        return " ".join(languages.in_script(term, self._direction.target, "simplified").split())


def _is_inside(match: Match, items: list[Item]) -> bool:
    """Whether the term is only a part of a number or an address. Otherwise a term wins over a rare item."""
    return any(
        core.start <= match.start and match.end <= core.end and core.span != (match.start, match.end)
        for core in cores(items)
        if core.category in ("number", "percent", "address")
    )
