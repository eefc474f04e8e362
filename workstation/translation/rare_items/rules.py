"""A rule is a pattern, and a function that writes one of its matches in the other language."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from workstation.translation.rare_items.item import Item


class Reading(NamedTuple):
    value: str
    rendering: str
    cores: dict[str, int] | None = None  # groups that hold a bare number; None if the match is hidden as a whole
    is_small: bool = False


class Rule(NamedTuple):
    category: str
    pattern: re.Pattern[str]  # for lower-case text
    read: Callable[[re.Match[str]], Reading | None]  # may raise ValueError, which also means no

    def items(self, text: str) -> Iterator[Item]:
        for match in self.pattern.finditer(text):
            try:
                reading = self.read(match)
            except ValueError:
                continue
            if reading:
                parts = reading.cores and tuple(
                    Item(*match.span(group), "n", str(number), str(number), "number")
                    for group, number in sorted(reading.cores.items(), key=lambda core: match.start(core[0]))
                    if number > 10
                )
                parts = None if parts is None else tuple(parts)
                yield Item(*match.span(), "n", reading.value, reading.rendering, self.category, parts, reading.is_small)


def rule(category: str, pattern: str, read: Callable[[re.Match[str]], Reading | None]) -> Rule:
    return Rule(category, re.compile(pattern), read)


def as_it_is(match: re.Match[str]) -> Reading:
    return Reading(match[0], match[0])
