"""Whisper's tokens as whole words."""

import unicodedata
from collections.abc import Sequence

from tokenizers import Tokenizer

from workstation.recognition.whisper.model import Token
from workstation.transcript.words import Word

_PLAIN_MARKS = str.maketrans("﹐﹑﹒﹔﹕﹖﹗", "，，。；：？！", "\ufffd")  # Traditional subtitles use small forms


def words_from_tokens(tokens: Sequence[Token], tokenizer: Tokenizer, offset_s: float) -> list[Word]:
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
