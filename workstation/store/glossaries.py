"""The stored glossaries. Every change is one transaction, and can be undone."""

import json
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from workstation.base.errors import WorkstationError
from workstation.glossary import bundled, cells, merging
from workstation.glossary.entry import Entry
from workstation.glossary.merging import Edits, MergePlan
from workstation.store import schema
from workstation.store.database import Database

MOST_ENTRIES, LONGEST_NAME, UNDO_STEPS = 500_000, 200, 100
_Row = Sequence[str]  # zh, en and details
_NO_DETAILS = Entry()[2:]
_GLOSSARIES, _CHANGES = schema.glossaries, schema.glossary_changes


class Glossaries:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._latest: tuple[Hashable, dict[int, Entry]] = (None, {})  # so that editing a large glossary is quick

    def names(self) -> list[str]:
        return list(self.sizes())

    def sizes(self) -> dict[str, int]:
        """The user's own by name, then the bundled ones."""
        size = sa.select(sa.func.count()).where(schema.terms.c.glossary_id == _GLOSSARIES.c.id).scalar_subquery()
        with self._database.reading() as connection:
            own = connection.execute(sa.select(_GLOSSARIES.c.name, size)).all()
        return {row[0]: row[1] for row in sorted(own, key=lambda row: row[0].casefold())} | bundled.sizes()

    def entries(self, name: str) -> list[Entry]:
        return list(self.numbered(name).values())

    def numbered(self, name: str) -> Mapping[int, Entry]:
        if name in bundled.files():
            return dict(enumerate(bundled.entries(name), 1))
        with self._database.reading() as connection:
            return self._load(connection, *_find(connection, name))

    def stack(self, names: Iterable[str]) -> list[Entry]:
        """The first name has the highest priority."""
        return [entry for name in dict.fromkeys(names) for entry in self.entries(name)]

    def stamp(self, names: Iterable[str]) -> Hashable:
        """Differs whenever one of these glossaries has changed, come or gone, in any process."""
        with self._database.reading() as connection:
            found = {row.name: (row.id, row.version) for row in connection.execute(sa.select(_GLOSSARIES))}
        return tuple((name, found.get(cells.line(name))) for name in names)

    def add(self, name: str, entries: Iterable[Entry]) -> MergePlan:
        """Creates the glossary if need be. An entry for a term that is there replaces its translation."""
        tidy = list(map(cells.tidied, entries))
        action = f"add {cells.title(tidy[0])}" if len(tidy) == 1 else f"add {len(tidy):,} entries"
        return self.change(name, action, lambda present: merging.plan(present, tidy, corrects=True), create=True)

    def bring(self, name: str, action: str, entries: Sequence[Entry], replace: bool = False) -> MergePlan:
        """An import, whose translations win."""
        return self.change(name, action, lambda present: merging.plan(present, entries, replace), create=True)

    def join(self, name: str, action: str, entries: Iterable[Entry]) -> MergePlan:
        """Adds entries below those that are there, none of which loses its translation."""
        tidy = list(map(cells.tidied, entries))
        return self.change(name, action, lambda present: merging.union(present, tidy), create=True)

    def merge(self, names: Sequence[str], into: str) -> MergePlan:
        return self.join(into, f"merge {', '.join(names)}", self.stack(names))

    def edit(self, name: str, action: str, edits: Edits, seen: Mapping[int, Entry]) -> None:
        """Refused if one of the entries is no longer as it was `seen`."""

        def checked(present: Mapping[int, Entry]) -> MergePlan:
            if any(present.get(number) != seen.get(number) for number in edits):
                raise WorkstationError("That entry has just been changed elsewhere. Look at it, and try again.")
            return MergePlan({number: entry and cells.tidied(entry) for number, entry in edits.items()})

        self.change(name, action, checked)

    def change(
        self, name: str, action: str, planner: Callable[[Mapping[int, Entry]], MergePlan], create: bool = False
    ) -> MergePlan:
        with self._database.writing() as connection:
            if create and not _exists(connection, name):
                connection.execute(_GLOSSARIES.insert().values(name=_free(connection, name), version=0))
            glossary, version = _find(connection, name)
            present = self._load(connection, glossary, version)
            if not (plan := planner(present)).edits:
                return plan
            after = {number: entry for number, entry in {**present, **plan.edits}.items() if entry}
            if len(after) > MOST_ENTRIES:
                raise WorkstationError("A glossary holds at most {limit:,} entries.", limit=MOST_ENTRIES)
            _write(connection, glossary, [(number, entry and _row(entry)) for number, entry in plan.edits.items()])
            reversal = [(number, _row(present[number]) if number in present else None) for number in plan.edits]
            _remember(connection, glossary, cells.line(action), reversal)
        self._latest = ((glossary, version + 1), after)
        return plan

    def undo(self, name: str) -> str:
        """Returns what was undone."""
        return self._reverse(name, redo=False)

    def redo(self, name: str) -> str:
        return self._reverse(name, redo=True)

    def history(self, name: str) -> list[tuple[str, bool]]:
        """Each change, oldest first, and whether it is undone."""
        if name in bundled.files():
            return []
        with self._database.reading() as connection:
            own = _CHANGES.c.glossary_id == _find(connection, name)[0]
            query = sa.select(_CHANGES.c.action, _CHANGES.c.undone).where(own).order_by(_CHANGES.c.id)
            return [(action, undone) for action, undone in connection.execute(query)]

    def create(self, name: str) -> None:
        with self._database.writing() as connection:
            connection.execute(_GLOSSARIES.insert().values(name=_free(connection, name), version=0))

    def rename(self, name: str, new_name: str) -> None:
        with self._database.writing() as connection:
            own = _GLOSSARIES.c.id == _find(connection, name)[0]
            connection.execute(_GLOSSARIES.update().where(own).values(name=_free(connection, new_name)))

    def delete(self, name: str) -> None:
        """For good, with its history."""
        with self._database.writing() as connection:
            connection.execute(_GLOSSARIES.delete().where(_GLOSSARIES.c.id == _find(connection, name)[0]))
        self._database.empty_journal()

    def _load(self, connection: sa.Connection, glossary: int, version: int) -> dict[int, Entry]:
        key, entries = self._latest
        if key != (glossary, version):
            query = "SELECT number, zh, en, details FROM terms WHERE glossary_id = ? ORDER BY number"
            rows = connection.exec_driver_sql(query, (glossary,)).all()
            entries = {number: _entry(zh, en, details) for number, zh, en, details in rows}
            if version:  # the id of a new glossary is given out again if its transaction fails
                self._latest = ((glossary, version), entries)
        return entries

    def _reverse(self, name: str, redo: bool) -> str:
        with self._database.writing() as connection:
            glossary, version = _find(connection, name)
            query = sa.select(_CHANGES).where(_CHANGES.c.glossary_id == glossary, _CHANGES.c.undone == redo)
            change = connection.execute(query.order_by(_CHANGES.c.id if redo else -_CHANGES.c.id).limit(1)).first()
            if not change:
                raise WorkstationError(
                    "There is nothing to {value} in '{name}'.", value="redo" if redo else "undo", name=name
                )
            present, rows = self._load(connection, glossary, version), json.loads(change.reversal)
            reversal = [(number, _row(present[number]) if number in present else None) for number, _ in rows]
            _write(connection, glossary, rows)
            values = {"undone": not redo, "reversal": json.dumps(reversal, ensure_ascii=False)}
            connection.execute(_CHANGES.update().where(_CHANGES.c.id == change.id).values(values))
        after = {**present, **{number: row and _entry(*row) for number, row in rows}}
        self._latest = ((glossary, version + 1), {number: after[number] for number in sorted(after) if after[number]})
        return change.action


def _exists(connection: sa.Connection, name: str) -> Any:
    return connection.execute(sa.select(_GLOSSARIES).where(_GLOSSARIES.c.name == cells.line(name))).first()


def _find(connection: sa.Connection, name: str) -> tuple[int, int]:
    _refuse_bundled(name)
    if not (found := _exists(connection, name)):
        raise WorkstationError(
            "There is no glossary '{name}'. `workstation glossary` lists them.", name=cells.line(name)
        )
    return found.id, found.version


def _free(connection: sa.Connection, name: str) -> str:
    _refuse_bundled(name := cells.line(name))
    if not 0 < len(name) <= LONGEST_NAME:
        raise WorkstationError("A glossary needs a name, of at most {limit} characters.", limit=LONGEST_NAME)
    if _exists(connection, name):
        raise WorkstationError("There is already a glossary '{name}'.", name=name)
    return name


def _refuse_bundled(name: str) -> None:
    if name in bundled.files():
        raise WorkstationError(
            "'{name}' comes with the program and cannot be changed. Merge it into one of your own.", name=name
        )


def _row(entry: Entry) -> _Row:
    if entry[2:] == _NO_DETAILS:
        return entry.zh, entry.en, ""
    fields = zip(Entry._fields[2:], entry[2:], _NO_DETAILS, strict=True)
    return entry.zh, entry.en, _encode({name: value for name, value, usual in fields if value != usual})


_encode = json.JSONEncoder(ensure_ascii=False).encode


def _entry(zh: str, en: str, details: str) -> Entry:
    if not details:
        return Entry(zh, en)
    fields: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in json.loads(details).items()}
    return Entry(zh, en, **fields)


def _write(connection: sa.Connection, glossary: int, rows: Sequence[tuple[int, _Row | None]]) -> None:
    if kept := [(glossary, number, *row) for number, row in rows if row]:
        connection.exec_driver_sql("INSERT OR REPLACE INTO terms VALUES (?, ?, ?, ?, ?)", kept)
    if gone := [(glossary, number) for number, row in rows if not row]:
        connection.exec_driver_sql("DELETE FROM terms WHERE glossary_id = ? AND number = ?", gone)
    connection.exec_driver_sql("UPDATE glossaries SET version = version + 1 WHERE id = ?", (glossary,))


def _remember(connection: sa.Connection, glossary: int, action: str, reversal: list[tuple[int, _Row | None]]) -> None:
    own = _CHANGES.c.glossary_id == glossary
    recent = sa.select(_CHANGES.c.id).where(own, ~_CHANGES.c.undone).order_by(-_CHANGES.c.id).limit(UNDO_STEPS - 1)
    connection.execute(_CHANGES.delete().where(own, _CHANGES.c.id.not_in(recent)))
    values = {"glossary_id": glossary, "action": action, "undone": False, "reversal": _encode(reversal)}
    connection.execute(_CHANGES.insert(), values)
