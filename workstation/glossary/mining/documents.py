"""The text of a speaker's document: DOCX, PPTX, PDF or plain text."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from workstation.base.errors import WorkstationError
from workstation.glossary import delimited, reading, table
from workstation.text.languages import HAN

MOST_CHARACTERS, MOST_PAGES, MOST_BYTES = 3_000_000, 2000, 500 * 10**6  # slides are mostly pictures
_KINDS = "Save it as DOCX, PPTX, PDF or TXT, without a password."


def text(path: Path, progress: table.Progress = table.quietly) -> str:
    with reading.naming(path):
        table.check_bytes(path.stat().st_size, MOST_BYTES)
        with path.open("rb") as file:
            head = file.read(8)
        if head.startswith(b"%PDF"):
            found = _of_a_pdf(path, progress)
        elif head.startswith(reading.ZIP) and (part := reading.main_part(path)):
            from workstation.glossary.files import word_tables

            found = word_tables.text(path, part)
        elif head.startswith(reading.ZIP) and "ppt/presentation.xml" in table.members(path):
            found = "\n".join(_of_slides(path))
        elif head.startswith((reading.ZIP, reading.OLD_OFFICE, b"{\\rtf")):
            raise WorkstationError("This kind of document cannot be read. {kinds}", kinds=_KINDS)
        else:
            check_length(path.stat().st_size // 4)
            found = delimited.decoded(path.read_bytes())
        check_length(len(found))
        if not found.strip():
            raise WorkstationError("It holds no text. A scan needs character recognition first.")
        return found


def check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise WorkstationError(
            "That is more than the limit of {limit:,} characters. Take fewer at a time.", limit=MOST_CHARACTERS
        )


def _of_a_pdf(path: Path, progress: table.Progress) -> str:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it remarks on every small flaw
    pages = []
    try:
        with pypdf.PdfReader(path) as document:
            if len(document.pages) > MOST_PAGES:
                raise WorkstationError("It has more than the limit of {limit:,} pages.", limit=MOST_PAGES)
            for page in document.pages:
                pages.append(page.extract_text())
                progress(len(pages), len(document.pages))
    except (pypdf.errors.PyPdfError, pypdf.errors.DependencyError, ValueError, KeyError, TypeError) as error:
        raise WorkstationError("It is damaged or locked. {kinds}", kinds=_KINDS) from error
    # A PDF has lines, not paragraphs. One that is long, or is followed by a small letter, was wrapped.
    whole = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(pages))
    return re.sub(rf"(?<=[^\n]{{18}}\S{{6}}[{HAN}]) ?\n(?=[{HAN}])", "", re.sub(r" ?\n(?=[a-z])", " ", whole))


def _of_slides(path: Path) -> Iterator[str]:
    import pptx
    from lxml.etree import XPathError

    try:
        with path.open("rb") as file:
            slides = pptx.Presentation(file).slides
        for slide in slides:
            pages: list[Any] = [slide, slide.notes_slide] if slide.has_notes_slide else [slide]
            for paragraph in (p for page in pages for p in page.element.xpath(".//a:p")):  # in groups and tables too
                yield paragraph.text.replace("\v", "\n")
    except (KeyError, ValueError, AttributeError, XPathError) as error:
        raise WorkstationError("It is damaged. {kinds}", kinds=_KINDS) from error
