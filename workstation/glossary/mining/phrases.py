"""A span of a sentence that might be a term."""

from typing import Literal, NamedTuple


class Phrase(NamedTuple):
    key: str  # the same for all of its spellings
    text: str
    start: int
    end: int
    kind: Literal["term", "name", "abbreviation"]
    rarity: float  # about 1 for a phrase of everyday words, and 4 for one that general text never has
    min_uses: int  # how often it must occur to become a candidate
