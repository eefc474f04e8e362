"""Interprets recordings one after another, each as a session of its own."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from workstation.audio.files import AudioFile
from workstation.audio.sources import FileSource
from workstation.base.errors import WorkstationError
from workstation.base.settings import Settings
from workstation.engines.loading import Engines
from workstation.live.meeting import Callbacks, Meeting, SessionOptions
from workstation.store.library import Library
from workstation.text.languages import Direction


class Batch:
    def __init__(
        self,
        direction: Direction,
        automatic: bool,
        engines: Engines,
        library: Library,
        glossaries: Sequence[str] = (),
        domain: str | None = None,
    ) -> None:
        self._glossaries, self._domain = glossaries, domain
        self.failures: list[str] = []
        self.used_starter = False
        self._direction, self._automatic, self._engines, self._library = direction, automatic, engines, library
        self._stopped = threading.Event()
        self._meeting: Meeting | None = None

    def run(
        self, paths: Sequence[Path], notice: Callable[[str], None], progress: Callable[[float, float], None]
    ) -> Iterator[tuple[Path, int]]:
        """Each file with its session's id. A file that cannot be read is noted in `failures`, and the rest go on."""
        files = []
        for path in paths:
            try:
                files.append(AudioFile(path))
            except WorkstationError as error:
                self.failures.append(str(error))
        done_s, total_s = 0.0, sum(file.duration_s for file in files)

        def used_starter() -> None:
            self.used_starter = True

        audience = Callbacks(
            lambda old, new: progress(done_s + new.end_s, total_s), notice, starter_in_use=used_starter
        )
        for file in files:
            plan = SessionOptions(FileSource(file, live=False), self._direction, Settings.load(), self._automatic)
            plan = replace(plan, glossaries=self._glossaries, domain=self._domain)
            self._meeting = meeting = Meeting(plan, self._engines, self._library, audience)
            if self._stopped.is_set():
                return
            meeting.run()
            if meeting.trouble or not meeting.session:
                raise WorkstationError("{path} is not saved. {trouble}", path=file.path, trouble=meeting.trouble)
            progress(done_s := done_s + file.duration_s, total_s)
            yield file.path, meeting.session.id

    def stop(self) -> None:
        self._stopped.set()
        if self._meeting:
            self._meeting.interpretation.stop()
