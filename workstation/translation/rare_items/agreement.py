"""Whether a translation has the numbers of its source, and no others."""

import re
from decimal import Decimal
from typing import NamedTuple

from workstation.translation.rare_items import chinese, currencies, dates, english, finder, quantities
from workstation.translation.rare_items.item import Item

_CONVERSIONS = {"minute": [(1, 60)], "hour": [(60, 1), (1, 24)], "day": [(24, 1), (1, 7)], "week": [(7, 1)]}
_CONVERSIONS["month"] = [(1, 12)]
_PERIOD = re.compile("[一1全整每](?:个?小时|[天日周年]|个?星期)|昼夜|hour|day|daily|week|year|annual|clock")
_NEGATIVE = re.compile(r"[-−负]|零下|下[降跌]|减|亏|minus|negative|below|down|fell|drop|declin|decreas|shr[aiu]nk|loss")


class Comparison(NamedTuple):
    lost: list[Item]  # of the source
    unsure: list[Item]  # of either: perhaps right, but not for certain
    invented: list[Item]  # of the translation


def compare(items: list[Item], text: str, translation: str, source: str, target: str) -> Comparison:
    """`items` are those of `text`, small ones included."""
    numbers = finder.numbers(translation, target, source)
    result = Comparison([], [], [])
    if unmatched := [item for item in items if not _is_present(item, numbers, translation)]:
        values = _values(translation, target, numbers)
        for item in unmatched:
            in_other_units = [other for other in numbers if other.amount == item.amount and other.unit and item.unit]
            if item.kind == "t":
                (result.lost if item.category == "address" else result.unsure).append(item)
            elif in_other_units or not _may_be_reworded(item, values, translation):
                result.lost.append(item)
            elif not item.is_small and not _has_all_parts(item, numbers, translation):
                result.unsure.append(item)
    stated = {item.value for item in items}
    if extra := [item for item in numbers if item.value not in stated and not item.is_small]:
        values = _values(text, source, finder.numbers(text, source, target))
        for item in extra:
            is_other_currency = item.category == "money" and not currencies.is_mentioned(item.unit, text.lower())
            is_already_lost = any(item.amount == lost.amount for lost in result.lost)
            if (is_other_currency or not any(reading <= values for reading in _readings(item))) and not is_already_lost:
                result.invented.append(item)
            elif item.category in ("date", "time", "percent") and not result.unsure:
                result.unsure.append(item)
    return result


def _is_present(item: Item, numbers: list[Item], translation: str) -> bool:
    if item.kind == "t":
        return item.rendering.lower() in translation.lower()
    if any(other.amount == item.amount and item.unit in ("", other.unit) for other in numbers):
        return True
    # The target language's rules cannot read back every rendering: `500 pounds`, `third quarter`.
    is_wordy = re.search(r"[^\d.,:%/-]", item.rendering) and item.category not in ("number", "range")
    return bool(is_wordy and re.search(rf"(?<![\d.,-]){re.escape(item.rendering)}(?!\d)", translation, re.IGNORECASE))


def _may_be_reworded(item: Item, values: set[Decimal], translation: str) -> bool:
    """Whether some reading of the item is in `values`. These always hold 1, so 24 hours need a word like `day`."""
    is_a_period = item.unit not in _CONVERSIONS or _PERIOD.search(translation)
    return any(reading <= values and (reading != {1} or is_a_period) for reading in _readings(item))


def _has_all_parts(item: Item, numbers: list[Item], translation: str) -> bool:
    """Whether its parts are all there, if not together: `30 more days`, `300 or 400`."""
    if item.category not in ("duration", "range") or not {*item.amount.split("~")} <= {i.amount for i in numbers}:
        return False
    unit = quantities.UNITS.get(item.unit)
    return not unit or bool(re.search(f"{unit[1]}|{unit[3]}", translation))


def _readings(item: Item) -> list[set[Decimal]]:
    """Sets of values, any one of which could be this item said another way."""
    parts = [Decimal(part) for part in re.findall(r"(?:(?<![^~])-)?\d+(?:\.\d+)?", item.amount)]
    first, last = parts[0], parts[-1]
    readings = [set(parts) - {Decimal(0)} if item.category in ("date", "time") else set(parts)]
    if item.category == "time":
        minutes = {Decimal("0.5") if last == 30 else last} if last else set()
        readings += [
            {hour} | rest for hour in (first, first + 12) for rest in (minutes, {last}, set()) if rest or not last
        ]
        readings += [{hour * 100 + last} for hour in (first, first + 12)]
    elif item.category == "fraction" and last:
        readings += [{first / last}, {100 * first / last}, {last} if first == 1 else set(parts)]
    elif item.category == "percent":
        readings += [{first / 100}] if first < 100 else []
    elif item.value.endswith("0s"):
        readings += [{first % 100}]
    elif item.value.endswith("c"):
        readings += [{100 * first - 100}]
    elif item.unit in _CONVERSIONS:
        readings += [{first * times / over} for times, over in _CONVERSIONS[item.unit]]
    # 两年半 is 2.5 years. The rules read every sound way to say 2.5%, so a stray 两 and 半 are no such reading.
    if len(parts) == 1 and first % 1 == Decimal("0.5") and item.category != "percent":
        readings += [{first // 1, Decimal("0.5")}]
    return readings


def _values(text: str, language: str, items: list[Item]) -> set[Decimal]:
    text = finder.folded(text)
    values = {Decimal(1), *(chinese if language == "zh" else english).mentioned(text)}
    values |= {
        value for item in items for reading in _readings(item) for value in reading if item.category != "duration"
    }
    values |= {Decimal(digits) for digits in re.findall(r"(?<=[a-z])-?(\d{1,18})", text)}
    if language == "en":
        values |= {Decimal(dates.month_number(month)) for month in re.findall(rf"\b{dates.MONTH}", text)}
    else:
        values |= {
            Decimal(century + year)
            for said in re.findall(rf"([\d{chinese.DIGIT}]{{2}}) ?年", text)
            for year in [chinese.whole(said)]
            for century in (1900, 2000)
        }
    return values | {-value for value in values} if _NEGATIVE.search(text) else values
