"""Person names: from a dictionary, or else in pinyin if they are Chinese. A doubtful one is left to the model.

Characters count as a name when that makes the sentence likelier than reading them as words, by jieba's word counts.
"""

import functools
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from workstation.base import paths
from workstation.text import languages
from workstation.translation.rare_items import surnames
from workstation.translation.rare_items.item import Item

# Natural logarithms of odds.
NAME_PRIOR = -7.5  # that the next word is a Chinese name
LISTED = -13.0  # that it is one particular name from the dictionary
USUAL = -6.0  # the least for a character that is usual in given names, or for a compound surname
CUE = 4.0  # added for a title after the name, or an introduction before it
_TITLE = (
    "先生|女士|小姐|教授|博士|老师|医生|大夫|院士|同学|同志|律师|经理|主任"
    "|主席|总理|总裁|董事长|[部局校院市省处所会行]长|书记|大使"
)
_AFTER = re.compile(f"副?(?:{_TITLE})|说|表示|认为|指出|强调|出席|发言|宣布")
_BEFORE = re.compile(f"(?:{_TITLE}|我叫|名叫|他叫|她叫|我是|有请|欢迎|感谢|记者|发言人|创始人|同事|朋友)$")
_ADDRESSED = re.compile(f"(?:{_TITLE}|总(?![是共结体数计算统理裁部额量要得会有能觉]))")
_WORD_FIRST = "向于曾任常应连和成查区解单路边商车管党安文方高万华房席司项宗简原全都"  # 向老师, 曾教授, 任经理
_NEVER_LAST = "曾应和之说是在的了也就都被将对向与为于不有人大要会一中可如"
_JAPANESE = re.compile("田中|高桥|石川|石原|石田|江口|金子|武田|安藤|池田|古川|宫崎|谷川|金泽|安野")
_RUN = re.compile(f"[{languages.HAN}]+(?:[·・•-][{languages.HAN}]+)*")
_CAPITALS = re.compile(r"(?<![\w'’-])[A-ZÀ-Ž][\w-]+(?: (?:von der )?[A-ZÀ-Ž][\w-]+)*")
_ENGLISH_TITLE = re.compile(
    r"(?:Mrs?|Ms|Miss|Dr|Prof|Professor|President|Chair|Chairman|Minister|Secretary|Senator|Governor|Chancellor|Sir)"
)
_OPENER = re.compile(
    r"And|But|So|When|If|As|Then|Today|Yesterday|Thanks|Hello|Hi|Dear|Did|Does|Is|Was|Will|Can|Ask|After"
)


class _Character(NamedTuple):
    pinyin: str
    surname: float
    given: float
    foreign: float


class _Lists(NamedTuple):
    from_chinese: dict[str, str]
    from_english: dict[str, str]
    also_words: dict[str, str]  # English names that are ordinary words too
    openings: frozenset[str]  # the first two characters of each Chinese spelling
    characters: dict[str, _Character]
    ordinary: frozenset[str]


def items(text: str, source: str) -> list[Item]:
    found = _in_chinese(text) if source == "zh" else _in_english(text)
    return [Item(start, end, "t", en, en if source == "zh" else zh, "name") for start, end, zh, en in found]


def _in_english(text: str) -> Iterator[tuple[int, int, str, str]]:
    """Only where all of a run of capitalized words is known: not the John of John Deere."""
    for run in _CAPITALS.finditer(text):
        lists, words = _lists(), run[0].split(" ")
        first = max((index + 1 for index, word in enumerate(words) if _ENGLISH_TITLE.fullmatch(word)), default=0)
        is_titled = first or re.search(r"\b(?:Mrs?|Ms|Dr|Prof)\. $", text[max(0, run.start() - 7) : run.start()])
        words = words[1:] if not first and _OPENER.fullmatch(words[0]) else words[first:]
        parts = [lists.from_english.get(word) for word in words]
        if words and not parts[0] and (len(words) > 1 or is_titled):
            parts[0] = lists.also_words.get(words[0])
        name = " ".join(words)
        if zh := lists.from_english.get(name) or (all(parts) and "·".join(map(str, parts))):
            yield run.end() - len(name), run.end(), zh, name


def _in_chinese(text: str) -> Iterator[tuple[int, int, str, str]]:
    lists = _lists()
    for run in _RUN.finditer(text):
        said, start = re.sub("[・•-]", "·", run[0]), 0
        while start < len(said):
            name = (
                _listed(said, start)
                if said[start : start + 2] in lists.openings or said[start + 1 : start + 2] == "·"
                else None
            )
            if not name and (said[start] in surnames.SINGLE or said[start : start + 2] in surnames.COMPOUND):
                name = _romanized(said, start)
            if name:
                yield run.start() + start, run.start() + name[0], said[start : name[0]], name[1]
            start = name[0] if name else start + 1


def _listed(text: str, start: int) -> tuple[int, str] | None:
    """The longest name here that the dictionary has, whole or in all its parts."""
    known = _lists().from_chinese
    for end in range(min(len(text), start + 20), start + 1, -1):
        name = text[start:end]
        parts = [known.get(name)] if name in known else [known.get(part) for part in name.split("·")]
        if (
            all(parts)
            and not _is_in_foreign_name(text, start, end)
            and _odds(text, start, end, LISTED, is_word=True) > 0
        ):
            return end, " ".join(map(str, parts))
    return None


def _romanized(text: str, start: int) -> tuple[int, str] | None:
    characters = _lists().characters
    first = start + len(surnames.split(text[start : start + 2])[0])
    ends = [end for end in (first + 1, first + 2) if end <= len(text) and text[end - 1] in characters]
    odds, end = max(((_name_odds(text, start, end), end) for end in ends if text[first] in characters), default=(0, 0))
    if odds <= 0:
        if not _is_addressed(text, start, first):
            return None
        end = first
    name = text[start:end]
    return end, surnames.spelled(name, [characters[c].pinyin if c in characters else "" for c in name])


def _name_odds(text: str, start: int, end: int) -> float:
    name, lists = text[start:end], _lists()
    surname, given = surnames.split(name)
    is_cued = bool(_AFTER.match(text, end) or _BEFORE.search(text, max(0, start - 3), start))
    is_usual = surnames.GIVEN.issuperset(given)
    if not (is_cued or is_usual) or name[-1] in _NEVER_LAST or name in lists.ordinary or _JAPANESE.match(name):
        return 0
    likelihood = (lists.characters[surname].surname if len(surname) == 1 else USUAL) + sum(
        max(lists.characters[c].given, USUAL if c in surnames.GIVEN else -math.inf) for c in given
    )
    as_foreign = sum(lists.characters[c].foreign if c in lists.characters else -math.inf for c in name)
    tag = _tag(name)
    if as_foreign > likelihood - 2 or tag not in ("", "nr", "nrfg") or _is_in_foreign_name(text, start, end):
        return 0
    if any(_ADDRESSED.match(text, index) for index in range(end - len(given), end)) or _are_words(
        name, is_cued, is_usual
    ):
        return 0
    is_plain = is_usual and surname in surnames.PLAIN[1:] and text[start - 1 : start] not in ("小", "老")
    odds = _odds(text, start, end, NAME_PRIOR + likelihood + (CUE if is_cued or is_plain else 0), is_word=bool(tag))
    return odds + len(given) if odds > 0 and tag else odds


def _are_words(name: str, is_cued: bool, is_usual: bool) -> bool:
    """高水平, 许可权 and 向小明 are made of characters that names have too."""
    surname, given = surnames.split(name)
    if len(surname) > 1 or (surname in surnames.PLAIN and is_usual):
        return False
    first, second = (len(name) > 2 and _is_word(pair) for pair in (name[:2], given))
    if not is_usual:
        return first or second or surname not in surnames.SINGLE[:100] or surname in _WORD_FIRST
    if is_cued:
        return surname in "向于连应" and not _tag(name)
    if len(name) == 2:
        return surname not in "张黄周林胡罗何唐叶苏丁田马谢陆范"
    return (
        first
        or (second and surname in "高于方万金白石江向连应常任成全安文华丛")
        or (surname in "向于连应常任" and not _tag(name))
    )


def _is_addressed(text: str, start: int, end: int) -> bool:
    """Whether a surname stands alone before a title: 王先生."""
    surname, title = text[start:end], _ADDRESSED.match(text, end)
    if not title or (title[0] == "总" and surname not in surnames.PLAIN + "张黄周林胡罗何马"):
        return False
    is_sure = surname not in _WORD_FIRST + "金" or (title[0] in ("先生", "女士") and surname not in "向连")
    left, right = text[max(0, start - 3) : start], text[start : start + 4]
    return (
        is_sure
        and _log_probability(left) + _log_probability(right) > _log_probability(left + right) - 0.01
        and not _is_in_foreign_name(text, start, end)
    )


def _is_in_foreign_name(text: str, start: int, end: int) -> bool:
    """Whether a neighbouring character is a dot, or is typical of transcribed names."""
    counts = languages.jieba().dt
    for index, pair in ((start - 1, text[max(0, start - 2) : start]), (end, text[end : end + 2])):
        neighbour = text[index : index + 1] if index >= 0 else ""
        if neighbour == "·":
            return True
        known = _lists().characters.get(neighbour)
        is_own_word = len(pair) == 2 and _is_word(pair)
        if (
            known
            and not is_own_word
            and known.foreign > math.log((counts.FREQ.get(neighbour) or 1) / counts.total) + 2.5
        ):
            return True
    return False


def _odds(text: str, start: int, end: int, likelihood: float, is_word: bool) -> float:
    """Log odds that the span is one word, against the best segmentation. A name that jieba lists always wins."""
    counts = languages.jieba().dt
    left, name, right = text[max(0, start - 3) : start], text[start:end], text[end : end + 3]
    if is_word and counts.FREQ.get(name):
        likelihood = max(likelihood, math.log(counts.FREQ[name] / counts.total) + 0.01)
    return _log_probability(left) + likelihood + _log_probability(right) - _log_probability(left + name + right)


def _is_word(pair: str) -> bool:
    return _tag(pair) not in ("", "nr", "nrfg", "nrt") or pair in _lists().ordinary


def _log_probability(text: str) -> float:
    cutter = languages.jieba().dt
    route: dict[int, tuple[float, int]] = {}
    cutter.calc(text, cutter.get_DAG(text), route)
    return route[0][0]


def _tag(word: str) -> str:
    return _tags().get(word, "n") if languages.jieba().dt.FREQ.get(word) else ""


@functools.cache
def _tags() -> dict[str, str]:
    """jieba's parts of speech, for its people and places only."""
    with languages.jieba().get_dict_file() as file:
        return dict(re.findall(r"\n(\S{2,4}) \d+ (n[rs]\w*)", file.read().decode()))


@functools.cache
def _lists() -> _Lists:
    def rows(name: str) -> list[list[str]]:
        return [line.split("\t") for line in (paths.assets() / "names" / name).read_text("utf-8").splitlines()]

    people, table = rows("people.tsv") + rows("well-known.tsv"), rows("characters.tsv")
    totals = [sum(int(row[column]) for row in table) for column in (2, 3, 4)]
    characters = {
        character: _Character(
            pinyin, *(math.log((int(n) + 0.02) / total) for n, total in zip(counts, totals, strict=True))
        )
        for character, pinyin, *counts in table
    }
    return _Lists(
        {zh: en for zh, en, uses in people if "z" in uses},
        {en: zh for zh, en, uses in people if "e" in uses},
        {en: zh for zh, en, uses in people if "w" in uses},
        frozenset(zh[:2] for zh, _, uses in people if "z" in uses),
        characters,
        frozenset(word for (word,) in rows("words.txt")),
    )
