"""Spells text by its sound, so that what a recognizer confuses comes out the same or nearly."""

import functools
import re
import unicodedata
from collections.abc import Sequence

from workstation.text.languages import HAN

_APART = "\n"
# Each rule sees the result of those before it. Capitals stand for sounds that are spelled with two letters.
_ENGLISH = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        (r"\b(?:k|g|p)(?=n)|\bp(?=[st])|\bw(?=r)|(?<=m)b\b|(?<=[aeiou])gh|(?<=[aeiou][^aeiou \n])e(?=s?\b)", ""),
        ("ph", "f"),
        ("sch", "sk"),
        ("ch(?=[rl])|ck|kh", "k"),
        ("t?ch|sh|zh|[tcs]i(?=[ao])|d?g(?=[eiy])|d?j", "S"),
        ("c(?=[eiy])|z|\\bx", "s"),
        ("qu", "ku"),
        ("x", "ks"),
        ("[cq]", "k"),
        ("ng", "n"),
        ("(?<=[^aeiouy \n])h|h(?![aeiouy])", ""),
        ("oo|ou|ew|w", "u"),
        ("ee|ea|ie|y", "i"),
        (r"[^a-zS\d\n]", ""),
        (r"([^\d\n])\1+", r"\1"),
    )
]
_PINYIN = [
    (re.compile(pattern), sound)
    for pattern, sound in (
        ("(?<=[zcs])h|(?<=n)g", ""),  # southern accents merge these
        ("^n(?=[aeiouv])|^r", "l"),
        ("(?<=[jqxy])u", "v"),
        ("^yi?(?!v)", "i"),
        ("^y", ""),
        ("^wu?", "u"),
        ("iu", "iou"),
        ("ui", "uei"),
        ("un", "uen"),
        ("(?<=[zcs])i", "y"),
    )
]
_BROAD = {"en": str.maketrans("eiouvbdgm", "aaaafptkn"), "zh": str.maketrans("bdgzjvf", "ptkcqih")}
_ORDINALS = {"II": "second", "III": "third", "IV": "fourth", "VI": "sixth", "VII": "seventh", "VIII": "eighth"}
_REGNAL = re.compile(rf"(?<=[a-z] )(?:{'|'.join(_ORDINALS)})\b")
_DIGITS = dict(zip("0123456789", "零一二三四五六七八九", strict=True))
_SEVERAL_READINGS = re.compile(
    "[行长長重乐樂都地得传傳调調藏朝曾单單率便差参參校弹彈血会會模降省属屬奇强強系宿解卡什厦廈]"
)


def keys(texts: Sequence[str], code: str) -> list[str]:
    """The phonetic key of each text. One call for all is many times faster than a call for each."""
    if not texts:
        return []
    text = unicodedata.normalize("NFKD", _APART.join(text.replace(_APART, " ") for text in texts))
    text = (text if code == "zh" else _REGNAL.sub(lambda number: f"the {_ORDINALS[number[0]]}", text)).lower()
    if code == "zh":
        text = re.sub("[a-z][a-z ]*", lambda latin: _english(latin[0]).lower(), text)
        table = {ord(c): _character(_DIGITS.get(c, c)) for c in set(text) if not (c.isascii() and c.isalpha())}
        return text.translate(table | {ord(_APART): _APART}).split(_APART)
    return _english(text).split(_APART)


def other_reading(text: str) -> str:
    """The key of Chinese in which a character is not read the usual way, as in 银行; otherwise empty."""
    if not (_SEVERAL_READINGS.search(text) and re.fullmatch(f"[{HAN}]+", text)):
        return ""
    from pypinyin import lazy_pinyin

    return "".join(map(_syllable, lazy_pinyin(text)))


def tones(text: str) -> str:
    from pypinyin import Style, lazy_pinyin

    return "".join(
        reading[-1] for reading in lazy_pinyin(text, Style.TONE3, errors="ignore", neutral_tone_with_five=True)
    )


def broad(key: str, code: str) -> str:
    """Without the differences that are hardest to hear: voicing, and English vowels."""
    key = key.translate(_BROAD["zh" if code == "zh" else "en"])
    return key if code == "zh" else re.sub("aa+", "a", key)


def _english(text: str) -> str:
    for pattern, sound in _ENGLISH:
        text = pattern.sub(sound, text)
    return text


@functools.cache
def _character(character: str) -> str:
    from pypinyin.constants import PINYIN_DICT
    from pypinyin.contrib.tone_convert import to_normal

    readings = PINYIN_DICT.get(ord(character))
    return _syllable(to_normal(readings.partition(",")[0])) if readings else ""


@functools.cache
def _syllable(pinyin: str) -> str:
    for pattern, sound in _PINYIN:
        pinyin = pattern.sub(sound, pinyin)
    return pinyin
