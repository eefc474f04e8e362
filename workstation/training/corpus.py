"""Reads parallel text and cleans it, counting what each step drops."""

import html
import lzma
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

from opencc import OpenCC

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr, translatable
from workstation.domain.store import Pair
from workstation.glossary.files.bitext import read_pairs

Report = Callable[[str], None]
LONGEST_WORDS = 60
_HAN = re.compile("[一-鿿]")
_GARBLED = re.compile(r"[\ufffd\x00-\x08\x0e-\x1f\ue000-\uf8ff]|Ã.|â€")
_SPACE_BY_HAN = re.compile(r"(?<=[^\x00-\x7f]) | (?=[^\x00-\x7f])")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
_CURLY_QUOTES = str.maketrans("「」『』", "“”‘’")


def name_of(path: Path) -> str:
    return path.name.partition(".")[0]


def lines(path: Path) -> list[str]:
    opener = lzma.open if path.suffix == ".xz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            return [line.rstrip("\n") for line in file]
    except (UnicodeError, lzma.LZMAError, EOFError) as error:
        raise WorkstationError("{path} is not UTF-8 text, plain or xz: {cause}", path=path, cause=error) from error


def read(path: Path, dropped: Counter[str]) -> list[Pair]:
    """A corpus of `zh TAB en` lines, plain or xz; or else any table or TMX file that a domain can be built from."""
    if path.suffix != ".xz":
        with path.open("rb") as file:
            first = file.readline(10_000).decode("utf-8-sig", "replace").split("\t")
        if len(first) != 2 or not _HAN.search(first[0]) or _HAN.search(first[1]) or "\ufffd" in first[0]:
            return read_pairs(path)
    rows = [line.split("\t") for line in lines(path)]
    pairs = [(row[0], row[1]) for row in rows if len(row) == 2]
    dropped[translatable("not two columns")] += sum(len(row) != 2 and any(row) for row in rows)
    if not pairs:
        raise WorkstationError("{path} has no lines of the form: Chinese, a tab, English", path=path)
    return pairs


def clean(pairs: Iterable[Pair], seen: set[Pair], dropped: Counter[str]) -> Iterator[Pair]:
    simplifier = OpenCC("t2s")
    for pair in pairs:
        zh = _SPACE_BY_HAN.sub("", simplifier.convert(fold(pair[0]))).translate(_CURLY_QUOTES)
        en = fold(pair[1]).translate(_STRAIGHT_QUOTES)
        fault = translatable("duplicate") if (zh, en) in seen else _fault(zh, en)
        if fault:
            dropped[fault] += 1
        else:
            seen.add((zh, en))
            yield zh, en


def mix(paths: Iterable[Path], shares: Mapping[str, float], dropped: Counter[str]) -> list[Pair]:
    """The files' clean pairs. A share under 1 samples a file, and one over 1 repeats it."""
    rng = random.Random(0)
    seen: set[Pair] = set()
    mixed: list[Pair] = []
    for path in paths:
        share = shares.get(name_of(path), 1.0)
        pairs = clean((pair for pair in read(path, dropped) if rng.random() < share), seen, dropped)
        mixed += list(pairs) * max(1, round(share))
    return mixed


def tally(kept: int, dropped: Counter[str]) -> str:
    causes = ", ".join(f"{count:,} {tr(cause)}" for cause, count in dropped.items() if count)
    return tr("{kept:,} pairs kept; dropped: {causes}", kept=kept, causes=causes or tr("none"))


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", html.unescape(text)).split())


def _fault(zh: str, en: str) -> str | None:
    if _GARBLED.search(zh + en):
        return translatable("garbled")
    characters, words = len(_HAN.findall(zh)), len(en.split())
    if not characters or not words or _HAN.search(en) or characters < 0.3 * len(zh):
        return translatable("wrong language")
    if words > LONGEST_WORDS:
        return translatable("too long")
    if not 0.8 * words - 3 <= characters <= 2.8 * words + 4:
        return translatable("length ratio")
    return None
