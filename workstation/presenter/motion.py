"""How a presenter moves: the mouth by what is being heard, and the rest by the clock."""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workstation.presenter import fitting, shapes
from workstation.presenter.fitting import STEP_S
from workstation.presenter.shapes import SHAPES, Floats, Mouth
from workstation.speech.utterance import Phone, Utterance

FRAME_RATE = 30
HEAD_HELD_S = 1.5 / FRAME_RATE  # the head moves about a pixel in two frames, and is the slowest part to paint
OPENING_BLEND_S, WIDTH_BLEND_S = 0.018, 0.035  # standard deviations; lips round well ahead of the sound
SHUT_S = 0.05  # at least, on b, p and m: longer than a frame, so that one shows it
CLOSING_S, PARTING_S = 0.035, 0.025
SETTLE_S = 0.06  # back to rest, when the voice stops
BLINK_EVERY_S, BLINK_S = 3.6, 0.22
_WIDTHS = [Mouth._fields.index(name) for name in ("width", "purse")]


class Pose(NamedTuple):
    mouth: Mouth = Mouth()
    blink: float = 0  # 0 to 1
    brows: float = 0  # 0 to 1, raised
    nod: float = 0  # these three from about -1 to 1
    turn: float = 0
    tilt: float = 0

    @property
    def head(self) -> tuple[float, float, float]:
        return self.nod, self.turn, self.tilt


class Track:
    """One utterance's mouth and emphasis, every `STEP_S`."""

    def __init__(self, utterance: Utterance, spell: bool = True) -> None:
        """Without `spell`, the text is not read: a voice that gives no times moves the mouth by loudness alone."""
        spectrum = fitting.Spectrum(utterance.samples)
        self.utterance = utterance
        loudness = _blurred(spectrum.loudness, 0.02)
        stress = _blurred(loudness**2, 0.11) - _blurred(loudness**2, 0.45)
        emphasis = np.tanh(stress * 5)
        self._rows = np.column_stack([_mouths(fitting.phones(utterance, spectrum, spell), loudness), emphasis])

    def at(self, seconds: float) -> tuple[Mouth, float]:
        step, share = divmod(min(max(0, seconds / STEP_S), len(self._rows) - 1), 1)
        before, after = self._rows[int(step)], self._rows[min(int(step) + 1, len(self._rows) - 1)]
        *mouth, emphasis = (before + (after - before) * share).tolist()
        return Mouth(*mouth), emphasis


def _mouths(phones: Sequence[Phone], loudness: Floats) -> Floats:
    """Coarticulation by Cohen and Massaro's dominance model: a weighted blend of nearby phones' shapes."""
    times = np.arange(len(loudness)) * STEP_S
    rest = SHAPES["rest"]
    targets = np.tile(np.array(rest.mouth, float), (len(times), 1))
    holds = np.tile([rest.hold_opening, rest.hold_width], (len(times), 1))
    apart = np.ones(len(times))
    for letter, start_s, end_s in phones:
        shape = shapes.of(letter)
        first = round(start_s / STEP_S)
        span = slice(first, max(first + 1, round(end_s / STEP_S)))
        targets[span], holds[span] = shape.mouth, (shape.hold_opening, shape.hold_width)
        if letter in shapes.VOWELS:
            targets[span, :2] *= 0.45 + 0.65 * loudness[span, None]
        if shape is SHAPES["m"]:
            closing = (min(start_s, end_s - SHUT_S) - times) / CLOSING_S
            apart = np.minimum(apart, np.maximum(closing, (times - end_s + STEP_S / 2) / PARTING_S).clip(0))
    mouths = np.empty_like(targets)
    for column in range(len(Mouth._fields)):
        hold, blend_s = (holds[:, 1], WIDTH_BLEND_S) if column in _WIDTHS else (holds[:, 0], OPENING_BLEND_S)
        mouths[:, column] = _blurred(targets[:, column] * hold, blend_s) / _blurred(hold, blend_s)
    mouths[:, 0] *= np.sin(apart * np.pi / 2)
    return mouths


def _blurred(values: Floats, deviation_s: float) -> Floats:
    reach = math.ceil(3 * deviation_s / STEP_S)
    bell = np.exp(-0.5 * np.square(np.arange(-reach, reach + 1) * STEP_S / deviation_s))
    return np.convolve(np.pad(values, reach, "edge"), bell / bell.sum(), "valid")


class Animator:
    """Gives the pose for one frame after another."""

    def __init__(self) -> None:
        self._mouth, self._emphasis, self._lively, self._last_s = Mouth(), 0.0, 0.0, -math.inf
        self._head, self._head_s = (0.0, 0.0, 0.0), -math.inf

    def pose(self, time_s: float, track: Track | None = None, into_s: float = 0) -> Pose:
        """`into_s` is how much of the track has been heard. `time_s` comes from any steady clock."""
        elapsed_s, self._last_s = abs(time_s - self._last_s), time_s

        def eased(value: float, goal: float, over_s: float) -> float:
            return goal + (value - goal) * math.exp(-elapsed_s / over_s)

        if track:
            self._mouth, emphasis = track.at(into_s)
        else:
            self._mouth = Mouth(*(eased(*pair, SETTLE_S) for pair in zip(self._mouth, Mouth(), strict=True)))
            emphasis = 0
        self._emphasis = eased(self._emphasis, emphasis, 0.09)
        self._lively = eased(self._lively, bool(track), 0.7)

        def sway(slow_s: float, quick_s: float) -> float:
            slow, quick = (math.sin(math.tau * time_s / period_s) for period_s in (slow_s, quick_s))
            return (0.45 + 0.15 * self._lively) * slow + (0.1 + 0.3 * self._lively) * quick

        brows = max(0, self._emphasis) * (0.55 + 0.45 * math.sin(time_s * 1.3)) + 0.15 * self._lively
        if abs(time_s - self._head_s) > HEAD_HELD_S:
            nod = 0.7 * self._emphasis + 0.4 * sway(6.1, 2.3)
            self._head, self._head_s = (nod, sway(9.7, 3.7), sway(7.9, 3.1)), time_s
        return Pose(self._mouth, _blink(time_s), brows, *self._head)


def _blink(time_s: float) -> float:
    """One blink in each `BLINK_EVERY_S`, at a random moment. The lids fall faster than they rise."""
    count, into_s = divmod(time_s, BLINK_EVERY_S)
    share = (into_s - random.Random(count).uniform(0.4, BLINK_EVERY_S - 0.4)) / BLINK_S
    return math.sin(math.pi * share**0.75) ** 2 if 0 < share < 1 else 0
