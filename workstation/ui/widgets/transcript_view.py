"""The transcript, source beside translation. Only rows on screen are laid out, so length costs nothing."""

import bisect
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QPersistentModelIndex, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QTextLayout
from PySide6.QtWidgets import QHeaderView, QTableView

from workstation.base.messages import tr
from workstation.transcript.segments import Segment, clock
from workstation.ui.widgets import cell_text, style
from workstation.ui.widgets.cell_text import SOURCE, TARGET, TIME

Index = QModelIndex | QPersistentModelIndex
_MARGIN, _SENTENCE_GAP, _CLAUSE_GAP = 12, 9, 2
_KEPT_LAYOUTS = 600
_ROOT = QModelIndex()


class TranscriptModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.segments: list[Segment] = []
        self.waiting: dict[int, str] = {}  # what to say of each segment that is not released yet
        self.unsaved: frozenset[int] = frozenset()
        self._titles = tr("Time"), tr("Source"), tr("Translation")

    def replace_all(self, segments: list[Segment]) -> None:
        self.beginResetModel()
        self.segments = segments
        self.endResetModel()

    def update_all(self, segments: list[Segment]) -> None:
        """With as many as there are now."""
        self.segments = segments
        self.dataChanged.emit(self.index(0, TIME), self.index(len(segments) - 1, TARGET))

    def row_of(self, segment: Segment) -> int | None:
        row = self._place(segment)
        return row if row < len(self.segments) and self.segments[row].id == segment.id else None

    def put(self, segment: Segment) -> None:
        """Add or update a live segment; one that has lost its text goes."""
        row, present = self._place(segment), self.row_of(segment) is not None
        if present and segment.exists:
            self.segments[row] = segment
            self.dataChanged.emit(self.index(row, TIME), self.index(row, TARGET))
        elif present:
            self.beginRemoveRows(_ROOT, row, row)
            del self.segments[row]
            self.endRemoveRows()
        elif segment.exists:
            self.beginInsertRows(_ROOT, row, row)
            self.segments.insert(row, segment)
            self.endInsertRows()

    def text(self, row: int, column: int) -> str:
        segment = self.segments[row]
        if column != TIME:
            return segment.source if column == SOURCE else segment.target
        before = self.segments[row - 1].speaker if row else ""
        time = self.waiting.get(segment.id) or (clock(segment.start_s) if segment.opens_sentence else "")
        labels = [time, segment.speaker if segment.speaker != before else ""]
        return "\u2028".join(filter(None, labels))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.segments)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 3

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self._titles[section % 3] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.AccessibleTextRole:  # with its notes
            return "".join(span.text for span in self.spans(index.row(), index.column()))
        return self.text(index.row(), index.column()) if role == Qt.ItemDataRole.DisplayRole else None

    def spans(self, row: int, column: int) -> list[cell_text.TextSpan]:
        segment = self.segments[row]
        return cell_text.spans(
            segment, column, self.text(row, column), segment.id in self.waiting, segment.id in self.unsaved
        )

    def _place(self, segment: Segment) -> int:
        return bisect.bisect_left(self.segments, (segment.order, segment.id), key=lambda s: (s.order, s.id))


class TranscriptView(QTableView):
    def __init__(self, rows: TranscriptModel, points: int = style.CAPTION_POINTS) -> None:
        self._layouts: dict[tuple[int, int], tuple[object, QTextLayout]] = {}
        super().__init__(showGrid=False)
        self.rows, self.points = rows, points
        self._fitting = False
        self.setModel(rows)
        self.setAccessibleName(tr("Transcript"))
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(TIME, QHeaderView.ResizeMode.Fixed)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setHighlightSections(False)
        header.setSectionsClickable(False)
        self.setColumnWidth(TIME, 104)
        for changed in (
            rows.dataChanged,
            rows.modelReset,
            self.verticalScrollBar().valueChanged,
            header.sectionResized,
        ):
            changed.connect(self.fit_rows)

    def follow(self, segment: Segment) -> None:
        """Show a live change, and keep to the end unless the user has scrolled back."""
        at_end = self._is_at_end()
        self.rows.put(segment)
        self._fit_and_scroll(at_end)

    def show_unsaved(self, segment_ids: frozenset[int]) -> None:
        if segment_ids != self.rows.unsaved:
            self.rows.unsaved = segment_ids
            self.refit()

    def refit(self) -> None:
        """After a change to how all rows look."""
        self._fit_and_scroll(self._is_at_end() and not self.selectionModel().hasSelection())
        self.viewport().update()

    def to_the_end(self) -> None:
        row, room = len(self.rows.segments), self.viewport().height()
        while (row := row - 1) >= 0 and room > 0:
            room -= self._fit(row)
        self.updateGeometries()
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def fit_rows(self) -> None:
        if self._fitting:
            return
        self._fitting = True
        row = max(0, self.rowAt(0))
        room = self.viewport().height() + 200 - self.rowViewportPosition(row)
        while row < len(self.rows.segments) and room > 0:
            room -= self._fit(row)
            row += 1
        self._fitting = False

    def least_height(self, segment: Segment) -> int:
        return 0

    def layout_of(self, row: int, column: int) -> QTextLayout:
        segment, width = self.rows.segments[row], self.columnWidth(column) - 2 * _MARGIN
        made_from = (
            segment,
            segment.id in self.rows.unsaved,
            self.rows.text(row, column),
            width,
            self.points,
            style.colours,
        )
        kept = self._layouts.get((segment.id, column))
        if not kept or kept[0] != made_from:
            if len(self._layouts) > _KEPT_LAYOUTS:
                self._layouts.clear()
            layout = cell_text.laid_out(self.rows.spans(row, column), self.font(), self.points, width, column != TIME)
            self._layouts[segment.id, column] = kept = made_from, layout
        return kept[1]

    def resizeEvent(self, event: QResizeEvent) -> None:
        at_end = self._is_at_end() and self.verticalScrollBar().maximum() > 0
        super().resizeEvent(event)
        self._fit_and_scroll(at_end and not self.selectionModel().hasSelection())

    def changeEvent(self, event: QEvent) -> None:
        self._layouts.clear()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        """All rows in one call: a delegate would wait for the interpreter's lock several times in every cell."""
        area, colours, current = event.rect(), style.colours, self.currentIndex()
        selection = self.selectionModel().selection()
        chosen = [range(span.top(), span.bottom() + 1) for span in map(selection.at, range(selection.count()))]
        row, width = self.rowAt(area.top()), self.viewport().width()
        with QPainter(self.viewport()) as painter:
            while 0 <= row < len(self.rows.segments) and (top := self.rowViewportPosition(row)) <= area.bottom():
                segment, is_chosen = self.rows.segments[row], any(row in span for span in chosen)
                if is_chosen:
                    painter.fillRect(0, top, width, self.rowHeight(row), QColor(colours.control))
                if segment.opens_sentence and row:
                    painter.fillRect(0, top, width, 1, QColor(colours.rule))
                for column in self._columns():
                    left = self.columnViewportPosition(column)
                    if is_chosen and (row, column) == (current.row(), current.column()) and column != TIME:
                        painter.fillRect(QRect(left + 2, top + 3, 3, self.rowHeight(row) - 6), QColor(colours.link))
                    self.layout_of(row, column).draw(painter, QPointF(left + _MARGIN, top + _gap_above(segment)))
                row += 1

    def _fit_and_scroll(self, to_the_end: bool) -> None:
        if to_the_end:
            self.to_the_end()
        else:
            self.fit_rows()

    def _columns(self) -> list[int]:
        return [TIME, SOURCE] if self.isColumnHidden(TARGET) else [TIME, SOURCE, TARGET]

    def _is_at_end(self) -> bool:
        return self.verticalScrollBar().value() >= self.verticalScrollBar().maximum() - 4

    def _fit(self, row: int) -> int:
        segment = self.rows.segments[row]
        lines = max(self.layout_of(row, column).lineCount() for column in self._columns())
        height = max(lines * self.points * 2 + _gap_above(segment) + 5, self.least_height(segment))
        self.setRowHeight(row, height)
        return height


def _gap_above(segment: Segment) -> int:
    return _SENTENCE_GAP if segment.opens_sentence else _CLAUSE_GAP
