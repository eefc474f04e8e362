"""`workstation presenters`."""

from pathlib import Path
from typing import Annotated

import typer

from workstation.cli import terminal
from workstation.presenter import cast

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def presenters(context: typer.Context) -> None:
    """List, add and remove talking heads."""
    if context.invoked_subcommand is None:
        list_presenters()


@app.command("list")
def list_presenters() -> None:
    """The drawn presenters, then your portraits."""
    for presenter in cast.everyone():
        terminal.line(presenter.name, "drawn" if presenter.is_drawn else "portrait")


@app.command()
def add(
    picture: Annotated[Path, typer.Argument(help="One person's head and shoulders, facing the camera.")],
    name: Annotated[str | None, typer.Option(help="Default: from the file's name.")] = None,
) -> None:
    """Make a presenter of a portrait. Use only one whose subject has agreed."""
    from workstation.presenter import portraits

    terminal.line(f"{portraits.add(picture, name).name} is added.")


@app.command()
def get(
    wheel: Annotated[Path | None, typer.Argument(help="A wheel of MediaPipe 0.10.21, in place of a download.")] = None,
) -> None:
    """Download the face models that adding a portrait needs."""
    from workstation.presenter import face_models

    if wheel:
        face_models.take_from(wheel)
    else:
        with terminal.progress(face_models.ENTRY.name) as report:
            face_models.get(report)
    print("The face models are installed.")


@app.command()
def remove(name: str) -> None:
    """Delete a portrait."""
    cast.remove(name)
    terminal.line(f"{name} is removed.")
