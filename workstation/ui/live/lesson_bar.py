"""Shows the term that was made of a correction, and lets a person put it right."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from workstation.base.messages import tr
from workstation.glossary.entry import Entry
from workstation.transcript.segments import Segment
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import label, row

if TYPE_CHECKING:
    from workstation.live.meeting import Meeting

SHOWN_MS = 12_000


class LessonBar(QWidget):
    refused, closed = Signal(str), Signal()

    def __init__(self) -> None:
        super().__init__()
        self.background = Background(self)
        self.said, self.fields = label(), {"zh": QLineEdit(maxLength=200), "en": QLineEdit(maxLength=200)}
        self._meeting: Meeting | None = None
        self._segment: Segment | None = None  # as it was when its correction was made a term
        self._entry = Entry()
        for field, name in zip(self.fields.values(), (tr("Chinese term"), tr("English term")), strict=True):
            field.setAccessibleName(name)
            field.setPlaceholderText(name)
            field.returnPressed.connect(self._amend)
        layout = row(self.said, self.fields["zh"], label("="), self.fields["en"])
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=SHOWN_MS)
        self._timer.timeout.connect(lambda: self.setVisible(any(f.hasFocus() for f in self.fields.values())))
        self.hide()

    def learn(self, meeting: "Meeting", segment_id: int, key: str) -> None:
        """Asked twice about one correction, it offers the term for change."""
        segment = meeting.transcript[segment_id]
        shown = self._segment if self.isVisible() and meeting is self._meeting else None
        if shown and (shown.id, shown.source, shown.target) == (segment.id, segment.source, segment.target):
            field = self.fields[segment.language(segment.corrected_side)]
            field.setFocus()
            field.selectAll()
            return
        self._key = key

        def work() -> tuple[Entry, bool]:
            entry = meeting.corrected_term(segment_id)
            if is_whole := bool(entry.term(segment.direction.source)):
                meeting.learn(segment, entry)
            return entry, is_whole

        self.background.run(work, lambda found: self._show(meeting, segment, *found), self.refused.emit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.hide()
            self.closed.emit()

    def _show(self, meeting: "Meeting", segment: Segment, entry: Entry, is_added: bool) -> None:
        self._meeting, self._segment, self._entry = meeting, segment, entry
        for code, field in self.fields.items():
            field.setText(entry.term(code))
        added = tr("Added to this meeting's glossary ({key} to change it):", key=self._key)
        self.said.setText(added if is_added else tr("Type the term that this translates, then Enter:"))
        self.show()
        self._timer.start()
        if not is_added:
            next(field for field in self.fields.values() if not field.text()).setFocus()

    def _amend(self) -> None:
        entry = self._entry._replace(zh=self.fields["zh"].text().strip(), en=self.fields["en"].text().strip())
        if (meeting := self._meeting) and (segment := self._segment) and entry != self._entry:
            self.background.run(
                lambda: meeting.learn(segment, entry),
                lambda _: self._show(meeting, segment, entry, True),
                self.refused.emit,
            )
        self.closed.emit()
