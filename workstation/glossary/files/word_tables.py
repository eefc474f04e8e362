"""The tables of a Word document, streamed: python-docx takes minutes over a long one."""

import zipfile
from pathlib import Path
from typing import Any

from lxml import etree

from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.glossary.files import delimited
from workstation.glossary.files.table import MAX_COLUMNS, Table, check_rows

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TABLE, _ROW, _CELL, _PARAGRAPH, _TEXT = (_W + name for name in ("tbl", "tr", "tc", "p", "t"))
_SPAN, _MERGE, _BEFORE = (_W + name for name in ("gridSpan", "vMerge", "gridBefore"))
_CHARACTERS = {_PARAGRAPH: "\n", _W + "br": "\n", _W + "cr": "\n", _W + "noBreakHyphen": "-", _W + "ptab": "\t"}
# Pinyin above characters, moved text at its old place, and the second copy of a text box.
_NOT_TEXT = (_W + "rt", _W + "moveFrom", "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")
_TAB, _TAB_STOPS = _W + "tab", _W + "tabs"
_OF_INTEREST = (_CELL, _TEXT, _TAB, _SPAN, _MERGE, _BEFORE, *_CHARACTERS)


def read(path: Path, part: str, progress: Progress) -> list[Table]:
    """The paragraphs count as a table too, if there is no other table or they are "term = translation" lines."""
    rows_by_table: dict[Any, list[list[str]]] = {}
    with zipfile.ZipFile(path) as archive, archive.open(part) as file:
        size = archive.getinfo(part).file_size
        events = etree.iterparse(file, tag=_ROW, resolve_entities=False)
        for count, (_, row) in enumerate(events, 1):
            if next(row.iterancestors(_NOT_TEXT[-1]), None) is None:
                rows = rows_by_table.setdefault(next(row.iterancestors(_TABLE), None), [])
                rows.append(_cells(row, rows[-1] if rows else []))
            row.clear()
            if count % 1000 == 0:
                check_rows(count)
                progress(file.tell(), size)
    tables = [Table(tr("Table {n}", n=number), rows) for number, rows in enumerate(rows_by_table.values(), 1)]
    lines = [line for line in _cells(events.root, [])[0].split("\n") if not tables or "=" in line or "＝" in line]
    if sum(map(bool, lines)) > bool(tables):  # one such line is a title
        tables.append(delimited.read("\n".join(lines)))
        tables[-1].name = tr("Paragraphs")
    return tables


def text(path: Path, part: str) -> str:
    """All the text of the document."""
    with zipfile.ZipFile(path) as archive, archive.open(part) as file:
        return "\n".join(_cells(etree.parse(file, etree.XMLParser(resolve_entities=False)).getroot(), [], False))


def _cells(row: Any, above: list[str], on_grid: bool = True) -> list[str]:
    etree.strip_elements(row, *_NOT_TEXT, _TAB_STOPS)
    pieces: list[str] = []
    cells = [] if on_grid else [pieces]
    for element in row.iter(_OF_INTEREST):
        if (tag := element.tag) == _TEXT:
            pieces.append(element.text or "")
        elif tag == _CELL:
            cells.append(pieces := [])
        elif tag in _CHARACTERS or tag == _TAB:
            pieces.append(_CHARACTERS.get(tag, "\t"))
        elif not on_grid:
            continue
        elif tag == _MERGE:
            pieces += above[len(cells) - 1 : len(cells)] if element.get(_W + "val") != "restart" else []
        elif (width := element.get(_W + "val", "")).isdecimal():
            cells += [[] for _ in range(min(int(width), MAX_COLUMNS) - (tag == _SPAN))]
    return ["".join(cell).strip() for cell in cells or [pieces]]
