"""`workstation models`."""

from pathlib import Path
from typing import Annotated

import typer

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.cli import bundle, terminal
from workstation.models import catalog, manifest

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def models(context: typer.Context) -> None:
    """List, get, add and remove models."""
    if context.invoked_subcommand is None:
        list_models()


@app.command("list")
def list_models() -> None:
    """What is installed, and what can be fetched."""
    rows = [["NAME", "STATE", "MB", "FOR", "LICENCE"], *(list(map(str, row)) for row in catalog.overview())]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
    terminal.notice(f"Models are kept in {paths.models()}")


@app.command()
def get(
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...")] = None,
    defaults: Annotated[bool, typer.Option("--defaults", help="The recommended set.")] = False,
) -> None:
    """Download models. An interrupted download resumes."""
    from workstation.tasks import install_model

    if not names and not defaults:
        raise WorkstationError("Name a model, or give --defaults. `workstation models` lists them.")
    entries = [catalog.entry(name) for name in names or []] + (catalog.missing_defaults() if defaults else [])
    for entry in entries:
        terminal.notice(f"{entry.name}: {entry.purpose}, {entry.megabytes} MB, {entry.licence}")
    failed = []
    for entry in entries:
        try:
            with terminal.progress(entry.name) as report:
                install_model.get(entry, report)
            print(f"{entry.name} is installed.", flush=True)
        except WorkstationError as error:
            if entry.name in (names or []):
                raise
            terminal.notice(str(error))
            failed.append(entry.name)
    if defaults and not manifest.installed("recognizer"):
        raise WorkstationError("No recognizer could be fetched. Add one from a folder with `workstation models add`.")
    if failed:
        terminal.notice(f"Not fetched: {', '.join(failed)}. Both directions can still run.")


@app.command()
def add(
    path: Annotated[Path, typer.Argument(help="A folder, an .argosmodel or other archive, or a voice's file.")],
    name: Annotated[str | None, typer.Option(help="Default: from the folder's name.")] = None,
    pair: Annotated[str | None, typer.Option(help="A translator's direction, such as zh-en.")] = None,
) -> None:
    """Install a model from this machine or a stick."""
    from workstation.tasks import install_model

    print(f"{install_model.add(path, name, pair).name} is installed.")


@app.command()
def remove(name: str) -> None:
    """Delete an installed model."""
    from workstation.tasks import install_model

    install_model.remove(name)
    print(f"{name} is removed.")


app.command()(bundle.pack)
app.command()(bundle.unpack)
