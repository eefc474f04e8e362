"""The figures, from what a system showed and when. Times are seconds since the audio began."""

import bisect
import logging
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from typing import Any

from rapidfuzz.distance import Levenshtein, Prefix

from workstation.evaluation.talks import Talk, scored_units
from workstation.store import schema
from workstation.store.library import Library
from workstation.text import languages

Event = dict[str, Any]  # as printed by `interpret --events`, plus `at_s`
MARGIN_S = 0.25  # sentence times come from voice detection, and are this uncertain


def stored_events(library: Library, session_id: int) -> list[Event]:
    return [
        row | {"event": row["kind"], "segment": row["number"]} for row in library.records(schema.refreshes, session_id)
    ]


def final_text(events: Iterable[Event], kind: str, code: str) -> str:
    """All that is on show after these events."""
    texts = {event["segment"]: event["text"] for event in events if event["event"] == kind}
    return languages.join([texts[key] for key in sorted(texts)], code)


def errors(talk: Talk, text: str) -> int:
    """Words or characters inserted, dropped or replaced."""
    return Levenshtein.distance(talk.units, scored_units(text, talk.language))


def spans(starts_s: Iterable[float], events: Iterable[Event], kind: str) -> list[tuple[float, float]]:
    """Each sentence's start, and its lag until the first event that covers some of it: ETS for text, EVS for speech."""
    shown = [event for event in events if event["event"] == kind and event["text"]]
    reach_s, lags = list(accumulate((event["end_s"] for event in shown), max)), []
    for start_s in starts_s:
        for index in range(bisect.bisect_right(reach_s, start_s + MARGIN_S), len(shown)):
            event = shown[index]
            is_of_sentence = (
                event["start_s"] > start_s - 2 * MARGIN_S or event["end_s"] > start_s + 1 or event.get("final")
            )
            if is_of_sentence and event["end_s"] > start_s + MARGIN_S:
                lags.append((start_s, event["at_s"] - start_s))
                break
    return lags


def erasure(events: Iterable[Event], code: str) -> tuple[int, int]:
    """Units of the translation erased over all refreshes, and its final length. NE is their ratio."""
    erased, order = 0, list[int]()
    units: dict[int, list[str]] = {}
    for event in events:
        if event["event"] == "target":
            if (number := event["segment"]) not in units:
                bisect.insort(order, number)
            later = [unit for other in order[bisect.bisect_right(order, number) :] for unit in units[other]]
            old, units[number] = units.get(number, []) + later, languages.units(event["text"], code)
            erased += len(old) - Prefix.similarity(old, units[number] + later)  # earlier segments are in both
    return erased, sum(map(len, units.values()))


def recut(text: str, references: Sequence[str], code: str) -> list[str]:
    """`text` cut into one line for each reference, with the fewest word errors."""
    logging.basicConfig()  # or importing mweralign makes every library report its every step
    import mweralign  # these two are slow to load, and a session's summary needs neither
    from sacrebleu.tokenizers.tokenizer_zh import TokenizerZh

    def spaced(line: str) -> str:
        return (TokenizerZh()(line) if code == "zh" else line).replace("###", "#")  # its mark between references

    if not text.strip():
        return [""] * len(references)
    with _without_standard_error():
        lines = mweralign.align_texts("\n".join(map(spaced, references)), spaced(text)).split("\n")
    return (lines + [""] * len(references))[: len(references)]


def holds(text: str, term: str) -> bool:
    """Whether the text has the term in its exact spelling and case. An opening capital and a plural are allowed."""
    opening = rf"(?:^|[.?!] ){re.escape(term[0].upper() + term[1:])}"
    start = "(?<![A-Za-z])" if term[0].isascii() else ""
    end = "(?:e?s)?(?![A-Za-z])" if term[-1].isascii() else ""
    return bool(re.search(rf"(?:{start}{re.escape(term)}|{opening}){end}", text))


def effect(right_with: int, right_without: int, terms: int) -> float:
    """The hotword effect, as the standard defines it."""
    return (right_with - right_without) / max(1, terms)


@contextmanager
def _without_standard_error() -> Iterator[None]:
    """mweralign's C++ writes its own progress there."""
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        saved = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(saved, 2)
            os.close(saved)
