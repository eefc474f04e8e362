"""The bar above the live transcript: direction, input, voice, recording, Start."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QPushButton, QWidget

from workstation import languages
from workstation.languages import Direction
from workstation.ui.parts import button, row

DIRECTIONS = {"zh": "中文 → English", "en": "English → 中文", "auto": "Either, automatically"}


def direction_of(choice: str) -> Direction:
    source = "en" if choice == "en" else "zh"
    return Direction(source, languages.other(source))


class LiveControls(QWidget):
    def __init__(self, source: str) -> None:
        super().__init__()
        self.direction = QComboBox()
        self.direction.setAccessibleName("Direction")
        for code, text in DIRECTIONS.items():
            self.direction.addItem(text, code)
        self.choose_source(source)
        self.input = QComboBox(minimumContentsLength=16)
        self.input.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.input.setAccessibleName("Input")
        self.input.addItem("Default microphone")
        self.paced, self.voice, self.record = map(QCheckBox, ("At speaking pace", "Voice", "Record"))
        self.paced.hide()
        self.input.currentIndexChanged.connect(lambda: self.paced.setVisible(isinstance(self.chosen_input, Path)))
        self.swap, self.sample, self.start = map(QPushButton, ("Swap (F2)", "Try a sample", ""))
        self.start.setObjectName("primary")
        self.file = button("File…", self._ask_for_file)
        left = (self.direction, self.swap, self.input, self.file, self.paced)
        layout = row(*left, None, self.record, self.voice, self.sample, self.start)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.show_running(False)

    @property
    def source(self) -> str:
        """`zh`, `en` or `auto`."""
        return self.direction.currentData()

    @property
    def chosen_input(self) -> Path | str | None:
        return self.input.currentData()

    def choose_source(self, code: str) -> None:
        self.direction.setCurrentIndex(max(0, self.direction.findData(code)))

    def choose_file(self, path: Path) -> None:
        self.input.addItem(path.name, path)
        self.input.setCurrentIndex(self.input.count() - 1)

    def list_microphones(self, names: list[str], usual: str | None) -> None:
        for position, name in enumerate(names, 1):
            self.input.insertItem(position, name, name)
        if self.input.currentIndex() == 0 and usual in names:
            self.input.setCurrentIndex(self.input.findData(usual))

    def show_running(self, running: bool) -> None:
        for control in (self.direction, self.input, self.file, self.paced, self.record, self.sample):
            control.setEnabled(not running)
        self.start.setText("Stop (F5)" if running else "Start (F5)")

    def _ask_for_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Choose an audio or video file")[0]:
            self.choose_file(Path(name))
