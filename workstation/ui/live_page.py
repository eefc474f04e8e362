"""The page on which a meeting is interpreted."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QProgressBar, QVBoxLayout, QWidget

from workstation import paths
from workstation.audio import devices
from workstation.audio.files import AudioFile
from workstation.audio.outputs import Output
from workstation.audio.sources import Microphone, open_source
from workstation.errors import WorkstationError
from workstation.models.manifest import STARTER
from workstation.store.library import Session
from workstation.ui import style
from workstation.ui.live_controls import DIRECTIONS, LiveControls, direction_of
from workstation.ui.parts import Background, Banner, button, label, row
from workstation.ui.transcript_view import TranscriptModel, TranscriptView
from workstation.ui.workbench import Workbench

if TYPE_CHECKING:
    from workstation.meeting import Meeting

METER_FLOOR_DB = -60
STARTER_BANNER = "The starter translator is in use: it is not for real meetings. Get quickmt on the Models page."


class LivePage(QWidget):
    running_changed = Signal(bool)
    ended = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.meeting: Meeting | None = None
        self.unsaved: list[Meeting] = []  # ended, and waiting for room on the disk
        self._bench, self._background = bench, Background(self)
        self._stopping = False
        self.controls = controls = LiveControls(bench.settings.source)
        self.starter, self.notice = Banner(), Banner()
        self.view = TranscriptView(TranscriptModel())
        self.meter = QProgressBar(minimum=METER_FLOOR_DB, maximum=0, textVisible=False)
        self.meter.setFixedSize(160, 10)
        self.meter.setAccessibleName("Input level")
        self.state, self.lag, self.models, self.recording = label(), label(), label(), label("● Recording", "recording")
        layout = QVBoxLayout(self)
        for part in (controls, self.starter, self.notice, self._resume_offer(), self.view):
            layout.addWidget(part)
        layout.addLayout(row(label("Level"), self.meter, self.lag, None, self.models, self.state))
        controls.direction.activated.connect(self.preload)
        controls.voice.toggled.connect(self._switch_voice)
        controls.sample.clicked.connect(self._try_sample)
        for key, control, action in (("F2", controls.swap, self._swap), ("F5", controls.start, self._start_or_stop)):
            control.clicked.connect(action)
            QShortcut(key, self, action)
        self._ticker, self._saver = QTimer(self, interval=80), QTimer(self, interval=3000)
        self._ticker.timeout.connect(self._tick)
        self._saver.timeout.connect(self._save_again)
        self.notice.tell(style.missing_font_notice())
        self._tick()
        self._background.run(
            lambda: devices.names("input"),
            lambda names: controls.list_microphones(names, bench.settings.microphone),
            self.notice.tell,
        )

    def preload(self) -> None:
        """Load the models behind the window, so that Start is immediate."""
        direction = direction_of(self.controls.source)

        def load() -> str:
            self._bench.engines().prepare(direction, live=True)
            return self._bench.engines().translator(direction).name

        def loaded(translator: str) -> None:
            self.starter.tell(STARTER_BANNER if translator == STARTER else "")
            if self.state.text() == "Loading models…":
                self.state.setText("Ready")

        if not self._bench.is_live:
            self.state.setText("Loading models…")
            self._background.run(load, loaded, self.state.setText)

    def stop(self) -> None:
        self._stopping = True
        self.state.setText("Finishing…")
        devices.stop_aloud()
        if self.meeting:
            self.meeting.interpretation.stop()

    def shut_down(self) -> None:
        self._background.wait()

    def _resume_offer(self) -> QWidget:
        self.offer = QWidget()
        self.offer.hide()
        if interrupted := self._bench.library.interrupted():
            session, banner = interrupted[0], Banner()
            self.resume_button = button("Resume it", lambda: self._resume(session), primary=True)
            layout = row(banner, self.resume_button, button("Leave it", lambda: self._leave(session)))
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setStretch(0, 1)
            self.offer.setLayout(layout)
            banner.tell(
                f"“{session.title}”, begun {session.started_at:%Y-%m-%d %H:%M}, was interrupted. Its text is saved."
            )
            self.offer.show()
        return self.offer

    def _resume(self, session: Session) -> None:
        library = self._bench.library
        for segment in library.segments(session.id)[-1:] if self.controls.source != "auto" else []:
            self.controls.choose_source(segment.direction.source)
        self.controls.record.setChecked(bool(library.used(session.id, "recording")))
        chosen = Path(session.audio_path) if session.audio_path else self._bench.settings.microphone
        self._start(chosen, self.controls.paced.isChecked(), resume=session)

    def _leave(self, session: Session) -> None:
        with self.notice.reporting():
            self._bench.library.update(session.id, finished=True)
            self.offer.hide()

    def _start_or_stop(self) -> None:
        if self._bench.is_live:
            self.stop()
            return
        if not isinstance(chosen := self.controls.chosen_input, Path):
            self._bench.settings.microphone = chosen
        self._start(chosen, self.controls.paced.isChecked())

    def _try_sample(self) -> None:
        def play() -> None:
            with suppress(WorkstationError):  # the sample is also for those who have no loudspeaker
                devices.play_aloud(AudioFile(sample).read(), self._bench.settings.loudspeaker)

        sample = paths.sample_talk(direction_of(self.controls.source).source)
        self._start(sample, paced=True, started=play, title="Sample talk")

    def _swap(self) -> None:
        if self.meeting:
            with self.notice.reporting():
                self.meeting.interpretation.swap()
        elif not self._bench.is_live:
            self.controls.choose_source(direction_of(self.controls.source).target)
            self.preload()

    def _start(
        self,
        chosen: Path | str | None,
        paced: bool,
        started: Callable[[], None] = lambda: None,
        title: str | None = None,
        resume: Session | None = None,
    ) -> None:
        bench, relay, record = self._bench, self._background.relay, self.controls.record.isChecked()
        bench.settings.source, self._stopping = self.controls.source, False
        self._show_running(True, "Starting…")
        self.notice.tell("")
        self.offer.hide()

        def prepare() -> "Meeting":
            from workstation.meeting import Audience, Meeting, Plan

            settings = replace(bench.settings)
            settings.save()
            own = Microphone(settings.interpreter_microphone) if record and settings.interpreter_microphone else None
            source, direction = open_source(chosen, paced), direction_of(settings.source)
            plan = Plan(source, direction, settings, settings.source == "auto", None, record, own, title, resume)
            follow = relay(self.view.follow)
            audience = Audience(lambda old, new: follow(new), relay(self.notice.tell), started)
            return Meeting(plan, bench.engines(), bench.library, audience)

        self._background.run(prepare, self._run, self._end)

    def _run(self, meeting: "Meeting") -> None:
        self.meeting = meeting
        self.view.rows.replace_all([segment for segment in meeting.earlier if not segment.deleted])
        self.view.scrollToBottom()
        self._switch_voice()
        self._ticker.start()
        if self._stopping:
            meeting.interpretation.stop()
        self._background.run(meeting.run, lambda _: self._end(""), self._end)

    def _end(self, failure: str) -> None:
        self._tick()
        meeting, self.meeting = self.meeting, None
        self._ticker.stop()
        self._tick()
        self._show_running(
            False, f"Saved as session {meeting.session.id}" if meeting and meeting.session else "Stopped"
        )
        if meeting and meeting.trouble:
            self.unsaved.append(meeting)
            self.state.setText("Not saved")
            failure = f"Not saved! {meeting.trouble} Free some space and keep this window open: saving is retried."
            self._saver.start()
        if failure:
            self.notice.tell(failure)
        self.ended.emit()

    def _save_again(self) -> None:
        for meeting in self.unsaved:
            meeting.finish_saving()
        self.unsaved = [meeting for meeting in self.unsaved if meeting.trouble]
        if not self.unsaved:
            self._saver.stop()
            self.state.setText("Saved")
            self.notice.tell("Everything is saved again.")
            self.view.rows.mark_saved()

    def _show_running(self, running: bool, state: str) -> None:
        self._bench.is_live = running
        self.controls.show_running(running)
        self.state.setText(state)
        self.running_changed.emit(running)

    def _switch_voice(self) -> None:
        output = None
        with self.notice.reporting():
            output = Output(self._bench.settings.loudspeaker) if self.controls.voice.isChecked() else None
        self.controls.voice.setChecked(output is not None)
        if self.meeting:
            self.meeting.interpretation.output = output
        if output:
            language = direction_of(self.controls.source).target
            self._background.run(lambda: self._bench.engines().voice(language), lambda _: None, self.notice.tell)

    def _tick(self) -> None:
        self.recording.setVisible(bool(self.meeting and self.meeting.plan.record))
        if not self.meeting:
            self.meter.setValue(METER_FLOOR_DB)
            self.lag.clear()
            return
        now = self.meeting.interpretation
        self.meter.setValue(round(min(0, max(METER_FLOOR_DB, 20 * math.log10(now.level + 1e-9)))))
        self.lag.setText(f"Lag {now.lag_s:.1f} s" if now.is_live else f"{now.heard_s:.0f} s done")
        if models := [name for role, name in dict(self.meeting.in_use).items() if role != "direction"]:
            self.models.setText("".join(f"{name}  ·  " for name in models))
            self.starter.tell(STARTER_BANNER if STARTER in models else "")
        if now.captured_s and not self._stopping:
            self.state.setText(f"Interpreting {DIRECTIONS[now.direction.source]}")
        if self.controls.source != "auto":
            self.controls.choose_source(now.direction.source)
        if not self.meeting.trouble:
            self.view.rows.mark_saved()
