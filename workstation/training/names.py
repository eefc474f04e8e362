"""Finds the names that a training pair has on both sides: by their pinyin, or by how English sounds in Chinese."""

import re
from functools import cache

from pypinyin import lazy_pinyin
from rapidfuzz.distance import Indel

from workstation.domain.store import Pair
from workstation.text.languages import HAN

MIN_LIKENESS = 0.75
_CAPITALIZED = re.compile(r"\b[A-Z][a-z]+\b(?: [A-Z][a-z]+\b)?")
# Chinese spells foreign names with a small stock of characters.
_TRANSCRIBED = re.compile(
    "[阿埃艾爱安昂奥澳巴芭白拜班邦保堡鲍贝本比彼毕宾波玻伯博勃卜布查茨达戴黛丹道德登邓迪蒂第丁顿敦多厄恩尔耳法凡范菲费芬丰夫弗福佛伏"
    "富盖甘冈高戈哥格根贡古瓜圭哈海汉豪赫黑亨洪胡华怀惠霍基吉加贾简杰捷金津卡凯坎康考柯科克肯库夸奎昆拉腊莱赖兰朗劳勒雷蕾里理利丽莉"
    "林琳隆卢鲁路伦罗洛马玛迈麦曼梅门蒙米密明摩莫默姆穆纳娜奈南内尼妮宁纽努诺欧帕派潘庞佩彭皮珀普齐奇契恰乔切钦琼丘萨塞赛桑瑟森沙莎"
    "珊舍什圣施士史斯丝舒苏索塔泰坦汤唐特提廷图吐托陀瓦万旺威韦维魏温文翁沃乌伍西希锡夏谢辛欣休逊雅亚扬耶伊依因英尤约泽扎詹兹佐]{2,8}"
)
# Each side is cut down to consonants, with those that Chinese does not tell apart made one.
_ENGLISH_SOUNDS = (
    ("ph", "f"),
    ("ch(?=r)|ck|c(?![eiyh])|q", "k"),
    ("x", "ks"),
    ("[cs]h|j|g(?=e)|[cz]", "s"),
    ("(?<=[^aeiou])h|h$|(?<=[aeiou])[wr](?![aeiouy])|(?<=n)g", ""),
    ("m(?=[bp])", "n"),
)
_PINYIN_SOUNDS = ("^er$", "l"), ("ng$", "n"), ("^[zcs]h|^[jqxzc]", "s")
_MERGED = str.maketrans("rbdgvw", "lptkff", "aeiouy")


def matched(pair: Pair) -> list[Pair]:
    zh, en = pair
    spellings: dict[str, str] = {}
    names = []
    for match in _CAPITALIZED.finditer(en):
        spellings = spellings or _spellings(zh)
        for name in dict.fromkeys([match[0], *match[0].split()]):
            chinese = spellings.get(name.lower().replace(" ", "")) if len(name) > 4 else None
            if chinese := chinese or (None if " " in name else _by_sound(name, zh)):
                names.append((chinese, name))
    return names


@cache
def _pinyin(character: str) -> str:
    return lazy_pinyin(character)[0]


def _spellings(text: str) -> dict[str, str]:
    """Every run of two or three characters, by its pinyin."""
    runs = (match[1] for size in (2, 3) for match in re.finditer(f"(?=([{HAN}]{{{size}}}))", text))
    return {"".join(map(_pinyin, run)): run for run in runs}


def _by_sound(name: str, text: str) -> str | None:
    wanted = _consonants(name.lower(), _ENGLISH_SOUNDS)
    options = []
    for run in _TRANSCRIBED.findall(text) if len(wanted) > 1 else ():
        heard = "".join(_consonants(_pinyin(character), _PINYIN_SOUNDS) for character in run)
        options.append((Indel.normalized_similarity(wanted, heard), run))
    likeness, run = max(options, default=(0, ""))
    return run if likeness >= MIN_LIKENESS else None


@cache
def _consonants(word: str, sounds: tuple[tuple[str, str], ...]) -> str:
    for pattern, sound in sounds:
        word = re.sub(pattern, sound, word)
    return re.sub(r"(.)\1", r"\1", word).translate(_MERGED)
