"""Looks a term up as it is typed. Nothing needs Enter, and the next query replaces the last."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QVBoxLayout, QWidget

from workstation.base.messages import tr
from workstation.ui.widgets.background import Background
from workstation.ui.workbench import Workbench

if TYPE_CHECKING:
    from workstation.glossary.search import Index

RESULTS = 8
NEXT_QUERY_MS = 2500


class _Query(QLineEdit):
    is_composing = False

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self.is_composing = bool(event.preeditString())
        super().inputMethodEvent(event)


class TermSearch(QWidget):
    closed = Signal()

    def __init__(self, bench: Workbench, glossaries: Callable[[], list[str]]) -> None:
        super().__init__()
        self._bench, self._glossaries, self.background = bench, glossaries, Background(self)
        self._index: Index | None = None
        self._stamp: object = None
        self.query = _Query(placeholderText=tr("Chinese, English, pinyin or initials"), maxLength=200)
        self.query.setAccessibleName(tr("Search the glossaries"))
        self.results = QListWidget()
        self.results.setWordWrap(True)
        self.results.setSpacing(3)
        self.results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.results.setAccessibleName(tr("Terms found"))
        self.results.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.results.setStyleSheet("font-size: 13pt")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.query)
        layout.addWidget(self.results)
        self._idle = QTimer(self, singleShot=True, interval=NEXT_QUERY_MS)
        self._idle.timeout.connect(self._select)
        self.query.textChanged.connect(self._search)
        self.query.textEdited.connect(lambda: self._idle.start())
        self.hide()

    def open(self) -> None:
        self.show()
        self.query.setFocus()
        self.query.selectAll()
        self.load()

    def load(self) -> None:
        names = self._glossaries()

        def read() -> None:
            from workstation.glossary.search import Index
            from workstation.store.glossaries import Glossaries

            glossaries = Glossaries(self._bench.library.database)
            present = [name for name in names if name in glossaries.names()]
            if self._stamp != (stamp := glossaries.stamp(present)):
                self._index, self._stamp = Index(glossaries.stack(present)), stamp

        self.background.run(read, lambda _: self._search(), self.results.addItem)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return):
            self.hide()
            self.closed.emit()

    def _select(self) -> None:
        if not self.query.is_composing:
            self.query.selectAll()

    def _search(self) -> None:
        self.results.clear()
        for entry in self._index.search(self.query.text(), RESULTS) if self._index and self.query.text() else ():
            self.results.addItem("\n".join(filter(None, (entry.zh, entry.en, entry.note))))
        if self._index and not self.results.count():
            nothing = tr("No term matches.") if self._stamp else tr("No glossary is ticked on the Glossaries page.")
            self.results.addItem(nothing if self.query.text() or not self._stamp else "")
