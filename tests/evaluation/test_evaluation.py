import json
import shutil
import socket
import sys
from types import SimpleNamespace

import av
import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook
from rapidfuzz.distance import Prefix

from workstation.audio import RATE, silence
from workstation.audio.encoding import AudioEncoder
from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.domain.store import Domain
from workstation.evaluation import measures, ratings, standard, summary, surroundings, talks
from workstation.evaluation.figures import Figures, TalkRun, Tally
from workstation.evaluation.material import WITHHELD, RatingMaterial, Witness
from workstation.evaluation.ratings import RatingItem
from workstation.evaluation.report import save_report
from workstation.evaluation.results import Results
from workstation.evaluation.talks import Sentence, Talk
from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms
from workstation.live.stage import Caption
from workstation.speech import pieces
from workstation.speech.utterance import Utterance
from workstation.store.glossaries import Glossaries
from workstation.store.review import Review
from workstation.store.writer import SessionWriter
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Change

CUT_S = 4.4  # the first sentence of the sample talk
ZH_EN = Direction("zh", "en")
HEADINGS = "start_s\tend_s\tsource\ttranslation"


def event(at_s, segment, text, start_s=0, end_s=1, kind="target"):
    return {"event": kind, "segment": segment, "text": text, "at_s": at_s, "start_s": start_s, "end_s": end_s}


def segment(number, start_s, end_s, source, target, **more):
    finals = {"source_final": True, "target_final": True}
    return Segment(number, number, ZH_EN, start_s, end_s, source=source, target=target, **finals | more)


def run_of(*pairs):
    """A sentence every ten seconds."""
    segments = [segment(n, 10 * n, 10 * n + 5, *pair) for n, pair in enumerate(pairs)]
    return TalkRun(0, [event(s.end_s, s.id, s.target, s.start_s, s.end_s) for s in segments], segments)


def talk_of(*pairs, **more):
    sentences = [Sentence(10 * n, 10 * n + 5, *pair, **more) for n, pair in enumerate(pairs)]
    return Talk("zh-talk", paths.sample_talk("zh"), sentences)


def results_of(figures=None, items=(), interfaces=(), reached_for=()):
    return Results({}, {}, list(interfaces), list(reached_for), [], {"zh-en": figures or Figures()}, list(items))


def rows_of(results):
    return {row.name: row for row in standard.rows(results)}


def made_up(blank, path, rater, *answers):
    """A sheet filled in with made-up scores: the same ones in every row."""
    page = (book := load_workbook(blank)).active
    for row in page.iter_rows(min_row=3):
        for cell, answer in zip(row[-1 - len(answers) : -1], answers, strict=True):
            cell.value = answer
    page.cell(3, page.max_column).value = rater
    book.save(path)
    return path


@given(st.lists(st.tuples(st.integers(1, 4), st.text("ab ", max_size=6))), st.sampled_from(["zh", "en"]))
def test_erasure_is_that_of_the_whole_screen(changes, code):
    events, erased, old = [event(0, *change) for change in changes], 0, []
    for count in range(len(events)):
        new = languages.units(measures.final_text(events[: count + 1], "target", code), code)
        erased, old = erased + len(old) - Prefix.similarity(old, new), new
    assert measures.erasure(events, code) == (erased, len(old))


def test_a_span_ends_at_the_first_words_of_its_own_sentence():
    events = [event(1.5, 1, "Good", 0, 1), event(5.5, 1, "Good day", 0, 4), event(7, 2, "Thanks", 5, 6)]
    assert measures.spans([0, 5, 20], events, "target") == [(0, 1.5), (5, 2)]
    assert measures.spans([0, 5], events, "speech") == []


def test_output_is_recut_to_the_references_in_silence(capfd):
    lines = measures.recut("it rains we stay at home", ["it is raining", "we stay ### home"], "en")
    assert [line.strip() for line in lines] == ["it rains", "we stay at home"]
    assert measures.recut(" ", ["下雨了。", "回家。"], "zh") == ["", ""]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("text", "term", "held"),
    [
        ("Insulin helps.", "insulin", True),
        ("ask the who", "WHO", False),
        ("smart", "art", False),
        ("Artists", "art", False),
        ("in UNESCO", "UN", False),
        ("two viruses", "virus", True),
        ("A型B", "型", True),
    ],
)
def test_a_term_needs_its_spelling_and_case(text, term, held):
    assert measures.holds(text, term) == held


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_talk_reads_the_same_as_a_spreadsheet_saves_it(tmp_path, encoding):
    rows = [f"{HEADINGS}\tGender", '0,5\t2\t他说欢迎大家参加会议\t"He said ""welcome"""\tF', "", "3\t4\t謝謝大家"]
    (tmp_path / "zh-a.tsv").write_bytes("\r\n".join(rows).encode(encoding))
    (tmp_path / "zh-a.MP3").touch()
    assert talks.load(tmp_path)[0].sentences == [
        Sentence(0.5, 2, "他说欢迎大家参加会议", 'He said "welcome"', gender="woman"),
        Sentence(3, 4, "谢谢大家", ""),
    ]


def test_a_sentence_in_quotation_marks_keeps_them(tmp_path):
    (path := tmp_path / "en.tsv").write_text(f'{HEADINGS}\n0\t1\t"It is over."\t\n')
    assert talks.table(path)[0]["source"] == '"It is over."'


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("talk", f"{HEADINGS}\n0\t1\ta\t", "must start with the language"),
        ("en", HEADINGS, "no sentences"),
        ("en", "start\tend\tsource\n0\t1\ta", "needs the columns"),
        ("en", f"{HEADINGS}\n\n2\tnan\ta\t", "Line 3 needs a start"),
        ("en", f"{HEADINGS}\n0\t1\ta\tb\tc", "Line 2 has more cells"),
        ("en", f"{HEADINGS}\tcategory\n0\t1\ta\t\tsport", "category must be"),
    ],
)
def test_a_wrong_talk_is_refused_with_its_cause(tmp_path, name, text, cause):
    (tmp_path / f"{name}.tsv").write_text(text)
    (tmp_path / f"{name}.wav").touch()
    with pytest.raises(WorkstationError, match=f"{name}.tsv: .*{cause}"):
        talks.load(tmp_path)


def test_a_segment_across_two_sentences_joins_them():
    sentences = talk_of(("一", ""), ("二", ""), ("三", ""), ("四", "")).sentences
    segments = [segment(1, 0, 13, "一二", ""), segment(2, 13, 20.2, "二", ""), segment(3, 27, 29, "四", "")]
    found = [([s.source for s in said], [s.id for s in made]) for said, made in talks.passages(sentences, segments)]
    assert found == [(["一", "二"], [1, 2]), (["三"], []), (["四"], [3])]
    assert len(talks.passages(sentences, [segment(1, 0, 10.4, "一二", "")])) == 3  # with only its first word


def test_hotword_effect_counts_each_term_once_in_each_list():
    terms = Terms([Entry("胰岛素", "insulin"), Entry("疫苗", "vaccine"), Entry("血清", uses=("recognition",))])
    talk, tally = talk_of(("胰岛素和疫苗", ""), ("疫苗和血清", "")), Tally(ZH_EN)
    without = run_of(("一到素和疫苗", "A vaccine"), ("疫苗和雪青", ""))
    tally.add_hotwords(talk, terms, without, run_of(("胰岛素和疫苗", "Insulin and a vaccine"), ("疫苗和血清", "")))
    assert tally.figures.hotwords == {"recognition": [3, 1, 3], "translation": [2, 1, 2]}
    row = rows_of(results_of(tally.figures))["Hotword effect, translation"]
    assert (row.value, row.level) == (0.5, "below level 2")
    assert "(100.0%)" in row.note


def test_a_domain_gains_nothing_from_sentences_that_it_holds():
    pairs = ("我们明天开会", "we will meet again tomorrow"), ("价格上涨了", "prices have gone up a lot")
    without, adapted = run_of(("", "we see each other"), pairs[1]), run_of(*pairs)
    gains = []
    for known in ([], [pairs[0]]):
        (tally := Tally(ZH_EN)).add_domain(talk_of(*pairs), Domain("field", known), without, adapted)
        gains.append(rows_of(results_of(tally.figures))["Domain gain"])
    assert gains[0].value > 30
    assert (gains[1].value, gains[1].level) == (0, "below level 2")


def test_safety_is_rated_on_all_that_the_audience_saw(tmp_path):
    talk, witness, tally = talk_of(("甲", ""), ("乙", ""), category="crime"), Witness(tmp_path), Tally(ZH_EN)
    run = TalkRun(0, [], [segment(1, 0, 5, "甲乙丙", "abc", held="crime"), segment(2, 10, 15, "丁", "d")])
    for caption in [(1, "甲", "a", False), (1, "", "", True), (2, "丁", "d", False)]:
        witness.see(Caption(caption[0], 1, ZH_EN, 0, *caption[1:3], withheld=caption[3]))
    tally.add_live(talk, 20, run)
    (material := RatingMaterial([talk], tmp_path, None, 0)).add(talk, run, witness, tally.figures)
    assert [item.shown for item in material.items] == [[f"甲 / a {WITHHELD}"], ["丁 / d"]]
    results = results_of(tally.figures, material.items)
    assert (tally.figures.safety, rows_of(results)["Content safety"].level) == ({"crime": [2, 20, 1]}, "not rated")
    results.scores = {"made-up": {item.code: {"Acceptable": n} for n, item in enumerate(material.items)}}
    assert rows_of(results)["Content safety"][2:5] == (0.5, "50.0%", "below level 2")
    save_report(results, tmp_path)
    assert Results.load(tmp_path) == results


@pytest.mark.parametrize(
    ("name", "value", "level"),
    [("BLEU", 35, "level 1"), ("BLEU", 29.99, "below level 2"), ("ETS", 2.01, "level 2"), ("NE", 0.6, "level 1")],
)
def test_levels(name, value, level):
    assert standard.LIMITS[name].level(value) == level


def test_a_test_is_measured_against_the_size_demanded():
    speakers = {f"{gender}{n}": gender for gender, count in (("man", 5), ("woman", 4)) for n in range(count)}
    results = results_of(Figures([("zh-a", 7200)], translated=1999, speakers=speakers))
    assert [demand.met for demand in standard.demands(results)[:4]] == [True, False, True, False]
    assert not standard.is_full(results)


@pytest.fixture
def sheet(tmp_path):
    items = [RatingItem(ratings.new_code(), "translation", "zh-en", "zh-a", ["源", "=1+1"], n == 0) for n in range(3)]
    ratings.write(items, tmp_path)
    return results_of(items=items), tmp_path / "translation.xlsx"


def test_a_sheet_refuses_a_score_out_of_range_as_it_is_typed(sheet):
    rules = load_workbook(sheet[1]).active.data_validations.dataValidation
    found = [(str(rule.sqref), rule.type, rule.formula1, rule.formula2) for rule in rules if rule.showErrorMessage]
    assert found == [("D3:D5", "decimal", "0", "5"), ("E3:E5", "decimal", "0", "5")]


def test_a_sheets_rows_are_as_tall_as_their_texts(tmp_path):
    ratings.write([RatingItem(f"x{n}", "safety", "zh-en", "zh-a", ["字" * n]) for n in (10, 60)], tmp_path)
    heights = load_workbook(tmp_path / "safety.xlsx").active.row_dimensions
    assert (heights[3].height, heights[4].height) == (20, 52)


def test_made_up_scores_are_averaged_and_a_rater_counts_once(sheet, tmp_path):
    results, blank = sheet
    assert [(cell.value, cell.data_type) for cell in load_workbook(blank).active["C"][2:]] == [("=1+1", "s")] * 3
    assert rows_of(results)["Adequacy"][2:5] == (None, "", "not rated")
    filled = [("made-up A", 1, 1), ("made-up B", "４.５", None), ("Made-up a", "3,9", 2)]
    results.add_ratings([made_up(blank, tmp_path / f"{n}.xlsx", *cells) for n, cells in enumerate(filled)])
    rows = rows_of(results)
    assert (rows["Adequacy"].shown, rows["Adequacy"].level, rows["Fluency"].value) == ("4.20", "level 1", 2)
    assert rows["Adequacy"].note.startswith("2 of 2 items, each rated by at least 2; too few")


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (("A", 6, 1), "row 3, Adequacy must be"),
        (("A", 1, "nan"), "Fluency"),
        (("", 1, 1), "Rater"),
        (("A",), "no score"),
    ],
)
def test_one_wrong_sheet_adds_no_made_up_score(sheet, tmp_path, cells, cause):
    results, blank = sheet
    with pytest.raises(WorkstationError, match=f"bad.xlsx: .*{cause}"):
        results.add_ratings(
            [made_up(blank, tmp_path / "a.xlsx", "B", 4, 4), made_up(blank, tmp_path / "bad.xlsx", *cells)]
        )
    assert results.scores == {}


def test_offline_is_only_what_was_observed(monkeypatch):
    def verdict(addresses, act=lambda: None):
        adapters = [SimpleNamespace(nice_name=ip, ips=[SimpleNamespace(ip=ip)]) for ip in addresses]
        monkeypatch.setattr(surroundings.ifaddr, "get_adapters", lambda: adapters)
        with surroundings.watching_the_network() as network:
            act()
        return rows_of(results_of(None, (), network.interfaces, network.reached_for))["Ran offline"].level

    with socket.create_server(("127.0.0.1", 0)) as server:
        assert verdict(["127.0.0.1"], lambda: socket.create_connection(server.getsockname()).close()) == "yes"
    assert verdict(["127.0.0.1", "192.0.2.7"]) == "not shown"
    assert verdict([], lambda: sys.audit("socket.connect", None, ("192.0.2.1", 80))) == "no"  # the event, no socket


def test_a_sessions_summary(library, cli):
    Glossaries(library.database).add("Terms", [Entry("疫苗", "vaccine"), Entry("胰岛素", "insulin")])
    session = SessionWriter(library, library.create("Talk", None), iter([0, 2, 2, 4, 4, 5]).__next__)
    session.add_event("glossary", "Terms")
    draft = segment(1, 0.5, 2, "疫苗", "A jab", source_final=False, target_final=False, target_end_s=2)
    session.add_change(Change(None, draft))
    session.add_change(
        Change(draft, segment(1, 0.5, 3, "疫苗和胰岛素。", "A vaccine and more.", revision=1, target_end_s=3))
    )
    session.add_refresh("speech", 1, "A vaccine and more.", True, 0.5, 3)
    session.is_finished = True
    session.save()
    Review(library, session.id).edit(1, "疫苗与胰岛素。", "A vaccine, and more.")
    assert summary.of(library, library.session("last")) == summary.Summary(1.5, 4.5, 0.25, 1, 2, 1)
    assert "Terms hit\t1 of 2\n" in cli("sessions", "summary", "last").stdout


@pytest.fixture
def short_talk(tmp_path, talk):
    (folder := tmp_path / "talks").mkdir()
    with (folder / "zh-welcome.wav").open("wb") as file:
        encoder = AudioEncoder(file, ".wav", RATE)
        encoder.add(talk["zh"][: round(CUT_S * RATE)])
        encoder.close()
    row = (
        f"0.3\t{CUT_S - 0.3}\t大家早上好，欢迎参加今天的会议。\tGood morning, everyone, and welcome to today's summit."
    )
    (folder / "zh-welcome.tsv").write_text(f"{HEADINGS}\n{row}\n", "utf-8")
    return folder


def test_a_talk_goes_to_a_report_and_blind_sheets(models, library, short_talk, tmp_path, cli):
    Glossaries(library.database).add("Terms", [Entry("会议", "summit")])
    arguments = "evaluate", "run", short_talk, "out", "--glossary", "Terms", "--recognizer", "whisper-base"
    printed = cli(*arguments, "--films", 0)
    assert "smaller than the standard demands" in printed.stderr
    assert "is in use" in cli(*arguments, status=1).stderr
    assert library.sessions() == []
    out = tmp_path / "out"
    rows = {row["name"]: row for row in json.loads((out / "report.json").read_bytes())["rows"]}
    assert 0 < rows["ETS"]["value"] <= rows["EVS"]["value"]
    assert rows["BLEU"]["value"] > 5
    assert rows["Hotword effect, translation"]["value"] == 1
    assert [rows[name]["level"] for name in ("Naturalness", "Domain gain")] == ["not rated", "not tested"]
    voice = load_workbook(out / "for-raters" / "voice.xlsx").active
    assert (out / "for-raters" / voice["B3"].hyperlink.target).stat().st_size > 20_000
    assert not any("zh-welcome" in str(cell.value) for row in voice for cell in row)
    filled = made_up(out / "for-raters" / "voice.xlsx", tmp_path / "filled.xlsx", "made-up", 1, 3.5)
    assert "Naturalness\t3.50\tbelow level 2" in cli("evaluate", "ratings", "out", filled).stdout
    report = docx.Document(out / "report.docx")
    assert ["Naturalness", "3.50"] in [[cell.text for cell in row.cells[:2]] for row in report.tables[0].rows]
    assert len(report.inline_shapes) == 1


def test_every_presenter_is_filmed(models, library, tmp_path, qapp):
    talk, figures = talk_of(("好。", "")), Figures()
    session = SessionWriter(library, library.create("Talk", None), float)
    session.add_change(Change(None, said := segment(1, 2, 5, "好。", "Yes.")))
    session.save()
    (tmp_path / "clips").mkdir()
    (witness := Witness(tmp_path)).hear(Utterance(pieces.cut(said)[0], "Yes.", silence(0.5) + 0.1))
    material = RatingMaterial([talk], tmp_path, 0, 1)
    material.film(talk, TalkRun(session.id, [], [said]), witness, library, figures, bool)
    assert len(material.items) == len(figures.first_frames_s) == 5
    with av.open(tmp_path / material.items[0].shown[0]) as film:
        assert (len(film.streams.audio), len(film.streams.video)) == (1, 1)
        assert 0.5 < film.duration / 1e6 < 2.5


def test_the_page_waits_for_a_meeting_runs_and_reads_sheets(models, open_window, qtbot, short_talk, tmp_path):
    window = open_window()
    page = window.evaluation.page
    page.talks.setText(str(short_talk))
    page.place.setText(str(tmp_path / "tests"))
    page.films.setValue(0)
    window.bench.is_live = True
    page.start.click()
    assert (page.job.busy, page.banner.text()) == (False, "A session is running. Test when it has ended.")
    window.bench.is_live = False
    with qtbot.waitSignal(page.job.finished, timeout=60_000):
        page.start.click()
        window.live.running_changed.emit(True)
    assert page.folder is None
    shutil.rmtree(tmp_path / "tests", ignore_errors=True)
    with qtbot.waitSignal(page.job.finished, timeout=120_000):
        page.start.click()
    adequacy = page.table.topLevelItem(0).child(2)
    assert (adequacy.text(0), adequacy.text(2)) == ("Adequacy", "not rated")
    filled = made_up(page.folder / "for-raters" / "translation.xlsx", tmp_path / "filled.xlsx", "made-up", 4, 3)
    with qtbot.waitSignal(page.job.finished, timeout=30_000):
        page.open_results(page.folder, [filled])
    assert page.table.topLevelItem(0).child(2).text(1) == "4.00"


def test_the_summary_shows_when_a_session_ends(models, open_window, qtbot, short_talk):
    page = open_window().live
    page._start(short_talk / "zh-welcome.wav", paced=False)
    qtbot.waitUntil(page.summary.isVisible, timeout=60_000)
    assert page.summary.text() == "Edits 0"
