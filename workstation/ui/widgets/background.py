"""Slow work, kept off the GUI thread."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from workstation.base import log
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.live.threads import Worker


class Background(QObject):
    """Runs work on other threads, and brings each result to the GUI thread."""

    _call = Signal(object)

    def __init__(self, parent: QObject, in_order: bool = False) -> None:
        """Each job gets a thread of its own, unless they must run `in_order`."""
        super().__init__(parent)
        self._in_order = in_order
        self._workers: list[Worker] = []
        self._call.connect(self._invoke, Qt.ConnectionType.QueuedConnection)

    def run(self, work: Callable[[], Any], done: Callable[[Any], Any], failed: Callable[[str], Any]) -> None:
        def job() -> None:
            try:
                self.relay(done)(work())
            except (WorkstationError, OSError) as error:
                self.relay(failed)(str(error))
            except Exception as error:
                log.record_exception(error)
                self.relay(failed)(tr("Something went wrong: {error!r}", error=error))

        self._workers = [worker for worker in self._workers if not worker.is_idle]
        if not (self._in_order and self._workers):
            self._workers.append(Worker("background", log.record_exception))
        self._workers[-1].add(job)

    def relay(self, function: Callable[..., Any]) -> Callable[..., None]:
        """`function`, made safe to call from any thread."""
        return lambda *arguments: self._call.emit(lambda: function(*arguments))

    def wait(self) -> None:
        for worker in self._workers:
            worker.wait()

    def _invoke(self, call: Callable[[], None]) -> None:
        call()
