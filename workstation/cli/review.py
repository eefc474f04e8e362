"""The `workstation sessions` commands that work on one session's segments."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from workstation.base.errors import WorkstationError
from workstation.cli import terminal
from workstation.cli.terminal import SessionName
from workstation.models.manifest import STARTER

if TYPE_CHECKING:
    from workstation.store.review import Review

app = typer.Typer()
Numbers = Annotated[list[int], typer.Argument(metavar="SEGMENT...")]
SomeNumbers = Annotated[list[int] | None, typer.Argument(metavar="[SEGMENT]...", help="Default: all.")]


@contextmanager
def _review(name: str) -> Iterator["Review"]:
    from workstation.store.review import Review

    with terminal.library() as library:
        yield Review(library, library.session(name).id)


@app.command()
def edit(name: SessionName, segment: int, source: str | None = None, target: str | None = None) -> None:
    """Rewrite a segment's source, its translation, or both."""
    if source is None and target is None:
        raise WorkstationError("Give --source or --target.")
    with _review(name) as review:
        review.edit(segment, source, target)


@app.command()
def replace(name: SessionName, old: str, new: str, content: Literal["source", "target", "both"] = "both") -> None:
    """Find and replace: plain text, matching case and whole words."""
    with _review(name) as review:
        print(f"{review.replace(old, new, ('source', 'target') if content == 'both' else (content,))} replaced.")


@app.command()
def split(name: SessionName, segment: int, source_words: str, target_words: str) -> None:
    """Begin a new segment at these words of the source and of the translation, and print its number."""
    with _review(name) as review:
        print(review.split_before(segment, source_words, target_words))


@app.command()
def merge(name: SessionName, segment: int) -> None:
    """Join a segment with the one after it."""
    with _review(name) as review:
        review.merge(segment)


@app.command()
def strike(name: SessionName, segments: Numbers) -> None:
    """Delete segments: no export has their words or their sound."""
    with _review(name) as review:
        review.set_deleted(segments, True)


@app.command()
def restore(name: SessionName, segments: Numbers) -> None:
    """Bring deleted segments back."""
    with _review(name) as review:
        review.set_deleted(segments, False)


@app.command()
def speaker(name: SessionName, first: int, last: int, speaker: str) -> None:
    """Name the speaker of the segments from FIRST to LAST."""
    with _review(name) as review:
        review.name_speaker(first, last, speaker)


@app.command()
def checked(name: SessionName, segments: Numbers) -> None:
    """Clear the flags, and lift the holds, of segments that are right as they stand."""
    with _review(name) as review:
        review.mark_checked(segments)


@app.command()
def reviewed(name: SessionName, undo: Annotated[bool, typer.Option("--undo")] = False) -> None:
    """Declare that a person has reviewed the session. Documents then say so."""
    with terminal.library() as library:
        library.update(library.session(name).id, reviewed=not undo)


@app.command()
def play(name: SessionName, segment: int, device: str | None = None) -> None:
    """Hear a segment."""
    from workstation.audio import devices

    with _review(name) as review:
        devices.play_aloud(review.audio(segment), device)
    devices.portaudio().wait()


@app.command()
def polish(name: SessionName, model: terminal.ModelName = None) -> None:
    """Run the audio again with the best models, and print what differs. Nothing changes until `accept`."""
    from workstation.base.settings import Settings
    from workstation.engines.loading import Engines
    from workstation.tasks.polish import polish

    with terminal.library() as library:
        session = library.session(name)
        with terminal.progress("Polishing") as report:
            if STARTER in polish(library, session, Engines(model), Settings.load().script, report):
                terminal.starter_notice()
        offered = [segment for segment in library.segments(session.id) if segment.offers]
    for segment in offered:
        for old, new in ((segment.source, segment.offered_source), (segment.target, segment.offered_target)):
            if new:
                terminal.line(segment.id, old, new)
    terminal.notice(f"{len(offered)} segments differ. Take them with `workstation sessions accept {session.id}`.")


@app.command()
def accept(name: SessionName, segments: SomeNumbers = None) -> None:
    """Take what `polish` offered."""
    with _review(name) as review:
        print(f"{review.decide_offers(True, segments or None)} accepted.")


@app.command()
def reject(name: SessionName, segments: SomeNumbers = None) -> None:
    """Drop what `polish` offered."""
    with _review(name) as review:
        print(f"{review.decide_offers(False, segments or None)} rejected.")
