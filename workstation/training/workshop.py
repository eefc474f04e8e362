"""From corpora to a translator that is ready to install. The starter was made this way."""

import json
import random
import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr, translatable
from workstation.base.progress import Progress
from workstation.domain.store import Pair, oriented
from workstation.engines.systems import System
from workstation.models.manifest import Manifest, Model
from workstation.text.languages import Direction
from workstation.training import corpus, domain_fitting, examples, starter, synthetic, trainer, vocabulary
from workstation.training.corpus import Report
from workstation.translation import casing, scoring, translator
from workstation.translation.pytorch.codec import Codec

HELD_BACK_SHARE, MAX_HELD_BACK, MIN_HELD_BACK = 0.05, 300, 20
SNAPSHOTS = 5
SETTINGS = (  # tried beside the usual 1 and 4
    ("length_penalty", translatable("Length penalty {value}"), (0.8, 1.1, 1.3)),
    ("beam", translatable("Beam {value}"), (2, 6, 10)),
)
WORTHWHILE = 0.2  # BLEU; a smaller gain is treated as noise


@dataclass(frozen=True)
class TrainingOptions:
    corpora: Sequence[Path]
    start: Model | Path  # a translator, or a BERT's folder
    shares: Mapping[str, float] = field(default_factory=dict)
    pairs: Sequence[Pair] = ()  # besides those of the corpora
    monolingual: Sequence[Path] = ()
    swaps: float = 0  # the share of sentences in which a dictionary word is tried in place of another
    paraphrase: bool = False
    lowercase: bool = False
    seed: int = 0


def prepare(options: TrainingOptions, run: Path, report: Report, progress: Progress) -> None:
    rng, dropped = random.Random(options.seed), Counter[str]()
    pairs = [*corpus.mix(options.corpora, options.shares, dropped), *corpus.clean(options.pairs, set(), dropped)]
    if not pairs:
        raise WorkstationError("No pair survived cleaning. {tally}.", tally=corpus.tally(0, dropped))
    progress(0, 1)
    paths.private_folder(run)
    model = options.start
    if not isinstance(model, Model):
        model = starter.from_bert(model, pairs, run / "start", options.seed)
    codec = Codec(model)
    directions = [direction for direction in domain_fitting.DIRECTIONS if str(direction) in model.manifest.pairs]
    is_starter = model.manifest.source_prefix == vocabulary.DIRECTION_TOKENS
    if not directions or (options.paraphrase and not is_starter):
        raise WorkstationError("{name} cannot be the start of this model. Start from the starter.", name=model.name)
    pairs = examples.well_aligned(pairs, codec, dropped)
    sentences = sorted({pair for pair in pairs if pair[1].count(" ") >= 4})
    count = min(MAX_HELD_BACK, int(HELD_BACK_SHARE * len(sentences)))
    held = random.Random(0).sample(sentences, count if count >= MIN_HELD_BACK else 0)
    sides = set(chain(*held))
    pairs = [pair for pair in pairs if sides.isdisjoint(pair)]
    if options.paraphrase:
        teachers = domain_fitting.translators(None)
        made, tests = (synthetic.rewrites(part, teachers, progress) for part in (pairs, held))
        model = replace(model, manifest=replace(model.manifest, pairs=["zh-zh", "en-en"]))
    else:
        swaps = synthetic.swapped(pairs, options.swaps, rng) if options.swaps else []
        made = examples.of_pairs(pairs + swaps, directions, rng)
        tests = [(d, *oriented(pair, d.source)) for d in directions for pair in held]
        lines = [line for path in options.monolingual for line in corpus.lines(path)]
        for direction in directions if lines else ():
            new_pairs = synthetic.back_translated(lines, direction, translator.choose(direction.swapped()), progress)
            made += examples.of_pairs(list(corpus.clean(new_pairs, set(), dropped)), [direction], rng)
    if options.lowercase:
        casing.write(casing.learn(en for _, en in pairs), run)
        made = [(direction, text, new.lower() if direction.target == "en" else new) for direction, text, new in made]
    batches, outputs = examples.make_batches(made, codec, pairs, rng, dropped)
    sizes = tr("{held} are held back. {examples:,} examples in all.", held=len(held), examples=len(made))
    report(f"{corpus.tally(len(pairs), dropped)}. {sizes}")
    (run / "held-back.json").write_text(json.dumps(tests), "utf-8")
    recipe = trainer.Recipe(gentle=options.paraphrase or not is_starter, seed=options.seed, snapshots=SNAPSHOTS)
    trainer.prepare(run, model, batches, outputs, recipe)


def train(folder: Path, steps: int, report: Report, progress: Progress) -> Path:
    """Train to `steps` in all, and return the translator's folder. Its checkpoints are exported beside it."""
    run = trainer.TrainingRun(folder)
    run.train(steps, report, progress)
    tests = json.loads((folder / "held-back.json").read_bytes()) if (folder / "held-back.json").exists() else []
    model = _export(run, folder / "translator")
    for snapshot in sorted(folder.glob("snapshots/[1-9].pt")):
        run.take_average([snapshot])
        _export(run, folder / f"checkpoint-{snapshot.stem}")
    if not tests:
        report(tr("Too little text to hold any back, so the last weights and the usual settings are kept."))
        return model.folder

    def evaluate(label: str, candidate: Model) -> float:
        progress(steps, steps)
        score = _bleu(candidate, tests)
        report(tr("{label}: BLEU {score:.2f} on held-back text", label=label, score=score))
        return score

    best = evaluate(tr("Last checkpoint"), model)
    if len(snapshots := list(folder.glob("snapshots/*.pt"))) > 1:
        run.take_average(snapshots)
        averaged = _export(run, folder / "averaged")
        if (score := evaluate(tr("Mean of {count} checkpoints", count=len(snapshots)), averaged)) > best:
            best = score
            shutil.copyfile(averaged.folder / "model.bin", model.folder / "model.bin")
        shutil.rmtree(averaged.folder)
    for setting, label, values in SETTINGS:
        for value in values:
            candidate = replace(model, manifest=replace(model.manifest, **{setting: value}))  # type: ignore[arg-type]
            if (score := evaluate(tr(label, value=value), candidate)) > best + WORTHWHILE:
                best, model = score, candidate
    model.manifest.write(model.folder)
    beam, penalty = model.manifest.beam or translator.BEAM, model.manifest.length_penalty or 1
    report(tr("Kept: beam {beam}, length penalty {penalty}.", beam=beam, penalty=penalty))
    return model.folder


def _export(run: trainer.TrainingRun, folder: Path) -> Model:
    start = trainer.first_model(run.folder)
    manifest: Manifest = replace(start.manifest, weights=".", beam=0, length_penalty=0)
    run.export(folder)
    for name in (manifest.source_tokenizer, manifest.target_tokenizer):
        shutil.copyfile(start.folder / name, folder / name)
    if cases := casing.read(run.folder):
        casing.write(cases, folder)
    manifest.write(folder)
    return Model(folder.name, folder, manifest)


def _bleu(model: Model, tests: Sequence[tuple[list[str], str, str]]) -> float:
    """The mean over directions."""
    scores = []
    for direction in sorted({Direction(*test[0]) for test in tests}):
        texts, references = zip(*(test[1:] for test in tests if Direction(*test[0]) == direction), strict=True)
        translations = [corpus.fold(result.text) for result in System(model, direction).lines(texts)]
        scores.append(scoring.score(translations, references, direction.target))
    return sum(scores) / len(scores)
