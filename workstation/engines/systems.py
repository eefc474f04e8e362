"""Combines a translator with a domain, other translators, a paraphraser and a language model."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec

from workstation.base.errors import WorkstationError
from workstation.domain import reranking
from workstation.domain.adaptation import Adaptation, LayeredTerms
from workstation.domain.alignment import unknown_share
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
from workstation.translation.engine import NO_HINTS, Decoder, Engine, Hints, NBest
from workstation.translation.masking import Passage
from workstation.translation.protocol import Translation
from workstation.translation.search import distinct
from workstation.translation.translator import NO_TERMS, Translator

LIVE_BUDGET_S = 0.3  # for a clause's final translation
LIVE_DEADLINE_S = 1.5  # for the language model
Candidates = list[list[Translation]]  # for each passage, the best first
Voter = Callable[[Sequence[Passage], Candidates, int], Candidates]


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
        general = System(model, direction), lambda text: unknown_share(text, direction.source, lexicon) > strangest
        model = domain.tuned(model)
    members = [] if live else [m for m in _installed(choices.ensemble, direction) if m.name != model.name]
    ensemble = _ensemble(model, members) if members else None
    system = System(model, direction, domain, ensemble or Engine(model, threads))
    system.budget_s, system.consensus = LIVE_BUDGET_S if live else None, choices.consensus
    system.general, system.is_live = general, live
    for other in _installed(choices.others, direction):
        if other.name != model.name:
            system.voters.append(System(other, direction, engine=Engine(other, threads)).second_opinion)
    within = Direction(direction.target, direction.target)
    for rewriter in _installed([choices.paraphraser], within):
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
        self.adaptation: Adaptation | None = None
        if domain and sorted(direction) == sorted(LANGUAGES):
            self.adaptation = Adaptation(domain, domain.fit_for(model, direction), direction)
        self.notice = domain.notice(model, direction) if domain else ""
        self._decoder = _CachingDecoder(engine or Engine(model), casing.read(model.folder))
        super().__init__(model, direction, engine=self._decoder)
        self.voters: list[Voter] = []
        self.consensus = self.is_live = False
        # Fine-tuning harms general text. This is the untuned translator, and a test for text outside the domain.
        self.general: tuple[Translator, Callable[[str], bool]] | None = None
        self.budget_s: float | None = None
        self.final_pass: FinalPass | None = None
        self._costs_s: dict[Voter, float] = {}

    def terms_in_force(self, terms: Terms) -> Terms:
        return LayeredTerms(terms, self.adaptation.glossary) if self.adaptation and self.adaptation.glossary else terms

    def lines(self, lines: Sequence[str], terms: Terms = NO_TERMS) -> list[Translation]:
        stored = [self._from_memory(line.strip(), self.terms_in_force(terms)) for line in lines]
        fresh = iter(super().lines([line for line, text in zip(lines, stored, strict=True) if not text], terms))
        return [Translation(text) if text else next(fresh) for text in stored]

    def translate(self, passages: Sequence[Passage], beam: int) -> Candidates:
        began = time.monotonic()
        lists = self._translate_alone(passages, beam)
        if beam > 1 and (self.voters or self.consensus):
            lists = self._vote(passages, lists, beam, began)
        for passage, options in zip(passages, lists, strict=True):
            if stored := self._clause_from_memory(passage):
                options.insert(0, Translation(self.finished(stored, passage)))
        return [distinct(options) for options in lists]

    def candidates(self, passages: Sequence[Passage], beam: int) -> tuple[Candidates, Candidates]:
        """The plain candidates, and the unflagged ones among those made with the domain's mined phrases."""
        self._decoder.forget()
        guided: Candidates = [[] for _ in passages]
        if self.adaptation and self.adaptation.phrases:
            phrases = self.adaptation.phrases
            steered = [
                Passage(p.text, p.direction, LayeredTerms(p.terms, phrases), p.before, p.shown.lstrip(), p.opens)
                for p in passages
            ]
            rows = [row for row, p in enumerate(passages) if p.requirements.items != steered[row].requirements.items]
            for row, options in zip(rows, super().translate([steered[row] for row in rows], beam), strict=True):
                guided[row] = [option for option in options if not option.flags]
        is_needed = [beam > 1 or not options for options in guided]  # one search is enough for a draft
        plain = iter(super().translate([p for p, needed in zip(passages, is_needed, strict=True) if needed], beam))
        return [next(plain) if needed else [] for needed in is_needed], guided

    def second_opinion(self, passages: Sequence[Passage], _: Candidates, beam: int) -> Candidates:
        return self.translate(passages, beam)

    def paraphrases(
        self, rewriter: Translator, passages: Sequence[Passage], lists: Candidates, beam: int
    ) -> Candidates:
        """Rewrites of each best translation that keep all its terms, names and numbers."""
        rewritten = rewriter.options([options[0].text for options in lists], beam)
        return [
            [
                replace(option, text=text)
                for option in options
                if not option.flags and (text := self.finished(option.text, passage))
                if passage.requirements.check(text) <= passage.requirements.check(best.text)
                if len(passage.requirements.missing_names(text)) <= len(passage.requirements.missing_names(best.text))
            ]
            for passage, (best, *_), options in zip(passages, lists, rewritten, strict=True)
        ]

    def _final(self, passages: Sequence[Passage], terms: Terms, is_speech: bool) -> list[list[Translation]]:
        """Live, only speech goes to the language model. Typed text must neither steer captions nor delay them."""
        lists = super()._final(passages, terms, is_speech)
        if self.final_pass and (is_speech or not self.is_live):
            for passage, options in zip(passages, lists, strict=True):
                if self._clause_from_memory(passage):
                    continue
                if answer := self.final_pass.translate(passage, options[0], terms):
                    options[:] = distinct([answer, *options])
        return lists

    def _translate_alone(self, passages: Sequence[Passage], beam: int) -> Candidates:
        outside = [p for p in passages if self.general and self.general[1](f"{p.context} {p.text}")]
        results = dict(zip(outside, self.general[0].translate(outside, beam), strict=True)) if self.general else {}
        inside = [passage for passage in passages if passage not in results]
        for passage, plain, guided in zip(inside, *self.candidates(inside, beam), strict=True):
            results[passage] = self._rerank(passage, plain, guided, beam)
        return [results[passage] for passage in passages]

    def _rerank(
        self, passage: Passage, plain: list[Translation], guided: list[Translation], beam: int
    ) -> list[Translation]:
        unflagged, flagged = ([option for option in plain if bool(option.flags) == has] for has in (False, True))
        if beam == 1 or not (self.adaptation and self.adaptation.weights and (unflagged or guided)):
            return guided + plain
        merits = reranking.merits(self.adaptation.features(passage.text, unflagged, guided), self.adaptation.weights)
        options = [
            replace(option, score=merit) for option, merit in zip(unflagged + guided, merits.tolist(), strict=True)
        ]
        return sorted(options, key=lambda option: -option.score) + flagged

    def _vote(self, passages: Sequence[Passage], lists: Candidates, beam: int, began: float) -> Candidates:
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
            unflagged = [options for ballot in ballots if (options := [o for o in ballot if not o.flags])]
            pool = [option for options in unflagged for option in options]
            votes = [vote for options in unflagged for vote in combination.shares([option.score for option in options])]
            merits = list(combination.consensus([o.text for o in pool], votes, self.direction.target)) if pool else []
            combined.append(
                [pool[index] for index in sorted(range(len(pool)), key=lambda index: -merits[index])] + ballots[0]
            )
        return combined

    def _from_memory(self, text: str, terms: Terms) -> str:
        """The translation memory's match. Empty if there is none, or if the glossary now requires other terms."""
        stored = self.adaptation.memory.find(text) if self.adaptation and text else None
        if not stored or (terms.find(text, self.direction, "translation") and self.check(text, stored, terms)):
            return ""
        return stored

    def _clause_from_memory(self, passage: Passage) -> str:
        """The rest of the sentence's stored translation, if it starts as the earlier clauses were translated."""
        whole = self._from_memory(languages.join([passage.context, passage.text], self.direction.source), passage.terms)
        return whole.removeprefix(passage.prefix).strip() if whole.startswith(passage.prefix) else ""


class _CachingDecoder:
    """Caches results until `forget` is called, and restores case for a model that writes only lower case."""

    def __init__(self, decoder: Decoder, cases: dict[str, str]) -> None:
        self._decoder, self._cases = decoder, cases
        self.usual_case = getattr(decoder, "usual_case", str)
        self.forget()

    def forget(self) -> None:
        self._cache: dict[tuple[int, Hints], dict[str, NBest]] = {}

    def decode(self, texts: Sequence[str], direction: Direction, beam: int, hints: Hints = NO_HINTS) -> list[NBest]:
        cached = self._cache.setdefault((beam, hints), {})
        if new := [text for text in texts if text not in cached]:
            is_lower_case = self._cases and direction.target == "en"
            if is_lower_case:
                hints = hints._replace(prefix=hints.prefix.lower(), preview=hints.preview.lower())
            for text, hypotheses in zip(new, self._decoder.decode(new, direction, beam, hints), strict=True):
                if is_lower_case:
                    hypotheses = [one._replace(text=casing.restore(one.text, self._cases)) for one in hypotheses]
                cached[text] = hypotheses
        return [cached[text] for text in texts]


def _installed(names: Sequence[str], direction: Direction) -> list[Model]:
    models = manifest.installed("translator") if any(names) else []
    return [model for model in models if model.name in names and str(direction) in model.manifest.pairs]


def _ensemble(model: Model, members: Sequence[Model]) -> Decoder | None:
    """None, with a warning, if it cannot be made: the model then translates alone."""
    try:
        if not find_spec("torch"):
            raise WorkstationError("An ensemble needs the `train` extra.")
        from workstation.translation.pytorch.ensemble import Ensemble  # PyTorch is optional

        return Ensemble([model, *members])
    except WorkstationError as error:
        logging.getLogger(__name__).warning("%s %s translates alone.", error, model.name)
        return None
