"""Text normalization for speech: numbers, addresses, acronyms and the glossary's pronunciations.

Where the syllables are known, the result holds them as pinyin within ⟦ ⟧.
"""

import functools
import re
import unicodedata
from collections.abc import Iterable
from itertools import chain

from workstation.glossary.matching import Match
from workstation.speech import pinyin, reading_en, reading_zh
from workstation.speech.units import Replacement
from workstation.text import languages

GIVEN = re.compile("⟦(.*?)⟧")  # pinyin with tone numbers, within a text of either language
_HAN = re.compile(f"[{languages.HAN}]+")
_ADDRESS = (
    r"(?:https?://|www\.)[!-~]*[A-Za-z0-9]|(?<![A-Za-z0-9._+-])[A-Za-z0-9._+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
)
_ADDRESS_MARKS = {
    "en": {".": " dot ", "@": " at ", "/": " slash ", "_": " underscore ", "-": " dash "},
    "zh": {".": "点", "@": " at ", "/": "斜杠", "_": "下划线", "-": "杠"},
}
# Capitals are spelled out up to three letters, and beyond that left to the voice, but for these.
_AS_WORDS = {
    **{word: word.lower() for word in re.findall(r"\w+", "RAM ROM SIM PIN LAN GIF NOT ALL AND THE YES NO MY ONE ZIP")},
    **{"COVID": "co-vid", "OPEC": "oh-peck", "UNESCO": "you-nesco", "ASEAN": "ah-see-ahn", "SaaS": "sass"},
    **{"IEEE": "I triple E", "JSON": "jay-son", "BRICS": "bricks", "UNICEF": "you-nissef", "CoV": "co-vee"},
}
_SPELLED = "IAEA|UCLA|NYSE|AIGC|OECD|USDA|ICAO"


def read(text: str, language: str, terms: Iterable[Match] = ()) -> str:
    """`terms` are the glossary matches in `text`. Their entries may give a pronunciation."""
    parts, done = [], 0
    for match in terms:
        if given := _pronunciation(match, text[match.start : match.end], language):
            parts += [_plain(text[done : match.start]), given]
            done = match.end
    text = "".join([*parts, _plain(text[done:])])
    parts = GIVEN.split(text)
    for index in range(0, len(parts), 2):
        for pattern, replacement in _rules(language):
            parts[index] = pattern.sub(replacement, parts[index])
    text = "".join(f"⟦{part}⟧" if index % 2 else part for index, part in enumerate(parts))
    return re.sub(r" ?,(?: ?([,.?!;:]))*(?= |$)", lambda marks: marks[1] or ",", " ".join(text.split())).lstrip(", ")


def written_out(text: str, language: str) -> str:
    """The result of `read` without pinyin markup, for a voice that takes no phonemes."""

    def write(match: re.Match[str]) -> str:
        return "".join(map(pinyin.character_for, match[1].split())) if language == "zh" else re.sub(r"\d", "", match[1])

    return GIVEN.sub(write, text)


def _plain(text: str) -> str:
    """`text` with one form of each letter and digit, and without silent symbols or the ⟦ ⟧ of our markup."""
    text = re.sub("[０-９Ａ-Ｚａ-ｚ％．＄／－Ⅰ-Ⅻ]", lambda match: unicodedata.normalize("NFKC", match[0]), text)
    text = re.sub(r"(?![0-9])\d", lambda match: str(int(match[0])), text).replace("’", "'")
    return re.sub("[\0-\x1f\ud800-\udfff⟦⟧\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]", " ", text)


def _pronunciation(match: Match, written: str, language: str) -> str:
    """An entry may give one for each language, with a semicolon between them."""
    options = [option.strip() for option in re.split("[;；]", _plain(match.entry.pronunciation)) if option.strip()]
    chinese = [given for option in options if (given := _as_pinyin(option) or (option if _HAN.search(option) else ""))]
    latin = [option for option in options if not (_as_pinyin(option) or _HAN.search(option))]
    if _HAN.search(written):
        return next(iter(chinese), "")
    if language == "zh":
        return next(chain([] if _HAN.search(match.entry.zh) else chinese, latin), "")
    given = next(chain(latin, [] if match.entry.zh else chinese), "")
    if given and match.inflection == "plural":
        return given + "s"
    return "" if match.inflection else given


def _as_pinyin(text: str) -> str:
    text = text.lower().replace("ü", "v").replace("u:", "v")
    syllables = re.findall("([a-z]+)([0-5])", text)
    if re.fullmatch(r"(?:[a-z]+[0-5][ '-]*)+", text) and all(sound in pinyin.syllables() for sound, _ in syllables):
        return f"⟦{' '.join(sound + tone.replace('0', '5') for sound, tone in syllables)}⟧"
    return ""


@functools.cache
def _rules(language: str) -> list[tuple[re.Pattern[str], Replacement]]:
    if language not in _ADDRESS_MARKS:
        return []

    def address(match: re.Match[str]) -> str:
        bare = re.sub(r"\d", r" \g<0> ", re.sub("^https?://", "", match[0])).translate(marks)
        return re.sub(r"\b(?:www|cn)\b", lambda short: short[0].upper(), bare, flags=re.ASCII)

    def foreign(match: re.Match[str]) -> str:
        words = pinyin.words(languages.in_script(match[0], "zh", "simplified"))
        return "".join(f" ⟦{' '.join(sounds)}⟧ " for _, sounds in words)

    marks = str.maketrans(_ADDRESS_MARKS[language])
    rules: list[tuple[str, Replacement]] = [
        (_ADDRESS, address),
        *(reading_zh.RULES if language == "zh" else [*reading_en.RULES, (_HAN.pattern, foreign)]),
        (rf"(?<![A-Za-z])(?:{'|'.join(_AS_WORDS)})(?![A-Za-z])", lambda match: _AS_WORDS[match[0]]),
        (rf"(?<![A-Za-z.])(?:[A-Z]{{2,3}}|{_SPELLED})(?![A-Za-z'])", lambda match: ".".join(match[0])),
        (r"(?<=[A-Z]\.[A-Z])\.(?= )|(?<=\b[B-Z])\.(?= [A-Z])", ""),  # not a sentence's end
    ]
    return [(re.compile(pattern), replacement) for pattern, replacement in rules]
