"""Dates, quarters, decades and centuries. A value is `2020-3-5`, with 0 for a part that is not given."""

import re

from workstation.translation.rare_items import chinese, english
from workstation.translation.rare_items.chinese import DIGIT, NUMERAL
from workstation.translation.rare_items.numerals import HANZI, ORDINALS, ordinal
from workstation.translation.rare_items.rules import Reading, Rule

MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|aug(?:ust)?|sep(?:t"
    r"|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?|mar|apr|ju[nl])\b"
)
_ZH_START = rf"(?<![\d.{NUMERAL}])"
_ZH_YEAR = rf"(?P<year>[12]\d{{3}}|[一二][{DIGIT}]{{3}}) ?年"
_ZH_SMALL = r"(?:\d\d?|[一二三四五六七八九]?十[一二三四五六七八九]?|[一二三四五六七八九])"
_EN_YEAR = rf"(?P<year>(?:1[5-9]|20)\d\d(?![.,]?\d)|{english.SPOKEN_YEAR}|two thousand(?: (?:and )?{english.SMALL})?)"
_NO_COUNT = rf"(?![.,:]?\d| ?%|[ -](?:{english.SCALE}|per ?cent|people|dollars|years|days|hours|point)\b)"
_EN_DAY = rf"(?P<day>{english.ORDINAL}|\d\d?\b|{english.SMALL})"
_MONTH_CUE = (
    r"(?:(?<=\bin )|(?<=since )|(?<=until )|(?<=\blast )|(?<=\bnext )|(?<=early )|(?<=\blate )|(?<=(?:ber|ary) to ))"
)
_ONLY_MONTHS = "january|february|july|september|october|november|december"  # the others are words or names too
_ISO = r"(?<![\d./-])(?P<year>(?:19|20)\d\d)(?P<mark>[-/])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?![\d/-])"


def month_number(name: str) -> int:
    return [month[:3].lower() for month in MONTHS].index(name[:3]) + 1


def _zh_year(year: int) -> str:
    return f"{year}年" if year else ""


def _date(year: int, month: int, day: int, target: str, hide: bool = False) -> Reading | None:
    if not 1 <= month <= 12 or day > 31:
        return None
    if target == "zh":
        words = _zh_year(year) + (f"{month}月{day}日" if day else f"{month}月")
    else:
        words = f"{MONTHS[month - 1]} {day}" if day else MONTHS[month - 1]
        if year:
            words += f", {year}" if day else f" {year}"
    return Reading(f"{year}-{month}-{day}", words, None if hide else {"year": year, "day": day}, not year and not day)


def _zh_date(match: re.Match[str]) -> Reading | None:
    year, month, day = (chinese.whole(match[part] or "0") for part in ("year", "month", "day"))
    return _date(year, month, day, "en", hide="mark" in match.groupdict())


def _en_date(match: re.Match[str]) -> Reading | None:
    year, day = (english.whole(match[part] or "0") for part in ("year", "day"))
    if "mark" in match.groupdict():
        return _date(year, int(match["month"]), day, "zh", hide=True)
    before, said = match.string[: match.start()], match["day"] or ""
    is_cued = bool(
        re.search(r"\b(?:on|in|of|since|until|by|from|last|next|early|late|mid|day,?)[ -](?:the )?$", before)
    )
    is_verb = match["month"] in ("may", "march", "mar") and not said[-3:-2].isdecimal() and " of " not in match[0]
    is_plain = said[:1].isalpha() and not re.fullmatch(english.ORDINAL, said)  # in June two people left
    if not year and (
        not day or (is_verb and not is_cued and not (said.isdecimal() and match[0][0] == "m")) or is_plain
    ):
        return None
    reading = _date(year, month_number(match["month"]), day, "zh")
    return reading._replace(cores={"year": year, "day": day if said.isdecimal() else 0}) if reading else None


def _quarter(match: re.Match[str], target: str) -> Reading | None:
    whole = chinese.whole if target == "en" else english.whole
    year, number = whole(match["year"] or "0"), whole(match["number"] or match["short"])
    if target == "en":
        words = f"{ORDINALS[number]} quarter" + (f" of {year}" if year else "")
    elif not year and re.search(r"\b(?:game|match|scored?|touchdown|moon|century)\b", match.string):
        return None
    else:
        words = _zh_year(year) + f"第{HANZI[number]}季度"
    return Reading(f"{year}q{number}", words, {"year": year})


def _zh_decade(match: re.Match[str]) -> Reading | None:
    year = chinese.whole(match["decade"])
    if year < 100 and (match["century"] or match["last"]):
        year += 100 * (chinese.whole(match["century"] or "20") - 1)
    return None if year % 10 else Reading(f"{year}s", f"{year}s", {})


def _en_decade(match: re.Match[str]) -> Reading | None:
    year = english.whole((match["digits"] or match["words"]).replace("ties", "ty"))
    if year % 100 == 0:
        return None  # the 1800s are a century more often than a decade
    return Reading(f"{year}s", f"{year // 100 + 1}世纪{year % 100}年代" if year > 100 else f"{year}年代", {})


def _century(number: int, target: str) -> Reading:
    return Reading(f"{number}c", f"{number}世纪" if target == "zh" else f"{ordinal(number, 'en')} century", {})


def _year(year: int) -> Reading:
    return Reading(str(year), str(year))


RULES = {
    "zh": (
        Rule("date", _ISO, _zh_date),
        Rule(
            "date",
            rf"{_ZH_START}(?:{_ZH_YEAR} ?)?(?P<month>{_ZH_SMALL}) ?月(?:份"
            rf"| ?(?P<day>{_ZH_SMALL}) ?[日号])?(?![饼亮球光])",
            _zh_date,
        ),
        Rule(
            "date",
            rf"{_ZH_START}(?<![前后续这头])(?:{_ZH_YEAR}的? ?)?(?:第 ?)?(?P<number>[一二三四1-4])(?P<short>) ?季度",
            lambda match: _quarter(match, "en"),
        ),
        Rule(
            "date",
            rf"{_ZH_START}(?:(?:(?P<century>{_ZH_SMALL}) ?|(?P<last>上个?))世纪的? ?)?"
            rf"(?P<decade>[12]\d{{3}}|[一二][{DIGIT}]{{3}}|\d0|[二三四五六七八九][十零〇]) ?年代",
            _zh_decade,
        ),
        Rule("date", rf"{_ZH_START}({_ZH_SMALL}) ?世纪", lambda match: _century(chinese.whole(match[1]), "en")),
        Rule("date", rf"{_ZH_START}(?:[12]\d{{3}}|[一二][{DIGIT}]{{3}})(?= ?年)", lambda m: _year(chinese.whole(m[0]))),
    ),
    "en": (
        Rule("date", _ISO, _en_date),
        Rule(
            "date", rf"\b(?<![\d.,:]){_EN_DAY} (?:of )?(?P<month>{MONTH})(?:,? {_EN_YEAR}{_NO_COUNT}|(?! \d))", _en_date
        ),
        Rule(
            "date",
            rf"\b(?P<month>{MONTH})(?:(?<!\w{{5}})\.)?(?: (?:the )?{_EN_DAY}{_NO_COUNT})??"
            rf"(?:,? (?:of )?{_EN_YEAR}{_NO_COUNT})",
            _en_date,
        ),
        Rule("date", rf"\b(?P<month>{MONTH})(?:(?<!\w{{5}})\.)? (?:the )?{_EN_DAY}{_NO_COUNT}(?P<year>)", _en_date),
        Rule(
            "date",
            r"\b(?:(?P<number>first|second|third|fourth|1st|2nd|3rd|4th)[ -]quarter"
            rf"|q(?P<short>[1-4]))\b(?: (?:of )?{_EN_YEAR})?",
            lambda match: _quarter(match, "zh"),
        ),
        Rule(
            "date",
            r"(?:\b(?P<digits>(?:1\d|20)\d0|(?<=the )[2-9]0|(?<=the ['’])[2-9]0)['’]?s"
            r"|\b(?P<words>(?:(?:eighteen|nineteen|twenty)[ -]|(?<=the ))"
            r"(?:twen|thir|for|fif|six|seven|eigh|nine)ties))\b",
            _en_decade,
        ),
        Rule(
            "date",
            rf"(?:{_MONTH_CUE}(?:march|april|may|june|august)|\b(?:{_ONLY_MONTHS}))\b",
            lambda match: _date(0, month_number(match[0]), 0, "zh"),
        ),
        Rule("date", rf"\b({english.ORDINAL})[ -]century", lambda match: _century(english.whole(match[1]), "zh")),
        Rule(
            "date",
            rf"\b(?<!hundred )(?<!and )(?!\d){english.SPOKEN_YEAR}{_NO_COUNT}",
            lambda m: _year(english.whole(m[0])),
        ),
        Rule(
            "date",
            rf"(?:(?<=\bin )|(?<=since )|(?<=year ))(?:1[5-9]|20)\d\d\b{_NO_COUNT}",
            lambda match: _year(int(match[0])),
        ),
    ),
}
