"""Chooses and previews a voice for each language. The speech engines are slow to import, so a thread imports them."""

import threading
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from workstation.audio.outputs import Output
from workstation.base.messages import tr
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import Banner, button, choice, label
from workstation.ui.workbench import Workbench

if TYPE_CHECKING:
    from workstation.speech.voices import Choice


class VoicePanel(QWidget):
    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self.background = bench, Background(self)
        self._choices: dict[str, list[Choice]] = {}
        self._playing = ""  # the language whose preview is playing
        self._stop = threading.Event()
        names = {"zh": tr("Chinese"), "en": tr("English")}
        self.boxes = {code: choice({}, None, partial(self._choose, code)) for code in names}
        self.previews = {code: button(tr("Listen"), partial(self._preview, code)) for code in names}
        self.licences = {code: label("", "dimmed") for code in names}
        self.text, self.notice = QLineEdit(placeholderText=tr("A sample, or type your own"), maxLength=300), Banner()
        self.text.setAccessibleName(tr("Text to listen to"))
        grid = QGridLayout(self)
        grid.setColumnStretch(1, 1)
        for index, (code, name) in enumerate(names.items()):
            self.boxes[code].setAccessibleName(tr("{language} voice", language=name))
            self.boxes[code].setPlaceholderText(tr("Looking for voices…"))
            self.previews[code].setAccessibleName(tr("Listen to the {language} voice", language=name))
            self.licences[code].setWordWrap(True)
            for column, widget in enumerate((label(name), self.boxes[code], self.previews[code])):
                grid.addWidget(widget, 2 * index, column)
            grid.addWidget(self.licences[code], 2 * index + 1, 1, 1, 2)
        grid.addWidget(label(tr("Text")), 4, 0)
        grid.addWidget(self.text, 4, 1, 1, 2)
        grid.addWidget(self.notice, 5, 0, 1, 3)
        grid.setRowStretch(6, 1)

    def refresh(self) -> None:
        """List the voices again, after models or settings have changed."""

        def find() -> dict[str, list["Choice"]]:
            from workstation.speech import voices

            return {code: voices.choices(code) for code in self.boxes}

        self._show(self._choices)
        self.background.run(find, self._show, self.notice.tell)

    def shut_down(self) -> None:
        self._stop.set()
        self.background.wait()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop.set()

    def _show(self, choices: dict[str, list["Choice"]]) -> None:
        self._choices = choices
        for code, available in choices.items():
            box, chosen = self.boxes[code], self._bench.settings.voices.get(code)
            box.clear()
            box.setPlaceholderText(tr("None: get one on the Models page"))
            for voice in available:
                name = voice.name.removeprefix("system:")
                text = tr("{name} (neural)", name=name) if voice.neural else tr("{name} (the system's)", name=name)
                box.addItem(text, voice.name)
            if chosen and box.findData(chosen) < 0:
                box.addItem(chosen if chosen == "system" else tr("{name} (not installed)", name=chosen), chosen)
            box.setCurrentIndex(max(0, box.findData(chosen)))
            self._show_licence(code)

    def _show_licence(self, code: str) -> None:
        licences = [voice.licence for voice in self._choices[code] if voice.name == self.boxes[code].currentData()]
        self.licences[code].setText(tr("Licence: {licence}", licence=tr(licences[0])) if licences else "")

    def _choose(self, code: str, name: str) -> None:
        self._bench.settings.voices[code] = name
        self._show_licence(code)
        with self.notice.reporting():
            self._bench.settings.save()
        self.changed.emit()

    def _preview(self, code: str) -> None:
        if self._playing:
            self._stop.set()
            return
        if self._bench.meeting:
            self.notice.tell(tr("Stop interpreting first, so that the audience does not hear the sample."))
            return
        name, text, settings = self.boxes[code].currentData(), self.text.text().strip(), self._bench.settings

        def play() -> str:
            from workstation.speech import preview, voices

            output = Output(settings.headphones or settings.loudspeaker)
            preview.play(preview.render(voices.load(code, name), code, text), output, lambda: not self._stop.is_set())
            return ""

        self._stop.clear()
        self._show_playback("", code)
        self.background.run(play, self._show_playback, self._show_playback)

    def _show_playback(self, message: str, playing: str = "") -> None:
        self._playing = playing
        self.notice.tell(message)
        for code, control in self.previews.items():
            control.setText(tr("Stop") if code == playing else tr("Listen"))
            control.setEnabled(playing in ("", code))
