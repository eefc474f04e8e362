"""Search as you type: by Chinese, English, pinyin or initials, in spite of typos."""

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
_TERM, _PINYIN, _INITIALS, _LATER_WORD = range(4)  # what a key is, best first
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
_SEVERAL = {item[0]: item[1:].split(",") for item in _READINGS.split()}
_polyphones = re.compile(f"([{''.join(_SEVERAL)}])")


class Index:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = list(entries)
        owners = [at for at, e in enumerate(self._entries) for _ in range(2 + len(e.zh_aliases) + len(e.en_aliases))]
        terms = _folded([t for e in self._entries for t in (e.zh, e.en, *e.zh_aliases, *e.en_aliases)])
        keys: list[str] = []
        marks: list[int] = []  # a key's entry and kind, in one number
        self._by_length: dict[tuple[bool, int], tuple[list[str], list[int]]] = defaultdict(lambda: ([], []))
        for owner, term in zip(owners, terms, strict=True):
            for kind, key in _keys(term):
                keys.append(key)
                marks.append(owner * 4 + kind)
                if kind <= _PINYIN:
                    texts, places = self._by_length[key.isascii(), len(key)]
                    texts.append(key)
                    places.append(owner)
        order = sorted(range(len(keys)), key=keys.__getitem__)
        self._keys = [keys[at] for at in order]
        self._owners, kinds = np.divmod(np.array(marks, np.int64)[order], 4)
        self._ranks = kinds * _RANK_STEP + np.fromiter(map(len, self._keys), np.int64, len(keys))
        self._terms = _Text(terms, owners)
        noted = [at for at, entry in enumerate(self._entries) if entry.note or entry.sounds_like or entry.forbidden]
        notes = (" ".join((e.note, *e.sounds_like, *e.forbidden)) for e in map(self._entries.__getitem__, noted))
        self._notes = _Text(_folded(list(notes)), noted)
        if self._entries:  # so that the first Chinese query does not wait for it
            _syllables()

    def search(self, query: str, limit: int = 20) -> list[Entry]:
        """The best first."""
        return [self._entries[at] for at in self.positions(query, limit)]

    def positions(self, query: str, limit: int = 20) -> list[int]:
        words = _folded([query[:LONGEST_QUERY]])[0].split()
        if not words:
            return []
        found: dict[int, None] = {}
        for stage in self._stages(words, limit, found):
            for at in stage:
                found[at] = None
                if len(found) >= limit:
                    return list(found)
        return list(found)

    def _stages(self, words: list[str], limit: int, found: dict[int, None]) -> Iterator[Iterable[int]]:
        key = "".join(words)
        yield self._best([(bisect_left(self._keys, key), bisect_right(self._keys, key))], limit)
        yield self._starting_with([key], limit)
        yield self._terms.holding(words)
        if not key.isascii():  # an input method's slip is a character of the same sound
            if len(key) > 1:
                yield self._starting_with([spelled.replace(" ", "") for spelled in _pinyin(key)], limit)
        elif len(key) >= 4:
            yield self._starting_with(_one_typo_away(key), limit)
        if not found and len(key) >= (6 if key.isascii() else 3):
            yield self._nearest(key, 1 if not key.isascii() else 2 if len(key) < 16 else 3, limit)
        yield self._notes.holding(words)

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
        found = []
        for length in range(len(key) - typos, len(key) + typos + 1):
            texts, owners = self._by_length.get((key.isascii(), length), ([], []))
            near = process.extract(key, texts, scorer=OSA.distance, score_cutoff=typos, limit=limit)
            found += [(distance, owners[at]) for _, distance, at in near]
        return [owner for _, owner in sorted(found)]


class _Text:
    """Many short texts as one, which is quick to scan."""

    def __init__(self, texts: list[str], owners: list[int]) -> None:
        self._all, self._owners = "\n".join(texts), owners
        self._starts = [0, *accumulate(len(text) + 1 for text in texts)]

    def holding(self, words: list[str]) -> Iterator[int]:
        longest = sorted(words, key=len)[-3:]
        rarest, start = min(longest, key=self._all.count) if len(words) > 1 else words[0], 0
        for _ in range(5000):  # words that are all common and never together would take long to rule out
            if (start := self._all.find(rarest, start)) < 0:
                return
            at = bisect_right(self._starts, start) - 1
            start = self._starts[at + 1]
            if all(map(self._all[self._starts[at] : start].__contains__, words)):
                yield self._owners[at]


def _folded(texts: Sequence[str]) -> list[str]:
    """In Simplified characters, without case, accents or punctuation."""
    whole = unicodedata.normalize("NFKD", "\0".join(text.replace("\0", " ") for text in texts)).casefold()
    whole = re.sub(r"[^\w\0+#]+", " ", re.sub("[\u0300-\u036f'’]", "", whole.replace("u\u0308", "v")))
    folded = whole.split("\0") if texts else []
    chinese = [at for at, text in enumerate(folded) if not text.isascii()]
    if chinese:
        simplified = languages.in_script("\n".join(folded[at] for at in chinese), "zh", "simplified")
        for at, text in zip(chinese, simplified.split("\n"), strict=True):
            folded[at] = text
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
            for at in range(2, min(len(syllables) - 1, 8), 2):  # most words have two characters
                yield _LATER_WORD, "".join(syllables[at:])
    elif len(words) > 1:
        yield _INITIALS, "".join([word[0] for word in words])
        if len(main := [word[0] for word in words if word not in ("of", "and", "the", "for", "on")]) < len(words):
            yield _INITIALS, "".join(main)
        for at in range(1, min(len(words), 8)):
            yield _LATER_WORD, "".join(words[at:])


def _pinyin(text: str) -> list[str]:
    """Its readings, with spaces between the syllables."""
    if not _polyphones.search(text):
        return [text.translate(_syllables())]
    choices = [_SEVERAL.get(part) or [part.translate(_syllables())] for part in _polyphones.split(text)]
    return [" ".join(reading) for reading in islice(product(*choices), 8)]


@functools.cache
def _syllables() -> dict[int, str]:
    from pypinyin.pinyin_dict import pinyin_dict

    marked = unicodedata.normalize("NFD", "\n".join(readings.partition(",")[0] for readings in pinyin_dict.values()))
    plain = re.sub("[^a-z\n]", "", marked.replace("u\u0308", "v")).split("\n")
    return {code: f" {syllable} " for code, syllable in zip(pinyin_dict, plain, strict=True)}


def _one_typo_away(key: str) -> set[str]:
    cuts = [(key[:at], key[at:]) for at in range(len(key))]
    return set(
        chain(
            (head + tail[1:] for head, tail in cuts if len(key) > 4),
            (head + tail[1] + tail[0] + tail[2:] for head, tail in cuts[:-1]),
            (head + letter + tail[skip:] for head, tail in cuts[:-1] for letter in ascii_lowercase for skip in (0, 1)),
            (key[:-1] + letter + key[-1] for letter in ascii_lowercase),
        )
    )
