"""Rules that write out the numbers of a Chinese text, in order. After them no digit is left."""

import re

import cn2an

from workstation.speech.units import ANY_CURRENCY, ANY_UNIT, CURRENCIES, UNITS, Replacement

_N = r"\d+(?:\.\d+)?"
_TO = r" ?[-–—~～] ?"
_COUNTED = (  # after these, 2 is 两
    "[个位名人次种条件只家场天周年岁倍点票项份台辆架艘座本张块元米吨克斤升秒部批轮届颗枚处所间起例门节段款套杯瓶片根股支组对双"
    "成万亿千百](?![级方])|小时|分钟|公[里斤顷]|[美欧日港澳加]元|英[里镑尺寸]|[厘毫纳]米|毫[克升秒]|平方|立方|星期"
)
_SCALES = {"thousand": 3, "k": 3, "K": 3, "million": 6, "m": 6, "M": 6, "billion": 9, "bn": 9, "B": 9, "trillion": 12}


def _digits(digits: str, one: str = "一") -> str:
    return "".join(f"零{one}二三四五六七八九"[int(digit)] if digit.isdigit() else " " for digit in digits)


def _amount(written: str) -> str:
    whole, point, decimals = written.partition(".")
    fraction = "点" + _digits(decimals) if point else ""
    if len(whole) > 16 or (whole.startswith("0") and len(whole) > 1):
        return _digits(whole) + fraction
    return re.sub("^二(?=[万亿])|(?<!十)二(?=千)", "两", cn2an.an2cn(whole)) + fraction


def _clock(match: re.Match[str]) -> str:
    hours, minutes, seconds = match.groups()
    text = f"{int(hours)}点"
    for part, unit in ((minutes, "分"), (seconds, "秒")):
        if part and int(minutes + (seconds or "")):
            text += ("零" if part < "10" else "") + (f"{int(part)}{unit}" if int(part) else "")
    return text


def _scaled(match: re.Match[str]) -> str:
    return f"{match[1]}{round(float(match[2]) * 10 ** _SCALES[match[3]])}"


def _code(match: re.Match[str]) -> str:
    """F35 and iPhone 15 are amounts; A320 and CA1234 are not."""
    return _amount(match[0]) if len(match[0].partition(".")[0]) < 3 or match[0].endswith("00") else _digits(match[0])


RULES: list[tuple[str, Replacement]] = [
    (r"(?<=\d),(?=\d{3}(?!\d))|(?<=\d) (?=[^ -~])|(?<=[^ -~]) (?=\d)", ""),
    (r"(?<![\d.-])(\d{4})([-/.])(0?[1-9]|1[012])\2([0-3]?\d)(?![\d-])日?", r"\1年\3月\4日"),
    (r"(?<![\d.])0(?=\d[月日号点时])", ""),
    (r"\d+(?:\.\d+){2,}", lambda m: "点".join(map(_digits, m[0].split(".")))),
    (
        r"(?<![\d.])(?:1[3-9]\d[- ]?\d{4}[- ]?\d{4}|0\d{2,3}[- ]?\d{7,8}|\d{3,4}-\d{3,4}-\d{4})(?![\d.元人美])",
        lambda m: _digits(m[0], "幺"),
    ),
    (r"((?:电话|热线|拨打|致电|号码|手机号|邮编|编号|尾号|房间|分机|验证码|账号)[是为：:]?)(\d[\d-]+\d)(?![\d个次名人多])",
     lambda m: m[1] + _digits(m[2], "幺")),
    (r"(?<![\d.])\d{3,4}(?=房间|室|次列车|次航班|号?航班)|(?<=波音)\d{3}|(?<=空客)\d{3}", lambda m: _digits(m[0])),
    (r"(?<![\d.])(?:985|211|996|911)(?=高校|大学|院校|工程|工作制|事件)", lambda m: _digits(m[0], "幺")),
    (rf"(?<![\d.])((?:1\d|20)\d\d)(?:{_TO}|([至到和与、/]))(?=\d\d(?:\d\d)?[年赛财学])",
     lambda m: _digits(m[1]) + (m[2] or "至").replace("/", "至")),
    (r"(?<![\d.])(?<!长达)(?<!超过)(?<!距今)(?<!将近)(?:1\d|20|21)\d\d(?=[财学]年|赛季|版|届|年(?![的多]?历史|之久))",
     lambda m: _digits(m[0])),
    (rf"(?<=[（(])((?:1\d|20)\d\d){_TO}((?:1\d|20)\d\d)(?=[）)])", lambda m: "至".join(map(_digits, m.groups()))),
    (r"(?<=比分)([是为]?\d+) ?[-:：] ?(?=\d)"
     r"|(?<=以)(\d+) ?[-:：] ?(?=\d+的?(?:[战击获领落大险小完惜胜负赢输不]|比分))", r"\1\2比"),
    (rf"(?<=:\d\d){_TO}(?=\d\d?:\d\d)", "到"),
    (r"(?<![\d:])([01]?\d|2[0-4])[:：]([0-5]\d)(?:[:：]([0-5]\d))?(?![\d:])[分点]?", _clock),
    (r"(?<=\d) ?[:：] ?(?=\d)", "比"),
    (rf"({ANY_CURRENCY}) ?({_N}) ?({'|'.join(_SCALES)})(?![A-Za-z])", _scaled),
    (rf"(?<![A-Za-z])({ANY_CURRENCY}) ?({_N}(?:{_TO}{_N})?多?[百千万亿]*)(?:[美欧日港]?元|英镑)?",
     lambda m: m[2] + CURRENCIES[m[1]].zh),
    (rf"(?<=\d) ?({ANY_UNIT})(?![A-Za-z\d])", lambda m: UNITS[m[1]].zh),
    (r"(?<![A-Za-z\d%度年月日元万亿点])[-−](?=[\d.]+(?:摄氏|华氏)?度)", "零下"),
    (r"(?<=\d)\^([-−]?\d+)", r"的\1次方"),
    (r"(?<=[A-Za-z])-(?=\d)", ""),
    (rf"(?<=[\d%‰度年月日元万亿点]){_TO}(?=\d)", "到"),
    (r"[-−](?=\d)", "负"),
    (rf"({_N})(?:(?:%|‰)?([到至]{_N}))? ?(%|‰)", lambda m: f"{'百' if m[3] == '%' else '千'}分之{m[1]}{m[2] or ''}"),
    (r"(?<![\d/])(\d{1,3})/(\d{1,4})(?![\d/])", lambda m: f"{m[2]}分之{m[1]}" if int(m[1]) < int(m[2]) else m[0]),
    (r"(?<=[元里米克吨人次])/(?=[^ -~])|(?<=\d)/(?=\d+[千万])", "每"),
    (r"(?<=\d)/(?=\d)", "比"),
    (r"[<＜] ?(?=[\d百负])", "小于"),
    (r"[>＞] ?(?=[\d百负])", "大于"),
    (rf"(?<=[A-Za-z]){_N}(?![\d.]|{_COUNTED})", _code),
    (rf"(?<![\d.第之])(?<!\d月)2(?=(?:[到至]\d+)?(?:{_COUNTED}))", "两"),
    (_N, lambda m: _amount(m[0])),
    (r"[&＆]", "和"),
    (r"[+＋]", "加"),
    (r"[=＝]", "等于"),
    ("×", "乘"),
    ("÷", "除以"),
    ("±", "正负"),
    ("≥", "大于等于"),
    ("≤", "小于等于"),
    ("≈", "约等于"),
]  # fmt: skip
