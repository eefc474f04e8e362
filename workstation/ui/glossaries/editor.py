"""The open glossary: search, edit, undo, and its duplicates and conflicts."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from workstation.base.messages import tr
from workstation.glossary import bundled, cells, conflicts
from workstation.glossary.entry import Entry
from workstation.glossary.finder import Finder
from workstation.glossary.merging import Edits
from workstation.glossary.search import Index
from workstation.store.glossaries import Glossaries
from workstation.ui.glossaries.table import FIRST_FIELD, REMARK, EntryRow, EntryRows, entry_view
from workstation.ui.widgets.background import Background
from workstation.ui.widgets.basics import Banner, button, label, row, stack_vertically

MAX_FOUND, LARGE = 200, 2000  # entries


def _ignore(result: object) -> None:
    pass


class GlossaryEditor(QWidget):
    changed = Signal()
    shown = Signal()  # the table is up to date

    def __init__(self, store: Glossaries, stack: Callable[[], list[str]], notice: Banner) -> None:
        super().__init__()
        self._store, self._stack, self._notice = store, stack, notice
        self.name = self._edited = ""  # these differ after an edit to another glossary in the list of conflicts
        self._background, self._loading, self._is_stale = Background(self), False, False
        self._finder = Finder()
        self.rows = EntryRows(self._save)
        self.table = entry_view(self.rows)
        self.search = QLineEdit(placeholderText=tr("Search in Chinese, English, pinyin or initials"))
        self.search.setClearButtonEnabled(True)
        self.search.setAccessibleName(tr("Search this glossary"))
        self.search.textChanged.connect(self.refresh)
        self.search.returnPressed.connect(lambda: self._go_to(0))
        self.problems = QCheckBox(tr("Duplicates and conflicts"))
        self.problems.toggled.connect(self.refresh)
        self.status = label("", "dimmed")
        self.add_button, self.remove_button = button(tr("Add"), self.add), button(tr("Remove"), self.remove)
        self.merge_button = button(tr("Merge rows"), self.merge)
        self.tidy_button = button(tr("Merge all duplicates"), self.merge_duplicates)
        self.undo_button, self.redo_button = button(tr("Undo"), self.undo), button(tr("Redo"), self.redo)
        keys = QKeySequence.StandardKey
        for key, control in (
            (QKeySequence("Ins"), self.add_button),
            (keys.Delete, self.remove_button),
            (keys.Undo, self.undo_button),
            (keys.Redo, self.redo_button),
        ):
            QShortcut(key, self, control.click, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
            control.setToolTip(QKeySequence(key).toString())
        self.table.selectionModel().selectionChanged.connect(self._enable)
        edits = self.add_button, self.remove_button, self.merge_button, self.tidy_button
        bottom = row(*edits, None, self.status, self.undo_button, self.redo_button)
        stack_vertically(self, row(self.search, self.problems), self.table, bottom)

    def open(self, name: str) -> None:
        if name != self.name:
            self.name = self._edited = name
            self.rows.show([])
            self.search.clear()
        self.refresh()

    def prepare_search(self) -> None:
        """Index a large glossary before the first key is pressed."""
        if (name := self.name) and len(self.rows.rows) > LARGE:
            self._background.run(lambda: self._finder.numbers(self._store.numbered(name), "", 1), _ignore, _ignore)

    def refresh(self) -> None:
        """Reload the table in the background. Requests made in the meantime become one more reload."""
        self._is_stale = self._loading
        if not self._loading:
            self._loading = True
            wanted = self.name, self.search.text().strip(), self._stack() if self.problems.isChecked() else None
            self._background.run(lambda: self._load(*wanted), self._show, self._fail)

    def add(self) -> None:
        if self.rows.rows and not self.rows.rows[-1].number:
            self._go_to(len(self.rows.rows) - 1)
            self.table.edit(self.table.currentIndex())

    def remove(self) -> None:
        if chosen := self._chosen():
            what = cells.title(chosen[0].entry) if len(chosen) == 1 else f"{len(chosen):,} entries"
            self._edit(chosen, f"remove {what}", lambda seen: dict.fromkeys(seen))

    def merge(self) -> None:
        if len(chosen := self._chosen()) > 1:
            self._edit(chosen, f"merge {cells.title(chosen[0].entry)}", lambda seen: conflicts.merged(seen, list(seen)))

    def merge_duplicates(self) -> None:
        name = self._edited = self.name
        merge = partial(self._store.change, name, "merge duplicates", conflicts.without_duplicates)
        self._write(lambda: tr("Duplicates merged: {count}.", count=len(merge().outcomes)))

    def undo(self) -> None:
        name = self._edited
        self._write(lambda: tr("Undone: {action}", action=self._store.undo(name)))

    def redo(self) -> None:
        name = self._edited
        self._write(lambda: tr("Done again: {action}", action=self._store.redo(name)))

    def shut_down(self) -> None:
        self.name, self._is_stale = "", False
        self._background.wait()

    def _load(self, name: str, query: str, stack: list[str] | None) -> tuple[list[EntryRow], str]:
        if not name:
            return [], ""
        entries = self._store.numbered(name)
        if stack is not None:
            return self._conflict_rows(stack if name in stack else [name], query)
        numbers, status = list(entries), tr("Entries: {count:,}", count=len(entries))
        if query:
            numbers = self._finder.numbers(entries, query, MAX_FOUND)
            status = tr("The best {count:,} of {all:,}", count=len(numbers), all=len(entries))
        blank = [] if name in bundled.files() else [EntryRow(name, 0, Entry())]
        return [EntryRow(name, number, entries[number]) for number in numbers] + blank, status

    def _conflict_rows(self, names: list[str], query: str) -> tuple[list[EntryRow], str]:
        rows = [EntryRow(name, *numbered) for name in names for numbered in self._store.numbered(name).items()]
        problems = conflicts.find([item.entry for item in rows])
        if query:
            matches = set(Index(item.entry for item in rows).positions(query, MAX_FOUND))
            problems = [conflict for conflict in problems if matches.intersection(conflict.places)]
        kinds = {"duplicate": tr("Duplicate"), "conflict": tr("Conflict"), "forbidden": tr("Forbidden")}
        shown = []
        for conflict in problems:
            is_elsewhere = any(rows[i].glossary != self.name for i in conflict.places)
            for order, i in enumerate(conflict.places):
                remark = "    ↳ " + tr("overridden") if order else f"{kinds[conflict.kind]}: {conflict.term}"
                shown.append(rows[i]._replace(remark=f"{remark} ({rows[i].glossary})" if is_elsewhere else remark))
        return shown, tr("Findings: {count:,}", count=len(problems))

    def _show(self, loaded: tuple[list[EntryRow], str]) -> None:
        self._loading = False
        if self._is_stale:
            return self.refresh()
        current, scrolled = self.table.currentIndex(), self.table.verticalScrollBar().value()
        if loaded[0] != self.rows.rows:  # so that an open editor stays open
            self.rows.show(loaded[0])
            if current.isValid() and self.table.hasFocus():
                self.table.setCurrentIndex(self.rows.index(min(current.row(), len(loaded[0]) - 1), current.column()))
            self.table.verticalScrollBar().setValue(0 if self.search.hasFocus() else scrolled)
        self.status.setText(loaded[1])
        self.table.setColumnHidden(REMARK, not self.problems.isChecked())
        self._enable()
        self._enable_history()
        return self.shown.emit()

    def _fail(self, message: str) -> None:
        if not self._is_stale:
            self._notice.tell(message)
        self._show(([], ""))

    def _enable(self) -> None:
        is_own, chosen = bool(self.name) and self.name not in bundled.files(), self._chosen()
        editable = len(names := {item.glossary for item in chosen}) == 1 and names.isdisjoint(bundled.files())
        self.add_button.setEnabled(is_own and not self.problems.isChecked())
        self.remove_button.setEnabled(editable)
        self.merge_button.setEnabled(editable and len(chosen) > 1)
        self.tidy_button.setVisible(is_own and self.problems.isChecked())

    def _enable_history(self) -> None:
        states = set()
        with self._notice.reporting():
            states = {undone for _, undone in self._store.history(self._edited)} if self._edited else set()
        self.undo_button.setEnabled(False in states)
        self.redo_button.setEnabled(True in states)

    def _go_to(self, position: int) -> None:
        self.table.setFocus()
        self.table.setCurrentIndex(self.rows.index(position, FIRST_FIELD))

    def _chosen(self) -> list[EntryRow]:
        selection = self.table.selectionModel().selection()
        spans = (range(span.top(), span.bottom() + 1) for span in map(selection.at, range(selection.count())))
        places = sorted({i for span in spans for i in span if 0 <= i < len(self.rows.rows)})
        return [self.rows.rows[i] for i in places if self.rows.rows[i].number]

    def _save(self, item: EntryRow, column: int, text: str) -> EntryRow | None:
        self._notice.tell("")
        with self._notice.reporting():
            if not item.number and cells.has_han(text):  # whichever column it was typed in
                column = 0
            entry = cells.tidied(cells.with_cell(item.entry, column, text))
            number = item.number or max(self._store.numbered(item.glossary), default=0) + 1
            action = f"{'edit' if item.number else 'add'} {cells.title(entry)}"
            self._store.edit(item.glossary, action, {number: entry}, {item.number: item.entry})
            self._edited = item.glossary
            self.changed.emit()
            if self.problems.isChecked() or self._loading:
                self.refresh()
            elif not self.search.text():
                self.status.setText(tr("Entries: {count:,}", count=len(self._store.numbered(self.name))))
            self._enable_history()
            return item._replace(number=number, entry=entry)
        self.refresh()
        return None

    def _edit(self, chosen: list[EntryRow], action: str, edits: Callable[[Mapping[int, Entry]], Edits]) -> None:
        name = self._edited = chosen[0].glossary
        seen = {item.number: item.entry for item in chosen}
        self._write(lambda: self._store.edit(name, action, edits(seen), seen))

    def _write(self, work: Callable[[], Any]) -> None:
        def finish(message: str | None) -> None:
            self._notice.tell(message or "")
            self.refresh()
            self.changed.emit()

        self._background.run(work, finish, finish)
