"""Derives assets/names/ from two bilingual word lists and jieba's dictionary.

python -m asset_builders.name_lists lex_names.tsv.xz lex_cedict.tsv.xz
"""

import lzma
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from pypinyin import lazy_pinyin

from workstation.base import paths
from workstation.text import languages
from workstation.translation.rare_items import surnames

Pair = tuple[str, str]
_WORD = "[A-Z][a-zà-ž]+(?:[A-Z][a-z]+)?"
_PERSON = re.compile(
    rf"(?:Sir )?((?:{_WORD}[ '-]){{0,3}}(?:{_WORD}|(?<=-)[a-z]+)) , (?!.*\b(?:city"
    r"|county|town|district|novel by|by|company|of the same)\b).*"
    r"(?:ist|ian|poet|writer|author|president|minister|actor|actress|singer|general|leader|philosopher|composer"
    r"|painter|player|director|diplomat|official|founder|entrepreneur|chancellor|scholar|astronomer|inventor|star)\b"
)
_ASIAN = re.compile(" , .*(?:Hong Kong|Taiwan|Canto|Korean|Japanese|Singapore)")
_NAME_READINGS = {"长": "chang", "茜": "qian", "柏": "bai", "朝": "chao", "曾": "zeng", "地": "di", "都": "du"}
_ALSO_WORDS = {"Will", "May", "Can", "April", "June", "August", "San", "Santa", "Saint", "Van", "Von", "Los", "Del"}
_ALSO_WORDS |= {"Christian", "Costa", "German", "Roman", "Norman", "Dean", "Earl", "Prince", "King", "Major"}


def _pairs(path: Path) -> list[Pair]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return [(zh, en) for zh, _, en in (line.rstrip("\n").partition("\t") for line in file)]


def _syllables(name: str) -> list[str]:
    return [_NAME_READINGS.get(one) or lazy_pinyin(one, v_to_u=True)[0] for one in name]


def _is_chinese(zh: str, en: str) -> bool:
    surname, given = surnames.split(zh)
    is_shaped = (surname in surnames.SINGLE or surname in surnames.COMPOUND) and 0 < len(given) < 3
    return is_shaped and surnames.spelled(zh, _syllables(zh)) == en


def _majority(counts: Counter[str]) -> str:
    best, count = counts.most_common(1)[0]
    return best if 3 * count >= 2 * counts.total() else ""


def build(titles: list[Pair], dictionary: list[Pair], folder: Path) -> None:
    with languages.jieba().get_dict_file() as file:
        tags = {word: tag for word, _, tag in map(str.split, file.read().decode().splitlines())}
    people = [(zh, match[1]) for zh, en in dictionary if (match := _PERSON.match(en))]
    known = set(people)
    ordinary = {zh for zh, en in dictionary if not re.match("[A-Z]", en)}
    not_people = {zh for zh, en in dictionary if not _PERSON.match(en)} - {zh for zh, _ in people}
    english = {word.capitalize() for _, en in dictionary for word in re.findall(r"\b[a-z]+\b", en)}
    full = {
        (zh, en)
        for zh, en in titles + people
        if re.fullmatch(rf"[{languages.HAN}]+(?:·[{languages.HAN}]+)+", zh)
        and re.fullmatch(rf"{_WORD}(?: {_WORD}){{{zh.count('·')}}}", en)
    }
    parts = Counter(pair for zh, en in full for pair in zip(zh.split("·"), en.split(), strict=True))
    foreign = Counter(character for zh, _ in parts for character in zh)
    chinese = {(zh, en) for zh, en in titles + people if _is_chinese(zh, en) and zh not in ordinary}
    asian = {(zh, en.partition(" , ")[0]) for zh, en in dictionary if _ASIAN.search(en)} & known
    chinese |= {(zh, en) for zh, en in asian if " " in en and len(zh) > 2 and zh not in not_people}
    for zh, en in known - chinese - asian:
        if "·" not in zh and len(zh) > 1 and all(foreign[character] > 2 for character in zh):
            parts[zh, en.split()[-1]] += 2
    spelled = {zh for zh, _ in parts}
    parts.update(2 * [(zh, en) for zh, en in dictionary if zh in spelled and re.fullmatch(_WORD, en)])
    to_en: defaultdict[str, Counter[str]] = defaultdict(Counter)
    to_zh: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (zh, en), count in parts.items():
        to_en[zh][en] = count
        if zh in tags:  # the others are mostly Cantonese or rare spellings
            to_zh[en][zh] = count
    elsewhere = {en.partition(",")[0] for zh, en in titles + dictionary if (zh, en.partition(",")[0]) not in parts}
    listed = set(dictionary)
    # Each pair's uses: z from Chinese, e from English, w from English unless it may be the ordinary word.
    rows: defaultdict[Pair, str] = defaultdict(str)
    for zh, counts in to_en.items():
        en = _majority(counts)
        is_common = len(zh) > 3 or counts.total() > 1 or (zh, en) in listed
        if en and len(zh) > 1 and is_common and zh not in ordinary and (zh not in not_people or (zh, en) in listed):
            rows[zh, en] += "z" if tags.get(zh) != "ns" or zh not in not_people else ""
    for en, counts in to_zh.items():
        zh = _majority(counts)
        if len(zh) > 1 and len(en) > 2 and en not in _ALSO_WORDS and (counts.total() > 1 or (zh, en) in listed):
            is_plain = en not in english and (en not in elsewhere or counts.total() > 9)
            rows[zh, en] += "e" if is_plain else "w"
    for zh, en in full:
        pairs = list(zip(zh.split("·"), en.split(), strict=True))
        if max(parts[pair] for pair in pairs[1:]) > 1 or (zh, en) in known:  # a name that others share, or a famous one
            rows[zh, en] += "z" if any("z" not in rows.get(pair, "") for pair in pairs) else ""
            rows[zh, en] += "e" if any("e" not in rows.get(pair, "") for pair in pairs) else ""
    spellings = Counter(en for _, en in chinese)
    for zh, en in chinese - {(zh, en) for zh, en in chinese if zh in to_en}:
        rows[zh, en] += "ze" if spellings[en] == 1 and len(zh) > 2 else "z"
    _write(folder / "people.tsv", [(*pair, uses) for pair, uses in rows.items() if uses])

    named = [word for word, tag in tags.items() if tag in ("nr", "nrfg") and word[0] in surnames.SINGLE]
    names = [word for word in named if len(word) == 3 and word not in not_people and word[0] in surnames.SINGLE[:100]]
    names = [name for name in names if sum(foreign[character] > 40 for character in name) < 2]
    first = Counter(word[0] for word in named if len(word) == 3 and word not in not_people)
    given = Counter(character for name in names + 3 * [zh for zh, _ in chinese] for character in name[1:])
    characters = {c for c in (*given, *foreign, *surnames.SINGLE) if given[c] + foreign[c] > 1} | {
        *surnames.SINGLE,
        *surnames.GIVEN,
    }
    _write(folder / "characters.tsv", [(c, _syllables(c)[0], first[c], given[c], foreign[c]) for c in characters])
    words = {word for word in named if len(word) < 4 and word in not_people and word[:2] not in surnames.COMPOUND} - {
        zh for zh, _ in rows
    }
    _write(folder / "words.txt", [(word,) for word in words])


def _write(path: Path, rows: list[tuple[object, ...]]) -> None:
    path.write_text("".join(sorted("\t".join(map(str, row)) + "\n" for row in rows)), "utf-8", newline="\n")


if __name__ == "__main__":
    build(_pairs(Path(sys.argv[1])), _pairs(Path(sys.argv[2])), paths.assets() / "names")
