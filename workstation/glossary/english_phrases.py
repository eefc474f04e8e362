"""The noun phrases, names and abbreviations in an English sentence, or among Chinese."""

import functools
import re
from collections.abc import Iterator
from typing import Any

from workstation.base import paths
from workstation.glossary.phrases import Phrase
from workstation.models.manifest import STARTER, Manifest

MOST_WORDS = 4
_LETTERS = "A-Za-zÀ-ÖØ-öø-ɏ"
_WORD = re.compile(rf"[{_LETTERS}\d]+(?:[-&][{_LETTERS}\d]+|['’](?!s\b)[{_LETTERS}]+|\.\d+)*")
_CAPITALISED = rf"[A-Z][{_LETTERS}\d]*(?:[-'][{_LETTERS}\d]{{2,}})*"
_NAME = re.compile(rf"(?<![{_LETTERS}\d-]){_CAPITALISED}(?: (?:(?:of|for|of the|de|van|von|&) )?{_CAPITALISED}){{0,6}}")
_is_abbreviation = re.compile(r"(?=.*[A-Z].*[A-Z]|.*\d.*[A-Z]|[A-Z].*\d|[a-z]+[A-Z])[A-Za-z\d&.-]{2,14}").fullmatch
_EMPTY_WORDS = frozenset(
    """a about above according across actually after again against ago all almost along already also although always am
    among an and another any anyone are around as at available be became because become been before being below best
    better between both but by called can cannot come could did different do does doing done down dr due during each
    either else especially et etc even ever every example few fig figure find first five following for found four
    from further get gets give given go going good got had has have having he hello her here hi him his how however
    i if in include includes including instead into is it its just kind know known last later least less let like
    likely look lot made make makes making many may me might more most mr mrs ms much must my near need needs never
    new next no none nor not now of off often oh ok okay on once one only onto or other others our out over own
    people per please past possible previous prof quite rather really remain remains s said same say says second see
    seem seems seen several shall she should show shown shows similar since slide so some something still such
    suggest suggests table take taken than thank thanks that the their them then there therefore these they thing
    things think third this those though three through thus to today together too toward towards two uh um under
    until up upon us use used uses using various very via want was way we well were what when where whether which
    while who whom whose why will with within without would yeah yes yet you your january february march april june
    july august september october november december monday tuesday wednesday thursday friday saturday sunday""".split()  # noqa: SIM905
)
_ends_no_noun = re.compile(r".*(?:[^e]ed|[^bp]ly|ous|ful|less|[ai]ble|ical|ize|ify)").fullmatch


def key(text: str) -> str:
    """The same for a plural, and for another case."""
    return re.sub(r"(?<=\w[^\Wsui])s$", "", re.sub("ies$", "y", text.lower().replace("-", " ")))


def find(sentence: str, small: frozenset[str]) -> Iterator[Phrase]:
    """`small` has the words that the documents also write without a capital."""
    names = {(phrase.start, phrase.end): phrase for phrase in _names(sentence, small)}
    yield from names.values()
    run: list[re.Match[str]] = []
    for word in _WORD.finditer(sentence):
        text = word[0]
        if _is_abbreviation(text) and not (text.isupper() and text.lower() in small and len(text) > 3):
            yield Phrase(key(text), text, word.start(), word.end(), "abbreviation", 2, 1)
        elif text.lower() in _EMPTY_WORDS or len(text) < 3 or not text[0].isalpha() or re.search("['’]", text):
            run = []
            continue
        run = [*run[1 - MOST_WORDS :], word] if run and sentence[run[-1].end() : word.start()] == " " else [word]
        for at, first in enumerate(run) if not _ends_no_noun(text) else ():
            is_alone, span = first is word, (first.start(), word.end())
            rarity = max(_rarity(part[0].lower()) for part in run[at:])
            if span in names or (is_alone and (rarity < 2 or len(text) < 6 or _is_abbreviation(text))):
                continue
            phrase = sentence[span[0] : span[1]]
            phrase = " ".join(w.lower() if w.istitle() and w.lower() in small else w for w in phrase.split())
            is_sure = rarity >= 3 and len(run) < 3 and not text.endswith("ing")
            yield Phrase(key(phrase), phrase, *span, "term", rarity * (0.6 if is_alone else 1), 1 if is_sure else 2)


def abbreviations(text: str) -> dict[str, str]:
    """By the key of what they stand for, from "quantitative easing (QE)"."""
    found = {}
    for short in re.finditer(r" \(([A-Z][A-Za-z]?[A-Z]{1,6})s?\)", text):
        words = re.findall(r"[\w'-]+", text[max(0, short.start() - 120) : short.start()])
        for count in range(1, min(len(words), 9) + 1):
            parts = [part for word in words[-count:] for part in word.split("-") if part]
            if short[1].lower() in (
                "".join(p[0] for p in ps).lower() for ps in (parts, [p for p in parts if p not in _EMPTY_WORDS])
            ):
                found[key(" ".join(words[-count:]))] = short[1]
                break
    return found


def _names(sentence: str, small: frozenset[str]) -> Iterator[Phrase]:
    for found in _NAME.finditer(sentence):
        words, opens = found[0].split(), found.start() == 0
        while words and (
            words[0].lower() in _EMPTY_WORDS - {"new"} or (opens and len(words) == 2 and words[0].lower() in small)
        ):
            words, opens = words[1:], False
        text = " ".join(words)
        if len(text) < 3 or any(map(_is_abbreviation, words[: 2 if len(words) < 3 else 0])):
            continue
        rarity = max(_rarity(word) for word in words)
        if len(words) == 1 and (opens or rarity < 2 or text.lower() in small):
            continue
        if found[0] == sentence and all(word.lower() in small for word in words):  # a heading
            continue
        yield Phrase(key(text), text, found.end() - len(text), found.end(), "name", rarity + 0.5 * (len(words) > 1), 1)


@functools.lru_cache(100_000)
def _rarity(word: str) -> float:
    """The starter's vocabulary has one piece for an everyday word, and spells a rare one out of several."""
    pieces = min(len(starter_tokenizer().encode(form)) for form in {word, re.sub("(?:s|ed|ing)$", "", word)})
    return min(3.5, 0.6 + 0.8 * pieces)


@functools.cache
def starter_tokenizer() -> Any:
    from sentencepiece import SentencePieceProcessor

    folder = paths.assets() / STARTER
    return SentencePieceProcessor(model_proto=(folder / Manifest.read(folder).source_tokenizer).read_bytes())
