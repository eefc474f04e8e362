"""Terms found in the speakers' documents, with drafts to correct and accept."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QWidget

from workstation.base.messages import tr
from workstation.glossary.entry import Entry
from workstation.glossary.mining.candidates import Candidate
from workstation.ui.glossaries.import_preview import name_box
from workstation.ui.glossaries.table import plain_view
from workstation.ui.widgets.basics import button, label, row, stack_vertically

TERM, DRAFT = 0, 1


class CandidateList(QWidget):
    accepted, closed = Signal(), Signal()

    def __init__(self, mined: list[Candidate], name: str) -> None:
        super().__init__()
        self._candidates, self.rows = mined, QStandardItemModel(self)
        headings = tr("Term"), tr("Draft translation"), tr("Drafted by"), tr("Kind"), tr("Times"), tr("Context")
        self.rows.setHorizontalHeaderLabels(headings)
        origins = {"": "", "document": tr("the document"), "machine": tr("machine")}
        kinds = {"term": tr("term"), "name": tr("name"), "abbreviation": tr("abbreviation")}
        for c in mined:
            texts = c.term, c.draft, origins[c.drafted_by], kinds[c.kind], str(c.times), c.context
            items = [QStandardItem(text) for text in texts]
            items[TERM].setCheckable(True)
            for item in items[DRAFT + 1 :]:
                item.setEditable(False)
            self.rows.appendRow(items)
        self.rows.itemChanged.connect(self._changed)
        view = plain_view(tr("Candidate terms"))
        view.setModel(self.rows)
        for column, width in enumerate((250, 250, 110, 100, 55)):
            view.setColumnWidth(column, width)
        self.name = name_box(name)
        self.accept_button = button(tr("Add the ticked terms"), self.accepted.emit, primary=True)
        self.accept_button.setEnabled(False)
        hint = label(tr("Tick with Space. Correcting a row ticks it."), "dimmed")
        top = row(label(tr("Candidate terms"), "section"), hint, None, button(tr("Tick all"), self.tick_all))
        buttons = button(tr("Cancel"), self.closed.emit), self.accept_button
        stack_vertically(self, top, view, row(label(tr("Into the glossary")), self.name, None, *buttons))
        self.setFocusProxy(view)

    def tick_all(self) -> None:
        for i in range(len(self._candidates)):
            self.rows.item(i, TERM).setCheckState(Qt.CheckState.Checked)

    def entries(self) -> list[Entry]:
        chosen = []
        for i, candidate in enumerate(self._candidates):
            term, draft = self.rows.item(i, TERM), self.rows.item(i, DRAFT).text()
            if term.checkState() == Qt.CheckState.Checked:
                origin = candidate.drafted_by if draft == candidate.draft else ""
                chosen.append(candidate._replace(term=term.text(), draft=draft, drafted_by=origin).entry())
        return chosen

    def _changed(self, item: QStandardItem) -> None:
        if item.data() != item.text() and (item.column() == DRAFT or item.text() != self._candidates[item.row()].term):
            item.setData(item.text())  # so that it can be unticked afterwards
            self.rows.item(item.row(), TERM).setCheckState(Qt.CheckState.Checked)
        self.accept_button.setEnabled(bool(self.entries()))
