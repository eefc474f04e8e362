"""The commands of `workstation glossary` that work on entries."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from workstation.base.errors import WorkstationError
from workstation.cli import terminal
from workstation.glossary import cells, merging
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
    with opened() as store:
        report(name, store.add(name, [entry]))


@app.command()
def edit(name: Name, term: Term, fields: Annotated[list[str], typer.Argument(metavar="FIELD=TEXT...")]) -> None:
    """Set fields of an entry: zh, en, zh_aliases, en_aliases, sounds_like, forbidden, do_not_translate, direction,
    uses, pronunciation, note."""
    with opened() as store:
        present = store.numbered(name)
        entry = present[number := _number(store, name, term)]
        for heading, equals, text in (field.partition("=") for field in fields):
            if not equals or heading not in cells.HEADINGS:
                raise WorkstationError(
                    "Write FIELD=TEXT, where FIELD is one of {names}.", names=", ".join(cells.HEADINGS)
                )
            entry = cells.with_cell(entry, cells.HEADINGS.index(heading), text)
        store.edit(name, f"edit {cells.title(entry)}", {number: entry}, present)
        report(
            name,
            merging.MergePlan(outcomes=[merging.Outcome("changed", store.numbered(name)[number], present[number])]),
        )


@app.command()
def remove(
    name: Name, terms: Annotated[list[str], typer.Argument(metavar="TERM...", help="Or numbers, as #12.")]
) -> None:
    """Remove entries."""
    with opened() as store:
        present, numbers = store.numbered(name), dict.fromkeys(_number(store, name, term) for term in terms)
        store.edit(name, f"remove {', '.join(terms)}", numbers, present)
    report(name, merging.MergePlan(outcomes=[merging.Outcome("removed", present[number]) for number in numbers]))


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

    with opened() as store:
        if not terms:
            return report(name, store.change(name, "merge duplicates", without_duplicates))
        present, numbers = store.numbered(name), list(dict.fromkeys(_number(store, name, term) for term in terms))
        store.edit(name, f"merge {', '.join(terms)}", merged(present, numbers), present)
        outcome = merging.Outcome("merged", store.numbered(name)[numbers[0]], present[numbers[0]])
        return report(name, merging.MergePlan(outcomes=[outcome]))


@contextmanager
def opened() -> Iterator["Glossaries"]:
    from workstation.store.database import Database
    from workstation.store.glossaries import Glossaries

    with closing(Database()) as database:
        yield Glossaries(database)


def _stack(names: list[str] | None) -> tuple[list[tuple[str, str]], list[Entry]]:
    """Where each entry is, and the entries."""
    with opened() as store:
        found = {name: store.numbered(name) for name in names or store.names()}
    places = [(name, f"#{number}") for name, entries in found.items() for number in entries]
    return places, [entry for entries in found.values() for entry in entries.values()]


def _number(store: "Glossaries", name: str, term: str) -> int:
    found = [n for n, entry in store.numbered(name).items() if term and term in (entry.zh, entry.en, f"#{n}")]
    if len(found) > 1:
        raise WorkstationError(
            "Several entries have '{term}'. Name one of {names}.",
            term=term,
            names=", ".join(f"#{n}" for n in found[:9]),
        )
    if not found:
        raise WorkstationError("'{name}' has no entry '{term}'.", name=name, term=term)
    return found[0]


def report(name: str, plan: merging.MergePlan, skipped: Sequence["Skipped"] = (), everything: bool = False) -> None:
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
