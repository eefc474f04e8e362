"""A stored interpretation: what the window and the command line both start."""

from collections.abc import Callable
from dataclasses import dataclass

from workstation.audio.outputs import Output
from workstation.audio.sources import Source
from workstation.engines import Engines
from workstation.languages import Direction
from workstation.models.manifest import STARTER, STARTER_NOTICE
from workstation.pipeline import Interpretation, Listener
from workstation.settings import Settings
from workstation.speech.pieces import Piece
from workstation.store.database import Database
from workstation.store.live import LiveSession
from workstation.transcript import Follower, Transcript


@dataclass
class Audience:
    """Whoever shows the meeting. Called from the pipeline's threads."""

    changed: Follower
    notice: Callable[[str], None]
    started: Callable[[], None] = lambda: None
    speaking: Callable[[Piece], None] = lambda piece: None
    starter_in_use: Callable[[], None] = lambda: None


class Meeting:
    def __init__(
        self,
        source: Source,
        engines: Engines,
        direction: Direction,
        settings: Settings,
        audience: Audience,
        automatic: bool = False,
        output: Output | None = None,
    ) -> None:
        self.models: dict[str, str] = {}  # by role
        self.session: LiveSession | None = None
        self.transcript = Transcript(settings.script)
        self._source, self._engines, self._audience = source, engines, audience
        listener = Listener(audience.started, self._notice, audience.speaking, self._using)
        self.interpretation = Interpretation(
            source, engines, self.transcript, direction, listener, automatic, settings.reduce_noise
        )
        self.interpretation.output = output

    def run(self) -> None:
        self.interpretation.prepare()  # a missing model must not leave an empty session behind
        database = Database()
        try:
            self.session = LiveSession(database, self._source.name)
            self.transcript.follow(self.session.follow)
            self.transcript.follow(self._audience.changed)
            self._using("translator", self._engines.translator(self.interpretation.direction).name)
            self.interpretation.run()
            self.session.finish()
        finally:
            database.close()

    def _using(self, role: str, model: str) -> None:
        if self.session and self.models.get(role) != model:
            self.models[role] = model
            self.session.note(self.interpretation.heard_s, role, model)
            if model == STARTER:
                self.session.note(self.interpretation.heard_s, "notice", STARTER_NOTICE)
                self._audience.starter_in_use()

    def _notice(self, message: str) -> None:
        if self.session:
            self.session.note(self.interpretation.captured_s, "notice", message)
        self._audience.notice(message)
