"""Lists of terms as people save them, and exports that come back unchanged."""

import csv
import io
import struct
import zipfile

import docx
import openpyxl
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from workstation.base.errors import WorkstationError
from workstation.export import glossary
from workstation.glossary import bundled, cells
from workstation.glossary.entry import USES, Entry
from workstation.glossary.files import bitext, delimited, importing, table

PAIRS = [
    ("量化宽松", "quantitative easing"),
    ("不适用", "NA"),
    ("空值", "null"),
    ("5G", "5G"),
    ("中国银行股份有限公司", "Bank of China, Ltd."),
    ("存款准备金率", "reserve requirement ratio"),
    ("输入/输出", "input/output"),
    ("来源", "source"),
]
CLEAN = [Entry(*pair) for pair in PAIRS]
NUMBERED = [[str(number), *pair] for number, pair in enumerate(PAIRS, 1)]
TABLES = {
    "headings": [["zh", "en"], *PAIRS],
    "none": PAIRS,
    "English first": [pair[::-1] for pair in PAIRS],
    "wrong headings": [["English", "Chinese"], *PAIRS],
    "titles": [["2026年峰会术语表"], ["客户：某银行", "Draft 2"], [], ["中文术语", "English Term (US)"], *PAIRS],
    "a title alone": [["Summit glossary"], [], *PAIRS],
    "blank rows": [["中文", "英文"], *PAIRS[:3], [], ["", ""], *PAIRS[3:], []],
    "sections": [["原文", "译文"], ["一、金融"], *PAIRS[:4], ["二、技术", ""], ["原文", "译文"], *PAIRS[4:], ["共8条"]],
    "numbers": NUMBERED,
    "numbers and odd headings": [["序号", "甲方用语", "Their wording"], *NUMBERED],
    "numbers in the cell": [[f"{number}. {zh}", en] for number, zh, en in NUMBERED],
    "codes": [["id", "sourceLang", "targetLang", "sourceString", "targetString"]]
    + [[number, "en", "zh_CN", en, zh] for number, zh, en in NUMBERED],
    "another language": [["Chinese", "French", "English"], *([zh, "mot", en] for zh, en in PAIRS)],
    "a category": [["金融", zh, en] for zh, en in PAIRS],
    "an empty first column": [["", f" {zh}\u3000", f"{en}\xa0\u200b"] for zh, en in PAIRS],
    "some rows swapped": [["zh", "en"], *PAIRS[:6], *(pair[::-1] for pair in PAIRS[6:])],
    "side by side": [["中文", "English"] * 2, *(a + b for a, b in zip(PAIRS[:4], PAIRS[4:], strict=True))],
}


def as_text(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def fill(document, rows):
    grid = document.add_table(len(rows), max(map(len, rows)))
    for row, texts in zip(grid.rows, rows, strict=True):
        for cell, text in zip(row.cells, texts, strict=False):
            cell.text = text
    return grid


def xls(rows, ending=b""):
    """A BIFF8 workbook ([MS-XLS]) as the one stream of a compound file ([MS-CFB])."""

    def record(kind, data=b""):
        return struct.pack("<HH", kind, len(data)) + data

    def opening(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def entry(name, kind, child, start, size):
        fields = (name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, -1, -1, child, start, size)
        return struct.pack("<64sHBB3i36xiQ", *fields)

    def book(sheet_at):
        sheet = record(0x85, struct.pack("<IHBB", sheet_at, 0, 1, 0) + b"A")
        return opening(5) + record(0x42, struct.pack("<H", 1200)) + sheet + record(0x0A)

    labels = b"".join(
        record(0x204, struct.pack("<4HB", down, across, 0, len(text), 1) + text.encode("utf-16-le"))
        for down, row in enumerate(rows)
        for across, text in enumerate(row)
        if text
    )
    stream = (book(len(book(0))) + opening(0x10) + labels + record(0x0A)).ljust(4096 - len(ending), b"\0") + ending
    header = struct.pack(
        "<8s16x5H10x8i", bytes.fromhex("d0cf11e0a1b11ae1"), 62, 3, 0xFFFE, 9, 6, 1, 1, 0, 4096, -2, 0, -2, 0
    )
    sectors = struct.pack("<10i", -3, -2, *range(3, 10), -2)  # this table, the directory, then the stream's eight
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, len(stream))
    return (header + bytes(4)).ljust(512, b"\xff") + sectors.ljust(512, b"\xff") + directory.ljust(512, b"\0") + stream


def saved(path, rows):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([int(cell) if cell.isdecimal() else cell for cell in row])
        book.save(path)
    elif path.suffix == ".xls":
        path.write_bytes(xls(rows))
    elif path.suffix == ".docx":
        fill(document := docx.Document(), rows)
        document.save(path)
    elif path.suffix == ".ods":
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
        body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        spaces = " ".join(
            f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
        )
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            archive.writestr(
                "META-INF/manifest.xml",
                '<manifest:manifest><manifest:file-entry manifest:full-path="/"/></manifest:manifest>',
            )
            sheet = f'<office:spreadsheet><table:table table:name="A">{body}</table:table></office:spreadsheet>'
            archive.writestr(
                "content.xml",
                f"<office:document-content {spaces}><office:body>{sheet}</office:body></office:document-content>",
            )
    else:
        path.write_text(as_text(rows, {".csv": ",", ".tsv": "\t", ".txt": ";"}[path.suffix]), "utf-8", newline="")
    return path


@pytest.fixture
def read(tmp_path):
    def written(content, name="terms.txt", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return importing.read(tmp_path / name, **options)

    return written


@pytest.mark.parametrize("suffix", ["csv", "tsv", "txt", "xlsx", "xls", "ods", "docx"])
def test_untidy_tables_give_the_clean_result(tmp_path, suffix):
    for name, rows in TABLES.items():
        assert importing.read(saved(tmp_path / f"terms.{suffix}", rows)).entries == CLEAN, name


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_text_as_excel_saves_it(read, encoding, delimiter):
    assert read(as_text(PAIRS, delimiter).encode(encoding)).entries == CLEAN
    assert read(f"sep={delimiter}\r\n{as_text(PAIRS, delimiter)}".encode(encoding)).entries == CLEAN


def test_big5_and_western_text(read):
    pairs = [("貨幣政策", "monetary policy"), ("資產負債表", "balance sheet"), ("證券交易所", "stock exchange")] * 3
    assert read(as_text(pairs).encode("cp950")).entries == [Entry(*pair) for pair in pairs]
    words = ["Société Générale", "Moody’s", "Bank of America, N.A.", "credit default swap", "São Paulo", "hedge fund"]
    assert read("\r\n".join(words).encode("cp1252")).entries == [Entry(en=word) for word in words]


@pytest.mark.parametrize(
    "form", ["{} = {}", "{1}={0}", "{}＝{}", "{}：{}", "{} - {}", "• {} → {}", "| {} | {} |", "{}   {}"]
)
def test_lines_of_term_and_translation(read, form):
    pairs = [pair for pair in PAIRS if pair[0] != "5G" or "=" in form]
    assert read("My terms\n\n" + "\n".join(form.format(*pair) for pair in pairs)).entries == [Entry(*p) for p in pairs]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("利率 interest rate\n汇率 exchange rate", [Entry("利率", "interest rate"), Entry("汇率", "exchange rate")]),
        ("峰会热词表\n\nApple\nEnglish\nword", [Entry(en="Apple"), Entry(en="English"), Entry(en="word")]),
        ("来源,source\n利率,rate", [Entry("来源", "source"), Entry("利率", "rate")]),
        ("Term\tDefinition\nrate\t利率", [Entry("利率", "rate")]),
        ("Chinois,Anglais\n利率,rate", [Entry("利率", "rate")]),
        ("5G,5G\nNA,NA\nnull,null\n利率,rate", [*(Entry(t, t) for t in ("5G", "NA", "null")), Entry("利率", "rate")]),
        ("客机,C919\n战斗机,F35", [Entry("客机", "C919"), Entry("战斗机", "F35")]),
        ("Washington, D.C. = 华盛顿", [Entry("华盛顿", "Washington, D.C.")]),
        ("利率 (rate)\nbank（银行）", [Entry("利率", "rate"), Entry("银行", "bank")]),
        ("E=mc2 = 质能方程", [Entry("质能方程", "E=mc2")]),
        ("利率,interest rate", [Entry("利率", "interest rate")]),
        ("热词\n鲍威尔\nNA\n5G\n维生素 C\n", [Entry("鲍威尔"), Entry(en="NA"), Entry(en="5G"), Entry("维生素 C")]),
        ('zh,en\n央行；中央银行,"central bank\nCB"', [Entry("央行", "central bank", ("中央银行",), ("CB",))]),
        ("央行;中央银行,central bank;CB", [Entry("央行", "central bank", ("中央银行",), ("CB",))]),
        ("易位\tt(9;22)\n红、绿\tred, green / blue", [Entry("易位", "t(9;22)"), Entry("红、绿", "red, green / blue")]),
        (
            '一带一路\t"Belt and Road" plan\n英寸\t5" disk',
            [Entry("一带一路", '"Belt and Road" plan'), Entry("英寸", '5" disk')],
        ),
        (
            "利率,rate,见第三页\n汇率,exchange rate,\n头寸,position,",
            [Entry("利率", "rate", note="见第三页"), Entry("汇率", "exchange rate"), Entry("头寸", "position")],
        ),
        (
            "备注,英文缩写,英文,中文,方向,用途\n常用,QE,easing,宽松,中译英,提示",
            [Entry("宽松", "easing", (), ("QE",), direction="zh-en", uses=("cues",), note="常用")],
        ),
        ("中文,英文,不翻译\n,iPhone,是\n利率,rate,否", [Entry(en="iPhone", keep=True), Entry("利率", "rate")]),
        ("利率,lì lǜ,rate\n汇率,huì lǜ,exchange rate", [Entry("利率", "rate"), Entry("汇率", "exchange rate")]),
        (
            "利率,rate\n术语,term\n中文,Chinese\n目标,target",
            [Entry("利率", "rate"), Entry("术语", "term"), Entry("中文", "Chinese"), Entry("目标", "target")],
        ),
    ],
)
def test_what_cells_mean(read, text, expected):
    assert read(text).entries == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "No terms"),
        ("zh,en\n", "No terms"),
        ("zh;en\n????;interest rate\n??;bank", "question marks"),
        ('zh,en\n利率,rate\n汇率,"exchange\n头寸,position', "Line 3 has a quotation mark"),
        ("zh,en\n利率,rate\n中国银行,Bank of China, Ltd.", "Row 3 has 3 cells, not 2"),
        ("利率,taux,rate\n头寸,poste,position\n银行,banque,bank", "Columns 2 and 3"),
        ("taux,rate,利率\nposte,position,头寸\nbanque,bank,银行", "Columns 1 and 2 could both hold the English"),
        (b"%PDF-1.7", "PDF"),
        (b"PK\x03\x04broken", "damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "Save it as DOCX, XLSX or CSV"),
        (bytes(range(256)), "not text"),
        ("<html><table></table></html>", "not TBX"),
        ('<tmx><body><tu><tuv xml:lang="zh"><seg>利率', "damaged or cut short"),
    ],
)
def test_a_message_names_the_cause(read, content, cause):
    with pytest.raises(WorkstationError, match=f"^terms.txt.*{cause}") as failure:
        read(content)
    assert "\n" not in str(failure.value)


def test_naming_the_columns_settles_a_doubt(read):
    assert read("taux,rate,利率\nposte,position,头寸", roles=["skip", "en", "zh"]).entries[0] == Entry("利率", "rate")


def test_skipped_rows_are_named(read):
    found = read(f"zh,en,direction\n利率,rate,\n\n汇率,,\n头寸,position,sideways\n长,{'x' * 400},\n银行,bank,")
    assert [(skip.place, skip.reason[:14]) for skip in found.skipped] == [
        ("row 4", "It has no tran"),
        ("row 5", "A direction is"),
        ("row 6", "A term is long"),
    ]


def test_limits(read, tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD300000"] = "利率", "stray"
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(WorkstationError, match="column XFD and row 300000"):
        importing.read(tmp_path / "far.xlsx")
    for content in ("a\n" * 600_000, "<tmx>" + "<tu></tu>" * 600_000):
        with pytest.raises(WorkstationError, match="limit of 500,000 rows"):
            read(content)
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(table.MAX_BYTES + 1)
    with pytest.raises(WorkstationError, match="limit of 100 MB"):
        importing.read(tmp_path / "large.csv")


def test_a_word_document_with_several_tables(tmp_path):
    document = docx.Document()
    document.add_heading("术语表")
    fill(document, [["Prepared by", "Li"], ["Version", "2"]])
    grid = fill(document, [["金融类", "", ""], ["No.", "中文", "English"], *NUMBERED[:4]])
    grid.cell(0, 0).merge(grid.cell(0, 2))
    grid = fill(document, [*(pair[::-1] for pair in PAIRS[4:]), ("origin", "")])
    grid.cell(3, 1).merge(grid.cell(4, 1))
    grid.cell(0, 1).add_paragraph("中行")
    document.save(tmp_path / "a.docx")
    found = importing.read(tmp_path / "a.docx")
    assert found.entries == [*CLEAN[:4], CLEAN[4]._replace(zh_aliases=("中行",)), *CLEAN[5:], Entry("来源", "origin")]
    assert found.notices == ["Table 1: Left out, as no column holds terms."]
    assert importing.read(tmp_path / "a.docx", only=[2]).entries == CLEAN[:4]


def test_a_workbook_with_several_sheets(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for name, rows in (("A", PAIRS[:4]), ("old", [("旧", "old")]), ("B", [*PAIRS[4:], ("三六零", 360), ("真", True)])):
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book["old"].sheet_state = "hidden"
    book.save(tmp_path / "misnamed.csv")
    assert importing.read(tmp_path / "misnamed.csv").entries == [*CLEAN, Entry("三六零", "360"), Entry("真", "TRUE")]


def test_an_xls_file_that_holds_a_theme_is_not_taken_for_a_zip(read):
    end_of_a_zip = struct.pack("<4s4H2IH", b"PK\x05\x06", 0, 0, 1, 1, 46, 0, 0)
    assert read(xls(PAIRS, b"PK\x01\x02".ljust(46, b"\xff") + end_of_a_zip), "a.xls").entries == CLEAN


def test_a_document_whose_zip_cannot_be_unpacked_is_named(read, tmp_path):
    content = bytearray(saved(tmp_path / "a.docx", PAIRS).read_bytes())
    content[content.rfind(b"word/document.xml") - 36] = 99  # its method of compression, in the zip's directory
    with pytest.raises(WorkstationError, match="damaged"):
        read(bytes(content))


TERMBASES = {
    "TBX 2": """<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd"><martif><text><body><termEntry><note>N</note>
        <langSet xml:lang="EN-US"><ntig><termGrp><term>CB</term></termGrp></ntig><tig><term>central <hi>bank</hi></term>
        <termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></tig></langSet>
        <langSet xml:lang="fr"><note>non</note><tig><term>banque</term></tig></langSet>
        <langSet xml:lang="zh-CN"><tig><term>中心银行</term>
        <termNote type="normativeAuthorization">deprecatedTerm</termNote>
        </tig><tig><term>央行</term></tig></langSet></termEntry></body></text></martif>""",
    "TBX 3": """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:m="m"><text><body><conceptEntry>
        <m:definition>N</m:definition>
        <langSec xml:lang="zh-Hans"><termSec><term>央行</term></termSec><termSec><term>中心银行</term>
        <m:administrativeStatus>supersededTerm-admn-sts</m:administrativeStatus></termSec></langSec>
        <langSec xml:lang="en"><termSec><term>central bank</term></termSec><termSec><term>CB</term></termSec></langSec>
        </conceptEntry></body></text></tbx>""",
    "MultiTerm": """<mtf><conceptGrp><descripGrp><descrip type="Note">N</descrip></descripGrp><languageGrp>
        <language type="Chinese (PRC)"/><termGrp><term>央行</term></termGrp><termGrp><term>中心银行</term><descripGrp>
        <descrip type="Status">Forbidden</descrip></descripGrp></termGrp></languageGrp>
        <languageGrp><language lang="EN"/>
        <termGrp><term>central bank</term></termGrp><termGrp><term>CB</term></termGrp></languageGrp>
        </conceptGrp></mtf>""",
}


@pytest.mark.parametrize("kind", TERMBASES)
@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "GBK"])
def test_termbases(read, kind, encoding):
    content = f'<?xml version="1.0" encoding="{encoding}"?>{TERMBASES[kind]}'.encode(encoding)
    assert read(content).entries == [Entry("央行", "central bank", (), ("CB",), (), ("中心银行",), note="N")]


def test_a_termbase_cannot_pull_in_another_file(read, tmp_path):
    (tmp_path / "private").write_text("secret")
    doctype = f'<!DOCTYPE tmx [<!ENTITY x SYSTEM "{(tmp_path / "private").as_uri()}">]>'
    with pytest.raises(WorkstationError, match="damaged"):
        read(f'{doctype}<tmx><tu><tuv xml:lang="en"><seg>a &x;</seg></tuv></tu></tmx>')


def test_sentence_pairs_come_through_whole(tmp_path):
    pairs = [('"好。', '"Well; fine.'), ("他说：“是”；然后走了。", 'He said yes."'), ("1. 不。", '"No."')]
    (tmp_path / "a.tsv").write_text("zh\ten\n" + "".join(f"{zh}\t{en}\n" for zh, en in pairs), "utf-8")
    unit = '<tu><tuv xml:lang="en"><seg><bpt i="1">&lt;b></bpt>{1}<ept i="1">x</ept></seg></tuv>'
    unit += '<tuv lang="ZH-CN"><seg>{0}</seg></tuv></tu>'
    (tmp_path / "a.tmx").write_text(f"<tmx><body>{''.join(unit.format(*pair) for pair in pairs)}</body></tmx>", "utf-8")
    for path in (tmp_path / "a.tsv", tmp_path / "a.tmx", saved(tmp_path / "a.xlsx", [p[::-1] for p in pairs])):
        assert bitext.read_pairs(path) == pairs


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ('一\t"One:\tfirst"\n"二\t""乙"""\tTwo', [("一", "One:\tfirst"), ('二\t"乙"', "Two")]),
        ('一\t"One.\n二\tTwo."', [("一", '"One.'), ("二", 'Two."')]),
        ('"一\tOne."\n二\tTwo', [('"一', 'One."'), ("二", "Two")]),
    ],
)
def test_a_tab_between_quotes_is_in_a_cell_only_if_that_evens_the_rows(tmp_path, text, pairs):
    (tmp_path / "a.tsv").write_text(f"zh\ten\n{text}\n", "utf-8")
    assert bitext.read_pairs(tmp_path / "a.tsv") == pairs


AWKWARD = [
    "=1+1",
    "-ase",
    "'@x",
    "a;b",
    "t(9;22)",
    "(",
    "a\\",
    "\\;",
    "NA",
    "1. 一",
    "中文",
    "English",
    "—",
    '"q"',
    "_x0041_",
    "[workstation:uses] x",
    "<b>&",
    "007",
]
TEXTS = st.sampled_from(AWKWARD) | st.text("央行ab5 ;；,=()\\'\"\n\x07𠀀¡я", min_size=1, max_size=6)
LISTS = st.lists(TEXTS, max_size=2).map(tuple)
MAYBE, WAYS = TEXTS | st.just(""), st.sampled_from(["", "zh-en", "en-zh"])
FIELDS = st.tuples(MAYBE, MAYBE, *[LISTS] * 4, st.booleans(), WAYS, st.sets(st.sampled_from(USES)), MAYBE, MAYBE)
ENTRIES = (FIELDS | st.tuples(TEXTS, TEXTS)).map(lambda fields: Entry(*fields))


@pytest.mark.parametrize("suffix", glossary.FORMATS)
@settings(max_examples=20, phases=[Phase.generate], suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(ENTRIES.filter(lambda entry: cells.line(entry.zh + entry.en)), min_size=1, max_size=6))
def test_exports_come_back_unchanged(tmp_path, suffix, entries):
    entries = list(map(cells.tidied, entries))
    glossary.write("A & <B> = 甲", entries, tmp_path / f"a{suffix}", overwrite=True)
    assert importing.read(tmp_path / f"a{suffix}").entries == entries


def test_exports_open_in_excel_as_text(tmp_path):
    for name in ("a.csv", "a.xlsx"):
        glossary.write("a", [Entry("求和", "=SUM(A1)", en_aliases=("sum", "total"))], tmp_path / name)
    assert (
        tmp_path / "a.csv"
    ).read_bytes().decode() == "\ufeffzh,en,zh_aliases,en_aliases\r\n求和,'=SUM(A1),,sum; total\r\n"
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").active["B2"].data_type == "s"


@settings(max_examples=200, phases=[Phase.generate])
@given(st.text('利率ab1 ,;\t\n\r"=|：.-\\zhen', max_size=60))
def test_any_text_gives_entries_or_a_message(text):
    try:
        tables = [delimited.read(text)]
        entries = importing.entries(tables, importing.layouts(tables)).entries
    except WorkstationError as error:
        assert "\n" not in str(error)
    else:
        assert entries == list(map(cells.tidied, entries))


def test_the_bundled_glossaries_are_whole_and_marked():
    assert len(bundled.files()) == 4
    for path in bundled.files().values():
        lines = path.read_text("utf-8").splitlines()
        assert lines[0].startswith("Model-written")
        assert sum(all(entry[:2]) for entry in importing.read(path).entries) == len(lines) - 2
