"""One slow job at a time, with its progress and a way to stop it."""

import threading
from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QWidget

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import button, row


class JobBar(QWidget):
    finished = Signal(str)  # the job's message, or why it failed
    busy_changed = Signal(bool)

    def __init__(self, stop_text: str = "") -> None:
        super().__init__()
        self.busy = False
        self.stopped = threading.Event()
        self.on_stop: Callable[[], None] | None = None  # if set, Stop calls it instead of interrupting the job
        self._background = Background(self)
        self._bar = QProgressBar(maximum=100)
        self._percent = 0
        layout = row(self._bar, button(stop_text or tr("Stop"), self.stop))
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.hide()

    def start(self, title: str, work: Callable[[Progress], str]) -> None:
        if self.busy:
            return
        self.stopped.clear()
        self.on_stop, self._percent = None, 0
        self._bar.setValue(0)
        self.retitle(title)
        self._set_busy(True)
        self._background.run(lambda: work(self._report), self._finish, self._finish)

    def retitle(self, title: str) -> None:
        self._background.relay(self._bar.setFormat)(f"{title}: %p%")

    def stop(self) -> None:
        self.stopped.set()
        if self.on_stop:
            self.on_stop()

    def shut_down(self) -> None:
        self.stop()
        self._background.wait()

    def _report(self, done: float, total: float) -> None:
        if self.stopped.is_set() and not self.on_stop:
            raise WorkstationError("Stopped.")
        if total and (percent := min(100, int(100 * done / total))) != self._percent:
            self._percent = percent
            self._background.relay(self._bar.setValue)(percent)

    def _finish(self, message: str) -> None:
        self._set_busy(False)
        self.finished.emit(message)

    def _set_busy(self, busy: bool) -> None:
        self.busy = busy
        self.setVisible(busy)
        self.busy_changed.emit(busy)
