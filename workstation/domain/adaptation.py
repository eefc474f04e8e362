"""What a domain adds to one translator in one direction."""

from collections.abc import Sequence

from workstation.domain import reranking
from workstation.domain.memory import Memory
from workstation.domain.store import Domain, Fit
from workstation.glossary.entry import Entry, Use
from workstation.glossary.matching import Match, Terms
from workstation.languages import Direction
from workstation.translation import rare_items
from workstation.translation.translator import Translation

MOST_PHRASES = 4  # in a sentence; with more of it hidden, a model loses the thread


class Layers(Terms):
    """The second's terms count only where the first has none."""

    def __init__(self, first: Terms, second: Terms) -> None:
        self._first, self._second = first, second

    def __bool__(self) -> bool:
        return bool(self._first or self._second)

    @property
    def entries(self) -> list[Entry]:  # type: ignore[override]
        return self._first.entries + self._second.entries

    def find(self, text: str, direction: Direction, use: Use) -> list[Match]:
        found = self._first.find(text, direction, use)
        found += _clear_of(self._second.find(text, direction, use), [(match.start, match.end) for match in found])
        return sorted(found, key=lambda match: match.start)


class _Mined(Terms):
    """Only in the very form that was mined, and never in place of a number or a date."""

    def find(self, text: str, direction: Direction, use: Use) -> list[Match]:
        found = [match for match in super().find(text, direction, use) if not match.inflection]
        numbers = [(i.start, i.end) for i in rare_items.find(text, *direction) if i.kind == "n"] if found else []
        return sorted(_clear_of(found, numbers), key=lambda match: match.start - match.end)[:MOST_PHRASES]


class Adaptation:
    def __init__(self, domain: Domain, fit: Fit | None, direction: Direction) -> None:
        self.memory = Memory(domain.pairs, direction)
        self.glossary = Terms(domain.glossary)
        self.phrases = _Mined(Entry(*pair) for pair in (fit.phrases if fit else ()))
        self.weights = dict(fit.weights) if fit else {}
        if self.weights:
            lexicon = domain.lexicons.get(direction.source, {})
            self._reranker = reranking.Reranker(domain.pairs, lexicon, self.memory, direction)

    def features(self, source: str, plain: Sequence[Translation], guided: Sequence[Translation]) -> reranking.Features:
        """Of the translator's own candidates, then those made with the mined phrases."""
        texts, scores = zip(*((option.text, option.score) for option in (*plain, *guided)), strict=True)
        return self._reranker.features(source, texts, scores, [False] * len(plain) + [True] * len(guided))


def _clear_of(matches: Sequence[Match], spans: Sequence[tuple[int, int]]) -> list[Match]:
    return [match for match in matches if all(match.end <= start or end <= match.start for start, end in spans)]
