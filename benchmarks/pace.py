"""Whether the voice keeps up with a fast speaker for half an hour.

Pacing, condensing and synthesis are the real ones, and the time that they take is measured. The clock is simulated,
and recognition and translation are stood in for by a timed transcript with translations.
"""

import argparse
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle, pairwise
from pathlib import Path

import numpy as np

from benchmarks.talks import Sentence, table
from workstation.live.voice_queue import SYNTHESIZED_AHEAD
from workstation.speech import pieces, voices
from workstation.speech.narration import Narrator
from workstation.speech.pacing import Pacing
from workstation.speech.pieces import Piece
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment

FAST = {"en": 200, "zh": 310}  # words or characters a minute, pauses included
FINAL_LAG_S = 1.0  # from the end of a clause to its final translation
LONGEST_PAUSE_S = 0.5
BLOCK_S = 300


@dataclass
class Line:
    piece: Piece
    sentence: Sentence
    queued_s: float
    start_s: float | None = None  # None if it was left out
    end_s: float = 0
    speed: float = 0
    said: str = ""


def talk(path: Path, code: str, rate: float, length_s: float) -> list[Sentence]:
    """Without its long pauses, at `rate` on average. The first five minutes are said again as the last five."""
    rows, at_s, last_s = [], 0.0, 0.0
    for row in table(path):
        start_s, end_s = float(row["start_s"]), float(row["end_s"])
        at_s += np.clip(start_s - last_s, 0, LONGEST_PAUSE_S)
        rows.append(Sentence(at_s, at_s := at_s + end_s - start_s, row["source"], row["translation"]))
        last_s = end_s
    words = sum(len(re.findall(r"[\w']+" if code == "en" else r"[A-Za-z]+|\w", row.source)) for row in rows)
    scale = words / rate * 60 / at_s
    body: list[Sentence] = []
    for index, row in enumerate(cycle(rows)):
        start_s, end_s = ((index // len(rows) * at_s + time_s) * scale for time_s in (row.start_s, row.end_s))
        if end_s > max(BLOCK_S, length_s - BLOCK_S):
            break
        body.append(replace(row, start_s=start_s, end_s=end_s))
    shift_s = body[-1].end_s + LONGEST_PAUSE_S
    return body + [replace(s, start_s=s.start_s + shift_s, end_s=s.end_s + shift_s) for s in body if s.end_s <= BLOCK_S]


def queued(sentences: list[Sentence], direction: Direction) -> Iterator[Line]:
    """Clause by clause, as the translator closes them; a clause's time is its share of the text."""
    number = 0
    for sentence in sentences:
        whole = Segment(0, 0, direction, sentence.start_s, sentence.end_s, target=sentence.translation)
        for clause in pieces.cut(whole):
            number += 1
            yield Line(replace(clause, segment_id=number, is_last=True), sentence, clause.end_s + FINAL_LAG_S)


def play(lines: list[Line], voice: voices.Voice, clock: Callable[[], float] = time.perf_counter) -> None:
    """Fills in when each line plays, with one thread that renders ahead and one that plays."""
    narrator, pacing, now_s = Narrator(), Pacing(), 0.0
    played: list[Line] = []
    for index, line in enumerate(lines):
        room_s = played[-SYNTHESIZED_AHEAD].start_s if len(played) >= SYNTHESIZED_AHEAD else 0
        now_s, free_s = max(now_s, line.queued_s, room_s or 0), played[-1].end_s if played else 0
        behind = [other.piece for other in lines[index + 1 :] if other.queued_s <= now_s]
        backlog_s = pacing.backlog_s(line.piece, now_s - line.queued_s, max(0, free_s - now_s), behind)
        if backlog_s is None:
            narrator.mark_gap()
            continue
        began = clock()
        utterance = narrator.render(voice, line.piece, backlog_s)
        now_s += clock() - began
        line.start_s = max(now_s, free_s)
        line.end_s, line.speed, line.said = line.start_s + utterance.seconds, narrator.speed, utterance.text
        played.append(line)


def report(lines: list[Line], length_s: float) -> None:
    played = [line for line in lines if line.start_s is not None]
    firsts = list({line.sentence: line for line in reversed(played)}.values())
    last_s = next(line.sentence.start_s for line in lines[::-1] if line.sentence.source == lines[0].sentence.source)
    edges = [*range(0, round(length_s) - BLOCK_S, BLOCK_S), last_s, np.inf]
    spans = []
    for start_s, end_s in pairwise(edges):
        block = [line for line in firsts if start_s <= line.sentence.start_s and line.sentence.end_s <= end_s]
        spans.append(np.mean([line.start_s - line.sentence.start_s for line in block]))
        waits = [line.start_s - line.queued_s for line in block]
        print(f"from minute {start_s / 60:2.0f}: EVS {spans[-1]:.2f} s, of which the voice {np.mean(waits):.2f} s")
    cut = 1 - sum(len(line.said) for line in played) / sum(len(line.piece.text) for line in played)
    longest_s = max(line.start_s - line.queued_s for line in played)
    print(
        f"last less first {spans[-1] - spans[0]:+.2f} s; longest wait {longest_s:.1f} s; "
        f"mean speed {np.mean([line.speed for line in played]):.2f}; condensed by {cut:.1%}; "
        f"{len(lines) - len(played)} of {len(lines)} clauses left out"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", choices=FAST, help="the speaker's language")
    parser.add_argument("transcript", type=Path, help="a table with start_s, end_s, source and translation")
    parser.add_argument("--rate", type=float, help="words or characters a minute")
    parser.add_argument("--minutes", type=int, default=30, choices=range(10, 181, 5), metavar="10|15|…")
    options = parser.parse_args()
    direction = Direction(options.source, languages.other(options.source))
    voice, length_s = voices.load(direction.target), options.minutes * 60
    voice.say("1", 1)
    lines = list(
        queued(talk(options.transcript, options.source, options.rate or FAST[options.source], length_s), direction)
    )
    play(lines, voice)
    report(lines, length_s)


if __name__ == "__main__":
    main()
