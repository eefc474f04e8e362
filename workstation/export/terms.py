"""The terms used in a meeting: those of its glossaries, and those that keep their spelling in both languages."""

import re
from collections import Counter
from collections.abc import Iterable

from workstation.glossary.entry import Entry, Use
from workstation.glossary.matching import Terms
from workstation.text.characters import visible
from workstation.transcript.segments import Segment
from workstation.translation import rare_items


def said(segments: Iterable[Segment], glossary: Iterable[Entry]) -> list[tuple[str, str, int]]:
    """The glossary terms that were said: Chinese, English and count, sorted by the English. Notes stay private."""
    terms = Terms(glossary)
    counts: Counter[tuple[str, str]] = Counter()
    for segment in segments:
        uses: tuple[Use, ...] = ("translation", "cues")
        by_start = {m.start: m.entry for use in uses for m in terms.find(segment.source, segment.direction, use)}
        for entry in by_start.values():
            spelled = entry.en or entry.zh if entry.keep else ""
            counts[entry.zh or spelled, entry.en or spelled] += 1
    return sorted(((*pair, count) for pair, count in counts.items()), key=lambda row: (row[1].casefold(), row[0]))


def used(segments: Iterable[Segment]) -> list[tuple[str, int]]:
    """Names, codes and abbreviations, each with the number of times that it was said, in alphabetical order."""
    counts: Counter[str] = Counter()
    for segment in segments:
        texts = dict(zip(segment.direction, (segment.source, segment.target), strict=True))
        if re.search("[A-Za-z]", texts.get("zh", "")):
            names = (item.value for item in rare_items.find(texts["zh"], "zh", "en") if item.kind == "t")
            counts.update(visible(term) for term in names if len(term) > 1 and term in texts.get("en", ""))
    return sorted(counts.items(), key=lambda entry: entry[0].casefold())
