"""The page on which a meeting is started, steered and ended."""

from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from workstation.audio import devices, sources
from workstation.audio.files import AudioFile
from workstation.audio.sources import FileSource
from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.models import manifest
from workstation.models.manifest import STARTER
from workstation.presenter.painters import fonts
from workstation.store.library import Session
from workstation.text.languages import Direction
from workstation.ui.live.booth import Booth
from workstation.ui.live.controls import LiveControls
from workstation.ui.live.keys import Keys
from workstation.ui.live.status_bar import StatusBar
from workstation.ui.live.steering import Steering
from workstation.ui.live.summary_line import SummaryLine
from workstation.ui.live.track_choice import TrackChoice
from workstation.ui.live.unsaved import UnsavedMeetings
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import Banner, label
from workstation.ui.widgets.directions import directions
from workstation.ui.widgets.question_bar import QuestionBar
from workstation.ui.workbench import Workbench

if TYPE_CHECKING:
    from workstation.live.meeting import Meeting


class LivePage(QWidget):
    running_changed, meeting_changed, ended = Signal(bool), Signal(), Signal()

    def __init__(self, bench: Workbench, keys: Keys) -> None:
        super().__init__()
        self._bench, self._keys, self._background = bench, keys, Background(self)
        self._stopping = self._loading = False
        self.controls = controls = LiveControls()
        self.track_choice = TrackChoice()
        self.starter, self.notice, self.question = Banner(), Banner(), QuestionBar()
        self.booth, self.status = Booth(bench, keys), StatusBar()
        self.summary = SummaryLine(bench.library)
        self.view, self.state = self.booth.view, self.status.state
        self.recording = label(tr("● Recording"), "recording")
        self.steering = Steering(bench, controls, keys, self.notice, self.status)
        layout = QVBoxLayout(self)
        above = controls, self.track_choice, self.starter, self.notice, self.question
        for part in (*above, self.booth, self.summary, self.status):
            layout.addWidget(part, stretch=int(part is self.booth))
        self.booth.said.connect(self.status.say)
        self.steering.direction_changed.connect(self.preload)
        controls.input.currentIndexChanged.connect(self._list_tracks)
        controls.sample.clicked.connect(self._try_sample)
        controls.start.clicked.connect(self._start_or_stop)
        keys.on("start", self._start_or_stop)
        keys.changed.connect(lambda: controls.show_running(bench.is_live, keys.shown("start")))
        controls.show_running(False, keys.shown("start"))
        self._ticker = QTimer(self, interval=80)
        self._ticker.timeout.connect(self._tick)
        self.unsaved = UnsavedMeetings(self)
        self.unsaved.failed.connect(self._show_unsaved)
        self.unsaved.all_saved.connect(self._show_saved)
        self.notice.tell(fonts.missing_font_notice())
        self._offer_to_resume()
        self._background.run(sources.names, controls.list_inputs, self.notice.tell)

    def preload(self) -> None:
        """Load the models behind the window, so that Start is immediate."""
        direction, domain = Direction.chosen(self.controls.source), self._bench.settings.domain

        def load() -> str:
            self._bench.prepare(direction, live=True)
            return self._bench.engines().translator(direction, domain=domain).name

        def loaded(translator: str) -> None:
            self._show_starter(translator == STARTER)
            if self._loading:
                self._show_state(tr("Ready"))

        if not self._bench.is_live:
            self._show_state(tr("Loading models…"), loading=True)
            self._background.run(load, loaded, self._show_state)

    def apply_settings(self) -> None:
        """After a change on another page. A running meeting follows it."""
        self.steering.apply_settings()

    def stop(self) -> None:
        self._stopping = True
        self._show_state(tr("Finishing…"))
        devices.stop_aloud()
        if self._bench.meeting:
            self._bench.meeting.stop()

    def put_away(self) -> None:
        """A meeting that has ended can be corrected here until it is opened in the library."""
        if (meeting := self.view.meeting) and not self._bench.is_live:
            self.view.show_meeting(None)
            meeting.wait_until_idle()
            self._ticker.stop()
            self._tick()
            self.view.show_unsaved(meeting.snapshot().overdue)
            self.unsaved.check(meeting)

    def shut_down(self) -> None:
        self._ticker.stop()
        self.booth.shut_down()
        self.summary.shut_down()
        self.steering.shut_down()
        self._background.wait()

    def _offer_to_resume(self) -> None:
        if interrupted := self._bench.library.interrupted():
            session = interrupted[0]
            text = tr("“{title}”, begun {when:%Y-%m-%d %H:%M}, was interrupted. Its text is saved.")
            self.question.ask(
                text.format(title=session.title, when=session.started_at),
                (tr("Resume it"), lambda: self._resume(session)),
                (tr("Leave it"), lambda: self._leave(session)),
            )

    def _resume(self, session: Session) -> None:
        library = self._bench.library
        if self.controls.source != "auto" and (segments := library.segments(session.id)):
            self.controls.choose_source(segments[-1].direction.source)
        self.controls.record.setChecked(bool(library.used(session.id, "recording")))
        self._start(self._bench.settings.microphone, self.controls.paced.isChecked(), resume=session)

    def _leave(self, session: Session) -> None:
        with self.notice.reporting():
            self._bench.library.update(session.id, finished=True)

    def _start_or_stop(self) -> None:
        if self._bench.is_live:
            self.stop()
        else:
            track, channel = self.track_choice.track, self.track_choice.channel
            self._start(self.controls.chosen_input, self.controls.paced.isChecked(), track=track, channel=channel)

    def _list_tracks(self) -> None:
        def show(file: AudioFile) -> None:
            if self.controls.chosen_input == file.path:
                self.track_choice.show_file(file)

        self.track_choice.forget()
        if isinstance(path := self.controls.chosen_input, Path):
            self._background.run(lambda: AudioFile(path), show, self.notice.tell)

    def _ask_for_channel(self, source: FileSource) -> None:
        def start(channel: str) -> None:
            if self.controls.chosen_input == source.path:
                self.track_choice.choose_channel(channel)
                self._start_or_stop()

        self._show_running(False, tr("Ready"))
        answers = [(tr("Left channel"), lambda: start("left")), (tr("Right channel"), lambda: start("right"))]
        if source.file.channel == "right":  # the likelier answer comes first
            answers.reverse()
        question = tr("The channels of {name} hold different speech. Which is to be interpreted?", name=source.name)
        self.question.ask(question, *answers)

    def _try_sample(self) -> None:
        def play() -> None:
            with suppress(WorkstationError):  # the sample is also for those who have no loudspeaker
                devices.play_aloud(AudioFile(sample).read(), settings.headphones or settings.loudspeaker)

        sample, settings = paths.sample_talk(Direction.chosen(self.controls.source).source), self._bench.settings
        self._start(sample, paced=True, started=play, title=tr("Sample talk"))

    def _start(
        self,
        chosen: Path | str | None,
        paced: bool,
        started: Callable[[], None] = lambda: None,
        title: str | None = None,
        resume: Session | None = None,
        track: int | None = None,
        channel: str | None = None,
    ) -> None:
        bench, relay, record = self._bench, self._background.relay, self.controls.record.isChecked()
        self.put_away()
        bench.settings.source, self._stopping = self.controls.source, False
        self._show_running(True, tr("Starting…"))
        self.notice.tell("")
        self.question.hide()
        self.summary.show_session(None)

        def prepare() -> "Meeting | FileSource":
            """Returns the file instead, if the user must first choose its channel."""
            from workstation.live.meeting import Meeting  # slow to import, so not on the GUI thread
            from workstation.live.options import Callbacks, session_options

            bench.settings.save()
            options = session_options(
                settings,
                chosen,
                settings.source,
                paced=paced,
                record=record,
                interpreter_microphone=settings.interpreter_microphone if record else None,
                title=title,
                resume=resume,
                glossaries=settings.glossaries,
                domain=settings.domain,
                track=track,
                channel=channel,
                how_to_choose=tr("To choose another, stop and use the list above."),
            )
            if isinstance(options.source, FileSource) and options.source.channel_is_guessed:
                return options.source
            if notices := [*manifest.damaged().values(), *bench.engines().notices()]:
                relay(self.notice.tell)(" ".join(notices))
            bench.prepare(options.direction, options.source.live)
            callbacks = Callbacks(relay(self.notice.tell), started)
            meeting = Meeting(options, bench.engines(), bench.library, callbacks, bench.stage)
            meeting.transcript.follow(lambda change: relay(self.booth.follow)(meeting, change.new.id))
            return meeting

        settings = deepcopy(bench.settings)
        self._background.run(prepare, self._run, self._end)

    def _run(self, meeting: "Meeting | FileSource") -> None:
        if isinstance(meeting, FileSource):
            self._ask_for_channel(meeting)
            return
        self._bench.meeting = meeting
        self.booth.show_meeting(meeting)
        self.apply_settings()
        self.meeting_changed.emit()
        self._ticker.start()
        if self._stopping:
            meeting.stop()
        self._background.run(meeting.run, lambda _: self._end(""), self._end)

    def _end(self, failure: str) -> None:
        self._tick()
        meeting, self._bench.meeting = self._bench.meeting, None
        session_id = meeting.snapshot().session_id if meeting else None
        is_saved = meeting and meeting.snapshot().is_saved
        self._show_running(False, tr("Saved as session {id}", id=session_id) if is_saved else tr("Stopped"))
        if failure:
            self.notice.tell(failure)
        self._tick()
        self.summary.show_session(session_id)
        self.meeting_changed.emit()
        self.ended.emit()

    def _show_unsaved(self, reason: str) -> None:
        self._show_state(tr("Not saved"))
        self.notice.tell(tr("Not saved! {reason} Keep this window open: saving is retried.", reason=reason))

    def _show_saved(self) -> None:
        self._show_state(tr("Saved"))
        self.notice.tell(tr("Everything is saved again."))
        self.view.show_unsaved(frozenset())

    def _show_running(self, running: bool, state: str) -> None:
        self._bench.is_live = running
        self.controls.show_running(running, self._keys.shown("start"))
        self.track_choice.setEnabled(not running)
        self._show_state(state)
        self.running_changed.emit(running)

    def _show_state(self, text: str, loading: bool = False) -> None:
        self._loading = loading
        self.state.setText(text)

    def _show_starter(self, in_use: bool) -> None:
        text = tr("The starter translator is in use: it is not for real meetings. Get quickmt on the Models page.")
        if in_use == self.starter.isHidden():
            self.starter.tell(text if in_use else "")

    def _tick(self) -> None:
        """Show the state of the running meeting, or of the one that has ended and can still be corrected."""
        running, meeting = self._bench.meeting, self.view.meeting
        self.recording.setVisible(bool(running and running.options.record))
        state = meeting.snapshot() if meeting else None
        self.booth.show_countdowns(state)
        if state:
            self.view.show_unsaved(state.overdue)
        if not (running and state):
            self.status.show_idle()
            if meeting:
                self.unsaved.check(meeting)
            return
        self.status.show_state(state, is_paced=running.options.source.live)
        if "translator" in state.in_use:
            self._show_starter(state.in_use["translator"] == STARTER)
        if state.captured_s and not self._stopping:
            self._show_state(tr("Interpreting {direction}", direction=directions()[state.direction.source]))
