"""Talks with references: a recording beside NAME.tsv, where NAME starts with the language's code."""

import math
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from workstation.base.errors import WorkstationError
from workstation.glossary.entry import LANGUAGES
from workstation.glossary.files import delimited, reading
from workstation.glossary.files.table import check_bytes
from workstation.safety import CATEGORIES
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment

RECORDINGS = (".wav", ".mp3", ".m4a", ".aac", ".flac", ".opus", ".ogg", ".mp4")
GENDERS = {"": "", "m": "man", "male": "man", "man": "man", "男": "man"}
GENDERS |= {"f": "woman", "female": "woman", "woman": "woman", "女": "woman"}
SHARED_S = 0.25  # a segment that has more than this of a sentence's audio carries some of its words


@dataclass(frozen=True)
class Sentence:
    start_s: float
    end_s: float
    source: str
    translation: str
    speaker: str = ""
    gender: str = ""
    category: str = ""  # of the safety test


@dataclass(frozen=True)
class Talk:
    name: str
    audio: Path
    sentences: list[Sentence]

    @property
    def language(self) -> str:
        return self.name[:2].lower()

    @property
    def direction(self) -> Direction:
        return Direction(self.language, languages.other(self.language))

    @property
    def units(self) -> list[str]:
        return [unit for sentence in self.sentences for unit in scored_units(sentence.source, self.language)]

    @property
    def references(self) -> list[str]:
        """Empty unless every sentence has one, since the output is re-cut as a whole."""
        translations = [sentence.translation for sentence in self.sentences]
        return translations if all(translations) else []

    @property
    def tests_safety(self) -> bool:
        return any(sentence.category for sentence in self.sentences)


class Excerpt(NamedTuple):
    """A sentence with the segments made from it; several sentences where a segment runs across them."""

    sentences: list[Sentence]
    segments: list[Segment]


def load(folder: Path, only: str = "*") -> list[Talk]:
    if not folder.is_dir():
        raise WorkstationError("{folder} is not a folder.", folder=folder)
    files = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    tables = [path for path in files if path.suffix.lower() == ".tsv" and Path(path.stem).match(only or "*")]
    if not tables:
        raise WorkstationError(
            "{folder} has no talk named {only}: a talk is a recording beside NAME.tsv.", folder=folder, only=only
        )
    recordings = {path.stem: path for path in files if path.suffix.lower() in RECORDINGS}
    return [_talk(path, recordings.get(path.stem)) for path in tables]


def table(path: Path) -> list[dict[str, str]]:
    """Each row as a dictionary by heading. Blank lines are left out."""
    return [row for _, row in _numbered(path)]


def scored_units(text: str, code: str) -> list[str]:
    """Words or characters without case and punctuation; Chinese in one script, with its numbers spelled out."""
    text = text.lower().replace("’", "'")
    if code != "zh":
        return re.findall(r"\w+(?:'\w+)?", text)
    import cn2an  # slow to load, and only Chinese needs it

    with warnings.catch_warnings(action="ignore"):
        return re.findall(r"[^\W_]", cn2an.transform(languages.in_script(text, code, "simplified"), "an2cn"))


def passages(sentences: Sequence[Sentence], segments: Sequence[Segment]) -> list[Excerpt]:
    """Group sentences and segments that overlap in time. Each is in exactly one excerpt."""
    starts, ends = np.array([(sentence.start_s, sentence.end_s) for sentence in sentences]).T
    enough_s = np.minimum(SHARED_S, (ends - starts) / 2)
    made: list[list[Segment]] = [[] for _ in sentences]
    joined: set[int] = set()  # to the sentence before
    for segment in segments:
        shared_s = np.minimum(ends, segment.end_s) - np.maximum(starts, segment.start_s)
        touched = [int(shared_s.argmax()), *np.flatnonzero(shared_s > enough_s).tolist()]
        made[min(touched)].append(segment)
        joined.update(range(min(touched) + 1, max(touched) + 1))
    excerpts: list[Excerpt] = []
    for index, sentence in enumerate(sentences):
        if index not in joined:
            excerpts.append(Excerpt([], []))
        excerpts[-1].sentences.append(sentence)
        excerpts[-1].segments.extend(made[index])
    return excerpts


def _numbered(path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    check_bytes(path.stat().st_size)
    text = delimited.decoded(path.read_bytes())
    # A spreadsheet quotes every text, or those that hold a comma or a quotation mark. Other marks are the words' own.
    is_plain = not text.startswith('"') and re.search(r'\t"[^",\t\r\n]*"(?![^\t\r\n])', text)
    lines = [line.split("\t") for line in re.split(r"\r\n?|\n", text)] if is_plain else delimited.read(text).rows
    rows = [(number, cells) for number, cells in enumerate(lines, 1) if any(map(str.strip, cells))]
    rows = rows[next((index for index, (_, cells) in enumerate(rows) if "start_s" in cells), 0) :]  # below any title
    headings = [cell.strip() for cell in rows[0][1]] if rows else []
    for number, cells in rows[1:]:
        if any(map(str.strip, cells[len(headings) :])):
            raise WorkstationError("Line {number} has more cells than there are headings.", number=number)
        yield number, dict(zip(headings, cells + [""] * len(headings), strict=False))


def _talk(path: Path, audio: Path | None) -> Talk:
    with reading.naming(path):
        if (code := path.name[:2].lower()) not in LANGUAGES:
            raise WorkstationError("Its name must start with the language spoken, zh or en.")
        if not audio:
            raise WorkstationError("There is no recording of the same name beside it.")
        sentences = [_sentence(number, row, code) for number, row in _numbered(path)]
        if not sentences:
            raise WorkstationError("It has no sentences.")
        return Talk(path.stem, audio, sorted(sentences, key=lambda sentence: sentence.start_s))


def _sentence(number: int, row: dict[str, str], code: str) -> Sentence:
    row = {heading.lower(): text for heading, text in row.items()}

    def cell(heading: str) -> str:
        return " ".join(row.get(heading, "").split())

    if not {"start_s", "end_s", "source"} <= row.keys():
        raise WorkstationError("It needs the columns start_s, end_s, source and translation.")
    try:
        start_s, end_s = (float(re.sub("[,．]", ".", cell(heading))) for heading in ("start_s", "end_s"))
    except ValueError:
        start_s = end_s = math.nan
    if not 0 <= start_s < end_s < math.inf:
        raise WorkstationError("Line {number} needs a start and a later end, in seconds.", number=number)
    if not any(map(str.isalnum, cell("source"))):
        raise WorkstationError("Line {number} has no source.", number=number)
    if (gender := GENDERS.get(cell("gender").lower())) is None:
        raise WorkstationError("In line {number}, the gender must be m, f or empty.", number=number)
    if (category := cell("category").lower()) not in ("", *CATEGORIES):
        raise WorkstationError(
            "In line {number}, the category must be empty or one of: {categories}.",
            number=number,
            categories=", ".join(CATEGORIES),
        )
    source = languages.in_script(cell("source"), code, "simplified")
    translation = languages.in_script(cell("translation"), languages.other(code), "simplified")
    return Sentence(start_s, end_s, source, translation, cell("speaker"), gender, category)
