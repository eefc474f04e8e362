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

MAX_ENTRIES, LONGEST_NAME, UNDO_STEPS = 500_000, 200, 100
_Row = Sequence[str]  # zh, en and details
_Rows = list[tuple[int, _Row | None]]  # by the entry's number; None removes it
_NO_DETAILS = Entry()[2:]
_encode = json.JSONEncoder(ensure_ascii=False).encode
_GLOSSARIES, _CHANGES = schema.glossaries, schema.glossary_changes


class Glossaries:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cached: tuple[Hashable, dict[int, Entry]] = (None, {})  # so that editing a large glossary is quick

    def names(self) -> list[str]:
        return list(self.sizes())

    def sizes(self) -> dict[str, int]:
        """The number of entries in each glossary: the user's own, sorted by name, then the bundled ones."""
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
        """A value that changes when any process edits, creates or deletes one of these glossaries."""
        with self._database.reading() as connection:
            versions = {row.name: (row.id, row.version) for row in connection.execute(sa.select(_GLOSSARIES))}
        return tuple((name, versions.get(cells.line(name))) for name in names)

    def add(self, name: str, entries: Iterable[Entry], source: str | None = None) -> MergePlan:
        """Creates the glossary if need be. The new translations win.

        An entry with the same term in the `source` language is overwritten. Any other that shares a term is kept.
        """
        tidy = list(map(cells.tidied, entries))
        action = f"add {cells.title(tidy[0])}" if len(tidy) == 1 else f"add {len(tidy):,} entries"
        return self.change(
            name, action, lambda present: merging.plan(present, tidy, corrects=True, source=source), create=True
        )

    def import_entries(self, name: str, action: str, entries: Sequence[Entry], replace: bool = False) -> MergePlan:
        """The imported translations win over those in the glossary."""
        return self.change(name, action, lambda present: merging.plan(present, entries, replace), create=True)

    def join(self, name: str, action: str, entries: Iterable[Entry]) -> MergePlan:
        """Add entries below the present ones, which all keep their translations."""
        tidy = list(map(cells.tidied, entries))
        return self.change(name, action, lambda present: merging.union(present, tidy), create=True)

    def merge(self, names: Sequence[str], into: str) -> MergePlan:
        return self.join(into, f"merge {', '.join(names)}", self.stack(names))

    def edit(self, name: str, action: str, edits: Edits, seen: Mapping[int, Entry]) -> None:
        """Raises if one of the entries has changed since it was `seen`."""

        def checked(present: Mapping[int, Entry]) -> MergePlan:
            if any(present.get(number) != seen.get(number) for number in edits):
                raise WorkstationError("That entry has just been changed elsewhere. Look at it, and try again.")
            return MergePlan({number: cells.tidied(entry) if entry else None for number, entry in edits.items()})

        self.change(name, action, checked)

    def change(
        self, name: str, action: str, planner: Callable[[Mapping[int, Entry]], MergePlan], create: bool = False
    ) -> MergePlan:
        with self._database.writing() as connection:
            if create and not _row_named(connection, name):
                connection.execute(_GLOSSARIES.insert().values(name=_unused_name(connection, name), version=0))
            glossary, version = _find(connection, name)
            present = self._load(connection, glossary, version)
            if not (plan := planner(present)).edits:
                return plan
            after = {number: entry for number, entry in {**present, **plan.edits}.items() if entry}
            if len(after) > MAX_ENTRIES:
                raise WorkstationError("A glossary holds at most {limit:,} entries.", limit=MAX_ENTRIES)
            _write(connection, glossary, _rows(after, plan.edits))
            _record_change(connection, glossary, cells.line(action), _rows(present, plan.edits))
        self._cached = ((glossary, version + 1), after)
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
            connection.execute(_GLOSSARIES.insert().values(name=_unused_name(connection, name), version=0))

    def rename(self, name: str, new_name: str) -> None:
        with self._database.writing() as connection:
            own = _GLOSSARIES.c.id == _find(connection, name)[0]
            connection.execute(_GLOSSARIES.update().where(own).values(name=_unused_name(connection, new_name)))

    def delete(self, name: str) -> None:
        """Delete the glossary and its history. This cannot be undone."""
        with self._database.writing() as connection:
            connection.execute(_GLOSSARIES.delete().where(_GLOSSARIES.c.id == _find(connection, name)[0]))
        self._database.empty_journal()

    def _load(self, connection: sa.Connection, glossary: int, version: int) -> dict[int, Entry]:
        key, entries = self._cached
        if key != (glossary, version):
            query = "SELECT number, zh, en, details FROM terms WHERE glossary_id = ? ORDER BY number"
            rows = connection.exec_driver_sql(query, (glossary,)).all()
            entries = {number: _entry(zh, en, details) for number, zh, en, details in rows}
            if version:  # the id of a new glossary is given out again if its transaction fails
                self._cached = ((glossary, version), entries)
        return entries

    def _reverse(self, name: str, redo: bool) -> str:
        with self._database.writing() as connection:
            glossary, version = _find(connection, name)
            query = sa.select(_CHANGES).where(_CHANGES.c.glossary_id == glossary, _CHANGES.c.undone == redo)
            change = connection.execute(query.order_by(_CHANGES.c.id if redo else -_CHANGES.c.id).limit(1)).first()
            if not change and redo:
                raise WorkstationError("There is nothing to redo in '{name}'.", name=name)
            if not change:
                raise WorkstationError("There is nothing to undo in '{name}'.", name=name)
            present, rows = self._load(connection, glossary, version), json.loads(change.reversal)
            _write(connection, glossary, rows)
            values = {"undone": not redo, "reversal": _encode(_rows(present, dict(rows)))}
            connection.execute(_CHANGES.update().where(_CHANGES.c.id == change.id).values(values))
        after = {**present, **{number: _entry(*row) for number, row in rows if row}}
        gone = {number for number, row in rows if not row}
        self._cached = ((glossary, version + 1), {number: after[number] for number in sorted(after.keys() - gone)})
        return change.action


def _row_named(connection: sa.Connection, name: str) -> Any:
    return connection.execute(sa.select(_GLOSSARIES).where(_GLOSSARIES.c.name == cells.line(name))).first()


def _find(connection: sa.Connection, name: str) -> tuple[int, int]:
    _refuse_bundled(name)
    if not (row := _row_named(connection, name)):
        raise WorkstationError(
            "There is no glossary '{name}'. `workstation glossary` lists them.", name=cells.line(name)
        )
    return row.id, row.version


def _unused_name(connection: sa.Connection, name: str) -> str:
    _refuse_bundled(name := cells.line(name))
    if not 0 < len(name) <= LONGEST_NAME:
        raise WorkstationError("A glossary needs a name, of at most {limit} characters.", limit=LONGEST_NAME)
    if _row_named(connection, name):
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


def _rows(entries: Mapping[int, Entry], numbers: Iterable[int]) -> _Rows:
    return [(number, _row(entries[number]) if number in entries else None) for number in numbers]


def _entry(zh: str, en: str, details: str) -> Entry:
    if not details:
        return Entry(zh, en)
    fields: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in json.loads(details).items()}
    return Entry(zh, en, **fields)


def _write(connection: sa.Connection, glossary: int, rows: _Rows) -> None:
    if kept := [(glossary, number, *row) for number, row in rows if row]:
        connection.exec_driver_sql("INSERT OR REPLACE INTO terms VALUES (?, ?, ?, ?, ?)", kept)
    if gone := [(glossary, number) for number, row in rows if not row]:
        connection.exec_driver_sql("DELETE FROM terms WHERE glossary_id = ? AND number = ?", gone)
    connection.exec_driver_sql("UPDATE glossaries SET version = version + 1 WHERE id = ?", (glossary,))


def _record_change(connection: sa.Connection, glossary: int, action: str, reversal: _Rows) -> None:
    own = _CHANGES.c.glossary_id == glossary
    recent = sa.select(_CHANGES.c.id).where(own, ~_CHANGES.c.undone).order_by(-_CHANGES.c.id).limit(UNDO_STEPS - 1)
    connection.execute(_CHANGES.delete().where(own, _CHANGES.c.id.not_in(recent)))
    values = {"glossary_id": glossary, "action": action, "undone": False, "reversal": _encode(reversal)}
    connection.execute(_CHANGES.insert(), values)
