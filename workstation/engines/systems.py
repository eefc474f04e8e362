"""A translator with all that works beside it: a domain, other translators, a paraphraser, a language model."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from typing import Any

from workstation.base.errors import WorkstationError
from workstation.domain import reranking
from workstation.domain.adaptation import Adaptation, Layers
from workstation.domain.alignment import strangeness
from workstation.domain.store import Domain
from workstation.engines import llm
from workstation.engines.choices import Choices
from workstation.engines.final_pass import FinalPass
from workstation.glossary.entry import LANGUAGES
from workstation.glossary.matching import Terms
from workstation.models import manifest
from workstation.models.manifest import Model
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.translation import casing, combination
from workstation.translation.engine import Decoder, Engine, Hypothesis
from workstation.translation.masking import Passage
from workstation.translation.protocol import Translation
from workstation.translation.translator import NO_TERMS, Translator

LIVE_BUDGET_S = 0.3  # for a clause's final translation
LIVE_DEADLINE_S = 1.5  # for the language model
Lists = list[list[Translation]]  # for each passage, the best first
Voter = Callable[[Sequence[Passage], Lists, int], Lists]


def build(
    model: Model,
    direction: Direction,
    domain: Domain | None,
    live: bool,
    threads: int = 1,
    choices: Choices | None = None,
) -> "System":
    """With the user's saved choices, unless others are given."""
    choices = choices or Choices.load()
    general = None
    if domain and (fit := domain.fit_for(model, direction)) and fit.tuned_from:
        lexicon, strangest = domain.lexicons.get(direction.source, {}), fit.strangest
        general = System(model, direction), lambda text: strangeness(text, direction.source, lexicon) > strangest
        model = domain.tuned(model)
    members = [] if live else [m for m in _installed(choices.ensemble, direction) if m.name != model.name]
    system = System(model, direction, domain, _ensemble(model, members) or Engine(model, threads))
    system.budget_s, system.consensus = LIVE_BUDGET_S if live else None, choices.consensus
    system.general = general
    for other in _installed(choices.others, direction):
        if other.name != model.name:
            system.voters.append(partial(_second_opinion, System(other, direction, engine=Engine(other, threads))))
    within = Direction(direction.target, direction.target)
    for rewriter in _installed([choices.paraphraser] if choices.paraphraser else [], within):
        system.voters.append(partial(system.paraphrases, Translator(rewriter, within, threads)))
    if choices.llm_address and (choices.llm_live or not live):
        server = llm.LlmClient(choices.llm_address, choices.llm_model)
        deadline_s = min(choices.llm_deadline_s, LIVE_DEADLINE_S) if live else choices.llm_deadline_s
        system.final_pass = FinalPass(system, server, deadline_s)
    return system


class System(Translator):
    def __init__(
        self, model: Model, direction: Direction, domain: Domain | None = None, engine: Decoder | None = None
    ) -> None:
        applies = domain and sorted(direction) == sorted(LANGUAGES)
        self.adaptation = (
            Adaptation(domain, domain.fit_for(model, direction), direction) if domain and applies else None
        )
        self.notice = domain.notice(model, direction) if domain else ""
        self._decoder = _Remembering(engine or Engine(model), casing.read(model.folder))
        super().__init__(model, direction, engine=self._decoder)
        self.voters: list[Voter] = []
        self.consensus = False
        # Fine-tuned weights forget a little, so the translator as it was takes the text that is not of the field.
        self.general: tuple[Translator, Callable[[str], bool]] | None = None
        self.budget_s: float | None = None
        self.final_pass: FinalPass | None = None
        self._costs_s: dict[Voter, float] = {}

    def terms_in_force(self, terms: Terms) -> Terms:
        return Layers(terms, self.adaptation.glossary) if self.adaptation and self.adaptation.glossary else terms

    def lines(self, lines: Sequence[str], terms: Terms = NO_TERMS) -> list[Translation]:
        stored = [self._stored(line.strip(), self.terms_in_force(terms)) for line in lines]
        fresh = iter(super().lines([line for line, found in zip(lines, stored, strict=True) if not found], terms))
        return [Translation(found) if found else next(fresh) for found in stored]

    def translate(self, passages: Sequence[Passage], beam: int) -> Lists:
        began = time.monotonic()
        lists = self._own(passages, beam)
        if beam > 1 and (self.voters or self.consensus):
            lists = self._combined(passages, lists, beam, began)
        for passage, options in zip(passages, lists, strict=True):
            if stored := self._continued(passage):
                options.insert(0, Translation(self.finished(stored, passage)))
            elif beam > 1 and self.final_pass and (answer := self.final_pass.translate(passage, options[0])):
                options.insert(0, answer)
        return [_distinct(options) for options in lists]

    def candidates(self, passages: Sequence[Passage], beam: int) -> tuple[Lists, Lists]:
        """The translator's own, and the sound ones among those made with the domain's mined phrases."""
        self._decoder.forget()
        guided: Lists = [[] for _ in passages]
        if self.adaptation and self.adaptation.phrases:
            phrases = self.adaptation.phrases
            steered = [
                Passage(p.text, p.direction, Layers(p.terms, phrases), p.before, p.shown.lstrip(), p.opens)
                for p in passages
            ]
            rows = [row for row, p in enumerate(passages) if p.demands.items != steered[row].demands.items]
            for row, options in zip(rows, super().translate([steered[row] for row in rows], beam), strict=True):
                guided[row] = [option for option in options if not option.flags]
        is_needed = [beam > 1 or not options for options in guided]  # one search is enough for a draft
        found = iter(super().translate([p for p, needed in zip(passages, is_needed, strict=True) if needed], beam))
        return [next(found) if needed else [] for needed in is_needed], guided

    def paraphrases(self, rewriter: Translator, passages: Sequence[Passage], lists: Lists, beam: int) -> Lists:
        """Rewrites of each best translation that keep all its terms, names and numbers."""
        rewritten = rewriter.options([options[0].text for options in lists], beam)
        return [
            [
                replace(option, text=text)
                for option in options
                if not option.flags and (text := self.finished(option.text, passage))
                if passage.demands.verdict(text) <= passage.demands.verdict(best.text)
                if len(passage.demands.lost(text)) <= len(passage.demands.lost(best.text))
            ]
            for passage, (best, *_), options in zip(passages, lists, rewritten, strict=True)
        ]

    def _own(self, passages: Sequence[Passage], beam: int) -> Lists:
        outside = [p for p in passages if self.general and self.general[1](f"{p.context} {p.text}")]
        found = dict(zip(outside, self.general[0].translate(outside, beam), strict=True)) if self.general else {}
        inside = [passage for passage in passages if passage not in found]
        for passage, plain, guided in zip(inside, *self.candidates(inside, beam), strict=True):
            found[passage] = self._ranked(passage, plain, guided, beam)
        return [found[passage] for passage in passages]

    def _ranked(
        self, passage: Passage, plain: list[Translation], guided: list[Translation], beam: int
    ) -> list[Translation]:
        sound, flagged = ([option for option in plain if bool(option.flags) == has] for has in (False, True))
        if beam == 1 or not (self.adaptation and self.adaptation.weights and (sound or guided)):
            return guided + plain
        merits = reranking.merits(self.adaptation.features(passage.text, sound, guided), self.adaptation.weights)
        options = [replace(option, score=merit) for option, merit in zip(sound + guided, merits.tolist(), strict=True)]
        return sorted(options, key=lambda option: -option.score) + flagged

    def _combined(self, passages: Sequence[Passage], lists: Lists, beam: int, began: float) -> Lists:
        systems = [lists]
        for voter in self.voters:
            start, cost_s = time.monotonic(), self._costs_s.get(voter, 0)
            if self.budget_s is not None and start - began + cost_s > self.budget_s:
                self._costs_s[voter] = 0.95 * cost_s  # so that it is tried again when the load has passed
                continue
            systems.append(voter(passages, lists, beam))
            self._costs_s[voter] = time.monotonic() - start
        combined = []
        for ballots in zip(*systems, strict=True):
            sound = [options for ballot in ballots if (options := [o for o in ballot if not o.flags])]
            pool = [option for options in sound for option in options]
            votes = [vote for options in sound for vote in combination.shares([option.score for option in options])]
            merits = list(combination.consensus([o.text for o in pool], votes, self.direction.target)) if pool else []
            combined.append([pool[at] for at in sorted(range(len(pool)), key=lambda at: -merits[at])] + ballots[0])
        return combined

    def _stored(self, text: str, terms: Terms) -> str:
        """From the memory, unless a glossary now asks for other terms."""
        found = self.adaptation.memory.find(text) if self.adaptation and text else None
        is_bound = found and terms.find(text, self.direction, "translation")
        return "" if not found or (is_bound and self.check(text, found, terms)) else found

    def _continued(self, passage: Passage) -> str:
        """A clause gets the rest of its sentence's stored translation, if that began as the earlier clauses did."""
        whole = self._stored(languages.join([passage.context, passage.text], self.direction.source), passage.terms)
        return whole.removeprefix(passage.begun).strip() if whole.startswith(passage.begun) else ""


class _Remembering:
    """Decodes nothing twice for one set of passages, and restores case for a model that writes none."""

    def __init__(self, decoder: Decoder, cases: dict[str, str]) -> None:
        self._decoder, self._cases = decoder, cases
        self.usual_case = getattr(decoder, "usual_case", str)
        self.forget()

    def forget(self) -> None:
        self._known: dict[Any, dict[str, list[Hypothesis]]] = {}

    def decode(
        self,
        texts: Sequence[str],
        direction: Direction,
        beam: int,
        begun: str = "",
        shown: str = "",
        careful: bool = False,
    ) -> list[list[Hypothesis]]:
        known = self._known.setdefault((beam, begun, shown, careful), {})
        if new := [text for text in texts if text not in known]:
            restores = self._cases and direction.target == "en"
            begun, shown = (text.lower() if restores else text for text in (begun, shown))
            for text, found in zip(new, self._decoder.decode(new, direction, beam, begun, shown, careful), strict=True):
                known[text] = (
                    [h._replace(text=casing.restore(h.text, self._cases)) for h in found] if restores else found
                )
        return [known[text] for text in texts]


def _second_opinion(other: Translator, passages: Sequence[Passage], _: Lists, beam: int) -> Lists:
    return other.translate(passages, beam)


def _installed(names: Sequence[str], direction: Direction) -> list[Model]:
    models = manifest.installed("translator") if names else []
    return [model for model in models if model.name in names and str(direction) in model.manifest.pairs]


def _ensemble(model: Model, members: Sequence[Model]) -> Decoder | None:
    """A meeting is never left without a translator for want of an ensemble."""
    try:
        if members and not find_spec("torch"):
            raise WorkstationError("An ensemble needs the `train` extra.")
        if members:
            from workstation.translation.pytorch.ensemble import Ensemble

            return Ensemble([model, *members])
    except WorkstationError as error:
        logging.getLogger(__name__).warning("%s %s translates alone.", error, model.name)
    return None


def _distinct(options: Sequence[Translation]) -> list[Translation]:
    first: dict[str, Translation] = {}
    for option in options:
        first.setdefault(option.text, option)
    return list(first.values())
