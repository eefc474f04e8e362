"""`workstation domain`. Training is slow to load, so only the commands that need it import it."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from workstation.base.errors import WorkstationError
from workstation.cli import terminal, train
from workstation.domain import store
from workstation.translation.pytorch import require_pytorch

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def domains(context: typer.Context) -> None:
    """Fit the translator to a field or a speaker."""
    if context.invoked_subcommand is None:
        list_domains()


@app.command("list")
def list_domains() -> None:
    """Each domain, with what it gained on held-back text."""
    for name in store.names():
        try:
            _show(store.load(name))
        except (WorkstationError, OSError) as error:
            terminal.line(f"{name}: {error} Build or import it again, or remove it with `workstation domain remove`.")


@app.command()
def build(
    name: str,
    bitext: Annotated[list[Path] | None, typer.Argument(help="Tables with `zh` and `en` columns, or TMX.")] = None,
    session: Annotated[list[str] | None, typer.Option(help="Its corrected or reviewed sentences. Repeatable.")] = None,
    speaker: Annotated[str, typer.Option(help="Only this speaker's sentences from the sessions.")] = "",
    glossary: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Repeatable.")] = None,
    model: terminal.ModelName = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a domain of this name.")] = False,
) -> None:
    """Make a domain for both directions from past material."""
    from workstation.training import domain_fitting, domain_material

    store.check_free(name, force)
    models = domain_fitting.translators(model)
    with terminal.library() if session or glossary else nullcontext() as library:
        ids = [library.session(one).id for one in session or []] if library else []
        material = domain_material.gather(bitext or [], library, ids, glossary or [], speaker)
    if material.left_out:
        terminal.notice(f"{material.left_out:,} pairs were left out as garbled, untranslated or too long.")
    with terminal.progress("Building") as report:
        _show(domain_fitting.build(name, material, models, report))


@app.command()
def fit(name: str, model: terminal.ModelName = None) -> None:
    """Fit a domain to another translator than the one that it was built with."""
    from workstation.training import domain_fitting

    with terminal.progress("Fitting") as report:
        domain = domain_fitting.fit(store.load(name), domain_fitting.translators(model), report)
    store.save(domain)
    _show(domain)


@app.command()
def tune(
    name: str,
    model: terminal.ModelName = None,
    general: Annotated[
        list[Path] | None, typer.Option(help="General `zh TAB en` text to mix in. Default: the translator's own.")
    ] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="Default: three passes over the text.")] = None,
) -> None:
    """Fine-tune the translator's own weights. Ctrl-C stops, and the same command resumes. Needs the `train` extra."""
    require_pytorch()
    from workstation.training import domain_fitting, tuning

    with train.stoppable("Fine-tuning") as report:
        _show(tuning.tune(name, domain_fitting.translators(model), general or [], steps, terminal.notice, report))


@app.command()
def terms(name: str) -> None:
    """The mined terms in use: direction, Chinese, English."""
    for used in store.load(name).fits_in_use():
        for pair in used.phrases:
            terminal.line(used.direction, *pair)


@app.command()
def export(name: str, file: Path, force: terminal.Force = False) -> None:
    """Write a domain as one file. It holds the sentences that it was built from."""
    from workstation.domain import transfer

    with terminal.library() as library:
        library.check_destination(file)
    domain = transfer.export(name, file, terminal.may_overwrite(file, force))
    terminal.notice(transfer.CONFIDENTIALITY.format(count=len(domain.pairs)))


@app.command("import")
def import_(
    file: Path,
    name: Annotated[str | None, typer.Option(help="Default: the name that it had.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a domain of this name.")] = False,
) -> None:
    """Add a domain from another laptop."""
    from workstation.domain import transfer

    _show(transfer.import_(file, name, force))


@app.command()
def remove(name: str, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False) -> None:
    """Delete a domain, with its sentences and weights."""
    if name in store.names() and not yes and not terminal.confirm(f"Delete the domain {name} for good?"):
        raise WorkstationError("Nothing was deleted. Give --yes to delete without being asked.")
    store.remove(name)
    print(f"{name} is removed.")


def _show(domain: store.Domain) -> None:
    for line in domain.summary():
        terminal.line(line)
