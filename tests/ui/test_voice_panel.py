from contextlib import closing

import pytest

from workstation.base.settings import Settings
from workstation.ui.setup.voice_panel import VoicePanel
from workstation.ui.workbench import Workbench


@pytest.fixture
def bench():
    made = Workbench()
    made.settings.headphones, made.settings.voices = "null", {"zh": "gone"}
    with closing(made.library):
        yield made


def test_a_voice_is_chosen_with_its_licence_on_show_and_previewed(qtbot, models, bench):
    qtbot.addWidget(panel := VoicePanel(bench))
    panel.show()
    english = panel.boxes["en"]
    qtbot.waitUntil(lambda: english.count() > 1, timeout=60_000)
    assert (english.currentData(), panel.boxes["zh"].currentText()) == ("piper-ljspeech", "gone (not installed)")
    assert "public domain" in panel.licences["en"].text()

    english.setCurrentIndex(english.count() - 1)
    with qtbot.waitSignal(panel.changed):
        english.activated.emit(english.currentIndex())
    assert Settings.load().voices["en"].startswith("system:")
    assert "public domain" not in panel.licences["en"].text()

    panel.text.setText("Hi")
    for code, message in (("en", ""), ("zh", "No Chinese voice is named 'gone'")):
        panel.previews[code].click()
        assert panel.previews[code].text() == "Stop"
        qtbot.waitUntil(lambda code=code: panel.previews[code].text() == "Listen", timeout=60_000)
        assert panel.notice.text().partition(".")[0] == message

    bench.meeting = object()
    panel.previews["en"].click()
    assert "Stop interpreting first" in panel.notice.text()
    panel.shut_down()
