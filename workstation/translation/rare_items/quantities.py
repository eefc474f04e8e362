"""Numerals with their signs and units: money, percentages, points, discounts and ranges."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from workstation.text import languages
from workstation.translation.rare_items import chinese, currencies, english, numerals
from workstation.translation.rare_items.item import Item
from workstation.translation.rare_items.numerals import Numeral, plain

# A unit's category, and how it is read and written in Chinese and in English.
UNITS = {
    "pp": ("points", "个?百分点", "个百分点", "percentage[ -]points?", " percentage points"),
    "bp": ("points", "个?基点", "个基点", "basis[ -]points?|bps", " basis points"),
    "%": ("percent", "%", "%", "%|per ?cent", "%"),
    "‰": ("percent", "‰", "‰", "‰|per mille?", "‰"),
    "hour": ("duration", "个?(?:小时|钟头)", "小时", "hours?", " hours"),
    "minute": ("duration", "分钟", "分钟", "minutes?", " minutes"),
    "second": ("duration", "秒钟?", "秒", "seconds?", " seconds"),
    "day": ("duration", "天(?![文然])", "天", "days?", " days"),
    "week": ("duration", "个?(?:星期|礼拜)|周(?![年岁围边])", "周", "weeks?", " weeks"),
    "month": ("duration", "个月", "个月", "months?", " months"),
}
_UNIT = {
    "zh": re.compile(" ?(?:" + "|".join(f"({unit[1]})" for unit in UNITS.values()) + ")"),
    "en": re.compile("[ -]?(?:" + "|".join(f"({unit[3]})" for unit in UNITS.values()) + ")(?![a-z])"),
}
_MINUS = {
    "zh": re.compile(
        r"(?:(?<![胜担肩欺背正辜抱\d一二两三四五六七八九十])负|零下|(?:^|"
        r"(?<=[为是至到达约了于在有和与或从温率长，：（(=]))[-−]) ?$"
    ),
    "en": re.compile(
        r"(?:(?<!\d )(?<!or )\bminus |(?<!test )(?<!tested )(?<!tests )(?<!false )\bnegative |(?<!\d )(?<![^ (=])[-−])$"
    ),
}
_LINK = re.compile(r" ?(?:[-–—~～到至]|或者?|to|or|and|-to-) ?")
_TENTHS = re.compile("成([一二三四五六七八九半])?(?![为员功本立都人年绩果就长分熟交品像群])")
_LIKELY = re.compile("(?<![近约达过有占了的到逾])八成(?:[是会要不没得又就能]|已经)")  # 他八成是忘了
_PRICE = re.compile("[花卖买价付钱费赚贵值欠租]|便宜|工资|收入|成本")


@dataclass(frozen=True)
class _Quantity:
    numeral: Numeral
    start: int
    end: int
    unit: str = ""  # a key of UNITS, a currency's code, or 成
    is_negative: bool = False


def items(text: str, source: str, target: str) -> list[Item]:
    """`text` is in lower case."""
    if source == "zh":
        quantities = [_chinese(text, numeral) for numeral in chinese.numerals(text)]
    else:
        quantities = [_with_unit(text, numeral, "en") for numeral in _unambiguous(text, list(english.numerals(text)))]
    quantities = [one for index, one in enumerate(quantities) if not index or quantities[index - 1].end <= one.start]
    linked = set()
    for index in reversed(range(len(quantities) - 1)):
        low, high = quantities[index : index + 2]
        link = text[low.end : high.start]
        is_pair = "and" not in link or text[: low.start].endswith("between ")
        if _LINK.fullmatch(link) and is_pair and not (low.numeral.is_ordinal or high.numeral.is_ordinal):
            quantities[index : index + 2] = _as_range(low, high)
            linked.add(index)
    return [
        item
        for index, quantity in enumerate(quantities)
        if (item := _item(quantity, target))
        and (
            source == "en" or not item.is_small or _counts(text, quantities[index + 1] if index in linked else quantity)
        )
    ]


def _unambiguous(text: str, candidates: list[Numeral]) -> list[Numeral]:
    """Drop numerals that follow each other directly: `three fifty` may be 350 or 3:50."""
    joined = {
        numeral
        for pair in pairwise(candidates)
        if text[pair[0].end : pair[1].start] in (" ", "-") and not any(n.digits or n.is_ordinal for n in pair)
        for numeral in pair
    }
    return [numeral for numeral in candidates if numeral not in joined and not _is_figure_of_speech(text, numeral)]


def _is_figure_of_speech(text: str, numeral: Numeral) -> bool:
    before, said = text[: numeral.start], text[numeral.start : numeral.end]
    if said == "second":
        return not re.search(r"(?:^|\b(?:the|is|was|came|my|his|her|our|their) )$", before)
    if said.startswith("a ") and before.endswith(("thanks ", "couple ", "few ", "several ")):
        return True
    return said.endswith("a dozen") or bool(re.fullmatch(r"\d0s\W?", text[numeral.start : numeral.end + 2]))  # her 20s


def _with_unit(text: str, numeral: Numeral, source: str) -> _Quantity:
    start, end, unit = numeral.start, numeral.end, ""
    if numeral.is_ordinal:
        return _Quantity(numeral, text.rindex("第", 0, start) if source == "zh" else start, end)
    if sign := currencies.BEFORE.search(text, max(0, start - 8), start):
        start, unit = sign.start(), sign.lastgroup or ""
    if money := currencies.AFTER[source].match(text, end):
        end, unit = money.end(), unit if unit and money.lastgroup in ("USD", "CNY") else money.lastgroup or ""
    elif not unit and (named := _UNIT[source].match(text, end)):
        end, unit = named.end(), list(UNITS)[(named.lastindex or 0) - 1]
    minus = _MINUS[source].search(text, max(0, start - 9), start)
    return _Quantity(numeral, minus.start() if minus else start, end, unit, bool(minus))


def _chinese(text: str, numeral: Numeral) -> _Quantity:
    start, end = numeral.start, numeral.end
    if text.startswith("个半", end) and not numeral.upper:
        numeral = replace(numeral, end=end + 2, value=numeral.value + Decimal("0.5"), digits="")
    elif text[end : end + 1] in ("多", "余") and currencies.AFTER["zh"].match(text, end + 1):
        numeral = replace(numeral, end=end + 1, is_over=True)
    quantity = _with_unit(text, numeral, "zh")
    if share := re.search("(负?)([百千])分之 ?(负?)$", text[max(0, start - 5) : start]):
        is_negative = bool(share[1] or share[3])
        end += 1 if text.startswith("%", end) else 0
        return _Quantity(numeral, start - len(share[0]), end, "%" if share[2] == "百" else "‰", is_negative)
    tenths = _TENTHS.match(text, end)
    if tenths and numeral.value <= 10 and not numeral.is_ordinal and not _LIKELY.match(text, start):
        more = Decimal(chinese.whole(tenths[1].replace("半", "五"))) / 10 if tenths[1] else 0
        if chinese.counts(text, numeral, end + 1):
            return _Quantity(replace(numeral, value=numeral.value + more), start, tenths.end(), "成")
    coins = re.match(r"块(?:([一二两三四五六七八九\d])(?:毛([一二三四五六七八九\d])?钱?|(?!\w)))?", text[end : end + 7])
    if (
        coins
        and not quantity.unit
        and (coins[1] or (_PRICE.search(text) and not re.match(r"块(?![的一就左多])\w", text[end:])))
    ):
        cents = Decimal(f"0.{chinese.whole(coins[1] or '0')}{chinese.whole(coins[2] or '0')}").normalize()
        if cents:
            numeral = replace(numeral, end=end + coins.end(), value=numeral.value + cents, digits="")
        return _Quantity(numeral, start, end + coins.end(), "CNY")
    if text[start - 1 : start] in ("¥", "￥") and not quantity.unit:
        return _Quantity(numeral, start - 1, end, "CNY")
    is_word = quantity.unit == "CNY" and end - start == 1 and re.match(r"元(?![钱的一每人])\w", text[end : end + 2])
    return _Quantity(numeral, start, end) if is_word and not numeral.digits else quantity  # 二元对立


def _as_range(low: _Quantity, high: _Quantity) -> tuple[_Quantity, _Quantity]:
    """A range says its scale and its unit once: 三到五万, 百分之三到五, three to five percent."""
    first, last = low.numeral, high.numeral
    if (
        low.end == first.end
        and not low.is_negative
        and not (first.scales and first.scales[-1] >= (last.scales or [0])[-1])
    ):
        for scale in last.scales:
            if last.value / 20 <= first.value * scale < last.value:
                low = replace(low, numeral=replace(first, value=first.value * scale, digits=""))
                break
    if not low.unit and high.unit in ("%", "‰", "成") and high.start == last.start and first.value < 1000:
        low = replace(low, unit=high.unit)
    if not high.unit and low.unit in ("%", "‰") and low.end == first.end and not last.scales[1:] and last.value <= 100:
        high = replace(high, unit=low.unit)
    return low, high


def _counts(text: str, quantity: _Quantity) -> bool:
    return quantity.numeral.is_ordinal or bool(quantity.unit) or chinese.counts(text, quantity.numeral)


def _item(quantity: _Quantity, target: str) -> Item | None:
    numeral, unit, span = quantity.numeral, quantity.unit, (quantity.start, quantity.end)
    values = [numeral.value, numeral.upper] if numeral.upper else [numeral.value]
    if unit == "成":
        values, unit, numeral = [10 * value for value in values], "%", replace(numeral, digits="")
    category = UNITS[unit][0] if unit in UNITS else "money" if unit else "range" if numeral.upper else "number"
    is_bare = category in ("number", "range", "duration") and not quantity.is_negative
    is_small = values[-1] <= 10 and values[-1] % 1 == 0 and "." not in numeral.digits
    if numeral.is_ordinal:
        words = numerals.ordinal(int(values[0]), target)
        is_counted = values[0] > 1 and values[0] % 1 == 0 and not numeral.upper
        return Item(*span, "n", plain(values[0]), words, "ordinal", (), is_small) if is_counted else None
    if is_small and is_bare and (values[0] == 1 or numeral.upper or (values[0] == 0 and not numeral.digits)):
        return None  # an article as often as a number
    sign = "-" if quantity.is_negative else ""
    amount = "~".join(sign + plain(value) for value in values)
    number = sign + (numeral.digits or " to ".join(numerals.written(value, target) for value in values))
    if is_small and is_bare and not numeral.digits and target == "en":
        number = numerals.ONES[int(values[0])]
    number = f"more than {number}" if numeral.is_over else number
    if category == "money":
        name = languages.language(target).space + currencies.BY_CODE[unit].name(target, amount == "1")
    else:
        name = UNITS[unit][2 if target == "zh" else 4] if unit else ""
        name = name.removesuffix("s") if amount == "1" else name
    parts: tuple[Item, ...] | None = None
    if is_small and not sign and category != "percent":
        parts = ()
    elif category in ("money", "points", "duration") and not sign and numeral.end - numeral.start < span[1] - span[0]:
        parts = (Item(numeral.start, numeral.end, "n", amount, number, "number"),)
    return Item(*span, "n", f"{amount} {unit}".strip(), number + name, category, parts, is_small and is_bare)
