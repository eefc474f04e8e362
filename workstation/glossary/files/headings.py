"""Recognizes the role of a column from its heading, in either language."""

import functools
import re
import unicodedata
from collections.abc import Sequence

from workstation.glossary import cells

MAX_TITLE_ROWS = 30
SKIP = "skip"
ROLES = (*cells.HEADINGS, SKIP)
SIDES = ("source", "target", "term")  # headings of term columns that do not name a language
_WORDS = {  # a heading may contain only these words; it gets the first role that one of them belongs to
    "sounds_like": "sounds? ?like|misheard|[谐諧]音|近音|易错|误识别?",
    "do_not_translate": "do ?not ?translate|don'?t translate|dnt|keep|不翻?[译譯]|保留原文",
    "forbidden": "forbidden|banned|deprecated|do not use|avoid|禁用|禁止|[错錯][误誤]|勿用",
    "direction": "direction|方向",
    "uses": "uses|用途",
    "pronunciation": "pronunciation|[发發读讀]音",
    "note": "notes?|comments?|remarks?|descriptions?|definitions?|explanations?|context|examples?|usage|[备備][注註]"
    "|[注註][释釋]|[说說]明|定[义義]|解[释釋]|例句|[语語]境|描述",
    SKIP: "#|no|nr|num|number|id|index|s ?/ ?n|[序编編][号號]|pos|part of speech|[词詞]性|pinyin|拼音|音[标標]"
    "|lang(?:uage)? code|(?:source|target|src|tgt) (?:lang(?:uage)?|locale)$|domain|category|subject|field|topic"
    "|[领領]域|[类類][别別型]|分[类類]"
    "|status|date|author|page|reference|日期|[页頁][码碼]|[来來]源|出[处處]|[状狀][态態]|french|german|spanish|russian"
    "|japanese|korean|arabic|portuguese|italian|fr|de|es|ru|ja|ko|ar|pt|[法德俄日韩韓][文语語]|(?:西班牙|阿拉伯|葡萄牙)[文语語]",
    "aliases": "alias(?:es)?|synonyms?|abbreviations?|abbr|acronyms?|variants?|short form|[缩縮][写寫略]|[简簡][称稱]"
    "|[别別又][名称稱]|同[义義]",
    "zh": "zh|zho|chi|chs|cht|cn|chn|chinese|mandarin|中文?|[汉漢华華][语語文]?|[简簡繁][体體]",
    "en": "en|eng|english|英[文语語]?",
    "source": "source|src|original|原[文词詞语語]|源",
    "target": "target|tgt|translations?|translated|equivalent|meaning"
    "|[译譯][文名法词詞语語]?|翻[译譯]|目[标標的]|[释釋][义義]",
    "term": "terms?|terminology|words?|hot ?words?|key ?words?|glossary|vocabulary|phrases?"
    "|[术術][语語]|[词詞][汇彙条條语語]|[单單热熱名][词詞]|关键词",
    "": "names?|text|string|sentence|segment|full|preferred|simplified|traditional|hans|hant|tw|hk|us|gb|uk|prc|list|in"
    "|language|version|united states|china"
    "|名[称稱]?|全[称稱]|[对對][应應照]|[标標][准準]|表[达達述]?|[语語]言?|[词詞]|[内內]容|句子",
}
_PATTERNS = {role: re.compile(f"(?<![a-z])(?:{words})(?![a-z])") for role, words in _WORDS.items()}
_names_a_side = re.compile("|".join(_WORDS[role] for role in ("zh", "en", *SIDES))).match


def repeats(zh: str, en: str) -> bool:
    """Whether a row among the terms repeats the headings, as at the top of each page."""
    return bool(_names_a_side(zh.lower())) and set(roles([zh, en])) in ({"zh", "en"}, {"source", "target"})


def roles(row: Sequence[str]) -> list[str]:
    """The role of each cell, or an empty string for a cell that is not a known heading."""
    return [_role(cell) if 0 < len(cell) < 60 else "" for cell in row]


def name_both_terms(row_roles: Sequence[str]) -> bool:
    return len({"zh", "en", *SIDES}.intersection(row_roles)) > 1


@functools.lru_cache(4096)
def _role(cell: str) -> str:
    text = re.sub("(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", cells.line(cell))).lower()
    text = re.sub(r"[_\-\s]+", " ", text).strip()
    matched = []
    for role, pattern in _PATTERNS.items():
        text, count = pattern.subn(" ", text)
        if count and role:
            matched.append(role)
    if not matched or re.search(r"\w", re.sub(r"\(.*\)|\b\d\b", "", text)):
        return ""
    if matched[0] == "aliases" and matched[1:2] in (["zh"], ["en"]):
        return f"{matched[1]}_aliases"
    return "" if {"zh", "en"} <= set(matched) else matched[0]
