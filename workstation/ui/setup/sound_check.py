"""Chooses and tries the input, the audience's output and the interpreter's headphones."""

import threading
from functools import partial

import numpy as np
from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from workstation.audio import RATE, devices, sources
from workstation.base.messages import tr
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import Banner, button, choice, label, row
from workstation.ui.widgets.level_meter import CLIPPING, Meter
from workstation.ui.workbench import Workbench

QUIET = 0.03  # a peak, out of 1
JUDGED_TICKS = 40  # the verdict is on the peaks of this many meter updates


class SoundCheck(QWidget):
    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self.background, self.notice = bench, Background(self), Banner()
        self._stop, self._peaks = threading.Event(), [0.0]
        self._placeholders = {
            "microphone": tr("Default microphone"),
            "loudspeaker": tr("System default"),
            "headphones": tr("None"),
            "interpreter_microphone": tr("None"),
        }
        self.devices = {name: choice({}, None, partial(self._set, name)) for name in self._placeholders}
        self.meter, self.verdict = Meter(), label()
        self.listen = button(tr("Listen"), self._listen)
        self.checkboxes = {
            "cancel_echo": QCheckBox(tr("Cancel the voice's echo once one is heard")),
            "reduce_noise": QCheckBox(tr("Reduce steady noise")),
        }
        form = QFormLayout(self)
        form.addRow(tr("Floor"), self._side_by_side(self.devices["microphone"], self.listen))
        form.addRow(tr("Level"), self._side_by_side(self.meter, self.verdict))
        for title, name in ((tr("Audience"), "loudspeaker"), (tr("Headphones"), "headphones")):
            form.addRow(title, self._side_by_side(self.devices[name], button(tr("Test"), partial(self._chime, name))))
            self.devices[name].setAccessibleName(title)
        self.devices["microphone"].setAccessibleName(tr("Floor"))
        form.addRow(tr("Also record"), self.devices["interpreter_microphone"])
        for name, checkbox in self.checkboxes.items():
            checkbox.clicked.connect(lambda on, name=name: self._set(name, on))
            form.addRow("", checkbox)
        form.addRow(self.notice)
        self._meter_timer = QTimer(self, interval=80)
        self._meter_timer.timeout.connect(self._update_meter)

    def show_settings(self) -> None:
        for name, checkbox in self.checkboxes.items():
            checkbox.setChecked(getattr(self._bench.settings, name))
        self._list_devices([], [])
        self.background.run(
            lambda: (sources.names(), devices.names("output")),
            lambda names: self._list_devices(*names),
            self.notice.tell,
        )

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop.set()

    @staticmethod
    def _side_by_side(wide: QWidget, narrow: QWidget) -> QWidget:
        both, layout = QWidget(), row(wide, narrow)
        layout.setStretch(0, 1)
        layout.setContentsMargins(0, 0, 0, 0)
        both.setLayout(layout)
        return both

    def _list_devices(self, inputs: list[str], outputs: list[str]) -> None:
        """A chosen device that is unplugged stays chosen."""
        for name, box in self.devices.items():
            chosen, present = getattr(self._bench.settings, name), inputs if "microphone" in name else outputs
            box.clear()
            for device in dict.fromkeys([None, *present, chosen]):
                missing = device and present and device not in present
                text = tr("{device} (not connected)", device=device) if missing else device
                box.addItem(text or self._placeholders[name], device)
            box.setCurrentIndex(max(0, box.findData(chosen)))

    def _set(self, name: str, value: object) -> None:
        setattr(self._bench.settings, name, value)
        self._stop.set()
        with self.notice.reporting():
            self._bench.settings.save()
        self.changed.emit()

    def _listen(self) -> None:
        if self._meter_timer.isActive():
            self._stop.set()
            return
        self._stop, self._peaks = threading.Event(), [0.0]
        stop, notify = self._stop, self.background.relay(self.notice.tell)

        def hear() -> None:
            for block in sources.open_source(self._bench.settings.microphone, paced=True).blocks(stop, notify):
                self._peaks[-1] = max(self._peaks[-1], float(np.abs(block).max(initial=0)))

        self.notice.tell("")
        self.listen.setText(tr("Stop"))
        self._meter_timer.start()
        self.background.run(hear, lambda _: self._ended(""), self._ended)

    def _ended(self, failure: str) -> None:
        self._meter_timer.stop()
        self.listen.setText(tr("Listen"))
        self.meter.show_peak(0)
        self.notice.tell(failure)

    def _update_meter(self) -> None:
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
        envelope = 0.2 * np.exp(-5 * time) * np.minimum(1, time * 200)
        chime = (envelope * np.sin(2 * np.pi * 660 * time)).astype(np.float32)
        play = partial(devices.play_aloud, chime, getattr(self._bench.settings, name))
        self.notice.tell("")
        self.background.run(play, lambda _: None, self.notice.tell)
