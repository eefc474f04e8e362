"""Turns the rows of tables into glossary entries."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr, translatable
from workstation.base.progress import Progress, quietly
from workstation.glossary import cells
from workstation.glossary.cells import has_han
from workstation.glossary.entry import LANGUAGES, Entry
from workstation.glossary.files import columns, headings, reading
from workstation.glossary.files.columns import Layout
from workstation.glossary.files.headings import SKIP
from workstation.glossary.files.table import Table

EXPORTED_COLUMNS = 4  # a table that starts with this many of `cells.HEADINGS` is our own export, and is not cleaned up
_FIELDS = dict(zip(cells.HEADINGS, Entry._fields, strict=True))
_ENUMERATED = re.compile(r"\s*(?:[(（]\d{1,6}[)）]|\d{1,6}(?:[、)）]|[.．](?!\d))|[•·●▪]|[-*](?=\s))\s*")
_is_blank = re.compile(r"[-–—/\s]*").fullmatch
_is_lost = re.compile(r"\?\?|^\s*\?\s*$|\ufffd").search  # Chinese that was saved in an encoding that lacks it


class Skipped(NamedTuple):
    place: str
    text: str
    reason: str


@dataclass
class ImportResult:
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    mappings: list[str] = field(default_factory=list)


def read(path: Path, roles: Sequence[str] = (), only: Sequence[int] = (), progress: Progress = quietly) -> ImportResult:
    tables = reading.tables(path, progress)
    with reading.naming(path):
        return entries(tables, layouts(tables, roles, only))


def layouts(tables: Sequence[Table], roles: Sequence[str] = (), only: Sequence[int] = ()) -> list[Layout]:
    """The layout of each table. `roles` overrides the columns' roles, and `only` chooses tables, counted from 1.

    By default, hidden tables are skipped. So are one-language tables without headings, if another is bilingual.
    """
    if unknown := [role for role in roles if role not in headings.ROLES]:
        known = ", ".join(headings.ROLES)
        raise WorkstationError("A column is one of {roles}; not '{role}'.", roles=known, role=unknown[0])
    if beyond := [number for number in only if not 0 < number <= len(tables)]:
        raise WorkstationError("There is no table {number}; it has {count}.", number=beyond[0], count=len(tables))
    guesses = [columns.layout(table) for table in tables]
    bilingual = any(layout.is_bilingual and not table.is_hidden for table, layout in zip(tables, guesses, strict=True))
    for number, (table, layout) in enumerate(zip(tables, guesses, strict=True), 1):
        is_extra = table.is_hidden or (bilingual and not layout.is_bilingual and not layout.headings)
        if (only and number not in only) or (not only and is_extra):
            layout.roles, layout.doubt = [SKIP] * len(layout.roles), ""
        elif roles:
            layout.roles, layout.doubt = [*roles, *[SKIP] * len(layout.roles)][: len(layout.roles)], ""
    return guesses


def entries(tables: Sequence[Table], table_layouts: Sequence[Layout]) -> ImportResult:
    result = ImportResult()
    for table, layout in zip(tables, table_layouts, strict=True):
        prefix = f"{table.name}: " if len(tables) > 1 else ""
        if set(layout.roles).isdisjoint(LANGUAGES):
            notice = tr("Left out, as it is hidden.") if table.is_hidden else tr("Left out, as no column holds terms.")
            result.notices.append(prefix + notice)
            continue
        check_encoding(table, layout)
        if layout.doubt:
            message = translatable("{table}{doubt} Add headings zh and en, or give --columns, such as {roles}.")
            raise WorkstationError(message, table=prefix, doubt=layout.doubt, roles=layout)
        if table.notice:
            result.notices.append(prefix + table.notice)
        if not table.is_termbase:
            result.mappings.append(f"{prefix}Columns read as {layout}, from row {layout.start + 1}.")
        for roles in blocks(layout.roles):
            _read_block(table, layout, roles, result, f"{table.name}, " if len(tables) > 1 else "")
    if not result.entries:
        notices = " ".join(table.notice for table in tables).strip()
        if cause := f"{result.skipped[0].place}: {result.skipped[0].reason}" if result.skipped else notices:
            raise WorkstationError("No terms were found. {cause}", cause=cause)
        raise WorkstationError("No terms were found.")
    return result


def check_encoding(table: Table, layout: Layout) -> None:
    rows = [row for row in table.rows[layout.start : layout.start + 200] if any(row)]
    if 2 * sum(any(map(_is_lost, row)) for row in rows) > len(rows):
        raise WorkstationError("Its Chinese was saved as question marks. Save the original as XLSX or 'CSV UTF-8'.")


def blocks(roles: list[str]) -> Iterator[dict[str, list[int]]]:
    """A table may hold several lists side by side. Yields, for each list, the columns of each role."""
    terms = [i for i, role in enumerate(roles) if role in LANGUAGES]
    alternates = len(terms) % 2 == 0 and all(roles[a] != roles[b] for a, b in zip(terms[::2], terms[1::2], strict=True))
    edges = [0, *(terms[2::2] if alternates else []), len(roles)]
    for start, end in pairwise(edges):
        yield {role: [i for i in range(start, end) if roles[i] == role] for role in roles[start:end] if role != SKIP}


def _read_block(table: Table, layout: Layout, roles: dict[str, list[int]], result: ImportResult, place: str) -> None:
    rows = table.rows[layout.start :]
    is_export = tuple(layout.headings[:EXPORTED_COLUMNS]) == cells.HEADINGS[:EXPORTED_COLUMNS]
    zh_cells, en_cells = (_column(rows, roles.get(code, [])) for code in LANGUAGES)
    if not is_export:
        zh_cells, en_cells = _without_numbers(zh_cells), _without_numbers(en_cells)
    details = {_FIELDS[role]: _column(rows, indexes) for role, indexes in roles.items() if role not in LANGUAGES}
    details = {name: texts for name, texts in details.items() if any(texts)}
    detailed = list(map(any, zip(*details.values(), strict=True))) or [False] * len(rows)
    pairs = list(zip(zh_cells, en_cells, strict=True))
    is_list = sum(map(all, pairs)) < sum(map(any, pairs)) / 3
    split = (lambda cell: [cells.line(cell)] if cell else []) if table.is_termbase else cells.split
    titles = [cells.line(_column([layout.headings], roles.get(code, []))[0]) for code in LANGUAGES]
    for i, (zh_cell, en_cell) in enumerate(pairs):
        zh, en = split(zh_cell), split(en_cell)
        try:
            if not is_export:
                zh, en = _cleaned(zh, en, titles, layout.is_bilingual)
            if not zh and not en:
                continue
            fields = {name: cells.value(name, t[i]) for name, t in details.items() if t[i]} if detailed[i] else {}
            if not (zh and en) and not (is_export or is_list or fields.get("keep")):
                raise WorkstationError("It has no translation, or is a title.")
            if layout.is_bilingual or is_export:
                result.entries.append(_entry(zh, en, fields))
            else:  # the synonyms of a word list may be in either language
                words = zh + en
                result.entries.append(_entry([*filter(has_han, words)], [w for w in words if not has_han(w)], fields))
        except WorkstationError as error:
            text = cells.line(" = ".join(filter(None, (zh_cell[:60], en_cell[:60]))))
            number = tr("entry {n}", n=i + 1) if table.is_termbase else tr("row {n}", n=layout.start + i + 1)
            result.skipped.append(Skipped(place + number, text, str(error)))


def _column(rows: list[list[str]], indexes: list[int]) -> list[str]:
    parts = [[row[i] if i < len(row) else "" for row in rows] for i in indexes] or [[""] * len(rows)]
    return parts[0] if len(parts) == 1 else ["\n".join(filter(None, texts)) for texts in zip(*parts, strict=True)]


def _without_numbers(texts: list[str]) -> list[str]:
    sample = [text for text in texts[:200] if text.strip()]
    if sum(bool(_ENUMERATED.match(text)) for text in sample) <= max(1, 0.6 * len(sample)):
        return texts
    return [text[number.end() :] if (number := _ENUMERATED.match(text)) else text for text in texts]


def _cleaned(zh: list[str], en: list[str], titles: list[str], is_bilingual: bool) -> tuple[list[str], list[str]]:
    """A row's terms without dashes for "none", and swapped if in the wrong columns. Empty for repeated headings."""
    if zh and _is_blank(zh[0]):
        zh = zh[1:]
    if en and _is_blank(en[0]):
        en = en[1:]
    if zh and en and ([zh[0], en[0]] == titles or headings.repeats(zh[0], en[0])):
        return [], []
    if is_bilingual and en and not en[0].isascii() and has_han(en[0]):
        if zh and not has_han(zh[0]):
            return en, zh
        if not re.search("[A-Za-z]", en[0]):
            raise WorkstationError("It has no English.")
    return zh, en


def _entry(zh: list[str], en: list[str], fields: dict[str, Any]) -> Entry:
    if not fields and len(zh) == len(en) == 1 and len(zh[0]) + len(en[0]) <= cells.LONGEST_TERM:
        return Entry(zh[0], en[0])
    for code, terms in (("zh", zh), ("en", en)):
        fields[f"{code}_aliases"] = (*terms, *fields.get(f"{code}_aliases", ()))  # `tidied` prefers the first
    return cells.tidied(Entry(**fields))
