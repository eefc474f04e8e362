"""Times of day, and durations with several units. A time's value is `3:15`, with `am` or `pm` if that is known."""

import re

from workstation.translation.rare_items import chinese, english
from workstation.translation.rare_items.chinese import DIGIT, NUMERAL
from workstation.translation.rare_items.rules import Reading, Rule, as_it_is

_ZH_NUMBER = r"(?:\d\d?|[二三四五]?十[一二三四五六七八九]?|[零〇]?[一二两三四五六七八九]|零)"
_ZH_PERIOD = "(?P<period>凌晨|清晨|早[上晨]|上午|中午|下午|傍晚|晚[上间]|夜[里间]|[深半午]夜|(?<=[今昨明当每][早晚]))"
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>[0-5]\d)(?![:\d])"
_EN_HOUR = rf"(?P<hour>\d\d?|{english.DIGIT}|ten|eleven|twelve)"
_EN_MINUTE = rf"(?P<minute>{english.TEN_UP}|oh?[ -]{english.DIGIT}\b)"
_EN_PERIOD = r"(?: ?(?P<period>[ap]\.m\b\.?|[ap]m\b|in the (?:morning|afternoon|evening)|at night))"
_EN_START = r"\b(?<![\d.,:$])(?<!ty[ -])"
_UNITS = (("hour", "小时"), ("minute", "分"), ("second", "秒"))
_HALVED = {"年": "years", "天": "days", "周": "weeks", "岁": "years old"}


def _value(hour: int, minute: int, half: str) -> str:
    if hour > 24 or minute > 59:
        raise ValueError(hour, minute)
    half = half if 0 < hour <= 12 else "pm" if 12 < hour < 24 else "am"
    return f"{hour % 12 or 12}:{minute:02} {half}".strip()


def _zh_time(match: re.Match[str]) -> Reading | None:
    groups = match.groupdict()
    hour, said, period = chinese.whole(match["hour"]), match["minute"] or "", match["period"]
    if period == "":
        period = match.string[match.start() - 1]
    if "mark" in groups:
        is_digits = len(said) == 2 and said.isdecimal()
        is_sure = (
            groups["word"]
            or (groups["mark"] == "点" and ("十" in said or is_digits))
            or (groups["fen"] and (len(said) > 1 or said == "零"))
        )
        after = match.string[match.end() : match.end() + 1]
        is_decimal = not groups["fen"] and (after in tuple(f"{NUMERAL}%倍") or (len(said) == 1 and said != "十"))
        if not (period or is_sure) or is_decimal or (match[0].endswith("一点") and after in tuple("也都点儿")):
            return None
    minute = {"半": 30, "一刻": 15, "三刻": 45}.get(groups.get("word") or "") or chinese.whole(said or "0")
    half = ""
    if period:
        is_night = period[0] in "晚夜" or period[-1] == "夜"
        is_early = (
            period[0] in "凌清早上" or (is_night and (hour < 5 or hour == 12)) or (period == "中午" and 9 < hour < 12)
        )
        half = "am" if is_early and (hour, period) != (12, "上午") else "pm"
    value = _value(hour, minute, half)
    if not period:
        words = f"{hour}:{minute:02}" if minute or not 0 < hour <= 12 or "mark" not in groups else f"{hour} o'clock"
        return Reading(value, words, {} if "mark" in groups else None)
    return Reading(value, value.replace(":00", ""), {})


def _en_time(match: re.Match[str]) -> Reading:
    hour, period = english.whole(match["hour"]), match["period"] or ""
    said = re.sub("^a | minutes?$", "", match["minute"] or "0")
    minute = {"half": 30, "quarter": 15}.get(said) or english.whole(said)
    is_early = period[:2] in ("am", "a.") or "morning" in period or ("night" in period and (hour < 5 or hour == 12))
    half = "am" if is_early else "pm" if period else ""
    if match.groupdict().get("relation") == "to":
        half = {"am": "pm", "pm": "am", "": ""}[half] if hour == 12 else half
        hour, minute = hour - 1 or 12, 60 - minute
    value = _value(hour, minute, half)
    if not period and ":" in match[0]:
        return Reading(value, match[0])
    hour %= 12
    parts = ("凌晨",) * 6 + ("上午",) * 6 if value.endswith("am") else ("中午",) + ("下午",) * 5 + ("晚上",) * 6
    clock = f"{hour or 12}点{minute:02}分" if minute else f"{hour or 12}点"
    return Reading(value, parts[hour] + clock if half else clock, {})


def _duration(match: re.Match[str], target: str) -> Reading | None:
    whole = chinese.whole if target == "en" else english.whole
    counts = [(whole(match[name]), name, word) for name, word in _UNITS if match[name]]
    if len(counts) < 2:
        return None
    if target == "zh":
        words = "".join(f"{count}{word}" for count, _, word in counts) + ("" if match["second"] else "钟")
    else:
        words = " ".join(f"1 {name}" if count == 1 else f"{count} {name}s" for count, name, _ in counts)
    return Reading("".join(f"{count}{name[0]}" for count, name, _ in counts), words, {})


def _and_a_half(match: re.Match[str]) -> Reading:
    count = f"{chinese.whole(match[1])}.5"
    return Reading(count, f"{count} {_HALVED[match[2]]}", {})


RULES = {
    "zh": (
        Rule("time", r"(?<![\d:])\d\d?:\d\d:\d\d(?![\d:])", as_it_is),
        Rule("time", rf"(?:{_ZH_PERIOD} ?)?(?<![\d:.]){_CLOCK}", _zh_time),
        Rule(
            "duration",
            rf"(?<![\d.点时:{NUMERAL}])(?=[\d{DIGIT}十])(?:"
            rf"(?P<hour>{_ZH_NUMBER}) ?个?小时零? ?)?(?P<minute>{_ZH_NUMBER}) ?分钟?"
            rf"(?: ?(?P<second>{_ZH_NUMBER}) ?秒(?![\d{DIGIT}]))?",
            lambda match: _duration(match, "en"),
        ),
        Rule(
            "time",
            rf"(?:{_ZH_PERIOD}(?:的|大?约)? ?)?(?<![\d.第{NUMERAL}])(?P<hour>{_ZH_NUMBER}) ?(?P<mark>[点时])"
            r"(?:(?P<word>钟|整(?![个体理合])|半|[一三]刻)| ?"
            rf"(?P<minute>{_ZH_NUMBER})(?P<fen> ?分(?![钟之]))?(?![\d.]))?",
            _zh_time,
        ),
        Rule("duration", rf"(?<![\d.{NUMERAL}])({_ZH_NUMBER})([年天周岁])半(?![年天导决数])", _and_a_half),
    ),
    "en": (
        Rule("time", r"(?<![\d:])\d\d?:\d\d:\d\d(?![\d:])", as_it_is),
        Rule("time", rf"(?<![\d:.]){_CLOCK}{_EN_PERIOD}?", _en_time),
        Rule(
            "time",
            rf"\b(?P<minute>half(?= past)|(?:a )?quarter|(?:\d\d?|{english.SMALL})"
            r"(?: minutes?)?(?= past)) (?P<relation>past|to) "
            rf"{_EN_HOUR}\b(?![.,:]\d| (?:{english.SCALE}|per ?cent|thirds?"
            rf"|fifths?|quarters)\b)(?: o['’]clock)?{_EN_PERIOD}?",
            _en_time,
        ),
        Rule("time", rf"{_EN_START}{_EN_HOUR}(?P<minute>) o['’]clock{_EN_PERIOD}?", _en_time),
        Rule("time", rf"{_EN_START}{_EN_HOUR}(?:[ -]{_EN_MINUTE})?(?= ?[ap]\.?m\b){_EN_PERIOD}", _en_time),
        Rule("time", rf"{_EN_START}{_EN_HOUR}\.(?P<minute>[0-5]\d)(?= ?[ap]\.?m\b){_EN_PERIOD}", _en_time),
        Rule(
            "time",
            rf"(?:(?<=\bat )|(?<=until )){_EN_HOUR}(?:[ -]{_EN_MINUTE}(?! (?:"
            rf"{english.SCALE}|per ?cent|dollars))|(?= in the [mae]| at night))"
            rf"{_EN_PERIOD}?",
            lambda match: _en_time(match) if match["minute"] or match["period"] else None,
        ),
        Rule(
            "duration",
            rf"{_EN_START}(?:(?P<hour>\d\d?|{english.SMALL}) hours?,? "
            rf"(?:and )?)?(?P<minute>\d\d?|{english.SMALL}) minutes?"
            rf"(?:,? (?:and )?(?P<second>\d\d?|{english.SMALL}) seconds?)?\b",
            lambda match: _duration(match, "zh"),
        ),
    ),
}
