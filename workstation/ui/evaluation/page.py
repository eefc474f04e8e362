"""The page that runs the standard's tests and reads raters' sheets. Its jobs import what is slow to load."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QFileDialog,
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QSpinBox,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.store.glossaries import Glossaries
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import Banner, button, label, row
from workstation.ui.widgets.directions import directions
from workstation.ui.widgets.job_bar import JobBar
from workstation.ui.workbench import Workbench


class EvaluationPage(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.folder: Path | None = None  # of the results on show
        self._bench, self._background = bench, Background(self)
        self.talks, self.place = QLineEdit(), QLineEdit()
        self.talks.setPlaceholderText(tr("A folder of recordings, each beside a table of its sentences"))
        self.place.setPlaceholderText(tr("Each test makes a folder of its own here"))
        self.sample = QSpinBox(maximum=100_000, singleStep=50)
        self.sample.setSpecialValueText(tr("All"))
        self.films = QSpinBox(maximum=1000, value=30)
        self.start = button(tr("Run the test"), self.run, primary=True)
        self.banner, self.job, self.table = Banner(), JobBar(), QTreeWidget()
        self.table.setHeaderLabels([tr("Figure"), tr("Result"), tr("Level reached"), tr("Basis")])
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.table.setStyleSheet("QTreeView::item { padding: 1px 16px 1px 6px; }")
        self.table.setAccessibleName(tr("Results"))
        self._earlier = button(tr("Open earlier results…"), self._choose_results)
        self._with_results = [
            button(tr("Open the report"), lambda: self._open("report.docx")),
            button(tr("Open the raters' folder"), lambda: self._open("for-raters")),
            button(tr("Read filled sheets…"), self._choose_sheets),
        ]
        form = QFormLayout()
        for text, field in ((tr("Talks"), self.talks), (tr("Save in"), self.place)):
            field.setAccessibleName(text)
            form.addRow(text, row(field, self._browser(field)))
        self.sample.setAccessibleName(rated := tr("Sentences to rate"))
        self.films.setAccessibleName(filmed := tr("Utterances to film"))
        form.addRow(rated, row(self.sample, label(filmed), self.films, None, self.start))
        about = tr(
            "Tests this machine against the T/TAC standard, with the glossaries, domain and voices chosen for "
            "meetings. Talks play silently at speaking pace. Turn the network off, and close other programs."
        )
        layout = QVBoxLayout(self)
        layout.addWidget(introduction := label(about, "dimmed"))
        introduction.setWordWrap(True)
        layout.addLayout(form)
        for part in (self.job, self.banner, self.table):
            layout.addWidget(part, stretch=1 if part is self.table else 0)
        layout.addLayout(row(self._earlier, None, *self._with_results))
        self.job.finished.connect(self.banner.tell)
        self.job.busy_changed.connect(self._enable)
        self.setFocusProxy(self.talks)
        self._enable()

    def run(self) -> None:
        folder, place, settings = self.talks.text().strip(), self.place.text().strip(), self._bench.settings
        names, domain = list(settings.glossaries), settings.domain
        sample, films = self.sample.value() or None, self.films.value()

        def work(progress: Progress) -> str:
            from workstation.engines.loading import Engines
            from workstation.evaluation import talks
            from workstation.evaluation.runner import Evaluation, Setup

            setup = Setup(names, Glossaries(self._bench.library.database).stack(names), domain, sample, films)
            out = Path(place).expanduser() / f"test-{datetime.now():%Y-%m-%d-%H%M%S}"
            trial = Evaluation(talks.load(Path(folder).expanduser()), out, setup, Engines())  # not a meeting's engines
            self.job.on_stop = trial.stop
            if self.job.stopped.is_set():
                raise WorkstationError("Stopped.")
            notices = trial.run(progress).notices
            return self._publish(out, notices if len(notices) <= 2 else [notices[0], notices[-1]])

        if not (folder and place):
            self.banner.tell(tr("Choose the folder of talks, and where to save the results."))
        else:
            self._start(tr("Testing"), work)

    def open_results(self, folder: Path, sheets: list[Path] | None = None) -> None:
        def work(_: Progress) -> str:
            from workstation.evaluation.report import save_report
            from workstation.evaluation.results import Results

            results = Results.load(folder)
            if notes := results.add_ratings(sheets or []):
                save_report(results, folder)
            return self._publish(folder, notes)

        self._start(tr("Reading"), work)

    def give_way(self, is_live: bool) -> None:
        """A meeting needs the whole machine."""
        if is_live and self.job.busy:
            self.job.stop()

    def shut_down(self) -> None:
        self.job.shut_down()

    def _start(self, title: str, work: Callable[[Progress], str]) -> None:
        if self._bench.is_live:
            self.banner.tell(tr("A session is running. Test when it has ended."))
        else:
            self.banner.tell("")
            self.job.start(title, work)

    def _publish(self, folder: Path, notes: list[str]) -> str:
        """In a job's thread: send the saved results to the table, and return what the banner should say."""
        from workstation.evaluation import standard
        from workstation.evaluation.results import Results

        results, groups = Results.load(folder), dict[str, list[list[str]]]()
        for one in standard.rows(results):
            title = directions()[one.direction[:2]] if one.direction else tr("Network")
            groups.setdefault(title, []).append([one.name, one.shown, one.level, one.note])
        for demand in standard.demands(results):
            title = tr("Size of the test, {direction}", direction=directions()[demand.direction[:2]])
            verdict = tr("met") if demand.met else tr("short")
            demanded = tr("demanded: {amount}", amount=demand.demanded)
            groups.setdefault(title, []).append([demand.name, demand.found, verdict, demanded])
        self._background.relay(self._show)(folder, groups)
        if not standard.is_full(results):
            notes = [*notes, tr("The test is smaller than the standard demands, so its levels are only a guide.")]
        return "\n".join([*notes, tr("The report is in {folder}.", folder=folder)])

    def _show(self, folder: Path, groups: dict[str, list[list[str]]]) -> None:
        self.folder = folder
        self.table.clear()
        for title, lines in groups.items():
            group = QTreeWidgetItem(self.table, [title])
            (font := group.font(0)).setBold(True)
            group.setFont(0, font)
            group.addChildren([QTreeWidgetItem(list(map(tr, line))) for line in lines])
        self.table.expandAll()
        self._enable()

    def _enable(self) -> None:
        for control in (self.start, self._earlier, *self._with_results):
            control.setEnabled(not self.job.busy and (bool(self.folder) or control not in self._with_results))

    def _browser(self, field: QLineEdit) -> QWidget:
        def browse() -> None:
            field.setText(QFileDialog.getExistingDirectory(self, field.accessibleName(), field.text()) or field.text())

        return button(tr("Choose…"), browse)

    def _choose_results(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, tr("Results"), self.place.text()):
            self.open_results(Path(chosen))

    def _choose_sheets(self) -> None:
        chosen = QFileDialog.getOpenFileNames(self, tr("Read filled sheets…"), "", "*.xlsx *.xls *.ods *.csv")[0]
        if chosen and self.folder:
            self.open_results(self.folder, list(map(Path, chosen)))

    def _open(self, name: str) -> None:
        if self.folder:
            QDesktopServices.openUrl(QUrl.fromLocalFile(self.folder.absolute() / name))
