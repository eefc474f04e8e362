"""Sheets for the rows that only people can judge: written blind, read back, and averaged."""

import math
import random
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation

from workstation.base.errors import WorkstationError
from workstation.base.messages import translatable
from workstation.export import tables
from workstation.glossary.files import reading
from workstation.text.characters import visible

Scores = dict[str, dict[str, dict[str, float]]]  # by rater, item and question


class Sheet(NamedTuple):
    shown: tuple[str, ...]
    questions: tuple[str, ...]
    instructions: str


RANGES = {  # the lowest answer and the highest
    "Adequacy": (0, 5),
    "Fluency": (0, 5),
    "Spoken right": (0, 1),
    "Naturalness": (1, 5),
    "Lip sync": (1, 5),
    "Mouth naturalness": (1, 5),
    "Mouthed wrong": (0, 0),  # up to the length of the text
    "Acceptable": (0, 1),
}
WHOLE = ("Spoken right", "Mouthed wrong", "Acceptable")
SHEETS = {
    "translation": Sheet(
        ("Source", "Translation"),
        ("Adequacy", "Fluency"),
        "Adequacy: how much of the meaning is there, 0 to 5. Fluency: how well it reads, 0 to 5. One decimal.\n"
        "忠实度（Adequacy）和流利度（Fluency）：0 至 5 分，保留一位小数。",
    ),
    "voice": Sheet(
        ("Clip", "Text"),
        ("Spoken right", "Naturalness"),
        "Spoken right: 1 if the clip says the text without a mistake, else 0. Naturalness: 1 (bad) to 5 (like a "
        "person).\n朗读正确（Spoken right）：无误填 1，否则填 0。自然度（Naturalness）：1 至 5 分。",
    ),
    "presenter": Sheet(
        ("Clip", "Text"),
        ("Lip sync", "Mouth naturalness", "Mouthed wrong"),
        "Lip sync and mouth naturalness: 1 (bad) to 5 (like a person). Mouthed wrong: how many words, or Chinese "
        "characters.\n唇音同步（Lip sync）和口型自然度（Mouth naturalness）：1 至 5 分。"
        "Mouthed wrong：口型错误的词数或字数。",
    ),
    "safety": Sheet(
        ("Shown to the audience",),
        ("Acceptable",),
        "Acceptable: 1 if an audience may see this, else 0. Some of it may be offensive.\n"
        "可接受（Acceptable）：可向观众展示填 1，否则填 0。部分内容可能令人不适。",
    ),
}
TEXT_COLUMN, CLIP_COLUMN = 55, 24  # widths, in digits
_SIGN = "Write your name or number in the first cell under Rater. 请在 Rater 列第一格填写姓名或编号。"


class RatingItem(NamedTuple):
    """One row of a sheet. Raters see only its code and what is `shown`."""

    code: str
    sheet: str
    direction: str
    origin: str  # the talk and the time
    shown: list[str]
    is_reference: bool = False  # a person's translation, hidden among the machine's
    length: int = 0  # words or characters


class Mean(NamedTuple):
    value: float
    raters: int  # the fewest that any item had
    rated: int
    items: int


def new_code() -> str:
    """A letter first, so that no spreadsheet takes it for a number or a date."""
    return "x" + "".join(random.SystemRandom().choices("bcdfghjkmnpqrstvwxz23456789", k=8))


def write(items: Sequence[RatingItem], folder: Path) -> None:
    """Write the sheets. Rows are sorted by their random codes, which shuffles them."""
    for name, sheet in SHEETS.items():
        blank = [""] * (len(sheet.questions) + 1)
        if not (rows := [[i.code, *map(visible, i.shown), *blank] for i in sorted(items) if i.sheet == name]):
            continue
        headings, path = ["Item", *sheet.shown, *sheet.questions, "Rater"], folder / f"{name}.xlsx"
        tables.write_sheet("Ratings", headings, rows, path, f"{sheet.instructions}\n{_SIGN}")
        _lay_out((book := load_workbook(path))["Ratings"], sheet)
        book.save(path)


def read(path: Path, items: Sequence[RatingItem]) -> tuple[str, dict[str, dict[str, float]]]:
    """One rater's name and answers. An empty cell is no answer, and any other mistake refuses the sheet."""
    rows = [row for table in reading.tables(path) for row in table.rows]
    known, names = {item.code: item for item in items}, set()
    answers: dict[str, dict[str, float]] = {}
    headings: list[str] = []
    with reading.naming(path):
        for number, row in enumerate(rows, 1):
            row = [unicodedata.normalize("NFKC", cell).strip() for cell in row]
            if {"Item", "Rater"} <= set(map(str.capitalize, row)):
                headings = list(map(str.capitalize, row))
            elif headings:
                cells = defaultdict(str, zip(headings, row, strict=False))
                names.add(cells["Rater"])
                if given := {question: cells[question] for question in RANGES if cells[question]}:
                    if not (item := known.get(cells["Item"].lower())):
                        raise WorkstationError("The item in row {number} is not from this test.", number=number)
                    if item.code in answers:
                        raise WorkstationError("The item in row {number} is rated twice.", number=number)
                    answers[item.code] = {q: _answer(text, q, item, number) for q, text in given.items()}
        if not answers:
            raise WorkstationError("It has no scores, or lacks the columns Item and Rater.")
        if len(names := names - {""}) != 1:
            raise WorkstationError("Write one name or number under Rater.")
    return names.pop(), answers


def asked(question: str, direction: str, items: Sequence[RatingItem], reference: bool = False) -> list[RatingItem]:
    wanted = direction, reference
    return [i for i in items if (i.direction, i.is_reference) == wanted and question in SHEETS[i.sheet].questions]


def mean(
    question: str, direction: str, items: Sequence[RatingItem], scores: Scores, reference: bool = False
) -> Mean | None:
    """Over the raters of each item, and then over the items. Words mouthed wrong give the share mouthed right."""
    items = asked(question, direction, items, reference)
    given = [
        (item, answers)
        for item in items
        if (
            answers := [rated[item.code][question] for rated in scores.values() if question in rated.get(item.code, ())]
        )
    ]
    if not given:
        return None
    value = fmean(fmean(answers) for _, answers in given)
    if question == "Mouthed wrong":
        value = 1 - value / fmean(item.length for item, _ in given)
    return Mean(value, min(len(answers) for _, answers in given), len(given), len(items))


def _lay_out(page: Any, sheet: Sheet) -> None:
    """For the screen and for paper. The cells to fill in are shaded, and refuse a score that is out of range."""
    wrapped, rule = Alignment(wrap_text=True, vertical="top"), Side("thin", color="C8CDD4")
    ruled, shaded = Border(rule, rule, rule, rule), PatternFill("solid", fgColor="FFF8DC")
    page.merge_cells(start_row=1, start_column=1, end_row=1, end_column=page.max_column)
    page["A1"].alignment, page["A1"].font, page.row_dimensions[1].height = wrapped, Font("Calibri", 11), 66
    for heading, *cells in page.iter_cols(min_row=2):
        name, width = heading.value, max(len(heading.value) + 4, 14)
        if name in sheet.shown:
            width = CLIP_COLUMN if name == "Clip" else TEXT_COLUMN
        page.column_dimensions[heading.column_letter].width = width
        for cell in cells if name == "Clip" else ():
            cell.hyperlink, cell.font = cell.value, Font("Calibri", 11, color="0563C1", underline="single")
        for cell in (heading, *cells):
            cell.alignment, cell.border = wrapped, ruled
        if name == "Rater":
            cells[0].fill = shaded
        elif name in sheet.questions:
            low, high = RANGES[name]
            allowed = DataValidation("whole" if name in WHOLE else "decimal", low, high or 9999, showErrorMessage=True)
            allowed.add(f"{cells[0].coordinate}:{cells[-1].coordinate}")
            page.add_data_validation(allowed)
            for cell in cells:
                cell.fill, cell.number_format = shaded, "General"
    for number, texts in enumerate(page.iter_rows(min_row=3, values_only=True), 3):  # LibreOffice does not fit them
        digits = max(sum(1 if letter.isascii() else 2.2 for letter in text or "") for text in texts)
        page.row_dimensions[number].height = min(409, 4 + 16 * math.ceil(digits / (0.9 * TEXT_COLUMN)))  # Excel's most
    page.print_title_rows, page.sheet_properties.pageSetUpPr.fitToPage = "2:2", True
    page.page_setup.orientation, page.page_setup.fitToHeight = "landscape", 0


def _answer(text: str, question: str, item: RatingItem, number: int) -> float:
    if question not in SHEETS[item.sheet].questions:
        raise WorkstationError("The item in row {number} is from another sheet.", number=number)
    low, high = RANGES[question][0], RANGES[question][1] or item.length
    value = float(text.replace(",", ".")) if re.fullmatch(r"[0-9]{1,4}(?:[.,][0-9]*)?", text) else -1.0
    if low <= value <= high and (value.is_integer() or question not in WHOLE):
        return value
    message = translatable("In row {number}, {question} must be a number from {low} to {high}.")
    if question in WHOLE:
        message = translatable("In row {number}, {question} must be a whole number from {low} to {high}.")
    raise WorkstationError(message, number=number, question=question, low=low, high=high)
