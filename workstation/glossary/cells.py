"""An entry's fields as the text of table cells, and back."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from workstation.base.errors import WorkstationError
from workstation.glossary.entry import LANGUAGES, USES, Entry
from workstation.text.languages import HAN

LONGEST_TERM, LONGEST_NOTE = 300, 10_000  # characters
LISTS = ("zh_aliases", "en_aliases", "sounds_like", "forbidden")
HEADINGS = tuple("do_not_translate" if field == "keep" else field for field in Entry._fields)
has_han = re.compile(f"[{HAN}\U00020000-\U0003134f]").search

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff]"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_BREAKS = "\n\r\v\u2028\u2029"
_may_be_several = re.compile(f"[;；{_BREAKS}]").search
# A semicolon inside brackets belongs to its term, as in the translocation t(9;22).
_SYNONYM = re.compile(rf"(?:\\[;；]|[(（][^()（）{_BREAKS}]*[)）]|[^;；{_BREAKS}])+")
_YES = {"yes", "y", "true", "1", "x", "✓", "√", "是", "不翻译", "不译"}
_NO = {"", "no", "n", "false", "0", "-", "否"}
_LANGUAGE_NAMES = {"zh": "zh|cn|chinese|中文?|[汉漢][语語]?", "en": "en|english|英[文语語]?"}
_USE_NAMES = {"recognition": "识别", "translation": "翻译", "cues": "提示"}


def line(text: str) -> str:
    """`text` on one line, without the invisible characters that copying and pasting brings in."""
    if not text.isprintable():
        text = _SURROGATE.sub("\ufffd", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def split(cell: str) -> list[str]:
    """The synonyms in a cell."""
    if not _may_be_several(cell):
        return [cell] if (cell := line(cell)) else []
    return [text for part in _SYNONYM.findall(cell) if (text := line(re.sub(r"\\([;；])", r"\1", part)))]


def join(texts: Sequence[str]) -> str:
    """The inverse of `split`: one cell that holds all of `texts`."""
    plain = "; ".join(texts)
    if not _may_be_several(plain) or split(plain) == list(texts):
        return plain
    return "\n".join(re.sub("[;；]", r"\\\g<0>", text) for text in texts)


def written(entry: Entry) -> list[str]:
    """The entry as a row: one cell for each of `HEADINGS`."""
    uses = "" if entry.uses == USES else "; ".join(entry.uses) or "none"
    terms = [join([term]) for term in (entry.zh, entry.en)]
    lists = [join(texts) if texts else "" for texts in entry[2:6]]
    return [*terms, *lists, "yes" if entry.keep else "", entry.direction, uses, entry.pronunciation, entry.note]


def value(field: str, cell: str) -> Any:
    """Parse a cell as the value of one field of an entry."""
    if field in LISTS:
        return tuple(split(cell))
    text = line(cell)
    if field == "keep":
        if text.lower() not in _YES | _NO:
            raise WorkstationError("Do-not-translate is yes or no, not '{text}'.", text=text[:40])
        return text.lower() in _YES
    if field == "direction":
        return _direction(text)
    return _uses(text) if field == "uses" else text


def with_cell(entry: Entry, column: int, cell: str) -> Entry:
    field = Entry._fields[column]
    if field not in LANGUAGES:
        return entry._replace(**{field: value(field, cell)})
    term, *synonyms = split(cell) or [""]
    changes: dict[str, Any] = {field: term, f"{field}_aliases": (*synonyms, *entry.aliases(field))}
    return entry._replace(**changes)


def tidied(entry: Entry) -> Entry:
    """The form in which an entry is stored."""
    zh, en = _distinct([entry.zh, *entry.zh_aliases]), _distinct([entry.en, *entry.en_aliases])
    sounds_like, forbidden = _distinct(entry.sounds_like), _distinct(entry.forbidden)
    if not zh and not en:
        raise WorkstationError("An entry needs a Chinese or an English term.")
    if max(map(len, (*zh, *en, *sounds_like, *forbidden, entry.pronunciation))) > LONGEST_TERM:
        raise WorkstationError("A term is longer than the limit of {limit} characters.", limit=LONGEST_TERM)
    if len(entry.note) > LONGEST_NOTE:
        raise WorkstationError("A note is longer than the limit of {limit:,} characters.", limit=LONGEST_NOTE)
    return Entry(
        zh[0] if zh else "",
        en[0] if en else "",
        zh[1:],
        en[1:],
        sounds_like,
        tuple(sorted(forbidden, key=lambda text: not has_han(text))) if forbidden else (),
        entry.keep,
        _direction(entry.direction) if entry.direction else "",
        USES if entry.uses == USES else tuple(use for use in USES if use in entry.uses),
        line(entry.pronunciation),
        line(entry.note),
    )


def title(entry: Entry) -> str:
    return " = ".join(filter(None, entry[:2]))


def details(entry: Entry) -> str:
    """Every field but the preferred terms, on one line."""
    return " · ".join(
        f"{name}: {line(cell)}" for name, cell in zip(HEADINGS[2:], written(entry)[2:], strict=True) if cell
    )


def _distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(line, texts)))) if texts else ()


def _direction(text: str) -> str:
    if text.lower() in ("", "both", "both ways", "双向", "zh<->en", "en<->zh", "zh↔en", "en↔zh"):
        return ""
    for source, target in (("zh", "en"), ("en", "zh")):
        if re.fullmatch(rf"(?i)(?:{_LANGUAGE_NAMES[source]})(?:[-_ >→2译譯]|to)*(?:{_LANGUAGE_NAMES[target]})", text):
            return f"{source}-{target}"
    raise WorkstationError("A direction is zh-en, en-zh or both, not '{text}'.", text=text[:40])


def _uses(text: str) -> tuple[str, ...]:
    words = set(re.findall(r"\w+", text.lower()))
    if words - {"all", "none", "only", "and", *_USE_NAMES, *_USE_NAMES.values()}:
        raise WorkstationError("Uses are recognition, translation and cues, not '{text}'.", text=text[:40])
    return USES if words <= {"all"} else tuple(use for use in USES if words & {use, _USE_NAMES[use]})
