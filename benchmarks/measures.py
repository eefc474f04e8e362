"""Word lag, by which recognizers are compared. The standard's figures are in `workstation.evaluation.measures`."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from workstation.audio import RATE
from workstation.audio.files import AudioFile
from workstation.evaluation.measures import MARGIN_S, Event, final_text
from workstation.evaluation.talks import Talk, scored_units
from workstation.recognition import choice
from workstation.recognition.whisper.cpu import CpuWhisper
from workstation.recognition.whisper.model import Request
from workstation.recognition.whisper.tokens import words_from_tokens
from workstation.text import languages
from workstation.transcript import words

Screen = tuple[float, str]  # a time, and all the text that was on show from then


def screens(events: list[Event], code: str) -> Iterator[Screen]:
    heard = [event for event in events if event["event"] == "source"]
    for count, event in enumerate(heard, 1):
        yield event["at_s"], final_text(heard[:count], "source", code)


def spoken_times(talk: Talk, results: Path) -> list[float]:
    """When each reference unit ends, by forced alignment of the reference text. Every system is held to these."""
    cache = results / f"{talk.name}.times.json"
    if not cache.exists():
        whisper, audio, times = CpuWhisper(choice.ranked()[0].folder), AudioFile(talk.audio).read(), []
        for sentence in talk.sentences:
            start_s = max(0, sentence.start_s - MARGIN_S)
            clip = audio[round(start_s * RATE) : round((sentence.end_s + MARGIN_S) * RATE)]
            text = languages.language(talk.language).space + sentence.source
            forced = whisper.tokenizer.encode(text, add_special_tokens=False).ids
            tokens = whisper.recognize(Request(clip, (talk.language,), forced=forced)).tokens[: len(forced)]
            aligned = words_from_tokens(tokens, whisper.tokenizer, start_s)
            counts = [len(scored_units(words.text_of(aligned[: i + 1]), talk.language)) for i in range(len(aligned))]
            ends = [min(word.end_s, sentence.end_s) for word in aligned]
            times += np.interp(np.arange(counts[-1]) + 1, [0, *counts], [sentence.start_s, *ends]).tolist()
        cache.write_text(json.dumps(times))
    return json.loads(cache.read_text())


def word_lags(talk: Talk, shown: list[Screen], times: list[float]) -> list[float]:
    """For each word that is right in the end: from its being spoken until it was first on screen in its place."""
    reference, first_seen = talk.units, {}
    right: set[int] = set()
    for at_s, text in shown:
        units = scored_units(text, talk.language)
        so_far = reference[: int(np.searchsorted(np.maximum.accumulate(times), at_s)) + 2]
        # Aligned back to front, a text that lags is matched to the earliest words that fit.
        blocks = Levenshtein.opcodes(so_far[::-1], units[::-1])
        right = {len(so_far) - 1 - i for b in blocks if b.tag == "equal" for i in range(b.src_start, b.src_end)}
        for index in right:
            first_seen.setdefault(index, at_s)
    return [first_seen[index] - times[index] for index in sorted(right)]
