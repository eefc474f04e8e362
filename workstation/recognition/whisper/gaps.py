"""Finds speech that Whisper passed over.

Given several sentences, Whisper may jump from the end of one to the end of a later one, or stop early. The words'
times then show a gap in which the VAD heard speech.
"""

from collections.abc import Sequence
from itertools import accumulate

from workstation.recognition.whisper.tuning import StreamTuning
from workstation.recognition.whisper.window import AudioWindow
from workstation.transcript.words import Word

Span = tuple[float, float]
SPREAD_WORDS = 3  # the alignment may spread the skipped time over so many words
DIGIT_S, LETTER_S, CHARACTER_S = 0.4, 0.08, 0.26  # to say one; a character is Chinese, or a sign such as %


def first_gap(words: Sequence[Word], span: Span, window: AudioWindow, tuning: StreamTuning) -> Span | None:
    """The first stretch with more speech than its words account for. It runs from one word's start to a later one's."""
    starts_s = [span[0], *(word.start_s for word in words), span[1]]
    said_s = list(accumulate((_speaking_time_s(word.text) for word in words), initial=0.0))
    said_s.insert(0, 0.0)  # now each is the time that the words before that start take to say
    for last in range(1, len(starts_s)):
        for first in range(last - 1, max(-1, last - 1 - SPREAD_WORDS), -1):
            gap = starts_s[first], starts_s[last]
            unexplained_s = window.speech_s(*gap, tuning.speech_starts_above) - (said_s[last] - said_s[first])
            has_pause = window.has_pause(*gap, tuning.speech_starts_above)
            if unexplained_s > (tuning.skipped_s if has_pause else tuning.skipped_without_pause_s):
                return gap
    return None


def _speaking_time_s(text: str) -> float:
    said = [character for character in text if character.isalnum() or character in "%$£€¥@"]
    return sum(DIGIT_S if c.isdigit() else LETTER_S if c.isascii() and c.isalpha() else CHARACTER_S for c in said)
