"""Builds, fine-tunes, exports and imports domains. Training is slow to load, so each job imports it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QLineEdit, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.domain import store, transfer
from workstation.domain.store import Domain
from workstation.store.glossaries import Glossaries
from workstation.translation.pytorch import require_pytorch
from workstation.ui.models.lists import Files, Ticks, form
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import agrees, button, label, row
from workstation.ui.workbench import Workbench

Work = Callable[[Progress], str]


class DomainPanel(QWidget):
    wanted = Signal(str, object)  # a job's title, and its Work
    said = Signal(str)

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self.background = bench, Background(self)
        self.table = QTreeWidget()
        self.table.setRootIsDecorated(False)
        self.table.setItemsExpandable(False)
        self.table.setAccessibleName(tr("Domains"))
        self.table.setHeaderLabels([tr("Domain"), tr("Method"), tr("Held-back BLEU"), tr("By chance?"), tr("State")])
        self.table.setStyleSheet("QTreeView::item { padding: 4px 10px; }")
        self.name, self.speaker = QLineEdit(maxLength=60), QLineEdit(placeholderText=tr("Everyone"))
        self.files = Files(tr("Tables with zh and en columns, or TMX"))
        self.sessions, self.glossaries = Ticks(tr("Corrected sessions")), Ticks(tr("Glossaries"))
        self._domain_buttons = [
            button(tr("Fine-tune"), self.tune),
            button(tr("Fit again"), self.fit),
            button(tr("Export…"), self._choose_export),
            button(tr("Remove"), self.remove),
        ]
        self._domain_buttons[0].setToolTip(
            tr("Trains the translator's own weights. It can be paused, and goes on later.")
        )
        self._domain_buttons[1].setToolTip(tr("For the translator that is in use now."))
        self.table.itemSelectionChanged.connect(self._enable)
        import_button = button(
            tr("Import…"), lambda: self.import_(QFileDialog.getOpenFileName(self, tr("A domain file"))[0])
        )
        left = QVBoxLayout()
        left.addWidget(
            label(tr("A domain fits the translator to a field or a speaker. Choose it on the Set-up page."), "dimmed")
        )
        left.addWidget(self.table)
        left.addLayout(row(*self._domain_buttons, None, import_button))
        right = form(
            label(tr("New domain"), "section"),
            (tr("Name"), self.name),
            (tr("Tables or TMX"), self.files),
            (tr("Corrected sessions"), self.sessions),
            (tr("Speaker"), self.speaker),
            (tr("Glossaries"), self.glossaries),
        )
        right.addRow(row(None, button(tr("Build"), self.build, primary=True)))
        layout = QHBoxLayout(self)
        layout.setSpacing(28)
        right.setSpacing(8)
        left.setSpacing(8)
        layout.addLayout(left, 3)
        layout.addLayout(right, 2)
        self._enable()

    def refresh(self) -> None:
        library = self._bench.library

        def read() -> tuple[dict[str, Domain | str], dict[int, str], list[str]]:
            sessions = {s.id: f"{s.started_at:%Y-%m-%d}  {s.title}" for s in library.sessions()}
            return {name: _loaded(name) for name in store.names()}, sessions, Glossaries(library.database).names()

        self.background.run(read, lambda lists: self._show(*lists), self.said.emit)

    def build(self) -> None:
        name, speaker = self.name.text().strip(), self.speaker.text().strip()
        sources = self.files.paths(), self._bench.library, self.sessions.ticked(), self.glossaries.ticked(), speaker

        def work(progress: Progress) -> str:
            from workstation.training import domain_fitting, domain_material

            store.folder(name)  # refuses a bad name before the files are read
            material = domain_material.gather(*sources)
            return _outcome(domain_fitting.build(name, material, domain_fitting.translators(None), progress))

        if not name:
            self.name.setFocus()
            self.said.emit(tr("Give the domain a name."))
        elif name not in store.names() or agrees(self, tr("Replace the domain {name}?", name=name)):
            self.wanted.emit(tr("Building"), work)

    def fit(self) -> None:
        def work(progress: Progress) -> str:
            from workstation.training import domain_fitting

            store.save(domain := domain_fitting.fit(store.load(name), domain_fitting.translators(None), progress))
            return _outcome(domain)

        name = self._chosen()
        self.wanted.emit(tr("Fitting"), work)

    def tune(self) -> None:
        def work(progress: Progress) -> str:
            require_pytorch()
            from workstation.training import domain_fitting, tuning

            return _outcome(tuning.tune(name, domain_fitting.translators(None), [], None, lambda _: None, progress))

        name = self._chosen()
        self.wanted.emit(tr("Fine-tuning"), work)

    def export(self, path: str) -> None:
        def work(_: Progress) -> str:
            self._bench.library.check_destination(Path(path))
            count = len(transfer.export(name, Path(path), overwrite=True).pairs)
            return " ".join([tr("Exported."), tr(transfer.CONFIDENTIALITY, count=count)])

        name = self._chosen()
        if path:
            self.wanted.emit(tr("Exporting"), work)

    def import_(self, path: str) -> None:
        name = self.name.text().strip() or None
        if path:
            self.wanted.emit(tr("Importing"), lambda _: _outcome(transfer.import_(Path(path), name)))

    def remove(self) -> None:
        def work(_: Progress) -> str:
            store.remove(name)
            return tr("{name} is removed.", name=name)

        if agrees(self, tr("Delete the domain {name} for good?", name=(name := self._chosen()))):
            self.wanted.emit(tr("Removing"), work)

    def _choose_export(self) -> None:
        title = tr("Export: the file will hold the client's sentences")
        self.export(QFileDialog.getSaveFileName(self, title, f"{self._chosen()}.domain")[0])

    def _chosen(self) -> str:
        item = self.table.currentItem()
        return (item.parent() or item).text(0) if item else ""

    def _enable(self) -> None:
        for control in self._domain_buttons:
            control.setEnabled(bool(self.table.selectedItems()))

    def _show(self, domains: dict[str, Domain | str], sessions: dict[int, str], glossaries: list[str]) -> None:
        chosen = self._chosen()
        self.sessions.offer(sessions)
        self.glossaries.offer({name: name for name in glossaries})
        self.table.clear()
        for name, domain in domains.items():
            item, font = QTreeWidgetItem(self.table, [name]), self.font()
            font.setBold(True)
            item.setFont(0, font)
            if isinstance(domain, str):
                item.setText(4, domain)
            else:
                item.setText(1, tr("memory of {count:,}", count=len(domain.pairs)))
                item.setText(4, tr("fine-tuning is paused") if store.runs_folder(name).exists() else tr("on"))
                used = domain.fits_in_use()
                for fit in domain.fits:
                    trial, terms = fit.trial, tr("{count:,} terms", count=len(fit.phrases))
                    p = f"{max(trial.p, 0.001):.3f}"
                    by_chance = tr("no (p = {p})", p=p) if trial.p < 0.05 else tr("perhaps (p = {p})", p=p)
                    cells = [f"{fit.direction}, {fit.model}", tr("fine-tuned") if fit.tuned_from else terms]
                    cells += [f"{trial.before:.1f} → {trial.after:.1f}", by_chance]
                    state = tr("on") if fit in used else tr("not used") if fit.on else tr("off: no better")
                    QTreeWidgetItem(item, [*cells, state])
            if name == chosen or not self.table.currentItem():
                self.table.setCurrentItem(item)
        self.table.expandAll()
        for column in range(4):
            self.table.resizeColumnToContents(column)


def _loaded(name: str) -> Domain | str:
    """The domain, or why it is damaged. A damaged one is listed too, so that it can be removed."""
    try:
        return store.load(name)
    except WorkstationError as error:
        return str(error)


def _outcome(domain: Domain) -> str:
    if not domain.fits:
        return tr("{name} is ready. With so little text, it is a memory and a glossary only.", name=domain.name)
    if all(fit.on for fit in domain.fits):
        return tr("{name} is ready.", name=domain.name)
    return tr("{name} is ready. What did not help on held-back text stays off.", name=domain.name)
