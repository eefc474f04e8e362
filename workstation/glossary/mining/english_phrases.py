"""The noun phrases, names and abbreviations in an English sentence, or among Chinese."""

import functools
import re
from collections.abc import Iterator

from sentencepiece import SentencePieceProcessor

from workstation.base import paths
from workstation.glossary.mining.phrases import Phrase
from workstation.models.manifest import STARTER, Manifest

MAX_WORDS = 4
_LETTERS = "A-Za-zÀ-ÖØ-öø-ɏ"
_WORD = re.compile(rf"[{_LETTERS}\d]+(?:[-&][{_LETTERS}\d]+|['’](?!s\b)[{_LETTERS}]+|\.\d+)*")
_CAPITALISED = rf"[A-Z][{_LETTERS}\d]*(?:[-'][{_LETTERS}\d]{{2,}})*"
_NAME = re.compile(rf"(?<![{_LETTERS}\d-]){_CAPITALISED}(?: (?:(?:of|for|of the|de|van|von|&) )?{_CAPITALISED}){{0,6}}")
_is_abbreviation = re.compile(r"(?=.*[A-Z].*[A-Z]|.*\d.*[A-Z]|[A-Z].*\d|[a-z]+[A-Z])[A-Za-z\d&.-]{2,14}").fullmatch
_STOP_WORDS = frozenset(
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
_cannot_end_noun = re.compile(r".*(?:[^e]ed|[^bp]ly|ous|ful|less|[ai]ble|ical|ize|ify)").fullmatch


def key(text: str) -> str:
    """A form of `text` that ignores case, hyphens and plural endings."""
    return re.sub(r"(?<=\w[^\Wsui])s$", "", re.sub("ies$", "y", text.lower().replace("-", " ")))


def find(sentence: str, lowercase: frozenset[str]) -> Iterator[Phrase]:
    """`lowercase` holds the words that the documents also write without a capital."""
    names = {(phrase.start, phrase.end): phrase for phrase in _names(sentence, lowercase)}
    yield from names.values()
    run: list[re.Match[str]] = []
    for word in _WORD.finditer(sentence):
        text = word[0]
        if _is_abbreviation(text) and not (text.isupper() and text.lower() in lowercase and len(text) > 3):
            yield Phrase(key(text), text, word.start(), word.end(), "abbreviation", 2, 1)
        elif text.lower() in _STOP_WORDS or len(text) < 3 or not text[0].isalpha() or re.search("['’]", text):
            run = []
            continue
        run = [*run[1 - MAX_WORDS :], word] if run and sentence[run[-1].end() : word.start()] == " " else [word]
        if _cannot_end_noun(text):
            continue
        for i, first in enumerate(run):
            is_alone, span = first is word, (first.start(), word.end())
            rarity = max(_rarity(part[0].lower()) for part in run[i:])
            if span in names or (is_alone and (rarity < 2 or len(text) < 6 or _is_abbreviation(text))):
                continue
            phrase = sentence[span[0] : span[1]]
            phrase = " ".join(w.lower() if w.istitle() and w.lower() in lowercase else w for w in phrase.split())
            is_sure = rarity >= 3 and len(run) < 3 and not text.endswith("ing")
            yield Phrase(key(phrase), phrase, *span, "term", rarity * (0.6 if is_alone else 1), 1 if is_sure else 2)


def abbreviations(text: str) -> dict[str, str]:
    """The abbreviations that the text defines, as in "quantitative easing (QE)", by the `key` of their long form."""
    short_forms = {}
    for short in re.finditer(r" \(([A-Z][A-Za-z]?[A-Z]{1,6})s?\)", text):
        words = re.findall(r"[\w'-]+", text[max(0, short.start() - 120) : short.start()])
        for count in range(1, min(len(words), 9) + 1):
            parts = [part for word in words[-count:] for part in word.split("-") if part]
            main_parts = [part for part in parts if part not in _STOP_WORDS]
            if short[1].lower() in ("".join(part[0] for part in form).lower() for form in (parts, main_parts)):
                short_forms[key(" ".join(words[-count:]))] = short[1]
                break
    return short_forms


def _names(sentence: str, lowercase: frozenset[str]) -> Iterator[Phrase]:
    for match in _NAME.finditer(sentence):
        words, is_first = match[0].split(), match.start() == 0
        while words and (
            words[0].lower() in _STOP_WORDS - {"new"}
            or (is_first and len(words) == 2 and words[0].lower() in lowercase)
        ):
            words, is_first = words[1:], False
        text = " ".join(words)
        if len(text) < 3 or (len(words) < 3 and any(map(_is_abbreviation, words))):
            continue
        rarity = max(_rarity(word) for word in words)
        if len(words) == 1 and (is_first or rarity < 2 or text.lower() in lowercase):
            continue
        if match[0] == sentence and all(word.lower() in lowercase for word in words):  # a heading
            continue
        yield Phrase(key(text), text, match.end() - len(text), match.end(), "name", rarity + 0.5 * (len(words) > 1), 1)


@functools.lru_cache(100_000)
def _rarity(word: str) -> float:
    """Estimated from the starter's subword vocabulary: a common word is one piece, and a rare word is several."""
    pieces = min(len(starter_tokenizer().encode(form)) for form in {word, re.sub("(?:s|ed|ing)$", "", word)})
    return min(3.5, 0.6 + 0.8 * pieces)


@functools.cache
def starter_tokenizer() -> SentencePieceProcessor:
    folder = paths.assets() / STARTER
    return SentencePieceProcessor(model_proto=(folder / Manifest.read(folder).source_tokenizer).read_bytes())
