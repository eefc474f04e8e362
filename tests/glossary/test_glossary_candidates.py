"""Terms mined from the speakers' documents."""

import docx
import pptx
import pypdf
import pytest
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from workstation.base.errors import WorkstationError
from workstation.glossary.entry import Entry
from workstation.glossary.mining import candidates, documents

ENGLISH = [
    "Today we talk about the yield curve, and about Jerome Powell.",
    "The yield curve was inverted after quantitative easing (QE) ended.",
    "Yield curves matter to the IMF, and so does the weather.",
]
CHINESE = "今天我们讨论供应链金融。供应链金融离不开应收账款。他们也用智能合约（smart contract），这是张维迎说的。"


def write_pdf(path, lines):
    writer = pypdf.PdfWriter()
    page, content = writer.add_blank_page(600, 400), DecodedStreamObject()
    names = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in names.items()})
    page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): DictionaryObject({NameObject("/F"): font})})
    content.set_data(f"BT /F 10 Tf 20 380 Td 14 TL {' '.join(f'({line}) Tj T*' for line in lines)} ET".encode())
    page.replace_contents(content)
    writer.write(path)


def test_every_kind_of_document_gives_its_terms(tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(ENGLISH), "utf-16")
    document = docx.Document()
    document.add_paragraph(ENGLISH[0])
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ENGLISH[1:], strict=True):
        cell.text = text
    document.save(tmp_path / "a.docx")
    slide = (deck := pptx.Presentation()).slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text, slide.notes_slide.notes_text_frame.text = ENGLISH[0], ENGLISH[2]
    slide.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = ENGLISH[1]
    deck.save(tmp_path / "a.pptx")
    write_pdf(
        tmp_path / "a.pdf", [ENGLISH[0], *ENGLISH[1].replace("quantitative", "quanti-\ntative").split("\n"), ENGLISH[2]]
    )
    for name in ("a.txt", "a.docx", "a.pptx", "a.pdf"):
        found = {candidate.term: candidate for candidate in candidates.mine([tmp_path / name])}
        assert {"yield curve", "quantitative easing", "Jerome Powell", "IMF"} <= set(found), name
        assert not {"weather", "Today", "yield", "QE"} & set(found)
        assert (found["yield curve"].times, found["Jerome Powell"].kind) == (3, "name")
        assert found["quantitative easing"].aliases == ("QE",)
        assert found["IMF"].entry() == Entry(en="IMF", keep=True)


def test_chinese_terms_with_the_authors_translations_and_without_known_ones():
    found = {candidate.term: candidate for candidate in candidates.ranked(CHINESE)}
    assert {"供应链金融", "张维迎"} <= set(found) and not {"今天", "金融", "smart contract"} & set(found)
    assert found["智能合约"].entry() == Entry("智能合约", "smart contract")
    assert "供应链金融" not in [
        c.term for c in candidates.ranked(CHINESE, [Entry("供应链金融", "supply chain finance")])
    ]


def test_a_scan_or_a_broken_document_is_named(tmp_path):
    write_pdf(tmp_path / "scan.pdf", [])
    (tmp_path / "cut.pdf").write_bytes((tmp_path / "scan.pdf").read_bytes()[:200])
    (tmp_path / "old.ppt").write_bytes(b"\xd0\xcf\x11\xe0")
    for name, cause in (("scan.pdf", "no text"), ("cut.pdf", "damaged"), ("old.ppt", "Save it as DOCX")):
        with pytest.raises(WorkstationError, match=f"{name}.*{cause}"):
            documents.text(tmp_path / name)


def test_candidates_are_drafted_and_accepted_on_the_command_line(cli, tmp_path):
    (tmp_path / "a.txt").write_text(CHINESE, "utf-8")
    done = cli("glossary", "candidates", "a.txt", "--name", "a", "--accept", "1-2", "--model", "starter")
    rows = {row[1]: row for line in done.stdout.splitlines()[:2] for row in [line.split("\t")]}
    assert rows["供应链金融"][3] == "machine" and "financ" in rows["供应链金融"][2]
    assert "a: 2 added" in done.stdout
