import json
import re
import zipfile
from itertools import pairwise

import docx
import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from tests.support import sounds
from tests.support.stored import MEETING, stored
from workstation.audio import RATE
from workstation.audio.files import AudioFile
from workstation.base.errors import WorkstationError
from workstation.export import files, selection, subtitles, tables
from workstation.export.selection import Part, Selection
from workstation.store.review import Review
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment

AWKWARD = "=SUM(A1) <i>&</i> {\\an8} --> \x07 😀 _x0041_"


@pytest.fixture
def export(library, tmp_path):
    def run(name, sessions=(1,), track=None, **chosen):
        parts = selection.parts(library, [library.session(id_) for id_ in sessions], Selection(**chosen))
        files.write(library, parts, tmp_path / name, track=track)
        return tmp_path / name

    return run


def all_text(path):
    if not zipfile.is_zipfile(path):
        return path.read_text("utf-8")
    with zipfile.ZipFile(path) as archive:
        return "".join(archive.read(name).decode() for name in archive.namelist())


@pytest.mark.parametrize("suffix", files.TEXT_FORMATS)
def test_only_the_human_version_is_exported(library, export, suffix):
    stored(library, MEETING)
    Review(library, 1).edit(3, target="Income rose.")
    Review(library, 1).set_deleted([4], True)
    content = all_text(export("a" + suffix))
    assert ("Income rose." in content, "launch the X200" in content) == (True, True)
    assert [word for word in ("Revenue", "secretproject", "机密", "is missing") if word in content] == []


def test_text_stays_text(library, export):
    stored(library, [("en", AWKWARD, "好")], title=AWKWARD)
    shown = AWKWARD.replace("\x07", "␇")
    document = docx.Document(export("a.docx"))
    assert document.tables[0].cell(1, 0).text == document.paragraphs[0].text == shown
    cell = openpyxl.load_workbook(export("a.xlsx")).active["C2"]
    assert (cell.data_type, cell.value.replace("_x005F_", "_")) == ("s", shown)
    assert etree.parse(export("a.tmx")).findtext(".//seg") == shown
    assert json.loads(export("a.json").read_bytes())["sessions"][0]["segments"][0]["source"] == AWKWARD
    assert shown in all_text(export("a.txt"))
    srt, vtt = (all_text(export(name, content="source")) for name in ("a.srt", "a.vtt"))
    assert (srt.count("-->"), "<i>" in srt, "{\\an8}" in srt, shown in srt.replace("\u2060", "")) == (
        1,
        False,
        False,
        True,
    )
    assert (vtt.count("-->"), "&lt;i&gt;&amp;" in vtt) == (1, True)


def test_the_word_document(library, export):
    stored(library, MEETING)
    Review(library, 1).name_speaker(4, 4, "Ann")
    path = export("a.docx", times=True, terms=True)
    document = docx.Document(path)
    transcript, terms = ([[cell.text for cell in row.cells] for row in table.rows] for table in document.tables)
    assert transcript[:2] == [
        ["Time / Speaker", "Source", "Translation"],
        ["0:00:00", "大家早上好，欢迎各位。", "Good morning, and welcome."],
    ]
    assert (transcript[3][0], terms[1:]) == ("0:00:09\nAnn", [["X200", "2"]])
    assert re.search("not reviewed by a person.*starter translator", document.paragraphs[2].text)
    assert document.tables[0].cell(1, 1).paragraphs[0].style.name == "Transcript Cell"
    assert all(part in all_text(path) for part in ("w:tblHeader", 'w:eastAsia="zh-CN"', "Microsoft YaHei", "PAGE"))
    library.update(1, reviewed=True)
    flowing = docx.Document(export("b.docx", language="en", speakers=False))
    assert "and reviewed by a person" in flowing.paragraphs[2].text
    assert (flowing.tables, flowing.paragraphs[3].text[:34]) == ([], "Good morning, and welcome. Revenue")


def test_one_language_throughout_a_range_and_several_sessions(library, export):
    stored(library, MEETING)
    stored(library, MEETING[:2])
    assert (
        all_text(export("a.txt", language="zh", start_s=6, end_s=12)) == "去年收入增长了25%。\nX200机密项目怎么样？\n"
    )
    assert all_text(export("a.srt", (1, 2), content="source")).endswith(
        "00:00:14,700 --> 00:00:20,400\n大家早上好，欢迎各位。\n\n"
    )


def test_subtitles_take_an_offset_and_never_drop_words_for_it(library, export):
    stored(library, MEETING[2:3])
    assert (
        all_text(export("a.srt", offset_s=3600.5))
        == "1\n01:00:00,500 --> 01:00:03,200\n去年收入增长了25%。\nRevenue grew last year.\n\n"
    )
    with pytest.raises(WorkstationError, match="before the video begins"):
        export("b.srt", offset_s=-10)


def test_lines_break_at_phrases():
    text = "When the committee met in Geneva last spring, it agreed on the budget for the coming year."
    assert subtitles.wrap(selection.Text("en", text))[-1] in (
        "for the coming year.",
        "on the budget for the coming year.",
    )
    assert (
        subtitles.wrap(selection.Text("zh", "委员会去年春天在日内瓦开会，通过了来年的全部预算。"))[1]
        == "通过了来年的全部预算。"
    )


ENGLISH = st.lists(st.sampled_from(["a", "budget,", "which", "international", "end.", "x" * 50]), max_size=30).map(
    " ".join
)
CHINESE = st.lists(
    st.sampled_from(["我们", "的", "国际会议", "，", "。", "3.5%", "Linux"]), min_size=1, max_size=40
).map("".join)


@given(
    st.lists(st.tuples(CHINESE, ENGLISH, st.floats(0, 3), st.floats(0, 9), st.booleans()), max_size=6),
    st.sampled_from(["source", "target", "both"]),
)
def test_cues_fit_never_overlap_and_lose_no_text(clauses, content):
    segments, at_s = [], 0
    for number, (zh, en, gap_s, length_s, opens) in enumerate(clauses):
        start_s, at_s = at_s + gap_s, at_s + gap_s + length_s
        segments.append(Segment(number, number, Direction("zh", "en"), start_s, at_s, opens, source=zh, target=en))
    cues = subtitles.cues([Part(None, Selection(content), segments, [], False, at_s)])
    lines = [line for cue in cues for line in cue.lines]
    assert all(1 <= len(cue.lines) <= 2 and cue.end_s - cue.start_s > 0.24 for cue in cues)
    assert all(0 < len(line) <= (20 if re.search("[一-鿿]", line) else 42) for line in lines)
    assert all(cue.end_s <= following.start_s for cue, following in pairwise(cues))
    expected = "".join(
        text
        for s in segments
        for text in {"source": [s.source], "target": [s.target]}.get(content, [s.source, s.target])
    )
    shown, expected = ("".join(text.split()) for text in ("".join(lines), expected))
    assert sorted(shown) == sorted(expected) if content == "both" else shown == expected


@pytest.mark.parametrize("suffix", [".wav", ".mp3", ".m4a", ".flac", ".opus"])
def test_deleted_audio_is_silenced(library, export, tmp_path, suffix):
    tone = np.float32(0.5 * np.sin(np.arange(15 * RATE) / 5))
    stored(library, MEETING, audio=sounds.write(tmp_path / "floor.wav", tone))
    Review(library, 1).set_deleted([3], True)
    seconds = AudioFile(export("a" + suffix, content="source", start_s=3)).read()[: 11 * RATE].reshape(11, -1)
    assert (seconds.std(1) < 0.01).tolist() == [False] * 3 + [True] * 3 + [False] * 5


def test_the_voice_is_in_step_with_the_floor_and_says_the_human_words(library, export, whisper):
    from workstation.recognition.whisper.model import Request

    stored(library, MEETING[1:3], each_s=4)
    Review(library, 1).edit(2, target="The weather is cold today.")
    voice = AudioFile(export("a.wav", content="target")).read()
    assert np.flatnonzero(np.abs(voice[3 * RATE :]) > 0.02)[0] / RATE == pytest.approx(1, abs=0.15)
    assert "weather" in whisper.tokenizer.decode([t.id for t in whisper.recognize(Request(voice, ("en",))).tokens])


def test_an_export_is_whole_or_absent(library, export, tmp_path, monkeypatch):
    stored(library, MEETING)
    monkeypatch.setitem(files.TEXT_FORMATS, ".txt", lambda parts, path: path.write_text("half") / 0)
    with pytest.raises(ZeroDivisionError):
        export("a.txt")
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


def test_the_command_line_from_review_to_export(cli, library, tmp_path):
    stored(library, MEETING)
    assert "Unresolved flag. Session 1, segment 3: 25% is missing" in cli("export", "last", "a.txt").stderr
    assert "exists already" in cli("export", 1, "a.txt", status=1).stderr
    cli("sessions", "edit", 1, 3, "--target", "Income rose 25%.")
    assert cli("sessions", "split", 1, 5, "发布", "next").stdout == "6\n"
    cli("sessions", "strike", 1, 4, 6)
    cli("export", 1, "a.txt", "--language", "en", "--force")
    assert all_text(tmp_path / "a.txt") == "Good morning, and welcome.\nIncome rose 25%.\nWe will launch the X200\n"
    assert cli("sessions", "search", "收入").stdout == "1\t3\t0:00:06\t去年收入增长了25%。\tIncome rose 25%.\n"
    cli("sessions", "history", 1, "h.xlsx")
    sheet = [[cell.value for cell in row] for row in openpyxl.load_workbook(tmp_path / "h.xlsx").active]
    assert (sheet[0][0], sheet[2][4:]) == (tables.HISTORY_WARNING, ["Revenue grew last year.", "Income rose 25%."])
    assert "--yes" in cli("sessions", "delete", 1, status=1).stderr
    assert "End its name with" in cli("export", 1, "a.pdf", status=1).stderr
    assert "no floor audio" in cli("export", 1, "a.mp3", status=1).stderr
