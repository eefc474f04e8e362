"""Tells when Whisper's words were not said by the speaker: they are hallucinated, or the echo of our own voice."""

import re
import statistics
from collections.abc import Sequence
from difflib import SequenceMatcher

from workstation.text import languages
from workstation.transcript.words import Word, text_of

ECHO_SHARE = 0.5  # of the letters heard
# Whisper learned from subtitles, and recites their credits when it hears no words.
_CREDITS = re.compile(
    r"字幕|订阅|訂閱|点赞|點贊|按赞|按讚|[谢謝]+[观觀收]看|明镜|明鏡|优优独播|amara\.org"
    r"|subtitles? by|subscribe|for watching|^\W*(you|music|applause)\W*$",
    re.IGNORECASE,
)


def is_hallucinated(words: Sequence[Word], no_speech: float, voiced_s: float) -> bool:
    """People do say 'subscribe', so even a credit goes only if the sound or the model speaks against it."""
    text = text_of(words)
    if not any(map(str.isalnum, text)):
        return True
    if _CREDITS.search(text) and (no_speech > 0.3 or certainty(words) < 0.3 or len(words) > 9 * voiced_s):
        return True
    return no_speech > 0.6 and certainty(words) < 0.35


def is_echo(words: Sequence[Word], spoken: str, code: str) -> bool:
    """Whether most of these words are in what our own voice just said."""
    heard, said = (languages.letters(text, code) for text in (text_of(words), spoken))
    least = 4 if languages.language(code).spaced else 2  # shorter runs match by chance
    runs = SequenceMatcher(None, heard, said, autojunk=False).get_matching_blocks()
    return bool(said) and sum(run.size for run in runs if run.size >= min(least, len(heard))) >= ECHO_SHARE * len(heard)


def certainty(words: Sequence[Word]) -> float:
    return statistics.geometric_mean(max(word.probability, 1e-9) for word in words)
