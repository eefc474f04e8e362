"""Trains a translator or a paraphrase model from corpora, and installs it."""

import shutil

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QPlainTextEdit, QSpinBox, QWidget

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.domain import store
from workstation.engines.choices import is_paraphraser
from workstation.models import manifest
from workstation.models.manifest import STARTER
from workstation.tasks import install_model
from workstation.translation.pytorch import require_pytorch
from workstation.ui.models.lists import Files, form
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import agrees, button, choice, label, row


class WorkshopPanel(QWidget):
    wanted = Signal(str, object)
    said = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._background, self._runs = Background(self), paths.home() / "runs"
        self.name = QComboBox(editable=True)  # offers the runs that are paused
        self.files, self.monolingual = Files(tr("Parallel text")), Files(tr("Text in one language"))
        self.start = choice({}, None, lambda _: None)
        self.steps = QSpinBox(minimum=1, maximum=1_000_000, singleStep=500, value=1000)
        self.seed = QSpinBox(maximum=1000)
        self.paraphrase = QCheckBox(tr("A paraphrase model, which rewrites machine translations"))
        self.log = QPlainTextEdit(readOnly=True)
        self.log.setPlaceholderText(tr("What cleaning drops, the loss, and BLEU on held-back text will show here."))
        self.log.setAccessibleName(tr("Training log"))
        left = form(
            label(tr("Trains a translator of your own. A thousand steps take about 15 minutes."), "dimmed"),
            (tr("Name"), self.name),
            (tr("Parallel text"), self.files),
            (tr("To back-translate"), self.monolingual),
            (tr("Start from"), self.start),
            (tr("Steps"), self.steps),
            (tr("Seed"), self.seed),
            ("", self.paraphrase),
        )
        discard = button(tr("Discard the paused run"), self._discard)
        left.addRow(row(None, discard, button(tr("Train, or go on"), self.train, primary=True)))
        layout = QHBoxLayout(self)
        layout.setSpacing(28)
        left.setSpacing(8)
        layout.addLayout(left, 1)
        layout.addWidget(self.log, 1)

    def refresh(self) -> None:
        name, start = self.name.currentText(), self.start.currentText() or STARTER
        self.name.clear()
        self.name.addItems(self._paused())
        self.name.setCurrentText(name or self.name.currentText())
        self.start.clear()
        self.start.addItems([model.name for model in manifest.installed("translator") if not is_paraphraser(model)])
        self.start.setCurrentText(start)

    def train(self) -> None:
        name, start, steps = self.name.currentText().strip(), self.start.currentText(), self.steps.value()
        files, monolingual = self.files.paths(), self.monolingual.paths()
        paraphrase, seed = self.paraphrase.isChecked(), self.seed.value()
        report = self._background.relay(self.log.appendPlainText)

        def work(progress: Progress) -> str:
            require_pytorch()
            from workstation.training import trainer, workshop  # PyTorch is optional

            models = {model.name: model for model in manifest.installed()}
            if not store.is_name(name) or name in models:
                raise WorkstationError("Give the new model a name that no installed model has.")
            if not trainer.is_prepared(run := self._runs / name):
                if not files:
                    raise WorkstationError("Add the parallel text to train on.")
                options = workshop.TrainingOptions(
                    files, models[start], monolingual=monolingual, paraphrase=paraphrase, seed=seed
                )
                workshop.prepare(options, run, report, progress)
            install_model.add(workshop.train(run, steps, report, progress), name)
            shutil.rmtree(run)
            return tr("{name} is installed.", name=name)

        self.wanted.emit(tr("Training"), work)

    def _paused(self) -> list[str]:
        return sorted(path.name for path in self._runs.glob("*/"))

    def _discard(self) -> None:
        def work(_: Progress) -> str:
            shutil.rmtree(self._runs / name)
            return tr("{name} is removed.", name=name)

        if (name := self.name.currentText()) not in self._paused():
            self.said.emit(tr("No run of that name is paused."))
        elif agrees(self, tr("Discard the run {name} and its training so far?", name=name)):
            self.wanted.emit(tr("Removing"), work)
