"""What the audience gets. Screens, the presenter and phones follow this, and never the transcript."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from workstation.text.languages import Direction

if TYPE_CHECKING:
    from workstation.safety.check import SafetyCheck
    from workstation.speech.utterance import Utterance

Callback = TypeVar("Callback")


@dataclass(frozen=True)
class Caption:
    """A segment as the audience sees it. It replaces the caption with the same id; an empty one removes that."""

    id: int
    order: float
    direction: Direction
    start_s: float  # on the meeting's clock; an edit can bring back an old caption
    source: str = ""
    target: str = ""
    final: bool = False
    opens_sentence: bool = True
    withheld: bool = False  # by the safety check; it then has no text

    @property
    def is_gone(self) -> bool:
        return not (self.source or self.target or self.withheld)

    def gone(self) -> "Caption":
        return replace(self, source="", target="", withheld=False)

    def text(self, language: str) -> str:
        return self.source if language == self.direction.source else self.target


class Stage:
    """Lasts from one meeting to the next. Safe to use from any thread; callbacks must return at once."""

    def __init__(self) -> None:
        self.wants_voice: set[object] = set()  # whoever needs the voice made even while the booth has no output
        self._lock = threading.RLock()
        self._captions: dict[int, Caption] = {}
        self._followers: list[Callable[[Caption], None]] = []
        self._listeners: list[Callable[[Utterance | None], None]] = []
        self._playing: tuple[Utterance, float] | None = None
        self._blank = False
        self._safety_check: SafetyCheck | None = None
        self._loading = threading.Lock()

    @property
    def safety_check(self) -> "SafetyCheck":
        """Slow to import and to load, so never ask for it on the GUI thread."""
        from workstation.safety.check import SafetyCheck

        with self._loading:
            self._safety_check = self._safety_check or SafetyCheck()
            return self._safety_check

    def load_safety_check(self) -> None:
        """Load it now, so that the first caption need not wait."""
        _ = self.safety_check

    def reload_safety_check(self) -> None:
        if self._safety_check:
            self._safety_check.reload()

    @property
    def is_watched(self) -> bool:
        return bool(self._followers)

    @property
    def blank(self) -> bool:
        return self._blank

    def set_blank(self, blank: bool) -> None:
        """Take every caption away, and show none until told."""
        with self._lock:
            if blank and not self._blank:
                self.clear()
            self._blank = blank

    def captions(self) -> list[Caption]:
        """In order."""
        with self._lock:
            return sorted(self._captions.values(), key=lambda caption: caption.order)

    def replay(self, follower: Callable[[Caption], None]) -> None:
        """Give `follower` each caption on show. No newer version of one can overtake it."""
        with self._lock:
            for caption in self.captions():
                follower(caption)

    def follow(self, follower: Callable[[Caption], None]) -> Callable[[], None]:
        """Returns a function that ends the following."""
        return self._join(self._followers, follower)

    def listen(self, listener: Callable[["Utterance | None"], None]) -> Callable[[], None]:
        """Like `follow`: `listener` gets each utterance as it starts to play, and None when one is cut off."""
        return self._join(self._listeners, listener)

    def playhead(self) -> "tuple[Utterance, float] | None":
        """What is playing, and how many seconds of it have been heard."""
        if not (playing := self._playing):
            return None
        heard_s = time.monotonic() - playing[1]
        return (playing[0], heard_s) if heard_s < playing[0].seconds else None

    def show(self, caption: Caption) -> None:
        with self._lock:
            if self._blank or caption == self._captions.get(caption.id):
                return
            self._captions[caption.id] = caption
            if caption.is_gone:
                del self._captions[caption.id]
            for follower in tuple(self._followers):
                follower(caption)

    def clear(self) -> None:
        with self._lock:
            gone, self._captions = [caption.gone() for caption in self.captions()], {}
            for caption in gone:
                for follower in tuple(self._followers):
                    follower(caption)

    def play(self, utterance: "Utterance | None", delay_s: float = 0) -> None:
        """`delay_s` is how long the output takes to sound."""
        with self._lock:
            self._playing = (utterance, time.monotonic() + delay_s) if utterance else None
            for listener in tuple(self._listeners):
                listener(utterance)

    def _join(self, members: list[Callback], member: Callback) -> Callable[[], None]:
        def leave() -> None:
            with self._lock:
                if member in members:
                    members.remove(member)

        with self._lock:
            members.append(member)
        return leave
