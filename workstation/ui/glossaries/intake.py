"""The ways that terms come in: a file, pasted columns, documents, or another glossary. Each ends in a report."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QVBoxLayout, QWidget

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.glossary import bundled, cells
from workstation.glossary.files import delimited, importing, reading
from workstation.glossary.files.table import Table
from workstation.glossary.merging import MergePlan
from workstation.glossary.mining import candidates
from workstation.models.manifest import STARTER
from workstation.store.glossaries import Glossaries
from workstation.text.languages import Direction
from workstation.ui.glossaries.candidate_review import CandidateList
from workstation.ui.glossaries.import_preview import ImportPreview, Report
from workstation.ui.widgets.basics import Banner
from workstation.ui.widgets.job_bar import JobBar
from workstation.ui.workbench import Workbench

MAX_CANDIDATES, PROSE_LINE = 150, 60  # characters
_Next = tuple[Callable[[], Any], str]  # a job's result: what to run next on the GUI thread, and a message


class Intake(QWidget):
    changed, active_changed, undo_asked = Signal(str), Signal(), Signal()

    def __init__(self, bench: Workbench, store: Glossaries, notice: Banner, current: Callable[[], str]) -> None:
        super().__init__()
        self._bench, self._store, self._notice, self._current = bench, store, notice, current
        self.panel: Any = None
        self.job = JobBar()
        self.job.finished.connect(self._finish)
        self.job.busy_changed.connect(self.setDisabled)
        self._next: Callable[[], Any] | None = None
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        QShortcut(QKeySequence("Esc"), self, self.close_panel, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.hide()

    def take(self, paths: list[Path]) -> None:
        """Handle dropped files, which may be a list of terms or documents."""
        if len(paths) > 1 or paths[0].suffix.lower() in (".pdf", ".pptx"):
            self.mine(paths)
        else:
            self.preview(paths[0], unless_prose=True)

    def preview(self, path: Path, unless_prose: bool = False) -> None:
        def work(progress: Progress) -> _Next:
            tables = reading.tables(path, progress)
            if unless_prose and can_mine and _is_prose(tables):
                return lambda: self.mine([path]), ""
            return self._previewing(path.name, tables, name, path if can_mine else None)

        name, can_mine = self._target(path.stem), path.suffix.lower() in (".docx", ".txt")
        self._start(tr("Reading"), work)

    def paste(self, text: str) -> None:
        name = self._target(tr("Pasted terms"))
        self._start(tr("Reading"), lambda _: self._previewing(tr("Pasted terms"), [delimited.read(text)], name, None))

    def mine(self, paths: list[Path]) -> None:
        def work(progress: Progress) -> _Next:
            known = self._store.entries(name) if name in self._store.names() else []
            if not (mined := candidates.mine(paths, known, MAX_CANDIDATES, progress)):
                raise WorkstationError("No new terms were found.")
            message = tr("There are no drafts, since they would slow the live interpretation.")
            if not self._bench.is_live:
                self.job.retitle(tr("Drafting translations"))
                engines = self._bench.engines()
                mined = candidates.drafted(mined, engines.translate, progress)
                is_starter = engines.translator_model(Direction("zh", "en")).name == STARTER
                warning = tr("The drafts are by the starter translator, which is weak. Check each one.")
                message = warning if is_starter else ""
            return lambda: show(CandidateList(mined, name)), message

        def show(panel: CandidateList) -> None:
            panel.accepted.connect(lambda: self._accept(cells.line(panel.name.text()), panel))
            self._open(panel)

        name = self._target(paths[0].stem)
        self._start(tr("Reading"), work)

    def merge(self, name: str, into: str) -> None:
        self._start(tr("Merging"), lambda _: (self._reporting(into, self._store.merge([name], into)), ""))

    def close_panel(self) -> None:
        self._notice.tell("")
        self._open(None)

    def _target(self, default: str) -> str:
        return default if self._current() in ("", *bundled.files()) else self._current()

    def _previewing(self, title: str, tables: list[Table], name: str, document: Path | None) -> _Next:
        def show() -> None:
            panel = ImportPreview(title, tables, layouts, name, bool(document))
            panel.accepted.connect(lambda: self._import(cells.line(panel.name.text()), panel))
            panel.mining_asked.connect(lambda: self.mine([document] if document else []))
            self._open(panel)

        if not any(any(map(any, table.rows)) for table in tables):
            raise WorkstationError("{title} holds no text.", title=title)
        layouts = importing.layouts(tables)
        return show, ""

    def _import(self, name: str, panel: ImportPreview) -> None:
        def work(_: Progress) -> _Next:
            result = importing.entries(panel.tables, panel.layouts)
            plan = self._store.import_entries(name, f"import {panel.title}", result.entries, replace)
            return self._reporting(name, plan, result.skipped), "\n".join(result.notices[:5])

        replace = panel.replace.isChecked()
        self._start(tr("Importing"), work)

    def _accept(self, name: str, panel: CandidateList) -> None:
        entries = panel.entries()
        self._start(
            tr("Importing"), lambda _: (self._reporting(name, self._store.join(name, "accept candidates", entries)), "")
        )

    def _reporting(self, name: str, plan: MergePlan, skipped: Sequence[importing.Skipped] = ()) -> Callable[[], None]:
        def show() -> None:
            self.changed.emit(name)
            self._open(report := Report(name, plan, skipped))
            report.undo_asked.connect(self.close_panel)
            report.undo_asked.connect(self.undo_asked)

        return show

    def _open(self, panel: ImportPreview | CandidateList | Report | None) -> None:
        if self.panel:
            self.panel.hide()
            self.panel.deleteLater()
        self.panel = panel
        self.setVisible(bool(panel))
        self.active_changed.emit()
        if panel:
            self._layout.addWidget(panel)
            panel.closed.connect(self.close_panel)
            panel.show()
            panel.setFocus()

    def _start(self, title: str, work: Callable[[Progress], _Next]) -> None:
        def job(progress: Progress) -> str:
            self._next, message = work(progress)
            return message

        self._notice.tell("")
        self.job.start(title, job)

    def _finish(self, message: str) -> None:
        self._notice.tell(message)
        following, self._next = self._next, None
        if following:
            following()


def _is_prose(tables: list[Table]) -> bool:
    texts = [cell for table in tables for row in table.rows[:200] for cell in row]
    is_long = 2 * sum(len(text) for text in texts if len(text.encode()) > PROSE_LINE) > sum(map(len, texts))
    return is_long and not any(layout.is_bilingual for layout in importing.layouts(tables))
