"""Converts normalized text (see `reading.py`) to IPA. Piper and misaki are slow to import, so they load on use."""

import functools
import re
import threading
from itertools import chain
from typing import Any

from workstation.speech import pinyin, reading
from workstation.text import languages

MODIFIERS = "ːʰʲ→↗↓↘\u0303\u0329"  # length, aspiration, tone and so on, of the letter before
STRESS = "ˈˌ"
_ESPEAK = threading.Lock()  # it has one state for the whole process
_MARKS = str.maketrans("，、。！？：；（）《》—…·", ",,.!?:;,,  ,, ")
_KOKORO = {"dʒ": "ʤ", "tʃ": "ʧ", "ɜːɹ": "ɜɹ", "ɜː": "ɜɹ", "ɚɹ": "əɹ", "ɚ": "əɹ"}  # its way to write eSpeak's English
# Pinyin in the sounds of English, as a newsreader says it.
_INITIALS = {
    **{"zh": "dʒ", "ch": "tʃ", "sh": "ʃ", "j": "dʒ", "q": "tʃ", "x": "ʃ", "z": "dz", "c": "ts", "r": "ɹ"},
    **{"g": "ɡ", "y": "j"},
}
_FINAL_LIST = (
    "a ɑː, o wɔː, e ɜː, i iː, u uː, v juː, ai aɪ, ei eɪ, ao aʊ, ou əʊ, an an, en ɛn, ang ɑːŋ, eng ʌŋ, ong ʊŋ, er ɑː, "
    "ia jɑː, ie jɛ, iao jaʊ, iu juː, ian jɛn, in ɪn, iang jɑːŋ, ing ɪŋ, iong jʊŋ, ua wɑː, uo wɔː, uai waɪ, ui weɪ, "
    "uan wɑːn, un wʊn, uang wɑːŋ, ue wɛ, ve wɛ"
)
_FINALS = dict(map(str.split, _FINAL_LIST.split(",")))


def espeak(text: str, accent: str) -> str:
    parts = reading.GIVEN.split(text)
    sounds = [_anglicized(part) if index % 2 else _espeak(part, accent) for index, part in enumerate(parts)]
    return " ".join(filter(None, sounds)).replace(" ,", ",").replace(" .", ".")


def mandarin(text: str) -> str:
    """In the notation that Kokoro was trained on, with a space after each word."""
    sounds = []
    for index, part in enumerate(reading.GIVEN.split(languages.in_script(text, "zh", "simplified"))):
        if index % 2:
            sounds.append("".join(map(_syllable, part.split())))
            continue
        for number, run in enumerate(re.split(r"([A-Za-zÀ-ž](?:[.' ]?[A-Za-zÀ-ž])*)", part)):
            if number % 2:
                sounds.append(re.sub("|".join(_KOKORO), lambda match: _KOKORO[match[0]], _espeak(run, "en-us")))
                continue
            for word, syllables in pinyin.changed_tones(run):
                sounds.append("".join(map(_syllable, syllables)) or re.sub("[^,.!?:;]", "", word.translate(_MARKS)))
    return re.sub(r" ?([,.!?:;])[ ,]*", r"\1 ", " ".join(filter(None, sounds))).strip().lstrip(",.!?:; ")


def letters(text: str, language: str) -> list[str]:
    """The phone symbols of `text`, for a voice that reports no times."""
    read = reading.read(text, language)
    sounds = mandarin(read) if language == "zh" else espeak(read, "en-us" if language == "en" else language)
    return list(filter(is_letter, sounds))


def is_letter(symbol: str) -> bool:
    return symbol.isalpha() and symbol not in MODIFIERS + STRESS


def _espeak(text: str, accent: str) -> str:
    marks = re.match(r"[\s,.;:!?]*", text)
    opening = marks[0].strip()[:1] if marks else ""  # eSpeak would say "dot"
    with _ESPEAK:
        sentences = _phonemizer().phonemize(accent, text[marks.end() if marks else 0 :])
    return " ".join(chain([opening], map("".join, sentences))).strip()


@functools.cache
def _phonemizer() -> Any:
    from piper.phonemize_espeak import EspeakPhonemizer

    return EspeakPhonemizer()


@functools.cache
def _syllable(numbered: str) -> str:
    from misaki.zh import ZHG2P

    interjection = not re.search("[aeiouv]", numbered)  # 嗯, 呣
    return ZHG2P.py2ipa(f"en{numbered[-1]}" if interjection else numbered).replace("\u032f", "")


def _anglicized(syllables: str) -> str:
    sounds = []
    for syllable in syllables.split():
        final = re.sub(r"^[^aeiouv]*|\d", "", syllable)
        initial = syllable[: syllable.index(final)]
        if final == "i" and initial in ("zh", "ch", "sh", "r", "z", "c", "s"):
            final = "e"
        vowel = _FINALS.get(final, "ɛn")
        if initial in ("j", "q", "x", "y"):
            vowel = {"uan": "wɛn", "e": "ɛ", "an": "ɛn"}.get(final, vowel.removeprefix("j"))
        onset = _INITIALS.get(initial, initial)
        stressed = onset + re.sub("(?=[^jw])", "ˈ", vowel, count=1)
        sounds.append(stressed.replace("ww", "w").replace("jw", "juː"))
    return "".join(sounds)
