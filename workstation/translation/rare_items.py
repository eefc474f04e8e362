"""Numbers, addresses and codes: found in the source, hidden behind tags, and translated by rule.

The method is the generalization of Liu, Song, Zhang and Huang (2020). The trainer and the translator
both find items here, so a model meets in use the tags that it met in training.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

import cn2an

from workstation import languages

Kind = Literal["n", "t"]  # a number, or any other term
TAGS_PER_KIND = 6
STARTER_TAG = "<{kind}{index}>"

_SCALES = {
    "zh": {"万亿": 10**12, "亿": 10**8, "千万": 10**7, "百万": 10**6, "万": 10**4, "千": 10**3},
    "en": {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 10**3},
}
_WRITTEN_SCALES = {"zh": ("万亿", "亿", "万"), "en": ("trillion", "billion", "million")}
_DIGITS = r"(?<![A-Za-z\d.:])(?>\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?+"
_ONES = "一二两三四五六七八九"
_NUMERAL = f"零〇{_ONES}十百千万亿"
_ADDRESS = (
    r"(?:https?://|www\.)[!-~]*[A-Za-z0-9/]|[A-Za-z0-9._+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
    r"|\d+(?:\.\d+){2,}"
)
_CLOCK = r"(?<![\d:])\d\d?(?::\d\d){1,2}(?!\d)"
# What Chinese says with a number and English with a word (3月, 第3, 90年代) is left to the model.
_NOT_A_COUNT = r"(?! ?(?:月|世纪|年代|分之|[点时几折成]|多[万亿]))"
_PATTERNS = {
    "zh": re.compile(
        rf"(?P<term>{_ADDRESS}|\d*[A-Za-z][A-Za-z0-9]*(?:[-_.'/ ][A-Za-z][A-Za-z0-9]*|[-.]\d+)*[+#]*)"
        rf"|(?P<clock>{_CLOCK})"
        rf"|(?P<year>[一二][零〇{_ONES}]{{3}})(?=年)"
        rf"|(?<![第几数之{_NUMERAL}])(?P<per>百分之)?"
        r"(?:(?P<mixed>(?<![\d.,])\d++(?:(?:[万亿千百]\d++)++[万亿千百]*+|百(?![万分])))"
        rf"|(?P<digits>{_DIGITS})(?: ?(?P<scale>{'|'.join(_SCALES['zh'])})(?!(?<=千)[米克瓦卡]))?+"
        r"(?P<cent> ?%)?+(?![A-Za-z\d])"
        rf"|(?P<spelled>(?:[{_ONES}]?十|[{_ONES}][百千万亿]|[零{_ONES}](?=点)|(?<=之)[{_ONES}])[{_NUMERAL}]*+"
        rf"(?:点[零{_ONES}]++(?![十分刻])[万亿]*+)?+))"
        rf"{_NOT_A_COUNT}"
    ),
    "en": re.compile(
        rf"(?P<term>{_ADDRESS}|\b(?:[A-Z][A-Za-z]*\d|[A-Z]+-\d|\d+[A-Z])[A-Za-z0-9]*\b)"
        rf"|(?P<clock>{_CLOCK})"
        rf"|(?P<digits>{_DIGITS})(?: (?P<scale>{'|'.join(_SCALES['en'])})\b)?+"
        r"(?P<cent> ?%| per ?cent\b)?+(?![A-Za-z])"
    ),
}


@dataclass(frozen=True)
class Item:
    start: int
    end: int
    kind: Kind
    value: str  # the same in either language
    rendering: str  # how the target language writes it


def find(text: str, source: str, target: str) -> list[Item]:
    """The rare items of `text`, in order. Languages without rules have none."""
    if source not in _PATTERNS or target not in _PATTERNS:
        return []
    return list(_items(text, source, target))


def _items(text: str, source: str, target: str) -> Iterator[Item]:
    for match in _PATTERNS[source].finditer(text):
        parts = match.groupdict()
        if parts["term"] or parts["clock"]:
            yield Item(*match.span(), "t" if parts["term"] else "n", match[0], match[0])
            continue
        written = parts["digits"] or _in_digits(parts["spelled"] or parts["mixed"] or parts["year"])
        if written is None:
            continue
        value = Decimal(written.replace(",", "")) * _SCALES[source].get(parts["scale"], 1)
        percent = "%" if parts["cent"] or parts.get("per") else ""
        if value <= 10 and "." not in written and not percent:
            continue  # models know these, and they are often an article or part of an idiom
        if parts.get("spelled") and not percent and languages.cuts_into_a_word(text, *match.span()):
            continue
        if parts["scale"] or (not parts["digits"] and value >= 10**4):
            written = _with_scale(value, target)
        yield Item(*match.span(), "n", f"{value.normalize():f}{percent}", written + percent)


def _in_digits(spelled: str) -> str | None:
    spelled = re.sub(r"\d+", lambda digits: cn2an.an2cn(digits[0][:16]), spelled)
    plain = spelled.rstrip("万亿") if "点" in spelled else spelled
    if re.search(f"[{_ONES}]{{2}}", plain.partition("点")[0]) and re.search("[十百千万亿]", plain):
        return None  # a rough range, such as 十五六
    try:
        value = Decimal(str(cn2an.cn2an(plain, "normal")))
    except (ValueError, KeyError):
        return None
    return f"{value * _SCALES['zh'].get(spelled[len(plain) :], 1):f}"


def _with_scale(value: Decimal, language: str) -> str:
    for word in _WRITTEN_SCALES[language]:
        count = (value / _SCALES[language][word]).normalize()
        if count >= 1 and count == round(count, 3):
            return f"{count:f}{' ' if language == 'en' else ''}{word}"
    return f"{value.normalize():,f}"


def number_tags(items: Iterable[Item], style: str, first: int = 0) -> dict[Item, str]:
    """A tag for each item, in a model's placeholder style. Items past the supply of tags get none."""
    used = {"n": 0, "t": 0}
    tags: dict[Item, str] = {}
    for item in items:
        if used[item.kind] < TAGS_PER_KIND:
            index = (first + used[item.kind]) % TAGS_PER_KIND + 1
            tags[item] = style.format(kind=item.kind, index=index, serial=len(tags) + 1)
            used[item.kind] += 1
    return tags


def replace_spans(text: str, spans: Sequence[tuple[int, int, str]]) -> str:
    for start, end, new in sorted(spans, reverse=True):
        text = text[:start] + new + text[end:]
    return text
