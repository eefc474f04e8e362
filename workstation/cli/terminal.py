"""What the commands share: notices, progress and the options that name a direction."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from workstation import languages
from workstation.languages import Direction, Script
from workstation.models.manifest import STARTER_NOTICE

From = Annotated[str, typer.Option("--from", metavar="zh|en", help="The source language.")]
To = Annotated[str | None, typer.Option("--to", help="The target language, for pairs other than zh and en.")]
ModelName = Annotated[
    str | None, typer.Option("--model", metavar="NAME", help="The translator; `starter` is the bundled one.")
]
ScriptChoice = Annotated[Script | None, typer.Option(help="How Chinese is written. Default: as in the window.")]
LOG_EVERY_S = 5


def direction(source: str, target: str | None) -> Direction:
    return Direction(source, target or languages.other(source))


def notice(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def starter_notice() -> None:
    notice(STARTER_NOTICE)


@contextmanager
def progress(label: str) -> Iterator[Callable[[float, float], None]]:
    """A bar on a terminal; in a log, a line now and then."""
    if sys.stderr.isatty():
        from rich import console, markup, progress

        with progress.Progress(console=console.Console(stderr=True), redirect_stdout=sys.stdout.isatty()) as bar:
            task = bar.add_task(markup.escape(label), total=None)
            yield lambda done, total: bar.update(task, completed=done, total=total or None)
        return
    logged_at = time.monotonic()

    def log(done: float, total: float) -> None:
        nonlocal logged_at
        if total and time.monotonic() > logged_at + LOG_EVERY_S:
            logged_at = time.monotonic()
            notice(f"{label}: {done / total:.0%}")

    yield log
