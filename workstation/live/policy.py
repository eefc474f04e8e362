"""The translation policy: when to show a translation of speech that is still going on, and when to make part final."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from workstation.glossary.matching import Match, Terms
from workstation.live.corrections import Corrections
from workstation.live.segmenter import Segmenter
from workstation.recognition import cleanup
from workstation.text import languages
from workstation.text.languages import CLAUSE_ENDS, SENTENCE_ENDS
from workstation.transcript.flags import TRANSLATOR_FAILED
from workstation.transcript.segments import Segment
from workstation.translation import sentences
from workstation.translation.protocol import Clauses, LiveTranslator

Units = list[str]  # words, or characters in a language without spaces
_NUMBER = re.compile(r"\d+")
_NUMBER_OR_CODE = re.compile(r"[!-~]*\d(?:[%万亿]+| [mbt]r?illion)|[!-~]+")
_MARKS = SENTENCE_ENDS + CLAUSE_ENDS + "、"


@dataclass(frozen=True)
class PolicyTuning:
    """These trade the voice's delay against BLEU, and favour BLEU."""

    context_clauses: int = 3
    held_back_units: int = 1  # at the end of what the drafts agree on
    first_word_s: float = 0.8  # after this much of a sentence, its translation's first word shows, agreed or not
    first_clause_s: float = 0.8  # the least speech that closes early at the start of a sentence, where listeners wait
    later_clause_s: float = 2.5
    least_clause_words: int = 2  # in English words
    waits_s: tuple[float, float] = (1.0, 3.0)  # of speech beyond that least
    needed_agreements: tuple[float, float] = (0.55, 0.4)  # to close early after each of those waits


class TranslationPolicy:
    def __init__(
        self, segmenter: Segmenter, translator: LiveTranslator, corrections: Corrections, tuning: PolicyTuning
    ) -> None:
        self._segmenter, self._transcript = segmenter, segmenter.transcript
        self._translator, self._corrections, self._tuning = translator, corrections, tuning
        self._source, self._target = translator.direction
        self._drafted = (0, "")  # the id and the source of the segment that was drafted last
        self._drafts: list[Units] = []  # its last three
        self._prefix_drafts: dict[int, Units] = {}  # translations of its first so many words alone

    def update(self, segment: Segment, terms: Terms) -> None:
        """Translate this state of a segment. The clauses before it have their final translations."""
        clauses = self._transcript.sentence_before(segment, self._tuning.context_clauses)
        before = [(clause.source, clause.target) for clause in clauses if TRANSLATOR_FAILED not in clause.flags]
        if not segment.source:
            self._transcript.put_translation(segment, "")
        elif not segment.source_final:
            if not self._close_as_corrected(segment):
                self._preview(segment, before, terms)
        elif corrected := self._corrections.translation(segment, segment.source):
            self._transcript.put_translation(segment, corrected)
        else:
            shown = "" if segment.source_edited else segment.target
            result = self._translator.clause(segment.source, before, terms, shown)
            self._transcript.put_translation(segment, result.text, result.flags, result.alternatives)

    def _close_as_corrected(self, segment: Segment) -> bool:
        """A sentence that a person has corrected is cut where it was the first time, so that its clauses match."""
        if self._corrections:
            for count in range(min(segment.settled_words, len(segment.words) - 1), 0, -1):
                if self._corrections.has_edge_after(segment, self._prefix(segment, count)):
                    return bool(self._segmenter.close_early(segment.id, count))
        return False

    def _preview(self, segment: Segment, before: Clauses, terms: Terms) -> None:
        if self._drafted[0] != segment.id:
            self._drafts, self._prefix_drafts = [], {}
        coming_break = self._segmenter.first_break(segment.words[:-1], self._source)  # once those words settle
        is_new = self._drafted != (segment.id, segment.source)
        if is_new:
            text = self._prefix(segment, coming_break) if coming_break else segment.source
            self._drafts = [*self._drafts[-2:], self._units(self._translator.draft(text, before, terms).text)]
            self._drafted = segment.id, segment.source
        if (coming_break or not self._close_early(segment, before, terms)) and is_new:
            self._show_agreed(segment)

    def _show_agreed(self, segment: Segment) -> None:
        """LocalAgreement: the first words show when two drafts agree on them, and later words when three do."""
        shown = self._units(segment.target)
        needed = 3 if shown else 2
        agreed = _common_prefix(self._drafts[-needed:]) if len(self._drafts) >= needed else []
        agreed = agreed[: max(1, len(agreed) - self._tuning.held_back_units)]
        is_overdue = segment.opens_sentence and segment.end_s - segment.start_s >= self._tuning.first_word_s
        if is_overdue and not (agreed or shown):
            draft = self._joined(self._drafts[-1])
            first_word = draft[: min(languages.word_breaks(draft, self._target), default=len(draft))]
            agreed = self._drafts[-1][: len(self._units(first_word))]
        if len(agreed) > len(shown):
            self._transcript.put_translation(segment, self._joined(agreed))

    def _close_early(self, segment: Segment, before: Clauses, terms: Terms) -> bool:
        """Close some settled words as a clause, when later words did not change how the translation starts.

        The clause takes that start of the draft, which had the benefit of the later words.
        """
        if self._corrections.may_follow(segment):
            return False
        tuning = self._tuning
        least_s = tuning.later_clause_s if before else tuning.first_clause_s
        matches = self._translator.terms_in_force(terms).find(segment.source, segment.direction, "translation")
        cuts = [
            cut
            for cut in cleanup.possible_breaks(segment.words, self._source)
            if cut <= segment.settled_words
            and segment.words[cut - 1].end_s - segment.start_s >= least_s
            and not any(match.start < len(self._prefix(segment, cut)) < match.end for match in matches)
        ]
        if cuts and cuts[-1] not in self._prefix_drafts:
            self._prefix_drafts[cuts[-1]] = self._draft_alone(self._prefix(segment, cuts[-1]), before, terms)
        needed = np.interp(segment.end_s - segment.start_s - least_s, tuning.waits_s, tuning.needed_agreements)
        agreed = _common_prefix(self._drafts[-2:])
        for cut, alone in reversed(self._prefix_drafts.items()):
            start = agreed[: len(alone)]
            if (
                0 < len(alone) == len(start) < len(self._drafts[-1])
                and self._agreement(alone, start) >= needed
                and _has_only_own_terms(self._joined(start), len(self._prefix(segment, cut)), matches)
            ):
                if closed := self._segmenter.close_early(segment.id, cut):
                    self._transcript.put_translation(closed, self._joined(start))
                return True
        return False

    def _agreement(self, alone: Units, start: Units) -> float:
        """The share of units that they have in common; 0 if their numbers differ, or `start` ends inside a number."""
        text, whole = self._joined(start), self._joined(self._drafts[-1])
        same_numbers = sorted(_NUMBER.findall(text)) == sorted(_NUMBER.findall(self._joined(alone)))
        if not same_numbers or any(run.start() < len(text) < run.end() for run in _NUMBER_OR_CODE.finditer(whole)):
            return 0
        ours, theirs = (Counter(unit.lower().rstrip(_MARKS) for unit in units) for units in (alone, start))
        return (ours & theirs).total() / len(alone)

    def _draft_alone(self, text: str, before: Clauses, terms: Terms) -> Units:
        """Empty if the text is too short, or its translation too doubtful, to stand as a clause."""
        if languages.weight(text, self._source) < self._tuning.least_clause_words:
            return []
        result = self._translator.draft(text, before, terms)
        is_sound = not result.flags and sentences.is_in_proportion(text, result.text, self._translator.direction)
        return self._units(result.text) if is_sound else []

    def _prefix(self, segment: Segment, count: int) -> str:
        return cleanup.clean(segment.words[:count], self._source, "simplified", segment.opens_sentence)

    def _units(self, text: str) -> Units:
        text = text.rstrip(_MARKS)
        return text.split() if languages.language(self._target).spaced else list(text)

    def _joined(self, units: Units) -> str:
        return languages.join(units, self._target)


def _has_only_own_terms(translation: str, clause_length: int, matches: Sequence[Match]) -> bool:
    """Whether a clause's translation has the clause's terms, whole, and none of those that were said after it."""
    own = {match.rendering.lower() for match in matches if match.start < clause_length}
    return all(
        (match.rendering.lower() in translation.lower()) == (match.rendering.lower() in own) for match in matches
    )


def _common_prefix(drafts: Sequence[Units]) -> Units:
    for index, units in enumerate(zip(*drafts, strict=False)):
        if len(set(units)) > 1:
            return drafts[0][:index]
    return min(drafts, key=len)
