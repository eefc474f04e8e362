"""Which stretches of a recorded track are silenced, so that struck words cannot be heard."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from workstation.audio import RATE
from workstation.export.selection import Part
from workstation.store.recordings import Recordings, Track

MARGIN_S = 0.3  # word times can be some 0.2 s off, and no struck syllable may be left
LONGEST_LAG_S = 8  # of an interpreter behind the floor
LONGEST_RUN_ON_S = 30  # how far past that lag a pause is looked for
FRAME_S, PAUSE_S = 0.05, 0.5
QUIET_SHARE, SILENCE = 0.1, 1e-4  # a frame is quiet below this share of the level of speech, or below this level


def spans(recordings: Recordings, part: Part, track: Track) -> list[tuple[float, float]]:
    widened = [(start_s - MARGIN_S, end_s + MARGIN_S) for start_s, end_s in part.silenced]
    if track != "interpreter":
        return widened
    return [(start_s, _end_of_interpretation(recordings, end_s)) for start_s, end_s in widened]


def _end_of_interpretation(recordings: Recordings, floor_end_s: float) -> float:
    """The middle of the interpreter's first pause after the longest lag."""
    frame, lag = round(FRAME_S * RATE), round(LONGEST_LAG_S / FRAME_S)
    last_s = floor_end_s + LONGEST_LAG_S + LONGEST_RUN_ON_S
    samples = recordings.clip("interpreter", floor_end_s, last_s)
    levels = samples[: len(samples) // frame * frame].reshape(-1, frame).std(axis=1)
    speech_level = np.percentile(levels, 90)  # not the loudest frame, which may be a cough
    is_quiet = levels[lag:] < max(SILENCE, QUIET_SHARE * speech_level)
    pauses = np.flatnonzero(sliding_window_view(is_quiet, round(PAUSE_S / FRAME_S)).all(axis=1))
    return floor_end_s + LONGEST_LAG_S + float(pauses[0]) * FRAME_S + PAUSE_S / 2 if len(pauses) else last_s
