"""What every reader of a list of terms returns, and the limits that they share."""

import zipfile
from dataclasses import dataclass
from pathlib import Path

from workstation.base.errors import WorkstationError

MAX_ROWS, MAX_COLUMNS = 500_000, 200
MAX_BYTES, MAX_XML_BYTES = 100 * 10**6, 1000 * 10**6  # XML also counts for what a DOCX or XLSX unpacks to


@dataclass
class Table:
    name: str  # of a sheet, or of one table among several
    rows: list[list[str]]  # blank ones too, so that row numbers are the file's
    is_termbase: bool = False  # its first row names the columns, and each row is one whole entry
    is_hidden: bool = False
    notice: str = ""
    doubt: str = ""  # why its rows may have been split into cells wrongly


def check_rows(count: int) -> None:
    if count > MAX_ROWS + 100:  # headings and titles are not entries
        raise WorkstationError("It has more than the limit of {limit:,} rows. Split it.", limit=MAX_ROWS)


def check_bytes(count: int, limit: int = MAX_BYTES) -> None:
    if count > limit:
        raise WorkstationError("It holds more than the limit of {limit:,} MB. Split it.", limit=limit // 10**6)


def members(path: Path) -> list[str]:
    """The names in a zip file. Raises if its XML would unpack to more than the limit."""
    with zipfile.ZipFile(path) as archive:
        check_bytes(sum(m.file_size for m in archive.infolist() if m.filename.endswith(".xml")), MAX_XML_BYTES)
        return archive.namelist()
