"""Which column of a table is which, from its headings if it has any and else from its content."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import median

from workstation.glossary import headings
from workstation.glossary.cells import has_han
from workstation.glossary.entry import LANGUAGES
from workstation.glossary.headings import SIDES, SKIP
from workstation.glossary.table import MOST_COLUMNS, Table

SAMPLE_ROWS = 400
LONG_TERM = {"zh": 8, "en": 30}  # characters
NAMES = {"zh": "Chinese", "en": "English"}
_is_numbering = re.compile(
    r"(?i)[\W_]*(no\.?\s*|[a-z]{1,4}[-_]?(?=\d\d))?[\d\W_]*|[一二三四五六七八九十]+[、.]"
).fullmatch
_is_meaning = re.compile("(?i)definition|explanation|定[义義]|解[释釋]").search
_is_title = re.compile(
    r"(?i)^\s*#\s|[术術][语語]表|[词詞][汇彙]?表|[热熱][词詞]|glossary|(?:word|term) ?list|hot ?words"
).search
_is_code = re.compile(
    r"(?i)(?:zh|en)(?:[-_]\w{2,4})?|(?:n|v|vt|vi|adj|adv)\.?|(?:proper )?noun|verb|adjective"
).fullmatch
_is_foreign = re.compile("[à-öø-ɏ\u0370-\u06ff\u3040-\u30ff\uac00-\ud7af]").search
_SYLLABLE = r"(?:[zcs]h|[b-df-hj-np-tw-z])(?:[iu]?a(?:ng|[nio])?|[iu]?e(?:ng|[nir])?|i?o(?:ng|u)?|[iu](?:ng|[niuo])?|v)"
_is_pinyin = re.compile(rf"(?i)(?:{_SYLLABLE}[1-5]?[ ']?){{2,12}}").fullmatch


@dataclass
class Layout:
    roles: list[str]  # one of `headings.ROLES` for each column
    start: int  # the first row after titles and headings
    headings: list[str]
    doubt: str = ""  # what makes this a guess that a person must confirm

    @property
    def is_bilingual(self) -> bool:
        return "zh" in self.roles and "en" in self.roles

    def __str__(self) -> str:
        return ",".join(self.roles)


class _Column:
    def __init__(self, texts: list[str]) -> None:
        count = max(1, len(texts))
        self.filled, self.length = len(texts), median(map(len, texts or [""]))
        self.variety = len({text.rstrip("0123456789") for text in texts}) / count
        self.chinese = sum(bool(has_han(text)) for text in texts) / count
        self.language = "zh" if self.chinese >= 0.3 else "en"
        prefixes = Counter(found[1] for text in texts if (found := _is_numbering(text[:40])))  # T001, T002
        self.is_numbering = max(prefixes.values(), default=0) >= 0.8 * len(texts)
        self.is_words = not self.is_numbering and not all(map(_is_code, texts))
        self.is_foreign = sum(bool(_is_foreign(text)) for text in texts) > 0.15 * count
        self.is_foreign |= sum(bool(_is_pinyin(text)) for text in texts) > 0.8 * count


def layout(table: Table) -> Layout:
    if table.is_termbase:
        return Layout(list(table.rows[0]), 1, table.rows[0])
    at = _heading_row(table.rows)
    start = _first_pair(table.rows) if at is None else at + 1
    body = [row for row in table.rows[start:] if any(row)]
    body = body[:: max(1, len(body) // SAMPLE_ROWS)]
    if 2 * len(several := [row for row in body if sum(map(bool, row)) > 1]) >= len(body):
        body = several  # without section titles
    named = [] if at is None else table.rows[at]
    width = min(MOST_COLUMNS, max(map(len, table.rows), default=0))
    columns = [_Column([row[c].strip() for row in body if c < len(row) and row[c].strip()]) for c in range(width)]
    if sum(column.is_words for column in columns) > 1 and (most := max(columns, key=lambda c: c.chinese)).chinese:
        most.language = "zh"  # however many of its terms are such as 5G
    roles = _named(named, columns)
    terms = [c for c, role in enumerate(roles) if role in LANGUAGES]
    if len(terms) == 2 and roles[terms[0]] == roles[terms[1]] and headings.roles(named)[terms[0]] in SIDES:
        doubt = f"Columns {terms[0] + 1} and {terms[1] + 1} both look {NAMES[roles[terms[0]]]}."
        return Layout([role or SKIP for role in roles], start, named, doubt)
    doubt = _fill_in(roles, columns, bool(named))
    return Layout(roles, start, named, table.doubt or doubt)


def _named(named: list[str], columns: list[_Column]) -> list[str]:
    """The roles that headings give. The content says which language "Source" or "Synonyms" is in."""
    roles = (headings.roles(named) + [""] * len(columns))[: len(columns)]
    for c, (role, column) in enumerate(zip(list(roles), columns, strict=True)):
        if role in SIDES and {"zh", "en"} <= set(roles):
            roles[c] = "note" if role == "target" else SKIP  # as when "Source" is where the term was found
        elif role in (*SIDES, "aliases"):
            roles[c] = column.language + "_aliases" * (role == "aliases") if column.filled else SKIP
    for c, column in enumerate(columns):  # flash cards call the translation a definition
        is_short = column.filled and column.length <= LONG_TERM[column.language]
        if roles[c] == "note" and _is_meaning(named[c]) and column.language not in roles and is_short:
            roles[c] = column.language
    return roles


def _heading_row(rows: list[list[str]]) -> int | None:
    filled = [at for at, row in enumerate(rows[:1000]) if any(map(str.strip, row))][: headings.MOST_TITLE_ROWS]
    is_list = 2 * sum(sum(map(bool, rows[at])) > 1 for at in filled) < len(filled) or len(filled) == 1
    pairs = 0
    for order, at in enumerate(filled):
        texts = [cell for cell in rows[at] if cell.strip()]
        roles = [role for role in headings.roles(texts) if role]
        kinds = set(roles)
        if {"zh", "en"} <= kinds or (headings.name_both_terms(roles) and pairs < 3):
            return at
        names_a_term = not kinds.isdisjoint((*LANGUAGES, *SIDES))
        is_an_entry = len(texts) == 2 and _is_pair(texts) and "source" in kinds  # 来源, source
        if not pairs and names_a_term and not is_an_entry and (len(kinds) > 1 or roles == ["term", "term"]):
            return at
        heads_a_list = is_list and len(filled) > 1 and len(texts) == 1 and kinds & {"zh", "en", "term"}
        if heads_a_list and all(_is_title(" ".join(rows[above])) for above in filled[:order]):
            return at
        if not pairs and len(texts) > 2 and SKIP in kinds and _numbers_follow(rows, at):
            return at
        pairs += _is_pair(texts)
    return None


def _numbers_follow(rows: list[list[str]], at: int) -> bool:
    """Whether a row of unknown headings stands above numbered rows."""
    below = next((row for row in rows[at + 1 : at + 5] if any(row)), [""])
    return headings.roles(rows[at][:1]) == [SKIP] and below[0].strip().rstrip(".").isdecimal()


def _is_pair(row: list[str]) -> bool:
    texts = [cell for cell in row if cell.strip()]
    return any(map(has_han, texts)) and any(not has_han(text) and not _is_numbering(text[:40]) for text in texts)


def _first_pair(rows: list[list[str]]) -> int:
    """Lone cells above a table of several columns are its titles."""
    counts = [sum(bool(cell.strip()) for cell in row) for row in rows[:1000]]
    first = next((at for at, count in enumerate(counts) if count > 1), 0)
    if 2 * sum(count > 1 for count in counts) >= sum(map(bool, counts[first:])):
        return first + _is_a_heading(rows[first : first + 4]) if rows else 0
    top = next(at for at, count in enumerate(counts) if count)
    return top + 1 if sum(counts) > 1 and _is_title(" ".join(rows[top])) else 0


def _is_a_heading(rows: list[list[str]]) -> bool:
    """Whether the first row is all different words in Latin letters, above Chinese. 5G and GDP could be terms."""
    texts = [cell.strip() for cell in rows[0] if cell.strip()]
    are_words = all(re.search("[a-z]{3}", text) and not has_han(text) for text in texts)
    return are_words and len(set(texts)) == len(texts) > 1 and any(map(_is_pair, rows[1:]))


def _fill_in(roles: list[str], columns: list[_Column], has_headings: bool) -> str:
    """Gives a role to each column that has none. Returns a doubt, if there is one."""
    free = [c for c, role in enumerate(roles) if not role and columns[c].is_words]
    fullest = max((column.filled for column in columns if column.is_words), default=0)
    choices = {
        code: _likely([c for c in free if columns[c].language == code and 2 * columns[c].filled > fullest], columns)
        for code in LANGUAGES
        if code not in roles
    }
    for code, found in choices.items():
        if found:
            roles[found[0]] = code
    last = max((c for c, role in enumerate(roles) if role in LANGUAGES), default=0)
    doubt = ""
    for code, found in choices.items():  # a column of notes stands to the right of the terms
        if len(found) < 2:
            continue
        first, second = columns[found[0]], columns[found[1]]
        is_alike = code == "en" and second.filled >= first.filled and 0.6 < second.length / first.length < 1.6
        if found[1] < last or (is_alike and not has_headings) or all(len(f) > 1 for f in choices.values() if f):
            doubt = f"Columns {found[0] + 1} and {found[1] + 1} could both hold the {NAMES[code]} terms."
    if len(free) > 1 and not has_headings and "zh" not in roles and "en" in roles:
        doubt = doubt or "No column holds Chinese."
    for c, role in enumerate(roles):
        is_note = c in free and c > last and not has_headings and not columns[c].is_foreign
        roles[c] = role or ("note" if is_note else SKIP)
    return doubt


def _likely(found: list[int], columns: list[_Column]) -> list[int]:
    """Terms are in the language itself, seldom repeat, and are shorter than definitions."""
    found = [c for c in found if not columns[c].is_foreign] or found
    found = [c for c in found if columns[c].variety > 0.7 * max(columns[other].variety for other in found)]
    return [
        c
        for c in found
        if columns[c].length <= 2.5 * min(columns[other].length for other in found) + 2
        or (c == found[0] and columns[c].length <= LONG_TERM[columns[c].language])
    ]
