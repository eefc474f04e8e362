"""Corrects the units and prepositions that a model guessed around a placeholder."""

import re

from workstation.translation.rare_items import currencies
from workstation.translation.rare_items.item import Item

_SCALE = re.compile(r" (?:thousand|[mb]illion|trillion)\b| ?[万亿]+")
_BARE = re.compile(r"(?:more than )?[\d.,-]+(?:[万亿]+| [a-z]+illion)?|[a-z]+")
_UNITS = {
    "zh": re.compile(
        " ?(?:个?百分点|个基点|个?小时|分钟|世纪|年代|季度|[%岁秒]|年"
        "(?![轻龄度期后前间内来底初末均中])|日(?![本常益前子志程报语元])"
        "|[月号点分](?![\\w]))"
    ),
    "en": re.compile(
        r"(?:s|th|st|nd|rd)\b| ?%| (?:percent|o'clock|[ap]\.?m\b\.?|(?:year|hour|minute|second|point)s?\b)"
    ),
}
_PLACE = re.compile(r"\b(?:[Ii]n|[Oo]n|[Aa]t)(?: the)? $")
_PREPOSITION = re.compile(r"(?i)\b(?:in|of|since|during|from|to|by|for|until|before|after|between) $")
_NEEDS_NO_AT = re.compile(r"(?i)(?:\b(?:at|is|was|be|and|or|around|about|till|now|already|almost|the|an?)|'s|^|\W) ?$")


def fitted(left: str, item: Item, right: str, text: str, target: str) -> tuple[str, str]:
    """The words on either side of an item, without a unit that its rendering repeats or the source `text` lacks."""
    if item.kind != "n" or target not in _UNITS:
        return left, right
    right = right[scale.end() :] if (scale := _SCALE.match(right)) else right
    sign = currencies.BEFORE.search(left[-8:].lower())
    if sign and (item.unit or not currencies.is_mentioned(sign.lastgroup or "", text.lower())):
        left = left[: -len(sign[0])]
    name = currencies.AFTER[target].match(right.lower())
    if name and (item.unit or not currencies.is_mentioned(name.lastgroup or "", text.lower())):
        right = right[name.end() :]
    if _BARE.fullmatch(item.rendering) or item.category in ("range", "ordinal"):
        return left.removesuffix("第") if item.category == "ordinal" else left, right
    right = right[unit.end() :] if (unit := _UNITS[target].match(right)) else right
    if target == "zh":
        is_share = item.category in ("fraction", "percent")
        return left, re.sub("^[名个](?![单字称人体])", "的", right) if is_share else right
    if item.category == "fraction" and re.search(r"分之\w+?的", text) and re.match(r" (?!of\b)\w", right):
        return re.sub(r"\b[Tt]he $", "", left), f" of{right}"
    if item.category in ("date", "time"):
        left = _with_preposition("in " if not left.strip() and right.startswith(",") else left, item)
    return left, right


def _with_preposition(left: str, item: Item) -> str:
    word = "at" if item.category == "time" else "on" if re.fullmatch(r"\d+-\d+-[1-9]\d*", item.value) else "in"
    left = _PLACE.sub(lambda old: f"{word if old[0].islower() else word.title()} ", left)
    if _PREPOSITION.search(left):
        return f"{left}the " if re.search("[qsc]", item.amount) else left  # a quarter, a decade or a century
    return f"{left}at " if word == "at" and left.endswith(" ") and not _NEEDS_NO_AT.search(left.rstrip()) else left
