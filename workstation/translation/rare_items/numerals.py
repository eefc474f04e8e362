"""What a numeral is, and how each language writes a value."""

from dataclasses import dataclass
from decimal import Decimal

DIGITS = r"(?>\d{1,3}(?:,\d{3}){1,6}(?!\d)|\d{1,18}(?!\d))(?:\.\d{1,9}(?!\d))?+"
ONES = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
).split()
ORDINALS = (  # noqa: SIM905
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth"
).split()
HANZI = "零一二三四五六七八九十"
_SCALES = {
    "zh": (("万亿", 10**12), ("亿", 10**8), ("万", 10**4)),
    "en": ((" trillion", 10**12), (" billion", 10**9), (" million", 10**6)),
}


@dataclass(frozen=True)
class Numeral:
    start: int
    end: int
    value: Decimal
    digits: str = ""  # as it was written, if that can stand in any language
    scales: tuple[int, ...] = ()  # what its last words multiply by, largest first: 10**6 and 10**4 for 三百万
    is_ordinal: bool = False
    is_over: bool = False  # 三十多万
    upper: Decimal | None = None  # of a rough range: 三四百


def plain(value: Decimal | int) -> str:
    return f"{Decimal(value).normalize():f}"


def written(value: Decimal, language: str) -> str:
    for word, size in _SCALES[language]:
        count = value / size
        if abs(count) >= 1 and count * (100 if size == 10**4 else 1000) % 1 == 0:
            return plain(count) + word
    return f"{value.normalize():,f}" if abs(value) >= 10**4 else f"{value:f}" if value % 1 else plain(value)


def ordinal(number: int, language: str) -> str:
    if language == "zh":
        return f"第{HANZI[number] if number <= 10 else number}"
    if number <= 10:
        return ORDINALS[number]
    return f"{number}{'th' if number % 100 // 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
