"""The bar above the live transcript: direction, input, release, voice, recording, Start."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QPushButton, QSpinBox, QWidget

from workstation.base.messages import tr
from workstation.base.settings import Settings
from workstation.ui.widgets.basics import button, choice, row
from workstation.ui.widgets.directions import directions

LONGEST_DELAY_S = 60


class LiveControls(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.direction, self.release = QComboBox(), QComboBox()
        modes = {"automatic": tr("Release at once"), "delayed": tr("Release after"), "manual": tr("Release by hand")}
        for box, options in ((self.direction, directions()), (self.release, modes)):
            for value, text in options.items():
                box.addItem(text, value)
        self.input = choice({None: tr("Default microphone")}, None, lambda _: None)
        self.input.setMinimumContentsLength(14)
        self.delay = QSpinBox(minimum=1, maximum=LONGEST_DELAY_S, suffix=tr(" s"))
        self.delay.hide()
        self.release.currentIndexChanged.connect(lambda: self.delay.setVisible(self.release.currentData() == "delayed"))
        names = tr("Direction"), tr("Input"), tr("Release mode"), tr("Delay")
        for control, name in zip((self.direction, self.input, self.release, self.delay), names, strict=True):
            control.setAccessibleName(name)
        self.paced, self.voice, self.record = map(QCheckBox, (tr("At speaking pace"), tr("Voice"), tr("Record")))
        self.paced.hide()
        self.input.currentIndexChanged.connect(lambda: self.paced.setVisible(isinstance(self.chosen_input, Path)))
        self.swap, self.sample, self.start = map(QPushButton, (tr("Swap"), tr("Try a sample"), ""))
        self.start.setObjectName("primary")
        self.file = button(tr("File…"), self._ask_for_file)
        left = (self.direction, self.swap, self.input, self.file, self.paced)
        layout = row(*left, None, self.release, self.delay, self.record, self.voice, self.sample, self.start)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)

    @property
    def source(self) -> str:
        """`zh`, `en` or `auto`."""
        return self.direction.currentData()

    @property
    def chosen_input(self) -> Path | str | None:
        return self.input.currentData()

    def show_settings(self, settings: Settings, running: bool) -> None:
        self.release.setCurrentIndex(max(0, self.release.findData(settings.release)))
        self.delay.setValue(settings.delay_s)
        if not running:
            self.choose_source(settings.source)
            if not isinstance(self.chosen_input, Path):
                self.list_inputs([settings.microphone] if settings.microphone else [])
                self.input.setCurrentIndex(max(0, self.input.findData(settings.microphone)))

    def choose_source(self, code: str) -> None:
        self.direction.setCurrentIndex(max(0, self.direction.findData(code)))

    def choose_file(self, path: Path) -> None:
        self.input.addItem(path.name, path)
        self.input.setCurrentIndex(self.input.count() - 1)

    def list_inputs(self, names: list[str]) -> None:
        for name in reversed(names):
            if self.input.findData(name) < 0:
                self.input.insertItem(1, name, name)

    def show_running(self, running: bool, key: str) -> None:
        for control in (self.input, self.file, self.paced, self.record, self.sample):
            control.setEnabled(not running)
        action = tr("Stop") if running else tr("Start")
        self.start.setText(f"{action} ({key})" if key else action)

    def _ask_for_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, tr("Choose an audio or video file"))[0]:
            self.choose_file(Path(name))
