"""The stored sessions: a list to search, and the one that is open.

Modules that load models are imported by the jobs that need them, off the GUI thread.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.export import files, tables
from workstation.store import transfer
from workstation.store.copies import Copy
from workstation.store.library import MAX_HITS, Session
from workstation.transcript.segments import clock
from workstation.ui.library.export_dialog import ExportDialog
from workstation.ui.library.review_panel import ReviewPanel
from workstation.ui.widgets.basics import Banner, agrees, button, row
from workstation.ui.widgets.directions import directions
from workstation.ui.widgets.job_bar import JobBar
from workstation.ui.workbench import Workbench

_PLACE = Qt.ItemDataRole.UserRole  # a session's id, and a segment's number or None


class LibraryPage(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self._library = bench, bench.library
        self._copies: list[Copy] = []  # ours, of the sessions that were just deleted
        self.notice, self.job = Banner(), JobBar()
        self.review = ReviewPanel(bench, self.notice)
        self.review.changed.connect(self._list)
        self.search = QLineEdit(placeholderText=tr("Search all sessions"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search all sessions"))
        self.search.textChanged.connect(self._list)
        self.entries = QListWidget()
        self.entries.setAccessibleName(tr("Sessions"))
        self.entries.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.entries.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.entries.setStyleSheet("QListView::item { padding: 6px; }")
        self.entries.currentItemChanged.connect(self._open)
        after_saving = self.review.after_saving
        more = QPushButton(tr("More"))
        more.setMenu(menu := QMenu(more))
        menu.addAction(tr("Interpret recordings…"), self._ask_for_batch)
        menu.addAction(tr("Add a session file…"), self._unpack)
        menu.addSeparator()
        menu.addAction(tr("Locate the original file…"), self._locate)
        menu.addAction(tr("Save as a session file…"), lambda: after_saving(self._pack))
        menu.addAction(tr("Export the revision history…"), lambda: after_saving(self._export_history))
        menu.addAction(tr("Delete for good…"), lambda: after_saving(self.delete))
        self.export_button, self.polish_button = (
            button(tr("Export…"), lambda: after_saving(self._export), True),
            button(tr("Polish"), lambda: after_saving(self._polish)),
        )
        for control in (more, self.export_button, self.polish_button):
            self.job.busy_changed.connect(control.setDisabled)
        self.job.finished.connect(self._job_finished)
        side = QVBoxLayout(left := QWidget())
        side.setContentsMargins(0, 0, 0, 0)
        side.addWidget(self.search)
        side.addWidget(self.entries)
        side.addLayout(row(more, self.polish_button, self.export_button))
        halves = QSplitter(handleWidth=10, childrenCollapsible=False)
        halves.addWidget(left)
        halves.addWidget(self.review)
        halves.setSizes([290, 900])
        halves.setStretchFactor(1, 1)
        layout = QVBoxLayout(self)
        for part in (self.notice, self.job, halves):  # above, so that the fields stay where they are
            layout.addWidget(part, stretch=int(part is halves))

    def refresh(self) -> None:
        self._list()
        self._open()

    def interpret_batch(self, paths: list[Path], source: str) -> None:
        def work(progress: Progress) -> str:
            from workstation.live.options import session_options
            from workstation.tasks.batch import Batch

            settings, notices = self._bench.settings, list[str]()
            options_for = partial(
                session_options, settings, language=source, glossaries=settings.glossaries, domain=settings.domain
            )
            batch = Batch(options_for, self._bench.engines(), self._library)
            self.job.on_stop = batch.stop
            count = len(list(batch.run(paths, notices.append, progress)))
            return "\n".join([tr("Recordings interpreted: {count}.", count=count), *batch.failures, *notices[:5]])

        self._start_heavy_job(tr("Interpreting"), work)

    def delete(self) -> None:
        def work(_: Progress) -> str:
            holders = {copy.place: copy for session in sessions for copy in self._library.delete(session.id)}
            self._copies = [copy for copy in holders.values() if copy.remove]
            return "\n".join([tr("Deleted."), *(tr("It is still in {place}", place=place) for place in holders)])

        sessions = self._chosen()
        titles = ", ".join(f"“{session.title}”" for session in sessions)
        if sessions and agrees(
            self,
            tr("Delete {titles} for good, with its text and recordings? Your own audio files are kept.", titles=titles),
        ):
            self.review.open(None)
            gone = {session.id for session in sessions}
            self.review.unsaved = {place: text for place, text in self.review.unsaved.items() if place[0] not in gone}
            self.job.start(tr("Deleting"), work)

    def shut_down(self) -> None:
        self.review.shut_down()
        self.job.shut_down()

    def _list(self) -> None:
        entries: list[tuple[str, tuple[int, int | None]]] = []
        with self.notice.reporting():
            if query := self.search.text().strip():
                for hit in self._library.search(query):
                    text = f"{hit.title}, {clock(hit.segment.start_s)}\n{hit.segment.source}\n{hit.segment.target}"
                    entries.append((text, (hit.session_id, hit.segment.id)))
                self.notice.tell(
                    tr("The newest {count} are shown.", count=MAX_HITS) if len(entries) == MAX_HITS else ""
                )
            else:
                states = {"live": tr("live"), "interrupted": tr("interrupted")}
                states |= {"finished": tr("finished"), "reviewed": tr("reviewed")}
                for session in self._library.sessions():
                    facts = f"{session.started_at:%Y-%m-%d %H:%M} · {clock(session.duration_s)}"
                    state = states[self._library.state(session)]
                    entries.append((f"{session.title}\n{facts} · {state}", (session.id, None)))
        self.entries.blockSignals(True)
        self.entries.clear()
        for text, place in entries:
            QListWidgetItem(text, self.entries).setData(_PLACE, place)
        if not query:
            open_id = self.review.session and self.review.session.id
            self.entries.setCurrentRow(next((at for at, (_, place) in enumerate(entries) if place[0] == open_id), 0))
        self.entries.blockSignals(False)

    def _open(self) -> None:
        with self.notice.reporting():
            item = self.entries.currentItem()
            session_id, number = item.data(_PLACE) if item else (None, None)
            self.review.open(self._library.session(session_id) if session_id else None, number)

    def _chosen(self) -> list[Session]:
        """Oldest first, and as stored just now."""
        ids = {item.data(_PLACE)[0] for item in self.entries.selectedItems()}
        return [session for session in reversed(self._library.sessions()) if session.id in ids]

    def _job_finished(self, text: str) -> None:
        self.refresh()
        self.notice.tell(text)
        copies, self._copies = self._copies, []
        if chosen := [c for c in copies if agrees(self, tr("It is still in {place}. Remove that too?", place=c.place))]:
            self.job.start(tr("Deleting"), partial(_remove, chosen, text))

    def _locate(self) -> None:
        def work(_: Progress) -> str:
            self._library.locate(sessions[0], Path(name))
            return tr("The session now plays from {name}.", name=name)

        sessions = self._chosen()
        if sessions and (name := QFileDialog.getOpenFileName(self, tr("The file that the session was made from"))[0]):
            self.job.start(tr("Checking"), work)

    def _start_heavy_job(self, title: str, work: Callable[[Progress], str]) -> None:
        if self._bench.is_live:
            self.notice.tell(tr("That would slow the live interpretation. Try again when it has stopped."))
        else:
            self.job.start(title, work)

    def _export(self) -> None:
        if sessions := self._chosen():
            self.dialog = dialog = ExportDialog(self, self._library, sessions)
            dialog.accepted.connect(lambda: self.job.start(tr("Exporting"), dialog.export))
            dialog.open()

    def _polish(self) -> None:
        def work(progress: Progress) -> str:
            from workstation.tasks.polish import polish

            for session in sessions:
                polish(self._library, session, self._bench.engines(), self._bench.settings.script, progress)
            count = sum(bool(segment.offers) for session in sessions for segment in self._library.segments(session.id))
            if not count:
                return tr("Segments that differ: {count}.", count=count)
            return tr("Segments that differ: {count}. Select them, and press Accept or Reject.", count=count)

        if sessions := self._chosen():
            self._start_heavy_job(tr("Polishing"), work)

    def _ask_for_batch(self) -> None:
        if names := QFileDialog.getOpenFileNames(self, tr("Recordings to interpret"))[0]:
            choices = {text: code for code, text in directions().items()}
            choice, accepted = QInputDialog.getItem(
                self, tr("Interpret"), tr("Direction"), list(choices), editable=False
            )
            if accepted:
                self.interpret_batch(list(map(Path, names)), choices[choice])

    def _unpack(self) -> None:
        if name := QFileDialog.getOpenFileName(self, tr("A session file"), filter=f"*{transfer.SUFFIX};;*")[0]:
            self.job.start(
                tr("Adding"),
                lambda _: tr("Added as session {id}.", id=transfer.unpack(self._library, Path(name))),
            )

    def _pack(self) -> None:
        note = tr("It holds deleted and superseded words too.")
        self._save(transfer.SUFFIX, note, lambda session, path: transfer.pack(self._library, session, path, True))

    def _export_history(self) -> None:
        note = tr(tables.HISTORY_WARNING)
        self._save(".xlsx", note, lambda session, path: files.write_history(self._library, session.id, path, True))

    def _save(self, suffix: str, note: str, write: Callable[[Session, Path], Any]) -> None:
        """The file dialog asks before a file is replaced."""

        def work(_: Progress) -> str:
            self._library.check_destination(Path(name))
            write(sessions[0], Path(name))
            return tr("Wrote {name}. {note}", name=name, note=note)

        sessions = self._chosen()
        if sessions and (name := QFileDialog.getSaveFileName(self, note, f"session-{sessions[0].id}{suffix}")[0]):
            self.job.start(tr("Writing"), work)


def _remove(copies: list[Copy], message: str, _: Progress) -> str:
    """Returns the deletion's message, brought up to date."""
    for copy in copies:
        assert copy.remove
        copy.remove()
        message = message.replace(tr("It is still in {place}", place=copy), tr("Removed {place}", place=copy))
    return message
