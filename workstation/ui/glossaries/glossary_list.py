"""The glossaries. Those that are ticked are the stack for a session, the highest first."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from workstation.base.messages import tr
from workstation.glossary import bundled

_NAME = Qt.ItemDataRole.UserRole


class GlossaryList(QTreeWidget):
    restacked = Signal(list)
    renamed = Signal(str, str)

    def __init__(self) -> None:
        super().__init__(columnCount=2)
        self.setRootIsDecorated(False)
        self.setHeaderHidden(True)
        self.setAccessibleName(tr("Glossaries"))
        self.setStyleSheet("QTreeView::item { padding: 5px 2px; } QLineEdit { padding: 0; }")
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, self.header().ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, self.header().ResizeMode.ResizeToContents)
        self.itemChanged.connect(self._item_changed)
        self.itemDoubleClicked.connect(self.rename)

    @property
    def current(self) -> str:
        return item.data(0, _NAME) if (item := self.currentItem()) else ""

    def fill(self, sizes: Mapping[str, int], stack: list[str], current: str) -> None:
        self.blockSignals(True)
        self.clear()
        for name in dict.fromkeys([*(name for name in stack if name in sizes), *sizes]):
            item = QTreeWidgetItem(self, [name, f"{sizes[name]:,}"])
            item.setData(0, _NAME, name)
            item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            item.setCheckState(0, Qt.CheckState.Checked if name in stack else Qt.CheckState.Unchecked)
            if name not in bundled.files():
                item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            if name == current or not self.currentItem():
                self.setCurrentItem(item)
        self.blockSignals(False)

    def stack(self) -> list[str]:
        items = filter(None, map(self.topLevelItem, range(self.topLevelItemCount())))
        return [item.data(0, _NAME) for item in items if item.checkState(0) == Qt.CheckState.Checked]

    def shift(self, steps: int) -> None:
        stack = self.stack()
        if self.current in stack and 0 <= (position := stack.index(self.current) + steps) < len(stack):
            stack.insert(position, stack.pop(position - steps))
            self.restacked.emit(stack)

    def rename(self) -> None:
        if (item := self.currentItem()) and self.current not in bundled.files():
            self.setFocus()
            self.editItem(item, 0)

    def _item_changed(self, item: QTreeWidgetItem) -> None:
        if item.text(0) != item.data(0, _NAME):
            self.renamed.emit(item.data(0, _NAME), item.text(0))
        else:
            self.restacked.emit(self.stack())
