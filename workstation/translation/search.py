"""Tries one masking strategy after another, until a translation keeps its terms and numbers."""

import re
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from workstation.text import languages
from workstation.text.languages import CLAUSE_ENDS, SENTENCE_ENDS, Direction
from workstation.transcript.flags import EMPTY_TRANSLATION, MISSING_ITEM, REPETITION_CUT
from workstation.translation import masking, sentences
from workstation.translation.engine import Decoder, Hints, Hypothesis
from workstation.translation.masking import Depth, MaskedPassage, Passage, Strategy
from workstation.translation.placeholders import INLINE, Style
from workstation.translation.protocol import Translation

MAX_SPLITS = 3  # each may cost six more passes of the model
_LOOP = re.compile(r"((?=\W*[^\W\d]).{2,40}?|[^\x00-\x7f](?=.{3}))\1{2,}(?<=.{4})")  # the same words, 3 times or more


class _Candidate(NamedTuple):
    translation: Translation
    doubts: int  # as in `CheckResult`


class Search:
    """A model's own words read best, so the strategies that mask least come first."""

    def __init__(self, engine: Decoder, direction: Direction, styles: Sequence[Style], knows_tags: bool) -> None:
        self._engine, self._direction = engine, direction
        best, *others = styles
        least = Strategy(Depth.NUMBERS if knows_tags else Depth.NOTHING, best)
        terms, everything = Strategy(Depth.TERMS, best), Strategy(Depth.EVERYTHING, best)
        inline = Strategy(Depth.EVERYTHING, INLINE)
        self._for_drafts = [terms, everything] if knows_tags else [least, everything, inline]
        self._for_finals = [least, terms, everything]
        self._retries = [
            inline,
            *(Strategy(Depth.EVERYTHING, style) for style in others),
            Strategy(Depth.EVERYTHING, best, no_repeats=True),
            Strategy(Depth.NOTHING, INLINE, no_repeats=not knows_tags),
        ]

    def run(self, passages: Sequence[Passage], beam: int) -> list[list[Translation]]:
        """Each passage's distinct translations, best first. A `beam` of 1 makes drafts, which get no retries."""
        if beam == 1:
            return list(map(_shortlist, self._try(passages, beam, self._for_drafts)))
        results = zip(passages, self._try(passages, beam, self._for_finals, self._retries), strict=True)
        return [_shortlist(self._try_less_text(passage, candidates, beam)) for passage, candidates in results]

    def finished(self, translation: str, passage: Passage) -> str:
        return sentences.finished(translation, passage, getattr(self._engine, "usual_case", str))

    def _try(
        self, passages: Sequence[Passage], beam: int, strategies: Sequence[Strategy], retries: Sequence[Strategy] = ()
    ) -> list[list[_Candidate]]:
        """Try each strategy until a result has no flags or doubts. Use the retries only while it is still flagged.

        A clause with context gets no retries here: `_try_less_text` gives it them without its context.
        """
        results: list[list[_Candidate]] = [[] for _ in passages]
        attempted = set()  # two strategies often give the model the same text
        for step, strategy in enumerate([*strategies, *retries]):
            batches: dict[Hints, dict[int, MaskedPassage]] = {}
            for index, passage in enumerate(passages):
                if results[index]:
                    best, doubts = results[index][0]
                    is_needed = (
                        (best.flags or doubts) if step < len(strategies) else (best.flags and not passage.before)
                    )
                    if not is_needed:
                        continue
                masked = masking.mask(passage, strategy)
                if (attempt := (index, masked.text, strategy.no_repeats)) not in attempted:
                    attempted.add(attempt)
                    batches.setdefault(masked.hints, {})[index] = masked
            for hints, batch in batches.items():
                texts = list(dict.fromkeys(masked.text for masked in batch.values() if masked.has_words))
                width = beam + 2 if hints.no_repeats else beam
                outputs = self._engine.decode(texts, self._direction, width, hints) if texts else []
                decoded = dict(zip(texts, outputs, strict=True))
                for index, masked in batch.items():
                    hypotheses = decoded.get(masked.text, [Hypothesis(masked.text_without_context, 0.0)])
                    new = [self._check(passages[index], strategy, masked, hypothesis) for hypothesis in hypotheses]
                    results[index] = _ranked(results[index] + new)
        return results

    def _try_less_text(self, passage: Passage, candidates: list[_Candidate], beam: int) -> list[_Candidate]:
        """If the best is flagged or of the wrong length, translate the clause without its context, then in halves."""
        best = candidates[0].translation
        is_suspect = best.flags or not sentences.is_in_proportion(passage.text, best.text, self._direction)
        if is_suspect and (passage.before or passage.shown):  # the forced start may not suit the model's word order
            passage = passage.part(passage.text)
            candidates = _ranked(self._try([passage], beam, self._for_finals, self._retries)[0] + candidates)
        return self._try_halves(passage, candidates, beam, MAX_SPLITS)

    def _try_halves(self, passage: Passage, candidates: list[_Candidate], beam: int, splits: int) -> list[_Candidate]:
        texts = sentences.halves(passage) if splits and candidates[0].translation.flags else []
        if not texts:
            return candidates
        parts = [passage.part(texts[0]), passage.part(texts[1], opens=False)]
        results = zip(parts, self._try(parts, beam, self._for_finals), strict=True)
        first, second = (self._try_halves(part, tried, beam, splits - 1)[0].translation for part, tried in results)
        text = languages.join([first.text, second.text], self._direction.target)
        flags, doubts = passage.requirements.check(text)
        flags = tuple(dict.fromkeys(flags + first.flags + second.flags))
        joined = Translation(text, flags, score=fmean([first.score, second.score]))
        return _ranked([*candidates, _Candidate(joined, doubts)])

    def _check(self, passage: Passage, strategy: Strategy, masked: MaskedPassage, hypothesis: Hypothesis) -> _Candidate:
        output, flags = hypothesis.text, []
        if masked.hints.prefix:  # the earlier clause is final, so drop what would finish its last word or punctuate it
            if languages.language(masked.target).spaced:
                output = re.sub(r"^[A-Za-z']+", "", output)
            output = output.lstrip(SENTENCE_ENDS + CLAUSE_ENDS + "、 ")
        if (loop := _LOOP.search(output)) and not _LOOP.search(masked.text):
            output = output[: loop.end(1)] + output[loop.end() :]
            flags.append(REPETITION_CUT)
        output, placeholder_flags = masked.unmask(output)
        output = self.finished(output, passage)
        content_flags, doubts = passage.requirements.check(output)
        flags += [*placeholder_flags, *content_flags]
        for item in passage.requirements.missing_names(output):
            if strategy.depth > Depth.NOTHING or re.search(r"\d", item.value):  # an unmasked name may be respelled
                flags.append(MISSING_ITEM.format(words=item.rendering))
        if passage.text.strip() and not output:
            flags.append(EMPTY_TRANSLATION)
        return _Candidate(Translation(output, tuple(dict.fromkeys(flags)), score=hypothesis.score), doubts)


def _ranked(candidates: list[_Candidate]) -> list[_Candidate]:
    return sorted(candidates, key=lambda candidate: (len(candidate.translation.flags), candidate.doubts))


def _shortlist(candidates: list[_Candidate]) -> list[Translation]:
    """Without those that have more doubts than the best and no flag to show it."""
    return distinct(option for option, doubts in candidates if doubts <= candidates[0].doubts or option.flags)


def distinct(options: Iterable[Translation]) -> list[Translation]:
    """The first of each text."""
    first: dict[str, Translation] = {}
    for option in options:
        first.setdefault(option.text, option)
    return list(first.values())
