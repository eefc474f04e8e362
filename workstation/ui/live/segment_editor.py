"""Edits one text in place. Nothing but the person typing ever changes it."""

import string

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFont, QInputMethodEvent, QKeyEvent, QPainter, QPaintEvent, QTextCursor, QTextOption
from PySide6.QtWidgets import QTextEdit, QWidget

from workstation.text import wording
from workstation.ui.widgets import style
from workstation.ui.widgets.basics import from_qt, qt_length

LABELS = "123456789" + string.ascii_lowercase + string.ascii_uppercase
LABEL_PIXELS = 14


class SegmentEditor(QTextEdit):
    kept, dropped, crossed = Signal(), Signal(), Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, acceptRichText=False)
        self.setObjectName("editor")
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(6)
        self.is_composing = False
        self.labelled: dict[str, tuple[int, int]] = {}  # while a word is being chosen
        self.hide()

    def begin(self, text: str, language: str, points: int, choose_a_word: bool) -> None:
        font = QFont(self.parentWidget().font() if self.parentWidget() else self.font())  # type: ignore[union-attr]
        font.setPointSize(points)
        self.setFont(font)
        self.setPlainText(text)
        words = wording.words(text, language)[-len(LABELS) :] if choose_a_word else []
        self._label(
            {key: (qt_length(text[:a]), qt_length(text[:b])) for key, (a, b) in zip(LABELS, words, strict=False)}
        )
        if words:
            cursor, block = self.textCursor(), self.textCursor().blockFormat()
            block.setLineHeight(self.fontMetrics().height() + LABEL_PIXELS, block.LineHeightTypes.FixedHeight.value)
            cursor.setBlockFormat(block)
            self.document().clearUndoRedoStacks()
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.is_composing = False

    @property
    def caret(self) -> int:
        return from_qt(self.toPlainText(), self.textCursor().position())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self.is_composing:
            event.accept()
            return True
        return super().event(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self.is_composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        signals = {
            Qt.Key.Key_Return: self.kept,
            Qt.Key.Key_Enter: self.kept,
            Qt.Key.Key_Escape: self.dropped,
            Qt.Key.Key_Tab: self.crossed,
            Qt.Key.Key_Backtab: self.crossed,
        }
        if signal := signals.get(Qt.Key(event.key())):
            if not self.is_composing:  # or the key is the input method's
                signal.emit()
        elif self.labelled and event.text().isprintable() and event.text():
            if span := self.labelled.get(event.text()):
                cursor = self.textCursor()
                cursor.setPosition(span[0])
                cursor.setPosition(span[1], QTextCursor.MoveMode.KeepAnchor)
                self.setTextCursor(cursor)
            if span or event.text() == " ":
                self._label({})
        else:
            if self.labelled and event.key() != Qt.Key.Key_Shift:
                self._label({})
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.labelled:
            return
        with QPainter(self.viewport()) as painter:
            font, cursor = painter.font(), self.textCursor()
            font.setPixelSize(LABEL_PIXELS - 1)
            font.setBold(True)
            painter.setFont(font)
            for key, (start, _) in self.labelled.items():
                cursor.setPosition(start)
                at = self.cursorRect(cursor)
                box = QRect(at.left() + 1, max(0, at.top() - LABEL_PIXELS + 2), LABEL_PIXELS + 1, LABEL_PIXELS)
                painter.fillRect(box, QColor(style.colours.accent))
                painter.setPen(Qt.GlobalColor.white)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, key)

    def _label(self, labels: dict[str, tuple[int, int]]) -> None:
        self.labelled = labels
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, not labels)  # a label is not the start of pinyin
        self.viewport().update()
