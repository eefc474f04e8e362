"""The controls and keys that steer a whole meeting: its direction, its release mode, its voice and its listening."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from workstation.audio.outputs import Output
from workstation.base.messages import tr
from workstation.text.languages import Direction
from workstation.ui.live.controls import LiveControls
from workstation.ui.live.keys import Keys
from workstation.ui.live.status_bar import StatusBar
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import Banner
from workstation.ui.workbench import Workbench


class Steering(QObject):
    direction_changed = Signal()

    def __init__(self, bench: Workbench, controls: LiveControls, keys: Keys, notice: Banner, status: StatusBar) -> None:
        super().__init__(controls)
        self._bench, self._controls, self._notice, self._status = bench, controls, notice, status
        self._background = Background(self)
        self._output: Output | None = None
        self._output_choice: tuple[bool, str | None] | None = None  # the voice's switch and the loudspeaker
        controls.show_settings(bench.settings, running=False)
        controls.voice.toggled.connect(self._switch_voice)
        controls.direction.activated.connect(lambda: self._set_language(controls.source))
        controls.input.activated.connect(self._choose_input)
        controls.release.activated.connect(self._set_release)
        controls.delay.valueChanged.connect(self._set_release)
        controls.swap.clicked.connect(self._swap)
        keys.on("swap", self._swap)
        keys.on("follow", lambda: self._set_language(self._direction().source if controls.source == "auto" else "auto"))
        keys.on("mode", self._next_mode)
        keys.on("blank", self._blank)
        keys.on("pause", self._pause)
        keys.on("mute", self._mute)
        keys.on("skip", self._skip)

    def apply_settings(self) -> None:
        self._show_and_send_settings()
        self._switch_voice()

    def shut_down(self) -> None:
        self._background.wait()

    def _show_and_send_settings(self) -> None:
        settings = self._bench.settings
        self._controls.delay.blockSignals(True)
        self._controls.show_settings(settings, self._bench.is_live)
        self._controls.delay.blockSignals(False)
        if meeting := self._bench.meeting:
            meeting.use_terms(settings.glossaries, settings.domain)
            meeting.use_voices(settings.voices)
            meeting.set_release(self._controls.release.currentData(), settings.delay_s)

    def _switch_voice(self) -> None:
        """An output stays tied to the device that it began with, until a person chooses again."""
        settings, is_on = self._bench.settings, self._controls.voice.isChecked()
        if (is_on, settings.loudspeaker) != self._output_choice:
            self._output, self._output_choice = None, (is_on, settings.loudspeaker)
            with self._notice.reporting():
                self._output = Output(settings.loudspeaker) if is_on else None
        self._controls.voice.setChecked(self._output is not None)
        if self._bench.meeting:
            self._bench.meeting.set_output(self._output)
        if self._output:
            language = self._direction().target

            def load() -> None:
                self._bench.engines().voice(language, settings.voices.get(language))
                self._bench.stage.load_safety_check()

            self._background.run(load, lambda _: None, self._notice.tell)

    def _direction(self) -> Direction:
        if self._bench.meeting and self._controls.source == "auto":
            return self._bench.meeting.snapshot().direction
        return Direction.chosen(self._controls.source)

    def _swap(self) -> None:
        self._set_language(self._direction().target)

    def _set_language(self, source: str) -> None:
        with self._notice.reporting():
            if meeting := self._bench.meeting:
                meeting.set_direction(None if source == "auto" else Direction.chosen(source))
            self._bench.settings.source = source
        self._controls.choose_source(self._bench.settings.source)
        self.direction_changed.emit()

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
        self._show_and_send_settings()

    def _blank(self) -> None:
        self._bench.stage.set_blank(not self._bench.stage.blank)
        self._status.chips["blank"].setVisible(self._bench.stage.blank)

    def _pause(self) -> None:
        if meeting := self._bench.meeting:
            meeting.set_paused(not meeting.snapshot().paused)

    def _mute(self) -> None:
        if meeting := self._bench.meeting:
            meeting.set_muted(not meeting.snapshot().muted)

    def _skip(self) -> None:
        if meeting := self._bench.meeting:
            self._status.say(tr("Segments not spoken: {count}", count=meeting.skip_speech()))
