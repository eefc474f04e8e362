"""The plain formats (TXT, XLSX, TMX and JSON), and the revision history."""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from importlib.metadata import version
from io import BytesIO
from itertools import compress
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree
from lxml.builder import E

from workstation.base.errors import WorkstationError
from workstation.base.messages import translatable
from workstation.export.selection import Part
from workstation.glossary.files.termbases import XML_LANG
from workstation.text import languages
from workstation.text.characters import visible
from workstation.transcript.flags import NOT_RECOGNIZED
from workstation.transcript.segments import UNRECOGNIZED, Segment, clock

HISTORY_WARNING = translatable("Revision history. It holds deleted and superseded words: do not send it to a client.")
_WIDTHS = {"Session": 24, "Speaker": 16, "Start": 10, "End": 10, "Segment": 10, "When": 27, "Action": 10, "Field": 10}


def check_ending(path: Path, endings: Collection[str]) -> None:
    if path.suffix.lower() not in endings:
        raise WorkstationError(
            "Cannot write '{name}'. End its name with one of: {endings}.", name=path.name, endings=", ".join(endings)
        )


def write_txt(parts: Sequence[Part], path: Path) -> None:
    blocks: list[str] = []
    for part in parts:
        if len(parts) > 1:
            blocks.append(f"{part.title}\n\n")
        speaker = ""
        for line in part.lines():
            label = [f"[{clock(line.start_s)}]"] if part.selection.times else []
            label += [f"{line.speaker}:"] if line.speaker not in ("", speaker) else []
            speaker, texts = line.speaker, [text for _, text in line.texts]
            if len(texts) == 1:
                blocks.append(" ".join([*label, *texts]) + "\n")
            else:
                blocks.append("\n".join([" ".join(label), *texts] if label else texts) + "\n\n")
    path.write_text("".join(blocks), "utf-8")


def write_json(parts: Sequence[Part], path: Path) -> None:
    def described(part: Part) -> dict[str, Any]:
        segments = []
        for segment in part.segments:
            fields: dict[str, Any] = {"segment": segment.id, "start_s": segment.start_s, "end_s": segment.end_s}
            if part.selection.speakers:
                fields["speaker"] = segment.speaker
            for side in part.selection.sides(segment):
                name = "text" if part.selection.language else ("source", "target")[side]
                fields |= {name: (segment.source, segment.target)[side], f"{name}_language": segment.direction[side]}
            segments.append(fields)
        about = {"title": part.session.title, "started_at": part.session.started_at.isoformat(timespec="seconds")}
        return about | {"reviewed": part.session.reviewed, "starter_translator": part.by_starter, "segments": segments}

    _write_json({"sessions": list(map(described, parts))}, path)


def write_xlsx(parts: Sequence[Part], path: Path) -> None:
    shown = [len(parts) > 1, True, True, any(part.has_speakers for part in parts)]  # of the first four columns
    rows = []
    for part in parts:
        for line in part.lines():
            labels = [part.title, clock(line.start_s), clock(line.end_s), line.speaker]
            rows.append([*compress(labels, shown), *(text for _, text in line.texts)])
    headings = [*compress(["Session", "Start", "End", "Speaker"], shown), *parts[0].selection.headings]
    write_sheet("Transcript", headings, rows, path)


def write_tmx(parts: Sequence[Part], path: Path) -> None:
    if len(parts[0].selection.headings) < 2:
        raise WorkstationError("A translation memory holds both the source and the translation. Export both.")
    recognized = [replace(part, segments=list(filter(_is_recognized, part.segments))) for part in parts]
    pairs = [line.texts for part in recognized for line in part.lines() if all(text for _, text in line.texts)]
    sample = "".join(text for pair in pairs[:50] for _, text in pair)
    tags = {code: languages.tag(code, sample) for code in {code for pair in pairs for code, _ in pair}}
    sources = {tags[pair[0].language] for pair in pairs}
    header = {"creationtool": "Interpreter Workstation", "creationtoolversion": version("interpreter-workstation")}
    header |= {"segtype": "sentence", "o-tmf": "none", "adminlang": "en", "datatype": "plaintext"}
    units = (
        E.tu(*(E.tuv(E.seg(text), {XML_LANG: tags[code]}) for code, text in pair), srclang=tags[pair[0].language])
        for pair in pairs
    )
    source = sources.pop() if len(sources) == 1 else "*all*"
    root = E.tmx(E.header(header, srclang=source), E.body(*units), version="1.4")
    path.write_bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True))


def _is_recognized(segment: Segment) -> bool:
    """False while either text is the mark, and for a segment that such a one was merged into."""
    texts = segment.source, segment.target
    return not (UNRECOGNIZED in texts or (NOT_RECOGNIZED in segment.flags and UNRECOGNIZED in segment.source))


def write_history(revisions: list[dict[str, Any]], path: Path) -> None:
    if path.suffix.lower() == ".json":
        _write_json({"notice": HISTORY_WARNING, "revisions": revisions}, path)
    elif path.suffix.lower() == ".xlsx":
        rows = [[visible(str(value)) for value in revision.values()] for revision in revisions]
        write_sheet("History", ["Segment", "When", "Action", "Field", "Before", "After"], rows, path, HISTORY_WARNING)
    else:
        raise WorkstationError("The history is written as .xlsx or .json.")


def _write_json(content: Any, path: Path) -> None:
    path.write_text(json.dumps(content, ensure_ascii=False, indent=1) + "\n", "utf-8")


def write_sheet(title: str, headings: list[str], rows: Iterable[list[str]], path: Path, notice: str = "") -> None:
    """Made in memory. Left to itself, openpyxl puts the text in the system's temporary folder, and prints tracebacks
    from its destructors if that or the destination is full."""
    from openpyxl import Workbook  # slow to import
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet._writer import WorksheetWriter
    from openpyxl.writer.excel import ExcelWriter

    class MemoryWriter(ExcelWriter):
        def write_worksheet(self, ws: Any) -> None:
            ws.close()
            ws._rels = ws._writer._rels
            self._archive.writestr(ws.path[1:], ws._writer.read())
            self.manifest.append(ws)

    book = Workbook(write_only=True)
    book.properties.creator = ""
    sheet = book.create_sheet(title)
    wrapped = Alignment(wrap_text=True, vertical="top")
    book.add_named_style(NamedStyle("Text", Font("Calibri", 11), alignment=wrapped, number_format="@"))
    book.add_named_style(NamedStyle("Column", Font("Calibri", 11, bold=True)))
    for column, heading in enumerate(headings, 1):
        sheet.column_dimensions[get_column_letter(column)].width = _WIDTHS.get(heading, 60)
    sheet.freeze_panes = "A3" if notice else "A2"
    sheet._writer = WorksheetWriter(sheet, BytesIO())
    sheet._writer.write_top()

    def cell(text: str, style: str) -> Any:
        text_cell = WriteOnlyCell(sheet, re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text))  # Excel's own escapes
        text_cell.data_type, text_cell.style = "s", style  # never a formula
        return text_cell

    for row in [[notice], headings] if notice else [headings]:
        sheet.append([cell(text, "Column") for text in row])
    for row in rows:
        sheet.append([cell(text, "Text") for text in row])
    MemoryWriter(book, ZipFile(content := BytesIO(), "w", ZIP_DEFLATED)).save()
    path.write_bytes(content.getbuffer())
