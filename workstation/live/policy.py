"""When to show a translation of speech that is still going on, and when part of it can be made final."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from workstation.glossary.matching import Terms
from workstation.live.corrections import Corrections
from workstation.live.segmenter import Segmenter
from workstation.recognition import cleanup
from workstation.text import languages
from workstation.text.languages import CLAUSE_ENDS, SENTENCE_ENDS
from workstation.transcript.segments import Segment
from workstation.translation import sentences
from workstation.translation.protocol import Clauses
from workstation.translation.translator import Translator

CONTEXT_CLAUSES = 3
HELD_BACK = 1  # units at the end of what the drafts agree on
FIRST_WORD_S = 0.8  # after this much of a sentence its translation's first word shows, agreed or not
FIRST_CLAUSE_S = 0.8  # the least speech that closes early at the start of a sentence, where listeners wait
LATER_CLAUSE_S = 2.5
LEAST_WEIGHT = 2  # in English words
AGREEMENT = (1.0, 3.0), (0.55, 0.4)  # seconds of speech beyond the least, and the agreement then asked for
_NUMBER = re.compile(r"\d+")
_UNBROKEN = re.compile(r"[!-~]*\d(?:[%万亿]+| [mbt]r?illion)|[!-~]+")
_MARKS = SENTENCE_ENDS + CLAUSE_ENDS + "、"


class TranslationPolicy:
    def __init__(self, segmenter: Segmenter, translator: Translator, corrections: Corrections) -> None:
        self._segmenter, self._transcript = segmenter, segmenter.transcript
        self._translator, self._corrections = translator, corrections
        self._source, self._target = translator.direction
        self.terms = Terms()
        self._drafted = (0, "")  # the segment and the source of the last draft
        self._drafts: list[list[str]] = []
        self._heads: dict[int, list[str]] = {}  # translations of the open segment's first so many words

    def update(self, segment: Segment) -> None:
        """Translate this state of a segment. The clauses before it have their final translations."""
        clauses = self._transcript.sentence_before(segment, CONTEXT_CLAUSES)
        before = [(clause.source, clause.target) for clause in clauses]
        if not segment.source:
            self._transcript.translate(segment, "")
        elif not segment.source_final:
            if not self._close_corrected(segment):
                self._preview(segment, before)
        elif corrected := self._corrections.translation(segment, segment.source):
            self._transcript.translate(segment, corrected)
        else:
            result = self._translator.clause(
                segment.source, before, self.terms, shown=segment.target * (not segment.source_edited)
            )
            self._transcript.translate(segment, result.text, result.flags, result.alternatives)

    def _close_corrected(self, segment: Segment) -> bool:
        """A sentence that a person has corrected is cut where it was the first time, so that its clauses match."""
        for count in range(min(segment.settled_words, len(segment.words) - 1), 0, -1) if self._corrections else ():
            if self._corrections.has(segment, self._text(segment, count)):
                return bool(self._segmenter.close_early(segment.id, count))
        return False

    def _preview(self, segment: Segment, before: Clauses) -> None:
        if self._drafted[0] != segment.id:
            self._drafts, self._heads = [], {}
        coming = cleanup.first_break(segment.words[:-1], self._source)  # what follows will be the next segment
        text = self._text(segment, coming) if coming else segment.source
        is_new = self._drafted != (segment.id, segment.source)
        if is_new:
            self._drafted = segment.id, segment.source
            self._drafts = [
                *self._drafts[-2:],
                self._units(self._translator.draft(text, before, self.terms).text),
            ]
        if (coming or not self._close_early(segment, before)) and is_new:
            self._show(segment)

    def _show(self, segment: Segment) -> None:
        """A clause's first words go up when two drafts agree on them. More go up, or others, when three do."""
        shown = self._units(segment.target)
        needed = 3 if shown else 2
        agreed = _common(self._drafts[-needed:]) if len(self._drafts) >= needed else []
        agreed = agreed[: max(1, len(agreed) - HELD_BACK)]
        if not (agreed or shown) and segment.opens_sentence and segment.end_s - segment.start_s >= FIRST_WORD_S:
            agreed = self._drafts[-1][: self._first_word()]
        if len(agreed) > len(shown):
            self._transcript.translate(segment, self._joined(agreed))

    def _first_word(self) -> int:
        """How many units of the last draft that is."""
        text = self._joined(self._drafts[-1])
        return len(self._units(text[: min(languages.word_breaks(text, self._target), default=len(text))]))

    def _close_early(self, segment: Segment, before: Clauses) -> bool:
        """Close some settled words as a clause, if what was said after them left their translation in front.

        The clause takes that front part of the draft, which had the benefit of the later words.
        """
        if self._corrections.may_come(segment):
            return False
        least_s = LATER_CLAUSE_S if before else FIRST_CLAUSE_S
        terms = self._translator.terms_in_force(self.terms).find(segment.source, segment.direction, "translation")
        cuts = [
            cut
            for cut in cleanup.possible_breaks(segment.words, self._source)
            if cut <= segment.settled_words
            and segment.words[cut - 1].end_s - segment.start_s >= least_s
            and not any(term.start < len(self._text(segment, cut)) < term.end for term in terms)
        ]
        if cuts and cuts[-1] not in self._heads:
            self._heads[cuts[-1]] = self._translate_head(self._text(segment, cuts[-1]), before)
        needed = np.interp(segment.end_s - segment.start_s - least_s, *AGREEMENT)
        draft = _common(self._drafts[-2:])
        for cut, head in reversed(self._heads.items()):
            if (
                head
                and len(head) <= len(draft)
                and len(head) < len(self._drafts[-1])
                and self._likeness(head, draft) >= needed
                and self._keeps_terms(self._text(segment, cut), segment.source, draft, len(head))
            ):
                if closed := self._segmenter.close_early(segment.id, cut):
                    self._transcript.translate(closed, self._joined(draft[: len(head)]))
                return True
        return False

    def _keeps_terms(self, clause: str, whole: str, draft: list[str], count: int) -> bool:
        """Whether the front of a draft has the clause's terms, whole, and none of those said after it."""
        front = self._joined(draft[:count]).lower()
        found = self._translator.terms_in_force(self.terms).find(whole, self._translator.direction, "translation")
        own = {term.rendering.lower() for term in found if term.start < len(clause)}
        return all((term.rendering.lower() in front) == (term.rendering.lower() in own) for term in found)

    def _likeness(self, head: list[str], draft: list[str]) -> float:
        """How like `head` the front of `draft` is; 0 if it has other numbers, or ends inside a number or a code."""
        front, whole = self._joined(draft[: len(head)]), self._joined(self._drafts[-1])
        same_numbers = sorted(_NUMBER.findall(front)) == sorted(_NUMBER.findall(self._joined(head)))
        if not same_numbers or any(run.start() < len(front) < run.end() for run in _UNBROKEN.finditer(whole)):
            return 0
        return _overlap(head, draft[: len(head)])

    def _translate_head(self, text: str, before: Clauses) -> list[str]:
        """Empty if it is too slight or too doubtful to stand as a clause."""
        if languages.weight(text, self._source) < LEAST_WEIGHT:
            return []
        result = self._translator.draft(text, before, self.terms)
        sound = not result.flags and sentences.is_in_proportion(text, result.text, self._translator.direction)
        return self._units(result.text) if sound else []

    def _text(self, segment: Segment, count: int) -> str:
        return cleanup.clean(segment.words[:count], self._source, "simplified", segment.opens_sentence)

    def _units(self, text: str) -> list[str]:
        text = text.rstrip(_MARKS)
        return text.split() if languages.language(self._target).spaced else list(text)

    def _joined(self, units: list[str]) -> str:
        return languages.join(units, self._target)


def _common(drafts: Sequence[list[str]]) -> list[str]:
    for index, units in enumerate(zip(*drafts, strict=False)):
        if len(set(units)) > 1:
            return drafts[0][:index]
    return min(drafts, key=len)


def _overlap(units: list[str], others: list[str]) -> float:
    bags = [Counter(unit.lower().rstrip(_MARKS) for unit in side) for side in (units, others)]
    return (bags[0] & bags[1]).total() / len(units)
