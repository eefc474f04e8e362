"""Asks what to export, and where."""

import re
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

FLAGS_SHOWN = 4  # more are scrolled to


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, library: Library, sessions: list[Session]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Export"))
        self.setMinimumWidth(640)
        self._library, self._sessions, self._presenter = library, sessions, ""
        self._selection, self._outputs, self._overwrite = Selection(), dict[Path, Track | None](), False
        ticks = (tr("Source"), tr("Translation"), tr("Voice"), tr("Floor audio"))
        self.source, self.target, self.voice, self.floor = map(QCheckBox, ticks)
        self.times, self.speakers, self.terms = map(QCheckBox, (tr("Times"), tr("Speakers"), tr("Terms used")))
        for tick in (self.source, self.target, self.speakers):
            tick.setChecked(True)
        self.floor.setEnabled(all("floor" in library.recordings(session).parts for session in sessions))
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
        self.flags = QListWidget()
        self.flags.addItems(list(selection.unresolved(selection.parts(library, sessions, Selection()))))
        if self.flags.count():
            warning = Banner()
            form.addRow(warning)
            warning.tell(tr("Flags that nobody has resolved: {count}", count=self.flags.count()))
            self.flags.setFixedHeight(min(self.flags.count(), FLAGS_SHOWN) * self.flags.sizeHintForRow(0) + 8)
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

    def _check(self) -> None:
        with self.problem.reporting():
            language = self.language.currentData()
            source, target = self.source.isChecked(), self.target.isChecked()
            content: Content = "both" if language or source == target else "source" if source else "target"
            span = selection.time_range(self.start.text() or "0", self.end.text())
            shown = self.times.isChecked(), self.speakers.isChecked(), self.terms.isChecked()
            self._selection = Selection(content, language, *span, *shown, seconds(self.offset.text() or "0"))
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
