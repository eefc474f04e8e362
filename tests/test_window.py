import pytest
from PySide6.QtCore import Qt

from workstation import paths
from workstation.languages import Direction
from workstation.transcript import Segment
from workstation.ui import style
from workstation.ui.transcript_view import SOURCE, TranscriptModel, TranscriptView
from workstation.ui.window import Window


@pytest.fixture
def open_window(qtbot):
    windows = []

    def opened():
        windows.append(Window())
        windows[-1].show()
        return windows[-1]

    yield opened
    for window in windows:
        window.close()
        qtbot.waitUntil(window.isHidden, timeout=60_000)
        window.deleteLater()


def test_the_first_run_lists_the_models_with_sizes_and_licences(no_models, open_window):
    window = open_window()
    assert window.pages.currentWidget() is window.models
    (item,) = window.models.table.findItems("whisper-small", Qt.MatchFlag.MatchExactly)
    assert (item.text(2), item.text(3), item.checkState(0)) == ("970 MB", "MIT", Qt.CheckState.Checked)


def test_a_file_is_interpreted_side_by_side(models, open_window, qtbot):
    live = open_window().live
    assert not live.voice.isChecked()
    live.choose_file(paths.sample_talk("zh"))
    with qtbot.waitSignal(live.ended, timeout=120_000):
        live.start_button.click()
    segments = live.view.rows.segments
    assert "会议" in "".join(segment.source for segment in segments)
    assert "meeting" in "".join(segment.target for segment in segments)
    assert live.starter.isVisible()
    assert live.state.text() == "Saved as session 1"


def test_the_sample_shows_level_and_lag_and_closing_keeps_its_last_words(models, open_window, qtbot):
    window = open_window()
    live = window.live
    live.swap_button.click()
    live.sample_button.click()
    qtbot.waitUntil(lambda: live.view.rows.rowCount() > 0 and live.meter.value() > -40, timeout=120_000)
    assert live.lag.text().startswith("Lag")
    with qtbot.waitSignal(live.ended, timeout=60_000):
        window.close()
    assert live.view.rows.segments[0].source.startswith("Good")
    assert all(segment.target_final for segment in live.view.rows.segments)


def test_a_bad_file_is_reported_in_place(models, open_window, qtbot, tmp_path):
    live = open_window().live
    (tmp_path / "a.wav").touch()
    live.choose_file(tmp_path / "a.wav")
    with qtbot.waitSignal(live.ended, timeout=60_000):
        live.start_button.click()
    assert "is empty" in live.notice.text()
    assert live.file_button.isEnabled()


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
    dimmed = view.itemDelegate().layout(last).formats()[0]
    assert (dimmed.start, dimmed.length, dimmed.format.foreground().color().name()) == (10, 120, style.DIMMED)
    assert view.visualRect(last).bottom() == pytest.approx(view.viewport().height(), abs=4)
    assert view.rowHeight(58) > 4 * style.CAPTION_POINTS
