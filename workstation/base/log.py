"""The log file: every warning and traceback, and never a word that was said or typed.

Any message may quote the meeting, as a KeyError quotes its key. So the file holds no messages at all: only where a
record was made, the type of each exception, and the lines of the program that it passed through.
"""

import io
import logging
import sys
import threading
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path
from types import TracebackType

from workstation.base import paths

FILE_BYTES = 1_000_000
OLDER_FILES = 3


def path() -> Path:
    return paths.home() / "workstation.log"


def start() -> None:
    """Log to the file, also the exceptions that nothing catches. Warnings go to standard error too, if there is one."""
    handlers: list[logging.Handler] = [_LogFile()]
    if sys.stderr:  # pythonw has none
        handlers.append(terminal := logging.StreamHandler())
        terminal.addFilter(lambda record: not record.exc_info)
    logging.basicConfig(format="%(message)s", handlers=handlers)
    sys.excepthook = _uncaught
    threading.excepthook = lambda hook: _uncaught(hook.exc_type, hook.exc_value or hook.exc_type(), hook.exc_traceback)
    sys.unraisablehook = lambda hook: record_exception(hook.exc_value or hook.exc_type())


def record_exception(error: BaseException) -> None:
    logging.getLogger("workstation").error("", exc_info=error, stacklevel=2)


def _uncaught(kind: type[BaseException], error: BaseException, frames: TracebackType | None) -> None:
    record_exception(error)
    sys.__excepthook__(kind, error, frames)


class _LogFile(RotatingFileHandler):
    """Made at the first record, so that a command with nothing to log leaves the data folder alone."""

    def __init__(self) -> None:
        super().__init__("", maxBytes=FILE_BYTES, backupCount=OLDER_FILES, encoding="utf-8", delay=True)

    def _open(self) -> io.TextIOWrapper:
        self.baseFilename = str(path())
        path().touch(0o600)
        return super()._open()

    def format(self, record: logging.LogRecord) -> str:
        time = logging.Formatter().formatTime(record)
        lines = [f"{time} {record.levelname} in thread {record.threadName} at {record.pathname}:{record.lineno}\n"]
        error = record.exc_info[1] if record.exc_info else None
        seen: list[BaseException] = []
        while error and error not in seen:
            lines.append(f"{'Caused by ' if seen else ''}{type(error).__name__}, raised through:\n")
            lines += traceback.format_tb(error.__traceback__)
            seen.append(error)
            error = error.__cause__ or error.__context__
        return "".join(lines)

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk is reported by whatever saves the meeting."""
