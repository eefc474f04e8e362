"""Meetings that have ended and are not saved yet, because the disk is full or the database is busy."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from workstation.base.messages import tr

if TYPE_CHECKING:
    from workstation.live.meeting import Meeting


class UnsavedMeetings(QObject):
    failed, all_saved = Signal(str), Signal()  # the first with the reason

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.meetings: list[Meeting] = []
        self._timer = QTimer(self, interval=200)
        self._timer.timeout.connect(self._retry)

    def check(self, meeting: "Meeting") -> None:
        state = meeting.snapshot()
        if (state.trouble or state.overdue) and meeting not in self.meetings:
            self.meetings.append(meeting)
            self.failed.emit(state.trouble or tr("The database is busy."))
            self._timer.start()

    def _retry(self) -> None:
        for meeting in self.meetings:
            meeting.retry_saving()
        self.meetings = [meeting for meeting in self.meetings if not meeting.snapshot().is_saved]
        if not self.meetings:
            self._timer.stop()
            self.all_saved.emit()
