"""The command line. Commands import what they need when they run, so that `--help` is instant."""

import typer

from workstation.cli import (
    doctor,
    domain,
    evaluate,
    export,
    glossary,
    interpret,
    models,
    presenters,
    review,
    screen,
    serve,
    sessions,
    systems,
    train,
    translate,
    voices,
)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(interpret.interpret)
app.command()(interpret.batch)
app.command()(translate.translate)
sessions.app.add_typer(review.app)
app.add_typer(sessions.app, name="sessions")
app.command()(export.export)
app.add_typer(glossary.app, name="glossary")
app.add_typer(domain.app, name="domain")
app.add_typer(models.app, name="models")
app.add_typer(voices.app, name="voices")
app.add_typer(presenters.app, name="presenters")
app.command()(train.train)
app.command()(systems.systems)
app.command()(screen.screen)
app.command()(serve.serve)
app.add_typer(evaluate.app, name="evaluate")
app.command()(doctor.doctor)


@app.callback(invoke_without_command=True)
def window(context: typer.Context) -> None:
    """Chinese-English simultaneous interpretation, offline. With no command, opens the window."""
    if context.invoked_subcommand is None:
        from workstation.ui.application import run

        run()
