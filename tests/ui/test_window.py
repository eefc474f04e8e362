import pytest
from PySide6.QtCore import Qt

from tests.support.stored import MEETING, stored
from workstation.base import paths
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment
from workstation.ui.library import page as library_page
from workstation.ui.widgets import style
from workstation.ui.widgets.cell_text import SOURCE
from workstation.ui.widgets.transcript_view import TranscriptModel, TranscriptView


def test_the_first_run_lists_the_models_with_sizes_and_licences(no_models, open_window):
    window = open_window()
    assert window.pages.currentWidget() is window.models
    (item,) = window.models.page.table.findItems("whisper-small", Qt.MatchFlag.MatchExactly)
    assert (item.text(2), item.text(3), item.checkState(0)) == ("970 MB", "MIT", Qt.CheckState.Checked)


def test_a_file_is_interpreted_side_by_side(models, open_window, qtbot):
    live = open_window().live
    assert not live.controls.voice.isChecked()
    live.controls.choose_file(paths.sample_talk("zh"))
    with qtbot.waitSignal(live.ended, timeout=120_000):
        live.controls.start.click()
    segments = live.view.rows.segments
    assert "会议" in "".join(segment.source for segment in segments)
    assert "meeting" in "".join(segment.target for segment in segments)
    assert live.starter.isVisible()
    assert live.state.text() == "Saved as session 1"


def test_the_sample_shows_level_and_lag_and_closing_keeps_its_last_words(models, open_window, qtbot):
    window = open_window()
    live = window.live
    live.controls.swap.click()
    live.controls.sample.click()
    qtbot.waitUntil(lambda: live.view.rows.rowCount() > 0 and live.status.meter.value() > -40, timeout=120_000)
    assert live.status.lag.text().startswith("Lag")
    assert not window.close()
    assert window.bench.is_live
    with qtbot.waitSignal(live.ended, timeout=60_000):
        live.question.yes.click()
    assert live.view.rows.segments[0].source.startswith("Good")
    assert all(segment.target_final for segment in live.view.rows.segments)


def test_a_bad_file_is_reported_in_place(models, open_window, qtbot, tmp_path):
    live = open_window().live
    (tmp_path / "a.wav").touch()
    live.controls.choose_file(tmp_path / "a.wav")
    with qtbot.waitSignal(live.ended, timeout=60_000):
        live.controls.start.click()
    assert "is empty" in live.notice.text()
    assert live.controls.file.isEnabled()


def test_unsettled_words_are_dimmed_and_the_view_follows_the_end(qtbot):
    view = TranscriptView(TranscriptModel())
    qtbot.addWidget(view)
    view.show()
    for number in range(1, 60):
        view.follow(
            Segment(
                number,
                number,
                Direction("en", "zh"),
                0,
                1,
                source="<b>😀 sure" + " or" * 40,
                settled_length=9,
            )
        )
    last = view.rows.index(58, SOURCE)
    dimmed = view.layout_of(58, SOURCE).formats()[1]
    assert (dimmed.start, dimmed.length, dimmed.format.foreground().color().name()) == (10, 120, style.colours.dimmed)
    assert view.visualRect(last).bottom() == pytest.approx(view.viewport().height(), abs=4)
    assert view.rowHeight(58) > 4 * style.CAPTION_POINTS


@pytest.fixture
def page(library, no_models, open_window):
    stored(library, MEETING, "First")
    stored(library, [("en", "Other words.", "别的话。")], "Second")
    window = open_window()
    window.pages.setCurrentWidget(window.library)
    return window.library.page


def saved(page):
    for _ in range(2):  # a change starts once the typing before it is saved
        page.review.finish_saving()


def test_typing_waits_for_a_busy_database_without_being_lost_or_stopping_the_keys(page, library, qtbot, monkeypatch):
    monkeypatch.setattr(page.review._retry, "start", lambda: None)
    page.entries.setCurrentRow(1)
    review = page.review
    with library.exclusive(1):
        review.target.selectAll()
        qtbot.keyClicks(review.target, "Morning,")
        review.view.selectRow(1)
        saved(page)
        assert "Not saved" in page.notice.text()
        page.entries.setCurrentRow(0)
        page.entries.setCurrentRow(1)
        assert (review.target.text(), review.view.rows.unsaved) == ("Morning,", {1})
    with library.database.writing():  # a save on the GUI thread would wait here for ever
        review._retry.timeout.emit()
        review.view.selectRow(2)
    saved(page)
    assert (library.segments(1)[0].target, review.unsaved, page.notice.text()) == ("Morning,", {}, "")


def test_search_opens_the_segment_and_typing_is_saved_on_leaving_it(page, library, qtbot):
    assert page.review.title.text() == "Second"
    page.search.setText("收入")
    page.entries.setCurrentRow(0)
    assert (page.review.title.text(), page.review.source.text()) == ("First", MEETING[2][1])
    page.review.target.selectAll()
    qtbot.keyClicks(page.review.target, "Income rose.")
    page.review.view.selectRow(0)
    saved(page)
    assert [segment.target for segment in library.segments(1)][:3] == [MEETING[0][2], MEETING[1][2], "Income rose."]
    assert page.review.target.text() == MEETING[0][2]


def test_split_merge_speaker_replace_and_delete(page, library, qtbot):
    review = page.review
    review.source.setCursorPosition(5)
    review.target.setCursorPosition(2)
    review.buttons["Split at the cursors"].click()
    saved(page)
    assert [(s.source, s.target) for s in library.segments(2)] == [("Other", "别的"), ("words.", "话。")]
    review.buttons["Merge with next"].click()
    saved(page)
    qtbot.keyClicks(review.speaker, "Ann\r")
    review.old.setText("words")
    review.new.setText("things")
    review.replace_button.click()
    saved(page)
    review.buttons["Delete"].click()
    saved(page)
    (segment,) = library.segments(2)
    assert (segment.source, segment.speaker, segment.deleted) == ("Other things.", "Ann", True)
    assert review.view.rows.segments == [segment]


def test_export_shows_flags_first_and_writes_what_was_ticked(page, qtbot, tmp_path):
    page.entries.setCurrentRow(1)
    page.export_button.click()
    saved(page)
    dialog = page.dialog
    assert "25% is missing" in dialog.flags.item(0).text()
    assert not dialog.floor.isEnabled()
    dialog.source.setChecked(False)
    dialog.format.setCurrentIndex(dialog.format.findData(".txt"))
    dialog.folder.setText(str(tmp_path))
    with qtbot.waitSignal(page.job.finished):
        dialog.export_button.click()
    assert (tmp_path / "First.txt").read_text("utf-8").startswith("Good morning, and welcome.\n")


def test_a_session_is_deleted_after_asking(page, library, qtbot, monkeypatch):
    monkeypatch.setattr(library_page, "agrees", lambda *_: True)
    with qtbot.waitSignal(page.job.finished):
        page.delete()
    assert [session.title for session in library.sessions()] == [page.review.title.text()] == ["First"]


def test_a_batch_is_interpreted_and_polished(models, open_window, qtbot, tmp_path):
    page = open_window().library.page
    with qtbot.waitSignal(page.job.finished, timeout=120_000):
        page.interpret_batch([paths.sample_talk("zh"), tmp_path / "absent.wav", paths.sample_talk("en")], "auto")
    assert "interpreted: 2" in page.notice.text()
    assert "absent.wav does not exist" in page.notice.text()
    assert "morning" in page.review.source.text()
    with qtbot.waitSignal(page.job.finished, timeout=120_000):
        page.polish_button.click()
    assert "Segments that differ" in page.notice.text()


def test_an_interrupted_session_is_offered_and_recording_is_on_show(models, library, open_window, qtbot):
    stored(library, MEETING[:1], audio=paths.sample_talk("zh"))
    library.update(1, finished=False)
    live = open_window().live
    live.question.yes.click()
    qtbot.waitSignal(live.ended, timeout=120_000).wait()
    assert len(library.sessions()) == 1
    assert live.view.rows.segments[0].source == MEETING[0][1]
    assert "计划" in "".join(segment.source for segment in library.segments(1))
    live.controls.record.setChecked(True)
    live.controls.sample.click()
    qtbot.waitUntil(live.recording.isVisible, timeout=60_000)
