"""The organiser's block and allow lists, and a box to try a sentence against the safety check."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from workstation.base.messages import tr
from workstation.safety import Violation
from workstation.safety.lists import Lists
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import Banner, button, label, row
from workstation.ui.workbench import Workbench

TYPING_PAUSE_MS = 300


class SafetyPanel(QWidget):
    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self._background = bench, Background(self)
        self.banner, self.state, self.verdict = Banner(), label(name="dimmed"), _note("")
        self.block, self.allow = (QPlainTextEdit(tabChangesFocus=True) for _ in range(2))
        self.save_button = button(tr("Save the lists"), self.save, primary=True)
        self.trial = QLineEdit(placeholderText=tr("Type a sentence in Chinese or English"))
        self.trial.setAccessibleName(tr("Try a sentence"))
        self._typing_timer = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._typing_timer.timeout.connect(self._check_trial)
        self.trial.textChanged.connect(lambda: self._typing_timer.start())

        lists = QGridLayout()
        lists.setHorizontalSpacing(24)
        blocking = tr("Sensitive topics, names and words to hold back. There are none until you list them.")
        allowing = tr("Phrases that are fine at this meeting. The rest of the sentence is still checked.")
        for column, (editor, title, note) in enumerate(
            [(self.block, tr("Block list"), blocking), (self.allow, tr("Allow list"), allowing)]
        ):
            editor.setAccessibleName(title)
            editor.setPlaceholderText(tr("One phrase on each line, in either language"))
            editor.textChanged.connect(lambda: self._show_state(tr("Not saved yet"), unsaved=True))
            for line, widget in enumerate((label(title, "section"), _note(note, "dimmed"), editor)):
                lists.addWidget(widget, line, column)
            lists.setColumnStretch(column, 1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(18, 14, 18, 18)
        layout.setSpacing(10)
        layout.addWidget(self.banner)
        layout.addWidget(_note(tr("Harmful speech and personal data are held for you before the audience gets them.")))
        layout.addLayout(lists, 1)
        layout.addLayout(row(self.save_button, self.state, None))
        for part in (label(tr("Try a sentence"), "section"), self.trial, self.verdict):
            layout.addWidget(part)
        self._show_state("", unsaved=False)

    def save(self) -> None:
        if not self.save_button.isEnabled():
            return
        self.banner.tell("")
        with self.banner.reporting():
            Lists.of(self.block.toPlainText().splitlines(), self.allow.toPlainText().splitlines()).save()
            self._show_state(tr("Saved"), unsaved=False)
            self._background.run(
                self._bench.stage.reload_safety_check, lambda _: self._lists_reloaded(), self.banner.tell
            )

    def shut_down(self) -> None:
        self._typing_timer.stop()
        self.save()
        self._background.wait()

    def showEvent(self, event: QShowEvent) -> None:
        if self.save_button.isEnabled():
            return
        self.banner.tell("")
        for editor in (self.block, self.allow):
            editor.setEnabled(False)  # lists that cannot be read must not be written over
        with self.banner.reporting():
            lists = Lists.load()
            for editor, phrases in ((self.block, lists.block), (self.allow, lists.allow)):
                editor.setPlainText("\n".join(phrases))
                editor.setEnabled(True)
        self._show_state("", unsaved=False)

    def hideEvent(self, event: QHideEvent) -> None:
        self.save()

    def _show_state(self, text: str, unsaved: bool) -> None:
        self.state.setText(text)
        self.save_button.setEnabled(unsaved)

    def _lists_reloaded(self) -> None:
        self.changed.emit()
        if self.trial.text() and self.isVisible():
            self._typing_timer.start()

    def _check_trial(self) -> None:
        self.save()
        text, stage = self.trial.text(), self._bench.stage

        def show(answer: tuple[Violation | None, str]) -> None:
            if text != self.trial.text():
                return
            violation, notice = answer
            if violation:
                category, reason = tr(violation.category), tr(violation.reason)
                self.verdict.setText(tr("Held as {category}. {reason}.", category=category, reason=reason))
            else:
                self.verdict.setText(notice or tr("The audience would get this."))

        self.verdict.clear()
        if text.strip():
            self._background.run(
                lambda: (stage.safety_check.check(text), stage.safety_check.notice), show, self.banner.tell
            )


def _note(text: str, name: str = "") -> QLabel:
    note = label(text, name)
    note.setWordWrap(True)
    return note
