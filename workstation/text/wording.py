"""Compares versions of a text, word by word."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from workstation.text import languages
from workstation.text.languages import HAN

_UNIT = re.compile(rf"[{HAN}]|\d+(?:[.,:]\d+)+|[^\W{HAN}]+(?:['’-][^\W{HAN}]+)*|.", re.DOTALL)


class Change(NamedTuple):
    start: int  # in the old text
    end: int
    new_start: int
    new_end: int


def words(text: str, code: str) -> list[tuple[int, int]]:
    """Where each word starts and ends, without its marks."""
    edges = set(accumulate(map(len, _UNIT.findall(text)), initial=0))
    if code == "zh" and text:
        edges &= {0, len(text), *languages.word_breaks(text, code)}
    return [(start, end) for start, end in pairwise(sorted(edges)) if any(map(str.isalnum, text[start:end]))]


def changes(old: str, new: str) -> list[Change]:
    """The differences between two texts, in units of whole Latin words and single Chinese characters."""
    units = _UNIT.findall(old), _UNIT.findall(new)
    before, after = (list(accumulate(map(len, side), initial=0)) for side in units)
    steps = SequenceMatcher(None, *units, autojunk=False).get_opcodes()
    return [Change(before[i1], before[i2], after[j1], after[j2]) for kind, i1, i2, j1, j2 in steps if kind != "equal"]


def merged(base: str, ours: str, theirs: str) -> str | None:
    """A three-way merge of two edits of `base`. None if they touch the same place."""
    edits = sorted(
        {(c.start, c.end, text[c.new_start : c.new_end]) for text in (ours, theirs) for c in changes(base, text)}
    )
    if any(first[1] >= second[0] for first, second in pairwise(edits)):
        return None
    for start, end, new in reversed(edits):
        base = base[:start] + new + base[end:]
    return base


def covered(text: str, parts: Sequence[str], code: str, doubts: Sequence[float] = ()) -> int:
    """The length of the prefix of `parts` that is closest to `text` by edit distance. `doubts` breaks ties."""
    wanted = languages.letters(text, code)
    prefixes = list(accumulate((languages.letters(part, code) for part in parts), initial=""))
    return min(
        range(len(prefixes)),
        key=lambda count: (Levenshtein.distance(wanted, prefixes[count]), doubts[count] if doubts else -count),
    )
