"""Reads English numerals, in words, digits or both. The text comes in lower case."""

import re
from collections.abc import Iterator
from decimal import Decimal

from workstation.translation.rare_items.numerals import DIGITS, ONES, ORDINALS, Numeral

_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_VALUES = {word: index for index, word in enumerate(ONES)} | {word: 20 + 10 * index for index, word in enumerate(_TENS)}
_SIZES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100, "dozen": 12}
_CARDINALS = dict(zip(ORDINALS, ONES, strict=True)) | {f"{word[:-1]}ieth": word for word in _TENS}
_CARDINALS |= {"hundredth": "hundred", "thousandth": "thousand"}
_DIGIT_WORDS = {word: str(index) for index, word in enumerate(ONES[:10])} | {"oh": "0", "o": "0"}
_PARTS = {"and a half": "0.5", "and a quarter": "0.25", "and three quarter": "0.75"}
_SHORT_SIZES = {"k": 1000, "m": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}

DIGIT = f"(?:{'|'.join(ONES[1:10])})"
TENS = f"(?:{'|'.join(_TENS)})"
TEN_UP = rf"(?:{TENS}(?:[ -]{DIGIT})?|{'|'.join(ONES[10:])})\b"
SMALL = rf"(?:{TEN_UP}|{DIGIT}\b)"  # 1 to 99
ORDINAL = rf"(?:(?:{TENS}[ -])?(?:{'|'.join(ORDINALS[1:])})|{'|'.join(list(_CARDINALS)[20:-2])}|\d\d?(?:st|nd|rd|th))\b"
SPOKEN_YEAR = rf"(?:(?:1[5-9]|{'|'.join(ONES[15:])}|twenty)[ -](?:{TEN_UP}|oh?[ -]{DIGIT}\b))"
SCALE = f"(?:{'|'.join(_SIZES)})"
_WORD = rf"(?:{'|'.join([*_VALUES, *_CARDINALS, *_SIZES])})\b"
HINT = re.compile(
    rf"\d|\b{_WORD}|quarter|ties\b|(?:ary|ber|july?|june|april|may|march|august)\b"
)  # a text without this has no number
_RUN = re.compile(
    rf"(?:(?<![\d.])(?<![a-z][a-z]){DIGITS}|(?<=rmb|usd|eur|cny){DIGITS}|\b{_WORD}"
    rf"|\b(?:half |a quarter of )?a(?=(?: quarter)?[ -]{SCALE}\b)|\bpoint(?= {DIGIT} per ?cent))"
    rf"(?:[ -](?:{_WORD}|(?<=[a-z] ){SCALE}s\b(?! of)|(?:and|a|half|quarters?|point|oh?)\b)"
    rf"|(?<=[dn]) {DIGITS}(?= {SCALE}\b)){{0,30}}"
)
_SHORT = re.compile(rf" ?({'|'.join(_SHORT_SIZES)})\b")
_MENTIONS = {
    r"both|twice|doubl|pair|couple|dual|twin|bi(?:-|lat|ling|nar|ann|enn|part|pol)"
    r"|next|another|either|neither|each other|fortnight": "2",
    r"tri(?:-|pl|o\b|lat|ang|part|log)|thrice": "3",
    r"quad|quarter": "4",
    r"hal[fv]": "0.5",
    r"decade": "10",
    r"dozen|noon|midnight": "12",
    r"centur|hundred": "100",
    r"thousand|millenni": "1000",
    r"no\b|none|nil\b|without|free": "0",
}


def read(words: list[str]) -> Decimal:
    """Raises ValueError for what is no number."""
    for word, size in _SIZES.items():
        if word in words:
            index = words.index(word)
            head, tail = words[:index], words[index + 1 :]
            fraction = {"a": "1", "half a": "0.5", "a quarter of a": "0.25", "a quarter": "0.25"}.get(" ".join(head))
            count = Decimal(fraction) if fraction else read(head)
            more = Decimal(size) / 2 if tail == ["and", "a", "half"] else Decimal(0)
            if tail and not more:
                more = read(tail[1:] if tail[0] == "and" else tail)
            if more >= size or word in tail or (size <= 100 and count >= 100):
                raise ValueError(words)
            return count * size + more
    if part := _PARTS.get(" ".join(words[-3:])):
        return read(words[:-3]) + Decimal(part)
    if "point" in words:
        index = words.index("point")
        head, tail = words[:index], words[index + 1 :]
        decimals = _digits(tail) or str(whole(" ".join(tail)))
        return Decimal(f"{int(read(head)) if head else 0}.{decimals}")
    if len(words) == 1 and words[0][:1].isdecimal():
        return Decimal(words[0].replace(",", ""))
    values = [_VALUES.get(word, -1) for word in words]
    if (len(values) == 1 and values[0] >= 0) or (len(values) == 2 and values[0] >= 20 and 0 < values[1] < 10):
        return Decimal(sum(values))
    raise ValueError(words)


def whole(text: str) -> int:
    """An integer, which may be an ordinal, a year such as `nineteen eighty`, or digits such as `oh five`."""
    words = [_CARDINALS.get(word, word) for word in re.split("[ -]", re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", text))]
    if re.fullmatch(SPOKEN_YEAR, text):
        return 100 * whole(words[0]) + whole(" ".join(words[1:]))
    return int(_digits(words) or read(words))


def numerals(text: str) -> Iterator[Numeral]:
    index = 0
    while run := _RUN.search(text, index):
        numeral = _longest(text, run)
        index = numeral.end if numeral else run.start() + len(re.split("[ -]", run[0])[0])
        if numeral:
            yield numeral


def mentioned(text: str) -> Iterator[Decimal]:
    """Every value that the text could be said to hold, idioms and all."""
    text = text.replace("ties", "ty")
    yield from (numeral.value for numeral in numerals(text))
    yield from (Decimal(whole(year)) for year in re.findall(SPOKEN_YEAR, text))
    yield from (Decimal(_VALUES[_CARDINALS[word]]) for word in re.findall(rf"\b({'|'.join(ORDINALS)})(?:ly|s)", text))
    yield from (Decimal(_VALUES[word]) for word in re.findall(rf"\b({DIGIT}|ten)fold", text))
    yield from (10 * Decimal(whole(count)) for count in re.findall(rf"\b({DIGIT})[ -]decade", text))
    yield from (
        Decimal(size) for word, size in _SIZES.items() if re.search(rf"(?:per|a|of|the|few|multi)\W?{word}", text)
    )
    yield from (Decimal(value) for words, value in _MENTIONS.items() if re.search(rf"\b(?:{words})", text))


def _longest(text: str, run: re.Match[str]) -> Numeral | None:
    """The longest front part of a run of number words that is one number."""
    start, tokens = run.start(), list(re.finditer("[^ -]+", run[0]))
    said, before = [word[0].removesuffix("s") for word in tokens], text[max(0, start - 12) : start]
    if before.endswith("between ") and said.count("and") == 1 and not text.startswith(" and ", run.end()):
        said = said[: said.index("and")] if "half" not in said else said
    if before.endswith("at ") and said[:2] == ["one", "point"] and not re.search(f"{SCALE}$", run[0]):
        said = said if re.match(" (?:per ?cent|degree|time|meter)", text[run.end() :]) else said[:1]
    for count in range(len(said), 0, -1):
        words, end = said[:count], start + tokens[count - 1].end()
        if "".join(said[count : count + 1]) in _SIZES and "and" in words:
            continue  # two hundred and three hundred
        if words[0][0].isdecimal() and count == 1:
            return _in_digits(text, start, end)
        if count > 2 and (digits := _digits(words)):
            is_counting = digits in "0123456789" or digits in "9876543210"
            return Numeral(start, end, Decimal(1 if is_counting else digits[:24]), "" if is_counting else digits)
        is_ordinal = words[-1] in _CARDINALS
        if is_ordinal and count > 1 and (words[-2] in ("a", "one") or text[:end].endswith(" second")):
            continue  # a thirty second clip
        try:
            value = read([*words[:-1], _CARDINALS.get(words[-1], words[-1])])
        except ValueError:
            continue
        scales: list[int] = []
        while words and words[-1] in _SIZES:
            scales.insert(0, _SIZES[words.pop()] * (scales or [1])[0])
        return Numeral(start, end, value, "", tuple(scales), is_ordinal) if value < 10**20 else None
    return None


def _in_digits(text: str, start: int, end: int) -> Numeral:
    value, short = read([text[start:end]]), _SHORT.match(text, end)
    if short and (
        short[1] in ("bn", "mn") or re.search(r"[$€£¥](?:[\d.]+ ?(?:-|–|to) ?)?$", text[max(0, start - 12) : start])
    ):
        return Numeral(start, short.end(), value * _SHORT_SIZES[short[1]], scales=(_SHORT_SIZES[short[1]],))
    if re.match(r"(?:st|nd|rd|th)\b", text[end : end + 3]):
        return Numeral(start, end + 2, value, is_ordinal=True)
    return Numeral(start, end, value, text[start:end])


def _digits(words: list[str]) -> str:
    return "".join(_DIGIT_WORDS[word] for word in words) if all(word in _DIGIT_WORDS for word in words) else ""
