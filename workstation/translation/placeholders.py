"""Placeholders, which replace numbers and terms while a model translates, and a probe of which ones it copies."""

import contextlib
import hashlib
import json
import re
from collections.abc import Sequence
from typing import NamedTuple

import platformdirs

from workstation.base import paths
from workstation.models.manifest import Model
from workstation.text.languages import Direction
from workstation.translation.engine import Decoder
from workstation.translation.rare_items.item import TAGS_PER_KIND, Kind

PROBE_VERSION = 2
STYLES_KEPT = 2  # the best style, and one to fall back on


class Style(NamedTuple):
    """A set of placeholders. An empty one (`INLINE`) means that translations are written into the source."""

    n: tuple[str, ...] = ()  # for numbers
    t: tuple[str, ...] = ()  # for terms


INLINE = Style()
# A model that was never taught a tag still copies what looks like a number, an acronym or a product code.
_CANDIDATES: dict[Kind, list[tuple[str, ...]]] = {
    "n": [
        ("731", "642", "853", "479", "587", "926"),
        ("7315", "6428", "8537", "4796", "5873", "9264"),
        ("N1", "N2", "N3", "N4", "N5", "N6"),
        ("[1]", "[2]", "[3]", "[4]", "[5]", "[6]"),
    ],
    "t": [
        ("QX", "ZK", "VJ", "QJ", "XG", "JZ"),
        ("TQK", "BDX", "MPV", "GVF", "SXW", "HCZ"),
        ("X1", "X2", "X3", "X4", "X5", "X6"),
        ("Zorba", "Kelvo", "Mirta", "Dunex", "Palto", "Vesko"),
        ("{1}", "{2}", "{3}", "{4}", "{5}", "{6}"),
    ],
}
_PROBES: dict[tuple[str, Kind], tuple[str, ...]] = {
    ("zh", "n"): ("去年的收入是{}，今年是{}。", "有{}名学生参加了{}场考试。", "价格从{}下降到{}，大家都很高兴。"),
    ("zh", "t"): ("医生说{}可能引起{}。", "我们用{}来改进{}的质量。", "如果没有{}，{}就无法正常工作。"),
    ("en", "n"): ("Sales were {} last year and {} this year.", "{} students took {} tests.", "It fell from {} to {}."),
    ("en", "t"): ("Doctors say that {} can cause {}.", "We use the {} to improve {}.", "Without {}, the {} fails."),
}


def declared(template: str) -> Style:
    """The tags that a model's manifest says it was trained on."""
    numbers, terms = (
        tuple(template.format(kind=kind, index=index, serial=first + index) for index in range(1, TAGS_PER_KIND + 1))
        for kind, first in (("n", 0), ("t", TAGS_PER_KIND))
    )
    return Style(numbers, terms)


def pattern(tags: Sequence[str]) -> re.Pattern[str]:
    """Models change a placeholder's case and spacing, so matches are looked up by `key`."""
    return re.compile("|".join(map(_pattern, tags)) or "(?!)", re.IGNORECASE)


def key(tag: str) -> str:
    return tag.replace(" ", "").lower()


def _pattern(tag: str) -> str:
    """An upper-case tag such as QX is in no real word, so it matches anywhere. Others match a whole word or number."""
    if tag.isalpha():
        return tag if tag.isupper() else f"(?<![a-z]){tag}(?![a-rt-z])"
    if tag.isdigit():
        return rf"(?<!\d)(?<!\d[.,]){tag}(?![.,]?\d)"
    opening = r"(?<!\d)(?<!\d[.,])" if tag[0].isdigit() else "(?<![a-z])" if tag[0].isalpha() else ""
    closing = r"(?![.,]?\d)" if tag[-1].isdigit() else ""
    return opening + " ?".join(map(re.escape, tag)) + closing


def probe(engine: Decoder, direction: Direction) -> list[Style]:
    """The styles that the model copied most often in a few test sentences, best first."""
    ranked = {}
    for kind, candidates in _CANDIDATES.items():
        sentences = _PROBES.get((direction.source, kind)) or _PROBES["en", kind]
        trials = [(tags, text, tags[2 * n : 2 * n + 2]) for tags in candidates for n, text in enumerate(sentences)]
        outputs = engine.decode([text.format(*pair) for _, text, pair in trials], direction, 1)
        copied = dict.fromkeys(candidates, 0)
        for (tags, _, pair), hypotheses in zip(trials, outputs, strict=True):
            copied[tags] += sum(len(pattern([tag]).findall(hypotheses[0].text)) == 1 for tag in pair)
        ranked[kind] = sorted(candidates, key=lambda tags: -copied[tags])[:STYLES_KEPT]
    return [Style(*pair) for pair in zip(ranked["n"], ranked["t"], strict=True)]


def probe_once(model: Model, engine: Decoder, direction: Direction) -> list[Style]:
    """The result is kept in the cache folder until the model's files change."""
    files = sorted((str(path), path.stat().st_mtime_ns) for path in model.folder.rglob("*.*"))
    name = hashlib.sha256(repr((PROBE_VERSION, direction, type(engine).__name__, files)).encode()).hexdigest()[:24]
    path = platformdirs.user_cache_path("interpreter-workstation", False) / f"placeholders-{name}.json"
    with contextlib.suppress(OSError, ValueError, TypeError):
        return [Style(tuple(numbers), tuple(terms)) for numbers, terms in json.loads(path.read_bytes())]
    styles = probe(engine, direction)
    with contextlib.suppress(OSError):
        paths.private_folder(path.parent)
        paths.write_atomically(path, json.dumps(styles).encode())
    return styles
