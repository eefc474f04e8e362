"""A model that saw only a stand-in guesses at the words around it. These are the guesses to undo."""

import re

from workstation.translation.rare_items import currencies
from workstation.translation.rare_items.item import Item

_UNITS = {
    "zh": re.compile(
        " ?(?:个?百分点|个基点|[%年月日号点时分秒]+(?![代度期后前间内来份半钟底初末均])|个?小时|分钟|世纪|年代|季度)"
    ),
    "en": re.compile(
        r"(?:s|th|st|nd|rd)\b| ?%| (?:percent|o'clock|[ap]\.?m\b\.?|(?:year|hour|minute|second|point)s?\b)"
    ),
}
_SCALE = re.compile(r" (?:thousand|[mb]illion|trillion)\b| ?[万亿]+")


def fitted(left: str, item: Item, right: str, text: str, target: str) -> tuple[str, str]:
    """The words on either side of an item from `text`, without a unit that it has already or never had."""
    if item.kind != "n" or target not in _UNITS:
        return left, right
    right = right[scale.end() :] if (scale := _SCALE.match(right)) else right
    says_its_unit = not re.fullmatch(r"[\d.,-]+(?:[万亿]+| [a-z]+illion)?", item.rendering) and item.category != "range"
    sign = currencies.BEFORE.search(left.lower(), max(0, len(left) - 8))
    if sign and (item.unit or not currencies.is_mentioned(sign.lastgroup or "", text.lower())):
        left = left[: sign.start()]
    name = currencies.AFTER[target].match(right.lower())
    if name and (item.unit or not currencies.is_mentioned(name.lastgroup or "", text.lower())):
        right = right[name.end() :]
    if says_its_unit and not item.rendering.startswith("more than") and (unit := _UNITS[target].match(right)):
        right = right[unit.end() :]
    if item.category == "ordinal":
        left = left.removesuffix("第")
    if target == "en" and item.category in ("date", "time") and says_its_unit:
        has_day = re.fullmatch(r"\d+-\d+-[1-9]\d*", item.value)
        word = "at" if item.category == "time" else "on" if has_day else "in"
        left = re.sub(
            r"\b(?:[Ii]n|[Oo]n|[Aa]t)(?: the)? $", lambda old: f"{word if old[0].islower() else word.title()} ", left
        )
        if re.search("[qsc]", item.value) and re.search(
            r"\b(?:[Ii]n|of|[Ss]ince|[Dd]uring|[Ff]rom|to|[Bb]y|for) $", left
        ):
            left += "the "
    return left, right
