"""Leans recognition toward a glossary's terms.

Words that sound like a term are tried again with the term in their place, and Whisper scores both on the same
audio. The term gets a head start, for Whisper thinks rare words unlikely however clearly they are said. Unlike a
prompt, this works for any number of terms, and cannot make Whisper recite them.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from tokenizers import Tokenizer

from workstation.recognition.hotwords import Hotwords, spoken_direction
from workstation.recognition.lexicon import Likeness
from workstation.recognition.whisper.head_start import HeadStart, head_start
from workstation.recognition.whisper.model import Branch, Decoding
from workstation.text import languages
from workstation.transcript.words import Word


class _Trial(NamedTuple):
    first: int  # the words that it replaces
    last: int
    word: Word


def repaired(
    hotwords: Hotwords, words: list[Word], count: int, hypothesis: Decoding, skipped: int, tokenizer: Tokenizer
) -> tuple[list[Word], list[Word]]:
    """The first `count` words with their terms put right, and the rest. The cut moves to keep a term whole.

    `words` are those of `hypothesis` after its first `skipped` tokens.
    """
    code = hypothesis.language
    lexicon, texts = hotwords.prepare(code), [languages.in_script(word.text, code, "simplified") for word in words]
    text, edges = "".join(texts), list(accumulate(map(len, texts), initial=0))
    if count < len(words) and (begun := lexicon.begun(text, edges[count])) is not None:
        count = bisect_right(edges, begun) - 1
    if not count:
        return [], words
    present, hopeful = hotwords.terms.find(text, spoken_direction(code), "recognition"), []
    for found in lexicon.near(text, edges[count]):
        # A term that was heard right gives way only to a longer one.
        rivals = [m.end - m.start for m in present if found.start < m.end and m.start < found.end]
        if found.known or found.end - found.start > max(rivals, default=0):
            trial = _trial(found, words, text, edges, tokenizer)
            heard = words[trial.first : trial.last]
            if start := head_start(found, text, heard, len(trial.word.tokens), code, lexicon.size):
                hopeful.append((start, trial))
    hopeful = sorted(hopeful, key=lambda pair: -pair[0].hope)[: 3 + count // 2]
    winners = _winners(hopeful, words, hypothesis, skipped)
    for match in present:  # heard right, but perhaps without the glossary's capitals
        said, term = text[match.start : match.end], match.entry.term(code) or match.entry.en
        if (
            said != term
            and term[1:] != term[1:].lower()
            and len({languages.letters(t, code) for t in (said, term)}) == 1
        ):
            trial = _trial(Likeness(match.start, match.end, term, 1, 0, known=True), words, text, edges, tokenizer)
            winners += [] if any(_clash(trial, other) for other in winners) else [trial]
    for first, last in [(t.first, t.last) for t in winners] + [_covering(edges, m.start, m.end) for m in present]:
        if first < count < last:
            count = last if last < len(words) else first
    settled = words[:count]
    for trial in sorted((trial for trial in winners if trial.last <= count), key=lambda trial: -trial.first):
        settled[trial.first : trial.last] = [trial.word]
    return settled, words[count:]


def _winners(
    hopeful: Sequence[tuple[HeadStart, _Trial]], words: list[Word], hypothesis: Decoding, skipped: int
) -> list[_Trial]:
    starts = list(accumulate((len(word.tokens) for word in words), initial=skipped))
    ids = [token.id for token in hypothesis.tokens]
    # The token that follows tells whether the term ends in the right place.
    branches = [Branch(starts[t.first], [*t.word.tokens, *ids[starts[t.last] :][:1]]) for _, t in hopeful]
    scored = []
    for (start, trial), scores in zip(hopeful, hypothesis.rescore(branches) if branches else [], strict=True):
        heard = hypothesis.tokens[starts[trial.first] : starts[trial.last] + 1]
        if (odds := start.odds(sum(scores) - sum(math.log(token.probability + 1e-12) for token in heard))) > 0:
            scored.append((odds, trial))
    winners: list[_Trial] = []
    for _, trial in sorted(scored, key=lambda pair: -pair[0]):
        if not any(_clash(trial, other) for other in winners):
            winners.append(trial)
    return winners


def _trial(found: Likeness, words: list[Word], text: str, edges: list[int], tokenizer: Tokenizer) -> _Trial:
    first, last = _covering(edges, found.start, found.end)
    new = text[edges[first] : found.start] + found.spelling + text[found.end : edges[last]]
    tokens = tuple(tokenizer.encode(new.replace("·", ""), add_special_tokens=False).ids)
    return _Trial(
        first, last, replace(words[first], text=new, end_s=words[last - 1].end_s, probability=1.0, tokens=tokens)
    )


def _covering(edges: list[int], start: int, end: int) -> tuple[int, int]:
    return bisect_right(edges, start) - 1, bisect_left(edges, end)


def _clash(trial: _Trial, other: _Trial) -> bool:
    return trial.first < other.last and other.first < trial.last
