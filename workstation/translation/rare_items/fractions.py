"""Fractions, Chinese discounts, and other set ways of saying a number."""

import re
from decimal import Decimal

from workstation.translation.rare_items import chinese, english
from workstation.translation.rare_items.chinese import DIGIT, NUMERAL
from workstation.translation.rare_items.numerals import HANZI, ONES, ORDINALS, plain
from workstation.translation.rare_items.rules import Reading, as_it_is, rule

_ZH_WHOLE = rf"(?:\d+|[{NUMERAL}]+)"
_SLASHED = r"(?<![\d./])\d+(?:/\d+)+(?![.,]?\d| ?[%万亿])"
_EN_DIGIT = rf"(?:{english.SMALL}|zero)"


def _zh_fraction(match: re.Match[str]) -> Reading | None:
    if match["under"] in ("百", "千"):
        return Reading("100 %", "100%") if match[0] == "百分之百" else None
    under = chinese.whole("一" * (match["under"][0] in "百千万亿") + match["under"])
    over = chinese.whole(match["over"])
    words = f"{over}/{under:,}"
    if 0 < over < under <= 10:
        words = (
            "half" if under == 2 else f"{ONES[over]} {'quarter' if under == 4 else ORDINALS[under]}{'s' * (over > 1)}"
        )
    if match["whole"]:
        units = chinese.whole(match["whole"])
        return Reading(f"{units * under + over}/{under}", f"{units} {over}/{under}")
    return Reading(f"{over}/{under}", words, {})


def _en_fraction(match: re.Match[str]) -> Reading | None:
    over, name = 1 if match["over"] == "a" else english.whole(match["over"]), match["under"]
    under = {"half": 2, "quarter": 4}.get(name) or english.whole(name)
    before, after = match.string[: match.start()], match.string[match.end() :]
    is_of = after.startswith(" of ")
    is_period = name == "quarter" and (
        re.search(r"\b(?:first|last|past|next|previous|final|all) $", before)
        or (not is_of and (re.search(r"\b(?:for|in|after|within) $", before) or after.startswith(" in a row")))
    )
    is_ordinal = over == 1 and not is_of and (match["over"] == "a" or re.match("[ -](?:part|grade|world|place)", after))
    if is_period or is_ordinal or over >= under or ((over > 1) != bool(match["plural"]) and "-" not in match[0]):
        return None
    if re.match(rf" of a {english.SCALE}", after):
        return None
    return Reading(f"{over}/{under}", f"{HANZI[under]}分之{HANZI[over]}", {})


def _discount(match: re.Match[str]) -> Reading | None:
    """八折 is what is left to pay, but 五折交叉验证 has five folds."""
    if re.search("交叉|验证|[分折叠]成.折|对折|屏", match.string) and "打" not in match[0]:
        return None
    digits = "".join(str(chinese.whole(digit)) for digit in match[1] if digit not in ".点")
    off = plain(100 - 100 * Decimal(f"0.{digits}"))
    return Reading(f"{off} %", f"{off}% off")


def _height(match: re.Match[str]) -> Reading:
    metres = f"{chinese.whole(match[1])}.{''.join(str(chinese.whole(digit)) for digit in match[2])}"
    return Reading(plain(Decimal(metres)), f"{metres} meters", {})


def _decades(match: re.Match[str]) -> Reading:
    years = 10 * english.whole(match[1])
    return Reading(str(years), f"{years}年", {})


def _version(match: re.Match[str]) -> Reading:
    digits = ".".join(str(english.whole(part)) for part in match[0].split(" point "))
    return Reading(digits, digits)


RULES = {
    "zh": (
        rule("fraction", _SLASHED, as_it_is),
        rule(
            "fraction",
            rf"(?<![\d.几数{NUMERAL}])(?:(?P<whole>{_ZH_WHOLE})又)?(?P<under>{_ZH_WHOLE}) ?分之 ?"
            rf"(?P<over>{_ZH_WHOLE})(?![\d.点{NUMERAL}])",
            _zh_fraction,
        ),
        rule(
            "percent",
            rf"(?:打了?个? ?)?(?<![\d.第到至~\-{NUMERAL}])([1-9](?:\.?\d)?|(?!七八|六七"
            r"|五六|三四)[一二两三四五六七八九](?:点?[一二三四五六七八九])?)"
            " ?折(?![叠磨腾射断线页扇戏])",
            _discount,
        ),
        rule("number", rf"(?<![\d.{NUMERAL}])([一两12])米([{DIGIT}\d]{{1,2}})(?![\d{NUMERAL}个米厘公])", _height),
    ),
    "en": (
        rule("fraction", _SLASHED, as_it_is),
        rule(
            "fraction",
            rf"\b(?<!and )(?<!ty[ -])(?P<over>a|{english.DIGIT})[ -](?P<under>half"
            rf"|quarter|{'|'.join(ORDINALS[3:11])})(?P<plural>s?)\b",
            _en_fraction,
        ),
        rule("number", rf"\b(?<![\d.,])(?<!ty[ -])([2-9]|(?!one){english.DIGIT})[ -]decades?\b", _decades),
        rule("number", rf"\b{_EN_DIGIT}(?: point {_EN_DIGIT}){{2,}}", _version),
    ),
}
