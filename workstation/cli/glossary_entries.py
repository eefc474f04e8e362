"""The `workstation glossary` commands for entries. Imports inside functions are too slow for `workstation --help`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from workstation.base.errors import WorkstationError
from workstation.cli import terminal
from workstation.glossary import cells
from workstation.glossary.conflicts import find, merged, without_duplicates
from workstation.glossary.entry import Entry
from workstation.glossary.merging import KINDS, MergePlan, Outcome

if TYPE_CHECKING:
    from workstation.glossary.files.importing import Skipped
    from workstation.store.glossaries import Glossaries

app = typer.Typer(rich_markup_mode=None)
Name = Annotated[str, typer.Argument(metavar="NAME")]
Names = Annotated[list[str], typer.Argument(metavar="NAME...", help="The first has the highest priority.")]
Term = Annotated[str, typer.Argument(metavar="TERM", help="In either language, or an entry's number as #12.")]
Several = Annotated[str | None, typer.Option(metavar="A;B")]
SHOWN_OF_A_KIND = 50


@app.command()
def show(name: Name) -> None:
    """Number, Chinese, English and other fields of each entry."""
    with opened() as store:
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
    hits = Index(entries).positions(" ".join(words), limit)
    for i in hits:
        terminal.line(*places[i], entries[i].zh, entries[i].en, cells.details(entries[i]))
    if not hits:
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
    with opened() as store:
        report(name, store.add(name, [entry], source="zh" if zh == terms[0] else "en"))


@app.command()
def edit(name: Name, term: Term, fields: Annotated[list[str], typer.Argument(metavar="FIELD=TEXT...")]) -> None:
    """Set fields of an entry: zh, en, zh_aliases, en_aliases, sounds_like, forbidden, do_not_translate, direction,
    uses, pronunciation, note."""
    with opened() as store:
        present = store.numbered(name)
        entry = present[number := _number(present, name, term)]
        for heading, equals, text in (field.partition("=") for field in fields):
            if not equals or heading not in cells.HEADINGS:
                known = ", ".join(cells.HEADINGS)
                raise WorkstationError("Write FIELD=TEXT, where FIELD is one of {fields}.", fields=known)
            entry = cells.with_cell(entry, cells.HEADINGS.index(heading), text)
        store.edit(name, f"edit {cells.title(entry)}", {number: entry}, present)
        report(name, MergePlan(outcomes=[Outcome("changed", store.numbered(name)[number], present[number])]))


@app.command()
def remove(
    name: Name, terms: Annotated[list[str], typer.Argument(metavar="TERM...", help="Or numbers, as #12.")]
) -> None:
    """Remove entries."""
    with opened() as store:
        present = store.numbered(name)
        numbers = dict.fromkeys(_number(present, name, term) for term in terms)
        store.edit(name, f"remove {', '.join(terms)}", numbers, present)
    report(name, MergePlan(outcomes=[Outcome("removed", present[number]) for number in numbers]))


@app.command()
def conflicts(names: Names) -> None:
    """Duplicates, terms with two translations, and forbidden ones in use. Of each group, the first line holds."""
    places, entries = _stack(names)
    for conflict in (all_conflicts := find(entries)):
        for i in conflict.places:
            terminal.line(conflict.kind, conflict.term, *places[i], entries[i].zh, entries[i].en)
    if not all_conflicts:
        terminal.notice("There are no duplicates or conflicts.")


@app.command()
def combine(name: Name, terms: Annotated[list[str] | None, typer.Argument(metavar="[TERM...]")] = None) -> None:
    """Merge entries into the first, whose aliases the others become. With no terms, merges all duplicates."""
    with opened() as store:
        if not terms:
            return report(name, store.change(name, "merge duplicates", without_duplicates))
        present = store.numbered(name)
        numbers = list(dict.fromkeys(_number(present, name, term) for term in terms))
        store.edit(name, f"merge {', '.join(terms)}", merged(present, numbers), present)
        outcome = Outcome("merged", store.numbered(name)[numbers[0]], present[numbers[0]])
        return report(name, MergePlan(outcomes=[outcome]))


@contextmanager
def opened() -> Iterator["Glossaries"]:
    from workstation.store.database import Database
    from workstation.store.glossaries import Glossaries

    with closing(Database()) as database:
        yield Glossaries(database)


def _stack(names: list[str] | None) -> tuple[list[tuple[str, str]], list[Entry]]:
    """The glossary and number of each entry, and the entries."""
    with opened() as store:
        glossaries = {name: store.numbered(name) for name in names or store.names()}
    places = [(name, f"#{number}") for name, entries in glossaries.items() for number in entries]
    return places, [entry for entries in glossaries.values() for entry in entries.values()]


def _number(entries: Mapping[int, Entry], name: str, term: str) -> int:
    numbers = [n for n, entry in entries.items() if term and term in (entry.zh, entry.en, f"#{n}")]
    if len(numbers) > 1:
        listed = ", ".join(f"#{n}" for n in numbers[:9])
        raise WorkstationError("Several entries have '{term}'. Name one of {numbers}.", term=term, numbers=listed)
    if not numbers:
        raise WorkstationError("'{name}' has no entry '{term}'.", name=name, term=term)
    return numbers[0]


def report(name: str, plan: MergePlan, skipped: Sequence["Skipped"] = (), everything: bool = False) -> None:
    counts = plan.counts()
    counts["skipped"] += len(skipped)
    shown = [f"{n} {kind}" for kind, n in counts.items() if n or kind in ("added", "merged", "skipped")]
    terminal.line(f"{name}: {', '.join(shown)}")
    for place, text, reason in skipped:
        terminal.line("skipped", text, f"{place}: {reason}")
    for kind in filter(counts.get, KINDS):
        outcomes = [outcome for outcome in plan.outcomes if outcome.kind == kind]
        if everything or kind not in ("added", "skipped") or len(outcomes) <= SHOWN_OF_A_KIND:
            for outcome in outcomes:
                terminal.line(kind, cells.title(outcome.entry), outcome.detail)
