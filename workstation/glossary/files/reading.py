"""Reads the tables in a file. The format is detected from the content, since files are often misnamed."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from workstation.base.errors import WorkstationError
from workstation.base.progress import Progress, quietly
from workstation.glossary.files import delimited, sheets, table, termbases, word_tables
from workstation.glossary.files.table import Table

OLD_OFFICE, ZIP = b"\xd0\xcf\x11\xe0", b"PK\x03\x04"
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)  # the last: an unknown method, or a password
_is_xml = re.compile(rb"(?i)\W{0,3}\s*<(?:\?xml|!--|!doctype|(?:martif|tbx|mtf|tmx|html|table)\b)").match


def tables(path: Path, progress: Progress = quietly) -> list[Table]:
    with naming(path), path.open("rb") as file:
        head = file.read(512)
        if _is_xml(head.replace(b"\0", b"")):
            return [termbases.read(path, progress)]
        table.check_bytes(path.stat().st_size)
        if head.startswith((b"%PDF", b"{\\rtf")):
            raise WorkstationError("Tables cannot be read from PDF or RTF. Save it as DOCX, or paste its columns.")
        if head.startswith(ZIP) and (part := main_part(path)):
            return word_tables.read(path, part, progress)
        if head.startswith((ZIP, OLD_OFFICE)):
            return sheets.read(path, head.startswith(ZIP))
        return [delimited.read(delimited.decoded(head + file.read(table.MAX_BYTES)))]


def main_part(path: Path) -> str:
    """Where a Word document keeps its text; empty for another zip file."""
    return next((name for name in table.members(path) if re.fullmatch(r"word/document\d*\.xml", name)), "")


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn errors in the block into messages that name the file."""
    try:
        yield
    except WorkstationError as error:
        raise WorkstationError("{name}: {error}", name=path.name, error=error) from error
    except OSError as error:
        raise WorkstationError("Cannot read {path}: {cause}.", path=path, cause=error.strerror or error) from error
    except (*ZIP_ERRORS, SyntaxError) as error:  # lxml's errors are SyntaxErrors
        cause = " ".join(str(error).split())
        raise WorkstationError("{name} is damaged or cut short: {cause}.", name=path.name, cause=cause) from error
