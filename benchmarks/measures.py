"""The figures, from what a system showed and when. Times are seconds since the audio began."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import mweralign
import numpy as np
import sacrebleu
from rapidfuzz.distance import Levenshtein, Prefix

from benchmarks.talks import Talk, scored_units
from workstation import languages
from workstation.audio import RATE
from workstation.audio.files import AudioFile
from workstation.recognition import choice, words
from workstation.recognition.whisper import Request
from workstation.recognition.whisper_cpu import CpuWhisper

Event = dict[str, Any]  # as printed by `interpret --events`, plus `at_s`
Screen = tuple[float, str]  # a time, and all the text that was on show from then
MARGIN_S = 0.25  # sentence times come from voice detection, and are this uncertain


def screens(events: list[Event], kind: str, code: str) -> Iterator[Screen]:
    segments: dict[int, str] = {}
    for event in events:
        if event["event"] == kind:
            segments[event["segment"]] = event["text"]
            yield event["at_s"], languages.join([segments[key] for key in sorted(segments)], code)


def errors(talk: Talk, text: str) -> int:
    return Levenshtein.distance(talk.units, scored_units(text, talk.language))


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
            aligned = words.from_tokens(tokens, whisper.tokenizer, start_s)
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


def spans(talk: Talk, events: list[Event], kind: str) -> list[float]:
    """ETS for `target`, EVS for `speech`: from a sentence's start to the first event that carries some of it."""
    found = []
    for sentence in talk.sentences:
        begins_s = sentence.start_s - 2 * MARGIN_S
        carrying = (
            event["at_s"]
            for event in events
            if event["event"] == kind and event["text"] and event["end_s"] > sentence.start_s + MARGIN_S
            if event["start_s"] > begins_s or event["end_s"] > sentence.start_s + 1 or event.get("final")
        )
        if (at_s := next(carrying, None)) is not None:
            found.append(at_s - sentence.start_s)
    return found


def erasure(shown: list[Screen], code: str) -> tuple[int, int]:
    """Units erased over all refreshes, and the final length. NE is their ratio."""
    erased, old = 0, []
    for _, text in shown:
        new = languages.units(text, code)
        erased += len(old) - Prefix.similarity(old, new)
        old = new
    return erased, len(old)


def recut(text: str, references: list[str], code: str) -> list[str]:
    """`text` cut into one line for each reference, with the fewest word errors."""

    def spaced(line: str) -> str:
        return sacrebleu.BLEU(tokenize="zh").tokenizer(line) if code == "zh" else line

    lines = mweralign.align_texts("\n".join(map(spaced, references)), spaced(text)).split("\n")
    return (lines + [""] * len(references))[: len(references)]


def bleu(lines: list[str], references: list[str], code: str) -> float:
    return sacrebleu.corpus_bleu(lines, [references], tokenize="zh" if code == "zh" else "13a", force=True).score
