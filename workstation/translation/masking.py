"""Masking: replaces a passage's terms and rare items with placeholders, and puts their translations back."""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from workstation.glossary.matching import Terms
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.flags import MAYBE_INVENTED, REPEATED_ITEM
from workstation.translation import placeholders, spelling
from workstation.translation.checks import Requirements
from workstation.translation.engine import Hints
from workstation.translation.placeholders import Style
from workstation.translation.protocol import Clauses
from workstation.translation.rare_items import fitting
from workstation.translation.rare_items.item import Item, cores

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
        self.context, self.prefix = (  # the earlier clauses, and their translation
            languages.in_script(languages.join([clause[side] for clause in before], code), code, "simplified")
            for side, code in enumerate(direction)
        )
        self.shown = (
            languages.language(target).space + languages.in_script(shown, target, "simplified") if shown else ""
        )
        self.requirements = Requirements(self.text, direction, terms, self.context)
        self.context_items = Requirements(self.context, direction, terms).items if before else []
        self.terms = terms

    def part(self, text: str, opens: bool = True) -> "Passage":
        """A passage for some of this text, without the context."""
        return Passage(text, self.direction, self.terms, opens=self.opens and opens)


class Depth(IntEnum):
    """How much is masked. Each level includes those before it."""

    NOTHING = 0
    NUMBERS = 1  # the `cores` of rare items: 3.5亿 of 3.5亿美元
    TERMS = 2
    EVERYTHING = 3  # whole dates and sums of money


class Strategy(NamedTuple):
    depth: Depth
    style: Style
    no_repeats: bool = False  # a wider beam that forbids repetition, and ignores the preview


@dataclass(frozen=True)
class MaskedPassage:
    original: str  # the context and the passage, unmasked
    text: str  # the same with placeholders: the model's input
    text_without_context: str
    hints: Hints
    items: dict[str, Item]  # by placeholder, without those of the context
    unexpected: tuple[str, ...]  # placeholders that must not be in the output
    target: str

    @property
    def has_words(self) -> bool:
        """Whether there is anything for a model to translate."""
        return any(map(str.isalpha, placeholders.pattern(list(self.items)).sub("", self.text)))

    def unmask(self, output: str) -> tuple[str, list[str]]:
        """The translation, and flags for placeholders that the model repeated, invented or garbled."""
        pattern = placeholders.pattern([*self.items, *self.unexpected])
        items = {placeholders.key(tag): item for tag, item in self.items.items()}
        tags = [placeholders.key(tag) for tag in pattern.findall(output)]
        flags = [REPEATED_ITEM.format(words=item.rendering) for tag, item in items.items() if tags.count(tag) > 1]
        text, *after_tags = pattern.split(output)
        brackets = {mark for tag in self.items for mark in tag if not mark.isalnum()} - set(self.original)
        if set(tags) - items.keys() or brackets & set(text + "".join(after_tags)):
            flags.append(MAYBE_INVENTED)
        for tag, after in zip(tags, after_tags, strict=True):
            text = self._insert(text, items[tag], after) if tag in items else text + after
        return text, flags

    def _insert(self, left: str, item: Item, right: str) -> str:
        """Put the item's translation between two texts, with the right plural, article and spaces."""
        left, right = fitting.fitted(left, item, right, self.original, self.target)
        words = item.rendering
        if self.target == "en":
            if ending := re.match(r"e?s\b", right):
                right = right[ending.end() :]
            is_counted = _SEVERAL.search(left) and _NO_NOUN.match(right) and words.islower()
            if item.category == "term" and (ending or is_counted):
                words = spelling.plural(words)
            left = re.sub(r"\b([Aa])n? $", lambda old: f"{old[1]}{spelling.article(words)[1:]} ", left)
        if re.search(r"[A-Za-z\d%]$", left):
            left += " "
        return f"{left}{words} {right}" if re.match(r"[A-Za-z\d]", right) else left + words + right


def mask(passage: Passage, strategy: Strategy) -> MaskedPassage:
    source, target = passage.direction
    original, style, required = passage.context + passage.text, strategy.style, passage.requirements.items
    in_use = placeholders.key("|".join([original, passage.prefix, *(item.rendering for item in required)]))
    free = {
        kind: [tag for tag in tags if placeholders.key(tag) not in in_use] for kind, tags in style._asdict().items()
    }
    all_tags = {*free["n"], *free["t"]}
    own_items = [part for item in required for part in _parts_to_mask(item, strategy.depth)]
    context_items = _context_parts_to_mask(passage, strategy.depth)
    if len(context_items) + len(own_items) > len(style.n):
        context_items = []  # too few placeholders: keep them for what is still to be translated

    def take_tag(item: Item) -> str:
        """When none is left, the item's translation itself is written into the source."""
        tags = free[item.kind] or free["n"] or free["t"]
        return tags.pop(0) if tags else item.rendering

    prefix, preview = passage.prefix, "" if strategy.no_repeats else passage.shown
    context_spans, spans, items = [], [], {}
    for item in context_items:
        if _rendering_pattern(item).search(prefix):
            context_spans.append((item.start, item.end, tag := take_tag(item)))
            prefix = _rendering_pattern(item).sub(tag, prefix, count=1)
    for item in own_items:
        spans.append((item.start, item.end, tag := take_tag(item)))
        if tag != item.rendering:
            items[tag], preview = item, _rendering_pattern(item).sub(tag, preview, count=1)
    own_text = _replace_with_spaces(passage.text, spans)
    text = languages.join([_replace_with_spaces(passage.context, context_spans), own_text], source)
    hints = Hints(prefix, preview, strategy.no_repeats)
    return MaskedPassage(original, text, own_text, hints, items, tuple(all_tags - set(items)), target)


def _rendering_pattern(item: Item) -> re.Pattern[str]:
    return re.compile(rf"(?<![\dA-Za-z<])(?<!\d[.,]){re.escape(item.rendering)}(?![\dA-Za-z>]|[.,]\d)")


def _context_parts_to_mask(passage: Passage, depth: Depth) -> list[Item]:
    """Only those whose rendering is in the context's translation, so that both sides can be masked."""
    return [
        part
        for item in passage.context_items
        for part in _parts_to_mask(item, depth if item.rendering in passage.prefix else min(depth, Depth.TERMS))
        if part.rendering in passage.prefix
    ]


def _parts_to_mask(item: Item, depth: Depth) -> list[Item]:
    if depth == Depth.NOTHING:
        return []
    masked_whole_from = Depth.TERMS if item.category == "term" else Depth.EVERYTHING
    return [item] if depth >= masked_whole_from else cores([item])


def _replace_with_spaces(text: str, spans: list[tuple[int, int, str]]) -> str:
    """Add a space wherever the new words would run into their neighbours."""
    for start, end, new in reversed(spans):
        left, right = (
            " " if re.fullmatch(r"[A-Za-z\d]{2}", pair) else ""
            for pair in (text[:start][-1:] + new[0], new[-1] + text[end:][:1])
        )
        text = text[:start] + left + new + right + text[end:]
    return text
