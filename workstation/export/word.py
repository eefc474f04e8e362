"""A Word document that can go to a client. Its body is written as XML, a hundred times faster than cell by cell."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from io import BytesIO
from itertools import compress
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm, Pt, RGBColor

from workstation.export import terms
from workstation.export.selection import Line, Part
from workstation.glossary.cells import has_han
from workstation.text import languages
from workstation.transcript.segments import clock

TEXT_WIDTH, LABEL_WIDTH = 9638, 1250  # in twentieths of a point; A4 less 2 cm margins
PARAGRAPH_GAP_S, PARAGRAPH_WORDS = 2.5, 110
_INK, _GREY = RGBColor(0x1F, 0x3A, 0x5F), RGBColor(0x5A, 0x62, 0x6E)
_STYLES = {  # name: points, colour, bold, points after
    "Transcript": (10.5, None, False, 8),
    "Transcript Cell": (10.5, None, False, 0),
    "Transcript Label": (9, _GREY, False, 0),
    "Transcript Heading": (9.5, _INK, True, 0),
    "Transcript Note": (9.5, _GREY, False, 10),
}
_FONTS = '<w:rFonts {} w:ascii="Calibri" w:hAnsi="Calibri" w:cs="Calibri" w:eastAsia="{}"/>'
_CHINESE = {"zh-CN": "Microsoft YaHei", "zh-TW": "Microsoft JhengHei"}
_TABLE_STYLE = f"""<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="TranscriptTable">
<w:name w:val="Transcript Table"/><w:tblPr><w:tblBorders><w:bottom w:val="single" w:sz="4" w:color="C9CED6"/>
<w:insideH w:val="single" w:sz="4" w:color="C9CED6"/></w:tblBorders><w:tblCellMar><w:top w:w="70" w:type="dxa"/>
<w:left w:w="100" w:type="dxa"/><w:bottom w:w="70" w:type="dxa"/><w:right w:w="100" w:type="dxa"/></w:tblCellMar>
</w:tblPr></w:style>"""


def write(parts: Sequence[Part], path: Path) -> None:
    lines = [part.lines() for part in parts]
    sample = "".join(text for group in lines for line in group[:50] for code, text in line.texts if code == "zh")
    writer = Writer(languages.tag("zh", sample))
    body = "".join(
        piece for index, part in enumerate(parts) for piece in writer.part(part, lines[index], new_page=index > 0)
    )
    _save(body, "; ".join(part.title for part in parts), writer.chinese, path)


def write_table(title: str, rows: list[list[str]], path: Path) -> None:
    """A title and one table, whose first row is its headings."""
    writer = Writer(languages.tag("zh", "".join(row[0] for row in rows[:200])))
    table = writer.table(rows[0], [TEXT_WIDTH // len(rows[0])] * len(rows[0]), map(writer.cells, rows[1:]))
    _save(writer.paragraph("Title", title) + "".join(table), title, writer.chinese, path)


def _save(body: str, title: str, chinese: str, path: Path) -> None:
    document = empty_document(chinese)
    # Moving a large tree from one XML document to another is slow, so the template's section moves to the new body.
    root = parse_xml(f"<w:document {nsdecls('w')}><w:body>{body}</w:body></w:document>")
    root.body.append(document.element.body.sectPr)
    document.part._element = root
    properties = document.core_properties
    properties.title = title[:255]
    properties.author = properties.last_modified_by = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    document.save(content := BytesIO())  # a ZIP file that fails on the disk complains again when it is collected
    path.write_bytes(content.getbuffer())


def empty_document(chinese: str) -> Any:
    document = docx.Document()
    relations = document.part.package.rels
    for key in [key for key, relation in relations.items() if relation.reltype == RELATIONSHIP_TYPE.THUMBNAIL]:
        del relations[key]  # a picture of python-docx's template
    section = document.sections[0]
    section.page_width, section.page_height = Cm(21), Cm(29.7)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Cm(2)
    for name, (points, colour, bold, after) in _STYLES.items():
        style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style.base_style = document.styles["Normal"]
        style.font.size, style.font.color.rgb, style.font.bold = Pt(points), colour, bold
        style.paragraph_format.space_after, style.paragraph_format.line_spacing = Pt(after), Pt(16)
    for name in ("Normal", "Title", "Heading 1"):
        properties = document.styles[name].element.get_or_add_rPr()
        properties._remove_rFonts()
        properties.insert(0, parse_xml(_FONTS.format(nsdecls("w"), _CHINESE[chinese])))
    document.styles["Title"].font.size = Pt(22)
    document.styles.element.append(parse_xml(_TABLE_STYLE))
    footer = section.footer.paragraphs[0]
    footer.style, footer.alignment = document.styles["Transcript Label"], WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))
    return document


class Writer:
    def __init__(self, chinese: str) -> None:
        self.chinese = chinese

    def part(self, part: Part, lines: list[Line], new_page: bool) -> Iterator[str]:
        yield self.paragraph("Title", part.title, layout="<w:pageBreakBefore/>" if new_page else "")
        directions = dict.fromkeys(segment.direction for segment in part.segments)
        facts = [f"{part.session.started_at:%Y-%m-%d %H:%M}"]
        facts += [" to ".join(languages.language(code).name for code in direction) for direction in directions]
        facts += [f"{clock(lines[0].start_s)} to {clock(lines[-1].end_s)}"] if lines else []
        yield self.paragraph("TranscriptNote", "  ·  ".join(facts), layout='<w:spacing w:after="0"/>')
        yield self.paragraph("TranscriptNote", part.provenance)
        yield from self._side_by_side(part, lines) if len(part.selection.headings) == 2 else self._flowing(part, lines)
        if part.selection.terms:
            yield from self._appendix(part)

    def _appendix(self, part: Part) -> Iterator[str]:
        yield self.paragraph("Heading1", "Terms used")
        said = terms.said(part.segments, part.glossary)
        if said:
            half = (TEXT_WIDTH - LABEL_WIDTH) // 2
            yield self.paragraph("TranscriptNote", "From the glossaries.", layout="<w:keepNext/>")
            yield from self.table(["Chinese", "English", "Times"], [half, half, LABEL_WIDTH], map(self.cells, said))
        listed = {term for zh, en, _ in said for term in (zh, en)}
        rows = [self.cells(entry) for entry in terms.used(part.segments) if entry[0] not in listed]
        if rows or not said:
            note = "Names, codes and abbreviations that keep their spelling" + ("." if rows else ": none.")
            yield self.paragraph("TranscriptNote", note, layout="<w:keepNext/>")
        if rows:
            yield from self.table(["Term", "Times"], [TEXT_WIDTH - LABEL_WIDTH, LABEL_WIDTH], rows)

    def cells(self, row: Iterable[object]) -> list[str]:
        return [
            "".join(self.paragraph("TranscriptCell", t, "zh" if has_han(t) else "en") for t in str(cell).split("\n"))
            for cell in row
        ]

    def _side_by_side(self, part: Part, lines: list[Line]) -> Iterator[str]:
        rows = [[self.paragraph("TranscriptCell", text, code) for code, text in line.texts] for line in lines]
        label = " / ".join(compress(["Time", "Speaker"], [part.selection.times, part.has_speakers]))
        if not label:
            return self.table(part.selection.headings, [TEXT_WIDTH // 2] * 2, rows)
        for row, notes in zip(rows, _labels(part, lines), strict=True):
            row.insert(0, "".join(self.paragraph("TranscriptLabel", note) for note in notes or [""]))
        half = (TEXT_WIDTH - LABEL_WIDTH) // 2
        return self.table([label, *part.selection.headings], [LABEL_WIDTH, half, half], rows)

    def _flowing(self, part: Part, lines: list[Line]) -> Iterator[str]:
        groups = list(_paragraphs(lines))
        for group, notes in zip(groups, _labels(part, [group[0] for group in groups]), strict=True):
            code = group[0].texts[0].language
            if any(notes):
                yield self.paragraph("TranscriptHeading", "  ".join(notes).strip(), layout="<w:keepNext/>")
            yield self.paragraph("Transcript", languages.join([line.texts[0].text for line in group], code), code)

    def table(self, headings: list[str], widths: list[int], rows: Iterable[list[str]]) -> Iterator[str]:
        def row(cells: list[str], properties: str = "", shading: str = "") -> str:
            content = (
                f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shading}</w:tcPr>{cell}</w:tc>'
                for width, cell in zip(widths, cells, strict=True)
            )
            return f"<w:tr><w:trPr><w:cantSplit/>{properties}</w:trPr>{''.join(content)}</w:tr>"

        yield f'<w:tbl><w:tblPr><w:tblStyle w:val="TranscriptTable"/><w:tblW w:w="{TEXT_WIDTH}" w:type="dxa"/>'
        grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
        yield f'<w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid>'
        heading_cells = [self.paragraph("TranscriptHeading", heading) for heading in headings]
        yield row(heading_cells, "<w:tblHeader/>", '<w:shd w:val="clear" w:fill="E8EDF4"/>')
        yield from map(row, rows)
        yield "</w:tbl>" + self.paragraph("TranscriptLabel", "")

    def paragraph(self, style: str, text: str, code: str = "en", layout: str = "") -> str:
        hint = '<w:rFonts w:hint="eastAsia"/>' if code == "zh" else ""  # so that “quotes” take the Chinese font
        tags = f'<w:lang w:val="{"en-US" if code in ("en", "zh") else code}" w:eastAsia="{self.chinese}"/>'
        run = f'<w:r><w:rPr>{hint}{tags}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>' if text else ""
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{layout}</w:pPr>{run}</w:p>'


def _labels(part: Part, lines: list[Line]) -> Iterator[list[str]]:
    """For each line: its time if times are shown, and its speaker if the speaker has changed."""
    speaker = ""
    for line in lines:
        yield list(compress([clock(line.start_s), line.speaker], [part.selection.times, line.speaker != speaker]))
        speaker = line.speaker


def _paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    group: list[Line] = []
    words = 0.0
    for line in lines:
        code, text = line.texts[0]
        if group:
            same_voice = (group[-1].speaker, group[-1].texts[0].language) == (line.speaker, code)
            if not same_voice or line.start_s - group[-1].end_s > PARAGRAPH_GAP_S or words > PARAGRAPH_WORDS:
                yield group
                group, words = [], 0
        group.append(line)
        words += languages.weight(text, code)
    if group:
        yield group
