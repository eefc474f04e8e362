"""Terms to test hotwords with, the sentences that carry them, and their synthesized speech."""

import csv
import hashlib
import lzma
import random
import re
from pathlib import Path

import numpy as np
import soxr

from workstation.audio import RATE
from workstation.glossary.entry import Entry
from workstation.speech import VOICE_RATE

SETS = {"synthesized": (0, 500), "development": (500, 160), "hard": (660, 640)}  # the first term, and how many
MEDICAL_SHARE = 0.3
ROMAN = ["II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV", "XVI"]
CARRIERS = {
    "zh": [
        "报告提到了{}和{}。",
        "先谈{}，再谈{}。",
        "{}与{}有什么关系？",
        "有人问到{}，还有{}。",
        "除了{}，也要了解{}。",
        "我们从{}讲到{}。",
        "请看{}以及{}的资料。",
        "{}的情况跟{}不同。",
    ],
    "en": [
        "The report mentions {} and {}.",
        "First we discuss {}, then {}.",
        "What does {} have to do with {}?",
        "Someone asked about {}, and also {}.",
        "Besides {}, you should know about {}.",
        "We went from {} to {} this morning.",
        "Please read the notes on {} and on {}.",
        "The case of {} is different from {}.",
    ],
}


def _pairs(path: Path) -> list[Entry]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return [Entry(*line.rstrip("\n").split("\t")[:2]) for line in file]


def _sayable(entries: list[Entry]) -> list[Entry]:
    """The pairs that have only plain letters on both sides, and whose terms are not repeated."""
    seen: set[str] = set()
    kept = []
    for entry in entries:
        plain = re.fullmatch("[一-鿿·]{2,9}", entry.zh) and re.fullmatch(r"[A-Za-z]+(?:[ -][A-Za-z]+){0,3}", entry.en)
        if plain and len(entry.en) > 3 and not seen & {entry.zh, entry.en.lower()}:
            seen |= {entry.zh, entry.en.lower()}
            kept.append(entry)
    return kept


def names(data: Path) -> list[Entry]:
    """People, places and organisations, in a fixed random order."""
    entries = _sayable(_pairs(next((data / "bitext").glob("lex_names*"))))
    return random.Random(1).sample(entries, len(entries))


def dictionary(data: Path) -> list[Entry]:
    entries = _sayable(_pairs(next((data / "bitext").glob("lex_cedict*"))))
    return random.Random(1).sample(entries, len(entries))


def terms(data: Path, name: str) -> list[Entry]:
    """Medical terms and names. Thresholds are chosen on the development terms, which no other set has."""
    rows = [
        row for path in sorted(data.glob("glossaries/*.csv")) for row in csv.DictReader(path.open(encoding="utf-8"))
    ]
    medical = _sayable([Entry(row["targetString"], row["sourceString"]) for row in rows])
    medical = random.Random(1).sample(medical, len(medical))
    first, count = SETS[name]
    chosen = [
        entry
        for entries, share in ((medical, MEDICAL_SHARE), (names(data), 1 - MEDICAL_SHARE))
        for entry in entries[round(first * share) : round((first + count) * share)]
    ]
    return random.Random(2).sample(chosen, len(chosen))


def sentences(entries: list[Entry], code: str) -> list[tuple[str, list[Entry]]]:
    pairs = [entries[at : at + 2] for at in range(0, len(entries) - 1, 2)]
    return [
        (CARRIERS[code][index % len(CARRIERS[code])].format(*(entry.term(code) for entry in pair)), pair)
        for index, pair in enumerate(pairs)
    ]


def speech(text: str, code: str, engines, cache: Path) -> np.ndarray:
    said = re.sub(
        r"(?<=[a-z] )(?:X?(?:I{2,3}|IV|VI)|VII+|IX|XI|XV)\b", lambda number: f"the {ROMAN.index(number[0]) + 2}th", text
    )
    said = said.replace("the 2th", "the second").replace("the 3th", "the third")
    path = cache / f"{hashlib.sha256(said.encode()).hexdigest()[:16]}.npy"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.save(path, soxr.resample(engines.voice(code).say(said.replace("·", ""), 1.0).samples, VOICE_RATE, RATE))
    return np.load(path)
