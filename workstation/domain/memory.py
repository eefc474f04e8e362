"""The translation memory.

A stored translation is reused only where the two sources differ in nothing but the harmless ways listed here. Numbers,
names, negation and direction are not among them, and nor is any other word of substance. A source that is merely
close only guides the re-ranker.
"""

import re
import unicodedata
from collections.abc import Iterable

from rapidfuzz import fuzz, process

from workstation.domain.store import Pair, oriented
from workstation.text import languages
from workstation.text.languages import Direction

CLOSE = 60  # of 100, by edit distance
MAX_SEARCHED = 20_000  # the latest pairs, so that a search takes milliseconds
_SYNONYMS = {
    "zh": "你 您|你们 您们|和 与 及 以及|或 或者|但 但是|已 已经|将 将会|如果 假如 倘若|现在 目前 当前|很 非常"
    "|因此 所以|大约 约|应 应该 应当|是否 是不是|谢谢 感谢|大家 各位",
    "en": "about approximately|although though|everyone everybody|okay ok OK|begin start|also additionally",
}
_SAME_AS = {
    code: {word: group.split()[0] for group in groups.split("|") for word in group.split()}
    for code, groups in _SYNONYMS.items()
}
_FILLERS = {"zh": {"的", "啊", "呀", "嗯", "呃", "请"}, "en": {"the", "please", "um", "uh"}}
_SPELLED_OUT = (
    (r"\b([Cc])an(?:'t|not)\b", r"\1an not"),
    (r"\b([Ww])on't\b", r"\1ill not"),
    (r"n't\b", " not"),
    (r"'re\b", " are"),
    (r"'m\b", " am"),
    (r"'ve\b", " have"),
    (r"'ll\b", " will"),
    (r"\b([Ii]t|[Tt]hat|[Tt]here|[Ww]hat)'s\b", r"\1 is"),
)
_OPENER = re.compile(r"^(?:(?:[Ww]ell|[Ss]o|[Oo]kay|OK|那么|那个),|And\b|and\b)\s*(?=\w)")
_QUESTION = re.compile(
    r"[吗呢]\W*$|^(?i:do|does|did|is|are|was|were|can|could|will|would|what|when|where|who|why|how)\b"
)
# A comma counts after a negation (不，去 is not 不去) and between numbers.
_IGNORED_MARK = re.compile(
    r"(?<![不没别否有是\d一二三四五六七八九十])(?<!\b[Nn]o)(?<!\bnot)[,;:](?!\d)|[\"“”‘。]|(?<=[a-z])-(?=[a-z])"
)
_NOT_IN_COARSE_KEY = {
    "zh": re.compile(rf"[\W{''.join([*_SAME_AS['zh'], *_FILLERS['zh']])}那么个]+"),
    "en": re.compile(
        rf"\b(?:{'|'.join([*_SAME_AS['en'], *_FILLERS['en']])}|well|so|and|can't|cannot|can|won't|will)\b"
        r"|\b(?:not|are|am|is|have)\b|n't\b|'(?:re|m|ve|ll|s)\b|\W"
    ),
}
_SEVERAL_SENTENCES = re.compile(r"[。？！].|[.?!] ")


def key(text: str, code: str) -> str:
    """A normal form: two sources with the same key mean the same."""
    text = unicodedata.normalize("NFKC", languages.in_script(text, code, "simplified")).replace("’", "'").strip()
    text = _OPENER.sub("", text)
    is_question = text.endswith("?") or bool(_QUESTION.search(text))
    text = _IGNORED_MARK.sub(languages.language(code).space, text.rstrip(".?!,;:。 "))
    if code == "zh":
        words = list(languages.jieba().cut("".join(re.split(r"(?<!\d) +| +(?!\d)", text)), HMM=False))
    else:
        for pattern, full in _SPELLED_OUT if "'" in text or "annot" in text else ():
            text = re.sub(pattern, full, text)
        words = text.split()
        if words and (words[0][1:].islower() or words[0] == "A"):  # capitals elsewhere tell US from us
            words[0] = words[0].lower()
    kept = [_SAME_AS[code].get(word, word) for word in words if word not in _FILLERS[code]]
    return languages.join(kept or words, code) + ("?" if is_question else "")


def _coarse_key(text: str, code: str) -> str:
    """A coarser key that is quick to make, so that a large memory loads at once. Chinese must be Simplified."""
    return _NOT_IN_COARSE_KEY[code].sub("", unicodedata.normalize("NFKC", text).lower().replace("’", "'"))


class Memory:
    """If a source has two translations, the later one is used."""

    def __init__(self, pairs: Iterable[Pair], direction: Direction) -> None:
        self._code = direction.source
        whole = [oriented(pair, direction.source) for pair in pairs]
        self._sources = [source for source, _ in whole[-MAX_SEARCHED:]]
        self._exact = dict(whole)
        parts: list[Pair] = []
        for pair in whole:
            if _SEVERAL_SENTENCES.search(pair[0]) and _SEVERAL_SENTENCES.search(pair[1]):
                sources, targets = map(languages.sentences, pair, direction)
                parts += zip(sources, targets, strict=True) if len(sources) == len(targets) else ()
        self._by_coarse_key: dict[str, list[Pair]] = {}
        for pair in parts + whole:
            self._by_coarse_key.setdefault(_coarse_key(pair[0], self._code), []).append(pair)

    def find(self, text: str) -> str | None:
        if text in self._exact:
            return self._exact[text]
        near = self._by_coarse_key.get(_coarse_key(languages.in_script(text, self._code, "simplified"), self._code), [])
        wanted = key(text, self._code) if near else ""
        return next((target for source, target in near[:-50:-1] if key(source, self._code) == wanted), None)

    def closest(self, text: str) -> tuple[str, float]:
        """The translation of the most similar source, and that similarity from 0 to 1."""
        match = process.extractOne(text, self._sources, scorer=fuzz.ratio, score_cutoff=CLOSE)
        return (self._exact[match[0]], match[1] / 100) if match else ("", 0)
