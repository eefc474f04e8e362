"""Leans recognition toward a glossary's terms.

Words that sound like a term are tried again with the term in their place, and Whisper scores both on the same
audio. The term gets a head start, for Whisper thinks rare words unlikely however clearly they are said. Unlike a
prompt, this works for any number of terms, and cannot make Whisper recite them.
"""

import math
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from tokenizers import Tokenizer

from workstation import languages
from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms, applies
from workstation.languages import Direction
from workstation.recognition.lexicon import Lexicon, Likeness
from workstation.recognition.whisper import Branch, Hypothesis
from workstation.recognition.words import Word


class _Weights(NamedTuple):
    """Of a logistic regression on misheard terms and on speech without them; see docs/hotwords.md."""

    base: float
    likeness: float
    audio: float  # for each nat by which Whisper prefers the term
    length: float  # for the logarithm of its number of tokens


_WEIGHTS = {"zh": _Weights(-17.0, 8.5, 0.34, 5.7), "en": _Weights(-9.6, 3.5, 0.3, 5.5)}
# Each term of a shorter list is likelier to be said: by so many log odds for each factor of e, and at most.
FITTED_TERMS, TRUST, MOST_TRUST = 10_000, 1.4, 4.5
PLAIN_PENALTY, PLAIN_AUDIO = 1.0, -6.0  # for ordinary words that were heard clearly; the second is in nats
CLEAR = 0.5  # the probability of a word
KNOWN_AUDIO = -40.0
LEAST_COST, SLIP_COST = 1.0, 1.2  # in nats; a term that would lose even at this price is not tried
SURE_LETTERS = 6
COMMON = 50  # times in jieba's corpus


class _Trial(NamedTuple):
    first: int  # the words that it replaces
    last: int
    word: Word
    likeness: Likeness
    odds: float  # before the audio is heard
    least_audio: float


class Hotwords:
    def __init__(self, entries: Iterable[Entry] = (), vocabulary: Iterable[Entry] = ()) -> None:
        self._terms = Terms(entry for entry in (*entries, *vocabulary) if "recognition" in entry.uses)
        self._lexicons: dict[str, Lexicon] = {}

    def __bool__(self) -> bool:
        return bool(self._terms)

    def prepare(self, code: str) -> Lexicon:
        if code not in self._lexicons:
            entries = [entry for entry in self._terms.entries if applies(entry, _spoken(code), "recognition")]
            self._lexicons[code] = Lexicon(entries, code)
            self._terms.prepare(code)
        return self._lexicons[code]

    def repaired(
        self, words: list[Word], count: int, hypothesis: Hypothesis, skipped: int, tokenizer: Tokenizer
    ) -> tuple[list[Word], list[Word]]:
        """The first `count` words with their terms put right, and the rest. The cut moves to keep a term whole.

        `words` are those of `hypothesis` after its first `skipped` tokens.
        """
        code = hypothesis.language
        lexicon, texts = self.prepare(code), [languages.in_script(word.text, code, "simplified") for word in words]
        text, edges = "".join(texts), list(accumulate(map(len, texts), initial=0))
        if count < len(words) and (begun := lexicon.begun(text, edges[count])) is not None:
            count = bisect_right(edges, begun) - 1
        if not count:
            return [], words
        present = self._terms.find(text, _spoken(code), "recognition")
        trust = min(MOST_TRUST, TRUST * math.log(FITTED_TERMS / max(1, lexicon.size)))
        trials = [
            trial
            for found in lexicon.near(text, edges[count])
            if found.known or all(_outgrows(found, m.start, m.end) for m in present if _overlaps(found, m.start, m.end))
            if (trial := _trial(found, words, text, edges, code, trust, tokenizer))
        ]
        trials = sorted(trials, key=lambda trial: -_hope(trial, code))[: 3 + count // 2]
        winners = _winners(trials, words, hypothesis, skipped)
        for match in present:  # heard right, but perhaps not spelled as the glossary has it
            said, term = text[match.start : match.end], match.entry.term(code) or match.entry.en
            if said != term and not term.islower() and languages.letters(said, code) == languages.letters(term, code):
                found = Likeness(match.start, match.end, term, 1, 0, known=True)
                trial = _trial(found, words, text, edges, code, trust, tokenizer)
                if trial and not term[1:].islower() and not any(_clash(trial, other) for other in winners):
                    winners.append(trial)
        for first, last in [(t.first, t.last) for t in winners] + [_covering(edges, m.start, m.end) for m in present]:
            if first < count < last:
                count = last if last < len(words) else first
        settled = words[:count]
        for trial in sorted((trial for trial in winners if trial.last <= count), key=lambda trial: -trial.first):
            settled[trial.first : trial.last] = [trial.word]
        return settled, words[count:]


def _winners(trials: Sequence[_Trial], words: list[Word], hypothesis: Hypothesis, skipped: int) -> list[_Trial]:
    starts = list(accumulate((len(word.tokens) for word in words), initial=skipped))
    # The token that follows tells whether the term ends in the right place.
    after = [hypothesis.tokens[starts[trial.last] :][:1] for trial in trials]
    branches = [
        Branch(starts[t.first], [*t.word.tokens, *(k.id for k in a)]) for t, a in zip(trials, after, strict=True)
    ]
    scored = []
    for trial, following, scores in zip(trials, after, hypothesis.rescore(branches) if trials else [], strict=True):
        heard = hypothesis.tokens[starts[trial.first] : starts[trial.last] + len(following)]
        audio = min(2, sum(scores) - sum(math.log(token.probability + 1e-12) for token in heard))
        if audio >= trial.least_audio and (odds := trial.odds + _weights(hypothesis.language).audio * audio) > 0:
            scored.append((odds, trial))
    winners: list[_Trial] = []
    for _, trial in sorted(scored, key=lambda pair: -pair[0]):
        if not any(_clash(trial, other) for other in winners):
            winners.append(trial)
    return winners


def _trial(
    found: Likeness, words: list[Word], text: str, edges: list[int], code: str, trust: float, tokenizer: Tokenizer
) -> _Trial | None:
    heard, weights = text[found.start : found.end], _weights(code)
    first, last = _covering(edges, found.start, found.end)
    if heard == found.spelling or (
        found.slips and re.findall(r"\d+", heard) not in ([], re.findall(r"\d+", found.spelling))
    ):
        return None  # a number is never changed on a likeness
    new = text[edges[first] : found.start] + found.spelling + text[found.end : edges[last]]
    tokens = tuple(tokenizer.encode(new.replace("·", ""), add_special_tokens=False).ids)
    word = replace(words[first], text=new, end_s=words[last - 1].end_s, probability=1.0, tokens=tokens)
    if found.known:
        return _Trial(first, last, word, found, -2 * weights.audio * KNOWN_AUDIO, KNOWN_AUDIO)
    odds = weights.base + weights.likeness * found.share + weights.length * math.log(len(tokens) + 1)
    trial = _Trial(first, last, word, found, odds + trust, -math.inf)
    if _hope(trial, code) > 0 and _is_plain(words[first:last], found, text, code):
        trial = trial._replace(odds=odds + min(trust, 0) - PLAIN_PENALTY, least_audio=PLAIN_AUDIO)
    return trial if _hope(trial, code) > 0 else None


def _is_plain(words: Sequence[Word], found: Likeness, text: str, code: str) -> bool:
    """Whether all that the term would change is ordinary words, clearly heard."""
    spelled = languages.letters(found.spelling, code)
    changed = [word for word in words if languages.letters(word.text, code) not in spelled]
    if any(word.probability < CLEAR for word in changed):
        return False
    if code != "zh":
        if languages.letters(text[found.start : found.end], code) == spelled and len(spelled) > SURE_LETTERS:
            return False  # only the spaces differ
        is_name = any(word.text[1:2].isupper() and not word.text.isupper() for word in changed) and found.start > 1
        return not is_name and all(len(word.tokens) <= 1 + (not word.text[-1].isalnum()) for word in changed)
    cutter = languages.jieba()
    cut = (word for word, start, end in cutter.tokenize(text, HMM=False) if _overlaps(found, start, end))
    return all(word in spelled or (len(word) > 1 and cutter.dt.FREQ.get(word, 0) >= COMMON) for word in cut)


def _hope(trial: _Trial, code: str) -> float:
    return trial.odds - _weights(code).audio * (LEAST_COST + SLIP_COST * trial.likeness.slips)


def _weights(code: str) -> _Weights:
    return _WEIGHTS.get(code, _WEIGHTS["en"])


def _spoken(code: str) -> Direction:
    return Direction(code, languages.other(code))


def _covering(edges: list[int], start: int, end: int) -> tuple[int, int]:
    return bisect_right(edges, start) - 1, bisect_left(edges, end)


def _overlaps(found: Likeness, start: int, end: int) -> bool:
    return found.start < end and start < found.end


def _outgrows(found: Likeness, start: int, end: int) -> bool:
    """A term that was heard right gives way only to a longer one."""
    return found.end - found.start > end - start


def _clash(trial: _Trial, other: _Trial) -> bool:
    return trial.first < other.last and other.first < trial.last
