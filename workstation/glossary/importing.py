"""From tables to entries."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from workstation.base.errors import WorkstationError
from workstation.glossary import cells, headings, reading
from workstation.glossary.cells import has_han
from workstation.glossary.entry import LANGUAGES, Entry
from workstation.glossary.files import columns
from workstation.glossary.files.columns import Layout
from workstation.glossary.headings import SKIP
from workstation.glossary.table import Progress, Table, quietly

EXPORTED_COLUMNS = 4  # an export opens with so many of `cells.HEADINGS`, and each of its rows is taken as it is
_FIELDS = dict(zip(cells.HEADINGS, Entry._fields, strict=True))
_ENUMERATED = re.compile(r"\s*(?:[(（]\d{1,6}[)）]|\d{1,6}(?:[、)）]|[.．](?!\d))|[•·●▪]|[-*](?=\s))\s*")
_is_blank = re.compile(r"[-–—/\s]*").fullmatch
_is_lost = re.compile(r"\?\?|^\s*\?\s*$|\ufffd").search  # what an encoding without Chinese makes of it


class Skipped(NamedTuple):
    place: str
    text: str
    reason: str


@dataclass
class ImportPreview:
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    mappings: list[str] = field(default_factory=list)


def read(
    path: Path, roles: Sequence[str] = (), only: Sequence[int] = (), progress: Progress = quietly
) -> ImportPreview:
    tables = reading.tables(path, progress)
    with reading.naming(path):
        return entries(tables, layouts(tables, roles, only))


def layouts(tables: Sequence[Table], roles: Sequence[str] = (), only: Sequence[int] = ()) -> list[Layout]:
    """`roles` names the columns, and `only` the tables, from 1. Beside a bilingual table, others are left out."""
    if unknown := [role for role in roles if role not in headings.ROLES]:
        raise WorkstationError(
            "A column is one of {names}; not '{unknown}'.", names=", ".join(headings.ROLES), unknown=unknown[0]
        )
    if beyond := [number for number in only if not 0 < number <= len(tables)]:
        raise WorkstationError("There is no table {beyond}; it has {count}.", beyond=beyond[0], count=len(tables))
    found = [columns.layout(table) for table in tables]
    bilingual = any(layout.is_bilingual and not table.is_hidden for table, layout in zip(tables, found, strict=True))
    for number, (table, layout) in enumerate(zip(tables, found, strict=True), 1):
        is_aside = table.is_hidden or (bilingual and not layout.is_bilingual and not layout.headings)
        if number not in only if only else is_aside:
            layout.roles, layout.doubt = [SKIP] * len(layout.roles), ""
        elif roles:
            layout.roles, layout.doubt = [*roles, *[SKIP] * len(layout.roles)][: len(layout.roles)], ""
    return found


def entries(tables: Sequence[Table], found: Sequence[Layout]) -> ImportPreview:
    result = ImportPreview()
    for table, layout in zip(tables, found, strict=True):
        name = f"{table.name}: " * (len(tables) > 1)
        if set(layout.roles).isdisjoint(LANGUAGES):
            result.notices.append(
                f"{name}Left out, as {'it is hidden' if table.is_hidden else 'no column holds terms'}."
            )
            continue
        check_encoding(table, layout)
        if layout.doubt:
            raise WorkstationError(
                "{name}{doubt} Add headings zh and en, or give --columns, such as {layout}.",
                name=name,
                doubt=layout.doubt,
                layout=layout,
            )
        result.notices += [name + table.notice] * bool(table.notice)
        result.mappings += [f"{name}Columns read as {layout}, from row {layout.start + 1}."] * (not table.is_termbase)
        for roles in blocks(layout.roles):
            _read_block(table, layout, roles, result, f"{table.name}, " * (len(tables) > 1))
    if not result.entries:
        cause = f"{result.skipped[0].place}: {result.skipped[0].reason}" if result.skipped else ""
        notices = " ".join(table.notice for table in tables)
        raise WorkstationError(f"No terms were found. {cause or notices}".strip())
    return result


def check_encoding(table: Table, layout: Layout) -> None:
    rows = [row for row in table.rows[layout.start : layout.start + 200] if any(row)]
    if 2 * sum(any(map(_is_lost, row)) for row in rows) > len(rows):
        raise WorkstationError("Its Chinese was saved as question marks. Save the original as XLSX or 'CSV UTF-8'.")


def blocks(roles: list[str]) -> Iterator[dict[str, list[int]]]:
    """The columns of each role, for each of the lists that stand side by side."""
    terms = [at for at, role in enumerate(roles) if role in LANGUAGES]
    alternates = len(terms) % 2 == 0 and all(roles[a] != roles[b] for a, b in zip(terms[::2], terms[1::2], strict=True))
    edges = [0, *(terms[2::2] if alternates else []), len(roles)]
    for start, end in pairwise(edges):
        yield {role: [at for at in range(start, end) if roles[at] == role] for role in roles[start:end] if role != SKIP}


def _read_block(table: Table, layout: Layout, roles: dict[str, list[int]], result: ImportPreview, place: str) -> None:
    rows = table.rows[layout.start :]
    is_exact = tuple(layout.headings[:EXPORTED_COLUMNS]) == cells.HEADINGS[:EXPORTED_COLUMNS]
    zh_cells, en_cells = (_column(rows, roles.get(code, [])) for code in LANGUAGES)
    if not is_exact:
        zh_cells, en_cells = _without_numbers(zh_cells), _without_numbers(en_cells)
    details = {_FIELDS[role]: _column(rows, found) for role, found in roles.items() if role not in LANGUAGES}
    details = {name: texts for name, texts in details.items() if any(texts)}
    detailed = list(map(any, zip(*details.values(), strict=True))) or [False] * len(rows)
    is_list = (
        sum(map(all, zip(zh_cells, en_cells, strict=True))) < sum(map(any, zip(zh_cells, en_cells, strict=True))) / 3
    )
    split = (lambda cell: [cells.line(cell)] if cell else []) if table.is_termbase else cells.split
    named = [cells.line(_column([layout.headings], roles.get(code, []))[0]) for code in LANGUAGES]
    for at, (zh_cell, en_cell) in enumerate(zip(zh_cells, en_cells, strict=True)):
        zh, en = split(zh_cell), split(en_cell)
        try:
            if not is_exact:
                zh, en = _sorted_out(zh, en, named, layout.is_bilingual)
            if not zh and not en:
                continue
            fields = {name: cells.value(name, t[at]) for name, t in details.items() if t[at]} if detailed[at] else {}
            if not (zh and en) and not (is_exact or is_list or fields.get("keep")):
                raise WorkstationError("It has no translation, or is a title.")
            if layout.is_bilingual or is_exact:
                result.entries.append(_entry(zh, en, fields))
            else:  # the synonyms of a word list may be in either language
                words = zh + en
                result.entries.append(_entry([*filter(has_han, words)], [w for w in words if not has_han(w)], fields))
        except WorkstationError as error:
            text = cells.line(" = ".join(filter(None, (zh_cell[:60], en_cell[:60]))))
            number = f"entry {at + 1}" if table.is_termbase else f"row {layout.start + at + 1}"
            result.skipped.append(Skipped(place + number, text, str(error)))


def _column(rows: list[list[str]], places: list[int]) -> list[str]:
    found = [[row[at] if at < len(row) else "" for row in rows] for at in places] or [[""] * len(rows)]
    return found[0] if len(found) == 1 else ["\n".join(filter(None, texts)) for texts in zip(*found, strict=True)]


def _without_numbers(texts: list[str]) -> list[str]:
    sample = [text for text in texts[:200] if text.strip()]
    if sum(bool(_ENUMERATED.match(text)) for text in sample) <= max(1, 0.6 * len(sample)):
        return texts
    return [text[found.end() :] if (found := _ENUMERATED.match(text)) else text for text in texts]


def _sorted_out(zh: list[str], en: list[str], named: list[str], is_bilingual: bool) -> tuple[list[str], list[str]]:
    """A row's terms, without dashes for "none", the right way round, and empty if it repeats the headings."""
    if zh and _is_blank(zh[0]):
        zh = zh[1:]
    if en and _is_blank(en[0]):
        en = en[1:]
    if zh and en and ([zh[0], en[0]] == named or headings.repeats(zh[0], en[0])):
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
