"""Meetings that have ended and wait for room on the disk."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from workstation.store.live import RETRY_S

if TYPE_CHECKING:
    from workstation.live.meeting import Meeting


class Unsaved(QObject):
    failed, saved = Signal(str), Signal()  # the reason; all of them

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.meetings: list[Meeting] = []
        self._timer = QTimer(self, interval=round(RETRY_S * 1000))
        self._timer.timeout.connect(self._retry)

    def check(self, meeting: "Meeting") -> None:
        if meeting.trouble and meeting not in self.meetings:
            self.meetings.append(meeting)
            self.failed.emit(meeting.trouble)
            self._timer.start()

    def _retry(self) -> None:
        for meeting in self.meetings:
            meeting.finish_saving()
        self.meetings = [meeting for meeting in self.meetings if meeting.trouble]
        if not self.meetings:
            self._timer.stop()
            self.saved.emit()
