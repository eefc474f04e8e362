"""When to show a translation of speech that is still going on, and when part of it can be made final."""

from collections.abc import Sequence

from workstation import languages
from workstation.languages import CLAUSE_ENDS, SENTENCE_ENDS
from workstation.recognition import cleanup
from workstation.transcript import Segment, Transcript
from workstation.translation.translator import Translator

CONTEXT_CLAUSES = 3
LIVE_BEAM = 3
FIRST_CLAUSE_S = 1.0  # the least speech that closes early at the start of a sentence, where listeners wait
LATER_CLAUSE_S = 2.5
LEAST_WEIGHT = 2.5  # in English words
_MARKS = SENTENCE_ENDS + CLAUSE_ENDS + "、"


class LiveTranslation:
    def __init__(self, transcript: Transcript, translator: Translator) -> None:
        self._transcript, self._translator = transcript, translator
        self._target = translator.direction.target
        self._drafts: list[list[str]] = []
        self._drafted = (0, "")  # the segment and the source of the last draft
        self._tried = (0, 0)  # the last cut that was tested

    def update(self, segment: Segment) -> None:
        """Translate this state of a segment. The clauses before it have their final translations."""
        clauses = self._transcript.sentence_before(segment, CONTEXT_CLAUSES)
        before = [(clause.source, clause.target) for clause in clauses]
        if not segment.source:
            self._transcript.translate(segment, "")
        elif segment.source_final:
            result = self._translator.clause(segment.source, before, LIVE_BEAM)
            self._transcript.translate(segment, result.text, result.flags)
        else:
            self._preview(segment, before)

    def _preview(self, segment: Segment, before: Sequence[tuple[str, str]]) -> None:
        if self._drafted[0] != segment.id:
            self._drafts = []
        is_new = self._drafted != (segment.id, segment.source)
        if is_new:
            self._drafted = segment.id, segment.source
            draft = self._translator.clause(segment.source, before, beam=1).text
            self._drafts = [*self._drafts[-2:], self._units(draft)]
        if not self._close_early(segment, before) and is_new:
            self._show(segment)

    def _show(self, segment: Segment) -> None:
        """Words go up when two drafts agree on them, and come down only when three agree on others."""
        shown = self._units(languages.in_script(segment.target, self._target, "simplified"))
        agreed = _common(self._drafts[-2:]) if len(self._drafts) > 1 else []
        if agreed[: len(shown)] != shown:
            agreed = _common(self._drafts)
        if len(agreed) > len(shown):
            self._transcript.translate(segment, languages.join(agreed, self._target))

    def _close_early(self, segment: Segment, before: Sequence[tuple[str, str]]) -> bool:
        """Close the settled words as a clause if what was said after them left their translation as it was."""
        code = segment.direction.source
        cuts = [cut for cut in cleanup.possible_breaks(segment.words, code) if cut <= segment.settled_words]
        if not cuts or self._tried == (segment.id, cuts[-1]):
            return False
        self._tried = segment.id, cuts[-1]
        words = segment.words[: cuts[-1]]
        head = cleanup.clean(words, code, "simplified", segment.opens_sentence)
        long_enough = words[-1].end_s - segment.start_s >= (LATER_CLAUSE_S if before else FIRST_CLAUSE_S)
        if not long_enough or languages.weight(head, code) < LEAST_WEIGHT:
            return False
        result = self._translator.clause(head, before, beam=1)
        units = self._units(result.text)
        if (
            result.flags
            or not units
            or len(units) >= len(self._drafts[-1])
            or _common([units, self._drafts[-1]]) != units
        ):
            return False
        if closed := self._transcript.close_early(segment.id, len(words)):
            self._transcript.translate(closed, result.text)
        return True

    def _units(self, text: str) -> list[str]:
        text = text.rstrip(_MARKS)
        return text.split() if languages.language(self._target).spaced else list(text)


def _common(drafts: Sequence[list[str]]) -> list[str]:
    for index, units in enumerate(zip(*drafts, strict=False)):
        if len(set(units)) > 1:
            return drafts[0][:index]
    return min(drafts, key=len)
