"""`workstation evaluate`: the standard's tests. Each command imports what it needs, to keep `--help` quick."""

from pathlib import Path
from typing import Annotated

import typer

from workstation.cli import terminal

app = typer.Typer(rich_markup_mode=None, help="Test the workstation against the T/TAC standard, and write a report.")


@app.command()
def run(
    folder: Annotated[Path, typer.Argument(metavar="TALKS", help="Recordings, each beside its NAME.tsv.")],
    out: Annotated[Path, typer.Argument(help="A new folder for the report and the rating sheets.")],
    only: Annotated[str, typer.Option(metavar="PATTERN", help="The talks to use, such as 'zh-*'.")] = "*",
    glossary: terminal.GlossaryNames = None,
    domain: terminal.DomainName = None,
    model: terminal.ModelName = None,
    recognizer: terminal.RecognizerName = None,
    sample: Annotated[
        int | None, typer.Option(min=0, help="Sentences to rate in each direction. Default: all.")
    ] = None,
    films: Annotated[int, typer.Option(min=0, help="Utterances to film with each presenter, in each direction.")] = 30,
) -> None:
    """Play the talks at speaking pace and measure. Ctrl-C reports the talks that have ended."""
    from workstation.engines.loading import Engines
    from workstation.evaluation import talks
    from workstation.evaluation.results import SHEETS_FOLDER
    from workstation.evaluation.runner import Evaluation, Setup

    setup = Setup(glossary or (), terminal.glossary_entries(glossary), domain, sample, films)
    evaluation = Evaluation(talks.load(folder, only), out, setup, Engines(model, recognizer))
    terminal.on_interrupt(evaluation.stop)
    with terminal.progress("Testing") as progress:
        results = evaluation.run(progress)
    for notice in results.notices:
        terminal.notice(notice)
    _show(out)
    terminal.notice(f"Give raters {out / SHEETS_FOLDER} and nothing else; `evaluate ratings` reads their sheets.")


@app.command()
def ratings(
    out: Annotated[Path, typer.Argument(help="The folder of a test.")],
    sheets: Annotated[list[Path], typer.Argument(help="Sheets that raters have filled in.")],
) -> None:
    """Add people's scores to a report."""
    from workstation.evaluation.report import save_report
    from workstation.evaluation.results import Results

    results = Results.load(out)
    notes = results.add_ratings(sheets)
    save_report(results, out)
    for note in notes:
        terminal.notice(note)
    _show(out)


def _show(out: Path) -> None:
    from workstation.evaluation import standard
    from workstation.evaluation.results import DATA, DOCUMENT, Results

    results = Results.load(out)
    for row in standard.rows(results):
        terminal.line(row.direction, row.name, row.shown, row.level, row.note)
    if not standard.is_full(results):
        terminal.notice("The test is smaller than the standard demands, so its levels are only a guide.")
    terminal.notice(f"Wrote {out / DOCUMENT} and {DATA}.")
