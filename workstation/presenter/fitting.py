"""The time of each phone: as the voice reports it, or else by forced alignment of the text with the audio."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from workstation.audio import Samples
from workstation.presenter.shapes import SHAPES, Floats
from workstation.speech import VOICE_RATE, spelling
from workstation.speech.utterance import Phone, Utterance

STEP_S = 0.01
_STEP, _WINDOW = round(STEP_S * VOICE_RATE), 480
_BANDS_HZ = np.array([50, 400, 800, 1500, 2600, 4000, 8000])
FLOOR_DB = -60
# For each kind of sound: its usual length against the others, then the mean and the spread of its level in each band,
# in decibels below the utterance's loudest. Fitted to Piper, Kokoro and eSpeak reading news in both languages.
_KINDS = {
    " ": (1, (-54, -56, -58, -58, -59, -58), (11, 7, 5, 5, 5, 5)),
    "pb": (0.7, (-31, -35, -41, -43, -45, -47), (11, 10, 11, 11, 11, 11)),
    "tdkɡgʔɾ": (0.7, (-32, -34, -40, -38, -39, -37), (10, 9, 10, 9, 11, 15)),
    "fvθðhx": (0.9, (-32, -35, -40, -39, -42, -39), (12, 9, 9, 8, 8, 9)),
    "szʦʃʒʂʐꭧʧʤɕʨ": (1.2, (-38, -42, -43, -36, -31, -21), (12, 9, 7, 11, 11, 10)),
    "m": (0.8, (-11, -25, -30, -43, -43, -51), (7, 7, 9, 6, 8, 5)),
    "nŋ": (0.9, (-11, -22, -46, -39, -42, -46), (5, 5, 12, 9, 7, 6)),
    "lɹɻr": (0.7, (-15, -15, -25, -36, -37, -45), (7, 8, 9, 12, 10, 8)),
    "iɪᵻjyɥ": (0.9, (-10, -17, -45, -25, -22, -35), (6, 9, 12, 11, 8, 7)),
    "uʊwoɔɒ": (0.8, (-10, -9, -18, -33, -32, -39), (5, 7, 9, 10, 10, 7)),
    "aɑæʌ": (1.3, (-13, -9, -9, -22, -23, -36), (6, 5, 6, 8, 7, 7)),
    "əɐɤɨɚɜeɛ": (0.9, (-11, -9, -27, -21, -24, -36), (5, 6, 14, 8, 8, 7)),
}
_KIND_OF = {letter: index for index, letters in enumerate(_KINDS) for letter in letters}
_LENGTHS, _MEANS, _SPREADS = (np.array(column, np.float32) for column in zip(*_KINDS.values(), strict=True))
_STEPS = np.arange(36, 1, -1)  # the lengths that a sound may have
LENGTH_WEIGHT, PAUSE_COST = 8, 14
RELEASE_DB, RELEASE_WITHIN_S = 8, 0.02


class Spectrum:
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


def phones(utterance: Utterance, spectrum: Spectrum, spell: bool) -> Sequence[Phone]:
    timed = list(utterance.phones)
    if spell and not timed:
        timed = fit(spelling.letters(utterance.text, utterance.piece.language), spectrum)
    if not timed:
        loud = np.flatnonzero(spectrum.loudness > 0.3).tolist()
        return [Phone("ə", step * STEP_S, (step + 1) * STEP_S) for step in loud]
    return _with_lip_releases(timed, spectrum)


def _with_lip_releases(timed: list[Phone], spectrum: Spectrum) -> list[Phone]:
    """End each b, p and m at its burst, where the lips part. A voice's own time includes the aspiration."""
    level = spectrum.levels[:, 1:5].mean(1)
    rises = np.pad(level[2:] - level[:-2], 1)
    for index, (phone, following) in enumerate(pairwise(timed)):
        if phone.symbol in SHAPES["m"].letters and following.symbol not in SHAPES["m"].letters:
            first = max(0, round((phone.start_s - RELEASE_WITHIN_S) / STEP_S))
            near = rises[first : round(min(phone.end_s + RELEASE_WITHIN_S, following.end_s) / STEP_S) + 1]
            if near.max(initial=0) > RELEASE_DB:
                parted_s = (first + int(np.argmax(near > 0.7 * near.max()))) * STEP_S
                timed[index] = phone._replace(start_s=min(phone.start_s, parted_s - STEP_S), end_s=parted_s)
                timed[index + 1] = following._replace(start_s=parted_s)
    return timed


def fit(letters: Sequence[str], spectrum: Spectrum) -> list[Phone]:
    """Viterbi alignment of the letters with the spectrum. A pause may follow any letter. Empty if they do not fit."""
    kinds = [_KIND_OF.get(letter, _KIND_OF["h"]) for letter in letters]
    count, longest = len(spectrum.levels), _STEPS[0]
    if not 0 < len(kinds) * _STEPS[-1] < count:
        return []
    errors = np.square((spectrum.levels[:, None] - _MEANS) / _SPREADS).clip(max=12)
    costs = (errors / 2 + np.log(_SPREADS)).sum(2)
    totals = np.pad(costs.cumsum(0), ((1, 0), (0, 0))).T  # [kind, step]: of all the steps before
    pace = max(1, np.count_nonzero(costs.argmin(1))) / _LENGTHS[kinds].sum()
    steps = np.arange(count + 1)
    best, backpointers = totals[0], []  # the least cost of being ready for the next letter at each step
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
        backpointers.append((ends.astype(np.int32), _STEPS[chosen].astype(np.int8)))
    aligned, step = [], count
    for letter, (ends, lengths) in zip(reversed(letters), reversed(backpointers), strict=True):
        end = int(ends[step])
        step = end - int(lengths[end])
        aligned.append(Phone(letter, max(0, step - 0.5) * STEP_S, (end - 0.5) * STEP_S))
    return aligned[::-1]
