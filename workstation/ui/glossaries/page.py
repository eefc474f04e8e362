"""The glossaries: a list to tick and order, and beside it the open one, or an import in progress."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QHBoxLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from workstation.base.messages import tr
from workstation.export import glossary
from workstation.glossary import bundled, cells, stacking
from workstation.store.glossaries import Glossaries
from workstation.ui.glossaries.editor import GlossaryEditor
from workstation.ui.glossaries.glossary_list import GlossaryList
from workstation.ui.glossaries.intake import Intake
from workstation.ui.widgets.basics import Banner, agrees, button, label, row, stack_vertically
from workstation.ui.workbench import Workbench

_LISTS = "*.docx *.xlsx *.xls *.ods *.csv *.tsv *.txt *.tbx *.xml *.tmx"
_DOCUMENTS = "*.docx *.pptx *.pdf *.txt"


class GlossaryPage(QWidget):
    changed = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__(acceptDrops=True)
        self._bench, self._store = bench, Glossaries(bench.library.database)
        self.notice, self.list = Banner(), GlossaryList()
        self.title, self.about = label("", "section"), label("", "caution")
        self.editor = GlossaryEditor(self._store, self.list.stack, self.notice)
        self.intake = Intake(bench, self._store, self.notice, lambda: self.list.current)
        self.editor.changed.connect(self._edited)
        self.editor.shown.connect(self._prepare_search)
        self.intake.changed.connect(self._changed)
        self.intake.undo_asked.connect(self.editor.undo)
        self.list.currentItemChanged.connect(self._open)
        # Queued, since both fill the list anew, and one of its items is still being changed.
        self.list.restacked.connect(self._restack, Qt.ConnectionType.QueuedConnection)
        self.list.renamed.connect(self._rename, Qt.ConnectionType.QueuedConnection)
        self._side, self._main = self._list_side(), self._editor_side()
        self.intake.active_changed.connect(self._show_intake_or_editor)
        halves = QHBoxLayout()
        halves.setSpacing(16)
        for part in (self._side, self._main, self.intake):
            halves.addWidget(part, stretch=int(part is not self._side))
        layout = QVBoxLayout(self)
        layout.addLayout(halves, 1)
        layout.addWidget(self.notice)
        layout.addWidget(self.intake.job)
        self.intake.job.busy_changed.connect(self._main.setDisabled)
        self.intake.job.busy_changed.connect(self._show_intake_or_editor)
        paste_key = QKeySequence.StandardKey.Paste
        QShortcut(paste_key, self._main, self.paste, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self.setFocusProxy(self.editor.search)

    def refresh(self, name: str = "") -> None:
        with self.notice.reporting():
            self.list.fill(self._store.sizes(), self._bench.settings.glossaries, name or self.list.current)
        self._open()

    def paste(self) -> None:
        self.intake.paste(QApplication.clipboard().text())

    def new(self) -> None:
        with self.notice.reporting():
            taken = self._store.names()
            names = (tr("Glossary {number}", number=number) for number in count(1))
            self._store.create(name := next(name for name in names if name not in taken))
            self._changed(name)
            self.list.rename()

    def merge_into(self, target: str) -> None:
        """With an empty `target`, make a copy."""
        name = self.list.current
        self.intake.merge(name, target or tr("Copy of {name}", name=name))

    def export(self, path: Path) -> None:
        def work(_: Any) -> str:
            self._bench.library.check_destination(path)
            glossary.write(name, self._store.entries(name), path, overwrite=True)  # the file dialog has asked
            return tr("Wrote {path}.", path=path)

        name = self.list.current
        self.intake.job.start(tr("Exporting"), work)

    def delete(self) -> None:
        name = self.list.current
        if self._bench.is_live:
            self.notice.tell(tr("A glossary can be deleted when the session has stopped."))
        elif agrees(self, tr("Delete “{name}” for good?", name=name)):
            with self.notice.reporting():
                self._store.delete(name)
                stacking.replace(self._bench.settings, name, None)
                self._changed()

    def shut_down(self) -> None:
        self.intake.job.shut_down()
        self.editor.shut_down()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()) and self._side.isEnabled())

    def dropEvent(self, event: QDropEvent) -> None:
        self.intake.take([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def _list_side(self) -> QWidget:
        self.up = button(tr("Up"), lambda: self.list.shift(-1))
        self.down = button(tr("Down"), lambda: self.list.shift(1))
        more = QPushButton(tr("More"))
        more.setMenu(menu := QMenu(more))
        menu.aboutToShow.connect(lambda: self._fill_menu(menu))
        hint = label(tr("Ticked glossaries are used in sessions. Where they disagree, the higher one wins."), "dimmed")
        hint.setWordWrap(True)
        side = QWidget()
        side.setFixedWidth(250)
        stack_vertically(side, row(button(tr("New"), self.new), more), self.list, hint, row(self.up, self.down))
        return side

    def _editor_side(self) -> QWidget:
        controls = (
            button(tr("Import…"), self._choose_import_file, primary=True),
            button(tr("Paste columns"), self.paste),
            button(tr("Find terms in documents…"), lambda: self._choose_files(_DOCUMENTS, self.intake.mine)),
            button(tr("Export…"), self._choose_export_file),
        )
        self.title.setMaximumWidth(320)
        stack_vertically(main := QWidget(), row(self.title, self.about, None, *controls), self.editor)
        return main

    def _fill_menu(self, menu: QMenu) -> None:
        menu.clear()
        is_own = self.list.current not in bundled.files()
        menu.addAction(tr("Rename"), self.list.rename).setEnabled(is_own)
        menu.addAction(tr("Make a copy"), lambda: self.merge_into(""))
        targets = menu.addMenu(tr("Merge into"))
        with self.notice.reporting():
            for name in (name for name in self._store.names() if name not in (self.list.current, *bundled.files())):
                targets.addAction(name.replace("&", "&&"), partial(self.merge_into, name))
        targets.setEnabled(not targets.isEmpty())
        menu.addAction(tr("Delete for good…"), self.delete).setEnabled(is_own)

    def _open(self) -> None:
        name, stack = self.list.current, self.list.stack()
        is_sample = name in bundled.files()
        self.title.setText(name)
        self.about.setText(tr("Model-written and unchecked. Make a copy to edit it.") if is_sample else "")
        self.up.setEnabled(name in stack[1:])
        self.down.setEnabled(name in stack[:-1])
        self.editor.open(name)

    def _prepare_search(self) -> None:
        if not self._bench.is_live:
            self.editor.prepare_search()

    def _show_intake_or_editor(self) -> None:
        self._main.setVisible(not self.intake.panel)
        self._side.setEnabled(not self.intake.panel and not self.intake.job.busy)
        if not self.intake.panel:
            self.editor.table.setFocus()

    def _edited(self) -> None:
        with self.notice.reporting():
            self.list.fill(self._store.sizes(), self._bench.settings.glossaries, self.list.current)
        self.changed.emit()

    def _changed(self, name: str = "") -> None:
        self.refresh(name)
        self.changed.emit()

    def _restack(self, names: list[str]) -> None:
        self._bench.settings.glossaries = names
        with self.notice.reporting():
            self._bench.settings.save()
        self._changed()

    def _rename(self, name: str, new_name: str) -> None:
        with self.notice.reporting():
            if self._bench.is_live and name in self._bench.settings.glossaries:
                self.notice.tell(tr("A glossary in use can be renamed when the session has stopped."))
            else:
                self._store.rename(name, new_name)
                stacking.replace(self._bench.settings, name, cells.line(new_name))
                name = cells.line(new_name)
        self._changed(name)

    def _choose_files(self, kinds: str, then: Callable[[list[Path]], Any], saving: str = "") -> None:
        """Not modal, so that a session stays in reach."""
        self.dialog = dialog = QFileDialog(self, filter=kinds if saving else f"{kinds};;*")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if saving:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix("xlsx")
            dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(chosen.rpartition(".")[2]))
            dialog.selectFile(saving)
        else:
            dialog.setFileMode(dialog.FileMode.ExistingFiles if kinds == _DOCUMENTS else dialog.FileMode.ExistingFile)
        dialog.filesSelected.connect(lambda names: then(list(map(Path, names))))
        dialog.show()

    def _choose_import_file(self) -> None:
        self._choose_files(_LISTS, lambda paths: self.intake.preview(paths[0]))

    def _choose_export_file(self) -> None:
        kinds = ";;".join(f"*{suffix}" for suffix in glossary.FORMATS)
        self._choose_files(kinds, lambda paths: self.export(paths[0]), re.sub(r'[\\/:*?"<>|.]', "-", self.list.current))
