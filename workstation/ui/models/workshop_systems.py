"""Chooses what works on each sentence besides the translator."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QLineEdit, QVBoxLayout, QWidget

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.engines.choices import Choices, is_paraphraser
from workstation.models import manifest
from workstation.ui.models.lists import Ticks, form
from workstation.ui.widgets.basics import button, choice, columns, label, row


class SystemsPanel(QWidget):
    wanted = Signal(str, object)
    said = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.others, self.ensemble = Ticks(tr("Translators that vote")), Ticks(tr("Ensemble"))
        self.paraphraser = choice({}, None, lambda _: None)
        self.consensus = QCheckBox(tr("Vote among one translator's own candidates too"))
        self.address = QLineEdit(placeholderText=tr("Off. For llama.cpp: http://127.0.0.1:8080"))
        self.model = QLineEdit(placeholderText=tr("As the server names it"))
        self.deadline = QDoubleSpinBox(minimum=0.1, maximum=600, decimals=1, suffix=" s")
        self.live = QCheckBox(tr("During meetings too, for 1.5 s at most"))
        several = _section(
            tr("The candidate that agrees most with the others wins. Live, only what fits in the time runs."),
            (tr("Translators that vote"), self.others),
            (tr("Ensemble (not live)"), self.ensemble),
            (tr("Paraphrase model"), self.paraphraser),
            ("", self.consensus),
        )
        final = _section(
            tr(
                "A llama.cpp or Ollama server on this computer translates again when you polish. Hy-MT2 is recommended."
            ),
            (tr("Address"), self.address),
            (tr("Model"), self.model),
            (tr("Deadline for a sentence"), self.deadline),
            ("", self.live),
        )
        layout = QVBoxLayout(self)
        layout.addWidget(columns({tr("Combination"): several}, {tr("Language model"): final}))
        layout.addLayout(row(None, button(tr("Save"), self.save, primary=True)))

    def refresh(self) -> None:
        try:
            saved, models = Choices.load(), manifest.installed("translator")
        except WorkstationError as error:
            self.said.emit(str(error))
            return
        names = {model.name: model.name for model in models if not is_paraphraser(model)}
        self.others.offer(names, saved.others)
        self.ensemble.offer(names, saved.ensemble)
        self.paraphraser.clear()
        for name in ("", *(model.name for model in models if is_paraphraser(model))):
            self.paraphraser.addItem(name or tr("None"), name)
        self.paraphraser.setCurrentIndex(max(0, self.paraphraser.findData(saved.paraphraser)))
        self.consensus.setChecked(saved.consensus)
        self.address.setText(saved.llm_address)
        self.model.setText(saved.llm_model)
        self.deadline.setValue(saved.llm_deadline_s)
        self.live.setChecked(saved.llm_live)

    def save(self) -> None:
        choices = Choices(
            others=self.others.ticked(),
            ensemble=self.ensemble.ticked(),
            paraphraser=self.paraphraser.currentData() or "",
            consensus=self.consensus.isChecked(),
            llm_address=self.address.text().strip(),
            llm_model=self.model.text().strip(),
            llm_deadline_s=self.deadline.value(),
            llm_live=self.live.isChecked(),
        )

        def work(_: Progress) -> str:
            choices.save()
            return " ".join([tr("Saved."), choices.try_llm()]) if choices.llm_address else tr("Saved.")

        self.wanted.emit(tr("Saving"), work)


def _section(hint: str, *fields: tuple[str, QWidget]) -> QWidget:
    explanation, section = label(hint, "dimmed"), QWidget()
    explanation.setWordWrap(True)
    section.setLayout(form(explanation, *fields))
    return section
