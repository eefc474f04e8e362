"""The spellings that a recognizer should prefer in one language, looked up by sound."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from workstation.glossary.entry import Entry
from workstation.recognition import sounds
from workstation.text import languages
from workstation.text.languages import HAN

MIN_SOUNDS = 3
LONGEST_UNITS = {True: 7, False: 14}  # words, or characters, of a term as it is misheard
MIN_LIKENESS = {"zh": 0.68, "en": 0.55}
HEAD, HEAD_SLIPS = 9, 1  # the sounds that count as a term's start, and how many of them may be wrong
_UNIT = re.compile(rf"[{HAN}]|[^\W_{HAN}]+(?:'[a-z]+)?")


class Likeness(NamedTuple):
    start: int
    end: int
    spelling: str
    share: float  # of the sounds that agree
    slips: float
    known: bool  # the glossary says that this is how the term gets written


class Lexicon:
    def __init__(self, entries: Sequence[Entry], code: str) -> None:
        self._code, self._known = code, dict[str, str]()
        spellings: dict[str, None] = {}
        for entry in entries:
            # A Chinese speaker says in English what has no Chinese term.
            term = entry.term(code) or (entry.en if code == "zh" else "")
            spellings |= dict.fromkeys(filter(None, (term, *entry.aliases(code), entry.en if entry.keep else "")))
            for heard in entry.sounds_like if term else ():
                in_chinese = bool(re.search(f"[{HAN}]", heard))
                meant = term if in_chinese == (code == "zh") else entry.en if code == "zh" else ""
                if meant:
                    self._known.setdefault(languages.letters(heard, code), meant)
        texts = [*spellings, *self._known]
        keyed = list(zip(sounds.keys(texts, code), [*spellings, *self._known.values()], strict=True))
        if code == "zh":
            keyed += [(key, text) for text in spellings if (key := sounds.other_reading(text))]
        keyed = [(key, text) for key, text in dict.fromkeys(keyed) if len(key) >= MIN_SOUNDS]
        self.size = len(spellings)
        self._keys, self._spellings = [key for key, _ in keyed], [text for _, text in keyed]
        self._broad = sounds.broad("\n".join(self._keys), code).split("\n") if keyed else []
        self._long = [at for at, key in enumerate(self._broad) if len(key) > HEAD]
        self._heads = [self._broad[at][:HEAD] for at in self._long]

    def near(self, text: str, before: int) -> Iterator[Likeness]:
        """The stretches of `text` that start before an offset and sound like a term: for each term, the best ones."""
        units, longest = [unit.span() for unit in _UNIT.finditer(text)], self._longest
        spans = [(a, b) for at, (a, _) in enumerate(units) if a < before for _, b in units[at : at + longest]]
        for start, end in spans if self._known else ():
            if spelling := self._known.get("".join(filter(str.isalnum, text[start:end].lower()))):
                yield Likeness(start, end, spelling, 1, 0, known=True)
        if not (spans and self._keys):
            return
        keys = sounds.keys([text[start:end] for start, end in spans], self._code)
        least = MIN_LIKENESS.get(self._code, MIN_LIKENESS["en"])
        broad = [sounds.broad(key, self._code) for key in keys]
        scores = process.cdist(broad, self._broad, scorer=Levenshtein.normalized_similarity, score_cutoff=least)
        found: dict[int, list[Likeness]] = {}
        for span, term in zip(*(axis.tolist() for axis in np.nonzero(scores)), strict=True):
            share = (float(scores[span, term]) + Levenshtein.normalized_similarity(keys[span], self._keys[term])) / 2
            if share >= least:
                slips = (1 - share) * len(self._keys[term])
                start, end = spans[span]
                found.setdefault(term, []).append(Likeness(start, end, self._spellings[term], share, slips, False))
        for places in found.values():
            for place in places:
                rivals = (other for other in places if other.start < place.end and place.start < other.end)
                if place.share == max(other.share for other in rivals):
                    yield place

    def begun(self, text: str, before: int) -> int | None:
        """Where a term starts that the end of `text` has cut short. None unless that is before the given offset."""
        starts = [unit.start() for unit in _UNIT.finditer(text)][-self._longest :]
        tails = [sounds.broad(key, self._code) for key in sounds.keys([text[at:] for at in starts], self._code)]
        for start, tail in zip(starts, tails, strict=True):
            if start < before and len(tail) >= HEAD:
                heads = process.extract(tail[:HEAD], self._heads, scorer=Levenshtein.distance, score_cutoff=HEAD_SLIPS)
                for key in (self._broad[self._long[at]] for _, _, at in heads):
                    if len(key) >= len(tail) - 2 and Levenshtein.distance(key[: len(tail)], tail) <= len(tail) / 4:
                        return start
        return None

    @property
    def _longest(self) -> int:
        return LONGEST_UNITS[languages.language(self._code).spaced]
