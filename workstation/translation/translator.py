"""Translates sentences and clauses on any model, with their terms and numbers protected and every result checked."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from workstation.base.errors import WorkstationError
from workstation.base.messages import translatable
from workstation.glossary.matching import Terms
from workstation.models import manifest
from workstation.models.manifest import STARTER, Model
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.translation import placeholders, sentences
from workstation.translation.checks import Requirements
from workstation.translation.engine import Decoder, Engine
from workstation.translation.masking import Passage
from workstation.translation.protocol import Clauses, Translation
from workstation.translation.search import Search

BEAM = 4
ALTERNATIVES = 3
NO_TERMS = Terms()


def choose(direction: Direction, name: str | None = None) -> Model:
    """The translator of that name, or else the best one installed."""
    models = manifest.installed("translator")
    able = [model for model in models if str(direction) in model.manifest.pairs]
    if name:  # `quickmt` serves for `quickmt-zh-en`
        able = [model for model in able if model.name in (name, f"{name}-{direction}")]
    if not able:
        known = ", ".join(f"{model.name} ({', '.join(model.manifest.pairs)})" for model in models)
        message = translatable("No translator does {direction}. Installed: {known}.")
        if name:
            message = translatable("No translator named {name!r} does {direction}. Installed: {known}.")
        raise WorkstationError(message, name=name, direction=direction, known=known)
    return min(able, key=lambda model: not model.name.startswith("quickmt"))


class Translator:
    """A `LiveTranslator` on one model."""

    def __init__(self, model: Model, direction: Direction, threads: int = 1, engine: Decoder | None = None) -> None:
        self.name, self.direction = model.name, direction
        self.beam = model.manifest.beam or BEAM
        self._engine = engine or Engine(model, threads)
        if template := model.manifest.placeholder:
            styles = [placeholders.declared(template)]
        else:
            styles = placeholders.probe_once(model, self._engine, direction)
        self._search = Search(self._engine, direction, styles, knows_tags=bool(template))

    @property
    def is_starter(self) -> bool:
        return self.name == STARTER

    def terms_in_force(self, terms: Terms) -> Terms:
        return terms

    def lines(self, lines: Sequence[str], terms: Terms = NO_TERMS) -> list[Translation]:
        parts = [self._passages(self.pieces(line), terms) for line in lines]
        results = iter(self._final([passage for passages in parts for passage in passages], terms, is_speech=False))
        return [self._joined([_best(next(results)) for _ in passages]) for passages in parts]

    def draft(self, text: str, before: Clauses = (), terms: Terms = NO_TERMS) -> Translation:
        return _best(self.translate([self.passage(text, terms, before)], beam=1)[0])

    def clause(self, text: str, before: Clauses = (), terms: Terms = NO_TERMS, shown: str = "") -> Translation:
        return _best(self._final([self.passage(text, terms, before, shown)], terms, is_speech=True)[0])

    def renderings(self, phrases: Sequence[str], terms: Terms) -> list[list[str]]:
        return [[option.text for option in options] for options in self.options(phrases, beam=2, terms=terms)]

    def options(self, texts: Sequence[str], beam: int = 0, terms: Terms = NO_TERMS) -> list[list[Translation]]:
        """Each sentence's distinct translations, best first. Those with flags come last."""
        return self.translate([self.passage(text, terms) for text in texts], beam or self.beam)

    def passage(
        self, text: str, terms: Terms = NO_TERMS, before: Clauses = (), shown: str = "", opens: bool = True
    ) -> Passage:
        return Passage(text, self.direction, self.terms_in_force(terms), before, shown, opens)

    def translate(self, passages: Sequence[Passage], beam: int) -> list[list[Translation]]:
        """Every translation goes through here. A `beam` of 1 makes drafts."""
        return self._search.run(passages, beam)

    def check(self, source_text: str, translation: str, terms: Terms = NO_TERMS) -> tuple[str, ...]:
        """The flags for a translation that was made elsewhere."""
        source, target = self.direction
        requirements = Requirements(languages.in_script(source_text, source, "simplified"), self.direction, terms)
        return requirements.check(languages.in_script(translation, target, "simplified")).flags

    def pieces(self, line: str) -> list[str]:
        return sentences.pieces(line, self.direction.source)

    def finished(self, translation: str, passage: Passage) -> str:
        return self._search.finished(translation, passage)

    def _final(self, passages: Sequence[Passage], terms: Terms, is_speech: bool) -> list[list[Translation]]:
        """For translations that people will read, unlike drafts and the candidates that other code asks for."""
        return self.translate(passages, self.beam)

    def _passages(self, pieces: list[str], terms: Terms) -> list[Passage]:
        opens = [True, *(languages.ends_sentence(piece, self.direction.source) for piece in pieces)]
        return [self.passage(piece, terms, opens=opens[index]) for index, piece in enumerate(pieces)]

    def _joined(self, parts: list[Translation]) -> Translation:
        """Each alternative differs from the best in one part."""
        texts = [part.text for part in parts]
        others = [
            languages.join([*texts[:index], part.alternatives[rank], *texts[index + 1 :]], self.direction.target)
            for rank in range(ALTERNATIVES)
            for index, part in enumerate(parts[:ALTERNATIVES])
            if rank < len(part.alternatives)
        ]
        flags = tuple(flag for part in parts for flag in part.flags)
        score = fmean([part.score for part in parts] or [0])
        whole = languages.join(texts, self.direction.target)
        return Translation(whole, flags, () if flags else tuple(others[:ALTERNATIVES]), score)


def _best(options: list[Translation]) -> Translation:
    others = [option.text for option in options[1:] if not option.flags and option.text != options[0].text]
    return replace(options[0], alternatives=tuple(others[:ALTERNATIVES]))
