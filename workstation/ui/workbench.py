"""The state that the pages share: settings, library, stage, models and the running meeting."""

import sqlite3
import threading
from contextlib import suppress
from typing import TYPE_CHECKING

from workstation.base.settings import Settings
from workstation.domain import origins
from workstation.domain import store as domains
from workstation.live.stage import Stage
from workstation.store.library import Library
from workstation.text.languages import Direction

if TYPE_CHECKING:
    from workstation.engines.loading import Engines
    from workstation.live.meeting import Meeting


class Workbench:
    def __init__(self) -> None:
        self.settings = Settings.load()
        self.library = Library()
        self.stage = Stage()
        self.meeting: Meeting | None = None  # while one runs
        self.is_live = False
        self._engines: Engines | None = None
        self._domain_state: object = None
        self._lock = threading.Lock()

    def engines(self) -> "Engines":
        """Slow at first, so never on the GUI thread."""
        from workstation.engines.loading import Engines

        with self._lock:
            if self.settings.domain and not self.meeting:  # a loaded domain may hold what was struck or deleted since
                with suppress(sqlite3.Error):
                    state = domains.names(), origins.struck_rows()
                    if self._domain_state not in (None, state):
                        self.forget_models()
                    self._domain_state = state
            self._engines = self._engines or Engines()
            return self._engines

    def prepare(self, direction: Direction, live: bool) -> None:
        """Load what a meeting and its editing need. Slow at first, so never on the GUI thread."""
        self.engines().prepare(direction, live, self.settings.domain)
        self.engines().load_dictionaries()

    def forget_models(self) -> None:
        self._engines = None
