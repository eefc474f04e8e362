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


class Rule:
    def __init__(self, category: str, pattern: str, read: Callable[[re.Match[str]], Reading | None]) -> None:
        """`pattern` is for lower-case text. `read` rejects a match by returning None or raising ValueError."""
        self.category, self.pattern, self.read = category, re.compile(pattern), read

    def items(self, text: str) -> Iterator[Item]:
        for match in self.pattern.finditer(text):
            try:
                reading = self.read(match)
            except ValueError:
                continue
            if reading:
                parts = None if reading.cores is None else _parts(match, reading.cores)
                yield Item(*match.span(), "n", reading.value, reading.rendering, self.category, parts, reading.is_small)


def _parts(match: re.Match[str], cores: dict[str, int]) -> tuple[Item, ...]:
    numbers = sorted((match.span(group), str(number)) for group, number in cores.items() if number > 10)
    return tuple(Item(*span, "n", digits, digits, "number") for span, digits in numbers)


def as_it_is(match: re.Match[str]) -> Reading:
    return Reading(match[0], match[0])
