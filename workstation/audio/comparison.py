"""Tells whether a file's channels or tracks hold different speech. It reads excerpts, so length costs no time."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from workstation.audio import Samples
from workstation.audio.files import AudioFile, downmix
from workstation.audio.voice_detection import FRAME, FRAME_S, VoiceActivityDetector

EXCERPT_S = 256 * FRAME_S
CHANNEL_EXCERPTS = 32
TRACK_EXCERPTS = 6
LONGEST_DELAY_FRAMES = 8  # between two microphones that hear one speaker
SMOOTHING_FRAMES = 31
MAX_CROSSTALK = 0.6
LEAST_SIMILARITY = 0.2  # of the same speech by two paths
DIFFERENT_SHARE = 0.2  # an excerpt differs if this much of its speech does
LEAST_DIFFERENT_S = 1.0
ENOUGH_EXCERPTS = 3  # a file differs if this many of its excerpts do, or a third of those with speech


def different_channels(file: AudioFile) -> list[Samples]:
    """Excerpts, as [channel, sample], in which left and right say different things at once. Empty for plain stereo.

    People who take turns on the two sides do not count, since their mix loses nothing.
    """
    if file.channel_count < 2:
        return []
    different, with_speech = [], 0
    for start_s in _excerpt_starts(file, CHANNEL_EXCERPTS):
        left, right = excerpt = file.excerpt(start_s, EXCERPT_S)
        if not (left.any() and right.any()) or _is_a_copy(left, right):
            with_speech += bool(excerpt.any())
            continue
        left, right = _without_crosstalk(left, right), _without_crosstalk(right, left)
        in_left, in_right = _speech(left), _speech(right)
        with_speech += bool((in_left | in_right).any())
        if _differs(left, right, in_left & in_right, in_left | in_right):
            different.append(excerpt)
        if len(different) == ENOUGH_EXCERPTS:
            return different
    return different if 3 * len(different) >= with_speech else []


def has_different_track(file: AudioFile) -> bool:
    """Whether another track holds speech that this one does not."""
    for other in file.other_tracks():
        for start_s in _excerpt_starts(other, TRACK_EXCERPTS):
            ours, theirs = (downmix(each.excerpt(start_s, EXCERPT_S)) for each in (file, other))
            if not theirs.any() or _is_a_copy(ours, theirs):
                continue
            theirs = _without_crosstalk(theirs, ours)
            in_theirs = _speech(theirs)
            if _differs(ours, theirs, in_theirs, in_theirs):
                return True
    return False


def _excerpt_starts(file: AudioFile, most: int) -> list[float]:
    if not file.duration_s:  # a recorder that was not stopped has stated no length
        return [index * EXCERPT_S for index in range(most)]
    count = min(most, int(file.duration_s / EXCERPT_S) + 1)
    return np.linspace(0, max(0, file.duration_s - EXCERPT_S), count).tolist()


def _is_a_copy(one: Samples, other: Samples) -> bool:
    """At any level and in either phase."""
    return bool(abs(one @ other) > 0.95 * np.linalg.norm(one) * np.linalg.norm(other))


def _without_crosstalk(wanted: Samples, other: Samples) -> Samples:
    """A console may keep the floor faintly under the interpreter. How much shows where `other` dominates the most."""
    ours, theirs = wanted.reshape(-1, FRAME), other.reshape(-1, FRAME)
    our_power, their_power = np.square(ours).sum(1), np.square(theirs).sum(1)
    dominance = their_power / (our_power + their_power + their_power.mean() / 10)
    frames = np.argsort(dominance)[-len(dominance) // 16 :]
    share = float((ours[frames] * theirs[frames]).sum() / (their_power[frames].sum() + 1e-20))
    return wanted - share * other if abs(share) < MAX_CROSSTALK else wanted


def _speech(samples: Samples) -> NDArray[np.bool_]:
    """For each frame, however quiet the channel is."""
    loudness = max(float(np.quantile(np.abs(samples), 0.999)), 1e-4)
    return VoiceActivityDetector().probabilities(samples * (0.3 / loudness)) > 0.5


def _differs(one: Samples, other: Samples, compared: NDArray[np.bool_], speech: NDArray[np.bool_]) -> bool:
    different = np.sum(compared & (_similarity(one, other, compared) < LEAST_SIMILARITY))
    return bool(different >= max(LEAST_DIFFERENT_S / FRAME_S, DIFFERENT_SHARE * speech.sum()))


def _similarity(one: Samples, other: Samples, compared: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Around each frame, the correlation of the harmonics in the `compared` frames, at the delay that fits best."""

    def nearby(values: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.convolve((values * compared[:, None]).sum(1), np.ones(SMOOTHING_FRAMES), "same")

    def correlation(delay: int) -> NDArray[np.float64]:
        delayed = np.roll(second, delay, 0)
        return nearby(first * delayed) / (np.sqrt(nearby(first**2) * nearby(delayed**2)) + 1e-9)

    first, second = _harmonics(one), _harmonics(other)
    return max(map(correlation, range(-LONGEST_DELAY_FRAMES, LONGEST_DELAY_FRAMES + 1)), key=np.sum)


def _harmonics(samples: Samples) -> NDArray[np.float64]:
    """Each frame's spectrum from 100 to 2000 Hz, without its envelope and its steady part.

    What remains follows the voice's pitch, which a room, a microphone and a codec all leave alone.
    """
    frames = sliding_window_view(np.pad(samples, FRAME // 2), 2 * FRAME)[::FRAME]
    spectra = np.abs(np.fft.rfft(frames * np.hanning(2 * FRAME)))[:, :136]
    spectra = np.sqrt(spectra / (spectra.mean(0) + 1e-9))
    return spectra[:, 8:-8] - sliding_window_view(spectra, 17, axis=1).mean(2)
