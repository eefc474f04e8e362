"""A glossary as CSV, XLSX, DOCX or TBX, each of which imports again unchanged."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from xml.sax.saxutils import escape

from workstation.base.errors import WorkstationError
from workstation.export import tables, word
from workstation.export.drafts import drafting
from workstation.glossary import cells
from workstation.glossary.entry import LANGUAGES, Entry
from workstation.glossary.files import importing
from workstation.glossary.files.table import Table
from workstation.glossary.files.termbases import OWN_FIELD

_OWN_FIELDS = ("sounds_like", "do_not_translate", "direction", "uses", "pronunciation")
_is_formula = re.compile("'*[-=+@]").match


def write(name: str, entries: Sequence[Entry], path: Path, overwrite: bool = False) -> None:
    tables.check_ending(path, FORMATS)
    with drafting(path, overwrite) as draft:
        FORMATS[path.suffix.lower()](name, entries, draft)


def _table(entries: Sequence[Entry], min_columns: int = importing.EXPORTED_COLUMNS) -> list[list[str]]:
    """The headings and the rows. Columns after the first `min_columns` are left out if they are empty."""
    rows = list(map(cells.written, entries))
    used = [i for i in range(len(cells.HEADINGS)) if i < min_columns or any(row[i] for row in rows)]
    return [[row[i] for i in used] for row in (cells.HEADINGS, *rows)]


def _write_csv(name: str, entries: Sequence[Entry], path: Path) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the byte order mark
        rows = _table(entries)
        csv.writer(file).writerows(["'" + cell if _is_formula(cell) else cell for cell in row] for row in rows)


def _write_xlsx(name: str, entries: Sequence[Entry], path: Path) -> None:
    headings, *rows = _table(entries)
    for row in rows:  # an empty cell takes as long to write as any other
        while not row[-1]:
            row.pop()
    tables.write_sheet("Glossary", headings, rows, path)


def _write_docx(name: str, entries: Sequence[Entry], path: Path) -> None:
    table = [Table("", _table(entries, len(LANGUAGES)))]  # a page has no room for empty columns, unless they are needed
    try:
        is_enough = importing.entries(table, importing.layouts(table)).entries == list(entries)
    except WorkstationError:
        is_enough = False
    word.write_table(name, table[0].rows if is_enough else _table(entries), path)


def _write_tbx(name: str, entries: Sequence[Entry], path: Path) -> None:
    """TBX-Basic in version 2, which more tools read than version 3."""
    with path.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="UTF-8"?>\n<martif type="TBX-Basic" xml:lang="en">\n<martifHeader>')
        file.write(f"<fileDesc><titleStmt><title>{escape(name)}</title></titleStmt>")
        file.write("<sourceDesc><p>Interpreter Workstation</p></sourceDesc></fileDesc></martifHeader>\n<text><body>\n")
        for number, entry in enumerate(entries, 1):
            file.write(f'<termEntry id="c{number}">{"".join(_concept(entry))}</termEntry>\n')
        file.write("</body></text>\n</martif>\n")


def _concept(entry: Entry) -> Iterator[str]:
    for heading, cell in zip(cells.HEADINGS, cells.written(entry), strict=True):
        if cell and (heading in _OWN_FIELDS or heading == "note"):
            is_plain = heading == "note" and not cell.startswith("[")
            yield f"<note>{'' if is_plain else OWN_FIELD.format(heading)}{escape(cell)}</note>"
    for code in LANGUAGES:
        terms = [("preferred", entry.term(code)), *(("admitted", alias) for alias in entry.aliases(code))]
        terms += [("deprecated", text) for text in entry.forbidden if bool(cells.has_han(text)) == (code == "zh")]
        groups = "".join(
            f"<tig><term>{escape(text)}</term>"
            f'<termNote type="administrativeStatus">{status}Term-admn-sts</termNote></tig>'
            for status, text in terms
            if text
        )
        if groups:
            yield f'<langSet xml:lang="{code}">{groups}</langSet>'


FORMATS: dict[str, Callable[[str, Sequence[Entry], Path], None]] = {
    ".xlsx": _write_xlsx,
    ".csv": _write_csv,
    ".docx": _write_docx,
    ".tbx": _write_tbx,
}
