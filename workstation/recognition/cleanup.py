"""From what Whisper wrote to what people read: no inventions, no fillers, one script, and clause breaks."""

import re
import statistics
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from workstation.text import languages
from workstation.text.languages import CLAUSE_ENDS, HAN, SENTENCE_ENDS, Script
from workstation.transcript.words import Word, text_of

SHORTEST_CLAUSE_S = 1.0
LONGEST_CLAUSE_S = 9.0
ECHO_SHARE = 0.5
# Whisper learned from subtitles, and recites their credits when it hears no words.
_CREDITS = re.compile(
    r"字幕|订阅|訂閱|点赞|點贊|按赞|按讚|[谢謝]+[观觀收]看|明镜|明鏡|优优独播|amara\.org"
    r"|subtitles? by|subscribe|for watching|^\W*(you|music|applause)\W*$",
    re.IGNORECASE,
)
_MARKS = re.escape(CLAUSE_ENDS + SENTENCE_ENDS + "、…")


def is_invented(words: Sequence[Word], no_speech: float, voiced_s: float) -> bool:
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


def with_full_stop(words: list[Word], code: str) -> list[Word]:
    """The words before a pause, where Whisper often leaves the mark out."""
    if not words or not words[-1].text[-1:].isalnum() or languages.is_unfinished(text_of(words), code):
        return words
    return [*words[:-1], replace(words[-1], text=words[-1].text + languages.language(code).marks[0])]


def clean(words: Sequence[Word], code: str, script: Script, opens_sentence: bool) -> str:
    text = re.sub(rf"(?:{languages.language(code).fillers})[{_MARKS}]*(?=\s*\w)", "", text_of(words))
    text = re.sub(rf"[{re.escape(CLAUSE_ENDS)} ]*(?:{languages.language(code).fillers})", "", text)
    text = re.sub(rf"^[\s{_MARKS}]+(?!\d)", "", text)
    if code == "zh":
        text = re.sub(rf"(?<=[{HAN}]) (?=[{HAN}])", "，", text)  # a space is Whisper's other comma
        text = re.sub(r"(?<=[!-~]),(?=[A-Za-z]|\d(?!\d\d(?!\d)))", "，", text)
    return languages.in_script(languages.tidy(text, code, opens_sentence), code, script)


def first_break(words: Sequence[Word], code: str) -> int:
    """How many of these settled words make a finished sentence or clause; 0 if they do not yet."""
    for count, word in enumerate(words, 1):
        length_s = word.end_s - words[0].start_s
        following = words[count].text if count < len(words) else ""
        if languages.ends_sentence(text_of(words[:count]), code):
            return count
        spaced_out = code == "zh" and re.search(f"[{HAN}] [{HAN}]", word.text[-1:] + following[:2])
        if (word.text.endswith(tuple(CLAUSE_ENDS)) or spaced_out) and length_s >= SHORTEST_CLAUSE_S and count > 2:
            return count
        if length_s > LONGEST_CLAUSE_S and count > 1:
            cuts = possible_breaks(words[:count], code) or [count - 1]
            return max(cuts[len(cuts) // 2 :], key=lambda cut: words[cut].end_s - words[cut - 1].start_s)
    return 0


def possible_breaks(words: Sequence[Word], code: str) -> list[int]:
    """The counts of words after which a phrase may end, other than between a number and its unit."""
    text = text_of(words)
    offsets = languages.phrase_breaks(text, code, languages.word_breaks(text, code))
    return [
        count
        for count in range(1, len(words))
        if len(text_of(words[:count])) in offsets and not _is_open_number(words[count - 1].text)
    ]


def _is_open_number(text: str) -> bool:
    return bool(re.search(r"(?:[\d零一二两兩三四五六七八九十百千万萬亿億点點之第年月]|hundred|thousand|ty)$", text))
