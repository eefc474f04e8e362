"""One stored session, open for listening and correcting. Changes are written in order, off the GUI thread."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QCoreApplication, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QVBoxLayout, QWidget

from workstation.audio import Samples, devices
from workstation.base.messages import tr
from workstation.models.manifest import STARTER
from workstation.store.library import Session
from workstation.store.review import Review
from workstation.transcript.editing import LONGEST_TEXT
from workstation.transcript.segments import SIDES, Segment, Side
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import Banner, button, from_qt, label, row
from workstation.ui.widgets.cell_text import SOURCE
from workstation.ui.widgets.transcript_view import TranscriptModel, TranscriptView
from workstation.ui.workbench import Workbench

RETRY_MS = 3000
_Place = tuple[int, int, Side]  # a session's id, a segment's number and a side


class ReviewPanel(QWidget):
    changed = Signal()  # what the list of sessions shows

    def __init__(self, bench: Workbench, notice: Banner) -> None:
        super().__init__()
        self.session: Session | None = None
        self._bench, self._notice, self._background = bench, notice, Background(self)
        self.unsaved: dict[_Place, str] = {}  # typed text is kept until it is saved, however long that takes
        self._writing = Background(self, in_order=True)
        self._retry = QTimer(self, singleShot=True, interval=RETRY_MS)
        self._retry.timeout.connect(self._retry_unsaved)
        self._segment: Segment | None = None  # the one in the fields
        self.view = TranscriptView(TranscriptModel(), points=12)
        self.view.selectionModel().currentRowChanged.connect(self._fill_fields)
        self.view.clicked.connect(self.play)
        self.title, self.source, self.target, self.speaker, self.old, self.new = (
            QLineEdit(placeholderText=hint, maxLength=LONGEST_TEXT)
            for hint in (
                tr("Title"),
                tr("Source"),
                tr("Translation"),
                tr("Speaker of the selected rows"),
                tr("Find"),
                tr("Replace with"),
            )
        )
        for field in (self.title, self.source, self.target, self.speaker, self.old, self.new):
            field.setAccessibleName(field.placeholderText())
        self.title.setObjectName("title")
        self.title.editingFinished.connect(self._rename)
        self.source.editingFinished.connect(self.save_fields)
        self.target.editingFinished.connect(self.save_fields)
        self.speaker.editingFinished.connect(self._name_speaker)
        self.old.returnPressed.connect(self._find_next)
        self.reviewed, self.starter = QCheckBox(tr("Reviewed by a person")), label(name="caution")
        self.reviewed.clicked.connect(self._mark_reviewed)
        self.buttons = {
            text: button(text, action)
            for text, action in {
                tr("Play"): self.play,
                tr("Split at the cursors"): self._split,
                tr("Merge with next"): lambda: self._change(lambda review, numbers: review.merge(numbers[0])),
                tr("Delete"): lambda: self._change(lambda review, numbers: review.set_deleted(numbers, True)),
                tr("Restore"): lambda: self._change(lambda review, numbers: review.set_deleted(numbers, False)),
                tr("Mark as checked"): lambda: self._change(Review.mark_checked),
                tr("Accept"): lambda: self._change(lambda review, numbers: review.decide_offers(True, numbers)),
                tr("Reject"): lambda: self._change(lambda review, numbers: review.decide_offers(False, numbers)),
            }.items()
        }
        self.replace_button = button(tr("Replace all"), self._replace)
        fields = QFormLayout()
        for name, field in (
            (tr("Source"), self.source),
            (tr("Translation"), self.target),
            (tr("Speaker"), self.speaker),
        ):
            fields.addRow(name, field)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(row(self.title, self.starter, self.reviewed))
        layout.addLayout(row(self.old, button(tr("Find next"), self._find_next), self.new, self.replace_button))
        layout.addWidget(self.view)
        layout.addLayout(fields)
        layout.addLayout(row(*self.buttons.values(), None))
        self.open(None)

    def open(self, session: Session | None, number: int | None = None) -> None:
        self.save_fields()
        self.session, self._segment = session, None
        self.setEnabled(session is not None)
        self.title.setText(session.title if session else "")
        self.reviewed.setChecked(bool(session and session.reviewed))
        is_live = bool(session and not session.finished and self._bench.library.is_live(session.id))
        for field in (self.source, self.target, self.speaker):
            field.setReadOnly(is_live)
        by_starter = session and STARTER in self._bench.library.used(session.id, "translator")
        self.starter.setText(tr("Made by the starter translator") if by_starter else "")
        self.view.rows.replace_all(self._segments())
        self._select(number)

    def save_fields(self) -> None:
        """Called whenever the fields are about to show something else, so that no typing is lost."""
        fields: dict[Side, QLineEdit] = {"source": self.source, "target": self.target}
        for side, field in fields.items():
            if not (self.session and self._segment and field.isModified()):
                continue
            field.setModified(False)
            if side == "source" and not field.text().strip():
                field.setText(self._segment.source)
                self._notice.tell(tr("A segment needs a source. To remove the segment, press Delete."))
            else:
                self._save_typed((self.session.id, self._segment.id, side), field.text())

    def after_saving(self, then: Callable[[], None]) -> None:
        """Call `then` once the changes so far are saved or refused."""
        self.save_fields()
        self._writing.run(lambda: None, lambda _: then(), self._notice.tell)

    def finish_saving(self) -> None:
        """Wait for the changes so far. What is still in `unsaved` afterwards was refused."""
        self.save_fields()
        self._writing.wait()
        QCoreApplication.sendPostedEvents(self._writing)

    def play(self) -> None:
        if self.session and self._segment and not self._bench.is_live:
            review, number = Review(self._bench.library, self.session.id), self._segment.id
            loudspeaker = self._bench.settings.headphones or self._bench.settings.loudspeaker
            self._background.run(
                lambda: review.audio(number), lambda clip: self._play(clip, loudspeaker), self._notice.tell
            )

    def shut_down(self) -> None:
        self.finish_saving()
        self._retry.stop()
        self._background.wait()
        devices.stop_aloud()

    def _play(self, clip: Samples, loudspeaker: str | None) -> None:
        with self._notice.reporting():
            devices.play_aloud(clip, loudspeaker)

    def _save_typed(self, place: _Place, text: str) -> None:
        def saved(_: None) -> None:
            if self.unsaved.get(place) == text:  # not typed over meanwhile
                del self.unsaved[place]
            if place[1] in self.view.rows.unsaved:
                self._notice.tell("")
            self._reload()

        def refused(reason: str) -> None:
            self._notice.tell(tr("Not saved! {reason} Keep this window open: saving is retried.", reason=reason))
            self._retry.start()
            self._reload()

        session_id, number, side = place
        self.unsaved[place] = text
        self._writing.run(partial(Review(self._bench.library, session_id).edit, number, **{side: text}), saved, refused)

    def _retry_unsaved(self) -> None:
        for place, text in list(self.unsaved.items()):
            self._save_typed(place, text)

    def _change(self, change: Callable[[Review, list[int]], object], report: str = "") -> None:
        """Apply a change to the selected segments. `report` is shown afterwards, with its result as `{count}`."""

        def start(session_id: int) -> None:
            if any(place[:2] == (session_id, number) for place in self.unsaved for number in numbers):
                return  # it would be applied to the text as it was before the typing
            self._writing.run(
                partial(change, Review(self._bench.library, session_id), numbers), done, self._notice.tell
            )

        def done(result: object) -> None:
            self._notice.tell(report.format(count=result))
            self._reload()
            self._fill_fields()

        rows = sorted(index.row() for index in self.view.selectionModel().selectedRows())
        numbers = [self.view.rows.segments[row].id for row in rows]
        if self.session and numbers:
            self.after_saving(partial(start, self.session.id))

    def _segments(self) -> list[Segment]:
        """The open session's, as they will read once all typing is saved."""
        if not (session := self.session):
            return []
        segments = {segment.id: segment for segment in self._bench.library.segments(session.id)}
        typed = {
            place[1:]: text for place, text in self.unsaved.items() if place[0] == session.id and place[1] in segments
        }
        for (number, side), text in typed.items():
            segment = segments[number]
            segments[number] = (
                replace(segment, source=text, settled_length=len(text))
                if side == "source"
                else replace(segment, target=text)
            )
        self.view.show_unsaved(frozenset(number for number, _ in typed))
        return list(segments.values())

    def _reload(self) -> None:
        segments, rows = self._segments(), self.view.rows
        if len(segments) == len(rows.segments):  # the selection and the scroll position stay
            rows.update_all(segments)
        else:
            self.save_fields()
            number, self._segment = self._segment.id if self._segment else None, None
            rows.replace_all(segments)
            self._select(number)

    def _select(self, number: int | None) -> None:
        at = next((at for at, segment in enumerate(self.view.rows.segments) if segment.id == number), 0)
        self.view.setCurrentIndex(self.view.rows.index(at, SOURCE))
        self.view.scrollTo(self.view.currentIndex(), TranscriptView.ScrollHint.PositionAtCenter)
        self._fill_fields()

    def _fill_fields(self) -> None:
        self.save_fields()
        at = self.view.currentIndex().row()
        self._segment = segment = self.view.rows.segments[at] if at >= 0 else None
        texts = ["", "", ""]
        if segment and self.session:
            texts = [
                *(self.unsaved.get((self.session.id, segment.id, s), segment.text(s)) for s in SIDES),
                segment.speaker,
            ]
        for field, text in zip((self.source, self.target, self.speaker), texts, strict=True):
            field.setText(text)
            field.setEnabled(bool(segment and not segment.deleted))
        deleted, offered = bool(segment and segment.deleted), any(s.offers for s in self.view.rows.segments)
        shown = {tr("Delete"): not deleted, tr("Restore"): deleted, tr("Accept"): offered, tr("Reject"): offered}
        for text, visible in (
            shown | {tr("Mark as checked"): bool(segment and (segment.flags or segment.held))}
        ).items():
            self.buttons[text].setVisible(visible)

    def _split(self) -> None:
        source_at, target_at = (from_qt(field.text(), field.cursorPosition()) for field in (self.source, self.target))
        if segment := self._segment:
            self._change(lambda review, _: review.split(segment.id, source_at, target_at))

    def _name_speaker(self) -> None:
        if self.speaker.isModified():
            name = self.speaker.text()
            self._change(lambda review, numbers: review.name_speaker(numbers[0], numbers[-1], name))

    def _find_next(self) -> None:
        segments, wanted = self.view.rows.segments, self.old.text().casefold()
        after = self.view.currentIndex().row() + 1
        found = next(
            (s for s in segments[after:] + segments[:after] if wanted in f"{s.source}\n{s.target}".casefold()), None
        )
        self._notice.tell("" if found else tr("Not found."))
        if found:
            self._select(found.id)

    def _replace(self) -> None:
        old, new = self.old.text(), self.new.text()
        self._change(lambda review, _: review.replace(old, new), tr("{count} replaced."))

    def _rename(self) -> None:
        if self.session and self.title.isModified():
            self.title.setModified(False)
            self._update_session(partial(self._bench.library.rename, self.session.id, self.title.text()))

    def _mark_reviewed(self) -> None:
        if self.session:
            self._update_session(
                partial(self._bench.library.update, self.session.id, reviewed=self.reviewed.isChecked())
            )

    def _update_session(self, update: Callable[[], None]) -> None:
        self._writing.run(update, lambda _: self.changed.emit(), self._notice.tell)
