"""Interprets recordings one after another, each as a session of its own."""

import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from workstation.audio.files import AudioFile
from workstation.audio.sources import FileSource
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.engines.loading import Engines
from workstation.live.meeting import Meeting
from workstation.live.options import Callbacks, SessionOptions
from workstation.store.library import Library


class Batch:
    def __init__(self, options_for: Callable[[Path], SessionOptions], engines: Engines, library: Library) -> None:
        self.failures: list[str] = []
        self.interrupted_id: int | None = None  # the session that `stop` cut short
        self.used_starter = False
        self._options_for, self._engines, self._library = options_for, engines, library
        self._stopped = threading.Event()
        self._meeting: Meeting | None = None

    def run(
        self, paths: Sequence[Path], notice: Callable[[str], None], progress: Progress
    ) -> Iterator[tuple[Path, int]]:
        """Each file that is finished, with its session's id. Every other file is named in `failures`."""
        files = []
        for path in paths:
            try:
                files.append(AudioFile(path))
            except WorkstationError as error:
                self.failures.append(str(error))
        done_s, total_s = 0.0, sum(file.duration_s for file in files)

        def note_starter() -> None:
            self.used_starter = True

        callbacks = Callbacks(
            notice, starter_in_use=note_starter, changed=lambda change, _: progress(done_s + change.new.end_s, total_s)
        )
        for message in self._engines.notices():
            notice(message)
        for file in files:
            if session_id := self._interpret(file.path, callbacks):
                progress(done_s := done_s + file.duration_s, total_s)
                yield file.path, session_id

    def stop(self) -> None:
        self._stopped.set()
        if self._meeting:
            self._meeting.stop()

    def _interpret(self, path: Path, callbacks: Callbacks) -> int | None:
        """The session's id, if the file was interpreted to its end."""
        meeting = None
        if not self._stopped.is_set():
            try:
                options = self._options_for(path)
            except WorkstationError as error:
                self.failures.append(str(error))
                return None
            self._meeting = meeting = Meeting(options, self._engines, self._library, callbacks)
        if not meeting or self._stopped.is_set():
            self.failures.append(tr("{path} was not begun.", path=path))
            return None
        meeting.run()
        state, source = meeting.snapshot(), meeting.options.source
        if not (state.is_saved and state.session_id):
            raise WorkstationError("{path} is not saved. {trouble}", path=path, trouble=state.trouble)
        if isinstance(source, FileSource) and not source.has_ended:
            self._library.update(state.session_id, finished=False)
            self.interrupted_id = state.session_id
            message = tr("{path} was interrupted at {seconds:.0f} of {total:.0f} s. Session {id} can be resumed.")
            self.failures.append(
                message.format(path=path, seconds=state.captured_s, total=source.file.duration_s, id=state.session_id)
            )
            return None
        return state.session_id
