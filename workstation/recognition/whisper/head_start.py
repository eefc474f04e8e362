"""A hotword's prior: the log odds that a term was said, where Whisper wrote other words that sound like it."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from workstation.recognition import sounds
from workstation.recognition.lexicon import Likeness
from workstation.text import languages
from workstation.transcript.words import Word

# Log odds, from a logistic regression on misheard terms and on speech without them; see docs/hotwords.md.
BASE, LIKENESS, LENGTH = {"zh": -19.8, "en": -9.6}, {"zh": 10.0, "en": 3.5}, 5.5
AUDIO = 0.32  # for each nat by which Whisper prefers the term
SAME_TONES, CUTS_A_WORD = 3.5, -3.5
ORDINARY_WORDS, ORDINARY_TERM = -1.1, -1.0  # for what was heard; for a term that Whisper could well have written
# Each term of a shorter list is likelier to be said, in proportion and up to a limit.
FITTED_TERMS, MAX_TRUST = 10_000, 4.5
CROWD, SHORT_IN_A_CROWD = 1000, {2: -2.0, 3: -1.2}  # in a long list, almost any few syllables are some term
PLAIN, PLAIN_AUDIO = -1.0, -6.0  # for ordinary words that were heard clearly; the second is in nats
CLEAR, SURE = 0.5, 0.75  # probabilities of a word; Whisper is sure only of a real one, however long
KNOWN_AUDIO = -40.0
MIN_COST, SLIP_COST = 1.0, 1.2  # in nats; a term that would lose even at this price is not tried
SURE_LETTERS = 6
_NUMERAL = re.compile(
    r"\d+|[零一二两三四五六七八九十百千万亿]+|\b(?:[a-z]+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b"
)
_OPPOSITES = [
    *(("hyper", "hypo"), ("micro", "macro"), ("inter", "intra"), ("endo", "exo"), ("ab", "ad"), ("pre", "post")),
    *(("in", "ex"), ("im", "ex"), ("in", "de"), ("im", "e"), ("off", "on"), ("买", "卖"), ("授", "受"), ("入", "出")),
    *((negation, "") for negation in ("un", "non", "in", "im", "ir", "il", "dis", "a", "anti", *"不非无未反")),
]


class HeadStart(NamedTuple):
    before_audio: float
    slips: float
    least_audio: float = -math.inf

    @property
    def hope(self) -> float:
        return self.before_audio - AUDIO * (MIN_COST + SLIP_COST * self.slips)

    def odds(self, audio: float) -> float:
        return self.before_audio + AUDIO * min(2, audio) if audio >= self.least_audio else -math.inf


def head_start(
    found: Likeness, text: str, words: Sequence[Word], tokens: int, code: str, terms: int
) -> HeadStart | None:
    """None if the term has no chance. It has `tokens` and would replace `words`, in a list of so many `terms`."""
    heard, kind = text[found.start : found.end], "zh" if code == "zh" else "en"
    if heard == found.spelling:
        return None
    if found.known:
        return HeadStart(-2 * AUDIO * KNOWN_AUDIO, 0, KNOWN_AUDIO)
    if _changes_the_sense(heard.lower(), found.spelling.lower(), exact=not found.slips):
        return None
    odds = BASE[kind] + LIKENESS[kind] * found.share + LENGTH * math.log(tokens + 1)
    trust = min(MAX_TRUST, math.log(FITTED_TERMS / max(1, terms)))
    if HeadStart(odds + trust + SAME_TONES * (kind == "zh"), found.slips).hope <= 0:
        return None
    spelled = languages.letters(found.spelling, code)
    changed = [word for word in words if languages.letters(word.text, code) not in spelled]
    if kind == "zh":
        cut = [
            part
            for part in languages.jieba().tokenize(text, HMM=False)
            if found.start < part[2] and part[1] < found.end
        ]
        is_ordinary = all(word in spelled or len(word) > 1 for word, _, _ in cut)
        tones = [sounds.tones(version) for version in (heard, found.spelling)]
        odds += SAME_TONES * (Levenshtein.normalized_similarity(*tones) if tones[1] else 1)
        odds += SHORT_IN_A_CROWD.get(len(spelled), 0) * max(0, math.log(max(1, terms) / CROWD))
        odds += CUTS_A_WORD * (cut[0][1] < found.start or cut[-1][2] > found.end)
    else:
        is_name = found.start > 1 and not found.spelling.islower() and all(word.text[1:].istitle() for word in changed)
        is_respaced = languages.letters(heard, code) == spelled and len(spelled) > SURE_LETTERS
        is_common = all(len(word.tokens) <= 1 + (not word.text[-1].isalnum()) for word in changed)
        is_ordinary = (is_common or all(word.probability >= SURE for word in changed)) and not (is_name or is_respaced)
        odds += ORDINARY_TERM * (tokens <= len(found.spelling.split()) + 1 and found.spelling.islower())
    if is_ordinary:
        odds, trust = odds + ORDINARY_WORDS, min(trust, trust / 2)
    start = HeadStart(odds + trust, found.slips)
    if is_ordinary and all(word.probability >= CLEAR for word in changed):
        start = HeadStart(odds + min(trust, 0) + PLAIN, found.slips, PLAIN_AUDIO)
    return start if start.hope > 0 else None


def _changes_the_sense(heard: str, term: str, exact: bool) -> bool:
    """A likeness is never enough to change a number, or to turn a word into its opposite."""
    said, listed = _NUMERAL.findall(heard), _NUMERAL.findall(term)
    if said and said != listed and not exact and (listed or any(map(str.isdigit, said))):
        return True
    heard, term = ("".join(filter(str.isalnum, text)) for text in (heard, term))
    return any(
        first[: place.start()] + other + first[place.end() :] == second
        for first, second in ((heard, term), (term, heard))
        for one, other in _OPPOSITES
        for place in re.finditer(one, first)
        if other or not place.start() or not one.isascii()
    )
