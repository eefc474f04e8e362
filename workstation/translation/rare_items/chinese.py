"""Reads Chinese numerals, in characters, digits or both, and tells them from idioms."""

import math
import re
from collections.abc import Iterator
from decimal import Decimal

from workstation.text import languages
from workstation.translation.rare_items.numerals import DIGITS, HANZI, Numeral

DIGIT = "零〇○一二两三四五六七八九幺"
NUMERAL = f"{DIGIT}十百千万亿"
_AS_DIGITS = str.maketrans(DIGIT, "0001223456789" + "1")
_SIZES = {"亿": 10**8, "万": 10**4, "千": 1000, "百": 100, "十": 10}
_RUN = re.compile(
    rf"(?:{DIGITS}(?: (?=[万亿]|[千百]万))?|[{NUMERAL}])"
    rf"(?:(?<![{DIGIT}十\d]){DIGITS}|(?<!\d)[{DIGIT}十]|[百千万亿]|(?<![点多余个])(?:点儿?(?=[{DIGIT}])|点\d+"
    r"|[多余](?=[万亿])|多?个(?=亿))){0,40}"
)
IDIOMS = re.compile(
    "(?:星期|礼拜|(?<![这那每上下一两\\d]一)周)[一二三四五六](?![百千万亿])|(?<![点一二两三四五六七八九百千万零])十分(?![钟之\\d]|[一二三四五]?十?.秒)"
    "|十万火急|十万八千里|二百五(?![十万亿元块个人])|三三两两|七七八八|三七二十一|九九八十一|八九不离十|八九不离|一五一十|十[之有]八九"
    "|三百六十行|十八般|三十六计|七十二变|十八层地狱|五十步笑百步|三十而立|一波三折|一成不变|一点一滴|一点点|一点半点|十全十美|十字|十足"
    "|不怕一万|一万个[不放]|略知一二|数一数二|一千零一夜|三下五除二|一不做二不休|说一千道一万|十万个为什么|双十一|双十二|三十年河[东西]"
    "|[一七九][一二三七][七八九](?=事[变件]|运动)|一月一[次度回换结]|[二三四五六七八][三四五六七八九]十年代"
    "|[十一]三五(?=规划|期间|时期)|十[一二四五]五|十[一二三四五六七八九]大(?![学类洲奖])|二十大(?![学类])|十一(?=黄金周|假期|长假)"
)
# A numeral up to ten counts something only before one of these.
_MEASURE = re.compile(
    "[个人名位天年岁次倍种家条本张件台辆项所场份只层米吨度票轮届座部篇页步例起架艘支枚颗杯瓶点乘加维级类处包]"
    "|[面重](?![临对要视新])|小时|分钟|秒|周(?![围边岁])|公[里斤]|千[米克]|[英海]里|[毫厘]米"
)
_MENTIONS = {
    "[双俩翌再]|[一这成]对|次[日年]|其次": "2",
    "仨": "3",
    "半": "0.5",
    "半年": "6",
    "[一半]打": "12",
    "[没无]": "0",
}
_ROUGH = re.compile("一两|[二两]三|三[四五]|四五|五六|六七|七八|八九")


def read(text: str) -> Decimal:
    """Raises ValueError for what is no number."""
    whole, point, rest = text.partition("点")
    if point:
        decimals = rest.rstrip("十百千万亿")
        scale = rest[len(decimals) :]
        if not decimals.translate(_AS_DIGITS).isdecimal() or scale.startswith("十"):
            raise ValueError(text)
        return Decimal(f"{int(read(whole))}.{decimals.translate(_AS_DIGITS)}") * (read(f"一{scale}") if scale else 1)
    for word, size in _SIZES.items():
        head, found, tail = text.rpartition(word)
        if found:
            count = read(head) if head or size > 10 else Decimal(1)
            more = read(tail.lstrip("零〇") or "十十") if tail else Decimal(0)
            if len(tail) == 1 and more < 10:
                more *= size // 10  # 两万五
            if more >= size or (size < 10**4 and count >= 10 and not head.isascii()):
                raise ValueError(text)
            return count * size + more
    if not (re.fullmatch(DIGITS, text) or (len(text) == 1 and text in DIGIT)):
        raise ValueError(text)
    return Decimal(text.translate(_AS_DIGITS).replace(",", ""))


def whole(text: str) -> int:
    """An integer, which may be said digit by digit, as years and minutes are."""
    digits = text.translate(_AS_DIGITS)
    return int(digits) if digits.isdecimal() else int(read(text))


def numerals(text: str) -> Iterator[Numeral]:
    """Every run that has a value. `counts` says whether a small one is meant as a number."""
    for run in _RUN.finditer(text):
        start, end = run.span()
        if re.match("百分[点比之]", text[end - 1 : end + 2]) or (
            re.match("千[米克瓦卡帕焦伏]", text[end - 1 : end + 1]) and "万" not in run[0]
        ):
            end -= 1
        elif re.match("[百千万亿]一(?:[个天年次斤晚件台位套份张平月吨]|小时)", text[max(0, end - 2) : end + 2]):
            end -= 1  # 两万一个月 is so much a month
        is_vague = text[start - 1 : start] in tuple("几数.") or text[end : end + 1] == "几"
        if is_vague or start == end or text.startswith("零下", end - 1):
            continue
        edges = [(start, end)]
        if end - start > 2:  # 统一三百家, 三百一直
            edges += [(start + 1, end)] if text[start] == "一" else []
            edges += [(start, end - 1)] if text[end - 1] == "一" else []
        for first, last in edges:
            numeral = _numeral(text, first, last)
            if numeral and (last - first == 1 or not _is_in_a_word(text, first, last)):
                yield numeral
                break


def counts(text: str, numeral: Numeral, end: int = 0) -> bool:
    """Whether a small numeral is a count of something, or of the unit that reaches to `end`."""
    if numeral.digits:
        return True
    return bool(end or _MEASURE.match(text, numeral.end)) and not _is_in_a_word(text, numeral.start, end or numeral.end)


def mentioned(text: str) -> Iterator[Decimal]:
    """Every value that the text could be said to hold, idioms and all."""
    for run in _RUN.finditer(re.sub("[几数](?=[十百千万亿])", "", text).replace("几", "")):
        said = run[0]
        for part in {said, f"一{said}" if said[0] in _SIZES else said, said[:-1], said[1:], *said.split("点")}:
            is_whole = part.endswith(said) or not re.search("[\\d万亿百十]$", said)
            if is_whole and part and (numeral := _numeral(part, 0, len(part))):
                yield from (numeral.value, numeral.upper or numeral.value)
        if not said.strip(DIGIT):
            yield from map(Decimal, (whole(said), *map(whole, said)))
    yield from (Decimal(value) for words, value in _MENTIONS.items() if re.search(words, text))


def _numeral(text: str, start: int, end: int) -> Numeral | None:
    said = text[start:end].strip()
    bare = re.sub("[ 多余个儿]", "", said)
    digits = bare.translate(_AS_DIGITS)
    is_ordinal = text[max(0, start - 2) : start].rstrip().endswith("第")
    if re.fullmatch(DIGITS, said):
        return Numeral(start, start + len(said), read(said), said, is_ordinal=is_ordinal)
    if digits.isdecimal() and len(digits) > 2:  # read out digit by digit
        is_counting = bare in HANZI[1:] or bare in HANZI[::-1] or "两" in bare
        return None if is_counting else Numeral(start, end, Decimal(digits[:24]), digits)
    rough = _ROUGH.search(bare.partition("点")[0])
    ends = [bare[: rough.start()] + digit + bare[rough.end() :] for digit in rough[0]] if rough else [bare]
    try:
        value, *upper = map(read, ends)
    except ValueError:
        return None
    suffix = bare[len(bare.rstrip("十百千万亿")) :]
    scales = tuple(math.prod(_SIZES[word] for word in suffix[index:]) for index in range(len(suffix)))
    if value >= 10**20:
        return None
    is_over = "多" in said or "余" in said
    return Numeral(start, end, value, "", scales, is_ordinal, is_over, *upper)


def _is_in_a_word(text: str, start: int, end: int) -> bool:
    if text[start].isdecimal() or text[max(0, start - 3) : start] in ("百分之", "千分之"):
        return False
    first = max(0, start - 4)
    return languages.cuts_into_a_word(text[first : end + 4], start - first, end - first)
