"""The controls and keys that steer a whole meeting: its direction, its release mode, its voice and its listening."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from workstation.audio.outputs import Output
from workstation.base.messages import tr
from workstation.ui.live.controls import LiveControls
from workstation.ui.live.keys import Keys
from workstation.ui.live.status_bar import StatusBar
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import Banner
from workstation.ui.widgets.directions import direction_of
from workstation.ui.workbench import Workbench

if TYPE_CHECKING:
    from workstation.live.pipeline import Pipeline


class Steering(QObject):
    changed = Signal()  # the direction

    def __init__(self, bench: Workbench, controls: LiveControls, keys: Keys, notice: Banner, status: StatusBar) -> None:
        super().__init__(controls)
        self._bench, self._controls, self._notice, self._status = bench, controls, notice, status
        self._background = Background(self)
        self._output: Output | None = None
        self._output_for: object = None
        controls.show_settings(bench.settings, running=False)
        controls.voice.toggled.connect(self._switch_voice)
        controls.direction.activated.connect(lambda: self._direct(controls.source))
        controls.input.activated.connect(self._choose_input)
        controls.release.activated.connect(self._set_release)
        controls.delay.valueChanged.connect(self._set_release)
        controls.swap.clicked.connect(self._swap)
        keys.on("swap", self._swap)
        keys.on("follow", lambda: self._direct(self._spoken() if controls.source == "auto" else "auto"))
        keys.on("mode", self._next_mode)
        keys.on("blank", self._blank)
        keys.on("pause", self._live(lambda now: setattr(now, "paused", not now.paused)))
        keys.on("mute", self._live(lambda now: setattr(now.speaking, "muted", not now.speaking.muted)))
        keys.on("skip", self._live(self._skip))

    def apply_settings(self) -> None:
        self._show_and_steer()
        self._switch_voice()

    def shut_down(self) -> None:
        self._background.wait()

    def _show_and_steer(self) -> None:
        settings, meeting = self._bench.settings, self._bench.meeting
        self._controls.delay.blockSignals(True)
        self._controls.show_settings(settings, self._bench.is_live)
        self._controls.delay.blockSignals(False)
        if meeting:
            meeting.glossaries, meeting.domain = list(settings.glossaries), settings.domain
            meeting.plan.settings.voices = dict(settings.voices)
            gate, mode = meeting.interpretation.gate, self._controls.release.currentData()
            gate.delay_s = settings.delay_s
            if gate.mode != mode:
                gate.set_mode(mode)

    def _switch_voice(self) -> None:
        """An output stays tied to the device that it began with, until a person chooses again."""
        settings, meeting = self._bench.settings, self._bench.meeting
        wanted = self._controls.voice.isChecked(), settings.loudspeaker
        if wanted != self._output_for:
            self._output, self._output_for = None, wanted
            with self._notice.reporting():
                self._output = Output(settings.loudspeaker) if wanted[0] else None
        self._controls.voice.setChecked(self._output is not None)
        if meeting:
            meeting.interpretation.speaking.output = self._output
        if self._output:
            language, stage = direction_of(self._controls.source).target, self._bench.stage
            voice = settings.voices.get(language)
            self._background.run(
                lambda: (self._bench.engines().voice(language, voice), stage.screen), id, self._notice.tell
            )

    def _live(self, act: "Callable[[Pipeline], Any]") -> Callable[[], Any]:
        return lambda: self._bench.meeting and act(self._bench.meeting.interpretation)

    def _spoken(self) -> str:
        meeting = self._bench.meeting
        return meeting.interpretation.direction.source if meeting else direction_of(self._controls.source).source

    def _swap(self) -> None:
        self._direct(direction_of(self._spoken() if self._controls.source == "auto" else self._controls.source).target)

    def _direct(self, source: str) -> None:
        with self._notice.reporting():
            if meeting := self._bench.meeting:
                meeting.interpretation.direct(None if source == "auto" else direction_of(source))
            self._bench.settings.source = source
        self._controls.choose_source(self._bench.settings.source)
        self.changed.emit()

    def _choose_input(self) -> None:
        if not isinstance(chosen := self._controls.chosen_input, Path):
            self._bench.settings.microphone = chosen

    def _next_mode(self) -> None:
        box = self._controls.release
        box.setCurrentIndex((box.currentIndex() + 1) % box.count())
        self._set_release()

    def _set_release(self) -> None:
        settings = self._bench.settings
        settings.release, settings.delay_s = self._controls.release.currentData(), self._controls.delay.value()
        self._show_and_steer()

    def _blank(self) -> None:
        self._bench.stage.set_blank(not self._bench.stage.blank)
        self._status.show_meeting(self._bench.meeting, self._bench.stage.blank)

    def _skip(self, now: "Pipeline") -> None:
        self._status.say(tr("Segments not spoken: {count}", count=now.speaking.skip()))
