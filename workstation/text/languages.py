"""Rules that differ by language. A language that is not listed is treated like English, without its word lists."""

import functools
import logging
import re
import sys
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import platformdirs
from opencc import OpenCC

from workstation.base.messages import translatable

Script = Literal["simplified", "traditional"]
HAN = "\u3400-\u9fff"
SENTENCE_ENDS = ".?!。？！"
CLAUSE_ENDS = ",;:，；："


class Direction(NamedTuple):
    source: str
    target: str

    def __str__(self) -> str:
        return f"{self.source}-{self.target}"

    @classmethod
    def chosen(cls, source: str, target: str | None = None) -> "Direction":
        """From a user's choice. For `auto`, which follows the speaker, it is the direction to begin with."""
        source = "zh" if source == "auto" else source
        return cls(source, target or other(source))

    def swapped(self) -> "Direction":
        return Direction(self.target, self.source)


@dataclass(frozen=True)
class Language:
    name: str
    spaced: bool = True  # words are written apart
    marks: tuple[str, str, str] = (".", ",", "?")  # full stop, comma, question mark
    style: str = ""  # Whisper's initial prompt, which shows it the script and punctuation
    fillers: str = "(?!)"  # a pattern for sounds of hesitation
    dangling: str = "(?!)"  # a pattern for words that cannot end a sentence
    phrase_break: str = ""  # a pattern that matches where a phrase may end and another begin
    abbreviations: str = "(?!)"  # a pattern for words whose full stop ends no sentence

    @property
    def space(self) -> str:
        return " " if self.spaced else ""


_PHRASE_OPENERS = (
    "and|but|or|because|so|that|which|who|where|when|while|if|to|with|in|by|for|at|on|from|as|after|before|during"
    "|is|are|was|were|has|have|had|will|would|can|could|should|may|must"
)
_LANGUAGES = {
    "zh": Language(
        translatable("Chinese"),
        spaced=False,
        marks=("。", "，", "？"),
        style="这样的话，我们就开始。",
        fillers="[嗯呃]+(?!逆)",
        dangling="[嗯呃把与]|因为|但是|然后|所以|而且|如果|就是|以及|或者|对于|关于|包括",
    ),
    "en": Language(
        translatable("English"),
        fillers=r"(?<![\w-])(?:[Uu]m+|[Uu]h+m?|[Ee]rm?|[Hh]m+)(?![\w-])",
        dangling=r"\b(?:the|an?|and|or|but|of|to|with|my|our|your|their|because|which|if|um|uh)",
        phrase_break=rf"(?<=\w)(?<! to)(?<! of)(?<! is)(?<! and)(?<! that)(?= (?:{_PHRASE_OPENERS})\b)|(?<=[,;:])(?= )",
        abbreviations=r"Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rev|vs|[A-HJ-Z]|(?:[A-Za-z]\.)+[A-Za-z]",
    ),
    "ja": Language("Japanese", spaced=False, marks=("。", "、", "？")),
}
_converter = functools.cache(OpenCC)
_FULL_WIDTH = str.maketrans(",?!;:()", "，？！；：（）")
# In Traditional text 著 is both zhù and the particle that Simplified writes 着; OpenCC's t2s keeps it as it is.
_PARTICLE = re.compile("(?<![显名原巨编土卓昭论专所合译遗拙新撰])著(?![名作称有书述者录])")


def language(code: str) -> Language:
    return _LANGUAGES.get(code) or Language(code)


def other(code: str) -> str:
    """The usual target for a source language."""
    return "zh" if code == "en" else "en"


def units(text: str, code: str) -> list[str]:
    """The units that lengths are counted in: words, or characters in a language without spaces."""
    return text.split() if language(code).spaced else list("".join(text.split()))


def weight(text: str, code: str) -> float:
    """The length of `text`, roughly in English words."""
    if language(code).spaced:
        return max(1, len(text.split()))
    return max(1, len(re.findall(r"[A-Za-z\d.]+", text)) + len(re.findall(r"(?![!-~])\w", text)) / 1.6)


def join(texts: list[str], code: str) -> str:
    return language(code).space.join(text for text in texts if text)


def ends_sentence(text: str, code: str) -> bool:
    text = text.rstrip("\"'”’）) ")
    if not text.endswith(tuple(SENTENCE_ENDS)) or text.endswith(".."):
        return False
    return not re.search(rf"(?<![\w.'])(?:{language(code).abbreviations})\.$", text)


def is_unfinished(text: str, code: str) -> bool:
    return bool(re.search(rf"(?:(?:{language(code).dangling})[,，]?|\.\.\.|…)$", text))


def sentences(text: str, code: str) -> list[str]:
    complete, start = [], 0
    for end in re.finditer(r"[。？！]+[”’）」]*|[.?!]+[\"'”’)]*(?=\s+[^a-z\s])|(?<=[^\x00-\x7f])[?!]+", text):
        if ends_sentence(text[start : end.end()].rstrip("」"), code):
            complete.append(text[start : end.end()].strip())
            start = end.end()
    return [sentence for sentence in [*complete, text[start:].strip()] if sentence]


def tidy(text: str, code: str, opens_sentence: bool = True) -> str:
    """`text` with the punctuation, spacing and case of its language."""
    text = " ".join(text.split())
    if code == "zh":
        text = re.sub(r"(?<![!-~])[,?!;:()]|[,?!;:()](?![!-~])", lambda m: m[0].translate(_FULL_WIDTH), text)
        text = re.sub(rf"(?<=[{HAN}”）])\.(?![.\w])|(?<=[{HAN}])\.(?=[{HAN}])", "。", text)
        return re.sub(r"(?<=[^\x00-\x7f]) | (?=[^\x00-\x7f])", "", text)
    if code == "en":
        text = re.sub(r" (?=[,.?!;:](?: |$))", "", re.sub(r"(?<![\w.(/-])i(?=[ ',]|$)", "I", text))
    first = text.partition(" ")[0]
    if opens_sentence and first.islower() and not re.search(r"[@/]|\.\w", first):  # not iPhone, not an address
        return text[0].upper() + text[1:]
    return text


def in_script(text: str, code: str, script: Script) -> str:
    if code != "zh":
        return text
    simplified = _PARTICLE.sub("着", _converter("t2s").convert(text))
    return simplified if script == "simplified" else _converter("s2tw").convert(simplified)


def letters(text: str, code: str) -> str:
    """For comparing texts: no case, script, spaces or punctuation."""
    return "".join(filter(str.isalnum, in_script(text, code, "simplified").lower()))


def tag(code: str, sample: str) -> str:
    """The BCP 47 tag for a text, as Word and CAT tools expect it."""
    if code == "zh":
        changed = sum(a != b for a, b in zip(sample, in_script(sample, code, "simplified"), strict=False))
        return "zh-TW" if changed > 0.05 * len(re.findall(f"[{HAN}]", sample)) else "zh-CN"
    return "en-US" if code == "en" else code


def word_breaks(text: str, code: str) -> set[int]:
    """The offsets at which `text` can be cut without splitting a word."""
    if code == "zh":
        return {end for _, _, end in jieba().tokenize(in_script(text, code, "simplified"))}
    return {match.start() for match in re.finditer(" " if language(code).spaced else "", text)}


def phrase_breaks(text: str, code: str, between_words: set[int]) -> set[int]:
    """Those of the `word_breaks` at which a phrase may end."""
    if code != "zh":
        return between_words & {match.start() for match in re.finditer(language(code).phrase_break, text)}
    text, edges = in_script(text, code, "simplified"), [0, *sorted(between_words)]
    classes = [_word_class(text[start:end]) for start, end in pairwise(edges)]
    # After a mark, or between a noun and the verb, adverb, preposition or conjunction that follows it.
    return {
        i
        for i, (before, after) in zip(edges[1:], pairwise(classes), strict=False)
        if (before == "w" and after != "w")
        or (before in "nrtfsj" and text[i - 2] not in "这那每" and after in "vdpc" and text[i] not in "到和与及或")
    }


def cuts_into_a_word(text: str, start: int, end: int) -> bool:
    """Whether some Chinese numerals belong to an ordinary word, as in 统一百姓 and 这一点一定."""
    is_decimal = "点" in text[start:end]
    for word, first, last in jieba().tokenize(text, HMM=False):
        kind = _word_class(word)  # m, q and t are numbers, measures and times; i and l are idioms
        if first < start < last and kind not in "mqt":
            return True
        is_idiom = kind in "il" and last - end > 1  # one more character is just what is being counted
        if first < end < last and (is_idiom or (is_decimal and (kind not in "mqt" or first <= start))):
            return True
    return False


def _word_class(word: str) -> str:
    """The first letter of jieba's part of speech; `w` for a mark, and a noun for what it does not know."""
    if word.strip() in tuple(CLAUSE_ENDS + SENTENCE_ENDS):
        return "w"
    part = _parts_of_speech().get(word, "n" if word.isalnum() else "x")
    return "n" if part == "vn" else part[0]


@functools.cache
def _parts_of_speech() -> dict[str, str]:
    with jieba().get_dict_file() as file:
        entries = file.read().decode().split()  # word, count, part of speech
    return {word: sys.intern(part) for word, part in zip(entries[::3], entries[2::3], strict=True) if part[0] != "n"}


@functools.cache
def jieba() -> Any:
    import jieba  # too slow for `workstation --help`

    jieba.setLogLevel(logging.WARNING)
    jieba.dt.tmp_dir = platformdirs.user_cache_dir("interpreter-workstation", False, ensure_exists=True)
    jieba.initialize()
    return jieba
