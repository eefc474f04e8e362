"""Fine-tunes a translator's own weights on a domain, with general text mixed in so that it does not forget."""

import math
import random
import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.domain import store
from workstation.domain.store import Domain, Pair
from workstation.models.manifest import Model
from workstation.text.languages import Direction
from workstation.training import corpus, domain_fitting, examples, synthetic, trainer
from workstation.training.corpus import Report
from workstation.translation.pytorch.codec import Codec

EPOCHS, MAX_STEPS = 3, 3_000
GENERAL_SHARE, MAX_GENERAL = 1.0, 10_000  # general sentences for each of the domain's, in all the passes together


def tune(
    name: str, models: synthetic.Models, general: Sequence[Path], steps: int | None, report: Report, progress: Progress
) -> Domain:
    """A run that was stopped goes on where it was."""
    domain = store.load(name)
    known, held = domain_fitting.split(domain.pairs)
    if not held:
        raise WorkstationError("{name} has too little text to fine-tune on and to hold some back.", name=name)
    distinct = {model.name: model for model in models.values()}
    for model in distinct.values():
        directions = [direction for direction, other in models.items() if other.name == model.name]
        folder = paths.private_folder(store.runs_folder(name) / model.name)
        if (folder / "fits.done").exists():
            continue
        if trainer.is_prepared(folder):
            report(tr("Resuming {name}.", name=model.name))
        else:
            _prepare(folder, model, directions, known, general, report, progress)
        run = trainer.TrainingRun(folder)
        run.train(steps or min(MAX_STEPS, math.ceil(run.steps_per_epoch)), report, progress)
        run.export(folder / "weights")
        del run
        tuned = replace(model, manifest=replace(model.manifest, weights=str(folder / "weights")))
        domain = domain_fitting.fit(domain, dict.fromkeys(directions, model), progress, tuned)
        if any(fit.on and fit.tuned_from and fit.model == model.name for fit in domain.fits):
            store.replace_folder(folder / "weights", store.tuned_folder(name, model.name))
        store.save(domain)
        shutil.rmtree(folder)
        paths.private_folder(folder).joinpath("fits.done").touch()
    shutil.rmtree(store.runs_folder(name))
    return domain


def _prepare(
    folder: Path,
    model: Model,
    directions: Sequence[Direction],
    known: Sequence[Pair],
    general: Sequence[Path],
    report: Report,
    progress: Progress,
) -> None:
    """Prepare all the epochs at once, so that each has its own tags and its own general sentences."""
    rng, dropped = random.Random(0), Counter[str]()
    pairs = list(corpus.clean(known, set(), dropped))
    count = min(MAX_GENERAL, int(GENERAL_SHARE * len(pairs)))
    made = examples.of_pairs(pairs * max(1, min(EPOCHS, 60_000 // max(1, len(pairs)))), directions, rng)
    given = [pair for path in general for pair in corpus.read(path, dropped)]
    for direction in directions:
        report(tr("Preparing {count:,} general sentences for {direction}.", count=count, direction=direction))
        others = rng.sample(given, min(count, len(given))) or synthetic.recalled(count, direction, model, progress)
        made += examples.of_pairs(list(corpus.clean(others, set(), Counter())), [direction], rng)
    batches, outputs = examples.make_batches(made, Codec(model), pairs, rng, Counter())
    report(corpus.tally(len(pairs), dropped))
    trainer.prepare(folder, model, batches, outputs, trainer.Recipe(gentle=True))
