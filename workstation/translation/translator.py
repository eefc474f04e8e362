"""Translates sentences and clauses, and tries one way after another until the result keeps its terms and numbers."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

from workstation import languages
from workstation.errors import WorkstationError
from workstation.glossary.matching import Terms
from workstation.languages import CLAUSE_ENDS, SENTENCE_ENDS, Direction
from workstation.models import manifest
from workstation.models.manifest import STARTER, Model
from workstation.translation import masking, placeholders
from workstation.translation.checks import Demands
from workstation.translation.engine import Decoder, Engine, Hypothesis
from workstation.translation.masking import CORES, NOTHING, TERMS, WHOLE, Job, Passage, Way
from workstation.translation.masking import Clauses as Clauses
from workstation.translation.placeholders import INLINE

BEAM = 4
ALTERNATIVES = 3
LONGEST_UNITS = {True: 60, False: 100}  # words, or characters; models drop parts of anything longer
_CLAUSE_BREAK = re.compile(r"(?<=[，；])|(?<=[,;])(?= )")


@dataclass(frozen=True)
class Translation:
    text: str
    flags: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()  # runners-up that pass every check
    score: float = 0.0  # the mean log probability of its tokens


Ranked = tuple[tuple[int, int], Translation]  # after its counts of flags and of doubts


def choose(direction: Direction, name: str | None = None) -> Model:
    """The translator of that name, or else the best one installed."""
    models = manifest.installed("translator")
    able = [model for model in models if str(direction) in model.manifest.pairs]
    if name:  # `quickmt` serves for `quickmt-zh-en`
        able = [model for model in able if model.name in (name, f"{name}-{direction}")]
    if not able:
        known = ", ".join(f"{model.name} ({', '.join(model.manifest.pairs)})" for model in models)
        raise WorkstationError(
            f"No translator {f'named {name!r} ' if name else ''}does {direction}. Installed: {known}."
        )
    return min(able, key=lambda model: not model.name.startswith("quickmt"))


class Translator:
    def __init__(self, model: Model, direction: Direction, threads: int = 1, engine: Decoder | None = None) -> None:
        self.name, self.direction = model.name, direction
        self.beam: int = getattr(model.manifest, "beam", 0) or BEAM
        self.terms = Terms()
        self._engine = engine or Engine(model, threads)
        self._is_trained = bool(model.manifest.placeholder)
        if self._is_trained:
            self._styles = [placeholders.declared(model.manifest.placeholder)]
        elif engine:
            self._styles = placeholders.probe(engine, direction)
        else:
            self._styles = placeholders.probe_once(model, self._engine, direction)

    @property
    def is_starter(self) -> bool:
        return self.name == STARTER

    def lines(self, lines: Sequence[str]) -> list[Translation]:
        """Whole texts, each taken a sentence at a time."""
        parts = [self._passages(self.pieces(line)) for line in lines]
        found = iter(self.translate([passage for passages in parts for passage in passages], self.beam))
        return [self._joined([_best(next(found)) for _ in passages]) for passages in parts]

    def clause(self, text: str, before: Clauses = (), beam: int = 0, shown: str = "") -> Translation:
        """Go on from the sentence's earlier clauses, leaning toward what is `shown`. A `beam` of 1 is a draft."""
        return _best(self.translate([Passage(text, self.direction, self.terms, before, shown)], beam or self.beam)[0])

    def options(self, texts: Sequence[str], beam: int = 0, before: Clauses = ()) -> list[list[Translation]]:
        """Each sentence's distinct translations, best first. Those with flags come last."""
        return self.translate([Passage(text, self.direction, self.terms, before) for text in texts], beam or self.beam)

    def translate(self, passages: Sequence[Passage], beam: int) -> list[list[Translation]]:
        """What `lines`, `clause` and `options` all go through."""
        lists = []
        for passage, found in zip(passages, self._search(passages, beam), strict=True):
            if beam > 1:
                found = self._rescued(passage, found, beam)
            distinct: dict[str, Translation] = {}
            for (_, doubts), option in found:
                if doubts <= found[0][0][1] or option.flags:
                    distinct.setdefault(option.text, option)
            lists.append(list(distinct.values()))
        return lists

    def check(self, source_text: str, translation: str) -> tuple[str, ...]:
        """The flags for a translation that was made elsewhere."""
        source, target = self.direction
        demands = Demands(languages.in_script(source_text, source, "simplified"), self.direction, self.terms)
        return demands.verdict(languages.in_script(translation, target, "simplified")).flags

    def is_in_proportion(self, text: str, translation: str) -> bool:
        source, target = self.direction
        return 0.35 < languages.weight(translation, target) / languages.weight(text, source) < 2

    def pieces(self, line: str) -> list[str]:
        """Its sentences, with any that is too long for a model cut at its clauses."""
        code = self.direction.source
        pieces: list[str] = []
        longest = LONGEST_UNITS[languages.language(code).spaced]
        for sentence in languages.sentences(line, code):
            pieces.append("")
            for clause in _CLAUSE_BREAK.split(sentence):
                size = len(languages.units(clause, code))
                if size + len(languages.units(pieces[-1], code)) <= longest:
                    pieces[-1] += clause
                else:
                    pieces += textwrap.wrap(clause, len(clause) * longest // max(size, longest))
        return [piece.strip() for piece in pieces if piece.strip()]

    def finished(self, translation: str, passage: Passage) -> str:
        """With the glossary's spellings, and the case and the kind of closing mark that the source calls for."""
        source, target = self.direction
        stop, comma, question = languages.language(target).marks
        translation = languages.tidy(translation, target, passage.opens)
        usual_case = getattr(self._engine, "usual_case", str)
        if not passage.opens and not passage.demands.opens_with_item(translation):
            translation = re.sub(r"^[A-Z][a-z]+\b|^A\b", lambda word: usual_case(word[0]), translation)
        translation = passage.demands.respelled(translation, passage.opens)
        bare = translation.rstrip(CLAUSE_ENDS + "。.")
        if not bare or translation[-1] in '?!？！"”)）':
            return translation
        if any(i.rendering[-1] == "." and f"{bare}.".endswith(i.rendering) for i in passage.demands.items):
            bare, stop = f"{bare}.", stop.strip(".")  # Acme Inc.
        if languages.ends_sentence(passage.text, source):
            return bare + (question if passage.text[-1] in "?？" else stop)
        return bare + comma if passage.text.endswith(tuple(CLAUSE_ENDS)) else bare

    @cached_property
    def _ways(self) -> tuple[list[Way], list[Way], list[Way]]:
        """For a draft; for a final translation; and for one that is still flagged after those.

        A model's own words read best, so a final translation hides no more than it has to.
        """
        best, *others = self._styles
        last = [Way(WHOLE, best, careful=True), Way(NOTHING, careful=True)]
        if self._is_trained:
            ways = [Way(depth, best) for depth in (CORES, TERMS, WHOLE)]
            return ways[1:], ways, [*last, Way(WHOLE)]
        ways = [Way(NOTHING), Way(TERMS, best), Way(WHOLE, best)]
        return ways[::2], ways, [Way(WHOLE), *(Way(WHOLE, style) for style in others), *last]

    def _passages(self, pieces: list[str], opens: bool = True) -> list[Passage]:
        starts = [opens, *(languages.ends_sentence(piece, self.direction.source) for piece in pieces)]
        return [Passage(piece, self.direction, self.terms, opens=starts[at]) for at, piece in enumerate(pieces)]

    def _search(self, passages: Sequence[Passage], beam: int) -> list[list[Ranked]]:
        drafts, finals, retries = self._ways
        ways = drafts if beam == 1 else finals + retries
        found: list[list[Ranked]] = [[] for _ in passages]
        tried = set()
        for step, way in enumerate(ways):
            batches: dict[tuple[str, str], dict[int, Job]] = {}
            for at, passage in enumerate(passages):
                flags, doubts = found[at][0][0] if found[at] else (1, 1)
                if (flags or doubts) if step < len(finals) else (flags and not passage.before):
                    job = masking.job(passage, way)
                    if (at, job.masked, way.careful) not in tried:
                        tried.add((at, job.masked, way.careful))
                        batches.setdefault((job.begun, job.shown), {})[at] = job
            for (begun, shown), jobs in batches.items():
                texts = list({job.masked: None for job in jobs.values() if job.has_words})
                width = beam + 2 * way.careful
                outputs = texts and self._engine.decode(texts, self.direction, width, begun, shown, careful=way.careful)
                decoded = dict(zip(texts, outputs, strict=True))
                for at, job in jobs.items():
                    unchanged = [Hypothesis(job.own, 0.0)]
                    found[at] += [self._checked(passages[at], job, one) for one in decoded.get(job.masked, unchanged)]
                    found[at].sort(key=_rank)
        return found

    def _rescued(self, passage: Passage, found: list[Ranked], beam: int) -> list[Ranked]:
        """Less at a time: a clause without those before it, then a sentence clause by clause."""
        best = found[0][1]
        if (passage.before or passage.shown) and (best.flags or not self.is_in_proportion(passage.text, best.text)):
            passage = Passage(passage.text, self.direction, self.terms, opens=passage.opens)
            found = sorted(self._search([passage], beam)[0] + found, key=_rank)
        clauses = [clause.strip() for clause in _CLAUSE_BREAK.split(passage.text) if clause.strip()]
        if found[0][1].flags and len(clauses) > 1:
            parts = self._search(self._passages(clauses, passage.opens), beam)
            whole = self._joined([options[0][1] for options in parts])
            flags, doubts = passage.demands.verdict(whole.text)
            flags = tuple(dict.fromkeys(flags + whole.flags))
            found = sorted([*found, ((len(flags), doubts), replace(whole, flags=flags))], key=_rank)
        return found

    def _checked(self, passage: Passage, job: Job, hypothesis: Hypothesis) -> Ranked:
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
        lost = [f"{item.rendering} is missing" for item in passage.demands.lost(output) if item in job.items.values()]
        flags += [*surplus, *faults, *lost] + ["nothing was translated"] * (not output and bool(passage.text.strip()))
        return (len(flags), doubts), Translation(output, tuple(flags), score=hypothesis.score)

    def _joined(self, parts: list[Translation]) -> Translation:
        """Each alternative differs from the best in one part."""
        texts = [part.text for part in parts]
        others = [
            languages.join([*texts[:at], part.alternatives[rank], *texts[at + 1 :]], self.direction.target)
            for rank in range(ALTERNATIVES)
            for at, part in enumerate(parts[:ALTERNATIVES])
            if rank < len(part.alternatives)
        ]
        flags = tuple(flag for part in parts for flag in part.flags)
        score = fmean([part.score for part in parts] or [0])
        whole = languages.join(texts, self.direction.target)
        return Translation(whole, flags, () if flags else tuple(others[:ALTERNATIVES]), score)


def _best(options: list[Translation]) -> Translation:
    others = [option.text for option in options[1:] if not option.flags and option.text != options[0].text]
    return replace(options[0], alternatives=tuple(others[:ALTERNATIVES]))


def _rank(option: Ranked) -> tuple[int, int]:
    return option[0]


def _loop(text: str) -> re.Match[str] | None:
    """Three rounds or more of the same words."""
    return re.search(r"((?=\W*[^\W\d]).{2,40}?|[^\x00-\x7f](?=.{3}))\1{2,}(?<=.{4})", text)
