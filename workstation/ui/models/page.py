"""The page for models, domains and the workshop. It opens first until there is a recognizer."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFileDialog, QScrollArea, QTabWidget, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.models import catalog
from workstation.tasks import install_model
from workstation.ui.models.domain_panel import DomainPanel, Work
from workstation.ui.models.workshop_panel import WorkshopPanel
from workstation.ui.models.workshop_systems import SystemsPanel
from workstation.ui.widgets.basics import Banner, agrees, button, label, row
from workstation.ui.widgets.job_bar import JobBar
from workstation.ui.workbench import Workbench


class ModelsPage(QWidget):
    domains_changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels([tr("Model"), tr("For"), tr("Size"), tr("Licence"), tr("State")])
        self.table.setAccessibleName(tr("Models"))
        self.table.setStyleSheet("QTreeView::item { padding: 6px 12px; }")
        self.notice, self.job = Banner(), JobBar(tr("Pause"))
        self.get_button = button(tr("Download the ticked models"), self.get_ticked, primary=True)
        buttons = [
            button(
                tr("Add a folder…"), lambda: self.add(QFileDialog.getExistingDirectory(self, tr("A model's folder")))
            ),
            button(tr("Add a file…"), lambda: self.add(QFileDialog.getOpenFileName(self, tr("A model's file"))[0])),
            button(tr("Remove"), self._remove),
        ]
        listing = QVBoxLayout(installed := QWidget())
        hint = tr("They are downloaded once, or added from a stick. After that, nothing uses the network.")
        listing.addWidget(label(hint, "dimmed"))
        listing.addWidget(self.table)
        listing.addLayout(row(*buttons, None, self.get_button))
        self.domains, self.systems, self.workshop = DomainPanel(bench), SystemsPanel(), WorkshopPanel()
        self.tabs = QTabWidget()
        titles = tr("Models"), tr("Domains"), tr("Several systems"), tr("Workshop")
        self._panels = installed, self.domains, self.systems, self.workshop
        for part, title in zip(self._panels, titles, strict=True):
            area = QScrollArea(widgetResizable=True)
            area.setFrameShape(QScrollArea.Shape.NoFrame)
            area.setWidget(part)
            self.tabs.addTab(area, title)
        for panel in (self.domains, self.systems, self.workshop):
            panel.wanted.connect(self._start)
            panel.said.connect(self.notice.tell)
        for control in (*buttons, self.get_button):
            self.job.busy_changed.connect(control.setDisabled)
        self.job.finished.connect(self._finished)
        self.tabs.currentChanged.connect(self._refresh_tab)
        layout = QVBoxLayout(self)
        for part in (self.tabs, self.notice, self.job):
            layout.addWidget(part)
        self._list_models()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh_tab()

    def shut_down(self) -> None:
        self.job.shut_down()
        self.domains.background.wait()

    def get_ticked(self) -> None:
        items = self.table.findItems("*", Qt.MatchFlag.MatchWildcard)
        entries = [catalog.entry(item.text(0)) for item in items if item.checkState(0) == Qt.CheckState.Checked]
        self.job.start(tr("Downloading"), lambda progress: self._get(entries, progress))

    def add(self, name: str) -> None:
        if name:
            self.job.start(tr("Adding"), lambda _: tr("{name} is installed.", name=install_model.add(Path(name)).name))

    def _start(self, title: str, work: Work) -> None:
        if self._bench.is_live:
            self.notice.tell(tr("That would take the processor from the meeting. Try again when it ends."))
        elif self.job.busy:
            self.notice.tell(tr("Another job is running. Pause it first."))
        else:
            self.notice.tell("")
            self.job.start(title, work)

    def _get(self, entries: list[catalog.PublishedModel], progress: Progress) -> str:
        failures = []
        for entry in entries:
            self.job.retitle(entry.name)
            try:
                install_model.get(entry, progress)
            except WorkstationError as error:
                if self.job.stopped.is_set():
                    return tr("Paused. Downloading again goes on from here.")
                failures.append(str(error))
        return "\n".join([*failures, tr("The Live page is ready with what is installed.")])

    def _remove(self) -> None:
        def remove(_: Progress) -> str:
            install_model.remove(name)
            return tr("{name} is removed.", name=name)

        if (item := self.table.currentItem()) and agrees(self, tr("Remove {name}?", name=(name := item.text(0)))):
            self.job.start(tr("Removing"), remove)

    def _finished(self, message: str) -> None:
        self.notice.tell(message)
        self._list_models()
        if self.isVisible() and self._panel() is not self.systems:  # keep rejected input, to be corrected
            self._refresh_tab()
        self.domains_changed.emit()

    def _panel(self) -> QWidget:
        return self._panels[self.tabs.currentIndex()]

    def _refresh_tab(self) -> None:
        if isinstance(panel := self._panel(), DomainPanel | SystemsPanel | WorkshopPanel):
            with self.notice.reporting():
                panel.refresh()

    def _list_models(self) -> None:
        states = {"installed": tr("installed"), "recommended": tr("recommended"), "available": tr("available")}
        self.table.clear()
        for model in catalog.overview():
            cells = [model.name, tr(model.purpose), f"{model.megabytes} MB", tr(model.licence), states[model.state]]
            item = QTreeWidgetItem(self.table, cells)
            if model.state != "installed":
                ticked = model.state == "recommended"
                item.setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        for column in range(4):
            self.table.resizeColumnToContents(column)
