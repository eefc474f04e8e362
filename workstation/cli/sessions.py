"""`workstation sessions`: the library."""

from pathlib import Path
from typing import Annotated

import typer

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.cli import terminal
from workstation.cli.terminal import SessionName
from workstation.transcript.segments import clock

app = typer.Typer(rich_markup_mode=None)
Yes = Annotated[bool, typer.Option("--yes", help="Do not ask.")]


@app.callback(invoke_without_command=True)
def sessions(context: typer.Context) -> None:
    """List, search and review stored sessions."""
    if context.invoked_subcommand is None:
        list_sessions()


@app.command("list")
def list_sessions() -> None:
    """Id, date, length, state, translator and title; the newest last."""
    with terminal.library() as library:
        for session in reversed(library.sessions()):
            date, translators = f"{session.started_at:%Y-%m-%d %H:%M}", ",".join(library.used(session.id, "translator"))
            terminal.line(
                session.id, date, clock(session.duration_s), library.state(session), translators, session.title
            )


@app.command()
def show(name: SessionName) -> None:
    """Number, time, speaker, source, translation and notes of each segment."""
    with terminal.library() as library:
        session = library.session(name)
        for notice in library.used(session.id, "notice"):
            terminal.notice(notice)
        for segment in library.segments(session.id):
            state = ["deleted"] if segment.deleted else []
            notes = "; ".join([*state, *segment.flags, *(f"offered: {text}" for text in segment.offers)])
            terminal.line(segment.id, clock(segment.start_s), segment.speaker, segment.source, segment.target, notes)


@app.command()
def summary(name: SessionName) -> None:
    """Lag, erasure, terms hit and edits."""
    from workstation.evaluation import summary

    with terminal.library() as library:
        found = summary.of(library, library.session(name))
    timed = ("Text lag", found.text_lag_s, " s"), ("Voice lag", found.voice_lag_s, " s"), ("Erasure", found.erasure, "")
    for title, value, unit in timed:
        terminal.line(title, "not measured" if value is None else f"{value:.2f}{unit}")
    terminal.line("Terms hit", f"{found.terms_hit} of {found.terms_said}")
    terminal.line("Edits", found.edits)


@app.command()
def search(words: list[str], limit: Annotated[int, typer.Option(min=1, max=10_000)] = 200) -> None:
    """Session, segment, time, source and translation of the newest segments that hold all the words."""
    with terminal.library() as library:
        hits = library.search(" ".join(words), limit)
    for hit in hits:
        terminal.line(
            hit.session_id, hit.segment.id, clock(hit.segment.start_s), hit.segment.source, hit.segment.target
        )
    if len(hits) in (0, limit):
        terminal.notice(f"These are the newest {limit}; --limit shows more." if hits else "Nothing was found.")


@app.command()
def rename(name: SessionName, title: str) -> None:
    """Give a session a title."""
    with terminal.library() as library:
        library.rename(library.session(name).id, title)


@app.command()
def delete(
    name: SessionName,
    yes: Yes = False,
    copies: Annotated[
        bool, typer.Option("--copies", help="Also remove the domains, glossary and damaged databases that hold it.")
    ] = False,
) -> None:
    """Remove a session's text and audio for good."""
    with terminal.library() as library:
        session = library.session(name)
        if not yes and not terminal.confirm(f"Delete session {session.id}, {session.title!r}, for good?"):
            raise WorkstationError(
                "Session {session} was not deleted. Give --yes to delete it for good.", session=session.id
            )
        holders = library.delete(session.id)
        print(f"Session {session.id} is deleted.")
        for copy in holders:
            if copy.remove and (copies or (not yes and terminal.confirm(f"It is still in {copy}. Remove that too?"))):
                copy.remove()
                terminal.line(f"Removed {copy}")
            else:
                terminal.line(f"It is still in {copy}")
    if yes and not copies and any(copy.remove for copy in holders):
        terminal.notice("`domain remove` and `glossary delete` remove such copies, as `sessions delete --copies` does.")


@app.command()
def locate(name: SessionName, file: Path) -> None:
    """Say where the file that a session was made from has moved."""
    with terminal.library() as library:
        library.locate(session := library.session(name), file)
    terminal.notice(f"Session {session.id} now plays from {file}.")


@app.command("backups")
def list_backups() -> None:
    """Date and file of each backup of the database; the newest first."""
    from workstation.store.backups import Backups, made_at

    for backup in Backups(paths.home()).all():
        terminal.line(f"{made_at(backup):%Y-%m-%d %H:%M}", backup)


@app.command()
def recover(
    backup: Annotated[Path | None, typer.Argument(exists=True, dir_okay=False, help="Default: the newest.")] = None,
    empty: Annotated[bool, typer.Option("--empty", help="Begin an empty library instead.")] = False,
    yes: Yes = False,
) -> None:
    """Replace a damaged database with a backup. The damaged one is kept."""
    from workstation.store import damage
    from workstation.store.backups import Backups, made_at

    backups = Backups(paths.home())
    if not backup and backups.database.exists() and not damage.find(backups.database):
        raise WorkstationError("The database is not damaged. To go back anyway, name one of `sessions backups`.")
    if not backup and not empty and not (backup := backups.newest_sound()):
        raise WorkstationError("There is no sound backup. Give --empty to begin an empty library.")
    replacement = f"the backup of {made_at(backup):%Y-%m-%d %H:%M}" if backup else "an empty one"
    if not yes and not terminal.confirm(f"Replace the database with {replacement}?"):
        raise WorkstationError("Nothing was changed. Give --yes to replace the database with {it}.", it=replacement)
    aside = backups.restore(backup)
    with terminal.library() as library:
        print(f"The database is now {replacement}. Sessions: {len(library.sessions())}.")
    if aside:
        terminal.line(f"The earlier one is kept in {aside}")


@app.command()
def pack(name: SessionName, file: Path, force: terminal.Force = False) -> None:
    """Write all of a session, its history and recordings too, as one file for another laptop."""
    from workstation.store import transfer

    with terminal.library() as library:
        transfer.pack(library, library.session(name), file, terminal.may_overwrite(file, force))
    terminal.notice(f"Wrote {file}. It holds deleted and superseded words too.")


@app.command()
def unpack(file: Path) -> None:
    """Add a session from a file that `pack` wrote, and print its id."""
    from workstation.store import transfer

    with terminal.library() as library:
        print(transfer.unpack(library, file))


@app.command()
def history(name: SessionName, file: Path, force: terminal.Force = False) -> None:
    """Write the revision history, with deleted and superseded words, as .xlsx or .json."""
    from workstation.export import files, tables

    with terminal.library() as library:
        library.check_destination(file)
        files.write_history(library, library.session(name).id, file, terminal.may_overwrite(file, force))
    terminal.notice(f"Wrote {file}. {tables.HISTORY_WARNING}")
