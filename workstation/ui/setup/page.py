"""What is chosen before a meeting: its profile, the sound, the voices and the domain."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLineEdit, QVBoxLayout, QWidget

from workstation.base.messages import tr
from workstation.domain import store
from workstation.ui.setup.sound_check import SoundCheck
from workstation.ui.setup.voice_panel import VoicePanel
from workstation.ui.widgets.basics import Banner, button, choice, columns, label, row
from workstation.ui.workbench import Workbench


class SetupPage(QWidget):
    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self.notice = bench, Banner()
        self.sound, self.voices = SoundCheck(bench), VoicePanel(bench)
        self.profile = choice({}, None, self._use_profile)
        self.domain = choice({}, None, lambda name: self._set("domain", name))
        self.name = QLineEdit(placeholderText=tr("A name for these choices"), maxLength=80)
        self.profile.setAccessibleName(tr("Profile"))
        self.name.setAccessibleName(self.name.placeholderText())
        self.name.returnPressed.connect(self._keep_profile)
        self.traditional, self.glossaries = QCheckBox(tr("Traditional Chinese characters")), label(name="dimmed")
        self.glossaries.setWordWrap(True)
        self.traditional.clicked.connect(lambda on: self._set("script", "traditional" if on else "simplified"))
        self.remove = button(tr("Remove"), self._remove_profile)
        form = QFormLayout(meeting := QWidget())
        form.addRow(tr("Profile"), chosen := row(self.profile, self.remove))
        chosen.setStretch(0, 1)
        form.addRow("", row(self.name, button(tr("Save as a profile"), self._keep_profile)))
        form.addRow(tr("Glossaries"), self.glossaries)
        form.addRow(tr("Domain"), self.domain)
        form.addRow("", self.traditional)
        layout = QVBoxLayout(self)
        layout.addWidget(self.notice)
        layout.addWidget(columns({tr("Meeting"): meeting, tr("Sound check"): self.sound}, {tr("Voices"): self.voices}))
        for part in (self.sound, self.voices):
            part.changed.connect(self.changed)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_settings()

    def shut_down(self) -> None:
        self.sound.background.wait()
        self.voices.shut_down()

    def _show_settings(self) -> None:
        settings = self._bench.settings
        for box, placeholder, names, chosen in (
            (self.profile, tr("Choose a saved profile"), sorted(settings.profiles), self.name.text()),
            (self.domain, tr("None"), [*store.names(), settings.domain], settings.domain),
        ):
            box.clear()
            for name in dict.fromkeys([None, *names]):  # a deleted domain is listed while it is chosen
                box.addItem(name or placeholder, name)
            box.setCurrentIndex(max(0, box.findData(chosen)))
        self.remove.setEnabled(bool(self.profile.currentData()))
        self.glossaries.setText(", ".join(settings.glossaries) or tr("None. Tick them on the Glossaries page."))
        self.traditional.setChecked(settings.script == "traditional")
        self.sound.show_settings()

    def _use_profile(self, name: str | None) -> None:
        if name:
            self._bench.settings.use_profile(name)
            self.voices.refresh()
        self.name.setText(name or "")
        self._save()

    def _keep_profile(self) -> None:
        if name := " ".join(self.name.text().split()):
            self.name.setText(name)
            self._bench.settings.keep_profile(name)
            self._save()
        else:
            self.name.setFocus()

    def _remove_profile(self) -> None:
        self._bench.settings.profiles.pop(self.profile.currentData(), None)
        self._save()

    def _set(self, name: str, value: object) -> None:
        setattr(self._bench.settings, name, value)
        self._save()

    def _save(self) -> None:
        self.notice.tell("")
        with self.notice.reporting():
            self._bench.settings.save()
        self._show_settings()
        self.changed.emit()
