"""Sets how the caption window looks, and where it is."""

from PySide6.QtGui import QColor, QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QCheckBox, QColorDialog, QComboBox, QFormLayout, QPushButton, QSpinBox, QWidget

from workstation.base.messages import tr
from workstation.ui.audience.captions import CaptionWindow
from workstation.ui.widgets.basics import Banner, choice, row
from workstation.ui.workbench import Workbench


class CaptionPanel(QWidget):
    def __init__(self, bench: Workbench, window: CaptionWindow) -> None:
        super().__init__()
        self._bench, self._window, self._look = bench, window, bench.settings.captions
        look, self.notice = self._look, Banner()
        self.shown, self.full_screen = QCheckBox(tr("Show the caption window")), QCheckBox(tr("Full screen"))
        self.shown.setChecked(window.isVisible())
        self.shown.clicked.connect(lambda on: window.present() if on else window.hide())
        window.shown.connect(self.shown.setChecked)
        self.full_screen.setChecked(look.full_screen)
        self.full_screen.toggled.connect(lambda on: self._set("full_screen", on))
        languages = {"both": tr("Both"), "target": tr("The translation"), "zh": tr("Chinese"), "en": tr("English")}
        self.languages = self._choice("languages", languages)
        self.display = self._choice("display", {})
        self._list_displays()
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.screenAdded.connect(self._list_displays)
            application.screenRemoved.connect(self._list_displays)
        self.family = self._choice("family", {"": tr("The usual font")} | {f: f for f in QFontDatabase.families()})
        self.points, self.lines = self._number("points", 10, 160), self._number("lines", 1, 12)
        form = QFormLayout(self)
        form.addRow(row(self.shown, self.full_screen, None))
        form.addRow(tr("Display"), self.display)
        form.addRow(tr("Languages"), self.languages)
        form.addRow(tr("Font"), self.family)
        form.addRow(tr("Size"), self.points)
        form.addRow(tr("Lines for each language"), self.lines)
        form.addRow(tr("Text colour"), self._colour("colour"))
        form.addRow(tr("Background colour"), self._colour("background"))
        form.addRow(tr("Background opacity (%)"), self._number("opacity", 0, 100))
        form.addRow(self.notice)

    def _list_displays(self) -> None:
        self.display.clear()
        self.display.addItem(tr("This one"), "")
        for screen in QGuiApplication.screens():
            self.display.addItem(f"{screen.name()} ({screen.size().width()} × {screen.size().height()})", screen.name())
        self.display.setCurrentIndex(max(0, self.display.findData(self._look.display)))

    def _choice(self, name: str, options: dict[str, str]) -> QComboBox:
        return choice(options, getattr(self._look, name), lambda value: self._set(name, value))

    def _number(self, name: str, minimum: int, maximum: int) -> QSpinBox:
        box = QSpinBox(minimum=minimum, maximum=maximum)
        box.setValue(getattr(self._look, name))
        box.valueChanged.connect(lambda value: self._set(name, value))
        return box

    def _colour(self, name: str) -> QPushButton:
        def show(colour: QColor) -> None:
            text_colour = "black" if colour.lightnessF() > 0.5 else "white"
            swatch.setText(colour.name())
            swatch.setStyleSheet(f"background: {colour.name()}; color: {text_colour}; border: 1px solid gray")

        def ask() -> None:
            dialog = QColorDialog(QColor(getattr(self._look, name)), self)
            dialog.colorSelected.connect(show)
            dialog.colorSelected.connect(lambda colour: self._set(name, colour.name()))
            dialog.show()  # not modal

        swatch = QPushButton()
        swatch.clicked.connect(ask)
        show(QColor(getattr(self._look, name)))
        return swatch

    def _set(self, name: str, value: object) -> None:
        setattr(self._look, name, value)
        if self._window.isVisible():
            self._window.present()
        with self.notice.reporting():
            self._bench.settings.save()
