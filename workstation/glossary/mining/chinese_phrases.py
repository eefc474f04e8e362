"""The noun phrases and names in a Chinese sentence."""

import functools
import math
import re
from collections.abc import Iterator

from workstation.glossary.mining.phrases import Phrase
from workstation.text import languages
from workstation.text.languages import HAN

MAX_WORDS, MAX_CHARACTERS, EVERYDAY_COUNT = 4, 14, 400  # a count in jieba's corpus of 60 million words
_NOUNS = {"n", "nz", "ng", "vn", "an", "nr", "nrt", "nrfg", "ns", "nt", "j", "l", "new"}
_MODIFIERS = {"a", "b", "v", "g", "ag", "vg", "k", "h"}
_NAMES = {"nr", "nrt", "nrfg", "ns", "nt"}
_STOP_WORDS = re.compile(
    ".*[的了是这那们该其之也都和与及或在被把将按于得我你他她].*|[有为到来去说要会能可让使做用看想给对从人时后前中上下内个些好多少大小较]"
    "|可以|可能|进行|使用|需要|通过|包括|具有|没有|出现|成为|认为|表示|提供|导致|发现|称为|属于|作为|存在|应该|能够|得到|相关"
    "|问题|情况|方面|时候|东西|事情|部分|大家|觉得|知道|不同|主要|重要|一般|希望|开始|继续|采取|实现|发生|引起|显示|建议|介绍"
)
_ORGANISATION = re.compile(".{2,}(?:公司|集团|大学|学院|银行|委员会|协会|研究[院所]|基金会|组织|医院|实验室)$")
_A_THING = re.compile(".*[物性率剂器法症病素量体式化]$")  # jieba's dictionary calls many such words names
_FOREIGN_NAME = re.compile(f"[{HAN}]{{2,5}}(?:[·•][{HAN}]{{2,5}})+")


def find(sentence: str) -> Iterator[Phrase]:
    if sentence.isascii():
        return
    simplified = languages.in_script(sentence, "zh", "simplified")
    shown = sentence if len(sentence) == len(simplified) else simplified
    run: list[tuple[int, int, str, int]] = []  # start, end, part of speech, count in general text
    for word, start, end in languages.jieba().tokenize(simplified):
        part, count = _dictionary().get(word, ("new", 0))
        is_chinese = "\u3400" <= word[0] <= "\u9fff"
        is_stop_word = _STOP_WORDS.fullmatch(word) and (len(word) < 3 or not count)
        if not is_chinese or part not in _NOUNS | _MODIFIERS or is_stop_word:
            run = []
            continue
        run = [*run[1 - MAX_WORDS :], (start, end, part, count)]
        may_end = part == "k" or (part == "v" and len(word) > 1 and count < 10 * EVERYDAY_COUNT)  # as in 病毒感染
        if part in _NOUNS or (may_end and len(run) > 1):
            yield from filter(None, (_phrase(run[first:], simplified, shown) for first in range(len(run))))
    if "·" in simplified or "•" in simplified:
        edges = languages.word_breaks(simplified, "zh") | {0}
        for name in _FOREIGN_NAME.finditer(simplified):
            start, end = _trimmed(simplified, name.start(), name.end(), edges)
            yield Phrase(simplified[start:end], shown[start:end], start, end, "name", 3, 1)


def _phrase(words: list[tuple[int, int, str, int]], simplified: str, shown: str) -> Phrase | None:
    start, end = words[0][0], words[-1][1]
    key, parts, rarest = simplified[start:end], [word[2] for word in words], min(word[3] for word in words)
    if not 2 <= len(key) <= MAX_CHARACTERS or (len(words) == 1 and rarest > EVERYDAY_COUNT and parts != ["nt"]):
        return None
    if len(words) > 1 and (_NOUNS.isdisjoint(parts) or (parts[0] == "v" and words[0][3] > 5 * EVERYDAY_COUNT)):
        return None
    is_name = (len(words) == 1 and parts[0] in _NAMES and len(key) > 2 and not _A_THING.match(key)) or (
        bool(_ORGANISATION.match(key)) and parts[0] in _NAMES | {"nz", "new"}
    )
    rarity = max(0.5, 4.5 - math.log10(rarest + 30)) * (0.6 if len(key) == 2 else 1) + 0.5 * (len(key) > 3)
    is_guessed = "new" in parts and len(words) > 1  # jieba guesses words that its dictionary lacks
    is_sure = is_name or (len(key) > 2 and rarest < EVERYDAY_COUNT and set(parts) <= _NOUNS - {"l"} and len(words) < 3)
    min_uses = 1 if is_sure and not is_guessed else 2
    return Phrase(key, shown[start:end], start, end, "name" if is_name else "term", rarity, min_uses)


def _trimmed(text: str, start: int, end: int, edges: set[int]) -> tuple[int, int]:
    """A dotted name without the ordinary words on either side of it."""
    dots = [i for i in range(start, end) if text[i] in "·•"]
    before = [i for i in range(start, dots[0] - 1) if i in edges]
    after = [i for i in range(dots[-1] + 3, end + 1) if i in edges]
    return max(before, default=start), min(after, default=end)


@functools.cache
def _dictionary() -> dict[str, tuple[str, int]]:
    with languages.jieba().get_dict_file() as file:
        entries = file.read().decode().split()  # word, count, part of speech
    return dict(zip(entries[::3], zip(entries[2::3], map(int, entries[1::3]), strict=True), strict=True))
