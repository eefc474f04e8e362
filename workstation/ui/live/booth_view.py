"""The live transcript, which a person moves through and edits while the machine goes on writing it."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QTableView

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.transcript.segments import Segment, Side
from workstation.ui.live.segment_editor import SegmentEditor
from workstation.ui.widgets.cell_text import SOURCE, TARGET
from workstation.ui.widgets.transcript_view import TranscriptModel, TranscriptView

if TYPE_CHECKING:
    from workstation.live.meeting import Meeting

DRAFT = -1  # the id of the row on which an insertion is typed


class _Edit(NamedTuple):
    segment: Segment  # as it was when the editor opened
    side: Side
    was_following: bool
    after: int | None = None  # for an insertion


class BoothView(TranscriptView):
    """With no row chosen it follows the newest words, and commands apply to the last segment."""

    refused = Signal(str)

    def __init__(self, points: int) -> None:
        self._edit: _Edit | None = None  # Qt asks for it while the view is being made
        super().__init__(TranscriptModel(), points)
        self.meeting: Meeting | None = None
        self.editor = SegmentEditor(self.viewport())
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.editor.kept.connect(self.keep_edit)
        self.editor.dropped.connect(self.drop_edit)
        self.editor.crossed.connect(self._cross)
        # Queued, as an editor that is resized in the middle of its own layout keeps its old line breaks.
        grown = self.editor.document().documentLayout().documentSizeChanged
        grown.connect(self.fit_rows, Qt.ConnectionType.QueuedConnection)
        self.doubleClicked.connect(lambda: self.open_editor(self.side))

    @property
    def chosen(self) -> Segment | None:
        indexes = self.selectionModel().selection()
        return self.rows.segments[indexes.first().top()] if indexes.count() else None

    @property
    def current(self) -> Segment | None:
        """The chosen segment, or else the last. The rows may be a moment behind, so the transcript is asked."""
        transcript = self.meeting.transcript if self.meeting else None
        newest_first = (
            transcript[s.id] if transcript and s.id in transcript else s for s in reversed(self.rows.segments)
        )
        return self.chosen or next((segment for segment in newest_first if segment.is_kept), None)

    @property
    def side(self) -> Side:
        return "source" if self.currentIndex().column() == SOURCE or self.isColumnHidden(TARGET) else "target"

    @property
    def edited(self) -> tuple[int, Side] | None:
        return (self._edit.segment.id, self._edit.side) if self._edit else None

    def show_meeting(self, meeting: "Meeting | None") -> None:
        """With None, the rows stay on screen but can no longer be edited."""
        self.keep_edit()
        self.drop_edit()
        self.meeting = meeting
        if meeting:
            self.rows.replace_all(meeting.transcript.segments())
            self.go_live()

    def choose(self, segment: Segment, side: Side | None = None) -> None:
        if self.meeting and segment.id != DRAFT:
            self.rows.put(self.meeting.transcript[segment.id])  # news of it may still be on its way
        if (row := self.rows.row_of(segment)) is not None:
            self.setCurrentIndex(self.rows.index(row, SOURCE if (side or self.side) == "source" else TARGET))
            self.fit_rows()
            self.scrollTo(self.currentIndex())

    def go_live(self) -> None:
        self.clearSelection()
        self.to_the_end()

    def open_editor(self, side: Side, choose_a_word: bool = False) -> None:
        was_following = self._edit.was_following if self._edit else not self.chosen
        if not (self.keep_edit(stay=True) and self.meeting and (segment := self.current)):
            return
        if not self.chosen and not segment.text(side):  # its first words are not translated yet
            segment = self.meeting.transcript.kept_before(segment) or segment
        side = "source" if self.isColumnHidden(TARGET) else side
        if opened := self.meeting.begin_editing(segment.id):
            self._begin(_Edit(opened, side, was_following), choose_a_word)

    def open_insertion(self) -> None:
        if not (self.keep_edit(stay=True) and self.meeting):
            return
        after, state = self.current and self.meeting.desk.open(self.current.id), self.meeting.snapshot()
        direction = after.direction if after and self.chosen else state.direction
        order, at_s = (after.order + 1e-9, after.end_s) if after else (0, state.captured_s)
        self.rows.put(draft := Segment(DRAFT, order, direction, at_s, at_s, source=" "))
        self._begin(_Edit(draft, "source", not self.chosen, after.id if after else None), choose_a_word=False)

    def keep_edit(self, stay: bool = False) -> bool:
        """False if the text was refused. It then stays in the editor."""
        if not (self._edit and self.meeting):
            return True
        if self.editor.is_composing:
            QApplication.inputMethod().commit()
        (segment, side, _, after), text = self._edit, self.editor.toPlainText()
        try:
            if segment.id != DRAFT:
                self.rows.put(self.meeting.desk.correct(segment.id, side, text, based_on=segment.text(side)))
            elif text.strip():
                self.rows.put(self.meeting.desk.insert(after, text, segment.direction, segment.start_s))
        except WorkstationError as error:
            self.refused.emit(str(error))
            return False
        self.drop_edit(stay)
        return True

    def drop_edit(self, stay: bool = False) -> None:
        if not (edit := self._edit):
            return
        self._edit = None
        if self.meeting:
            self.meeting.end_editing()
        self.setFocus()
        self.editor.hide()
        if edit.segment.id == DRAFT:
            self.rows.put(replace(edit.segment, source=""))
        self.fit_rows()
        if edit.was_following and not stay:
            self.go_live()

    def follow(self, segment: Segment) -> None:
        """The chosen row stays where it is on screen, whatever happens around it."""
        if not (anchor := self._edit.segment if self._edit else self.chosen):
            super().follow(segment)
            return
        before = self._top_of(anchor)
        self.rows.put(segment)
        self.fit_rows()
        if before is not None and (after := self._top_of(anchor)) is not None and after != before:
            self.updateGeometries()
            self.verticalScrollBar().setValue(self.verticalScrollBar().value() + after - before)

    def fit_rows(self) -> None:
        super().fit_rows()
        if self._edit and (row := self.rows.row_of(self._edit.segment)) is not None:
            column = SOURCE if self._edit.side == "source" else TARGET
            place = self.columnViewportPosition(column), self.rowViewportPosition(row)
            self.editor.setGeometry(
                QRect(*place, self.columnWidth(column), self._editor_height()).adjusted(4, 2, -4, 0)
            )

    def least_height(self, segment: Segment) -> int:
        return self._editor_height() + 2 if self._edit and self._edit.segment.id == segment.id else 0

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.open_editor(self.side)
        elif event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_End):
            self.go_live()
        elif not self.chosen and self.current and Qt.Key.Key_Left <= event.key() <= Qt.Key.Key_Down:
            self.choose(self.current, {Qt.Key.Key_Left: "source", Qt.Key.Key_Right: "target"}.get(event.key()))  # type: ignore[call-overload]
        elif event.key() != Qt.Key.Key_Left or self.currentIndex().column() > SOURCE:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """A stray letter must not move the choice."""

    def currentChanged(self, current: QModelIndex, previous: QModelIndex) -> None:  # type: ignore[override]
        super().currentChanged(current, previous)
        if self._edit and self.hasFocus() and self.rows.row_of(self._edit.segment) not in (None, current.row()):
            self.keep_edit(stay=True)

    def _begin(self, edit: _Edit, choose_a_word: bool) -> None:
        self.choose(edit.segment, edit.side)
        self._edit = edit
        self.editor.setAccessibleName(tr("Source") if edit.side == "source" else tr("Translation"))
        self.editor.begin(
            edit.segment.text(edit.side).strip(), edit.segment.language(edit.side), self.points, choose_a_word
        )
        self.fit_rows()  # its width first: its height follows from that
        self.editor.show()
        self.fit_rows()
        self.updateGeometries()
        self.scrollTo(self.currentIndex())
        self.editor.setFocus()

    def _cross(self) -> None:
        if self._edit and self._edit.segment.id != DRAFT:
            self.open_editor("target" if self._edit.side == "source" else "source")

    def _editor_height(self) -> int:
        return round(self.editor.document().size().height()) + 8

    def _top_of(self, segment: Segment) -> int | None:
        return None if (row := self.rows.row_of(segment)) is None else self.rowViewportPosition(row)
