"""What is played, with the time of each sound in it."""

from dataclasses import dataclass
from typing import NamedTuple

from workstation.audio import Samples
from workstation.speech import VOICE_RATE
from workstation.speech.pieces import Piece


class Phone(NamedTuple):
    """One IPA letter, without stress, length, aspiration or tone. A diphthong is two phones, and a pause is a gap."""

    symbol: str
    start_s: float
    end_s: float


class Sound(NamedTuple):
    """The audio that a voice synthesized."""

    samples: Samples  # at VOICE_RATE
    phones: tuple[Phone, ...] = ()

    def moved(self, by_s: float, scale: float = 1) -> tuple[Phone, ...]:
        return tuple(Phone(symbol, start * scale + by_s, end * scale + by_s) for symbol, start, end in self.phones)


@dataclass(frozen=True, eq=False)
class Utterance:
    piece: Piece
    text: str  # what is said, after condensing
    samples: Samples  # at VOICE_RATE
    phones: tuple[Phone, ...] = ()  # none from a voice that gives no times

    @property
    def seconds(self) -> float:
        return len(self.samples) / VOICE_RATE
