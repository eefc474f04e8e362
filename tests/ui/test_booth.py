"""The real window and pipeline, driven from the keyboard. The recognizer's reports are fed in by the test."""

import time

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QInputMethodEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollBar, QTabWidget, QWidget

from workstation.audio import RATE, devices, silence, sources
from workstation.base.settings import Settings
from workstation.domain import store
from workstation.export.selection import glossary_of
from workstation.glossary.entry import Entry
from workstation.recognition.protocol import Heard
from workstation.safety.lists import Lists
from workstation.store.glossaries import Glossaries
from workstation.store.review import Review
from workstation.text.languages import Direction
from workstation.transcript.words import Word
from workstation.ui.setup.sound_check import SoundCheck
from workstation.ui.widgets import style
from workstation.ui.widgets.cell_text import TARGET
from workstation.ui.workbench import Workbench

WAIT = {"timeout": 30_000}


class Hall:
    name, live, hears_the_room, path = "hall", True, False, None
    sound = silence(0.04)

    def blocks(self, stop, notify, start_s=0):
        while not stop.wait(0.04):
            yield self.sound


class Seat:
    def __init__(self, window, qtbot):
        self.window, self.qtbot, self.view, self.booth = window, qtbot, window.live.view, window.live.booth
        self.press("F5")
        qtbot.waitUntil(lambda: bool(window.bench.meeting and window.bench.meeting.snapshot().captured_s), **WAIT)
        self.meeting, self._at_s = window.bench.meeting, 0

    def press(self, *keys):
        for key in keys:
            pressed = QKeySequence(key)[0]
            self.qtbot.keyClick(QApplication.focusWidget() or self.window, pressed.key(), pressed.keyboardModifiers())

    def type(self, text):
        event = QInputMethodEvent()
        event.setCommitString(text)
        QApplication.sendEvent(QApplication.focusWidget(), event)

    def say(self, text, ended=True, probability=1.0):
        words = [
            Word(f" {w}", self._at_s + i / 9, self._at_s + i / 9 + 0.1, probability) for i, w in enumerate(text.split())
        ]
        self._at_s += len(words) / 9
        self.meeting._segmenter.hear(Heard(Direction("en", "zh"), words, paused=ended))
        self.settle()

    def stop(self):
        with self.qtbot.waitSignal(self.window.live.ended, **WAIT):
            self.press("F5")

    def settle(self):
        self.meeting.wait_until_idle()
        self.meeting._storage.wait()
        QApplication.processEvents()

    def fix(self, key, old, new):
        self.press(key)
        editor = self.view.editor
        (label,) = [label for label, (a, b) in editor.labelled.items() if editor.toPlainText()[a:b] == old]
        self.qtbot.keyClicks(editor, label)
        self.type(new)
        self.press("Return")
        self.settle()

    @property
    def sources(self):
        return [segment.source for segment in self.view.rows.segments if not segment.deleted]

    @property
    def captions(self):
        self.settle()
        return self.window.outlets.captions().strip.paragraphs()[1]


@pytest.fixture
def seat(models, engines, open_window, qtbot, monkeypatch):
    monkeypatch.setattr(sources, "open_source", lambda *_: Hall())
    monkeypatch.setattr("workstation.ui.workbench.Workbench.engines", lambda self: engines)
    Settings(source="en", glossaries=["sample-finance"], headphones="ears").save()
    Lists(block=("project falcon",)).save()
    return Seat(open_window(), qtbot)


def test_three_keys_fix_a_word_and_the_fix_reaches_translation_captions_and_store(seat, library):
    seat.press("F11")
    seat.window.activateWindow()
    seat.qtbot.waitUntil(seat.window.isActiveWindow)
    seat.say("I like the cat very much.")
    seat.fix("F3", "cat", "dog")
    (stored,) = library.segments(1)
    assert (stored.source, "狗" in stored.target) == ("I like the dog very much.", True)
    assert (seat.captions, seat.view.chosen) == (["I like the dog very much."], None)
    seat.press("Ctrl+Z")
    assert seat.captions == ["I like the cat very much."]


def test_new_speech_disturbs_neither_caret_nor_row_nor_composition(seat):
    for number in range(25):
        seat.say(f"This is line {number}.")
    seat.say("And we are still", ended=False)
    seat.press("Left", "Return", "Left", "Left")
    editor = seat.view.editor
    QApplication.sendEvent(editor, QInputMethodEvent("ni hao", []))
    before = editor.geometry(), editor.caret, editor.toPlainText()
    seat.say("talking about it.")
    seat.meeting.desk.correct(24, "source", "A colleague makes this line much longer. " * 6)
    seat.say("Then another sentence follows.")
    seat.press("Return", "Esc")
    assert (editor.geometry(), editor.caret, editor.toPlainText()) == before
    assert editor.hasFocus() and editor.textCursor().block().layout().preeditAreaText() == "ni hao"
    seat.type("你好")
    seat.press("Return")
    seat.settle()
    assert seat.sources[-3:] == ["And we are sti你好ll", "talking about it.", "Then another sentence follows."]


def test_the_editor_wraps_at_its_own_width(seat):
    seat.window.resize(1366, 768)
    seat.say("The bank cut its rate by a lot.")
    seat.press("F3")
    seat.settle()
    assert seat.view.editor.document().firstBlock().layout().lineCount() == 1


def test_split_merge_insert_delete_and_speaker_by_key(seat):
    seat.say("We met today and we ate.")
    seat.press("Left", "Return", *["Left"] * 11, "Ctrl+Return")
    seat.settle()
    assert seat.sources == ["We met today", "and we ate."]
    seat.press("Esc", "Ctrl+J", "Ctrl+I")
    seat.type("Thank you.")
    seat.press("Return", "Ctrl+N")
    seat.say("Hello there.")
    seat.press("Del")
    seat.settle()
    assert seat.sources == ["We met today and we ate.", "Thank you."]
    assert "谢" in seat.view.rows.segments[1].target
    assert seat.view.rows.segments[2].speaker == "Speaker 2"


def test_after_stop_the_booth_and_the_command_line_keep_each_others_edits(seat, library):
    seat.say("I like the cat very much.")
    seat.stop()
    review = Review(library, 1)
    review.edit(1, "We like the cat very much.", "我们很喜欢。")
    seat.fix("F3", "cat", "dog")
    (stored,) = library.segments(1)
    assert (stored.source, stored.target) == ("We like the dog very much.", "我们很喜欢。")
    review.edit(1, "We like the fox very much.")
    seat.fix("F3", "dog", "owl")
    (stored,) = library.segments(1)
    assert (stored.source, stored.offered_source) == ("We like the owl very much.", "We like the fox very much.")
    review.edit(1, target="最后的译文。")
    seat.press("Ctrl+Z")
    seat.settle()
    assert library.segments(1)[0].target == "最后的译文。"
    review.split_before(1, "very", "译文")
    seat.fix("F3", "owl", "hen")
    assert [segment.source for segment in library.segments(1)] == ["We like the owl", "very much."]
    assert seat.view.editor.isVisible() and seat.view.editor.toPlainText() == "We like the hen very much."


def test_release_by_hand_holding_and_blanking(seat):
    seat.window.outlets.captions().show()
    seat.window.activateWindow()
    seat.qtbot.waitUntil(seat.window.isActiveWindow)
    seat.press("Shift+F6", "Shift+F6")
    seat.say("Good morning.")
    seat.say("This is Project Falcon.")
    seat.qtbot.waitUntil(lambda: len(seat.view.rows.waiting) == 2)
    assert seat.captions == []
    seat.press("F6", "F6")
    assert seat.captions == ["Good morning.", "[withheld]"]
    seat.press("F7")
    assert seat.captions == ["Good morning.", "This is Project Falcon."]
    seat.press("Ctrl+B")
    assert seat.captions == []


def test_one_key_makes_a_correction_a_term_of_this_meeting_only(seat, library):
    seat.say("I like the cat very much.")
    seat.fix("F4", next(word for word in ("那只猫", "这只猫", "猫") if word in seat.view.current.target)[-1], "狸奴")
    seat.press("Ctrl+G")
    seat.qtbot.waitUntil(seat.booth.lesson.isVisible, **WAIT)
    seat.say("The cat is here.")
    assert "狸奴" in seat.view.current.target
    assert [entry[:2] for entry in Glossaries(library.database).entries("Session 1 corrections")] == [("狸奴", "cat")]
    assert Settings.load().glossaries == ["sample-finance"]
    assert "狸奴" not in seat.window.bench.engines().translator(Direction("en", "zh")).clause("The cat is here.").text


def test_each_term_is_changed_and_undone_with_its_own_correction(seat, library):
    def learn(number):
        seat.view.choose(seat.meeting.transcript[number])
        seat.press("Ctrl+G")
        seat.booth.lesson.background.wait()
        seat.settle()

    def terms():
        seat.booth.lesson.background.wait()
        seat.settle()
        return sorted(entry.zh for entry in Glossaries(library.database).entries("Session 1 corrections"))

    for number, (word, right) in enumerate([("cat", "狸奴"), ("dog", "黄耳")], 1):
        seat.say(f"The {word}.")
        seat.meeting.desk.correct(number, "target", right)
        seat.meeting.learn(seat.meeting.transcript[number], Entry(right, word))
    learn(1)
    seat.press("Ctrl+G")
    assert seat.booth.lesson.fields["zh"].hasFocus()
    seat.type("花猫")
    seat.press("Return")
    assert terms() == ["花猫", "黄耳"]
    seat.press("Ctrl+Z")
    assert (terms(), [entry.zh for entry in seat.meeting.terms.entries].count("黄耳")) == (["花猫"], 0)
    seat.press("Ctrl+Shift+Z")
    assert terms() == ["花猫", "黄耳"]


def test_polish_and_exports_put_the_meetings_own_terms_first_as_the_meeting_did(seat, library):
    seat.say("Inflation.")
    seat.meeting.learn(seat.view.current, taught := Entry(zh="物价上涨", en="inflation"))
    seat.settle()
    assert glossary_of(library, library.session(1))[0] == seat.meeting.terms.entries[0] == taught


def test_cues_come_from_the_preview_and_search_needs_no_enter(seat):
    seat.say("Inflation cost us 350 million dollars and", ended=False)
    assert "3.5亿" in seat.booth.cues.numbers[0].target
    assert "通" in seat.booth.cues.words[0].target
    seat.press("Ctrl+3", "Ctrl+F")
    seat.qtbot.keyClicks(QApplication.focusWidget(), "inflaton")
    results = seat.booth.search.results
    seat.qtbot.waitUntil(lambda: bool(results.count() and "inflation" in results.item(0).text()), **WAIT)
    assert seat.view.isHidden()
    seat.press("Esc", "Ctrl+2")
    assert seat.view.isVisible() and seat.view.isColumnHidden(TARGET)


def test_a_doubt_is_jumped_to_and_replayed_only_to_the_headphones(seat, monkeypatch):
    played = []
    monkeypatch.setattr(devices, "play_aloud", lambda samples, name: played.append((len(samples) / RATE, name)))
    seat.say("I like music.", probability=0.1)
    seat.say("Good morning.")
    seat.qtbot.waitUntil(lambda: seat.meeting.snapshot().captured_s > 0.6)
    seat.press("F8", "F9")
    seat.qtbot.waitUntil(lambda: bool(played))
    assert (seat.view.chosen.id, played) == (1, [(pytest.approx(0.52, abs=0.02), "ears")])


def test_off_the_record_nothing_is_heard_or_kept(seat, monkeypatch):
    seat.press("Ctrl+P")
    monkeypatch.setattr(Hall, "sound", np.full(RATE // 25, 0.3, np.float32))
    time.sleep(0.3)
    seat.qtbot.waitUntil(seat.window.live.status.chips["paused"].isVisible)
    assert not seat.meeting._listener.recent.clip(0, 999).any()


def test_a_key_is_changed_on_the_sheet_but_not_to_one_in_use(seat):
    seat.press("F1")
    sheet = seat.window.sheet
    for key, expected in (("F5", "Ctrl+M"), ("X", "Ctrl+M"), ("F12", "F12")):
        sheet.fields["mute"].setKeySequence(QKeySequence(key))
        sheet.fields["mute"].editingFinished.emit()
        assert seat.window.keys.shown("mute") == expected
    assert Settings.load().keys == {"mute": "F12"}
    sheet.close()


def test_a_profile_brings_its_own_choices_and_no_others(models, open_window):
    Settings(source="en", glossaries=["sample-finance"]).save()
    window = open_window()
    page, settings = window.setup.page, window.bench.settings
    page.name.setText("Bank")
    page.name.returnPressed.emit()
    settings.source, settings.glossaries = "zh", ["sample-medicine"]
    page.profile.activated.emit(page.profile.currentIndex())
    assert (Settings.load().glossaries, window.live.controls.source) == (["sample-finance"], "en")


def test_every_page_fits_a_small_screen_and_names_its_controls_for_screen_readers(no_models, open_window):
    window, nameless = open_window(), []
    for index in range(window.pages.count()):
        window.pages.setCurrentIndex(index)
        for widget in window.pages.currentWidget().findChildren(QWidget):
            takes_keys = widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not isinstance(
                widget, QScrollBar | QLabel | QTabWidget
            )
            outer = not widget.parentWidget().focusPolicy() & Qt.FocusPolicy.TabFocus
            if takes_keys and outer and widget.isVisible() and not widget.inherits("QScrollArea"):
                named = isinstance(widget, QAbstractButton) and widget.text()
                if not (named or QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)):
                    nameless.append((index, widget))
    assert nameless == []
    assert window.minimumSizeHint().boundedTo(style.WINDOW_SIZE) == window.minimumSizeHint()


def test_a_domain_and_a_glossary_are_switched_on_while_live(seat, library):
    store.save(store.Domain("zoo", [("狸奴在此。", "The cat is here.")]))
    seat.window.bench.settings.glossaries = ["sample-medicine"]
    page = seat.window.setup.page
    page.domain.addItem("zoo", "zoo")
    page.domain.setCurrentIndex(page.domain.findData("zoo"))
    page.domain.activated.emit(page.domain.currentIndex())
    seat.qtbot.waitUntil(lambda: seat.meeting.snapshot().in_use.get("domain") == "zoo", **WAIT)
    seat.say("The cat is here.")
    assert seat.view.current.target == "狸奴在此。"
    assert library.used(1, "glossary") == ["sample-finance", "sample-medicine"]


@pytest.mark.parametrize(("peak", "verdict"), [(0.01, "Too quiet"), (0.4, "Good"), (1.0, "Clipping: turn it down")])
def test_the_sound_check_judges_the_level(qtbot, monkeypatch, peak, verdict):
    monkeypatch.setattr(sources, "open_source", lambda *_, **__: Hall())
    monkeypatch.setattr(Hall, "sound", np.full(RATE // 25, peak, np.float32))
    qtbot.addWidget(check := SoundCheck(bench := Workbench()))
    check.listen.click()
    qtbot.waitUntil(lambda: check.meter.value() > -50 and check.verdict.text() == verdict, **WAIT)
    check.listen.click()
    qtbot.waitUntil(lambda: check.listen.text() == "Listen")
    bench.library.close()
