"""Builds a domain, and fits it to a translator. What does not help on held-back text stays off."""

import shutil
import zlib
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np

from workstation.base.errors import WorkstationError
from workstation.base.progress import Progress
from workstation.domain import reranking, store, vocabulary
from workstation.domain.alignment import unknown_share
from workstation.domain.phrases import PhraseMiner
from workstation.domain.store import Domain, Fit, HeldOutScore, Pair
from workstation.engines.systems import System
from workstation.glossary.entry import LANGUAGES
from workstation.models.manifest import Model
from workstation.text.languages import Direction
from workstation.training.domain_material import DomainMaterial
from workstation.translation import combination, scoring, translator
from workstation.translation.engine import Engine

DIRECTIONS = Direction("zh", "en"), Direction("en", "zh")
HELD_BACK_SHARE, MAX_HELD_BACK, MIN_HELD_BACK = 0.15, 240, 5
TUNING_SHARE, MIN_TO_TUNE = 0.375, 40  # of what is held back, for the re-ranker's weights; the rest is the trial
MAX_MINED, LONGEST_MINED = 8_000, 80  # pairs; English words
# What a translator of the starter's size is given to translate, in English words. A larger one is given less.
DRAFTED_WORDS, STARTER_MEGABYTES = 18_000, 28
LONGEST_DRAFTED = {"zh": 90, "en": 260}  # characters
CHUNK = 96
IN_FIELD_SHARE = 0.85  # of held-back sentences; those with more unknown words count as general text


def build(name: str, material: DomainMaterial, models: Mapping[Direction, Model], progress: Progress) -> Domain:
    """Fit a new domain and save it, replacing any of that name."""
    store.folder(name)  # refuses a bad name before the long work
    domain = fit(Domain(name, material.pairs, material.glossary, sessions=material.sessions), models, progress)
    store.save(domain)
    for folder in filter(Path.is_dir, store.folder(name).iterdir()):
        shutil.rmtree(folder)  # the earlier domain's fine-tuned weights and runs, which hold its sentences
    return domain


def translators(name: str | None) -> dict[Direction, Model]:
    """For each direction that the translator of that name can do; by default, those that a session would use."""
    models, failure = {}, None
    for direction in DIRECTIONS:
        try:
            models[direction] = translator.choose(direction, name)
        except WorkstationError as error:
            failure = error
    if failure and not models:
        raise failure
    return models


def split(pairs: Sequence[Pair]) -> tuple[list[Pair], list[Pair]]:
    """The training pairs and the held-back pairs, each shuffled in the same way every time."""
    short = [pair for pair in pairs if len(pair[1].split()) <= LONGEST_MINED]
    mixed = sorted(short, key=lambda pair: zlib.crc32(pair[1].encode()))
    count = min(MAX_HELD_BACK, int(HELD_BACK_SHARE * len(mixed)))
    return (mixed[count:], mixed[:count]) if count >= MIN_HELD_BACK else (mixed, [])


def trial(before: Sequence[str], after: Sequence[str], pairs: Sequence[Pair], direction: Direction) -> HeldOutScore:
    return HeldOutScore(len(pairs), *scoring.compare(before, after, side(pairs, direction.target), direction.target))


def side(pairs: Sequence[Pair], code: str) -> list[str]:
    return [pair[LANGUAGES.index(code)] for pair in pairs]


def fit(domain: Domain, models: Mapping[Direction, Model], progress: Progress, tuned: Model | None = None) -> Domain:
    """Measure a fit that was learned without the held-back text, then keep one that has learned from it too.

    With `tuned`, those fine-tuned weights are fitted, and `models` are the baseline.
    """
    known, held = split(domain.pairs)
    known = known[:MAX_MINED]
    if not known:
        return domain
    done = dict.fromkeys(models, 0.0)

    def work(direction: Direction) -> Fit:
        def report(share: float) -> None:
            done[direction] = share
            progress(sum(done.values()), len(done))

        fitting = _Fitting(domain, tuned or models[direction], direction, known, held, report)
        fitted = fitting.run(without_held.result(), with_held, System(models[direction], direction) if tuned else None)
        return replace(fitted, tuned_from=store.fingerprint(tuned)) if tuned else fitted

    # Translation runs without Python's GIL, so mining goes on meanwhile.
    with ThreadPoolExecutor(1) as miner, ThreadPoolExecutor(len(models)) as pool:
        without_held = miner.submit(PhraseMiner, known)
        with_held = miner.submit(PhraseMiner, known + held) if held else without_held
        fits = list(pool.map(work, models)) if held else []
    mined = with_held.result()
    lexicons = {code: mined.alignment.lexicon(code) for code in LANGUAGES}
    return replace(domain, vocabulary=vocabulary.find(known + held), lexicons=lexicons).with_fits(fits)


class _Fitting:
    def __init__(
        self,
        domain: Domain,
        model: Model,
        direction: Direction,
        known: list[Pair],
        held: list[Pair],
        report: Callable[[float], None],
    ) -> None:
        self._domain, self._model, self._direction, self._report = domain, model, direction, report
        self._known, self._held = known, held
        self._engine = Engine(model)
        self._plain = System(model, direction, engine=self._engine)
        self._share = min(1, STARTER_MEGABYTES / model.megabytes)

    def run(self, without_held: PhraseMiner, with_held: Future[PhraseMiner], baseline: System | None) -> Fit:
        direction, source = self._direction, self._direction.source
        machine = self._drafts(without_held.most_informative(source))
        held = self._held[: max(MIN_TO_TUNE, int(len(self._held) * self._share**0.5))]
        count = int(TUNING_SHARE * len(held))
        tuning, tried = (held[:count], held[count:]) if count >= MIN_TO_TUNE else ([], held)
        phrases, lexicons = without_held.missed(source, machine), {source: without_held.alignment.lexicon(source)}
        fitted = Fit(self._model.name, str(direction), HeldOutScore(0, 0, 0, 1), True, phrases, reranking.USUAL_WEIGHTS)
        domain = replace(self._domain, pairs=self._known, lexicons=lexicons, fits=[fitted])
        system = System(self._model, direction, domain, self._engine)
        assert system.adaptation
        system.adaptation.weights = weights = self._tune_reranker(system, tuning)
        self._report(0.7)
        before = [result.text for result in (baseline or self._plain).lines(side(tried, source))]
        self._report(0.8)
        result = trial(before, [result.text for result in system.lines(side(tried, source))], tried, direction)
        self._report(1)
        machine |= {} if baseline else dict(enumerate(before, len(self._known) + len(held) - len(tried)))
        is_on = result.after > result.before
        phrases = with_held.result().missed(source, machine) if is_on else []
        shares = [unknown_share(text, source, lexicons[source]) for text in side(held, source)]
        strangest = float(np.quantile(shares, IN_FIELD_SHARE))
        return replace(fitted, strangest=strangest, trial=result, on=is_on, phrases=phrases, weights=weights)

    def _drafts(self, rows: Sequence[int]) -> dict[int, str]:
        """Quick translations of as many of these known sentences as the translator's size allows."""
        source, target = self._direction
        texts = side(self._known, source)
        rows = [row for row in rows if len(texts[row]) <= LONGEST_DRAFTED[source]]
        sizes = np.cumsum([len(self._known[row][1].split()) for row in rows])
        rows = rows[: max(30, int(np.searchsorted(sizes, DRAFTED_WORDS * self._share)) + 1)]
        ordered, machine = sorted(rows, key=lambda row: len(texts[row])), dict[int, str]()
        for start in range(0, len(rows), CHUNK):
            chunk = ordered[start : start + CHUNK]
            outputs = self._engine.decode([texts[row] for row in chunk], self._direction, beam=1)
            machine |= {row: options[0].text for row, options in zip(chunk, outputs, strict=True)}
            self._report(0.4 * (len(machine) / len(rows)) ** 2)
        _check_rows_match([machine[row] for row in rows], side([self._known[row] for row in rows], target), target)
        return machine

    def _tune_reranker(self, system: System, pairs: Sequence[Pair]) -> dict[str, float]:
        source, target = self._direction
        pairs = [pair for pair in pairs if len(system.pieces(side([pair], source)[0])) == 1]
        passages = [system.passage(text) for text in side(pairs, source)]
        lists = zip(passages, side(pairs, target), *system.candidates(passages, system.beam), strict=True)
        features, candidates, references = [], [], []
        for passage, reference, plain, guided in lists:
            plain = [option for option in plain if not option.flags]
            if system.adaptation and (texts := [option.text for option in plain + guided]):
                features.append(system.adaptation.features(passage.text, plain, guided))
                candidates.append(texts)
                references.append(reference)
        return reranking.tune(features, candidates, references, target) if features else reranking.USUAL_WEIGHTS


def _check_rows_match(machine: Sequence[str], references: Sequence[str], code: str) -> None:
    """A table whose columns slipped would fill the memory with wrong translations, which no trial would show."""
    ours, theirs = ([combination.grams(text, code) for text in texts[:300]] for texts in (machine, references))
    wins = [
        np.sign(combination.likeness(one, other) - combination.likeness(one, another))
        for one, other, another in zip(ours, theirs, theirs[1:], strict=False)
    ]
    if np.count_nonzero(wins) >= 25 and np.mean(wins) < 0.15:
        raise WorkstationError("The Chinese and the English of most rows do not match. Check that the columns line up.")
