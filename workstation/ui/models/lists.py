"""The parts of the Models page's forms: labelled fields, lists to tick and lists of files."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QFormLayout, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from workstation.base.messages import tr
from workstation.ui.widgets.basics import button, row


def form(heading: QWidget, *fields: tuple[str, QWidget]) -> QFormLayout:
    layout = QFormLayout()
    layout.addRow(heading)
    for text, field in fields:
        layout.addRow(text, field)
        field.setAccessibleName(text)
    return layout


class Ticks(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedHeight(4 * self.fontMetrics().height() + 12)

    def offer(self, options: Mapping[Any, str], ticked: Collection[Any] | None = None) -> None:
        """By default, what was ticked stays so."""
        ticked = self.ticked() if ticked is None else ticked
        self.clear()
        for value, text in options.items():
            self.add(value, text, value in ticked)

    def add(self, value: Any, text: str, ticked: bool) -> None:
        item = QListWidgetItem(text)
        item.setData(Qt.ItemDataRole.UserRole, value)
        item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        self.addItem(item)

    def ticked(self) -> list[Any]:
        items = map(self.item, range(self.count()))
        return [item.data(Qt.ItemDataRole.UserRole) for item in items if item.checkState() == Qt.CheckState.Checked]


class Files(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.list = Ticks(name)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.list)
        browse = button(tr("Add files…"), lambda: self.add(*QFileDialog.getOpenFileNames(self, name)[0]))
        layout.addLayout(row(browse, None))
        self.setFocusProxy(browse)

    def add(self, *paths: str) -> None:
        for path in paths:
            self.list.add(path, Path(path).name, True)

    def paths(self) -> list[Path]:
        return list(map(Path, dict.fromkeys(self.list.ticked())))
