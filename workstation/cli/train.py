"""`workstation train`. Training and downloading are slow to load, so they are imported where they are used."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from workstation.base.errors import WorkstationError
from workstation.base.progress import Progress
from workstation.cli import terminal
from workstation.models import manifest
from workstation.translation.pytorch import require_pytorch


def train(
    run: Annotated[Path, typer.Option(help="The folder for checkpoints and the result. Run again to resume.")],
    corpora: Annotated[
        list[Path] | None, typer.Argument(help="Files of `zh TAB en` lines, plain or xz; tables; TMX.")
    ] = None,
    steps: Annotated[int, typer.Option(min=1, help="In all, of about 2,200 target tokens each.")] = 6000,
    share: Annotated[
        list[str] | None, typer.Option(metavar="NAME=FACTOR", help="Sample (0.3) or repeat (2) one file.")
    ] = None,
    start: Annotated[
        str, typer.Option(help="An installed translator, one that this command made, or `minilm` (a download).")
    ] = "starter",
    session: Annotated[list[str] | None, typer.Option(help="Add its corrected or reviewed sentences.")] = None,
    monolingual: Annotated[
        list[Path] | None, typer.Option(help="Sentences in one language, to back-translate.")
    ] = None,
    swaps: Annotated[
        float, typer.Option(min=0, max=1, help="The share of sentences to copy with another dictionary word.")
    ] = 0,
    paraphrase: Annotated[
        bool, typer.Option("--paraphrase", help="Train a model that rewrites machine translations as people would.")
    ] = False,
    lowercase: Annotated[
        bool, typer.Option("--lowercase", help="Write English in lower case, and restore case afterwards.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, max=1000, help="Runs for an ensemble each need their own.")] = 0,
) -> None:
    """Train a translator. Needs the `train` extra."""
    require_pytorch()
    from workstation.training import trainer, workshop

    if trainer.is_prepared(run):
        terminal.notice(f"Resuming {run} with the text that it began with.")
    elif corpora or session:
        files, pairs = corpora or [], _corrected(session) if session else []
        shares = _shares(share or [], files)
        options = workshop.TrainingOptions(
            files, _first_weights(start), shares, pairs, monolingual or [], swaps, paraphrase, lowercase, seed
        )
        with terminal.progress("Preparing") as report:
            workshop.prepare(options, run, terminal.notice, report)
    else:
        raise WorkstationError("{run} holds no run to resume. Name the files to train on.", run=run)
    with stoppable("Training") as report:
        folder = workshop.train(run, steps, terminal.notice, report)
    terminal.notice(f"Done. Install it with: workstation models add {folder} --name NAME")
    print(folder)


@contextmanager
def stoppable(label: str) -> Iterator[Progress]:
    """Progress that ends the work, between two steps, after Ctrl-C."""
    stopped = threading.Event()
    terminal.on_interrupt(stopped.set)
    with terminal.progress(label) as report:

        def check(done: float, total: float) -> None:
            if stopped.is_set():
                raise WorkstationError("Stopped. The same command goes on from here.")
            report(done, total)

        yield check


def _corrected(sessions: list[str]) -> list[tuple[str, str]]:
    from workstation.training import domain_material

    with terminal.library() as library:
        return domain_material.gather([], library, [library.session(name).id for name in sessions]).pairs


def _shares(options: list[str], corpora: list[Path]) -> dict[str, float]:
    from workstation.training.corpus import name_of

    shares = {}
    for option in options:
        name, _, factor = option.partition("=")
        if name not in map(name_of, corpora) or not factor.replace(".", "", 1).isdecimal():
            raise WorkstationError(
                "--share {option}: give a file's name without its endings, '=' and a number.", option=option
            )
        shares[name] = float(factor)
    return shares


def _first_weights(start: str) -> manifest.Model | Path:
    from workstation.models import catalog, download
    from workstation.training.starter import BERT_TOKENIZER

    if start == catalog.STARTER_ENCODER.name:
        with terminal.progress(start) as report:
            return download.fetch(catalog.STARTER_ENCODER, report)
    for model in manifest.installed("translator"):
        if model.name == start:
            return model
    if (folder := Path(start).absolute()).joinpath(manifest.FILE).exists():
        return manifest.Model(folder.name, folder, manifest.Manifest.read(folder))
    if (folder / BERT_TOKENIZER).exists():
        return folder
    raise WorkstationError(
        "--start {start}: that is neither an installed translator nor a translator's folder.", start=start
    )
