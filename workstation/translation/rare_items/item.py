"""One rare item, and operations on the spans of a text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

Kind = Literal["n", "t"]  # a number, or any other term
TAGS_PER_KIND = 6
STARTER_TAG = "<{kind}{index}>"
BLANK = "□"  # covers what an earlier rule has taken


@dataclass(frozen=True)
class Item:
    start: int
    end: int
    kind: Kind
    value: str  # the same in either language; for a number, its amount and then any unit: `350000000 USD`
    rendering: str  # how the target language writes it
    # number, range, ordinal, percent, points, fraction, money, date, time, duration, name, code, address or term
    category: str = "term"
    parts: tuple["Item", ...] | None = None  # its bare numbers, if the model can translate the rest; else None
    is_small: bool = False  # models know these, so they are only checked

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def amount(self) -> str:
        return self.value.partition(" ")[0]

    @property
    def unit(self) -> str:
        return self.value.partition(" ")[2]


def cores(items: Iterable[Item]) -> list[Item]:
    """The smallest parts that must be masked: 3.5亿 of 3.5亿美元."""
    return [part for item in items for part in ((item,) if item.parts is None else item.parts)]


def replace_spans(text: str, spans: Sequence[tuple[int, int, str]]) -> str:
    for start, end, new in sorted(spans, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    return replace_spans(text, [(start, end, BLANK * (end - start)) for start, end in spans])


def overlaps(span: tuple[int, int], others: Iterable[tuple[int, int]]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in others)
