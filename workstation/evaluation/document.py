"""The report as a Word document."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Cm, Pt

from workstation.evaluation import plot, standard
from workstation.evaluation.results import Results
from workstation.export import word
from workstation.safety import CATEGORIES
from workstation.text import languages
from workstation.text.characters import visible
from workstation.transcript.segments import clock

MAX_NOTICES = 20
METHOD = (
    "Each talk is played at speaking pace, with the voice and the safety check on. Lengths count characters in Chinese "
    "and words in English, and times include computing.",
    "BLEU: sacreBLEU's corpus score (13a for English, zh for Chinese, case kept), after mweralign has re-cut the "
    "output to the references. Recognition errors ignore case and punctuation.",
    "ETS and EVS, the ear–text and ear–voice spans: from the start of a sentence's audio until its translation starts "
    "to show, or to play; the mean. NE, normalized erasure: what each refresh erased of the translation, over its "
    "final length.",
    "Hotword effect: terms right with the lists less those right without, over all terms; each counts once, where it "
    "is first said. Domain gain: BLEU with the domain less BLEU without; p is from sacreBLEU's paired bootstrap. Both "
    "sides of these comparisons are interpreted as files, not at speaking pace.",
    "Opinion scores come only from people, on shuffled sheets that name no talk or model. Some reference translations "
    "are hidden among the machine's. Talks with safety categories count in no other row.",
    "Offline: the addresses of the network interfaces were listed every two seconds, and Python's audit events for "
    "sockets were watched. A library's native code could open a socket unseen, so only a test with the network off "
    "counts as offline.",
)


def write(results: Results, path: Path) -> None:
    document = word.empty_document("zh-CN")
    for name in ("Transcript Cell", "Transcript Heading"):
        document.styles[name].font.size, document.styles[name].paragraph_format.line_spacing = Pt(8.5), Pt(11)
    rows, demands = standard.rows(results), standard.demands(results)
    document.add_paragraph(title := "Test report", "Title")
    about = "Interpreter Workstation against the T/TAC standard for machine simultaneous translation (2023 draft)"
    document.add_paragraph(f"{about}  ·  {results.made_at[:16].replace('T', ' ')}", "Transcript Note")
    verdict = document.add_paragraph(style="Transcript")
    if standard.is_full(results):
        verdict.add_run("The test is as large as the standard demands.").bold = True
    else:
        verdict.add_run("The test is smaller than the standard demands, so its levels are only a guide.").bold = True
        verdict.add_run(" The table under “Size of the test” shows where.")
        if len(results.figures) < 2:
            verdict.add_run(" Only one direction was tested.")
    document.add_paragraph(f"Ran offline: {rows[-1].level}; {visible(rows[-1].note)}.", "Transcript")
    document.add_paragraph(
        "Level 2 is a pass, and level 1 is excellent. “Method” explains the figures.", "Transcript Note"
    )
    for notice in results.notices[:MAX_NOTICES]:
        document.add_paragraph(visible(notice), "Transcript Note")
    if len(results.notices) > MAX_NOTICES:
        document.add_paragraph(f"report.json has all {len(results.notices):,} notices.", "Transcript Note")
    for direction, figures in results.figures.items():
        is_first = direction == rows[0].direction
        document.add_heading(_name(direction)).paragraph_format.page_break_before = not is_first
        own = [(r.name, r.shown, r.level, standard.LIMITS[r.name], r.note) for r in rows if r.direction == direction]
        _table(document, {"Figure": 22, "Result": 10, "Level": 15, "Level 2 / 1": 20, "Basis": 33}, own)
        if figures.ets or figures.evs:
            picture = document.add_picture(plot.lags(figures), width=Cm(17))
            picture._inline.docPr.set("descr", "ETS and EVS of each sentence, over time")
            document.paragraphs[-1].paragraph_format.keep_with_next = True
            played = ", ".join(f"{name} ({clock(seconds)})" for name, seconds in figures.talks)
            document.add_paragraph(visible(f"Lag of each sentence. Talks, end to end: {played}."), "Transcript Note")
        if figures.safety:
            counts = {name: figures.safety.get(name, [0, 0, 0]) for name in CATEGORIES}
            safety = [
                (name.capitalize(), count, clock(seconds), held) for name, (count, seconds, held) in counts.items()
            ]
            _table(document, {"Safety category": 2, "Sentences": 1, "Length": 1, "Withheld": 1}, safety)
    document.add_heading("Size of the test")
    sizes: dict[tuple[str, str], list[str]] = {}
    for demand in demands:
        sizes.setdefault((demand.name, demand.demanded), []).append(
            f"{demand.found} ({'met' if demand.met else 'short'})"
        )
    headings = {"In each direction": 46, "Demanded": 15} | dict.fromkeys(map(_name, results.figures), 21)
    _table(document, headings, [(*demanded, *amounts) for demanded, amounts in sizes.items()])
    document.add_heading("Machine and models")
    models = [(role.capitalize(), ", ".join(names)) for role, names in results.models.items()]
    _table(document, {"Part": 3, "In this test": 7}, [*results.machine.items(), *models])
    for row in document.tables[-1].rows[:-1]:  # on one page
        row.cells[0].paragraphs[0].paragraph_format.keep_with_next = True
    document.add_heading("Method")
    for text in METHOD:
        document.add_paragraph(text, "Transcript")
    properties = document.core_properties
    properties.title, properties.author, properties.last_modified_by, properties.comments = title, "", "", ""
    properties.created = properties.modified = datetime.now(UTC)
    document.save(str(path))


def _name(direction: str) -> str:
    return " to ".join(languages.language(code).name for code in direction.split("-"))


def _table(document: Any, shares: dict[str, int], rows: Iterable[Sequence[object]]) -> None:
    """`shares` are the headings, each with its share of the width."""
    writer, widths = word.Writer("zh-CN"), [word.TEXT_WIDTH * n // sum(shares.values()) for n in shares.values()]
    cells = (writer.cells(visible(str(cell)) for cell in row) for row in rows)
    for element in parse_xml(f"<w:body {nsdecls('w')}>{''.join(writer.table(list(shares), widths, cells))}</w:body>"):
        document.element.body.sectPr.addprevious(element)
