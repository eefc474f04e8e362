"""The glossary page, driven as a person would."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from workstation.base.settings import Settings
from workstation.glossary.entry import Entry
from workstation.store.glossaries import Glossaries
from workstation.ui.glossaries.candidate_review import DRAFT, CandidateList
from workstation.ui.glossaries.import_preview import ImportPreview, Report
from workstation.ui.glossaries.page import GlossaryPage
from workstation.ui.glossaries.table import DIRECTION, KEEP, REMARK
from workstation.ui.workbench import Workbench

RATE, BANK = Entry("利率", "interest rate"), Entry("银行", "bank")


@pytest.fixture
def store(library):
    store = Glossaries(library.database)
    store.add("client", [RATE, BANK])
    return store


@pytest.fixture
def page(qtbot, store, no_models):
    page = GlossaryPage(bench := Workbench())
    with qtbot.waitSignal(page.editor.shown), qtbot.waitActive(page):
        page.show()
    yield page
    page.shut_down()
    page.close()
    QApplication.processEvents()
    page.deleteLater()
    bench.library.close()


def shown(page):
    return [row.entry for row in page.editor.rows.rows if row.number]


def panel(qtbot, page, kind):
    qtbot.waitUntil(lambda: isinstance(page.intake.panel, kind) and not page.intake.job.busy, timeout=60_000)
    return page.intake.panel


def drop(page, path):
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(path)])
    buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    page.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, buttons, keys))


def test_editing_by_keyboard_with_undo(qtbot, page, store):
    table, rows = page.editor.table, page.editor.rows
    table.setFocus()
    qtbot.keyClick(table, Qt.Key.Key_Insert)
    table.focusWidget().setText("债券；公债")
    with qtbot.waitSignal(page.changed):
        qtbot.keyClick(table.focusWidget(), Qt.Key.Key_Tab)
    qtbot.keyClicks(table.focusWidget(), "bond")
    with qtbot.waitSignal(page.changed):
        qtbot.keyClick(table.focusWidget(), Qt.Key.Key_Return)
    rows.setData(rows.index(2, DIRECTION), "zh-en")
    rows.setData(rows.index(1, KEEP), Qt.CheckState.Checked.value, Qt.ItemDataRole.CheckStateRole)
    edited = [RATE, BANK._replace(keep=True), Entry("债券", "bond", ("公债",), direction="zh-en")]
    assert store.entries("client") == edited
    assert not rows.setData(rows.index(0, 1), "长" * 400) and "limit" in page.notice.text()
    table.selectRow(0)
    qtbot.keyClick(table, Qt.Key.Key_Delete)
    qtbot.waitUntil(lambda: shown(page) == edited[1:])
    qtbot.keyClick(table, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(lambda: shown(page) == edited)


def test_search_as_you_type(qtbot, page):
    qtbot.keyClicks(page.editor.search, "yinhang")
    qtbot.waitUntil(lambda: shown(page) == [BANK], timeout=20_000)


def test_the_stack_is_ticked_ordered_and_follows_a_new_name(qtbot, page):
    for name in ("client", "sample-finance"):
        (item,) = page.list.findItems(name, Qt.MatchFlag.MatchExactly)
        page.list.setCurrentItem(item)
        with qtbot.waitSignal(page.changed):
            item.setCheckState(0, Qt.CheckState.Checked)
    assert "Model-written" in page.about.text()
    with qtbot.waitSignal(page.changed):
        page.up.click()
    with qtbot.waitSignal(page.changed):
        page.list.topLevelItem(1).setText(0, "ACME")
    assert Settings.load().glossaries == ["sample-finance", "ACME"]


def test_an_ambiguous_file_is_previewed_mapped_reported_and_undone(qtbot, page, store, tmp_path):
    (tmp_path / "a.csv").write_text("taux,rate,利率\nobligation,bond,债券\n", "utf-8")
    drop(page, tmp_path / "a.csv")
    preview = panel(qtbot, page, ImportPreview)
    assert preview.doubt.text() == "Columns 1 and 2 could both hold the English terms."
    for box, role in zip(preview.boxes, ("skip", "en"), strict=False):
        box.setCurrentIndex(box.findData(role))
        box.activated.emit(box.currentIndex())
    preview.accept_button.click()
    report = panel(qtbot, page, Report)
    assert report.rows.index(0, 2).data() == "direction: – → en-zh"
    added = [Entry("利率", "rate"), Entry("债券", "bond")]
    assert store.entries("client") == [RATE._replace(direction="en-zh"), BANK, *added]
    report.undo_button.click()
    qtbot.waitUntil(lambda: page.notice.text() == "Undone: import a.csv")
    assert store.entries("client") == [RATE, BANK]


def test_pasted_columns_and_their_conflicts(qtbot, page, store, tmp_path):
    QApplication.clipboard().setText("債券\tbond\n债券\tBond\n债券\tnote\n")
    page.paste()
    preview = panel(qtbot, page, ImportPreview)
    preview.name.setText("pasted")
    preview.accept_button.click()
    panel(qtbot, page, Report).close_button.click()
    page.editor.problems.click()
    qtbot.waitUntil(lambda: len(shown(page)) == 5)
    assert page.editor.rows.index(2, REMARK).data() == "Conflict: 債券"
    page.editor.table.selectAll()
    page.editor.merge_button.click()
    qtbot.waitUntil(lambda: shown(page) == [])
    with qtbot.waitSignal(page.intake.job.finished):
        page.export(tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text("utf-8").split("\n")[1] == "債券,bond,债券,Bond; note"


def test_a_dropped_speech_gives_candidates_to_accept(qtbot, page, store, tmp_path):
    (tmp_path / "a.txt").write_text("Today we talk about the yield curve, since the yield curve is on every mind.")
    drop(page, tmp_path / "a.txt")
    found = panel(qtbot, page, CandidateList)
    assert found.rows.item(0, DRAFT).text() and not found.accept_button.isEnabled()
    found.rows.item(0, DRAFT).setText("收益率曲线")
    found.accept_button.click()
    panel(qtbot, page, Report)
    assert store.entries("client")[2:] == [Entry("收益率曲线", "yield curve")]


def test_a_bad_file_is_a_message(qtbot, page, tmp_path):
    (tmp_path / "a.xlsx").write_bytes(b"PK\x03\x04")
    with qtbot.waitSignal(page.intake.job.finished):
        drop(page, tmp_path / "a.xlsx")
    assert "a.xlsx is damaged" in page.notice.text() and page.editor.isVisible()
