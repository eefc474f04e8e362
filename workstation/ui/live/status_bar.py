"""The line under the transcript: level, lag, backlog, anything switched off, and the models in use."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSizePolicy, QWidget

from workstation.base.messages import tr
from workstation.ui.widgets.basics import label, row
from workstation.ui.widgets.level_meter import CLIPPING, Meter

if TYPE_CHECKING:
    from workstation.live.meeting import Meeting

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
        self.show_meeting(None, blank=False)

    def say(self, text: str) -> None:
        self.said.setText(text)
        self._forget.start()

    def show_meeting(self, meeting: "Meeting | None", blank: bool) -> None:
        now = meeting and meeting.interpretation
        self.meter.show_peak(now.level if now else 0)
        if now and now.level >= CLIPPING:
            self._clipped.start(1500)
        waiting = len(now.gate.waiting()) if now else 0
        self.chips["waiting"].setText(tr("{count} waiting", count=waiting))
        on = self._clipped.isActive(), now and now.paused, now and now.speaking.muted, blank, waiting
        for chip, shown in zip(self.chips.values(), on, strict=True):
            chip.setVisible(bool(shown))
        if not (meeting and now):
            self.lag.clear()
            self.backlog.clear()
            return
        lag = tr("Lag {seconds:.1f} s") if now.is_live else tr("{seconds:.0f} s done")
        self.lag.setText(lag.format(seconds=now.lag_s if now.is_live else now.heard_s))
        backlog = tr("Voice backlog {seconds:.0f} s", seconds=now.speaking.backlog_s)
        self.backlog.setText(backlog if now.speaking.is_on else "")
        self.models.setText(
            " · ".join(name for role, name in dict(meeting.in_use).items() if name and role != "direction")
        )
