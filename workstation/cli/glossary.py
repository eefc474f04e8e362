"""`workstation glossary`. Imports inside commands are too slow for `workstation --help`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from workstation.base.errors import WorkstationError
from workstation.cli import glossary_entries, terminal
from workstation.cli.glossary_entries import Name, Names, opened, report
from workstation.glossary import bundled, cells, merging
from workstation.glossary.files.table import MAX_BYTES, check_bytes
from workstation.models.manifest import STARTER
from workstation.text.languages import Direction

app = typer.Typer(rich_markup_mode=None)
app.add_typer(glossary_entries.app)


@app.callback(invoke_without_command=True)
def glossary(context: typer.Context) -> None:
    """Import, edit, search and export glossaries."""
    if context.invoked_subcommand is None:
        list_glossaries()


@app.command("list")
def list_glossaries() -> None:
    """The name and size of each glossary."""
    with opened() as store:
        for name, size in store.sizes().items():
            notes = [bundled.NOTICE] if name in bundled.files() else []
            terminal.line(name, size, *notes)


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="docx, xlsx, xls, ods, csv, tsv, txt, tbx, xml, tmx; - for input.")],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Default: the file's name.")] = None,
    columns: Annotated[str, typer.Option(metavar="ROLES", help="What each column is, as in skip,en,zh,note.")] = "",
    table: Annotated[list[int] | None, typer.Option(metavar="N", help="Only this sheet or table; repeatable.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Remove entries that the file lacks.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and change nothing.")] = False,
    everything: Annotated[bool, typer.Option("--all", help="List every entry in the report.")] = False,
) -> None:
    """Bring a file's terms into a glossary, all or none, and report what changed."""
    from workstation.glossary.files import delimited, importing

    roles = [role.strip() or "skip" for role in columns.split(",")] if columns else []
    if str(file) != "-":
        with terminal.progress(file.name) as progress:
            result = importing.read(file, roles, table or (), progress)
    elif name:
        check_bytes(len(data := sys.stdin.buffer.read(MAX_BYTES + 1)))
        tables = [delimited.read(delimited.decoded(data))]
        result = importing.entries(tables, importing.layouts(tables, roles))
    else:
        raise WorkstationError("Give the glossary a --name.")
    name = file.stem if name is None else name
    with opened() as store:
        if dry_run:
            plan = merging.plan(store.numbered(name) if name in store.names() else {}, result.entries, replace)
        else:
            plan = store.import_entries(name, f"import {file.name}", result.entries, replace)
    for notice in result.mappings + result.notices:
        terminal.notice(notice)
    if dry_run:
        terminal.notice("Nothing was changed: this is a dry run.")
    report(name, plan, result.skipped, everything)


@app.command()
def export(
    name: Name, file: Annotated[Path, typer.Argument(help="xlsx, csv, docx or tbx.")], force: terminal.Force = False
) -> None:
    """Write a glossary in the format that the file's ending names."""
    from workstation.export import glossary

    with opened() as store:
        glossary.write(name, store.entries(name), file, terminal.may_overwrite(file, force))
    terminal.notice(f"Wrote {file}.")


@app.command()
def undo(name: Name) -> None:
    """Take back the last change, be it an edit or a whole import."""
    with opened() as store:
        terminal.line(f"Undone: {store.undo(name)}")


@app.command()
def redo(name: Name) -> None:
    """Make again the change that was last undone."""
    with opened() as store:
        terminal.line(f"Done again: {store.redo(name)}")


@app.command()
def history(name: Name) -> None:
    """The changes that can be undone, the newest last."""
    with opened() as store:
        for action, undone in store.history(name):
            terminal.line(*([action, "undone"] if undone else [action]))


@app.command()
def merge(names: Names, into: Annotated[str, typer.Option(metavar="NAME", help="Created if need be.")]) -> None:
    """Copy the entries of glossaries into another. Nothing is lost: `conflicts` shows where they disagree."""
    with opened() as store:
        report(into, store.merge(names, into))


@app.command()
def candidates(
    files: Annotated[list[Path], typer.Argument(metavar="DOCUMENT...", help="docx, pptx, pdf or txt.")],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Leave out this glossary's terms.")] = None,
    accept: Annotated[str, typer.Option(metavar="1,4-9|all", help="Add these ranks to the glossary.")] = "",
    limit: Annotated[int, typer.Option(min=1, max=2000)] = 50,
    model: terminal.ModelName = None,
) -> None:
    """Rank, term, draft translation, its origin, kind, uses and context of the terms and names in documents."""
    from workstation.engines.loading import Engines
    from workstation.glossary.mining.candidates import drafted, mine

    if accept and not name:
        raise WorkstationError("Give the --name of the glossary that is to take them.")
    with opened() as store, terminal.progress("Reading") as progress:
        mined = mine(files, store.entries(name) if name and name in store.names() else (), limit, progress)
        ranks = _ranks(accept, len(mined))
        mined = drafted(mined, (engines := Engines(model)).translate, progress)
        for rank, c in enumerate(mined, 1):
            if rank in ranks or not accept:
                terminal.line(rank, c.term, c.draft, c.drafted_by, c.kind, c.times, c.context)
        if not mined:
            terminal.notice("No new terms were found.")
        elif engines.translator_model(Direction("zh", "en")).name == STARTER:
            terminal.starter_notice()
        if name and ranks:
            report(name, store.join(name, "accept candidates", [mined[rank - 1].entry() for rank in ranks]))


@app.command()
def rename(name: Name, new_name: str) -> None:
    """Give a glossary another name."""
    with opened() as store:
        store.rename(name, new_name)
    _update_settings(name, cells.line(new_name))


@app.command()
def delete(name: Name, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False) -> None:
    """Remove a whole glossary for good."""
    with opened() as store:
        size = len(store.numbered(name))
        if not yes and not terminal.confirm(f"Delete {name!r}, with {size:,} entries, for good?"):
            raise WorkstationError("'{name}' was not deleted. Give --yes to delete it for good.", name=name)
        store.delete(name)
    _update_settings(name, None)
    terminal.line(f"'{name}' is deleted.")


def _update_settings(name: str, new_name: str | None) -> None:
    from workstation.base.settings import Settings
    from workstation.glossary import stacking

    stacking.replace(Settings.load(), name, new_name)


def _ranks(written: str, count: int) -> list[int]:
    if written == "all":
        return list(range(1, count + 1))
    ranks: set[int] = set()
    for first, _, last in (part.strip().partition("-") for part in written.split(",") if written):
        if not (first.isdecimal() and (last or first).isdecimal() and 0 < int(first) <= int(last or first) <= count):
            raise WorkstationError("--accept takes `all`, or ranks from 1 to {count} such as 1,4-9.", count=count)
        ranks.update(range(int(first), int(last or first) + 1))
    return sorted(ranks)
