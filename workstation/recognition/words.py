"""Whisper's tokens as whole words, and the recognizer's reports."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tokenizers import Tokenizer

    from workstation.recognition.whisper import Token

_PLAIN_MARKS = str.maketrans("﹐﹑﹒﹔﹕﹖﹗", "，，。；：？！", "\ufffd")  # Traditional subtitles use small forms


@dataclass(frozen=True)
class Word:
    """A word with its leading space and trailing punctuation. In Chinese, a character or a few."""

    text: str
    start_s: float
    end_s: float
    probability: float = 1.0
    tokens: tuple[int, ...] = ()

    def within(self, start_s: float, end_s: float) -> "Word":
        start, end = (round(min(max(time, start_s), end_s), 3) for time in (self.start_s, self.end_s))
        return replace(self, start_s=start, end_s=end)


@dataclass(frozen=True)
class Heard:
    language: str
    settled: list[Word] = field(default_factory=list)  # since the last report; these never change
    unsettled: list[Word] = field(default_factory=list)  # replaces the last report's
    paused: bool = False  # the speaker has stopped, and everything is settled
    foreign: bool = False  # it sounded like the other language


def text_of(words: Iterable[Word]) -> str:
    return "".join(word.text for word in words)


def from_tokens(tokens: Sequence["Token"], tokenizer: "Tokenizer", offset_s: float) -> list[Word]:
    """Tokens are bytes, so a character can span several. One that never completes is left out."""
    words: list[Word] = []
    held: list[Token] = []
    for token in tokens:
        held.append(token)
        ids = tuple(part.id for part in held)
        text = tokenizer.decode(ids)
        if text.endswith("\ufffd"):
            continue
        text = text.translate(_PLAIN_MARKS)
        word = Word(text, offset_s + held[0].start_s, offset_s + token.end_s, min(t.probability for t in held), ids)
        held = []
        if words and _belongs_to(words[-1].text, text):
            last = words.pop()
            spoken = word if any(map(str.isalnum, text)) else last  # punctuation takes no time
            probability = min(last.probability, spoken.probability)
            word = Word(last.text + text, last.start_s, spoken.end_s, probability, last.tokens + ids)
        words.append(word)
    return words


def _belongs_to(before: str, text: str) -> bool:
    if not text or not before.strip():
        return True
    if text[0].isspace():
        return False
    if unicodedata.category(text[0]) in ("Po", "Pe", "Pf"):
        return True
    return not {"W", "F"} & set(map(unicodedata.east_asian_width, before[-2:] + text[0]))
