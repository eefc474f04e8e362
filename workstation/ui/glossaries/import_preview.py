"""An import: the preview of which column is which, and the report of what it did."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QHeaderView, QLineEdit, QWidget

from workstation.base.messages import tr
from workstation.glossary import cells
from workstation.glossary.files.columns import Layout
from workstation.glossary.files.headings import SKIP
from workstation.glossary.files.importing import Skipped
from workstation.glossary.files.table import Table
from workstation.glossary.merging import MergePlan
from workstation.ui.glossaries.table import TextRows, column_names, plain_view
from workstation.ui.widgets.basics import button, choice, label, row, stack_vertically

NARROWEST_COLUMN = 135


def name_box(name: str) -> QLineEdit:
    box = QLineEdit(name)
    box.setAccessibleName(tr("Into the glossary"))
    box.setMaximumWidth(280)
    return box


class ImportPreview(QWidget):
    accepted, closed, mining_asked = Signal(), Signal(), Signal()

    def __init__(self, title: str, tables: list[Table], layouts: list[Layout], name: str, can_mine: bool) -> None:
        super().__init__()
        self.title, self.tables, self.layouts = title, tables, layouts
        self.view, self.boxes = plain_view(tr("Preview")), list[QComboBox]()
        doubtful = [i for i, layout in enumerate(layouts) if layout.doubt]
        usable = [i for i, layout in enumerate(layouts) if set(layout.roles) - {SKIP}]
        first = [*doubtful, *usable, 0][0]
        self.which = choice({i: table.name for i, table in enumerate(tables)}, first, self.show_table)
        self.which.setAccessibleName(tr("Table"))
        self.which.setMinimumWidth(220)
        self.doubt = label("", "caution")
        self.doubt.setWordWrap(True)
        self.name = name_box(name)
        self.name.returnPressed.connect(self._accept)
        self.replace = QCheckBox(tr("Remove entries that are missing from this list"))
        self.accept_button = button(tr("Import"), self._accept, primary=True)
        mine = button(tr("Find terms in it instead"), self.mining_asked.emit)
        top = row(label(tr("Check what each column is"), "section"), label(title, "dimmed"), None, self.which, mine)
        buttons = button(tr("Cancel"), self.closed.emit), self.accept_button
        bottom = row(label(tr("Into the glossary")), self.name, self.replace, None, *buttons)
        stack_vertically(self, top, self.doubt, self.view, bottom)
        self.which.setVisible(len(tables) > 1)
        mine.setVisible(can_mine)
        self.setFocusProxy(self.name)
        self.show_table(first)

    def show_table(self, index: int) -> None:
        table, layout = self.tables[index], self.layouts[index]
        body = list(filter(any, table.rows[layout.start : layout.start + 500]))
        titles = [*layout.headings, *[""] * len(layout.roles)]
        headings = [cells.line(titles[c]) or tr("Column {number}", number=c + 1) for c in range(len(layout.roles))]
        self._rows = TextRows(headings, len(body) + 1, lambda place: body[place - 1] if place else [])
        self.view.setModel(self._rows)
        self.view.setRowHeight(0, 40)
        self.view.horizontalHeader().setMinimumSectionSize(NARROWEST_COLUMN)
        self.view.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.boxes, options = [], column_names() | {SKIP: tr("Leave out")}
        for column, role in enumerate(layout.roles):
            box = choice(options, role, lambda role, column=column: layout.roles.__setitem__(column, role))  # type: ignore[misc]
            box.setAccessibleName(headings[column])
            is_empty = not any(texts[column] for texts in body if column < len(texts))
            self.view.setColumnHidden(column, is_empty and (table.is_termbase or role == SKIP))
            self.view.setIndexWidget(self._rows.index(0, column), box)
            self.boxes.append(box)
        self.which.setCurrentIndex(index)
        header = self.view.horizontalHeader()  # what is left out goes to the right, where it may be out of sight
        for place, column in enumerate(sorted(range(len(headings)), key=lambda column: layout.roles[column] == SKIP)):
            header.moveSection(header.visualIndex(column), place)
        self.doubt.setText(" ".join(filter(None, (layout.doubt, table.notice))))
        self.doubt.setVisible(bool(self.doubt.text()))

    def _accept(self) -> None:
        """A doubtful layout is accepted only after it has been shown."""
        self.layouts[self.which.currentIndex()].doubt = ""
        if unseen := [i for i, layout in enumerate(self.layouts) if layout.doubt]:
            self.show_table(unseen[0])
        else:
            self.accepted.emit()


class Report(QWidget):
    closed, undo_asked = Signal(), Signal()

    def __init__(self, name: str, plan: MergePlan, skipped: Sequence[Skipped] = ()) -> None:
        super().__init__()
        kinds = {"changed": tr("Changed"), "removed": tr("Removed"), "absent": tr("Not in the new list")}
        kinds |= {"merged": tr("Merged"), "added": tr("Added"), "skipped": tr("Skipped")}
        groups = {kind: [outcome for outcome in plan.outcomes if outcome.kind == kind] for kind in kinds}
        outcomes = [outcome for group in groups.values() for outcome in group]
        counts = {kind: len(group) for kind, group in groups.items()}
        counts["skipped"] += len(skipped)

        def texts(i: int) -> list[str]:
            if i < len(skipped):
                return [kinds["skipped"], skipped[i].text, f"{skipped[i].place}: {skipped[i].reason}"]
            outcome = outcomes[i - len(skipped)]
            return [kinds[outcome.kind], cells.title(outcome.entry), outcome.detail]

        self.summary = label("  ·  ".join(f"{kinds[kind]}: {count:,}" for kind, count in counts.items() if count))
        self.rows = TextRows([tr("Result"), tr("Entry"), tr("Details")], len(skipped) + len(outcomes), texts)
        view = plain_view(tr("Report"))
        view.setModel(self.rows)
        view.setColumnWidth(0, 150)
        view.setColumnWidth(1, 380)
        self.undo_button = button(tr("Undo"), self.undo_asked.emit)
        self.close_button = button(tr("Done"), self.closed.emit, primary=True)
        self.undo_button.setEnabled(bool(plan.edits))
        top = row(label(name, "section"), self.summary, None)
        stack_vertically(self, top, view, row(None, self.undo_button, self.close_button))
        self.setFocusProxy(self.close_button)
