"""Turns the durations that a model gives its tokens into the times of phones."""

from collections.abc import Iterable, Sequence

import numpy as np

from workstation.audio import silence
from workstation.speech import VOICE_RATE, spelling
from workstation.speech.utterance import Phone, Sound

ONSET_S = 0.06  # how much of a space or pause belongs to the phone after it


def phones(symbols: Sequence[str], edges_s: Sequence[float]) -> tuple[Phone, ...]:
    """Symbol i sounds from `edges_s[i]` to `edges_s[i + 1]`."""
    result: list[Phone] = []
    begin_s = edges_s[0]  # of the next phone, which takes in its stress mark and the end of a space or pause
    for symbol, end_s in zip(symbols, edges_s[1:], strict=False):
        if spelling.is_letter(symbol):
            result.append(Phone(symbol, begin_s, end_s))
            begin_s = end_s
        elif symbol in spelling.MODIFIERS and result:
            result[-1], begin_s = result[-1]._replace(end_s=end_s), end_s
        elif symbol not in spelling.STRESS:
            begin_s = max(begin_s, end_s - ONSET_S)
    return tuple(result)


def in_runs(symbols: str, longest: int) -> list[str]:
    """Cut at a mark, or else a space, so that no run is longer than a model can take."""
    runs = []
    while len(symbols) > longest:
        cut = max(symbols.rfind(mark, longest // 2, longest) for mark in ",.;") + 1
        cut = cut or symbols.rfind(" ", 0, longest) + 1 or longest
        runs.append(symbols[:cut].strip())
        symbols = symbols[cut:].strip()
    return [run for run in [*runs, symbols] if any(map(spelling.is_letter, run))]


def joined(sounds: Iterable[Sound]) -> Sound:
    parts, all_phones, sample_count = [silence(0)], list[Phone](), 0
    for sound in sounds:
        parts.append(sound.samples)
        all_phones += sound.moved(sample_count / VOICE_RATE)
        sample_count += len(sound.samples)
    return Sound(np.concatenate(parts), tuple(all_phones))
