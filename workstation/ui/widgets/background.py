"""Slow work, kept off the GUI thread."""

import logging
import threading
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from workstation.base.errors import WorkstationError


class Background(QObject):
    """Runs work on a thread of its own, and brings its result to the GUI thread."""

    _call = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._threads: list[threading.Thread] = []
        self._call.connect(self._invoke, Qt.ConnectionType.QueuedConnection)

    def run(self, work: Callable[[], Any], done: Callable[[Any], Any], failed: Callable[[str], Any]) -> None:
        def body() -> None:
            try:
                self.relay(done)(work())
            except (WorkstationError, OSError) as error:
                self.relay(failed)(str(error))
            except Exception as error:
                logging.getLogger(__name__).exception("Background work failed")
                self.relay(failed)(f"Something went wrong: {error!r}")

        self._threads = [*filter(threading.Thread.is_alive, self._threads), threading.Thread(target=body)]
        self._threads[-1].start()

    def relay(self, function: Callable[..., Any]) -> Callable[..., None]:
        """`function`, made safe to call from any thread."""
        return lambda *arguments: self._call.emit(lambda: function(*arguments))

    def wait(self) -> None:
        for thread in self._threads:
            thread.join()

    def _invoke(self, call: Callable[[], None]) -> None:
        call()
