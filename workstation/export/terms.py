"""The terms used in a meeting: the names, codes and abbreviations that keep their spelling in both languages."""

import re
from collections import Counter
from collections.abc import Iterable

from workstation.export.characters import visible
from workstation.transcript import Segment
from workstation.translation import rare_items


def used(segments: Iterable[Segment]) -> list[tuple[str, int]]:
    """Each with the number of times that it was said, in alphabetical order."""
    counts: Counter[str] = Counter()
    for segment in segments:
        texts = dict(zip(segment.direction, (segment.source, segment.target), strict=True))
        if re.search("[A-Za-z]", texts.get("zh", "")):
            found = (item.value for item in rare_items.find(texts["zh"], "zh", "en") if item.kind == "t")
            counts.update(visible(term) for term in found if len(term) > 1 and term in texts.get("en", ""))
    return sorted(counts.items(), key=lambda entry: entry[0].casefold())
