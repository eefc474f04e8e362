"""Reads sentence pairs from the kinds of file that glossaries are imported from."""

from pathlib import Path

from workstation.base.errors import WorkstationError
from workstation.glossary.cells import has_han
from workstation.glossary.files import importing, reading


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """(zh, en), each whole and on one line. A row that lacks either is left out."""
    tables, pairs = reading.tables(path), []
    with reading.naming(path):
        for table, layout in zip(tables, importing.layouts(tables), strict=True):
            importing.check_encoding(table, layout)
            if layout.doubt:
                raise WorkstationError("{doubt} The columns need the headings zh and en.", doubt=layout.doubt)
            for roles in importing.blocks(layout.roles) if layout.is_bilingual else ():
                columns = roles["zh"][0], roles["en"][0]
                for row in table.rows[layout.start :]:
                    zh, en = (" ".join(row[i].strip().splitlines()) if i < len(row) else "" for i in columns)
                    if zh and en and row != layout.headings:
                        pairs.append((en, zh) if has_han(en) and not has_han(zh) else (zh, en))
        if not pairs:
            raise WorkstationError("It has no sentence pairs. It needs a Chinese and an English column, zh and en.")
    return pairs
