"""`workstation models`."""

from pathlib import Path
from typing import Annotated

import typer

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.cli import terminal
from workstation.models import catalog, manifest

app = typer.Typer(rich_markup_mode=None)
_OUTCOMES = {
    "installed": "{0} is installed.",
    "same": "{0} was installed already.",
    "different": "{0} differs from the installed one, which is kept. To replace it, remove it and unpack again.",
}


@app.callback(invoke_without_command=True)
def models(context: typer.Context) -> None:
    """List, get, add and remove models."""
    if context.invoked_subcommand is None:
        list_models()


@app.command("list")
def list_models() -> None:
    """What is installed, and what can be fetched."""
    rows = [["NAME", "STATE", "MB", "FOR", "LICENCE"], *(list(map(str, row)) for row in catalog.overview())]
    terminal.table(rows)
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


@app.command()
def pack(
    file: Annotated[Path, typer.Argument(help="The bundle to write, such as models.bundle.")],
    names: Annotated[list[str] | None, typer.Argument(metavar="[NAME]...", help="Default: the published ones.")] = None,
    force: terminal.Force = False,
) -> None:
    """Put installed models into one file, for a laptop with no network."""
    from workstation.tasks import model_bundle

    published, own = model_bundle.packable()
    overwrite = terminal.may_overwrite(file, force)
    if own and not names:
        terminal.notice(f"Your own models are packed only when you name them: {', '.join(own)}.")
    with terminal.progress(file.name) as report:
        model_bundle.pack(file, names or published, report, overwrite)
    terminal.line(f"{file} ({file.stat().st_size / 1e6:,.0f} MB) holds {', '.join(names or published)}.")


@app.command()
def unpack(file: Annotated[Path, typer.Argument(help="A bundle from `workstation models pack`.")]) -> None:
    """Check a bundle, and install its models."""
    from workstation.tasks import model_bundle

    with terminal.progress(file.name) as report:
        for name, outcome in model_bundle.unpack(file, report):
            terminal.line(_OUTCOMES[outcome].format(name))
