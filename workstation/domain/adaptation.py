"""What a domain adds to one translator in one direction."""

from collections.abc import Sequence

from workstation.domain import reranking
from workstation.domain.alignment import words
from workstation.domain.memory import Memory
from workstation.domain.phrases import LONGEST
from workstation.domain.store import Domain, Fit, Pair
from workstation.glossary.entry import Entry, Use
from workstation.glossary.matching import Match, Terms
from workstation.text.languages import Direction
from workstation.translation import rare_items
from workstation.translation.protocol import Translation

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
    """Found as they were mined, in whole words. They never cut into a code, or take the place of a number."""

    def __init__(self, pairs: Sequence[Pair], source: str) -> None:
        super().__init__(Entry(*pair) for pair in pairs)
        self._known = {"".join(entry.term(source).lower().split()): entry for entry in self.entries}

    def find(self, text: str, direction: Direction, use: Use) -> list[Match]:
        cut, found = words(text, direction.source), list[Match]()
        for first, opening in enumerate(cut):
            key = ""
            for word in cut[first : first + LONGEST + 1]:
                entry = self._known.get(key := key + word.key)
                if entry and (text[opening.start : word.end].isupper() == entry.term(direction.source).isupper()):
                    found.append(Match(opening.start, word.end, entry, entry.term(direction.target)))
        items = rare_items.find(text, *direction) if found else []
        kept: list[Match] = []
        for match in sorted(found, key=lambda match: match.start - match.end):
            bound = [i for i in items if i.kind == "n" or i.start < match.start or match.end < i.end]
            kept += _clear_of([match], [(i.start, i.end) for i in bound] + [(m.start, m.end) for m in kept])
        return kept[:MOST_PHRASES]


class Adaptation:
    def __init__(self, domain: Domain, fit: Fit | None, direction: Direction) -> None:
        self.memory = Memory(domain.pairs, direction)
        self.glossary = Terms(domain.glossary)
        self.phrases = _Mined(fit.phrases if fit else [], direction.source)
        self.weights = dict(fit.weights) if fit else {}
        self.glossary.prepare(direction.source)
        if self.weights:
            lexicon = domain.lexicons.get(direction.source, {})
            self._reranker = reranking.Reranker(domain.pairs, lexicon, self.memory, direction)

    def features(self, source: str, plain: Sequence[Translation], guided: Sequence[Translation]) -> reranking.Features:
        """Of the translator's own candidates, then those made with the mined phrases."""
        texts, scores = zip(*((option.text, option.score) for option in (*plain, *guided)), strict=True)
        return self._reranker.features(source, texts, scores, [False] * len(plain) + [True] * len(guided))


def _clear_of(matches: Sequence[Match], spans: Sequence[tuple[int, int]]) -> list[Match]:
    return [match for match in matches if all(match.end <= start or end <= match.start for start, end in spans)]
