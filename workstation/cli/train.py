"""`workstation train`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from workstation import paths
from workstation.cli import terminal
from workstation.errors import WorkstationError


def train(
    run: Annotated[Path, typer.Option(help="The folder for checkpoints and the result. Run again to resume.")],
    corpora: Annotated[list[Path] | None, typer.Argument(help="Files of `zh TAB en` lines, plain or xz.")] = None,
    steps: Annotated[int, typer.Option(min=1, help="In all, of about 2,200 target tokens each.")] = 6000,
    share: Annotated[
        list[str] | None, typer.Option(metavar="NAME=FACTOR", help="Sample (0.3) or repeat (2) one file.")
    ] = None,
    start: Annotated[
        str, typer.Option(help="`starter`, a translator that this command made, or `minilm` (a download).")
    ] = "starter",
) -> None:
    """Train a translator for both directions. Needs the `train` extra."""
    if not find_spec("torch"):
        raise WorkstationError("Training needs PyTorch. Install the `train` extra: uv sync --extra train")
    from workstation.training import trainer

    if trainer.is_prepared(run):
        terminal.notice(f"Resuming {run} with the text that it began with.")
    elif corpora:
        trainer.prepare(corpora, _shares(share or [], corpora), _first_weights(start), run, terminal.notice)
    else:
        raise WorkstationError(f"{run} holds no run to resume. Name the files to train on.")
    folder = trainer.train(run, steps, terminal.notice)
    terminal.notice(f"Done. Install it with: workstation models add {folder} --name NAME")
    print(folder)


def _shares(options: list[str], corpora: list[Path]) -> dict[str, float]:
    from workstation.training.corpus import name_of

    shares = {}
    for option in options:
        name, _, factor = option.partition("=")
        if name not in map(name_of, corpora) or not factor.replace(".", "", 1).isdecimal():
            raise WorkstationError(f"--share {option}: give a file's name without its endings, '=' and a number.")
        shares[name] = float(factor)
    return shares


def _first_weights(start: str) -> Path:
    from workstation.models import catalog, download

    if start == catalog.STARTER_ENCODER.name:
        with terminal.progress(start) as report:
            return download.fetch(catalog.STARTER_ENCODER, report)
    return paths.assets() / start if start == "starter" else Path(start)
