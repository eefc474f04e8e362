"""The transcript, source beside translation. Only rows on screen are laid out, so length costs nothing."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPointF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QResizeEvent, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QHeaderView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from workstation.transcript import Segment, clock
from workstation.ui import style

Index = QModelIndex | QPersistentModelIndex
TIME, SOURCE, TARGET = range(3)
_MARGIN, _SENTENCE_GAP, _CLAUSE_GAP = 12, 9, 2
_ROOT = QModelIndex()


class TranscriptModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.segments: list[Segment] = []
        self._has_unsaved = False

    def replace_all(self, segments: list[Segment]) -> None:
        self.beginResetModel()
        self.segments = segments
        self.endResetModel()

    def update_all(self, segments: list[Segment]) -> None:
        """With as many as there are now."""
        self.segments = segments
        self.dataChanged.emit(self.index(0, TIME), self.index(len(segments) - 1, TARGET))

    def mark_saved(self) -> None:
        if self._has_unsaved:
            self._has_unsaved = False
            self.update_all([replace(segment, unsaved=False) for segment in self.segments])

    def put(self, segment: Segment) -> None:
        """Add or update a live segment; one that has lost its text goes."""
        self._has_unsaved |= segment.unsaved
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
        before = self.segments[index.row() - 1].speaker if index.row() else ""
        labels = [clock(segment.start_s)] * segment.opens_sentence + [segment.speaker] * (segment.speaker != before)
        time = "\u2028".join(filter(None, labels))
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
        top = _gap_above(segment)
        self.layout(index).draw(painter, QPointF(option.rect.left() + _MARGIN, option.rect.top() + top))

    def layout(self, index: Index) -> QTextLayout:
        runs = _runs(self._view.rows.segments[index.row()], index.column(), index.data())
        font, points = QFont(self._view.font()), self._view.points
        if index.column() != TIME:
            font.setPointSize(points)
        layout = QTextLayout("".join(text for text, _ in runs), font)
        wrapping = QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(wrapping)
        formats, at = [], 0
        for text, look in runs:
            span = QTextLayout.FormatRange()
            span.start, span.length, span.format = at, len(text.encode("utf-16-le")) // 2, look  # Qt counts UTF-16
            formats.append(span)
            at += span.length
        layout.setFormats(formats)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self._view.columnWidth(index.column()) - 2 * _MARGIN)
            line.setPosition(QPointF(0, (2 * line.lineNumber() + 1.5) * points - line.ascent()))  # one baseline
        layout.endLayout()
        return layout


class TranscriptView(QTableView):
    def __init__(self, rows: TranscriptModel, points: int = style.CAPTION_POINTS) -> None:
        super().__init__(showGrid=False)
        self.rows, self.points = rows, points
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
        self.setColumnWidth(TIME, 110)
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
            lines = max(self._captions.layout(self.rows.index(row, column)).lineCount() for column in range(3))
            self.setRowHeight(row, lines * self.points * 2 + _gap_above(self.rows.segments[row]) + 5)
            row += 1
        self._fitting = False


def _gap_above(segment: Segment) -> int:
    return _SENTENCE_GAP if segment.opens_sentence else _CLAUSE_GAP


def _runs(segment: Segment, column: int, text: str) -> list[tuple[str, QTextCharFormat]]:
    """A cell's text in its parts: settled, unsettled, then any notes."""
    if column == TIME or segment.deleted:
        look = _look(style.DIMMED)
        look.setFontStrikeOut(column != TIME)
        return [(text, look)]
    if column == SOURCE:
        settled, edited, offered = segment.settled_length, segment.source_edited, segment.offered_source
        warnings: tuple[str, ...] = ("not saved",) * segment.unsaved
    else:
        settled, edited, offered = len(text) * segment.target_final, segment.target_edited, segment.offered_target
        warnings = segment.flags
    return [
        (text[:settled], _look(style.TEXT)),
        (text[settled:], _look(style.DIMMED)),
        ("  edited" * edited, _look(style.DIMMED, 9)),
        (f"  ⚠ {'; '.join(warnings)}" if warnings else "", _look(style.CAUTION, 10)),
        (f"\u2028→ {offered}" if offered else "", _look(style.OFFERED)),
    ]


def _look(colour: str, points: int = 0) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setForeground(QColor(colour))
    if points:
        look.setFontPointSize(points)
    return look
