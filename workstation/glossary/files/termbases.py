"""TBX (versions 2 and 3), MultiTerm XML and TMX, streamed."""

import functools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr, translatable
from workstation.base.progress import Progress
from workstation.glossary import cells
from workstation.glossary.files.table import MAX_XML_BYTES, Table, check_bytes, check_rows

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
OWN_FIELD = "[workstation:{}] "  # the prefix of a note that stores a field which TBX lacks
_CONCEPTS = ("termEntry", "conceptEntry", "conceptGrp", "tu", "entry")
_LANGUAGES = {"langSet", "langSec", "language", "tuv"}
_TERMS = {"term", "seg"}
_PROPERTIES = ("termNote", "descrip", "note", "definition", "administrativeStatus", "usageStatus", "termStatus")
_WANTED = [f"{{*}}{name}" for name in (*_LANGUAGES, *_TERMS, *_PROPERTIES, "admin")]
_FORMATTING = [f"{{*}}{name}" for name in ("bpt", "ept", "it", "ph", "ut")]  # they hold the original's markup
_OWN = re.compile(r"\[workstation:(\w+)\] (.*)", re.DOTALL)
_MISSING = {  # by whether it has Chinese, and whether it has English
    (False, True): translatable("It has no Chinese."),
    (True, False): translatable("It has no English."),
    (False, False): translatable("It has no Chinese or English."),
}
_PREFERRED, _ADMITTED, _FORBIDDEN = range(3)
_STATUSES = {
    _FORBIDDEN: re.compile(r"(?i)deprecat|supersed|forbid|obsolete|not.?recommend|do.?not.?use|reject|禁用|弃用|废弃"),
    _PREFERRED: re.compile("(?i)prefer|首选|推荐"),
}


def read(path: Path, progress: Progress) -> Table:
    check_bytes(size := path.stat().st_size, MAX_XML_BYTES)
    rows, others = [list(cells.HEADINGS)], set[str]()
    with path.open("rb") as file:
        ends = [f"</{name}>".encode() for name in _CONCEPTS]
        chunks = (chunk.replace(b"\0", b"") for chunk in iter(lambda: file.read(2**22), b""))
        check_rows(sum(chunk.count(end) for chunk in chunks for end in ends))
        file.seek(0)
        file.seek(len(head := file.read(512)) - len(head.lstrip()))  # XML allows no blank line before its declaration
        for concept in _concepts(file):
            rows.append(_row(concept, others))
            if len(rows) % 1000 == 0:
                progress(file.tell(), size)
    if len(rows) == 1:
        raise WorkstationError("It is not TBX, MultiTerm XML or TMX, or has no entries. Save a table as XLSX or CSV.")
    has_zh, has_en = (any(row[side] for row in rows[1:]) for side in (0, 1))
    notices = [tr(_MISSING[has_zh, has_en])] if not (has_zh and has_en) else []
    if others:
        notices.append(tr("Left out: {languages}.", languages=", ".join(sorted(others))))
    return Table("", rows, is_termbase=True, notice=" ".join(notices))


def _concepts(file: Any) -> Iterator[Any]:
    for _, concept in etree.iterparse(file, tag=[f"{{*}}{name}" for name in _CONCEPTS], resolve_entities="internal"):
        yield concept
        concept.clear()
        while concept.getprevious() is not None:
            del concept.getparent()[0]


def _row(concept: Any, others: set[str]) -> list[str]:
    terms: list[list[Any]] = []  # status, whether in Traditional characters, language, text
    notes: list[str] = []
    own: dict[str, str] = {}
    language, is_traditional = "", False
    for element in concept.iter(_WANTED):
        name = _local(element.tag)
        if name in _LANGUAGES:
            tag = element.get(XML_LANG) or element.get("lang") or element.get("type", "")
            language, is_traditional = _language(tag)
            if language not in ("zh", "en"):
                others.add(language or tr("unnamed languages"))
        elif language not in ("zh", "en", ""):
            continue
        elif name in _TERMS:
            if language and (text := _text(element)):
                terms.append([_ADMITTED, is_traditional, language, text])
        elif (kind := _kind(name, element.get("type", ""))) == "status" and terms:
            text = _text(element)
            terms[-1][0] = next((status for status, words in _STATUSES.items() if words.search(text)), terms[-1][0])
        elif kind == "note":
            if field := _OWN.match(text := _text(element)):
                own[field[1]] = field[2]
            else:
                notes.append(text)
    if len(terms) > 2:
        terms.sort(key=lambda term: (term[1], term[0]))
    zh, en = ([t[3] for t in terms if t[2] == code and t[0] != _FORBIDDEN] for code in ("zh", "en"))
    forbidden = [term[3] for term in terms if term[0] == _FORBIDDEN]
    row = [zh[0] if zh else "", en[0] if en else ""]
    row += [cells.join(list(map(cells.line, texts))) if texts else "" for texts in (zh[1:], en[1:], [], forbidden)]
    row += ["", "", "", "", " | ".join(dict.fromkeys(filter(None, notes)))[: cells.LONGEST_NOTE] if notes else ""]
    return [own.get(heading, cell) for heading, cell in zip(cells.HEADINGS, row, strict=True)] if own else row


def _text(element: Any) -> str:
    if not len(element):
        return (element.text or "").strip()
    etree.strip_elements(element, *_FORMATTING, with_tail=False)
    return "".join(element.itertext()).strip()


@functools.lru_cache(1000)
def _local(tag: str) -> str:
    return tag.rpartition("}")[2]


@functools.lru_cache(1000)
def _kind(name: str, type_: str) -> str:
    if re.search("(?i)status|usage$|normativeAuth|状态", type_ or name):
        return "status"
    is_note = name == "note" or re.fullmatch("(?i)definition|(annotated)?note|comment|定义|备注", type_ or name)
    return "note" if is_note else ""


@functools.lru_cache(1000)
def _language(tag: str) -> tuple[str, bool]:
    first = re.split("[-_ (]", tag.strip().lower())[0]
    codes = dict.fromkeys(("zho", "chi", "cmn", "chinese", "中文"), "zh") | dict.fromkeys(("eng", "english"), "en")
    return codes.get(first, first), bool(re.search("(?i)tw|hk|mo|hant|tradition", tag))
