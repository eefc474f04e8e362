"""When each sound is heard, for a voice that gives no times: the text's sounds, fitted to the audio."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from workstation.audio import Samples
from workstation.presenter.shapes import Floats
from workstation.speech import VOICE_RATE, spelling
from workstation.speech.utterance import Phone, Utterance

STEP_S = 0.01
_STEP, _WINDOW = round(STEP_S * VOICE_RATE), 480
_BANDS_HZ = np.array([50, 400, 800, 1500, 2600, 4000, 8000])
FLOOR_DB = -60
# For each kind of sound: its usual length against the others, then the mean and the spread of its level in each band,
# in decibels below the utterance's loudest. Fitted to Piper, Kokoro and eSpeak reading news in both languages.
_KINDS = {
    " ": (1, (-52, -56, -58, -58, -58, -58), (10, 8, 6, 6, 6, 6)),
    "pb": (0.8, (-28, -36, -42, -45, -48, -48), (14, 14, 12, 12, 12, 12)),
    "tdkɡgʔɾ": (0.8, (-26, -34, -38, -38, -38, -36), (14, 14, 14, 14, 14, 14)),
    "fvθðhx": (0.9, (-24, -30, -34, -36, -36, -34), (14, 14, 12, 12, 12, 12)),
    "szʦʃʒʂʐꭧʧʤɕʨ": (1.2, (-32, -40, -40, -32, -24, -16), (14, 12, 12, 12, 12, 10)),
    "m": (0.8, (-6, -20, -30, -36, -42, -48), (6, 9, 9, 9, 9, 9)),
    "nŋ": (0.8, (-6, -19, -30, -34, -40, -46), (6, 9, 9, 9, 9, 9)),
    "lɹɻr": (0.8, (-6, -10, -18, -26, -34, -42), (6, 9, 9, 9, 9, 9)),
    "iɪᵻjyɥ": (0.9, (-5, -13, -30, -21, -23, -34), (6, 9, 9, 9, 9, 9)),
    "uʊwoɔɒ": (0.9, (-5, -7, -16, -32, -36, -42), (6, 9, 9, 9, 9, 9)),
    "aɑæʌ": (1.2, (-7, -6, -7, -17, -26, -34), (6, 7, 7, 9, 9, 9)),
    "əɐɤɨɚɜeɛ": (1, (-6, -7, -17, -20, -27, -36), (6, 8, 9, 9, 9, 9)),
}
_KIND_OF = {letter: index for index, letters in enumerate(_KINDS) for letter in letters}
_LENGTHS, _MEANS, _SPREADS = (np.array(column, np.float32) for column in zip(*_KINDS.values(), strict=True))
_STEPS = np.arange(36, 1, -1)  # the lengths that a sound may have
LENGTH_WEIGHT, PAUSE_COST = 8, 14


class Sound:
    """Measured every `STEP_S`."""

    def __init__(self, samples: Samples) -> None:
        windows = sliding_window_view(np.pad(samples, _WINDOW // 2), _WINDOW)[::_STEP]
        power = np.square(np.abs(np.fft.rfft(windows * np.hanning(_WINDOW).astype(np.float32))))
        bands = np.add.reduceat(power, _BANDS_HZ * _WINDOW // VOICE_RATE, axis=1)[:, :-1]
        self.levels: Floats = 10 * np.log10(bands / _loud(bands.sum(1)) + 10 ** (FLOOR_DB / 10))
        vowels = np.sqrt(bands[:, 1:5].sum(1))
        self.loudness: Floats = np.sqrt(vowels / _loud(vowels)).clip(0, 1)  # 0 to 1


def _loud(values: Floats) -> float:
    return max(float(np.percentile(values, 95)), float(values.max()) / 10, 1e-4)


def phones(utterance: Utterance, sound: Sound, spell: bool) -> Sequence[Phone]:
    if utterance.phones:
        return utterance.phones
    letters = spelling.letters(utterance.text, utterance.piece.language) if spell else []
    return fit(letters, sound) or [
        Phone("ə", step * STEP_S, (step + 1) * STEP_S) for step in np.flatnonzero(sound.loudness > 0.3).tolist()
    ]


def fit(letters: Sequence[str], sound: Sound) -> list[Phone]:
    """The likeliest stretch for each letter in turn, with a pause allowed after any. Empty if they cannot all fit."""
    kinds = [_KIND_OF.get(letter, _KIND_OF["h"]) for letter in letters]
    count, longest = len(sound.levels), _STEPS[0]
    if not 0 < len(kinds) * _STEPS[-1] < count:
        return []
    errors = np.square((sound.levels[:, None] - _MEANS) / _SPREADS).clip(max=12)
    costs = (errors / 2 + np.log(_SPREADS)).sum(2)
    totals = np.pad(costs.cumsum(0), ((1, 0), (0, 0))).T  # [kind, step]: of all the steps before
    pace = max(1, np.count_nonzero(costs.argmin(1))) / _LENGTHS[kinds].sum()
    steps = np.arange(count + 1)
    best, trail = totals[0], []  # the least cost of being ready for the next letter at each step
    waiting = np.full(longest + count + 1, np.inf)
    windows = sliding_window_view(waiting, len(_STEPS))[: count + 1]
    for kind in kinds:
        waiting[longest:] = best - totals[kind]
        choices = windows + LENGTH_WEIGHT * np.square(np.log(_STEPS / (pace * _LENGTHS[kind])))
        chosen = choices.argmin(1)
        ended = choices[steps, chosen] + totals[kind]
        paused = np.minimum.accumulate(before := ended - totals[0])
        best = np.minimum(ended, paused + totals[0] + PAUSE_COST)
        ends = np.where(best < ended, np.maximum.accumulate(np.where(before == paused, steps, 0)), steps)
        trail.append((ends.astype(np.int32), _STEPS[chosen].astype(np.int8)))
    found, step = [], count
    for letter, (ends, lengths) in zip(reversed(letters), reversed(trail), strict=True):
        end = int(ends[step])
        step = end - int(lengths[end])
        found.append(Phone(letter, max(0, step - 0.5) * STEP_S, (end - 0.5) * STEP_S))
    return found[::-1]
