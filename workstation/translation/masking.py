"""Hides a passage's terms and rare items behind stand-ins, and puts their translations back."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from workstation.glossary.matching import Terms
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.translation import placeholders, rare_items, spelling
from workstation.translation.checks import Demands
from workstation.translation.placeholders import INLINE, Style
from workstation.translation.protocol import Clauses
from workstation.translation.rare_items import Item, fitting

NOTHING, CORES, TERMS, WHOLE = range(4)  # how much is hidden; each includes the one before
_SEVERAL = re.compile(
    r"(?i)\b(?:these|those|many|several|both|various|two|three|four|five|six|seven|eight|nine|ten|[2-9]|\d\d\d?) $"
)
_NO_NOUN = re.compile(r"[,.;:?!]|$| (?:are|were|have|and|or|in|on|of|for|to|that|which|with|can|will)\b")


class Passage:
    """A sentence or a clause to translate, with all Chinese in Simplified."""

    def __init__(
        self, text: str, direction: Direction, terms: Terms, before: Clauses = (), shown: str = "", opens: bool = True
    ) -> None:
        source, target = self.direction = direction
        self.text = languages.in_script(text, source, "simplified")
        self.before, self.opens = before, opens and not before  # whether it opens a sentence
        self.context, self.begun = (
            languages.in_script(languages.join([clause[side] for clause in before], code), code, "simplified")
            for side, code in enumerate(direction)
        )
        self.shown = shown and languages.language(target).space + languages.in_script(shown, target, "simplified")
        self.demands = Demands(self.text, direction, terms, self.context)
        self.earlier = Demands(self.context, direction, terms).items if before else []
        self.terms = terms

    def part(self, text: str, opens: bool = True) -> "Passage":
        """Some of it, without its context."""
        return Passage(text, self.direction, self.terms, opens=self.opens and opens)


class Way(NamedTuple):
    depth: int
    style: Style = INLINE
    careful: bool = False  # a wider search that forbids repetition, and pays no heed to what is shown


@dataclass(frozen=True)
class Job:
    """A passage as the model sees it."""

    text: str  # with nothing hidden, after its context
    masked: str  # the same with stand-ins
    own: str  # the same without its context
    begun: str
    shown: str
    items: dict[str, Item]  # by stand-in, without those of the context
    strays: tuple[str, ...]  # stand-ins that have no business in the output
    target: str

    @property
    def has_words(self) -> bool:
        return any(map(str.isalpha, placeholders.pattern(list(self.items)).sub("", self.masked)))

    def restored(self, output: str) -> tuple[str, list[str]]:
        """The translation, and flags for stand-ins that came out too often."""
        tags = placeholders.pattern([*self.items, *self.strays])
        items = {placeholders.key(tag): item for tag, item in self.items.items()}
        found = [placeholders.key(tag) for tag in tags.findall(output)]
        flags = [f"{item.rendering} is repeated" for tag, item in items.items() if found.count(tag) > 1]
        done, *rests = tags.split(output)
        marks = {mark for tag in self.items for mark in tag if not mark.isalnum()} - set(self.text)
        if set(found) - items.keys() or marks & set(done + "".join(rests)):
            flags.append("a number or name may be invented")
        for tag, rest in zip(found, rests, strict=True):
            done = self._joined(done, items[tag], rest) if tag in items else done + rest
        return done, flags

    def _joined(self, left: str, item: Item, right: str) -> str:
        left, right = fitting.fitted(left, item, right, self.text, self.target)
        words = item.rendering
        if self.target == "en":
            if ending := re.match(r"e?s\b", right):
                right = right[ending.end() :]
            is_counted = _SEVERAL.search(left) and _NO_NOUN.match(right) and words.islower()
            if item.category == "term" and (ending or is_counted):
                words = spelling.plural(words)
            left = re.sub(r"\b([Aa])n? $", lambda old: f"{old[1]}{spelling.article(words)[1:]} ", left)
        gaps = " " * bool(re.search(r"[A-Za-z\d%]$", left)), " " * bool(re.match(r"[A-Za-z\d]", right))
        return left + words.join(gaps) + right


def job(passage: Passage, way: Way) -> Job:
    source, target = passage.direction
    plain = passage.context + passage.text
    taken = placeholders.key("|".join([plain, passage.begun, *(item.rendering for item in passage.demands.items)]))
    supply = {
        kind: [tag for tag in tags if placeholders.key(tag) not in taken] for kind, tags in way.style._asdict().items()
    }
    strays = supply["n"] + supply["t"]
    hidden, earlier = _hidden(passage.demands.items, way.depth), _hidden_in_context(passage, way.depth)
    if len(earlier) + len(hidden) > len(way.style.n):
        earlier = []  # what is still to be translated needs the stand-ins more

    def stand_in(item: Item) -> str:
        free = supply[item.kind] or supply["n"] or supply["t"]
        return free.pop(0) if free else item.rendering

    begun, shown, items = passage.begun, "" if way.careful else passage.shown, {}
    context_spans, spans = [], []
    for item in earlier:
        if _written(item).search(begun):
            context_spans.append((item.start, item.end, tag := stand_in(item)))
            begun = _written(item).sub(tag, begun, count=1)
    for item in hidden:
        spans.append((item.start, item.end, tag := stand_in(item)))
        if tag != item.rendering:
            items[tag], shown = item, _written(item).sub(tag, shown, count=1)
    own = _replaced(passage.text, spans)
    masked = languages.join([_replaced(passage.context, context_spans), own], source)
    return Job(plain, masked, own, begun, shown, items, tuple(set(strays) - set(items)), target)


def _written(item: Item) -> re.Pattern[str]:
    return re.compile(rf"(?<![\dA-Za-z<])(?<!\d[.,]){re.escape(item.rendering)}(?![\dA-Za-z>]|[.,]\d)")


def _hidden_in_context(passage: Passage, depth: int) -> list[Item]:
    """Only what can be hidden in the context's translation too."""
    return [
        part
        for item in passage.earlier
        for part in _hidden([item], depth if item.rendering in passage.begun else min(depth, TERMS))
        if part.rendering in passage.begun
    ]


def _hidden(items: list[Item], depth: int) -> list[Item]:
    return [
        part
        for item in (items if depth else ())
        for part in ([item] if depth >= (TERMS if item.category == "term" else WHOLE) else rare_items.cores([item]))
    ]


def _replaced(text: str, spans: list[tuple[int, int, str]]) -> str:
    """With a space wherever the new words would run into their neighbours."""
    for start, end, new in reversed(spans):
        left, right = (
            " " * bool(re.fullmatch(r"[A-Za-z\d]{2}", pair))
            for pair in (text[:start][-1:] + new[0], new[-1] + text[end:][:1])
        )
        text = text[:start] + left + new + right + text[end:]
    return text
