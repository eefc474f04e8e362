"""Recognized words, with their times."""

from collections.abc import Iterable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Word:
    """A word with its leading space and trailing punctuation. In Chinese, a character or a few."""

    text: str
    start_s: float
    end_s: float
    probability: float = 1.0
    tokens: tuple[int, ...] = ()  # the recognizer's own ids

    def within(self, start_s: float, end_s: float) -> "Word":
        start, end = (round(min(max(time, start_s), end_s), 3) for time in (self.start_s, self.end_s))
        return replace(self, start_s=start, end_s=end)


def text_of(words: Iterable[Word]) -> str:
    return "".join(word.text for word in words)
