"""Search as you type: by Chinese, English, pinyin or initials, with tolerance for typos."""

import functools
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, product
from string import ascii_lowercase

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from workstation.glossary.cells import has_han
from workstation.glossary.entry import Entry
from workstation.text import languages

LONGEST_QUERY = 60
_TERM, _PINYIN, _INITIALS, _LATER_WORD = range(4)  # the kinds of key, best first
_RANK_STEP = 1000  # more than a key's length, which ranks keys of one kind
# Characters that are often read in more than one way. A term is found by any of them.
_READINGS = (
    "行xing,hang 长chang,zhang 重zhong,chong 率lv,shuai 乐le,yue 调tiao,diao 传chuan,zhuan 会hui,kuai 还hai,huan "
    "都du,dou 藏cang,zang 朝chao,zhao 差cha,chai,ci 称cheng,chen 弹tan,dan 单dan,shan 地di,de 的de,di 得de,dei "
    "给gei,ji 降jiang,xiang 角jiao,jue 觉jue,jiao 解jie,xie 校xiao,jiao 卡ka,qia 壳ke,qiao 了le,liao 露lu,lou "
    "模mo,mu 便bian,pian 曝bao,pu 区qu,ou 圈quan,juan 塞sai,se 厦sha,xia 省sheng,xing 盛sheng,cheng 系xi,ji "
    "血xue,xie 曾zeng,ceng 着zhe,zhuo,zhao 参can,shen 薄bo,bao 剥bo,bao 泊bo,po 查cha,zha 仇chou,qiu 畜chu,xu "
    "度du,duo 恶e,wu 否fou,pi 咖ka,ga 秘mi,bi 泌mi,bi 没mei,mo 奇qi,ji 强qiang,jiang 色se,shai 识shi,zhi "
    "似si,shi 说shuo,shui 提ti,di 削xue,xiao 轧zha,ya,ga 粘zhan,nian 择ze,zhai 爪zhua,zhao 综zong,zeng 咽yan,ye "
    "朴pu,piao 番fan,pan 蚌beng,bang 吓xia,he 尉wei,yu 钥yao,yue 阿a,e 大da,dai 脉mai,mo 扎zha,za 拓tuo,ta"
)
_POLYPHONES = {item[0]: item[1:].split(",") for item in _READINGS.split()}
_POLYPHONE = re.compile(f"([{''.join(_POLYPHONES)}])")


class Index:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = list(entries)
        owners = [i for i, e in enumerate(self._entries) for _ in range(2 + len(e.zh_aliases) + len(e.en_aliases))]
        terms = _folded([t for e in self._entries for t in (e.zh, e.en, *e.zh_aliases, *e.en_aliases)])
        keys: list[str] = []
        packed: list[int] = []  # a key's entry and kind, in one number
        self._by_length: dict[tuple[bool, int], tuple[list[str], list[int]]] = defaultdict(lambda: ([], []))
        for owner, term in zip(owners, terms, strict=True):
            for kind, key in _keys(term):
                keys.append(key)
                packed.append(owner * 4 + kind)
                if kind <= _PINYIN:
                    texts, entry_indexes = self._by_length[key.isascii(), len(key)]
                    texts.append(key)
                    entry_indexes.append(owner)
        order = sorted(range(len(keys)), key=keys.__getitem__)
        self._keys = [keys[i] for i in order]
        self._owners, kinds = np.divmod(np.array(packed, np.int64)[order], 4)
        self._ranks = kinds * _RANK_STEP + np.fromiter(map(len, self._keys), np.int64, len(keys))
        self._terms = _JoinedTexts(terms, owners)
        noted = [i for i, entry in enumerate(self._entries) if entry.note or entry.sounds_like or entry.forbidden]
        notes = (" ".join((e.note, *e.sounds_like, *e.forbidden)) for e in map(self._entries.__getitem__, noted))
        self._notes = _JoinedTexts(_folded(list(notes)), noted)
        if self._entries:  # so that the first Chinese query does not wait for it
            _syllables()

    def search(self, query: str, limit: int = 20) -> list[Entry]:
        """The matching entries, best first."""
        return [self._entries[i] for i in self.positions(query, limit)]

    def positions(self, query: str, limit: int = 20) -> list[int]:
        words = _folded([query[:LONGEST_QUERY]])[0].split()
        if not words:
            return []
        hits: dict[int, None] = {}
        for stage in self._stages(words, limit, hits):
            for position in stage:
                hits[position] = None
                if len(hits) >= limit:
                    return list(hits)
        return list(hits)

    def _stages(self, words: list[str], limit: int, hits: dict[int, None]) -> Iterator[Iterable[int]]:
        key = "".join(words)
        yield self._best([(bisect_left(self._keys, key), bisect_right(self._keys, key))], limit)
        yield self._starting_with([key], limit)
        yield self._terms.containing(words)
        if not key.isascii():  # a typo in an input method gives a homophone
            if len(key) > 1:
                yield self._starting_with([spelled.replace(" ", "") for spelled in _pinyin(key)], limit)
        elif len(key) >= 4:
            yield self._starting_with(_one_typo_away(key), limit)
        if not hits and len(key) >= (6 if key.isascii() else 3):
            yield self._nearest(key, 1 if not key.isascii() else 2 if len(key) < 16 else 3, limit)
        yield self._notes.containing(words)

    def _starting_with(self, prefixes: Iterable[str], limit: int) -> list[int]:
        keys, spans = self._keys, []
        for prefix in prefixes:
            if (start := bisect_left(keys, prefix)) < len(keys) and keys[start].startswith(prefix):
                spans.append((start, bisect_left(keys, prefix + "\U0010ffff", start)))
        return self._best(spans, limit)

    def _best(self, spans: list[tuple[int, int]], limit: int) -> list[int]:
        places = np.concatenate([np.arange(*span) for span in [(0, 0), *spans]])
        scores = self._ranks[places] << 32 | self._owners[places]
        if len(scores) > 8 * limit:  # an entry may have several keys that match
            scores = np.partition(scores, 8 * limit)[: 8 * limit]
        return (np.sort(scores) & 0xFFFFFFFF).tolist()

    def _nearest(self, key: str, typos: int, limit: int) -> list[int]:
        hits = []
        for length in range(len(key) - typos, len(key) + typos + 1):
            texts, owners = self._by_length.get((key.isascii(), length), ([], []))
            near = process.extract(key, texts, scorer=OSA.distance, score_cutoff=typos, limit=limit)
            hits += [(distance, owners[i]) for _, distance, i in near]
        return [owner for _, owner in sorted(hits)]


class _JoinedTexts:
    """Many short texts joined into one string, which is faster to scan."""

    def __init__(self, texts: list[str], owners: list[int]) -> None:
        self._all, self._owners = "\n".join(texts), owners
        self._starts = [0, *accumulate(len(text) + 1 for text in texts)]

    def containing(self, words: list[str]) -> Iterator[int]:
        longest = sorted(words, key=len)[-3:]
        rarest, start = min(longest, key=self._all.count) if len(words) > 1 else words[0], 0
        for _ in range(5000):  # words that are all common and never together would take long to rule out
            if (start := self._all.find(rarest, start)) < 0:
                return
            i = bisect_right(self._starts, start) - 1
            start = self._starts[i + 1]
            if all(map(self._all[self._starts[i] : start].__contains__, words)):
                yield self._owners[i]


def _folded(texts: Sequence[str]) -> list[str]:
    """In Simplified characters, without case, accents or punctuation."""
    whole = unicodedata.normalize("NFKD", "\0".join(text.replace("\0", " ") for text in texts)).casefold()
    whole = re.sub(r"[^\w\0+#]+", " ", re.sub("[\u0300-\u036f'’]", "", whole.replace("u\u0308", "v")))
    folded = whole.split("\0") if texts else []
    chinese = [i for i, text in enumerate(folded) if not text.isascii()]
    if chinese:
        simplified = languages.in_script("\n".join(folded[i] for i in chinese), "zh", "simplified")
        for i, text in zip(chinese, simplified.split("\n"), strict=True):
            folded[i] = text
    return folded


def _keys(term: str) -> Iterator[tuple[int, str]]:
    if not (words := term.split()):
        return
    yield _TERM, "".join(words)
    if not term.isascii() and has_han(term):
        for spelled in _pinyin(term):
            syllables = spelled.split()
            yield _PINYIN, "".join(syllables)
            yield _INITIALS, "".join([syllable[0] for syllable in syllables])
            for i in range(2, min(len(syllables) - 1, 8), 2):  # most words have two characters
                yield _LATER_WORD, "".join(syllables[i:])
    elif len(words) > 1:
        yield _INITIALS, "".join([word[0] for word in words])
        if len(main := [word[0] for word in words if word not in ("of", "and", "the", "for", "on")]) < len(words):
            yield _INITIALS, "".join(main)
        for i in range(1, min(len(words), 8)):
            yield _LATER_WORD, "".join(words[i:])


def _pinyin(text: str) -> list[str]:
    """The possible readings of `text`, with spaces between the syllables."""
    if not _POLYPHONE.search(text):
        return [text.translate(_syllables())]
    choices = [_POLYPHONES.get(part) or [part.translate(_syllables())] for part in _POLYPHONE.split(text)]
    return [" ".join(reading) for reading in islice(product(*choices), 8)]


@functools.cache
def _syllables() -> dict[int, str]:
    from pypinyin.pinyin_dict import pinyin_dict  # slow to import

    marked = unicodedata.normalize("NFD", "\n".join(readings.partition(",")[0] for readings in pinyin_dict.values()))
    plain = re.sub("[^a-z\n]", "", marked.replace("u\u0308", "v")).split("\n")
    return {code: f" {syllable} " for code, syllable in zip(pinyin_dict, plain, strict=True)}


def _one_typo_away(key: str) -> set[str]:
    cuts = [(key[:i], key[i:]) for i in range(len(key))]
    return set(
        chain(
            (head + tail[1:] for head, tail in cuts if len(key) > 4),
            (head + tail[1] + tail[0] + tail[2:] for head, tail in cuts[:-1]),
            (head + letter + tail[skip:] for head, tail in cuts[:-1] for letter in ascii_lowercase for skip in (0, 1)),
            (key[:-1] + letter + key[-1] for letter in ascii_lowercase),
        )
    )
