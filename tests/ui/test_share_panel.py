from types import SimpleNamespace

import pytest
import segno
from PySide6.QtCore import Qt

from tests.support.rooms import Page, booth  # noqa: F401
from workstation.sharing import addresses, limits
from workstation.ui.audience.share_panel import SharePanel

# ruff: noqa: F811  (the fixture is imported)


@pytest.fixture
def bench(booth):
    return SimpleNamespace(stage=booth.stage, meeting=None)


@pytest.fixture
def panel(qtbot, bench, monkeypatch):
    monkeypatch.setattr(addresses, "find", lambda: [addresses.Address("127.0.0.1", "lo")])
    monkeypatch.setattr(limits, "AFTER_THE_END_S", 1)
    qtbot.addWidget(shown := SharePanel(bench))
    shown.show()
    assert not shown.server
    assert not bench.stage.is_watched
    with qtbot.waitSignal(shown.sharing_changed, timeout=20_000):
        shown.switch.click()
    yield shown
    shown.shut_down()


def hold(panel, bench, meeting):
    bench.meeting = meeting
    panel.meeting_changed()


def test_people_may_scan_before_start_but_a_later_meeting_needs_new_links(qtbot, panel, bench, booth):
    phone = Page(booth.stack, panel.link.text())
    qtbot.waitUntil(lambda: "Listeners: 1 " in panel.state.text(), timeout=20_000)
    hold(panel, bench, booth.meeting)
    booth.say("你好。", "Hello.")
    panel.typing.click()
    phone.sees("Hello.").read_until(lambda: phone.state["typing"])
    hold(panel, bench, None)
    assert panel.server
    hold(panel, bench, booth.new_meeting())
    assert not (panel.server or bench.stage.is_watched or panel.typing.isChecked())
    assert "new ones" in panel.banner.text()


def test_sharing_stops_a_while_after_the_meeting(qtbot, panel, bench, booth):
    for meeting in (booth.meeting, None):
        hold(panel, bench, meeting)
    qtbot.waitUntil(lambda: not panel.server, timeout=20_000)


def test_the_code_is_of_the_new_link_after_revoking(panel):
    old = panel.link.text()
    panel.enlarge.click()
    panel.revoke.click()
    panel.roles.setCurrentIndex(2)
    assert old != panel.poster.link.text() == panel.server.link("listener")
    assert panel.link.text() == panel.server.link("boothmate")
    image, rows = panel.code.grab().toImage(), list(segno.make_qr(panel.link.text()).matrix_iter())
    size = image.width() // len(rows)
    places = [(image.width() - size * len(rows)) // 2 + size * index + size // 2 for index in range(len(rows))]
    assert [tuple(image.pixelColor(x, y).black() > 128 for x in places) for y in places] == rows


def test_notes_go_both_ways(qtbot, panel, booth):
    mate = Page(booth.stack, panel.server.link("boothmate"))
    with qtbot.waitSignal(panel.note, timeout=20_000) as heard:
        mate.ask("note", text="慢一点")
    assert heard.args == ["慢一点"]
    qtbot.keyClicks(panel.reply, "Your turn")
    qtbot.keyClick(panel.reply, Qt.Key.Key_Return)
    mate.read_until(lambda: mate.state["notes"][-1]["text"] == "Your turn")
