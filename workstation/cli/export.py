"""`workstation export`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from workstation.base.errors import WorkstationError
from workstation.cli import terminal


def export(
    sessions: Annotated[str, typer.Argument(metavar="SESSION", help="An id or `last`; several, with commas.")],
    file: Annotated[Path, typer.Argument(help="docx, srt, vtt, txt, xlsx, tmx, json; mp3, wav, m4a, flac, opus; mp4.")],
    content: Annotated[Literal["source", "target", "both"], typer.Option(help="In sound: floor, voice.")] = "both",
    language: Annotated[str | None, typer.Option(metavar="zh|en", help="One language, whoever spoke.")] = None,
    start: Annotated[str, typer.Option(metavar="TIME", help="Seconds, M:SS or H:MM:SS.")] = "0",
    end: Annotated[str | None, typer.Option(metavar="TIME")] = None,
    offset: Annotated[str, typer.Option(metavar="TIME", help="Added to the times of subtitles.")] = "0",
    times: Annotated[bool, typer.Option(help="Show times in docx and txt.")] = False,
    speakers: Annotated[bool, typer.Option(help="Show the speakers' names.")] = True,
    terms: Annotated[bool, typer.Option(help="End a docx with the terms used.")] = False,
    track: Annotated[Literal["floor", "voice", "interpreter"] | None, typer.Option(help="One track of sound.")] = None,
    presenter: Annotated[str | None, typer.Option(metavar="NAME", help="In mp4. Default: as in the window.")] = None,
    held: Annotated[
        Literal["include", "omit"] | None, typer.Option(help="For segments that were held from the audience.")
    ] = None,
    force: terminal.Force = False,
) -> None:
    """Write sessions as a document, subtitles, sound or video. The file's ending chooses the format."""
    from workstation.export import files, selection  # too slow for `workstation --help`

    span = selection.time_range(start, end)
    chosen = selection.Selection(content, language, *span, times, speakers, terms, selection.seconds(offset), held)
    with terminal.library() as library:
        parts = selection.parts(library, [library.session(name.strip()) for name in sessions.split(",")], chosen)
        if undecided := selection.undecided(parts):
            raise WorkstationError(
                "Held from the audience: {segments}. Give --held include or --held omit, or decide for good with "
                "`workstation sessions checked` or `workstation sessions strike`.",
                segments=". ".join(undecided),
            )
        for flag in selection.unresolved(parts):
            terminal.notice(f"Unresolved flag. {flag}.")
        overwrite = terminal.may_overwrite(file, force)
        with terminal.progress(file.name) as report:
            files.write(library, parts, file, overwrite, track, report, presenter)
    terminal.notice(f"Wrote {file}" + ("." if any(part.segments for part in parts) else ", though there is no text."))
