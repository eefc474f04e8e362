"""`workstation models pack` and `workstation models unpack`."""

from pathlib import Path
from typing import Annotated

import typer

from workstation.cli import terminal

_OUTCOMES = {
    "installed": "{0} is installed.",
    "same": "{0} was installed already.",
    "different": "{0} differs from the installed one, which is kept. To replace it, remove it and unpack again.",
}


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


def unpack(file: Annotated[Path, typer.Argument(help="A bundle from `workstation models pack`.")]) -> None:
    """Check a bundle, and install its models."""
    from workstation.tasks import model_bundle

    with terminal.progress(file.name) as report:
        for name, outcome in model_bundle.unpack(file, report):
            terminal.line(_OUTCOMES[outcome].format(name))
