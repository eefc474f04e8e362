"""SRT and WebVTT."""

import functools
import html
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path

from workstation.base.errors import WorkstationError
from workstation.export.selection import Line, Part, Text
from workstation.text import languages
from workstation.text.languages import CLAUSE_ENDS, HAN, SENTENCE_ENDS
from workstation.transcript.segments import clock, sentences

LATIN_WIDTH, CHINESE_WIDTH = 42, 20
SHORTEST_S, LONGEST_S = 1.0, 7.0
FULL_LINE_READING_S = 2.2  # about 19 letters or 9 characters a second
MAX_DELAY_S = 0.5  # how late a cue may be so that the one before can be read
JOINED_GAP_S = 1.0
_CHINESE = re.compile(f"[{HAN}]")
_JOINER = "\u2060"  # invisible, and enough to stop a player from seeing markup


@dataclass
class Subtitle:
    start_s: float
    end_s: float
    lines: list[str]
    reading_s: float


def write_srt(parts: Sequence[Part], path: Path) -> None:
    def escaped(line: str) -> str:  # the format has no escapes of its own
        return re.sub(r"(?<=<)(?=[/A-Za-z])|(?<=\{)|(?<=--)(?=>)|(?<=\\)(?=[Nnh])", _JOINER, line)

    blocks = (
        f"{number}\n{_span(cue, ',')}\n" + "".join(f"{escaped(line)}\n" for line in cue.lines) + "\n"
        for number, cue in enumerate(cues(parts), 1)
    )
    path.write_text("".join(blocks), "utf-8")


def write_vtt(parts: Sequence[Part], path: Path) -> None:
    blocks = (
        f"\n{_span(cue, '.')}\n" + "".join(f"{html.escape(line, quote=False)}\n" for line in cue.lines)
        for cue in cues(parts)
    )
    path.write_text("WEBVTT\n" + "".join(blocks), "utf-8")


def cues(parts: Sequence[Part]) -> list[Subtitle]:
    """Sessions follow one another, as in the exported sound."""
    subtitles: list[Subtitle] = []
    offset_s = parts[0].selection.offset_s
    for part in parts:
        for line in _lines(part):
            if line.end_s + offset_s < 0:
                raise WorkstationError(
                    "With this offset the words at {time} would come before the video begins. To leave them "
                    "out, start the time range at {start:g} s.",
                    time=clock(line.start_s),
                    start=-offset_s,
                )
            subtitles += _split_into_cues(line, offset_s)
        offset_s += part.length_s
    previous_end_s = 0.0
    for cue, following in zip(subtitles, [*subtitles[1:], None], strict=False):
        cue.start_s = max(cue.start_s, previous_end_s)
        next_start_s = following.start_s if following else math.inf
        wanted_s = min(max(cue.end_s, cue.start_s + cue.reading_s), cue.start_s + LONGEST_S, next_start_s)
        least_s = min(cue.start_s + SHORTEST_S, next_start_s + MAX_DELAY_S)
        previous_end_s = cue.end_s = max(wanted_s, least_s, cue.start_s + SHORTEST_S / 4)
    return subtitles


def _lines(part: Part) -> Iterator[Line]:
    """The clauses, joined to their neighbours where they fit in one cue or would be too brief alone."""
    for clauses in sentences(part.segments, math.inf):
        group = clauses[:1]
        for clause in clauses[1:]:
            joined = part.line([*group, clause])
            brief = min(clause.start_s - group[0].start_s, clause.end_s - clause.start_s) < SHORTEST_S
            fits = all(_fullness(text) <= 1 for _, text in joined.texts) and joined.end_s - joined.start_s <= LONGEST_S
            if clause.start_s - group[-1].end_s > JOINED_GAP_S or not (brief or fits):
                yield part.line(group)
                group = []
            group.append(clause)
        yield part.line(group)


def _split_into_cues(line: Line, offset_s: float) -> Iterator[Subtitle]:
    texts = [text for text in line.texts if text.text]
    if not texts:
        return
    rows = [wrap(text) for text in texts]
    if len(line.texts) == 2:  # a line of each, so the shorter text is spread over as many cues
        count = max(map(len, rows))
        rows = [row if len(row) == count else wrap(text, count) for row, text in zip(rows, texts, strict=True)]
        groups = [[row[index] for row in rows if index < len(row)] for index in range(count)]
        loads = [max(map(_fullness, group)) for group in groups]
    else:
        row = wrap(texts[0], len(rows[0]) + 1) if len(rows[0]) > 2 and len(rows[0]) % 2 else rows[0]
        groups = [row[index : index + 2] for index in range(0, len(row), 2)]
        loads = [sum(map(_fullness, group)) for group in groups]
    length_s = line.end_s - line.start_s
    times = [offset_s + line.start_s + length_s * done / sum(loads) for done in accumulate(loads, initial=0)]
    for group, load, (start_s, end_s) in zip(groups, loads, pairwise(times), strict=True):
        yield Subtitle(start_s, end_s, group, load * FULL_LINE_READING_S)


def wrap(text: Text, min_lines: int = 1) -> list[str]:
    """Break a text into even lines that fit: as few as possible, but `min_lines` if it has enough words."""
    code, words = text
    if min_lines == 1 and _fullness(words) <= 1:
        return [words]
    lines: list[str] = []
    costs = _break_costs(words, code)
    start = 0
    while (rest := words[start:].strip()) and (_fullness(rest) > 1 or len(lines) + 1 < min_lines):
        left = max(math.ceil(_fullness(rest) / 0.94), min_lines - len(lines), 2)
        ideal, width = len(rest) / left, _width(rest)
        reach = range(start + 1, min(start + LATIN_WIDTH + 2, len(words.rstrip())))
        ends = _fitting(words, start, filter(costs.__contains__, reach))
        if not (ends := ends or _fitting(words, start, reach if _fullness(rest) > 1 else ())):
            break
        end = min(
            ends,
            key=lambda end: (
                costs.get(end, 9) + 2.5 * abs(end - start - ideal) / width + (_fullness(words[end:].strip()) > left - 1)
            ),
        )
        lines.append(words[start:end].strip())
        start = end
    return [*lines, rest]


def _fitting(text: str, start: int, ends: Iterable[int]) -> list[int]:
    return [end for end in ends if 0 < _fullness(text[start:end].strip()) <= 1]


@functools.lru_cache(4)  # a text is wrapped again when the other language needs more lines
def _break_costs(text: str, code: str) -> dict[int, float]:
    words = languages.word_breaks(text, code)
    phrases = languages.phrase_breaks(text, code, words)
    costs = {}
    for i in words:
        before, after = text[:i].rstrip()[-1:], text[i:].lstrip()[:1]
        if not before or not after or unicodedata.category(before) in ("Ps", "Pi"):
            continue
        inside_latin = text[i] != " " and (before + text[i]).isascii()
        if inside_latin or unicodedata.category(text[i]) in ("Po", "Pe", "Pf", "Mn", "Cf"):
            continue  # no line starts with a mark, or inside a number or a Latin word
        costs[i] = 0 if before in SENTENCE_ENDS + CLAUSE_ENDS + "、" else 0.4 if i in phrases else 0.8
    return costs


def _width(line: str) -> int:
    return CHINESE_WIDTH if _CHINESE.search(line) else LATIN_WIDTH


def _fullness(line: str) -> float:
    """The length of `line` as a share of the longest line allowed."""
    return len(line) / _width(line)


def _span(cue: Subtitle, point: str) -> str:
    stamps = (divmod(round(time_s * 1000), 1000) for time_s in (cue.start_s, cue.end_s))
    return " --> ".join(f"{clock(seconds):0>8}{point}{milliseconds:03}" for seconds, milliseconds in stamps)
