"""The plain formats: TXT, XLSX, TMX and JSON; and the revision history."""

import json
import re
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from workstation.base.errors import WorkstationError
from workstation.export.selection import Part
from workstation.text import languages
from workstation.text.characters import visible
from workstation.transcript.segments import clock

HISTORY_WARNING = "Revision history. It holds deleted and superseded words: do not send it to a client."
_WIDTHS = {"Session": 24, "Speaker": 16, "Start": 10, "End": 10, "Segment": 10, "When": 27, "Action": 10, "Field": 10}


def write_txt(parts: Sequence[Part], path: Path) -> None:
    blocks: list[str] = []
    for part in parts:
        blocks += [f"{part.title}\n\n"] * (len(parts) > 1)
        speaker = ""
        for line in part.lines():
            label = [f"[{clock(line.start_s)}]"] * part.selection.times
            label += [f"{line.speaker}:"] if line.speaker not in ("", speaker) else []
            speaker, texts = line.speaker, [text for _, text in line.texts]
            if len(texts) == 1:
                blocks.append(" ".join([*label, *texts]) + "\n")
            else:
                blocks.append("\n".join([" ".join(label)] * bool(label) + texts) + "\n\n")
    path.write_text("".join(blocks), "utf-8")


def write_json(parts: Sequence[Part], path: Path) -> None:
    def described(part: Part) -> dict[str, Any]:
        segments = [
            {"segment": segment.id, "start_s": segment.start_s, "end_s": segment.end_s}
            | ({"speaker": segment.speaker} if part.selection.speakers else {})
            | {
                key: value
                for side in part.selection.sides(segment)
                for name in ["text" if part.selection.language else ("source", "target")[side]]
                for key, value in (
                    (name, (segment.source, segment.target)[side]),
                    (f"{name}_language", segment.direction[side]),
                )
            }
            for segment in part.segments
        ]
        about = {"title": part.session.title, "started_at": part.session.started_at.isoformat(timespec="seconds")}
        return about | {"reviewed": part.session.reviewed, "starter_translator": part.by_starter, "segments": segments}

    _write_json({"sessions": list(map(described, parts))}, path)


def write_xlsx(parts: Sequence[Part], path: Path) -> None:
    several, speakers = len(parts) > 1, any(part.has_speakers for part in parts)
    rows = (
        [part.title] * several
        + [clock(line.start_s), clock(line.end_s)]
        + [line.speaker] * speakers
        + [t.text for t in line.texts]
        for part in parts
        for line in part.lines()
    )
    headings = ["Session"] * several + ["Start", "End"] + ["Speaker"] * speakers + parts[0].selection.headings
    write_sheet("Transcript", headings, rows, path)


def write_tmx(parts: Sequence[Part], path: Path) -> None:
    from lxml import etree
    from lxml.builder import E

    if len(parts[0].selection.headings) < 2:
        raise WorkstationError("A translation memory holds both the source and the translation. Export both.")
    pairs = [line.texts for part in parts for line in part.lines() if all(text for _, text in line.texts)]
    tags = {
        code: languages.tag(code, "".join(t.text for p in pairs[:50] for t in p))
        for code in {t.language for p in pairs for t in p}
    }
    sources = {tags[pair[0].language] for pair in pairs}
    header = {"creationtool": "Interpreter Workstation", "creationtoolversion": version("interpreter-workstation")}
    header |= {"segtype": "sentence", "o-tmf": "none", "adminlang": "en", "datatype": "plaintext"}
    language = "{http://www.w3.org/XML/1998/namespace}lang"
    units = (
        E.tu(*(E.tuv(E.seg(text), {language: tags[code]}) for code, text in pair), srclang=tags[pair[0].language])
        for pair in pairs
    )
    root = E.tmx(
        E.header(header, srclang=sources.pop() if len(sources) == 1 else "*all*"), E.body(*units), version="1.4"
    )
    path.write_bytes(etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True))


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
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    book.properties.creator = ""
    sheet = book.create_sheet(title)
    wrapped = Alignment(wrap_text=True, vertical="top")
    book.add_named_style(NamedStyle("Text", Font("Calibri", 11), alignment=wrapped, number_format="@"))
    book.add_named_style(NamedStyle("Column", Font("Calibri", 11, bold=True)))
    for column, heading in enumerate(headings, 1):
        sheet.column_dimensions[get_column_letter(column)].width = _WIDTHS.get(heading, 60)
    sheet.freeze_panes = "A3" if notice else "A2"

    def cell(text: str, style: str) -> Any:
        made = WriteOnlyCell(sheet, re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text))  # Excel's own escapes
        made.data_type, made.style = "s", style  # never a formula
        return made

    for row in [[notice]] * bool(notice) + [headings]:
        sheet.append([cell(text, "Column") for text in row])
    for row in rows:
        sheet.append([cell(text, "Text") for text in row])
    book.save(path)
