"""Applies the rules in order, each to what the earlier ones left."""

import re
import string

from workstation.translation.rare_items import chinese, dates, english, fractions, names, quantities, times
from workstation.translation.rare_items.item import BLANK, Item, blanked, overlaps

_NARROW = str.maketrans("０１２３４５６７８９％．＄／", "0123456789%.$/")
_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_DOMAIN = "(?:com|org|net|edu|gov|cn|io|ai|uk|de|int)(?:\\.[a-z]{2}(?![a-z]))?"
_ADDRESS = re.compile(
    r"(?:https?://|www\.)[!-~]*[A-Za-z0-9/]|(?<![A-Za-z0-9._+-])[A-Za-z0-9._+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
    rf"|(?<![A-Za-z0-9.-])(?:[A-Za-z0-9-]+\.)+{_DOMAIN}(?![A-Za-z0-9])(?:/[!-~]*[A-Za-z0-9/])?"
    rf"|(?<![A-Za-z0-9])(?:[A-Za-z0-9]+ dot ){{1,4}}{_DOMAIN}\b"
)
_DIALLED = r"(?<![\d.-])(?:\d+(?:\.\d+){2,}|\+?\d+(?:-\d+){2,}|0\d{2,3}-\d{7,8}|\d{19,})(?![\d-])"
_CODES = {
    "zh": re.compile(
        rf"{_DIALLED}|(?<![\d.])(?!(?:RMB|USD|EUR|CNY) ?\d)(?<![A-Za-z])(?:\d+(?:[.,]\d+){{0,4}})?"
        r"[A-Za-z][A-Za-z0-9]*+(?:[-_.'/ ][A-Za-z][A-Za-z0-9]*|[-.]\d+[A-Za-z]*)*+[+#]*(?!\$)"
    ),
    "en": re.compile(
        rf"{_DIALLED}|(?i:covid[ -]nineteen)|\b(?!(?i:rmb|usd|eur|cny)\d|[kcm]?m[23]\b)(?:[A-Za-z]+\d"
        r"|[A-Z]+(?:-[A-Z][A-Za-z]*)*-\d|(?<![$€£¥.,])\d+[A-Z])"
        r"[A-Za-z0-9]*(?:[-.][A-Z0-9][A-Za-z0-9]*(?<![a-z]{3}))*\b"
    ),
}
_HINTS = {"zh": re.compile(rf"[\d{chinese.NUMERAL}]"), "en": english.HINT}


def find(text: str, source: str, target: str, small: bool = False) -> list[Item]:
    """The rare items of `text`, in order; with `small`, also counts up to ten. Languages without rules have none."""
    if source not in _CODES or target not in _CODES:
        return []
    items = _scan(text, source)
    items += names.items(blanked(text, [item.span for item in items if not item.is_small]), source)
    name_spans = [item.span for item in items if item.category == "name"]
    items = [i for i in items if not i.is_small or (small and not overlaps(i.span, name_spans))]
    if source == target:
        items = [
            Item(i.start, i.end, i.kind, i.value, text[i.start : i.end], i.category) for i in items if not i.is_small
        ]
    return sorted(items, key=lambda item: item.start)


def numbers(text: str, source: str, target: str) -> list[Item]:
    if source not in _CODES or target not in _CODES:
        return []
    return [item for item in _scan(text, source) if item.kind == "n"]


def folded(text: str) -> str:
    """In lower case and with half-width digits. Every character keeps its index."""
    text = re.sub(r"(?<=\d)：(?=\d\d)", ":", text.translate(_NARROW))
    return text.translate(_LOWER)


def _scan(text: str, source: str) -> list[Item]:
    target = "en" if source == "zh" else "zh"
    text = text.translate(_NARROW)
    items = []
    if "." in text[:-1] or "/" in text or " dot " in text:
        items = [_verbatim(match, "address") for match in _ADDRESS.finditer(text)]
    lower = blanked(folded(text), [item.span for item in items])
    has_numbers = _HINTS[source].search(lower)
    if has_numbers:
        if source == "zh":
            lower = chinese.IDIOMS.sub(lambda idiom: BLANK * len(idiom[0]), lower)
        codes = [code.span() for code in _CODES[source].finditer(text) if re.search(r"^(?!Q\d$)[A-Za-z].*\d", code[0])]
        for rule in (*dates.RULES[source], *times.RULES[source], *fractions.RULES[source]):
            if new := [i for i in rule.items(lower) if not any(first <= i.start < last for first, last in codes)]:
                items += new
                lower = blanked(lower, [item.span for item in new])
    new = [_verbatim(match, "code") for match in _CODES[source].finditer(blanked(text, [item.span for item in items]))]
    items += new
    return (
        items + quantities.items(blanked(lower, [item.span for item in new]), source, target) if has_numbers else items
    )


def _verbatim(match: re.Match[str], category: str) -> Item:
    words = re.sub("(?i)^covid.nineteen$", "COVID-19", match[0])
    words = words.replace(" dot ", ".") if category == "address" else words
    return Item(*match.span(), "t", words, words, category)
