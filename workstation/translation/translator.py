"""Translates sentences and clauses on any model, with their terms and numbers protected and every result checked."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from workstation import languages
from workstation.errors import WorkstationError
from workstation.glossary.matching import Terms
from workstation.languages import Direction
from workstation.models import manifest
from workstation.models.manifest import STARTER, Model
from workstation.translation import placeholders, sentences
from workstation.translation.checks import Demands
from workstation.translation.engine import Decoder, Engine
from workstation.translation.masking import Clauses as Clauses
from workstation.translation.masking import Passage as Passage
from workstation.translation.search import Search
from workstation.translation.search import Translation as Translation

BEAM = 4
ALTERNATIVES = 3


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
        self.beam = model.manifest.beam or BEAM
        self.terms = Terms()
        self._engine = engine or Engine(model, threads)
        if template := model.manifest.placeholder:
            styles = [placeholders.declared(template)]
        else:
            styles = placeholders.probe_once(model, self._engine, direction)
        self._search = Search(self._engine, direction, styles, is_trained=bool(template))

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
        return self._search.run(passages, beam)

    def check(self, source_text: str, translation: str) -> tuple[str, ...]:
        """The flags for a translation that was made elsewhere."""
        source, target = self.direction
        demands = Demands(languages.in_script(source_text, source, "simplified"), self.direction, self.terms)
        return demands.verdict(languages.in_script(translation, target, "simplified")).flags

    def is_in_proportion(self, text: str, translation: str) -> bool:
        return sentences.is_in_proportion(text, translation, self.direction)

    def pieces(self, line: str) -> list[str]:
        return sentences.pieces(line, self.direction.source)

    def finished(self, translation: str, passage: Passage) -> str:
        return self._search.finished(translation, passage)

    def _passages(self, pieces: list[str]) -> list[Passage]:
        opens = [True, *(languages.ends_sentence(piece, self.direction.source) for piece in pieces)]
        return [Passage(piece, self.direction, self.terms, opens=opens[at]) for at, piece in enumerate(pieces)]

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
