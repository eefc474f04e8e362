"""Interprets recordings one after another, each as a session of its own."""

import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from workstation.audio.files import AudioFile
from workstation.base.errors import WorkstationError
from workstation.base.progress import Progress
from workstation.engines.loading import Engines
from workstation.live.meeting import Meeting
from workstation.live.options import Callbacks, SessionOptions
from workstation.store.library import Library


class Batch:
    def __init__(self, options_for: Callable[[Path], SessionOptions], engines: Engines, library: Library) -> None:
        self.failures: list[str] = []
        self.used_starter = False
        self._options_for, self._engines, self._library = options_for, engines, library
        self._stopped = threading.Event()
        self._meeting: Meeting | None = None

    def run(
        self, paths: Sequence[Path], notice: Callable[[str], None], progress: Progress
    ) -> Iterator[tuple[Path, int]]:
        """Each file with its session's id. A file that cannot be read is noted in `failures`, and the rest go on."""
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
        for file in files:
            self._meeting = meeting = Meeting(self._options_for(file.path), self._engines, self._library, callbacks)
            if self._stopped.is_set():
                return
            meeting.run()
            state = meeting.snapshot()
            if not (state.is_saved and state.session_id):
                raise WorkstationError("{path} is not saved. {trouble}", path=file.path, trouble=state.trouble)
            progress(done_s := done_s + file.duration_s, total_s)
            yield file.path, state.session_id

    def stop(self) -> None:
        self._stopped.set()
        if self._meeting:
            self._meeting.stop()
