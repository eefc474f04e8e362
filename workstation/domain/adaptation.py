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
from workstation.translation.rare_items.item import overlaps

MAX_PHRASES = 4  # in a sentence; with more masked, the model has too little context


class LayeredTerms(Terms):
    """Two glossaries. A match of the second is dropped where it overlaps a match of the first."""

    def __init__(self, first: Terms, second: Terms) -> None:
        self._first, self._second = first, second

    def __bool__(self) -> bool:
        return bool(self._first or self._second)

    @property
    def entries(self) -> list[Entry]:  # type: ignore[override]
        return self._first.entries + self._second.entries

    def find(self, text: str, direction: Direction, use: Use) -> list[Match]:
        matches = self._first.find(text, direction, use)
        taken = [(match.start, match.end) for match in matches]
        matches += [m for m in self._second.find(text, direction, use) if not overlaps((m.start, m.end), taken)]
        return sorted(matches, key=lambda match: match.start)


class _MinedPhrases(Terms):
    """Matches only whole words, and never a part of a rare item or any part of a number."""

    def __init__(self, pairs: Sequence[Pair], source: str) -> None:
        super().__init__(Entry(*pair) for pair in pairs)
        self._known = {"".join(entry.term(source).lower().split()): entry for entry in self.entries}

    def find(self, text: str, direction: Direction, use: Use) -> list[Match]:
        spans, matches = words(text, direction.source), list[Match]()
        for first, opening in enumerate(spans):
            key = ""
            for word in spans[first : first + LONGEST + 1]:
                entry = self._known.get(key := key + word.key)
                if entry and (text[opening.start : word.end].isupper() == entry.term(direction.source).isupper()):
                    matches.append(Match(opening.start, word.end, entry, entry.term(direction.target)))
        items = rare_items.find(text, *direction) if matches else []
        kept: list[Match] = []
        for match in sorted(matches, key=lambda match: match.start - match.end):
            protected = [i.span for i in items if i.kind == "n" or i.start < match.start or match.end < i.end]
            if not overlaps((match.start, match.end), protected + [(m.start, m.end) for m in kept]):
                kept.append(match)
        return kept[:MAX_PHRASES]


class Adaptation:
    def __init__(self, domain: Domain, fit: Fit | None, direction: Direction) -> None:
        self.memory = Memory(domain.pairs, direction)
        self.glossary = Terms(domain.glossary)
        self.phrases = _MinedPhrases(fit.phrases if fit else [], direction.source)
        self.weights = dict(fit.weights) if fit else {}
        self.glossary.prepare(direction.source)
        if self.weights:
            lexicon = domain.lexicons.get(direction.source, {})
            self._reranker = reranking.Reranker(domain.pairs, lexicon, self.memory, direction)

    def features(self, source: str, plain: Sequence[Translation], guided: Sequence[Translation]) -> reranking.Features:
        """A row for each plain candidate, then for each one made with the mined phrases."""
        texts, scores = zip(*((option.text, option.score) for option in (*plain, *guided)), strict=True)
        return self._reranker.features(source, texts, scores, [False] * len(plain) + [True] * len(guided))
