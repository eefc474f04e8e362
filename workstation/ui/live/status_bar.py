"""The line under the transcript: level, lag, backlog, anything switched off, and the models in use."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSizePolicy, QWidget

from workstation.base.messages import tr
from workstation.ui.widgets.basics import label, row
from workstation.ui.widgets.level_meter import CLIPPING, Meter

if TYPE_CHECKING:
    from workstation.live.options import MeetingState

SAID_MS = 6000


class StatusBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.meter = Meter()
        self.meter.setFixedWidth(110)
        self.lag, self.backlog, self.state = label(), label(), label()
        self.said, self.models = label(name="caution"), label(name="dimmed")
        self.said.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.chips = {
            "clipping": label(tr("Too loud"), "chip"),
            "paused": label(tr("Off the record"), "chip"),
            "muted": label(tr("Voice muted"), "chip"),
            "blank": label(tr("Captions blank"), "chip"),
            "waiting": label("", "chip"),
        }
        self.sharing = label(tr("Shared with the room"), "chip")
        self.sharing.hide()
        layout = row(label(tr("Level")), self.meter, self.lag, self.backlog, self.sharing, *self.chips.values())
        layout.setSpacing(12)
        layout.addWidget(self.said, 1)
        layout.addWidget(self.models)
        layout.addWidget(self.state)
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        self.setFixedHeight(self.sizeHint().height())  # a chip that appears must not move the transcript
        self._forget, self._clipped = QTimer(self, singleShot=True, interval=SAID_MS), QTimer(self, singleShot=True)
        self._forget.timeout.connect(self.said.clear)
        self.chips["blank"].hide()
        self.show_idle()

    def say(self, text: str) -> None:
        self.said.setText(text)
        self._forget.start()

    def show_idle(self) -> None:
        self.meter.show_peak(0)
        self.lag.clear()
        self.backlog.clear()
        for name in ("clipping", "paused", "muted", "waiting"):
            self.chips[name].hide()

    def show_state(self, state: "MeetingState", is_paced: bool) -> None:
        self.meter.show_peak(state.level)
        if state.level >= CLIPPING:
            self._clipped.start(1500)
        self.chips["clipping"].setVisible(self._clipped.isActive())
        self.chips["paused"].setVisible(state.paused)
        self.chips["muted"].setVisible(state.muted)
        self.chips["waiting"].setVisible(bool(state.waiting))
        self.chips["waiting"].setText(tr("{count} waiting", count=len(state.waiting)))
        if is_paced:
            self.lag.setText(tr("Lag {seconds:.1f} s", seconds=state.lag_s))
        else:
            self.lag.setText(tr("{seconds:.0f} s done", seconds=state.recognized_s))
        backlog_s = state.voice_backlog_s
        self.backlog.setText("" if backlog_s is None else tr("Voice backlog {seconds:.0f} s", seconds=backlog_s))
        self.models.setText(" · ".join(name for role, name in state.in_use.items() if name and role != "direction"))
