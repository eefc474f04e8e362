"""Detects the role of each column of a table, from its headings if it has any and otherwise from its content."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import median

from workstation.base.messages import tr, translatable
from workstation.glossary.cells import has_han
from workstation.glossary.entry import LANGUAGES
from workstation.glossary.files import headings
from workstation.glossary.files.headings import SIDES, SKIP
from workstation.glossary.files.table import MAX_COLUMNS, Table
from workstation.text import languages

SAMPLE_ROWS = 400
LONG_TERM = {"zh": 8, "en": 30}  # characters
_SAME_LANGUAGE = translatable("Columns {first} and {second} both look {language}.")
_AMBIGUOUS = translatable("Columns {first} and {second} could both hold the {language} terms.")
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
    doubt: str = ""  # if set, why a person must confirm the roles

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
        prefixes = Counter(match[1] for text in texts if (match := _is_numbering(text[:40])))  # T001, T002
        self.is_numbering = max(prefixes.values(), default=0) >= 0.8 * len(texts)
        self.is_words = not self.is_numbering and not all(map(_is_code, texts))
        self.is_foreign = sum(bool(_is_foreign(text)) for text in texts) > 0.15 * count
        self.is_foreign |= sum(bool(_is_pinyin(text)) for text in texts) > 0.8 * count


def layout(table: Table) -> Layout:
    if table.is_termbase:
        return Layout(list(table.rows[0]), 1, table.rows[0])
    heading_row = _heading_row(table.rows)
    start = _first_data_row(table.rows) if heading_row is None else heading_row + 1
    body = [row for row in table.rows[start:] if any(row)]
    body = body[:: max(1, len(body) // SAMPLE_ROWS)]
    if 2 * len(several := [row for row in body if sum(map(bool, row)) > 1]) >= len(body):
        body = several  # without section titles
    titles = [] if heading_row is None else table.rows[heading_row]
    width = min(MAX_COLUMNS, max(map(len, table.rows), default=0))
    columns = [_Column([row[c].strip() for row in body if c < len(row) and row[c].strip()]) for c in range(width)]
    if sum(column.is_words for column in columns) > 1 and (top := max(columns, key=lambda c: c.chinese)).chinese:
        top.language = "zh"  # even if most of its terms are like 5G
    roles = _roles_from_headings(titles, columns)
    terms = [c for c, role in enumerate(roles) if role in LANGUAGES]
    if len(terms) == 2 and roles[terms[0]] == roles[terms[1]] and headings.roles(titles)[terms[0]] in SIDES:
        doubt = _doubt(_SAME_LANGUAGE, terms, roles[terms[0]])
        return Layout([role or SKIP for role in roles], start, titles, doubt)
    doubt = _guess_missing_roles(roles, columns, bool(titles))
    return Layout(roles, start, titles, table.doubt or doubt)


def _doubt(template: str, indexes: list[int], code: str) -> str:
    return tr(template, first=indexes[0] + 1, second=indexes[1] + 1, language=tr(languages.language(code).name))


def _roles_from_headings(titles: list[str], columns: list[_Column]) -> list[str]:
    """The roles that headings give. The content says which language "Source" or "Synonyms" is in."""
    roles = (headings.roles(titles) + [""] * len(columns))[: len(columns)]
    for c, (role, column) in enumerate(zip(list(roles), columns, strict=True)):
        if role in SIDES and {"zh", "en"} <= set(roles):
            roles[c] = "note" if role == "target" else SKIP  # as when "Source" is where the term was found
        elif role in (*SIDES, "aliases"):
            suffix = "_aliases" if role == "aliases" else ""
            roles[c] = column.language + suffix if column.filled else SKIP
    for c, column in enumerate(columns):  # flash cards call the translation a definition
        is_short = column.filled and column.length <= LONG_TERM[column.language]
        if roles[c] == "note" and _is_meaning(titles[c]) and column.language not in roles and is_short:
            roles[c] = column.language
    return roles


def _heading_row(rows: list[list[str]]) -> int | None:
    filled = [index for index, row in enumerate(rows[:1000]) if any(map(str.strip, row))][: headings.MAX_TITLE_ROWS]
    is_list = 2 * sum(sum(map(bool, rows[index])) > 1 for index in filled) < len(filled) or len(filled) == 1
    pairs = 0
    for order, index in enumerate(filled):
        texts = [cell for cell in rows[index] if cell.strip()]
        roles = [role for role in headings.roles(texts) if role]
        kinds = set(roles)
        if {"zh", "en"} <= kinds or (headings.name_both_terms(roles) and pairs < 3):
            return index
        names_a_term = not kinds.isdisjoint((*LANGUAGES, *SIDES))
        is_an_entry = len(texts) == 2 and _is_pair(texts) and "source" in kinds  # 来源, source
        if not pairs and names_a_term and not is_an_entry and (len(kinds) > 1 or roles == ["term", "term"]):
            return index
        heads_a_list = is_list and len(filled) > 1 and len(texts) == 1 and kinds & {"zh", "en", "term"}
        if heads_a_list and all(_is_title(" ".join(rows[above])) for above in filled[:order]):
            return index
        if not pairs and len(texts) > 2 and SKIP in kinds and _numbers_follow(rows, index):
            return index
        pairs += _is_pair(texts)
    return None


def _numbers_follow(rows: list[list[str]], index: int) -> bool:
    """Whether a row of unknown headings stands above numbered rows."""
    below = next((row for row in rows[index + 1 : index + 5] if any(row)), [""])
    return headings.roles(rows[index][:1]) == [SKIP] and below[0].strip().rstrip(".").isdecimal()


def _is_pair(row: list[str]) -> bool:
    texts = [cell for cell in row if cell.strip()]
    return any(map(has_han, texts)) and any(not has_han(text) and not _is_numbering(text[:40]) for text in texts)


def _first_data_row(rows: list[list[str]]) -> int:
    """In a table of several columns, the one-cell rows at the top are titles."""
    counts = [sum(bool(cell.strip()) for cell in row) for row in rows[:1000]]
    first = next((i for i, count in enumerate(counts) if count > 1), 0)
    if 2 * sum(count > 1 for count in counts) >= sum(map(bool, counts[first:])):
        return first + _is_a_heading(rows[first : first + 4]) if rows else 0
    top = next(i for i, count in enumerate(counts) if count)
    return top + 1 if sum(counts) > 1 and _is_title(" ".join(rows[top])) else 0


def _is_a_heading(rows: list[list[str]]) -> bool:
    """Whether the first row is distinct Latin words above Chinese terms. 5G and GDP do not count as words."""
    texts = [cell.strip() for cell in rows[0] if cell.strip()]
    are_words = all(re.search("[a-z]{3}", text) and not has_han(text) for text in texts)
    return are_words and len(set(texts)) == len(texts) > 1 and any(map(_is_pair, rows[1:]))


def _guess_missing_roles(roles: list[str], columns: list[_Column], has_headings: bool) -> str:
    """Gives a role to each column that has none. Returns a doubt, if there is one."""
    free = [c for c, role in enumerate(roles) if not role and columns[c].is_words]
    fullest = max((column.filled for column in columns if column.is_words), default=0)
    well_filled = [c for c in free if 2 * columns[c].filled > fullest]
    choices = {
        code: _likely_term_columns([c for c in well_filled if columns[c].language == code], columns)
        for code in LANGUAGES
        if code not in roles
    }
    for code, likely in choices.items():
        if likely:
            roles[likely[0]] = code
    last = max((c for c, role in enumerate(roles) if role in LANGUAGES), default=0)
    doubt = ""
    for code, likely in choices.items():  # a column of notes stands to the right of the terms
        if len(likely) < 2:
            continue
        first, second = columns[likely[0]], columns[likely[1]]
        is_alike = code == "en" and second.filled >= first.filled and 0.6 < second.length / first.length < 1.6
        if likely[1] < last or (is_alike and not has_headings) or all(len(f) > 1 for f in choices.values() if f):
            doubt = _doubt(_AMBIGUOUS, likely, code)
    if len(free) > 1 and not has_headings and "zh" not in roles and "en" in roles:
        doubt = doubt or tr("No column holds Chinese.")
    for c, role in enumerate(roles):
        is_note = c in free and c > last and not has_headings and not columns[c].is_foreign
        roles[c] = role or ("note" if is_note else SKIP)
    return doubt


def _likely_term_columns(indexes: list[int], columns: list[_Column]) -> list[int]:
    """Terms are not in a third language or pinyin, seldom repeat, and are shorter than definitions."""
    indexes = [c for c in indexes if not columns[c].is_foreign] or indexes
    indexes = [c for c in indexes if columns[c].variety > 0.7 * max(columns[other].variety for other in indexes)]
    longest = 2.5 * min((columns[c].length for c in indexes), default=0) + 2
    short = [c for c in indexes[:1] if columns[c].length <= LONG_TERM[columns[c].language]]
    return [c for c in indexes if columns[c].length <= longest or c in short]
