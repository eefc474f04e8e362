"""The page that lists, fetches, adds and removes models. It opens first until there is a recognizer."""

import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFileDialog,
    QMessageBox,
    QProgressBar,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workstation.errors import WorkstationError
from workstation.models import catalog
from workstation.ui.parts import Background, Banner, button, label, row


class ModelsPage(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._background = Background(self)
        self._cancelled = threading.Event()
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels(["Model", "For", "Size", "Licence", "State"])
        self.table.setAccessibleName("Models")
        self.table.setStyleSheet("QTreeView::item { padding: 6px 12px; }")
        self.notice = Banner()
        self.progress = QProgressBar(maximum=100)
        self.get_button = button("Download the ticked models", self.get_ticked, primary=True)
        self.cancel_button = button("Pause", self._cancelled.set)
        self._actions = [
            button("Add a folder…", lambda: self.add(QFileDialog.getExistingDirectory(self, "A model's folder"))),
            button(
                "Add a file…",
                lambda: self.add(QFileDialog.getOpenFileName(self, "A model's archive or file")[0]),
            ),
            button("Remove", self._remove),
            self.get_button,
        ]
        layout = QVBoxLayout(self)
        layout.addWidget(label("Models", "heading"))
        layout.addWidget(
            label("They are downloaded once, or added from a stick. After that, nothing uses the network.")
        )
        for part in (self.notice, self.table, self.progress):
            layout.addWidget(part)
        layout.addLayout(row(*self._actions[:3], None, self.cancel_button, self.get_button))
        self._show(busy=False)

    def get_ticked(self) -> None:
        items = self.table.findItems("*", Qt.MatchFlag.MatchWildcard)
        entries = [catalog.entry(item.text(0)) for item in items if item.checkState(0) == Qt.CheckState.Checked]
        self._change(lambda: self._get(entries))

    def add(self, name: str) -> None:
        if name:
            self._change(lambda: f"{_install().add(Path(name)).name} is installed.")

    def shut_down(self) -> None:
        self._cancelled.set()
        self._background.wait()

    def _get(self, entries: list[catalog.Entry]) -> str:
        failures = []
        for entry in entries:
            try:
                _install().get(entry, self._reporter(entry.name))
            except WorkstationError as error:
                if self._cancelled.is_set():
                    return "Paused. Downloading again goes on from here."
                failures.append(str(error))
        return "\n".join(failures)

    def _reporter(self, name: str) -> Callable[[int, int], None]:
        self._background.relay(self.progress.setFormat)(f"{name}: %p%")
        show, shown = self._background.relay(self.progress.setValue), -1

        def report(done: int, total: int) -> None:
            nonlocal shown
            if self._cancelled.is_set():
                raise WorkstationError("paused")
            if total and 100 * done // total != shown:
                show(shown := 100 * done // total)

        return report

    def _remove(self) -> None:
        if item := self.table.currentItem():
            name = item.text(0)
            if QMessageBox.question(self, "Remove", f"Remove {name}?") == QMessageBox.StandardButton.Yes:
                self._change(lambda: _install().remove(name) or "")

    def _change(self, work: Callable[[], str]) -> None:
        def finish(message: str) -> None:
            self.notice.tell(message)
            self._show(busy=False)
            self.changed.emit()

        self._cancelled.clear()
        self.notice.tell("")
        self._show(busy=True)
        self._background.run(work, finish, finish)

    def _show(self, busy: bool) -> None:
        for action in self._actions:
            action.setEnabled(not busy)
        for part in (self.progress, self.cancel_button):
            part.setVisible(busy)
        if busy:
            return
        self.table.clear()
        for model in catalog.overview():
            cells = [model.name, model.purpose, f"{model.megabytes} MB", model.licence, model.state]
            item = QTreeWidgetItem(self.table, cells)
            if model.state != "installed":
                item.setCheckState(
                    0, Qt.CheckState.Checked if model.state == "recommended" else Qt.CheckState.Unchecked
                )
        for column in range(4):
            self.table.resizeColumnToContents(column)


def _install() -> Any:
    from workstation.models import install  # slow to import, so only ever off the GUI thread

    return install
