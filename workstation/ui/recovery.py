"""Looks after the database for the window: offers a backup in place of a damaged one, and makes new backups."""

import threading
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from workstation.base import paths
from workstation.base.messages import tr
from workstation.store import damage
from workstation.store.backups import APART_S, Backups, made_at
from workstation.ui.widgets.basics import agrees
from workstation.ui.workbench import Workbench


def is_needed() -> bool:
    """Quick: the database is read through only if damage was seen in it before."""
    backups = Backups(paths.home())
    if not backups.database.exists():
        return bool(backups.all())
    if backups.suspicion.exists() and not damage.find(backups.database):
        with suppress(OSError):
            backups.suspicion.unlink()
        return False
    return backups.suspicion.exists()


def offer_restoring() -> bool:
    """Before the window opens. Returns whether the database was replaced."""
    backups = Backups(paths.home())
    if backup := backups.newest_sound():
        question = tr(
            "The database of sessions and glossaries is damaged or missing. Restore the backup of {date}? "
            "Later changes are not in it.",
            date=made_at(backup).strftime("%Y-%m-%d %H:%M"),
        )
    else:
        question = tr("The database of sessions and glossaries is damaged, and has no backup. Begin an empty one?")
    if not agrees(parent := QWidget(), question):
        return False
    aside = backups.restore(backup)
    done = tr("The backup is restored.") if backup else tr("An empty database was begun.")
    tell(parent, f"{done}\n" + tr("The damaged database is kept in {path}.", path=aside) if aside else done)
    return True


def tell(parent: QWidget, text: str) -> None:
    QMessageBox.information(parent, tr("Interpreter Workstation"), text)


def keep_backing_up(bench: Workbench, parent: QObject) -> None:
    def back_up() -> None:
        if not bench.is_live:
            threading.Thread(target=bench.library.database.back_up, name="back up").start()

    timer = QTimer(parent, interval=APART_S * 1000)
    timer.timeout.connect(back_up)
    timer.start()
