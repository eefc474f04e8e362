"""Asks what to export, and where."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFileDialog, QFormLayout, QLineEdit, QListWidget, QWidget

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.progress import Progress
from workstation.base.settings import Settings
from workstation.export import files, selection
from workstation.export.selection import Content, Selection, seconds
from workstation.presenter import cast
from workstation.store.library import Library, Session
from workstation.store.recordings import Track
from workstation.ui.widgets.basics import Banner, agrees, button, row

LINES_SHOWN = 4  # more are scrolled to


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, library: Library, sessions: list[Session]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Export"))
        self.setMinimumWidth(640)
        self._library, self._sessions, self._presenter = library, sessions, ""
        self._selection, self._outputs, self._overwrite = Selection(), dict[Path, Track | None](), False
        ticks = (tr("Source"), tr("Translation"), tr("Voice"), tr("Floor audio"))
        self.source, self.target, self.voice, self.floor = map(QCheckBox, ticks)
        self.times, self.speakers, self.terms = map(QCheckBox, (tr("Timestamps"), tr("Speakers"), tr("Terms used")))
        for tick in (self.source, self.target, self.speakers):
            tick.setChecked(True)
        self.floor.setEnabled(all("floor" in library.recordings(session).parts for session in sessions))
        if not self.floor.isEnabled():
            self.floor.setToolTip(tr("Not recorded, or its file has moved. See More → Locate the original file."))
        self.format, self.language = QComboBox(), QComboBox()
        self.video, self.presenter = QCheckBox(tr("Video")), QComboBox()
        self.presenter.setEnabled(False)
        self.presenter.addItems([presenter.name for presenter in cast.everyone()])
        self.presenter.setCurrentText(cast.remembered(Settings.load().presenter).name)
        self.video.toggled.connect(self.presenter.setEnabled)
        formats = {".docx": "Word", ".srt": tr("SRT subtitles"), ".vtt": tr("WebVTT subtitles")}
        formats |= {".txt": tr("Plain text"), ".xlsx": "Excel", ".tmx": tr("Translation memory"), ".json": "JSON"}
        for suffix, name in formats.items():
            self.format.addItem(f"{name} ({suffix})", suffix)
        languages = {None: tr("As ticked above"), "en": tr("English throughout"), "zh": tr("Chinese throughout")}
        for code, name in languages.items():
            self.language.addItem(name, code)
        self.start, self.end, self.offset = (QLineEdit(placeholderText=hint) for hint in ("0:00", tr("the end"), "0"))
        self.name = QLineEdit(re.sub(r'[\\/:*?"<>|]', "-", re.sub(r"\.[a-zA-Z]\w{1,3}$", "", sessions[0].title))[:60])
        self.folder = QLineEdit(str(next(p for p in (platformdirs.user_documents_path(), Path.home()) if p.is_dir())))
        self.problem = Banner()
        self.export_button = button(tr("Export"), self._check, primary=True)
        self.export_button.setDefault(True)
        form = QFormLayout(self)
        form.setSpacing(10)
        self._whole = selection.parts(library, sessions, Selection())
        self._holds_warning, self.holds, self.held = Banner(), QListWidget(), QComboBox()
        self.held.setPlaceholderText(tr("Choose what to do with the held segments"))
        self.held.addItem(tr("Leave them out, and silence their sound"), "omit")
        self.held.addItem(tr("Include them"), "include")
        for widget in (self._holds_warning, self.holds, self.held):
            form.addRow(widget)
        self._show_holds()
        for edge in (self.start, self.end):
            edge.textChanged.connect(self._show_holds)
        self.flags = QListWidget()
        _fill(self.flags, list(selection.unresolved(self._whole)))
        if self.flags.count():
            warning = Banner()
            form.addRow(warning)
            warning.tell(tr("Flags that nobody has resolved: {count}", count=self.flags.count()))
            form.addRow(self.flags)
        form.addRow(tr("Include"), row(self.source, self.target, self.voice, self.floor, self.video, None))
        form.addRow(tr("Presenter"), self.presenter)
        form.addRow(tr("Language"), self.language)
        form.addRow(tr("Text format"), self.format)
        form.addRow(tr("Show"), row(self.times, self.speakers, self.terms, None))
        form.addRow(tr("Time range"), row(self.start, self.end))
        form.addRow(tr("Subtitle offset"), self.offset)
        form.addRow(tr("Name"), self.name)
        form.addRow(tr("Folder"), row(self.folder, button(tr("Choose…"), self._ask_for_folder)))
        form.addRow(self.problem)
        form.addRow(row(None, button(tr("Cancel"), self.reject), self.export_button))
        self.source.setFocus()

    def export(self, progress: Progress) -> str:
        """Write the chosen files. Touches no widget, so that it can run on any thread."""
        parts = selection.parts(self._library, self._sessions, self._selection)
        for path, track in self._outputs.items():
            presenter = self._presenter if path.suffix == files.VIDEO else None
            files.write(self._library, parts, path, self._overwrite, track, progress, presenter)
        return tr("Wrote {files}.", files=", ".join(map(str, self._outputs)))

    def _span(self) -> tuple[float, float]:
        return selection.time_range(self.start.text() or "0", self.end.text())

    def _parts_in(self, chosen: Selection) -> list[selection.Part]:
        return [replace(part, selection=chosen) for part in self._whole]

    def _show_holds(self) -> None:
        """List the held segments in the time range. A choice lasts only while the list stays the same."""
        with suppress(WorkstationError):  # a time that is still being typed
            start_s, end_s = self._span()
            lines = selection.undecided(self._parts_in(Selection(start_s=start_s, end_s=end_s)))
            if lines != [self.holds.item(index).text() for index in range(self.holds.count())]:
                _fill(self.holds, lines)
                self.held.setCurrentIndex(-1)
            self._holds_warning.tell(tr("Segments held from the audience: {count}", count=len(lines)) if lines else "")
            for widget in (self.holds, self.held):
                widget.setVisible(bool(lines))

    def _check(self) -> None:
        with self.problem.reporting():
            language = self.language.currentData()
            source, target = self.source.isChecked(), self.target.isChecked()
            content: Content = "both" if language or source == target else "source" if source else "target"
            shown = self.times.isChecked(), self.speakers.isChecked(), self.terms.isChecked()
            offset_s = seconds(self.offset.text() or "0")
            self._selection = Selection(content, language, *self._span(), *shown, offset_s, self.held.currentData())
            selection.require_decision(self._parts_in(self._selection))
            wanted: list[tuple[bool, str, Track | None]] = [
                (bool(source or target or language), self.format.currentData(), None),
                (self.voice.isChecked(), "-voice.mp3", "voice"),
                (self.floor.isChecked(), "-floor.mp3", "floor"),
                (self.video.isChecked(), files.VIDEO, None),
            ]
            self._presenter = self.presenter.currentText()
            name, folder = self.name.text().strip().removesuffix(wanted[0][1]), Path(self.folder.text()).expanduser()
            self._outputs = {folder / f"{name}{ending}": track for ticked, ending, track in wanted if ticked}
            if not self._outputs or not name or not folder.is_dir():
                raise WorkstationError("Tick something to include, give it a name, and choose a folder that exists.")
            existing = [path.name for path in self._outputs if path.exists()]
            self._overwrite = bool(existing)
            if not existing or agrees(self, tr("Replace {files}?", files=", ".join(existing))):
                self.accept()

    def _ask_for_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, tr("Export to"), self.folder.text()):
            self.folder.setText(folder)


def _fill(listing: QListWidget, lines: list[str]) -> None:
    listing.clear()
    listing.addItems(lines)
    listing.setFixedHeight(min(len(lines), LINES_SHOWN) * listing.sizeHintForRow(0) + 8)
