"""Tries one way of translating after another, until a result keeps its terms and numbers."""

import re
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from workstation.text import languages
from workstation.text.languages import CLAUSE_ENDS, SENTENCE_ENDS, Direction
from workstation.translation import masking, sentences
from workstation.translation.engine import Decoder, Hypothesis
from workstation.translation.masking import CORES, NOTHING, TERMS, WHOLE, Job, Passage, Way
from workstation.translation.placeholders import Style
from workstation.translation.protocol import Translation

HALVINGS = 3  # each may cost six more passes of the model


class _Option(NamedTuple):
    translation: Translation
    doubts: int

    @property
    def faults(self) -> tuple[int, int]:
        return len(self.translation.flags), self.doubts


class Search:
    """A model's own words read best, so a final translation hides no more from it than it has to."""

    def __init__(self, engine: Decoder, direction: Direction, styles: Sequence[Style], is_trained: bool) -> None:
        self._engine, self._direction = engine, direction
        best, *others = styles
        self._usual = [Way(depth, best) for depth in (CORES if is_trained else NOTHING, TERMS, WHOLE)]
        self._drafts = self._usual[1:] if is_trained else [*self._usual[::2], Way(WHOLE)]
        self._retries = [Way(WHOLE), *(Way(WHOLE, style) for style in others), Way(WHOLE, best, careful=True)]
        self._retries.append(Way(NOTHING, careful=not is_trained))

    def run(self, passages: Sequence[Passage], beam: int) -> list[list[Translation]]:
        """Each passage's distinct translations, best first."""
        found = self._tried(passages, beam, *((self._drafts, []) if beam == 1 else (self._usual, self._retries)))
        lists = []
        for passage, options in zip(passages, found, strict=True):
            options = options if beam == 1 else self._rescued(passage, options, beam)
            distinct: dict[str, Translation] = {}
            for translation, doubts in options:
                if doubts <= options[0].doubts or translation.flags:
                    distinct.setdefault(translation.text, translation)
            lists.append(list(distinct.values()))
        return lists

    def finished(self, translation: str, passage: Passage) -> str:
        return sentences.finished(translation, passage, getattr(self._engine, "usual_case", str))

    def _tried(
        self, passages: Sequence[Passage], beam: int, ways: list[Way], retries: list[Way]
    ) -> list[list[_Option]]:
        """Any doubt calls for the next of the `ways`, but only a flag for one of the `retries`."""
        found: list[list[_Option]] = [[] for _ in passages]
        seen = set()
        for step, way in enumerate(ways + retries):
            batches: dict[tuple[str, str], dict[int, Job]] = {}
            for at, passage in enumerate(passages):
                flags, doubts = found[at][0].faults if found[at] else (1, 1)
                if (flags or doubts) if step < len(ways) else (flags and not passage.before):
                    job = masking.job(passage, way)
                    if (at, job.masked, way.careful) not in seen:
                        seen.add((at, job.masked, way.careful))
                        batches.setdefault((job.begun, job.shown), {})[at] = job
            for (begun, shown), jobs in batches.items():
                texts = list({job.masked: None for job in jobs.values() if job.has_words})
                width = beam + 2 * way.careful
                outputs = self._engine.decode(texts, self._direction, width, begun, shown, way.careful) if texts else []
                decoded = dict(zip(texts, outputs, strict=True))
                for at, job in jobs.items():
                    hypotheses = decoded.get(job.masked, [Hypothesis(job.own, 0.0)])
                    found[at] = _ranked(found[at] + [self._checked(passages[at], way, job, one) for one in hypotheses])
        return found

    def _rescued(self, passage: Passage, options: list[_Option], beam: int) -> list[_Option]:
        """Less at a time: a clause without those before it, and then in parts."""
        best = options[0].translation
        is_odd = best.flags or not sentences.is_in_proportion(passage.text, best.text, self._direction)
        if is_odd and (passage.before or passage.shown):  # the model would have ordered the sentence otherwise
            passage = passage.part(passage.text)
            options = _ranked(self._tried([passage], beam, self._usual, self._retries)[0] + options)
        return self._in_halves(passage, options, beam, HALVINGS)

    def _in_halves(self, passage: Passage, options: list[_Option], beam: int, halvings: int) -> list[_Option]:
        texts = sentences.halves(passage) if halvings and options[0].translation.flags else []
        if not texts:
            return options
        parts = [passage.part(texts[0]), passage.part(texts[1], opens=False)]
        found = zip(parts, self._tried(parts, beam, self._usual, []), strict=True)
        halves = [self._in_halves(part, tried, beam, halvings - 1)[0].translation for part, tried in found]
        text = languages.join([half.text for half in halves], self._direction.target)
        flags, doubts = passage.demands.verdict(text)
        flags = tuple(dict.fromkeys(flags + halves[0].flags + halves[1].flags))
        return _ranked([*options, _Option(Translation(text, flags, score=fmean(h.score for h in halves)), doubts)])

    def _checked(self, passage: Passage, way: Way, job: Job, hypothesis: Hypothesis) -> _Option:
        output, flags = hypothesis.text, []
        if job.begun:  # what only completes the word or clause before is too late
            output = re.sub(r"^[A-Za-z']+" if languages.language(job.target).spaced else "^", "", output)
            output = output.lstrip(SENTENCE_ENDS + CLAUSE_ENDS + "、 ")
        if (loop := _loop(output)) and not _loop(job.masked):
            output = output[: loop.end(1)] + output[loop.end() :]
            flags.append("repetition was cut")
        output, surplus = job.restored(output)
        output = self.finished(output, passage)
        faults, doubts = passage.demands.verdict(output)
        # Left to itself, a model may well spell a name in another way.
        lost = [item for item in passage.demands.lost(output) if way.depth or re.search(r"\d", item.value)]
        flags += [*surplus, *faults, *(f"{item.rendering} is missing" for item in lost)]
        if passage.text.strip() and not output:
            flags.append("nothing was translated")
        return _Option(Translation(output, tuple(dict.fromkeys(flags)), score=hypothesis.score), doubts)


def _ranked(options: list[_Option]) -> list[_Option]:
    return sorted(options, key=lambda option: option.faults)


def _loop(text: str) -> re.Match[str] | None:
    """Three rounds or more of the same words."""
    return re.search(r"((?=\W*[^\W\d]).{2,40}?|[^\x00-\x7f](?=.{3}))\1{2,}(?<=.{4})", text)
