"""The page on which a meeting is interpreted."""

import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QProgressBar, QVBoxLayout, QWidget

from workstation import languages, paths
from workstation.audio import devices
from workstation.errors import WorkstationError
from workstation.languages import Direction
from workstation.models.manifest import STARTER
from workstation.settings import Settings
from workstation.ui import style
from workstation.ui.parts import Background, Banner, button, label, row
from workstation.ui.transcript_view import TranscriptModel, TranscriptView

if TYPE_CHECKING:
    from workstation.audio.sources import Source
    from workstation.engines import Engines
    from workstation.meeting import Meeting

DIRECTIONS = {"zh": "中文 → English", "en": "English → 中文", "auto": "Either, automatically"}
METER_FLOOR_DB = -60
STARTER_BANNER = "The starter translator is in use: it is not for real meetings. Get quickmt on the Models page."


class LivePage(QWidget):
    ended = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.meeting: Meeting | None = None
        self.running = self._stopping = False
        self._settings = settings
        self._background = Background(self)
        self._engines: Engines | None = None
        self.direction = QComboBox()
        for code, text in DIRECTIONS.items():
            self.direction.addItem(text, code)
        self.direction.setCurrentIndex(self.direction.findData(settings.source))
        self.direction.activated.connect(self.preload)
        self.input = QComboBox(minimumContentsLength=18, sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.input.addItem("Default microphone")
        self.input.setMaximumWidth(280)
        self.input.currentIndexChanged.connect(self._refresh_controls)
        self.swap_button = button("Swap (F2)", self.swap)
        self.file_button = button("File…", self._ask_for_file)
        self.paced = QCheckBox("At speaking pace")
        self.voice = QCheckBox("Voice")
        self.voice.toggled.connect(self._switch_voice)
        self.sample_button = button("Try a sample", self.try_sample)
        self.start_button = button("Start (F5)", self.start_or_stop, primary=True)
        self.starter, self.notice = Banner(), Banner()
        self.view = TranscriptView(TranscriptModel())
        self.meter = QProgressBar(minimum=METER_FLOOR_DB, maximum=0, textVisible=False)
        self.meter.setFixedSize(160, 10)
        self.state, self.lag, self.models = label(), label(), label()
        for widget, name in (
            (self.direction, "Direction"),
            (self.input, "Input"),
            (self.meter, "Input level"),
        ):
            widget.setAccessibleName(name)
        layout = QVBoxLayout(self)
        sources = (self.direction, self.swap_button, self.input, self.file_button, self.paced)
        layout.addLayout(row(*sources, None, self.voice, self.sample_button, self.start_button))
        for part in (self.starter, self.notice, self.view):
            layout.addWidget(part)
        layout.addLayout(row(label("Level"), self.meter, self.lag, None, self.models, self.state))
        QShortcut("F2", self, self.swap)
        QShortcut("F5", self, self.start_or_stop)
        self._ticker = QTimer(self, interval=80)
        self._ticker.timeout.connect(self._tick)
        self.notice.tell(style.missing_font_notice())
        self._refresh_controls()
        self._tick()
        self._background.run(lambda: devices.names("input"), self._list_microphones, self.notice.tell)

    def preload(self) -> None:
        """Load the models behind the window, so that Start is immediate."""
        if self.running:
            return
        direction = self._direction()
        self.state.setText("Loading models…")

        def load() -> str:
            self._loaded_engines().prepare(direction, live=True)
            return self._loaded_engines().translator(direction).name

        def loaded(translator: str) -> None:
            self.starter.tell(STARTER_BANNER if translator == STARTER else "")
            if not self.running:
                self.state.setText("Ready")

        self._background.run(load, loaded, lambda message: self.state.setText(message))

    def forget_models(self) -> None:
        self._engines = None
        self.preload()

    def choose_file(self, path: Path) -> None:
        self.input.addItem(path.name, path)
        self.input.setCurrentIndex(self.input.count() - 1)

    def start_or_stop(self) -> None:
        if self.running:
            self.stop()
            return
        chosen, paced = self.input.currentData(), self.paced.isChecked()
        if not isinstance(chosen, Path):
            self._settings.microphone = chosen
        self._start(lambda: _open_source(chosen, paced))

    def try_sample(self) -> None:
        sample = paths.sample_talk(self._direction().source)
        self._start(lambda: _open_source(sample, paced=True), lambda: _play_aloud(sample))

    def stop(self) -> None:
        self._stopping = True
        self.state.setText("Finishing…")
        devices.stop_aloud()
        if self.meeting:
            self.meeting.interpretation.stop()

    def swap(self) -> None:
        if self.meeting:
            try:
                self.meeting.interpretation.swap()
            except WorkstationError as error:
                self.notice.tell(str(error))
        elif not self.running:
            self.direction.setCurrentIndex(self.direction.findData(self._direction().target))
            self.preload()

    def shut_down(self) -> None:
        self._background.wait()

    def _start(self, open_source: Callable[[], "Source"], started: Callable[[], None] = lambda: None) -> None:
        self.running, self._stopping = True, False
        self._settings.source = self.direction.currentData()
        self.notice.tell("")
        self.state.setText("Starting…")
        self._refresh_controls()
        direction, relay = self._direction(), self._background.relay

        def prepare() -> "Meeting":
            from workstation.meeting import Audience, Meeting

            self._settings.save()
            follow = relay(self.view.follow)
            audience = Audience(lambda old, new: follow(new), relay(self.notice.tell), started)
            automatic = self._settings.source == "auto"
            return Meeting(open_source(), self._loaded_engines(), direction, self._settings, audience, automatic)

        self._background.run(prepare, self._run, self._end)

    def _run(self, meeting: "Meeting") -> None:
        self.meeting = meeting
        self.view.rows.replace_all([])
        self._switch_voice()
        self._ticker.start()
        if self._stopping:
            meeting.interpretation.stop()
        self._background.run(meeting.run, lambda _: self._end(""), self._end)

    def _end(self, failure: str) -> None:
        self._tick()
        session = self.meeting and self.meeting.session
        self.state.setText(f"Saved as session {session.id}" if session else "Stopped")
        if failure:
            self.notice.tell(failure)
        self.meeting, self.running = None, False
        self._ticker.stop()
        self._tick()
        self._refresh_controls()
        self.ended.emit()

    def _switch_voice(self) -> None:
        from workstation.audio.outputs import Output

        try:
            output = Output(self._settings.loudspeaker) if self.voice.isChecked() else None
        except WorkstationError as error:
            self.notice.tell(str(error))
            self.voice.setChecked(False)
            return
        if self.meeting:
            self.meeting.interpretation.output = output
        if output:
            language = self._direction().target
            self._background.run(lambda: self._loaded_engines().voice(language), lambda _: None, self.notice.tell)

    def _tick(self) -> None:
        if not self.meeting:
            self.meter.setValue(METER_FLOOR_DB)
            self.lag.clear()
            return
        now = self.meeting.interpretation
        self.meter.setValue(round(min(0, max(METER_FLOOR_DB, 20 * math.log10(now.level + 1e-9)))))
        self.lag.setText(f"Lag {now.lag_s:.1f} s" if now.is_live else f"{now.heard_s:.0f} s done")
        models = dict(self.meeting.models)
        self.models.setText("".join(f"{name}  ·  " for name in models.values()))
        if models:
            self.starter.tell(STARTER_BANNER if STARTER in models.values() else "")
        if now.captured_s and not self._stopping:
            self.state.setText(f"Interpreting {DIRECTIONS[now.direction.source]}")
        if self.direction.currentData() != "auto":
            self.direction.setCurrentIndex(self.direction.findData(now.direction.source))

    def _refresh_controls(self) -> None:
        for control in (self.direction, self.input, self.file_button, self.paced, self.sample_button):
            control.setEnabled(not self.running)
        self.paced.setVisible(isinstance(self.input.currentData(), Path))
        self.start_button.setText("Stop (F5)" if self.running else "Start (F5)")

    def _list_microphones(self, names: list[str]) -> None:
        for position, name in enumerate(names, 1):
            self.input.insertItem(position, name, name)
        if self.input.currentIndex() == 0 and self._settings.microphone in names:
            self.input.setCurrentText(self._settings.microphone or "")

    def _ask_for_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Choose an audio or video file")[0]:
            self.choose_file(Path(name))

    def _direction(self) -> Direction:
        source = "en" if self.direction.currentData() == "en" else "zh"
        return Direction(source, languages.other(source))

    def _loaded_engines(self) -> "Engines":
        from workstation.engines import Engines  # slow to import, so only ever off the GUI thread

        self._engines = self._engines or Engines()
        return self._engines


def _open_source(chosen: Path | str | None, paced: bool) -> "Source":
    from workstation.audio.files import AudioFile
    from workstation.audio.sources import FileSource, Microphone

    return FileSource(AudioFile(chosen), paced) if isinstance(chosen, Path) else Microphone(chosen)


def _play_aloud(path: Path) -> None:
    from workstation.audio.files import AudioFile

    with suppress(WorkstationError):  # the sample is also for those who have no loudspeaker
        devices.play_aloud(AudioFile(path).read())
