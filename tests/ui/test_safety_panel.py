import pytest

from workstation.safety import lists
from workstation.safety.lists import Lists
from workstation.ui.audience.safety_panel import SafetyPanel
from workstation.ui.workbench import Workbench


@pytest.fixture
def bench():
    bench = Workbench()
    yield bench
    bench.library.close()


@pytest.fixture
def panel(qtbot, bench):
    qtbot.addWidget(panel := SafetyPanel(bench))
    yield panel
    panel.shut_down()


def test_a_saved_list_is_in_force_at_once(qtbot, bench, panel):
    panel.show()
    qtbot.keyClicks(panel.trial, "Next, <b>Project Falcon</b>.")
    qtbot.waitUntil(lambda: panel.verdict.text() == "The audience would get this.", timeout=60_000)
    qtbot.keyClicks(panel.block, "project falcon")
    assert panel.state.text() == "Not saved yet"
    with qtbot.waitSignal(panel.changed, timeout=60_000):
        panel.save_button.click()
    assert bench.stage.safety_check.check("Project Falcon").category == "sensitive topics"
    qtbot.waitUntil(lambda: "“project falcon” is on the block list" in panel.verdict.text(), timeout=60_000)


def test_leaving_the_page_saves_the_lists(panel):
    Lists.of(["猎鹰"], []).save()
    panel.show()
    panel.allow.setPlainText(" kill  switch \n\nkill switch")
    panel.hide()
    assert Lists.load() == Lists(("猎鹰",), ("kill switch",))


def test_a_list_that_cannot_be_saved_stays_on_the_page(panel):
    panel.show()
    panel.block.setPlainText("falcon\n???")
    panel.save_button.click()
    assert "“???” has no letter" in panel.banner.text()
    panel.hide()
    panel.show()
    assert panel.block.toPlainText() == "falcon\n???"


def test_unreadable_lists_are_not_written_over(panel):
    lists.path().write_text("{")
    panel.show()
    assert "not valid" in panel.banner.text()
    assert not panel.block.isEnabled()
    panel.hide()
    assert lists.path().read_text() == "{"
