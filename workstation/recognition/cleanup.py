"""From what a recognizer wrote to what people read: no fillers, one script, and the places where a clause may end."""

import re
from collections.abc import Sequence
from dataclasses import replace

from workstation.text import languages
from workstation.text.languages import CLAUSE_ENDS, HAN, SENTENCE_ENDS, Script
from workstation.transcript.words import Word, text_of

_MARKS = re.escape(CLAUSE_ENDS + SENTENCE_ENDS + "、…")


def with_full_stop(words: list[Word], code: str) -> list[Word]:
    """Add the full stop that a recognizer often leaves out before a pause."""
    if not words or not words[-1].text[-1:].isalnum() or languages.is_unfinished(text_of(words), code):
        return words
    return [*words[:-1], replace(words[-1], text=words[-1].text + languages.language(code).marks[0])]


def clean(words: Sequence[Word], code: str, script: Script, opens_sentence: bool) -> str:
    text = re.sub(rf"(?:{languages.language(code).fillers})[{_MARKS}]*(?=\s*\w)", "", text_of(words))
    text = re.sub(rf"[{re.escape(CLAUSE_ENDS)} ]*(?:{languages.language(code).fillers})", "", text)
    text = re.sub(rf"^[\s{_MARKS}]+(?!\d)", "", text)
    if code == "zh":
        text = re.sub(rf"(?<=[{HAN}]) (?=[{HAN}])", "，", text)  # recognizers also write a comma as a space
        text = re.sub(r"(?<=[!-~]),(?=[A-Za-z]|\d(?!\d\d(?!\d)))", "，", text)
    return languages.in_script(languages.tidy(text, code, opens_sentence), code, script)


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
