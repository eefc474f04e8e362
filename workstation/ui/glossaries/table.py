"""The tables of the Glossaries page, among them the entries, which are edited in place."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from workstation.base.messages import tr
from workstation.glossary import bundled, cells
from workstation.glossary.entry import Entry
from workstation.ui.widgets.basics import choice

ModelIndex = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
REMARK, FIRST_FIELD = 0, 1  # columns
KEEP, DIRECTION, USES = (FIRST_FIELD + Entry._fields.index(field) for field in ("keep", "direction", "uses"))
_WIDTHS = (250, 160, 240, 130, 130, 105, 105, 125, 100, 150, 120, 200)


class EntryRow(NamedTuple):
    glossary: str
    number: int  # 0 for the blank row, in which a new entry is typed
    entry: Entry
    remark: str = ""


def column_names() -> dict[str, str]:
    names = tr("Chinese"), tr("English"), tr("Chinese aliases"), tr("English aliases"), tr("Sounds like")
    others = tr("Forbidden"), tr("Do not translate"), tr("Direction"), tr("Used for"), tr("Pronunciation"), tr("Note")
    return dict(zip(cells.HEADINGS, (*names, *others), strict=True))


def plain_view(name: str) -> QTableView:
    view = QTableView(wordWrap=False, showGrid=False)
    view.setAlternatingRowColors(True)
    view.setTabKeyNavigation(False)
    view.setAccessibleName(name)
    view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
    view.verticalHeader().hide()
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    view.horizontalHeader().setStretchLastSection(True)
    view.horizontalHeader().setHighlightSections(False)
    view.setStyleSheet("QHeaderView::section { padding: 6px 3px; }")  # in line with the cells
    return view


class TextRows(QAbstractTableModel):
    """Read-only rows, whose cells are computed as they come into view."""

    def __init__(self, headings: list[str], count: int, texts: Callable[[int], list[str]]) -> None:
        super().__init__()
        self._headings, self._count, self._texts = headings, count, texts

    def rowCount(self, parent: ModelIndex | None = None) -> int:
        return self._count

    def columnCount(self, parent: ModelIndex | None = None) -> int:
        return len(self._headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        is_heading = role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._headings[section] if is_heading else None

    def data(self, index: ModelIndex, role: int = _Role.DisplayRole) -> Any:
        if role != _Role.DisplayRole or index.column() >= len(texts := self._texts(index.row())):
            return None
        return texts[index.column()].replace("\n", " ⏎ ")


class EntryRows(TextRows):
    def __init__(self, save: Callable[[EntryRow, int, str], EntryRow | None]) -> None:
        """`save` is given a row, the index of a field and its new text. It returns the row as stored."""
        super().__init__([tr("Finding"), *column_names().values()], 0, self._written)
        self.rows: list[EntryRow] = []
        self._save = save
        self.choices: dict[int, Mapping[str, str]] = {
            DIRECTION: {"": tr("Both ways"), "zh-en": tr("Chinese → English"), "en-zh": tr("English → Chinese")},
            USES: {
                "": tr("Everything"),
                "recognition": tr("Recognition only"),
                "translation": tr("Translation only"),
                "cues": tr("Cues only"),
                "recognition; translation": tr("All but cues"),
                "recognition; cues": tr("All but translation"),
                "translation; cues": tr("All but recognition"),
                "none": tr("Nothing"),
            },
        }

    def show(self, rows: list[EntryRow]) -> None:
        self.beginResetModel()
        self.rows, self._count = rows, len(rows)
        self.endResetModel()

    def flags(self, index: ModelIndex) -> Qt.ItemFlag:
        flags, row = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable, self.rows[index.row()]
        if row.glossary in bundled.files() or index.column() == REMARK or (not row.number and index.column() > 2):
            return flags
        return flags | (Qt.ItemFlag.ItemIsUserCheckable if index.column() == KEEP else Qt.ItemFlag.ItemIsEditable)

    def data(self, index: ModelIndex, role: int = _Role.DisplayRole) -> Any:
        row, column = self.rows[index.row()], index.column()
        if not row.number:
            if column == FIRST_FIELD and role == _Role.DisplayRole:
                return tr("Type a new term")
            if role == _Role.ForegroundRole:
                return QApplication.palette().brush(QPalette.ColorRole.PlaceholderText)
            return None
        if column == KEEP:
            state = Qt.CheckState.Checked if row.entry.keep else Qt.CheckState.Unchecked
            return state if role == _Role.CheckStateRole else None
        if role not in (_Role.DisplayRole, _Role.EditRole):
            return None
        text = self._written(index.row())[column].replace("\n", "; ")
        return self.choices[column][text] if column in self.choices and text and role == _Role.DisplayRole else text

    def setData(self, index: ModelIndex, value: Any, role: int = _Role.EditRole) -> bool:
        position, old = index.row(), self.rows[index.row()]
        if role == _Role.CheckStateRole:
            value = "yes" if Qt.CheckState(value) == Qt.CheckState.Checked else ""
        elif value == (self.data(index, _Role.EditRole) or ""):
            return False
        if not (stored := self._save(old, index.column() - FIRST_FIELD, value)):
            return False
        self.rows[position] = stored
        self.dataChanged.emit(self.index(position, 0), self.index(position, self.columnCount() - 1))
        if not old.number:
            self.beginInsertRows(QModelIndex(), self._count, self._count)
            self.rows.append(old)
            self._count += 1
            self.endInsertRows()
        return True

    def _written(self, position: int) -> list[str]:
        return [self.rows[position].remark, *cells.written(self.rows[position].entry)]


class _Choices(QStyledItemDelegate):
    def __init__(self, parent: QWidget, options: Mapping[str, str]) -> None:
        super().__init__(parent)
        self._options = options

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: ModelIndex) -> QWidget:
        box: QWidget = choice(self._options, index.data(_Role.EditRole), lambda _: self.commitData.emit(box))
        box.setParent(parent)
        box.setMinimumWidth(170)
        return box

    def setModelData(self, editor: Any, model: QAbstractItemModel, index: ModelIndex) -> None:
        model.setData(index, editor.currentData())


def entry_view(rows: EntryRows) -> QTableView:
    view = plain_view(tr("Entries"))
    view.setModel(rows)
    view.horizontalHeader().setSelectionModel(QItemSelectionModel(rows, view))  # or it asks every row when painted
    view.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    for column, width in enumerate(_WIDTHS):
        view.setColumnWidth(column, width)
    for column, options in rows.choices.items():
        view.setItemDelegateForColumn(column, _Choices(view, options))
    view.horizontalHeader().moveSection(len(_WIDTHS) - 1, 5)  # notes are read more often than the settings
    return view
