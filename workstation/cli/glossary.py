"""`workstation glossary`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from workstation.cli import terminal
from workstation.errors import WorkstationError
from workstation.glossary import bundled, cells, merging
from workstation.glossary.entry import Entry

if TYPE_CHECKING:
    from workstation.glossary.importing import Skipped
    from workstation.store.glossaries import Glossaries

app = typer.Typer(rich_markup_mode=None)
Name = Annotated[str, typer.Argument(metavar="NAME")]
Names = Annotated[list[str], typer.Argument(metavar="NAME...", help="The first has the highest priority.")]
Term = Annotated[str, typer.Argument(metavar="TERM", help="In either language, or an entry's number as #12.")]
Several = Annotated[str | None, typer.Option(metavar="A;B")]
SHOWN_OF_A_KIND = 50


@app.callback(invoke_without_command=True)
def glossary(context: typer.Context) -> None:
    """Import, edit, search and export glossaries."""
    if context.invoked_subcommand is None:
        list_glossaries()


@app.command("list")
def list_glossaries() -> None:
    """The name and size of each glossary."""
    with _store() as store:
        for name, size in store.sizes().items():
            terminal.line(name, size, *[bundled.NOTICE] * (name in bundled.files()))


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="docx, xlsx, xls, ods, csv, tsv, txt, tbx, xml, tmx; - for input.")],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Default: the file's name.")] = None,
    columns: Annotated[str, typer.Option(metavar="ROLES", help="What each column is, as in skip,en,zh,note.")] = "",
    table: Annotated[list[int] | None, typer.Option(metavar="N", help="Only this sheet or table; repeatable.")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Keep nothing that is not in the file.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and change nothing.")] = False,
    everything: Annotated[bool, typer.Option("--all", help="List every entry in the report.")] = False,
) -> None:
    """Bring a file's terms into a glossary, all or none, and report what changed."""
    from workstation.glossary import delimited, importing
    from workstation.glossary.table import MOST_BYTES, check_bytes

    roles = [role.strip() or "skip" for role in columns.split(",")] if columns else []
    if str(file) != "-":
        with terminal.progress(file.name) as progress:
            found = importing.read(file, roles, table or (), progress)
    elif name:
        check_bytes(len(data := sys.stdin.buffer.read(MOST_BYTES + 1)))
        tables = [delimited.read(delimited.decoded(data))]
        found = importing.entries(tables, importing.layouts(tables, roles))
    else:
        raise WorkstationError("Give the glossary a --name.")
    name = file.stem if name is None else name
    with _store() as store:
        if dry_run:
            plan = merging.plan(store.numbered(name) if name in store.names() else {}, found.entries, replace)
        else:
            plan = store.bring(name, f"import {file.name}", found.entries, replace)
    for notice in found.notices + ["Nothing was changed: this is a dry run."] * dry_run:
        terminal.notice(notice)
    _report(name, plan, found.skipped, everything)


@app.command()
def export(
    name: Name, file: Annotated[Path, typer.Argument(help="xlsx, csv, docx or tbx.")], force: terminal.Force = False
) -> None:
    """Write a glossary in the format that the file's ending names."""
    from workstation.glossary import exporting

    with _store() as store:
        exporting.write(name, store.entries(name), file, terminal.may_overwrite(file, force))
    terminal.notice(f"Wrote {file}.")


@app.command()
def show(name: Name) -> None:
    """Number, Chinese, English and other fields of each entry."""
    with _store() as store:
        for number, entry in store.numbered(name).items():
            terminal.line(f"#{number}", entry.zh, entry.en, cells.details(entry))


@app.command()
def search(
    words: list[str],
    glossary: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Repeatable. Default: all.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000)] = 20,
) -> None:
    """Find entries by Chinese, English, pinyin or initials, in spite of typos."""
    from workstation.glossary.search import Index

    places, entries = _stack(glossary)
    found = Index(entries).positions(" ".join(words), limit)
    for at in found:
        terminal.line(*places[at], entries[at].zh, entries[at].en, cells.details(entries[at]))
    if not found:
        terminal.notice("Nothing was found.")


@app.command()
def add(
    name: Name,
    terms: Annotated[list[str], typer.Argument(metavar="TERM [TRANSLATION]", help="Synonyms go after semicolons.")],
    sounds_like: Several = None,
    forbidden: Several = None,
    keep: Annotated[bool, typer.Option("--do-not-translate")] = False,
    direction: Annotated[str, typer.Option(metavar="zh-en|en-zh")] = "",
    uses: Annotated[str, typer.Option(metavar="recognition,translation,cues", help="Default: all.")] = "",
    pronunciation: str = "",
    note: str = "",
) -> None:
    """Add an entry, or give a term a new translation."""
    if len(terms) > 2:
        raise WorkstationError("Give a term and its translation. Put quotes round one of several words.")
    pair = [*terms, ""][:2]
    zh, en = pair if cells.has_han(pair[0]) or (pair[1] and not cells.has_han(pair[1])) else reversed(pair)
    texts = {"zh_aliases": zh, "en_aliases": en, "sounds_like": sounds_like or "", "forbidden": forbidden or ""}
    texts |= {"direction": direction, "uses": uses, "pronunciation": pronunciation, "note": note}
    entry = Entry(keep=keep, **{field: cells.value(field, text) for field, text in texts.items()})
    with _store() as store:
        _report(name, store.add(name, [entry]))


@app.command()
def edit(name: Name, term: Term, fields: Annotated[list[str], typer.Argument(metavar="FIELD=TEXT...")]) -> None:
    """Set fields of an entry: zh, en, zh_aliases, en_aliases, sounds_like, forbidden, do_not_translate, direction,
    uses, pronunciation, note."""
    with _store() as store:
        present = store.numbered(name)
        entry = present[number := _number(store, name, term)]
        for heading, equals, text in (field.partition("=") for field in fields):
            if not equals or heading not in cells.HEADINGS:
                raise WorkstationError(f"Write FIELD=TEXT, where FIELD is one of {', '.join(cells.HEADINGS)}.")
            entry = cells.with_cell(entry, cells.HEADINGS.index(heading), text)
        store.edit(name, f"edit {cells.title(entry)}", {number: entry}, present)
        _report(
            name, merging.Plan(outcomes=[merging.Outcome("changed", store.numbered(name)[number], present[number])])
        )


@app.command()
def remove(
    name: Name, terms: Annotated[list[str], typer.Argument(metavar="TERM...", help="Or numbers, as #12.")]
) -> None:
    """Remove entries."""
    with _store() as store:
        present, numbers = store.numbered(name), dict.fromkeys(_number(store, name, term) for term in terms)
        store.edit(name, f"remove {', '.join(terms)}", numbers, present)
    _report(name, merging.Plan(outcomes=[merging.Outcome("removed", present[number]) for number in numbers]))


@app.command()
def undo(name: Name) -> None:
    """Take back the last change, be it an edit or a whole import."""
    with _store() as store:
        terminal.line(f"Undone: {store.undo(name)}")


@app.command()
def redo(name: Name) -> None:
    """Make again the change that was last undone."""
    with _store() as store:
        terminal.line(f"Done again: {store.redo(name)}")


@app.command()
def history(name: Name) -> None:
    """The changes that can be undone, the newest last."""
    with _store() as store:
        for action, undone in store.history(name):
            terminal.line(action, *["undone"] * undone)


@app.command()
def conflicts(names: Names) -> None:
    """Duplicates, terms with two translations, and forbidden ones in use. Of each group, the first line holds."""
    from workstation.glossary.conflicts import find

    places, entries = _stack(names)
    for finding in (found := find(entries)):
        for at in finding.places:
            terminal.line(finding.kind, finding.term, *places[at], entries[at].zh, entries[at].en)
    if not found:
        terminal.notice("There are no duplicates or conflicts.")


@app.command()
def combine(name: Name, terms: Annotated[list[str] | None, typer.Argument(metavar="[TERM...]")] = None) -> None:
    """Merge entries into the first, whose aliases the others become. With no terms, merges all duplicates."""
    from workstation.glossary.conflicts import merged, without_duplicates

    with _store() as store:
        if not terms:
            return _report(name, store.change(name, "merge duplicates", without_duplicates))
        present, numbers = store.numbered(name), list(dict.fromkeys(_number(store, name, term) for term in terms))
        store.edit(name, f"merge {', '.join(terms)}", merged(present, numbers), present)
        outcome = merging.Outcome("merged", store.numbered(name)[numbers[0]], present[numbers[0]])
        return _report(name, merging.Plan(outcomes=[outcome]))


@app.command()
def merge(names: Names, into: Annotated[str, typer.Option(metavar="NAME", help="Created if need be.")]) -> None:
    """Copy the entries of glossaries into another. Nothing is lost: `conflicts` shows where they disagree."""
    with _store() as store:
        _report(into, store.merge(names, into))


@app.command()
def candidates(
    files: Annotated[list[Path], typer.Argument(metavar="DOCUMENT...", help="docx, pptx, pdf or txt.")],
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Leave out this glossary's terms.")] = None,
    accept: Annotated[str, typer.Option(metavar="1,4-9|all", help="Add these ranks to the glossary.")] = "",
    limit: Annotated[int, typer.Option(min=1, max=2000)] = 50,
    model: terminal.ModelName = None,
) -> None:
    """Rank, term, draft translation, its origin, kind, uses and context of the terms and names in documents."""
    from workstation.engines import Engines
    from workstation.glossary.candidates import drafted, mine
    from workstation.languages import Direction
    from workstation.models.manifest import STARTER

    if accept and not name:
        raise WorkstationError("Give the --name of the glossary that is to take them.")
    with _store() as store, terminal.progress("Reading") as progress:
        found = mine(files, store.entries(name) if name and name in store.names() else (), limit, progress)
        ranks = _ranks(accept, len(found))
        found = drafted(found, (engines := Engines(model)).translator, progress)
        for rank, c in enumerate(found, 1):
            if rank in ranks or not accept:
                terminal.line(rank, c.term, c.draft, c.drafted_by, c.kind, c.times, c.context)
        if not found:
            terminal.notice("No new terms were found.")
        elif engines.translator_model(Direction("zh", "en")).name == STARTER:
            terminal.starter_notice()
        if name and ranks:
            _report(name, store.join(name, "accept candidates", [found[rank - 1].entry() for rank in ranks]))


@app.command()
def rename(name: Name, new_name: str) -> None:
    """Give a glossary another name."""
    from workstation.glossary import stacking
    from workstation.settings import Settings

    with _store() as store:
        store.rename(name, new_name)
    stacking.replace(Settings.load(), name, cells.line(new_name))


@app.command()
def delete(name: Name, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False) -> None:
    """Remove a whole glossary for good."""
    from workstation.glossary import stacking
    from workstation.settings import Settings

    with _store() as store:
        size = len(store.numbered(name))
        if not yes and not terminal.confirm(f"Delete {name!r}, with {size:,} entries, for good?"):
            raise WorkstationError(f"'{name}' was not deleted. Give --yes to delete it for good.")
        store.delete(name)
    stacking.replace(Settings.load(), name, None)
    terminal.line(f"'{name}' is deleted.")


@contextmanager
def _store() -> Iterator["Glossaries"]:
    from workstation.store.database import Database
    from workstation.store.glossaries import Glossaries

    with closing(Database()) as database:
        yield Glossaries(database)


def _stack(names: list[str] | None) -> tuple[list[tuple[str, str]], list[Entry]]:
    """Where each entry is, and the entries."""
    with _store() as store:
        found = {name: store.numbered(name) for name in names or store.names()}
    places = [(name, f"#{number}") for name, entries in found.items() for number in entries]
    return places, [entry for entries in found.values() for entry in entries.values()]


def _number(store: "Glossaries", name: str, term: str) -> int:
    found = [n for n, entry in store.numbered(name).items() if term and term in (entry.zh, entry.en, f"#{n}")]
    if len(found) > 1:
        raise WorkstationError(f"Several entries have '{term}'. Name one of {', '.join(f'#{n}' for n in found[:9])}.")
    if not found:
        raise WorkstationError(f"'{name}' has no entry '{term}'.")
    return found[0]


def _ranks(written: str, count: int) -> list[int]:
    if written == "all":
        return list(range(1, count + 1))
    ranks: set[int] = set()
    for first, _, last in (part.strip().partition("-") for part in written.split(",") if written):
        if not (first.isdecimal() and (last or first).isdecimal() and 0 < int(first) <= int(last or first) <= count):
            raise WorkstationError(f"--accept takes `all`, or ranks from 1 to {count} such as 1,4-9.")
        ranks.update(range(int(first), int(last or first) + 1))
    return sorted(ranks)


def _report(name: str, plan: merging.Plan, skipped: Sequence["Skipped"] = (), everything: bool = False) -> None:
    counts = plan.counts()
    counts["skipped"] += len(skipped)
    shown = [f"{n} {kind}" for kind, n in counts.items() if n or kind in ("added", "merged", "skipped")]
    terminal.line(f"{name}: {', '.join(shown)}")
    for place, text, reason in skipped:
        terminal.line("skipped", text, f"{place}: {reason}")
    for kind in filter(counts.get, merging.KINDS):
        outcomes = [outcome for outcome in plan.outcomes if outcome.kind == kind]
        if everything or kind not in ("added", "skipped") or len(outcomes) <= SHOWN_OF_A_KIND:
            for outcome in outcomes:
                terminal.line(kind, cells.title(outcome.entry), outcome.detail)
