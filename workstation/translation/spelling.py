"""Finds a glossary term in a translation, and corrects its spelling there."""

import functools
import re
import unicodedata

from rapidfuzz.distance import Prefix

from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms
from workstation.text.languages import Direction
from workstation.translation.rare_items.item import overlaps

Span = tuple[int, int]
_WORD = re.compile(r"[^\W_]+")
_PLURALS = (("(?<=[^aeiou])y", "ies"), ("(?<=s)is", "es"), ("(?<=[sxz])|(?<=[cs]h)", "es"), ("", "s"))
_VOWEL_SOUND = re.compile(
    r"[AEFHILMNORSX](?:[A-Z]{0,2}|[^aeiouAEIOU\W]+)\b|m[A-Z]|8|1[18](?:,|\b)|(?i:hour|honest|honou?r|heir)"
    r"|(?!U[A-Z]*\b|(?i:eu|uni[^mn]|u[bcfkrstv][aeiou]|ukr|once|one\b))(?i:[aeiou])"
)


def places(term: str, text: str, language: str) -> list[Span]:
    """Where the term is in any case, width or spacing, and in English in any inflection."""
    spans = [match.span() for match in _literal(term).finditer(text)]
    if language == "en":
        inflected = _english(term).find(text, Direction("en", "zh"), "cues")
        spans += [(m.start, m.end) for m in inflected if not overlaps((m.start, m.end), spans)]
    return sorted(spans)


def respelled(term: str, occurrence: str) -> str:
    """An occurrence of the term, rewritten in the term's own spelling but keeping its inflection."""
    words, written = _WORD.findall(term), _WORD.findall(occurrence)
    if len(words) != len(written) or _literal(term).fullmatch(occurrence):
        return term
    forms = iter(written)

    def inflected(word: re.Match[str]) -> str:
        form = next(forms)
        if _bare(form) == _bare(word[0]):
            return word[0]
        shared = Prefix.similarity(_bare(word[0]), _bare(form))
        return word[0][:shared] + form[shared:].lower()

    return _WORD.sub(inflected, term)


def plural(term: str) -> str:
    """Make the head noun plural: `letters of credit`. A term that already looks plural is unchanged."""
    head, of, rest = term.partition(" of ")
    if not re.search("[A-Za-z]$", head) or re.search("[^siu]s$", head):
        return term
    ending, new = next(rule for rule in _PLURALS if re.search(f"(?:{rule[0]})$", head))
    return re.sub(f"(?:{ending})$", new, head, count=1) + of + rest


def article(words: str) -> str:
    return "an" if _VOWEL_SOUND.match(words) else "a"


@functools.lru_cache(4096)
def _english(term: str) -> Terms:
    return Terms([Entry(en=term)])


@functools.lru_cache(4096)
def _literal(term: str) -> re.Pattern[str]:
    characters = [re.escape(c) if c.isalnum() else _either_width(c) for c in term if not c.isspace()]
    body = " ?".join(characters) if not term.isascii() else r"\ ".join(map(re.escape, term.split()))
    opening, closing = ("[A-Za-z0-9]" if end.isascii() and end.isalnum() else "(?!)" for end in (term[0], term[-1]))
    case = "" if term.isupper() and len(term) <= 4 and term.isascii() else "(?i)"  # WHO is not who
    return re.compile(f"{case}(?<!{opening}){body}(?!{closing})")


def _either_width(mark: str) -> str:
    narrow = unicodedata.normalize("NFKC", mark)[0]
    return f"[{re.escape(mark + narrow)}{chr(ord(narrow) + 0xFEE0) if narrow.isascii() else ''}]"


def _bare(word: str) -> str:
    return unicodedata.normalize("NFKD", word).encode("ascii", "ignore").decode().lower() or word
