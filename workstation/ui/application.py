"""Starts Qt, after checking for what would make it abort without a useful word."""

import ctypes
import gc
import os
import sys
from typing import TYPE_CHECKING

from workstation.base import paths
from workstation.base.errors import WorkstationError

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

SWITCH_INTERVAL_S = 0.0005  # one key press takes the interpreter's lock from the recognizer many times
SIGNAL_CHECK_MS = 500
FULL_COLLECTION_EVERY = {False: 10, True: 1000}  # collections of younger objects; the first is Python's own
_QT_PACKAGES = (
    "On Debian or Ubuntu: sudo apt install libegl1 libgl1 libdbus-1-3 libfontconfig1 libxcb-cursor0 libxcb-icccm4 "
    "libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"
)


def run() -> None:
    application = start_qt()
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QMessageBox

    from workstation.base.settings import Settings
    from workstation.store.damage import DamagedError
    from workstation.ui import language, recovery
    from workstation.ui.widgets import style
    from workstation.ui.window import MainWindow

    sys.setswitchinterval(SWITCH_INTERVAL_S)
    paths.clean_up_on("SIGINT")
    signal_check = QTimer(application, interval=SIGNAL_CHECK_MS)
    signal_check.timeout.connect(lambda: None)  # Python handles a signal only while some of its code runs
    signal_check.start()
    try:
        settings = Settings.load()
        language.install(application, settings.language)
        style.apply(application, settings.theme)
        was_asked = recovery.is_needed()
        if was_asked:
            recovery.offer_restoring()
        try:
            window = MainWindow()
        except DamagedError:
            if was_asked or not recovery.offer_restoring():
                raise
            window = MainWindow()
    except (WorkstationError, OSError) as error:
        if not sys.stderr or not sys.stderr.isatty():  # started from an icon, where nobody sees a message
            QMessageBox.critical(None, "Interpreter Workstation", str(error))
        raise
    window.live.running_changed.connect(rest_the_collector)
    recovery.keep_backing_up(window.bench, window)
    window.show()
    application.exec()


def start_qt() -> "QApplication":
    try:
        check_display()
        from PySide6.QtGui import QIcon
        from PySide6.QtWidgets import QApplication
    except (ImportError, OSError) as error:
        raise WorkstationError(
            "The window needs a system library ({error}). {qt_packages}", error=error, qt_packages=_QT_PACKAGES
        ) from error
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Interpreter Workstation")
    application.setDesktopFileName("interpreter-workstation")  # how a dock finds the installed entry
    application.setWindowIcon(QIcon(str(paths.assets() / "icon.svg")))
    return application


def missing_font_notice() -> str:
    """For the command line. Raises if the window could not start."""
    start_qt()
    from workstation.presenter.painters import fonts

    return fonts.missing_font_notice()


def rest_the_collector(running: bool) -> None:
    """A full collection would walk every loaded dictionary, and hold up a key press for 50 ms."""
    gc.set_threshold(*gc.get_threshold()[:2], FULL_COLLECTION_EVERY[running])


def check_display() -> None:
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    if sys.platform != "linux" or platform not in ("", "xcb") or (not platform and os.environ.get("WAYLAND_DISPLAY")):
        return
    if not os.environ.get("DISPLAY"):
        raise WorkstationError("There is no display to open the window on. `workstation --help` lists the commands.")
    from PySide6.QtCore import QLibraryInfo

    plugins = QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)
    ctypes.CDLL(f"{plugins}/platforms/libqxcb.so")  # its error names the first library that is missing
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    refused = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    if refused:
        raise WorkstationError("The display {environ} cannot be reached.", environ=os.environ["DISPLAY"])
