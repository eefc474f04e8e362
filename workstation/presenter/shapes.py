"""The shapes of the mouth, and the sounds that take each. Lengths are in half-widths of the mouth at rest."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]


class Mouth(NamedTuple):
    gap: float = 0  # between the lips
    jaw: float = 0  # between the teeth
    width: float = 1
    purse: float = 0  # 0 to 1: the lips pushed out, around an opening that is narrower than they are
    lift: float = 0  # of the upper lip, which bares the teeth
    press: float = 0  # 0 to 1: the lips thinned
    tongue: float = 0  # 0 to 1: its tip raised to the teeth

    def parting(self, across: Floats) -> tuple[Floats, Floats]:
        """How far the upper and the lower lip lie below their seam, from corner (-1) to corner (1)."""
        inside = np.maximum(0, 1 - np.square(across / (0.94 - 0.4 * self.purse)))
        rise = min(self.gap, self.gap * (0.14 + 0.2 * self.purse) + self.lift)
        return -rise * inside**0.55, (self.gap - rise) * inside ** (0.75 - 0.25 * self.purse)


class Shape(NamedTuple):
    """A viseme. With little hold (dominance) it follows its neighbours: s is round in "soon" and spread in "see"."""

    letters: str  # IPA
    mouth: Mouth
    hold_opening: float = 1
    hold_width: float = 1


SHAPES = {
    "rest": Shape("", Mouth(), 0.7, 0.3),
    "m": Shape("pbm", Mouth(0, 0.08, 0.97, press=1), 2, 0.3),
    "f": Shape("fv", Mouth(0.13, 0.04, 1, lift=0.11, press=0.75), 6, 1),
    "th": Shape("θð", Mouth(0.26, 0.16, 1, lift=0.05, tongue=1), 2, 0.3),
    "t": Shape("tdnɾ", Mouth(0.22, 0.07, 1, lift=0.04, tongue=0.4), 0.9, 0.15),
    "l": Shape("lɫɬ", Mouth(0.36, 0.26, 0.97, lift=0.03, tongue=0.85), 0.9, 0.15),
    "s": Shape("szʦɨ", Mouth(0.2, 0, 1.05, lift=0.07), 2, 0.3),
    "sh": Shape("ʃʒʂʐꭧʧʤ", Mouth(0.28, 0.01, 0.86, 0.3, lift=0.09), 2, 0.8),
    "x": Shape("ɕʨj", Mouth(0.22, 0.02, 1.07, lift=0.07), 1.5, 0.25),
    "k": Shape("kɡgŋxhʔ", Mouth(0.3, 0.2, 0.98, lift=0.02), 0.35, 0.08),
    "r": Shape("ɹɻrɚɜ", Mouth(0.27, 0.14, 0.84, 0.35, lift=0.03), 1, 0.7),
    "a": Shape("aɑ", Mouth(0.74, 0.58, 0.98, 0.04, lift=0.03)),
    "ae": Shape("æɛ", Mouth(0.56, 0.38, 1.06, lift=0.05)),
    "uh": Shape("əɐʌɤ", Mouth(0.42, 0.28, 0.98, 0.04, lift=0.02), 0.8, 0.6),
    "e": Shape("eɪᵻ", Mouth(0.36, 0.18, 1.07, lift=0.05)),
    "i": Shape("i", Mouth(0.26, 0.07, 1.12, lift=0.06)),
    "o": Shape("oɔɒ", Mouth(0.54, 0.48, 0.76, 0.62), 1, 3),
    "u": Shape("uʊ", Mouth(0.28, 0.28, 0.67, 0.92), 1.2, 3.5),
    "ü": Shape("yɥ", Mouth(0.2, 0.1, 0.68, 1, lift=0.02), 1.5, 4.5),
    "w": Shape("w", Mouth(0.17, 0.22, 0.63, 1), 2, 4.5),
}
VOWELS = "aɑæɛəɐʌɤeɪᵻiɨoɔɒuʊyɚɜ"
_BY_LETTER = {letter: shape for shape in SHAPES.values() for letter in shape.letters}


def of(letter: str) -> Shape:
    return _BY_LETTER.get(letter, SHAPES["k"])
