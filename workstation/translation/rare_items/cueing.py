"""Rare items as an interpreter wants them at a glance."""

import re
from decimal import Decimal
from typing import NamedTuple

from workstation.text import languages
from workstation.translation.rare_items import finder, numerals
from workstation.translation.rare_items.item import Item, cores

# Measures that are left to the model in a translation, but that a number is no use without.
_MEASURES = (
    ("平方公里|平方千米", "square kilometers"),
    ("平方米|平米", "square meters"),
    ("立方米", "cubic meters"),
    ("千瓦时", "kilowatt-hours"),
    ("千瓦", "kilowatts"),
    ("公里|千米", "kilometers"),
    ("公斤|千克", "kilograms"),
    ("厘米", "centimeters"),
    ("毫米", "millimeters"),
    ("毫克", "milligrams"),
    ("毫升", "milliliters"),
    ("英里", "miles"),
    ("英尺", "feet"),
    ("公顷", "hectares"),
    ("摄氏度", "degrees Celsius"),
    ("米", "meters"),
    ("克", "grams"),
    ("吨", "tons"),
    ("度", "degrees"),
    ("桶", "barrels"),
    ("岁", "years old"),
    ("年", "years"),
    ("倍", "times"),
    ("人次", "visits"),
    ("人|个人", "people"),
    ("例", "cases"),
)
_MEASURE = {
    "zh": re.compile(" ?(?:" + "|".join(f"({zh})" for zh, _ in _MEASURES) + ")"),
    "en": re.compile(" (?:" + "|".join(f"({en.replace('ters', 't(?:er|re)s')})" for _, en in _MEASURES) + r")\b"),
}


class ItemCue(NamedTuple):
    start: int
    end: int
    category: str  # as for an item
    source: str  # with a spelled number in digits: 3.5亿美元
    target: str  # 350 million US dollars


def cues(text: str, source: str, target: str) -> list[ItemCue]:
    """The text's rare items, in order, without lower-case English words that a Chinese speaker borrowed."""
    simplified = languages.in_script(text, source, "simplified")
    text = text if len(text) == len(simplified) else simplified
    item_cues = []
    for item in finder.find(simplified, source, target):
        if item.category == "code" and (item.rendering.isalpha() or " " in item.rendering) and item.rendering.islower():
            continue
        end, rendering = item.end, item.rendering
        if item.category in ("number", "range") and (measure := _MEASURE[source].match(simplified, end)):
            zh, en = _MEASURES[(measure.lastindex or 0) - 1]
            end, rendering = measure.end(), rendering + (f" {en}" if target == "en" else zh.partition("|")[0])
        item_cues.append(
            ItemCue(item.start, end, item.category, _in_digits(text, item, source) + text[item.end : end], rendering)
        )
    return item_cues


def _in_digits(text: str, item: Item, language: str) -> str:
    said = text[item.start : item.end]
    if re.search(r"\d", said) or not re.fullmatch(r"-?[\d.]+", item.amount) or "off" in item.rendering:
        return said
    if item.category == "percent":
        return item.rendering
    core = next(iter(cores([item])), None)
    if item.category not in ("number", "money", "points", "duration") or not core or "more" in core.rendering:
        return said
    if core is item and item.category != "number":  # the unit cannot be told from the number
        return said
    digits = core.rendering if core.rendering.isdecimal() else numerals.written(Decimal(item.amount), language)
    return text[item.start : core.start] + digits + text[core.end : item.end]
