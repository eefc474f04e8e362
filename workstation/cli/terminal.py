"""What the commands share: notices, progress and the options that name a direction."""

import codecs
import io
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from workstation.base.errors import WorkstationError
from workstation.base.progress import Progress
from workstation.models.manifest import STARTER_NOTICE
from workstation.text.characters import visible
from workstation.text.languages import Script

if TYPE_CHECKING:
    from workstation.glossary.entry import Entry
    from workstation.store.library import Library

From = Annotated[str, typer.Option("--from", metavar="zh|en", help="The source language.")]
To = Annotated[str | None, typer.Option("--to", help="The target language, for pairs other than zh and en.")]
ModelName = Annotated[
    str | None, typer.Option("--model", metavar="NAME", help="The translator; `starter` is the bundled one.")
]
GlossaryNames = Annotated[
    list[str] | None, typer.Option("--glossary", metavar="NAME", help="Repeat it to stack several; the first wins.")
]
DomainName = Annotated[str | None, typer.Option("--domain", metavar="NAME", help="A domain to adapt to.")]
Events = Annotated[bool, typer.Option("--events", help="Print JSON lines as things happen.")]
RecognizerName = Annotated[
    str | None, typer.Option("--recognizer", metavar="NAME", help="Default: the best that keeps up.")
]
MicrophoneName = Annotated[str | None, typer.Option("--microphone", metavar="DEVICE", help="Default: the system's.")]
Track = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="A file's audio track, from 1. Default: the file's own default.")
]
Channel = Annotated[
    Literal["left", "right", "both"] | None,
    typer.Option(help="A file's channel. Default: both, or one if they hold different speech."),
]
HOW_TO_CHOOSE = "To choose, give --track N or --channel left|right|both."
ScriptChoice = Annotated[Script | None, typer.Option(help="How Chinese is written. Default: as in the window.")]
SessionName = Annotated[str, typer.Argument(metavar="SESSION", help="An id, or `last`.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
LOG_EVERY_S = 5
SECOND_INTERRUPT_S = 1
LONGEST_LINE = 200_000
_NOT_UTF_8 = "The input is not UTF-8 text. Save it as UTF-8 and try again."


def notice(message: str) -> None:
    print(visible(message), file=sys.stderr, flush=True)


def on_interrupt(stop: Callable[[], None]) -> None:
    """Ctrl-C and SIGTERM call `stop`. Another, later, ends the program; wrappers often send two at once."""
    times: list[float] = []

    def handle(number: int, frame: object) -> None:
        times.append(time.monotonic())
        if times[-1] > times[0] + SECOND_INTERRUPT_S:
            os._exit(128 + number)
        stop()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, handle)


def library() -> "closing[Library]":
    from workstation.store.library import Library

    return closing(Library())


def glossary_entries(names: list[str] | None) -> "list[Entry]":
    if not names:
        return []
    from workstation.store.glossaries import Glossaries

    with library() as opened:
        return Glossaries(opened.database).stack(names)


def input_batches() -> Iterator[list[str]]:
    """Whatever whole lines have arrived: many from a file, and one at a time from a person or a program."""
    assert isinstance(sys.stdin.buffer, io.BufferedReader)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("utf-8-sig")(), translate=True)
    held, ended = "", False
    while not ended:
        chunk = sys.stdin.buffer.read1(1 << 16)
        ended = not chunk
        try:
            *lines, held = (held + decoder.decode(chunk, ended)).split("\n")
        except UnicodeDecodeError as error:
            raise WorkstationError(_NOT_UTF_8) from error
        if b"\0" in chunk:
            raise WorkstationError(_NOT_UTF_8)
        if len(held) > LONGEST_LINE:
            raise WorkstationError("A line is longer than the limit of {limit:,} characters.", limit=LONGEST_LINE)
        yield [*lines, held] if ended and held else lines


def confirm(question: str) -> bool:
    """False where there is nobody to ask."""
    return sys.stdin.isatty() and typer.confirm(question, err=True)


def may_overwrite(path: Path, force: bool) -> bool:
    """Raises for a session's recording or a file of the data folder, even with `force`."""
    if path.exists():
        with library() as opened:
            opened.check_destination(path)
    return force or (path.is_file() and confirm(f"Replace {path}?"))


def line(*cells: object) -> None:
    """One result, tab-separated. Stored text cannot steer the terminal."""
    print(*(visible(str(cell)) for cell in cells), sep="\t")


def table(rows: list[list[str]]) -> None:
    """In aligned columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())


def starter_notice() -> None:
    notice(STARTER_NOTICE)


@contextmanager
def progress(label: str) -> Iterator[Progress]:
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
