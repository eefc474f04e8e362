"""Text as a table: CSV, TSV, pasted columns, "term = translation" lines and word lists."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from itertools import islice

from charset_normalizer import from_bytes

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr, translatable
from workstation.glossary.cells import has_han
from workstation.glossary.files import headings
from workstation.glossary.files.table import Table, check_bytes, check_rows
from workstation.text import languages
from workstation.text.languages import HAN

SAMPLE_LINES = 200
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950", "cp1252"]
_MARKS = [r"\s[=＝]\s|=>", "[=＝]", "→|->", r"\s[-–—]+\s|—+", r"：|:\s", r"\s{2,}|\u3000", "，", ":"]  # likeliest first
_SPACED = (  # 利率 (interest rate) and 利率 interest rate, either way round
    re.compile(rf"(.*[{HAN}])\s*[(（]([^{HAN}()（）]+)[)）]"),
    re.compile(rf"([^{HAN}]+?)\s*[(（]([{HAN}][^()（）]*)[)）]"),
    re.compile(rf"(.*[{HAN}）])\s+([^{HAN}]*[A-Za-z]{{2}}[^{HAN}]*)"),
    re.compile(rf"([^{HAN}]*[A-Za-z]{{2}}[^{HAN}]*)\s+([{HAN}].*)"),
)
_has_latin = re.compile("[A-Za-z]").search
_GUARDED = re.compile(r"^'(?='*[-=+@])")  # the mark that keeps a spreadsheet from reading a cell as a formula
_QUOTED_CELL = re.compile(r'(?<![^\t\n])"(?:[^"]|"")*+"(?![^\t\n])')
_Rows = list[list[str]]
csv.field_size_limit(max(csv.field_size_limit(), 10**7))


def decoded(data: bytes) -> str:
    # The threshold is high because the library rejects a mix of scripts and symbols, even in valid UTF-8.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1000, preemptive_behaviour=False)
    best = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    if best is None or "\0" in (text := str(best)):
        raise WorkstationError("It is not text in UTF-8, UTF-16, GBK, Big5 or Windows-1252. Save it as UTF-8.")
    if not best.encoding.startswith("utf") and _is_garbled(text[:5000]):
        raise WorkstationError("Its encoding is unclear. Save it as UTF-8.")
    return text


def read(text: str) -> Table:
    check_bytes(len(text))
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    check_rows(text.rstrip().count("\n"))
    if declared := re.match(r'"?sep=(.)"?\n', text):  # Excel's way to declare the delimiter
        return _split_cells(text[declared.end() - 1 :], declared[1])
    lines = [line[:2000] for line in islice(filter(str.strip, io.StringIO(text)), SAMPLE_LINES)]
    samples: dict[str, _Rows] = {d: list(csv.reader(lines, delimiter=d, skipinitialspace=True)) for d in "\t,;|"}
    splitters: dict[str, Callable[[str], list[str]]] = {"marks": _split_at_mark, "space": _split_at_space}
    samples |= {name: [split(line.strip()) for line in lines] for name, split in splitters.items()}
    scores = {name: _score(rows, name) for name, rows in samples.items()}
    best = max(scores, key=scores.__getitem__)
    if not any(scores[best][:2]):  # a word list: commas are part of the terms, unless all lines have equally many
        even = [d for d in "\t," if len(lines) > 2 and len({len(row) for row in samples[d]}) == 1 < len(samples[d][0])]
        is_tabbed = 2 * sum("\t" in line.strip() for line in lines) > len(lines)
        if is_tabbed:
            return _split_cells(text, "\t")
        return _split_cells(text, even[0]) if even else _word_list(text)
    if best in splitters:
        rows = [splitters[best](line.strip()) for line in text.split("\n")]  # people type them either way round
        return Table("", [[*sorted(row[:2], key=lambda cell: not has_han(cell)), *row[2:]] for row in rows])
    return _split_cells(text, best)


def _is_garbled(text: str) -> bool:
    """Real terms are mostly in common characters, and have few accents."""
    han = languages.in_script("".join(re.findall(f"[{HAN}\ue000-\uf8ff]", text)), "zh", "simplified")
    rare = sum(not b"\xb0" <= character.encode("gb2312", "replace") < b"\xd8" for character in han)  # level 1
    return rare > 0.3 * len(han) or bool(re.search("[\xa1-\xbf][\xa1-\xff]|[\xa1-\xff]{4}", text))


def _score(rows: _Rows, name: str) -> tuple[bool, float, int]:
    """For one way of splitting: whether it finds headings, how many rows it makes bilingual, and how cleanly."""
    split = [row for row in rows if len(row) > 1]
    has_headings = any(headings.name_both_terms(headings.roles(row)) for row in split[: headings.MAX_TITLE_ROWS])
    paired = sum(any(map(has_han, row)) and any(_has_latin(c) and not has_han(c) for c in row) for row in split)
    filled = sum(sum(bool(cell.strip()) for cell in row) > 1 for row in split)
    if name == "\t" and 2 * filled >= len(rows):  # nobody types a tab inside a term
        return True, len(rows), 0
    if paired < len(rows) * (0.8 if name == "space" else 0.5) - (len(rows) > 2):
        paired = 0
    mixed = sum(
        len(re.findall(rf"[{HAN}][,;=][A-Za-z]|[A-Za-z][,;=][{HAN}]| = ", cell)) for row in rows for cell in row
    )
    cleanness = -mixed - len({len(row) for row in split})
    return (False, paired / 2, cleanness) if name == "space" else (has_headings, paired, cleanness)


def _split_at_mark(line: str) -> list[str]:
    for mark in _MARKS:
        for match in islice(re.finditer(mark, line), 5):
            left, right = line[: match.start()], line[match.end() :]
            first = re.split(mark, right, maxsplit=1)
            if bool(has_han(left)) != bool(has_han(first[0])):
                return [left, *first] if mark == _MARKS[0] or (has_han(left) and has_han(first[-1])) else [left, right]
    return re.split("[=＝]", line, maxsplit=1)


def _split_at_space(line: str) -> list[str]:
    match = next(filter(None, (form.fullmatch(line) for form in _SPACED)), None) if len(line) < 600 else None
    return list(match.groups()) if match else [line]


def _word_list(text: str) -> Table:
    cells = re.findall(r'(?m)^"((?:[^"]|"")*)"[,;\t ]*$|^(.*)$', text)
    return Table("", [[quoted.replace('""', '"') or plain.strip(",\t ")] for quoted, plain in cells])


def _split_cells(text: str, delimiter: str) -> Table:
    if delimiter == "|":  # as in Markdown
        lines = ("" if re.fullmatch(r"[-|: ]+", line) else line for line in text.split("\n"))
        return Table("", [line.strip().removeprefix("|").removesuffix("|").split("|") for line in lines])
    if delimiter == "\t" and not _quotes_as_excel_does(text):
        return Table("", [line.split("\t") for line in text.split("\n")])
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: _Rows = []
    line = 1
    try:
        for row in reader:
            rows.append(row)
            line = reader.line_num + 1
    except csv.Error as error:
        raise WorkstationError(
            "Line {line} has a quotation mark that does not close at its cell's end.", line=line
        ) from error
    if re.search(r"'[-=+@]", text):
        rows = [[_GUARDED.sub("", cell) for cell in row] for row in rows]
    return Table("", rows, doubt="" if delimiter == "\t" else _doubt(rows, delimiter))


def _quotes_as_excel_does(text: str) -> bool:
    """Excel quotes a whole cell or nothing. In other tab-separated text, quotation marks are part of the words."""
    if '"' not in text or '"' in (emptied := _QUOTED_CELL.sub("", text)):
        return False
    if emptied.count("\t") == text.count("\t"):
        return True
    # A quotation that spans two cells also puts a tab in quotes. But then the rows are equally wide without unquoting.
    as_quoted, as_plain = ({line.count("\t") for line in form.split("\n")} - {0} for form in (emptied, text))
    return len(as_quoted) == 1 < len(as_plain)


def _doubt(rows: _Rows, delimiter: str) -> str:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    heading_rows = (row for row in rows[: headings.MAX_TITLE_ROWS] if headings.name_both_terms(headings.roles(row)))
    usual = len(next(heading_rows, [])) or min(widths, key=lambda width: (-widths[width], width), default=1)
    message = translatable("Row {row} has {count} cells, not {usual}. Put quotes round a term that holds '{mark}'.")
    for number, row in enumerate(rows, 1):
        if len(row) > usual and any(map(str.strip, row[usual:])):
            return tr(message, row=number, count=len(row), usual=usual, mark=delimiter)
    return ""
