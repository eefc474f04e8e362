"""The page that lists, fetches, adds and removes models. It opens first until there is a recognizer."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from workstation.errors import WorkstationError
from workstation.models import catalog, install
from workstation.ui.job_bar import JobBar, Progress
from workstation.ui.parts import Banner, agrees, button, label, row


class ModelsPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels(["Model", "For", "Size", "Licence", "State"])
        self.table.setAccessibleName("Models")
        self.table.setStyleSheet("QTreeView::item { padding: 6px 12px; }")
        self.notice, self.job = Banner(), JobBar("Pause")
        self.get_button = button("Download the ticked models", self.get_ticked, primary=True)
        others = [
            button("Add a folder…", lambda: self.add(QFileDialog.getExistingDirectory(self, "A model's folder"))),
            button("Add a file…", lambda: self.add(QFileDialog.getOpenFileName(self, "A model's archive or file")[0])),
            button("Remove", self._remove),
        ]
        for control in (*others, self.get_button):
            self.job.busy_changed.connect(control.setDisabled)
        self.job.finished.connect(self._show)
        layout = QVBoxLayout(self)
        hint = label("They are downloaded once, or added from a stick. After that, nothing uses the network.")
        for part in (label("Models", "heading"), hint, self.notice, self.table, self.job):
            layout.addWidget(part)
        layout.addLayout(row(*others, None, self.get_button))
        self._show("")

    def get_ticked(self) -> None:
        items = self.table.findItems("*", Qt.MatchFlag.MatchWildcard)
        entries = [catalog.entry(item.text(0)) for item in items if item.checkState(0) == Qt.CheckState.Checked]
        self.job.start("Downloading", lambda progress: self._get(entries, progress))

    def add(self, name: str) -> None:
        if name:
            self.job.start("Adding", lambda _: f"{install.add(Path(name)).name} is installed.")

    def _get(self, entries: list[catalog.Entry], progress: Progress) -> str:
        failures = []
        for entry in entries:
            self.job.retitle(entry.name)
            try:
                install.get(entry, progress)
            except WorkstationError as error:
                if self.job.stopped.is_set():
                    return "Paused. Downloading again goes on from here."
                failures.append(str(error))
        return "\n".join([*failures, "The Live page is ready with what is installed."])

    def _remove(self) -> None:
        def remove(_: Progress) -> str:
            install.remove(name)
            return f"{name} is removed."

        if (item := self.table.currentItem()) and agrees(self, f"Remove {(name := item.text(0))}?"):
            self.job.start("Removing", remove)

    def _show(self, message: str) -> None:
        self.notice.tell(message)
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
