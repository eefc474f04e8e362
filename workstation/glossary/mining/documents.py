"""The text of a speaker's DOCX, PPTX, PDF or TXT file. pypdf and pptx are slow to import, so they load on use."""

import logging
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml.etree import XPathError

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr, translatable
from workstation.base.progress import Progress, quietly
from workstation.glossary.files import delimited, reading, table, word_tables
from workstation.text.languages import HAN

MAX_CHARACTERS, MAX_PAGES, MAX_BYTES = 3_000_000, 2000, 500 * 10**6  # slides are mostly pictures
_ADVICE = translatable("Save it as DOCX, PPTX, PDF or TXT, without a password.")


def text(path: Path, progress: Progress = quietly) -> str:
    with reading.naming(path):
        table.check_bytes(path.stat().st_size, MAX_BYTES)
        with path.open("rb") as file:
            head = file.read(8)
        if head.startswith(b"%PDF"):
            content = _pdf_text(path, progress)
        elif head.startswith(reading.ZIP) and (part := reading.main_part(path)):
            content = word_tables.text(path, part)
        elif head.startswith(reading.ZIP) and "ppt/presentation.xml" in table.members(path):
            content = "\n".join(_slide_texts(path))
        elif head.startswith((reading.ZIP, reading.OLD_OFFICE, b"{\\rtf")):
            raise WorkstationError("This kind of document cannot be read. {advice}", advice=tr(_ADVICE))
        else:
            check_length(path.stat().st_size // 4)
            content = delimited.decoded(path.read_bytes())
        check_length(len(content))
        if not content.strip():
            raise WorkstationError("It holds no text. A scan needs character recognition first.")
        return content


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise WorkstationError(
            "That is more than the limit of {limit:,} characters. Take fewer at a time.", limit=MAX_CHARACTERS
        )


def _pdf_text(path: Path, progress: Progress) -> str:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it warns about every small flaw
    pages = []
    try:
        with pypdf.PdfReader(path) as document:
            if len(document.pages) > MAX_PAGES:
                raise WorkstationError("It has more than the limit of {limit:,} pages.", limit=MAX_PAGES)
            for page in document.pages:
                pages.append(page.extract_text())
                progress(len(pages), len(document.pages))
    except (pypdf.errors.PyPdfError, pypdf.errors.DependencyError, ValueError, KeyError, TypeError) as error:
        raise WorkstationError("It is damaged or locked. {advice}", advice=tr(_ADVICE)) from error
    # A PDF has lines, not paragraphs. Join a line to the next if it is long, or the next starts in lower case.
    whole = re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", "\n".join(pages))
    return re.sub(rf"(?<=[^\n]{{18}}\S{{6}}[{HAN}]) ?\n(?=[{HAN}])", "", re.sub(r" ?\n(?=[a-z])", " ", whole))


def _slide_texts(path: Path) -> Iterator[str]:
    import pptx

    try:
        with path.open("rb") as file:
            slides = pptx.Presentation(file).slides
        for slide in slides:
            pages: list[Any] = [slide, slide.notes_slide] if slide.has_notes_slide else [slide]
            for paragraph in (p for page in pages for p in page.element.xpath(".//a:p")):  # in groups and tables too
                yield paragraph.text.replace("\v", "\n")
    except (KeyError, ValueError, AttributeError, XPathError) as error:
        raise WorkstationError("It is damaged. {advice}", advice=tr(_ADVICE)) from error
