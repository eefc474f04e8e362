"""Chooses and tries the input, the audience's output and the interpreter's headphones."""

import threading

import numpy as np
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QWidget

from workstation.audio import RATE, devices, sources
from workstation.base.messages import tr
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import Banner, button, choice, label, row
from workstation.ui.widgets.level_meter import CLIPPING, Meter
from workstation.ui.workbench import Workbench

QUIET = 0.03  # a peak, out of 1
JUDGED_TICKS = 40


class SoundCheck(QWidget):
    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self.background, self.notice = bench, Background(self), Banner()
        self._stop, self._peaks = threading.Event(), [0.0]
        self._unset = {
            "microphone": tr("Default microphone"),
            "loudspeaker": tr("System default"),
            "headphones": tr("None"),
            "interpreter_microphone": tr("None"),
        }
        self.devices = {name: self._device(name) for name in self._unset}
        self.meter, self.verdict = Meter(), label()
        self.listen = button(tr("Listen"), self._listen)
        self.ticks = {
            "cancel_echo": QCheckBox(tr("Cancel the voice's echo once one is heard")),
            "reduce_noise": QCheckBox(tr("Reduce steady noise")),
        }
        form = QFormLayout(self)
        form.addRow(tr("Floor"), self._with(self.devices["microphone"], self.listen))
        form.addRow(tr("Level"), self._with(self.meter, self.verdict))
        for title, name in ((tr("Audience"), "loudspeaker"), (tr("Headphones"), "headphones")):
            form.addRow(title, self._with(self.devices[name], button(tr("Test"), lambda n=name: self._chime(n))))  # type: ignore[misc]
            self.devices[name].setAccessibleName(title)
        self.devices["microphone"].setAccessibleName(tr("Floor"))
        form.addRow(tr("Also record"), self.devices["interpreter_microphone"])
        for name, tick in self.ticks.items():
            tick.clicked.connect(lambda on, name=name: self._set(name, on))
            form.addRow("", tick)
        form.addRow(self.notice)
        self._ticker = QTimer(self, interval=80)
        self._ticker.timeout.connect(self._tick)

    def show_settings(self) -> None:
        for name, tick in self.ticks.items():
            tick.setChecked(getattr(self._bench.settings, name))
        self._list([], [])
        self.background.run(
            lambda: (sources.names(), devices.names("output")), lambda found: self._list(*found), self.notice.tell
        )

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop.set()

    def _device(self, name: str) -> QComboBox:
        return choice({}, None, lambda value: self._set(name, value))

    @staticmethod
    def _with(wide: QWidget, narrow: QWidget) -> QWidget:
        both, layout = QWidget(), row(wide, narrow)
        layout.setStretch(0, 1)
        layout.setContentsMargins(0, 0, 0, 0)
        both.setLayout(layout)
        return both

    def _list(self, inputs: list[str], outputs: list[str]) -> None:
        """A chosen device that is unplugged stays chosen."""
        for name, box in self.devices.items():
            chosen, present = getattr(self._bench.settings, name), inputs if "microphone" in name else outputs
            box.clear()
            for device in dict.fromkeys([None, *present, chosen]):
                missing = device and present and device not in present
                box.addItem(
                    tr("{device} (not connected)", device=device) if missing else device or self._unset[name],
                    device,
                )
            box.setCurrentIndex(max(0, box.findData(chosen)))

    def _set(self, name: str, value: object) -> None:
        setattr(self._bench.settings, name, value)
        self._stop.set()
        with self.notice.reporting():
            self._bench.settings.save()
        self.changed.emit()

    def _listen(self) -> None:
        if self._ticker.isActive():
            self._stop.set()
            return
        self._stop, self._peaks = threading.Event(), [0.0]
        stop, notify = self._stop, self.background.relay(self.notice.tell)

        def hear() -> None:
            for block in sources.open_source(self._bench.settings.microphone, paced=True).blocks(stop, notify):
                self._peaks[-1] = max(self._peaks[-1], float(np.abs(block).max(initial=0)))

        self.notice.tell("")
        self.listen.setText(tr("Stop"))
        self._ticker.start()
        self.background.run(hear, lambda _: self._ended(""), self._ended)

    def _ended(self, failure: str) -> None:
        self._ticker.stop()
        self.listen.setText(tr("Listen"))
        self.meter.show_peak(0)
        self.notice.tell(failure)

    def _tick(self) -> None:
        self.meter.show_peak(self._peaks[-1])
        self._peaks = [*self._peaks[-JUDGED_TICKS:], 0.0]
        loudest = max(self._peaks)
        verdict = tr("Clipping: turn it down") if loudest >= CLIPPING else tr("Good")
        self.verdict.setText(verdict if loudest > QUIET else tr("Too quiet"))

    def _chime(self, name: str) -> None:
        if name == "headphones" and not self._bench.settings.headphones:
            self.notice.tell(tr("Choose your headphones first."))
            return
        time = np.arange(RATE) / RATE
        chime = (0.2 * np.sin(2 * np.pi * 660 * time) * np.exp(-5 * time) * np.minimum(1, time * 200)).astype(
            np.float32
        )
        self.notice.tell("")
        self.background.run(
            lambda: devices.play_aloud(chime, getattr(self._bench.settings, name)), id, self.notice.tell
        )
