"""The transcript, source beside translation. Only rows on screen are laid out, so length costs nothing."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPointF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QResizeEvent, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from workstation.transcript import Segment
from workstation.ui import style

Index = QModelIndex | QPersistentModelIndex
TIME, SOURCE, TARGET = range(3)
_MARGIN, _SENTENCE_GAP, _CLAUSE_GAP = 12, 9, 2
_ROOT = QModelIndex()


class TranscriptModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.segments: list[Segment] = []

    def replace_all(self, segments: list[Segment]) -> None:
        self.beginResetModel()
        self.segments = segments
        self.endResetModel()

    def put(self, segment: Segment) -> None:
        """Add or update a live segment; one that has lost its text goes."""
        row = len(self.segments)
        while row and self.segments[row - 1].order >= segment.order:
            row -= 1
        present = row < len(self.segments) and self.segments[row].id == segment.id
        if present and segment.source:
            self.segments[row] = segment
            self.dataChanged.emit(self.index(row, TIME), self.index(row, TARGET))
        elif present:
            self.beginRemoveRows(_ROOT, row, row)
            del self.segments[row]
            self.endRemoveRows()
        elif segment.source:
            self.beginInsertRows(_ROOT, row, row)
            self.segments.insert(row, segment)
            self.endInsertRows()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.segments)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 3

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return ("Time", "Source", "Translation")[section % 3] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (
            Qt.ItemDataRole.DisplayRole,
            Qt.ItemDataRole.EditRole,
            Qt.ItemDataRole.AccessibleTextRole,
        ):
            return None
        segment = self.segments[index.row()]
        minutes, seconds = divmod(int(segment.start_s), 60)
        time = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if segment.opens_sentence else ""
        return (time, segment.source, segment.target)[index.column()]


class _Captions(QStyledItemDelegate):
    def __init__(self, view: "TranscriptView") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        segment = self._view.rows.segments[index.row()]
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(style.CONTROL))
        if segment.opens_sentence and index.row():
            painter.setPen(QColor(style.RULE))
            painter.drawLine(option.rect.topLeft(), option.rect.topRight())
        painter.setPen(QColor(style.TEXT))
        top = _gap_above(segment) + (6 if index.column() == TIME else 0)
        self.layout(index).draw(painter, QPointF(option.rect.left() + _MARGIN, option.rect.top() + top))

    def layout(self, index: Index) -> QTextLayout:
        segment, column, text = self._view.rows.segments[index.row()], index.column(), index.data()
        settled = (0, segment.settled_length, len(text) if segment.target_final else 0)[column]
        flags = f"  ⚠ {'; '.join(segment.flags)}" if column == TARGET and segment.flags else ""
        font = QFont(self._view.font())
        if column != TIME:
            font.setPointSize(style.CAPTION_POINTS)
        layout = QTextLayout(text + flags, font)
        wrapping = QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(wrapping)
        layout.setFormats(
            [
                _coloured(text[:settled], text[settled:], style.DIMMED),
                _coloured(text, flags, style.CAUTION, 10),
            ]
        )
        layout.beginLayout()
        height = 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self._view.columnWidth(column) - 2 * _MARGIN)
            line.setPosition(
                QPointF(0, height + font.pointSize() * 1.5 - line.ascent())
            )  # one baseline for all scripts
            height += font.pointSize() * 2
        layout.endLayout()
        return layout


class TranscriptView(QTableView):
    def __init__(self, rows: TranscriptModel) -> None:
        super().__init__(showGrid=False)
        self.rows = rows
        self._captions = _Captions(self)
        self._fitting = False
        self.setModel(rows)
        self.setItemDelegate(self._captions)
        self.setAccessibleName("Transcript")
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(TIME, QHeaderView.ResizeMode.Fixed)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        self.setColumnWidth(TIME, 96)
        for changed in (rows.dataChanged, rows.modelReset, self.verticalScrollBar().valueChanged):
            changed.connect(self._fit_visible_rows)

    def follow(self, segment: Segment) -> None:
        """Show a live change, and keep to the end unless the user has scrolled back."""
        bar = self.verticalScrollBar()
        at_end = bar.value() >= bar.maximum() - 4
        self.rows.put(segment)
        if at_end:
            self.scrollToBottom()
        self._fit_visible_rows()
        if at_end:
            self.updateGeometries()
            bar.setValue(bar.maximum())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_visible_rows()

    def _fit_visible_rows(self) -> None:
        if self._fitting:
            return
        self._fitting = True
        row = max(0, self.rowAt(0))
        while row < self.rows.rowCount() and self.rowViewportPosition(row) < self.viewport().height() + 200:
            lines = max(self._captions.layout(self.rows.index(row, column)).lineCount() for column in (SOURCE, TARGET))
            self.setRowHeight(row, lines * style.CAPTION_POINTS * 2 + _gap_above(self.rows.segments[row]) + 5)
            row += 1
        self._fitting = False


def _gap_above(segment: Segment) -> int:
    return _SENTENCE_GAP if segment.opens_sentence else _CLAUSE_GAP


def _coloured(before: str, text: str, colour: str, points: int = 0) -> QTextLayout.FormatRange:
    span, look = QTextLayout.FormatRange(), QTextCharFormat()
    look.setForeground(QColor(colour))
    if points:
        look.setFontPointSize(points)
    span.start, span.length = (len(part.encode("utf-16-le")) // 2 for part in (before, text))  # Qt counts UTF-16
    span.format = look
    return span
