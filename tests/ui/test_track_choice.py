import numpy as np

from tests.audio.recordings import write
from workstation.audio import RATE


def test_the_window_asks_which_channel_to_interpret(models, talk, open_window, qtbot, tmp_path):
    zh, en = (talk[code][: 8 * RATE] for code in ("zh", "en"))
    window = open_window()
    page = window.live
    page.controls.choose_source("en")
    page.controls.choose_file(write(tmp_path / "booth.mkv", zh, np.array([zh, en]), default=2))
    qtbot.waitUntil(page.track_choice.isVisible, timeout=30_000)
    assert page.track_choice.tracks.currentText() == "Track 2"
    page.controls.start.click()
    qtbot.waitUntil(page.question.isVisible, timeout=60_000)
    assert not window.bench.library.sessions()
    assert page.question.yes.text() == "Right channel"
    with qtbot.waitSignal(page.ended, timeout=60_000):
        page.question.yes.click()
    file = page.view.meeting.options.source.file
    assert (file.track, file.channel) == (2, "right")
    assert page.view.meeting.transcript.segments()[0].source.isascii()
