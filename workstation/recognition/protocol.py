"""All that the live chain knows of a recognizer."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Protocol

from workstation.audio import Samples
from workstation.recognition.hotwords import Hotwords
from workstation.text.languages import Direction
from workstation.transcript.words import Word


class Effort(IntEnum):
    """How much work there is time for. Whatever the effort, all audio is recognized."""

    QUICK_FINALS = 0
    BEST_FINALS = 1
    PREVIEWS = 2  # and the best finals


@dataclass(frozen=True)
class Conditions:
    """How to listen to a block of audio. They may differ from one block to the next."""

    direction: Direction
    automatic: bool = False  # accept either of the direction's two languages
    effort: Effort = Effort.BEST_FINALS
    hotwords: Hotwords = field(default_factory=Hotwords)
    own_speech_since: Callable[[float], str] = lambda since_s: (
        ""
    )  # what our voice has said aloud, to leave out its echo
    hears_echo: bool = False  # our voice is known to reach the microphone


@dataclass(frozen=True)
class Heard:
    """One report of a recognition stream."""

    direction: Direction
    settled: list[Word] = field(default_factory=list)  # new since the last report; these never change
    unsettled: list[Word] = field(default_factory=list)  # these replace the last report's
    paused: bool = False  # the speaker has stopped, and every word is settled
    foreign: bool = False  # it sounded like the target language


class RecognitionStream(Protocol):
    @property
    def position_s(self) -> float:
        """The end of the audio so far, on the session's clock."""

    @property
    def in_speech(self) -> bool: ...

    def push(self, samples: Samples, conditions: Conditions) -> Iterator[Heard]: ...

    def finish(self) -> Iterator[Heard]:
        """End the current utterance here. More audio may follow."""

    def hand_over(self, recognizer: "Recognizer") -> bool:
        """Go on with another model in mid-utterance. False if this stream cannot use it."""


class Recognizer(Protocol):
    name: str

    def stream(self, direction: Direction, start_s: float = 0) -> RecognitionStream:
        """Raises if the model does not know the source language."""

    def transcribe(self, audio: Samples, language: str) -> list[Word]:
        """One utterance of up to 25 s, as well as it can be done. Empty if it holds no words."""

    def preview_seconds(self, speech: Samples) -> float:
        """How long this machine takes to update the preview of some English `speech`."""
