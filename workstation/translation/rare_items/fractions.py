"""Fractions, Chinese discounts, and other set ways of saying a number."""

import re
from decimal import Decimal

from workstation.translation.rare_items import chinese, english
from workstation.translation.rare_items.chinese import DIGIT, NUMERAL
from workstation.translation.rare_items.numerals import HANZI, ONES, ORDINALS, plain
from workstation.translation.rare_items.rules import Reading, Rule, as_it_is

_ZH_WHOLE = rf"(?:\d+|[{NUMERAL}]+)"
_SLASHED = r"(?<![\d./])\d+(?:/\d+)+(?![.,]?\d| ?[%万亿])"
_EN_DIGIT = rf"(?:{english.SMALL}|zero)"


def _zh_fraction(match: re.Match[str]) -> Reading | None:
    if match["under"] in ("百", "千"):
        return Reading("100 %", "100%") if match[0] == "百分之百" else None
    under = chinese.whole(re.sub("^(?=[百千万亿])", "一", match["under"]))
    over = chinese.whole(match["over"])
    words = f"{over}/{under:,}"
    if 0 < over < under <= 10:
        name = "quarter" if under == 4 else ORDINALS[under]
        words = "half" if under == 2 else f"one {name}" if over == 1 else f"{ONES[over]} {name}s"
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
    """八折 means paying 80%, so it is 20% off. But 五折交叉验证 is five-fold cross-validation."""
    if re.search("交叉|验证|[分折叠]成.折|对折|屏", match.string) and "打" not in match[0]:
        return None
    digits = "".join(str(chinese.whole(digit)) for digit in match[1] if digit not in ".点")
    off = plain(100 - 100 * Decimal(f"0.{digits}"))
    return Reading(f"{off} %", f"{off}% off")


def _unit_as_point(match: re.Match[str]) -> Reading:
    """一米八, 三十七度五."""
    digits = f"{chinese.whole(match[1])}.{''.join(str(chinese.whole(digit)) for digit in match[3])}"
    return Reading(plain(Decimal(digits)), f"{digits} {'meters' if match[2] == '米' else 'degrees'}", {})


def _part_of_a_point(match: re.Match[str]) -> Reading:
    amount = "0.5" if match[1] == "half" else "0.25"
    return Reading(f"{amount} pp", f"{amount}个百分点") if "point" in match[0] else Reading(f"{amount} %", f"{amount}%")


def _decades(match: re.Match[str]) -> Reading:
    years = 10 * english.whole(match[1])
    return Reading(str(years), f"{years}年", {})


def _version(match: re.Match[str]) -> Reading:
    digits = ".".join(str(english.whole(part)) for part in match[0].split(" point "))
    return Reading(digits, digits)


RULES = {
    "zh": (
        Rule("fraction", _SLASHED, as_it_is),
        Rule(
            "fraction",
            rf"(?<![\d.几数{NUMERAL}])(?:(?P<whole>{_ZH_WHOLE})又)?(?P<under>{_ZH_WHOLE}) ?分之 ?"
            rf"(?P<over>{_ZH_WHOLE})(?![\d.点{NUMERAL}])",
            _zh_fraction,
        ),
        Rule(
            "percent",
            rf"(?:打了?个? ?)?(?<![\d.第到至~\-{NUMERAL}])([1-9](?:\.?\d)?|(?!七八|六七"
            r"|五六|三四)[一二两三四五六七八九](?:点?[一二三四五六七八九])?)"
            " ?折(?![叠磨腾射断线页扇戏])",
            _discount,
        ),
        Rule(
            "number",
            rf"(?<![\d.{NUMERAL}])([一两12](?=米)|(?:3[5-9]|三十[五六七八九])(?=度))([米度])"
            rf"([{DIGIT}\d]{{1,2}})(?![\d{NUMERAL}个米厘公直下样般起])",
            _unit_as_point,
        ),
        Rule("number", rf"(?<![\d个{NUMERAL}])半个?亿", lambda _: Reading("50000000", "50 million")),
        Rule("points", rf"(?<![\d个{NUMERAL}])半个百分点", lambda _: Reading("0.5 pp", "half a percentage point")),
    ),
    "en": (
        Rule(
            "points",
            r"(?<!and )(?<!and a )\b(?:a )?(half|quarter)(?: of)?(?: an?| one)? (?:percentage point|per ?cent)\b",
            _part_of_a_point,
        ),
        Rule("fraction", _SLASHED, as_it_is),
        Rule(
            "fraction",
            rf"\b(?<!and )(?<!ty[ -])(?P<over>a|{english.DIGIT})[ -](?P<under>half"
            rf"|quarter|{'|'.join(ORDINALS[3:11])})(?P<plural>s?)\b",
            _en_fraction,
        ),
        Rule("number", rf"\b(?<![\d.,])(?<!ty[ -])([2-9]|(?!one){english.DIGIT})[ -]decades?\b", _decades),
        Rule("number", rf"\b{_EN_DIGIT}(?: point {_EN_DIGIT}){{2,}}", _version),
    ),
}
