"""The interpreter's working area: the transcript, the cues, and what each key does to a meeting."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QVBoxLayout, QWidget

from workstation.audio import devices
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.live import cues
from workstation.store.library import own_glossary
from workstation.transcript.segments import Segment
from workstation.ui.live.booth_view import BoothView
from workstation.ui.live.cue_panel import CuePanel
from workstation.ui.live.keys import Keys
from workstation.ui.live.lesson_bar import LessonBar
from workstation.ui.live.term_search import TermSearch
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.cell_text import TARGET
from workstation.ui.workbench import Workbench

if TYPE_CHECKING:
    from workstation.live.meeting import Meeting
    from workstation.live.options import MeetingState

TEXT_POINTS = 10, 36
DOUBTS_SEARCHED = 500  # segments back from the end


class Booth(QWidget):
    said = Signal(str)  # what a key did, or why it did nothing

    def __init__(self, bench: Workbench, keys: Keys) -> None:
        super().__init__()
        self._bench, self._keys, self._background = bench, keys, Background(self)
        self.view, self.cues = BoothView(bench.settings.text_points), CuePanel(bench.settings.text_points)
        self.search, self.lesson = TermSearch(bench, self._glossaries), LessonBar()
        self.side = QVBoxLayout(side := QWidget())
        self.side.setContentsMargins(0, 0, 0, 0)
        self.side.addWidget(self.search, 1)
        self.side.addWidget(self.cues, 1)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(self.view)
        splitter.addWidget(side)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([1020, 310])
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(splitter, 1)
        layout.addWidget(self.lesson)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for closed in (self.search.closed, self.lesson.closed):
            closed.connect(self.take_focus)
        for refused in (self.view.refused, self.lesson.refused):
            refused.connect(self.said)
        self._bind()
        self.show_view(bench.settings.view)

    def show_meeting(self, meeting: "Meeting") -> None:
        self.view.show_meeting(meeting)
        self.cues.clear()
        self.lesson.hide()
        self.search.load()
        self.take_focus()

    def follow(self, meeting: "Meeting", segment_id: int) -> None:
        if meeting is self.view.meeting or not self.view.meeting:
            segment = meeting.transcript[segment_id]  # as it is now, which may be newer than the change
            self.view.follow(segment)
            self.cues.follow(segment, meeting.terms)

    def show_countdowns(self, state: "MeetingState | None") -> None:
        waiting = dict.fromkeys(state.waiting, tr("waiting")) if state else {}
        if state and state.release_mode == "delayed" and self._bench.is_live:
            for segment_id, left_s in state.waiting.items():
                countdown = tr("in {seconds} s", seconds=max(0, ceil(left_s)))
                waiting[segment_id] = tr("paused") if segment_id == state.editing else countdown
        if waiting != self.view.rows.waiting:
            self.view.rows.waiting = waiting
            self.view.fit_rows()
            self.view.viewport().update()

    def show_view(self, name: str) -> None:
        if self.view.keep_edit():
            self._bench.settings.view = name
            self.view.setVisible(name != "cues")
            self.view.setColumnHidden(TARGET, name == "source")
            self.view.refit()

    def take_focus(self) -> None:
        (self.view.editor if self.view.edited else self.view).setFocus()

    def shut_down(self) -> None:
        self.view.keep_edit()
        for background in (self._background, self.search.background, self.lesson.background):
            background.wait()
        if self.view.meeting:
            self.view.meeting.wait_until_idle()

    def _bind(self) -> None:
        view, keys = self.view, self._keys
        on_a_segment: dict[str, Callable[[Meeting, Segment], Any]] = {
            "alternative": lambda meeting, segment: meeting.desk.take_alternative(self._translated(segment).id),
            "dismiss": lambda meeting, segment: meeting.desk.dismiss(segment.id),
            "delete": lambda meeting, segment: meeting.desk.set_deleted(segment.id, not segment.deleted),
            "merge": self._merge,
            "learn": self._learn,
            "doubt": self._next_doubt,
            "replay": self._replay,
            "release": self._release,
            "let_through": self._let_through,
            "again": self._say_again,
            "undo": lambda meeting, _: self._show_undone(meeting.desk.undo()),
            "redo": lambda meeting, _: self._show_undone(meeting.desk.redo()),
        }
        for name, act in on_a_segment.items():
            keys.on(name, partial(self._do, act, ends_edit=name not in ("replay", "let_through")))
        keys.on("fix_source", lambda: self._edit(lambda: view.open_editor("source", choose_a_word=True)))
        keys.on("fix_target", lambda: self._edit(lambda: view.open_editor("target", choose_a_word=True)))
        keys.on("insert", lambda: self._edit(view.open_insertion))
        keys.on("split", self._split)
        keys.on("speaker", self._new_speaker)
        for name in ("bilingual", "source", "cues"):
            keys.on(name, partial(self.show_view, name))
        for name, step in (("larger", 1), ("smaller", -1)):
            keys.on(name, partial(self._resize_text, step), repeats=True)

    def _do(self, act: "Callable[[Meeting, Segment], Any]", ends_edit: bool = True) -> None:
        """Run a key's command on the segment that is being edited, the chosen one, or the last."""
        view = self.view
        edited = view.edited and view.current
        if not (self.isVisible() and view.meeting and view.rows.segments) or (ends_edit and not view.keep_edit()):
            return
        segment = edited if edited and edited.id in view.meeting.transcript else view.current or view.rows.segments[-1]
        try:
            act(view.meeting, view.meeting.transcript[segment.id])
        except (WorkstationError, KeyError) as error:
            self.said.emit(str(error) if isinstance(error, WorkstationError) else "")

    def _edit(self, begin: Callable[[], None]) -> None:
        if self.isVisible() and self.view.meeting:
            if self.view.isHidden():
                self.show_view("bilingual")
            try:
                begin()
            except WorkstationError as error:
                self.said.emit(str(error))

    def _translated(self, segment: Segment) -> Segment:
        """`segment`, unless it was not chosen and is still untranslated: then the last translated segment."""
        finals = (s for s in reversed(self.view.rows.segments) if s.is_kept and s.target_final)
        return segment if self.view.chosen or segment.target_final else next(finals, segment)

    def _merge(self, meeting: "Meeting", segment: Segment) -> None:
        """The last segment merges with the one before it."""
        is_last = not meeting.transcript.kept_after(segment)
        first = (meeting.transcript.kept_before(segment) if is_last else None) or segment
        meeting.desk.merge(first.id)

    def _split(self) -> None:
        if not (edited := self.view.edited):
            self.said.emit(tr("Open a segment with Enter, and put the caret where it should split."))
            return
        typed = self.view.editor.toPlainText()[: self.view.editor.caret]
        self._do(lambda meeting, _: meeting.desk.split(*edited, len(" ".join(typed.split()))))

    def _new_speaker(self) -> None:
        if meeting := self.view.meeting:
            chosen = self.view.chosen
            since = chosen.id if chosen and chosen.id in meeting.transcript else None
            try:
                self.said.emit(meeting.desk.new_speaker(since))
            except WorkstationError as error:
                self.said.emit(str(error))

    def _learn(self, meeting: "Meeting", segment: Segment) -> None:
        corrected = segment.source_edited or segment.target_edited
        number = segment.id if corrected else meeting.desk.last_corrected or segment.id
        self.lesson.learn(meeting, number, self._keys.shown("learn"))

    def _next_doubt(self, meeting: "Meeting", segment: Segment) -> None:
        """Go to the next segment that needs a look, from the newest backwards, since the newest matter most."""
        doubts = [s for s in reversed(self.view.rows.segments[-DOUBTS_SEARCHED:]) if cues.needs_a_look(s)]
        earlier = [s for s in doubts if s.order < segment.order] if self.view.chosen else []
        if not doubts:
            self.said.emit(tr("Nothing is in doubt."))
            return
        doubt = (earlier or doubts)[0]
        self._edit(lambda: self.view.choose(doubt, "target" if doubt.flags or doubt.offered_target else "source"))
        self.take_focus()

    def _replay(self, meeting: "Meeting", segment: Segment) -> None:
        if not (headphones := self._bench.settings.headphones):
            raise WorkstationError("Choose your headphones on the Set-up page first.")
        self._background.run(
            lambda: devices.play_aloud(meeting.audio(segment), headphones), lambda _: None, self.said.emit
        )

    def _release(self, meeting: "Meeting", segment: Segment) -> None:
        through = segment.id if self.view.chosen and segment.id in meeting.snapshot().waiting else None
        if not meeting.release(through):
            self.said.emit(tr("Nothing is waiting to be released."))

    def _let_through(self, meeting: "Meeting", segment: Segment) -> None:
        held = (s for s in reversed(self.view.rows.segments) if s.held and s.is_kept)
        if not (chosen := segment if self.view.chosen else next(held, None)) or not chosen.held:
            raise WorkstationError("This segment is not held.")
        meeting.let_through(chosen.id)

    def _say_again(self, meeting: "Meeting", segment: Segment) -> None:
        corrected = meeting.desk.last_corrected if not self.view.chosen else None
        meeting.say_again(corrected or self._translated(segment).id)

    def _show_undone(self, segment: Segment | None) -> None:
        if self.lesson.isVisible():
            self.lesson.hide()
            self.said.emit(tr("A term is undone and redone together with its correction."))
        if not segment:
            self.said.emit(tr("There is nothing more to undo or redo."))
        elif self.view.chosen and segment.exists:
            self.view.choose(segment)

    def _resize_text(self, step: int) -> None:
        points = min(max(self.view.points + step, TEXT_POINTS[0]), TEXT_POINTS[1])
        self._bench.settings.text_points = self.view.points = self.cues.points = points
        self.view.refit()
        self.cues.update()

    def _glossaries(self) -> list[str]:
        session_id = self.view.meeting.snapshot().session_id if self.view.meeting else None
        return [*([own_glossary(session_id)] if session_id else []), *self._bench.settings.glossaries]
