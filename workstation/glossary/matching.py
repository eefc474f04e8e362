"""Finds a glossary's terms in a text: the longest first, on word boundaries, and with English inflections."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

import ahocorasick

from workstation.glossary.entry import LANGUAGES, Entry, Use
from workstation.text import languages
from workstation.text.languages import Direction

Inflection = Literal["", "plural", "past", "participle"]
SURE_LENGTH = 4  # a match of this many Chinese characters needs no check of word boundaries
LONGEST_HOMOGRAPH = 7  # letters; longer names are seldom ordinary words too
TERM_COUNT = 5000  # a term is taken to be at least as common as a word that jieba's corpus has this often
_WORD = re.compile(r"(?:[A-Z]\.){2,}|[^\W_]+(?:[.&][^\W_]+)*[+#]*")
_JOINER = re.compile(r"(?:['’]s?)?[\s\-‐‑–/·]*")
_IGNORED = frozenset(" ·•・‧-‐‑–")
_ENDINGS: tuple[tuple[str, str, Inflection], ...] = (
    ("s", "", "plural"),
    ("(?<=[sxzho])es", "", "plural"),
    ("ies", "y", "plural"),
    ("ves", "f", "plural"),
    ("ves", "fe", "plural"),
    ("(?<=..[sx])es", "is", "plural"),
    ("(?<=[dtr])ices", "ex", "plural"),
    ("(?<=[dtr])ices", "ix", "plural"),
    ("(?<=....)a", "um", "plural"),
    ("(?<=criteri)a|(?<=nomen)a|(?<=chondri)a", "on", "plural"),
    ("(?<=....)i", "us", "plural"),
    ("(?<=...)ae", "a", "plural"),
    ("men", "man", "plural"),
    ("children", "child", "plural"),
    ("(?<=...e)d", "", "past"),
    ("(?<=....)ed", "", "past"),
    ("ied", "y", "past"),
    (r"(?<=..([bdglmnprt]))\1ed", "", "past"),
    ("(?<=....)ing", "", "participle"),
    ("(?<=...)ing", "e", "participle"),
    (r"(?<=..([bdglmnprt]))\1ing", "", "participle"),
)
_ENDING_PATTERNS = [(re.compile(f"(?:{ending})$"), base, kind) for ending, base, kind in _ENDINGS]
# These only look inflected: each has a meaning of its own.
_NOT_INFLECTED = re.compile(
    r"\w*ss|.{,3}|news|means|goods|aids|arms|customs|futures|securities|damages|earnings|proceeds|premises|minutes"
    r"|economics|politics|physics|series|species|media|data|this|does|interesting|interested|accounting|marketing"
    r"|meeting|building|evening|during|engineering|housing|training|united|leading|boring|willing|reading|bearing"
)


class Match(NamedTuple):
    start: int
    end: int
    entry: Entry
    rendering: str  # in the target language; empty for a term of a one-language list
    inflection: Inflection = ""  # of the English that was found


class _Spelling(NamedTuple):
    text: str
    entry: Entry


class Terms:
    """If two entries have the same term, the earlier wins. A preferred term wins over another entry's alias."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = list(entries)

    def __bool__(self) -> bool:
        return bool(self.entries)

    def find(self, text: str, direction: Direction, use: Use) -> list[Match]:
        """The matches in order, without overlaps. With the use "translation", only those that have a rendering."""
        if not self.entries or direction.source not in LANGUAGES:
            return []
        matches = []
        for start, end, spellings, inflection in (self._chinese if direction.source == "zh" else self._english)(text):
            for _, entry in spellings:
                rendering = rendering_of(entry, direction)
                if applies(entry, direction, use) and (rendering or use != "translation"):
                    matches.append(Match(start, end, entry, rendering, inflection))
                    break
        kept: list[Match] = []
        for match in sorted(matches, key=lambda match: (match.start - match.end, bool(match.inflection), match.start)):
            if all(match.end <= other.start or other.end <= match.start for other in kept):
                kept.append(match)
        return sorted(kept, key=lambda match: match.start)

    def prepare(self, language: str) -> None:
        """Build the index now, so that the first search is not slow."""
        self.find("一", Direction(language, languages.other(language)), "cues")

    def _spellings(self, language: str) -> Iterator[_Spelling]:
        """Every spelling to look for. In Chinese these include the English terms, since speakers mix them in."""
        for code in ("zh", "en") if language == "zh" else ("en",):
            yield from (_Spelling(term, entry) for entry in self.entries if (term := entry.term(code)))
            yield from (_Spelling(alias, entry) for entry in self.entries for alias in entry.aliases(code))
        if language == "en":
            yield from (_Spelling(entry.zh, entry) for entry in self.entries if entry.zh and entry.zh.isascii())

    @cached_property
    def _automaton(self) -> Any:
        spellings = list(self._spellings("zh"))
        folded = _folded("\0".join(spelling.text.replace("\0", "") for spelling in spellings))
        keys = folded.translate(dict.fromkeys(map(ord, _IGNORED))).split("\0")
        grouped: dict[str, list[_Spelling]] = {}
        for key, spelling in zip(keys, spellings, strict=False):
            grouped.setdefault(key, []).append(spelling)
        automaton = ahocorasick.Automaton()
        for key, group in grouped.items():
            automaton.add_word(key, (len(key), group))
        automaton.make_automaton()
        return automaton

    def _chinese(self, text: str) -> Iterator[tuple[int, int, list[_Spelling], Inflection]]:
        folded = _folded(text)
        offsets = [i for i, character in enumerate(folded) if character not in _IGNORED]
        stripped = "".join(folded[i] for i in offsets)
        if not len(self._automaton):
            return
        for last, (length, spellings) in self._automaton.iter(stripped):
            start, end = offsets[last - length + 1], offsets[last] + 1
            if any(_is_inside_latin_word(folded, edge) for edge in (start, end)):
                continue
            if length >= SURE_LENGTH or folded[start:end].isascii() or is_chinese_word(folded, start, end):
                yield start, end, [s for s in spellings if self._case_fits(s.text, text[start:end])], ""

    @cached_property
    def _trie(self) -> dict[str, Any]:
        """A trie with one level for each word. The key "" holds the spellings that end at a node."""
        root: dict[str, Any] = {}
        for spelling in self._spellings("en"):
            node = root
            for word in _words(spelling.text):
                node = node.setdefault(_plain(word[0]), {})
            if node is not root:
                node.setdefault("", []).append(spelling)
        return root

    def _english(self, text: str) -> Iterator[tuple[int, int, list[_Spelling], Inflection]]:
        words = _words(text)
        for first, opening in enumerate(words):
            nodes: list[tuple[dict[str, Any], Inflection]] = [(self._trie, "")]
            for word in words[first:]:
                nodes = [
                    (node[base], kind or inflected)
                    for node, inflected in nodes
                    for base, kind in _base_forms(word[0])
                    if base in node and not (kind and inflected)
                ]
                if not nodes:
                    break
                said = text[opening.start() : word.end()]
                for node, inflected in nodes:
                    fitting = [
                        s for s in node.get("", ()) if self._case_fits(s.text, said) and _marks_fit(s.text, said)
                    ]
                    yield opening.start(), word.end(), fitting, inflected

    @cached_property
    def _capitals_mean_names(self) -> bool:
        """False for a list that capitalizes most of its terms."""
        terms = [entry.en for entry in self.entries if entry.en[1:].islower()]
        return 2 * sum(term.islower() for term in terms) >= len(terms)

    def _case_fits(self, term: str, said: str) -> bool:
        """WHO is not who, and Apple is not an apple."""
        if not (term.isascii() and term.isalpha()):
            return True
        if term.isupper() and len(term) <= 4:
            return said[: len(term)].isupper() or "." in said or (len(term) == 4 and said[0].isupper())
        return not (term.istitle() and len(term) <= LONGEST_HOMOGRAPH and said.islower() and self._capitals_mean_names)


def applies(entry: Entry, direction: Direction, use: Use) -> bool:
    return use in entry.uses and entry.direction in ("", str(direction))


def rendering_of(entry: Entry, direction: Direction) -> str:
    if entry.keep:
        return entry.term(direction.source) or entry.term(direction.target)
    return entry.term(direction.target)


def is_chinese_word(text: str, start: int, end: int) -> bool:
    """Whether these characters read as one word here: 和服 does not in 产品和服务, nor 中国 in 发展中国家."""
    segmenter = languages.jieba().dt
    left, term, right = text[max(0, start - 5) : start], text[start:end], text[end : end + 5]

    def log_probability(part: str) -> float:
        route: dict[int, tuple[float, int]] = {}
        segmenter.calc(part, segmenter.get_DAG(part), route)
        return route[0][0]

    as_one_word = math.log(max(segmenter.FREQ.get(term, 0), TERM_COUNT) / segmenter.total)
    if log_probability(left) + as_one_word + log_probability(right) >= log_probability(left + term + right) - 1e-9:
        return True
    for word, first, last in segmenter.tokenize(left + term + right, HMM=False):
        if first <= len(left) and len(left + term) <= last:  # part of a compound, as 肝炎 is of 肝炎病毒
            rests = word[: len(left) - first], word[len(left + term) - first :]
            return all((len(r) > 1 and segmenter.FREQ.get(r)) or r in "率性化者期" for r in rests if r)
    return False


def _folded(text: str) -> str:
    """`text` in lower case, half width and Simplified script. Offsets do not change."""
    table = {ord(old): new for old in set(text) if len(new := unicodedata.normalize("NFKC", old).lower()) == 1}
    text = text.translate(table)
    simplified = languages.in_script(text.replace("\0", "\x01"), "zh", "simplified").replace("\x01", "\0")
    return simplified if len(simplified) == len(text) else text


def _is_inside_latin_word(text: str, offset: int) -> bool:
    pair = text[max(0, offset - 1) : offset + 1]
    return len(pair) == 2 and pair.isascii() and pair.isalnum()


def _words(text: str) -> list[re.Match[str]]:
    """The words of `text`, without the s of a possessive."""
    return [w for w in _WORD.finditer(text) if w[0] != "s" or text[max(0, w.start() - 1) : w.start()] not in ("'", "’")]


def _marks_fit(term: str, said: str) -> bool:
    """A match may span a comma or a full stop only if the term has one too."""
    gaps = [len([gap for gap in _WORD.split(text)[1:-1] if not _JOINER.fullmatch(gap)]) for text in (said, term)]
    return gaps[0] <= gaps[1]


def _plain(word: str) -> str:
    if not word.isascii():
        word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    return (word.replace(".", "") if word.endswith(".") else word).lower()


@lru_cache(1 << 14)
def _base_forms(word: str) -> list[tuple[str, Inflection]]:
    plain = _plain(word)
    forms: list[tuple[str, Inflection]] = [(plain, "")]
    if re.fullmatch("[A-Z]{2,}s", word):
        return [*forms, (plain[:-1], "plural")]
    if not _NOT_INFLECTED.fullmatch(plain):
        forms += [(plain[: end.start()] + base, kind) for p, base, kind in _ENDING_PATTERNS if (end := p.search(plain))]
    return forms
