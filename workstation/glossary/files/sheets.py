"""The sheets of an XLSX, XLS or ODS file."""

import re
import zipfile
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from workstation.base.errors import WorkstationError
from workstation.glossary.files.table import MAX_COLUMNS, Table, check_rows, members

MAX_CELLS = 30 * 10**6  # in the rectangle that a sheet's filled cells span, which is read into memory whole


def read(path: Path, is_zip: bool) -> list[Table]:
    """`is_zip` comes from the first bytes. `zipfile` checks the last, where an XLS file may hold a zipped theme."""
    if is_zip:
        _check_extent(path)
    is_ods = is_zip and "content.xml" in members(path)  # calamine cannot list the merged cells of ODS
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            tables: list[Table] = []
            for about in book.sheets_metadata:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=not is_ods)
                check_rows(sheet.height + sum(len(table.rows) for table in tables))
                rows = _rows(sheet, [] if is_ods else sheet.merged_cell_ranges)
                tables.append(Table(about.name, rows, is_hidden=about.visible != SheetVisibleEnum.Visible))
            return [table for table in tables if table.rows]
    except PasswordError as error:
        raise WorkstationError("It is locked with a password. Save a copy without one.") from error
    except CalamineError as error:
        raise WorkstationError(
            "It is damaged, locked with a password, or of a kind such as .doc. Save it as DOCX, XLSX or CSV."
        ) from error


def _rows(sheet: CalamineSheet, merged: Any) -> list[list[str]]:
    values = sheet.to_python(skip_empty_area=False)
    rows = [[cell if isinstance(cell, str) else _text(cell) for cell in row[:MAX_COLUMNS]] for row in values]
    for (top, left), (bottom, _) in merged:  # one term beside several translations
        for row in rows[top + 1 : bottom + 1] if rows and left < len(rows[0]) else []:
            row[left] = rows[top][left]
    return rows


def _text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _check_extent(path: Path) -> None:
    """Refuse a sheet with a stray cell in a far corner: its whole rectangle would be loaded into memory."""
    with zipfile.ZipFile(path) as archive:
        for name in filter(re.compile(r"xl/worksheets/[^/]*\.xml").fullmatch, archive.namelist()):
            with archive.open(name) as sheet:
                stated = re.search(rb'<dimension ref="[A-Z]+\d+:[A-Z](\d+)"', sheet.read(4096))
            if stated and int(stated[1]) < 400_000:
                continue
            content = archive.read(name)
            last_row = re.match(
                rb'<c r="[A-Z]+(\d+)', content[content.rfind(b'<c r="', 0, content.rfind(b"</c>")) :][:30]
            )
            height = int(last_row[1]) if last_row else 0
            check_rows(height)
            far = set(re.findall(rb'<c r="([A-Z]{2,3})\d+"[^>]*(?<!/)>', content))
            widths = (sum((letter - 64) * 26**power for power, letter in enumerate(column[::-1])) for column in far)
            if height * max(widths, default=0) > MAX_CELLS:
                column = max(far, key=lambda letters: (len(letters), letters)).decode()
                raise WorkstationError(
                    "A sheet reaches to column {column} and row {row}. Clear the stray cells.",
                    column=column,
                    row=height,
                )
