"""Asks what to export, and where."""

import math
import re
from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFileDialog, QFormLayout, QLineEdit, QListWidget, QWidget

from workstation.errors import WorkstationError
from workstation.export import files, selection
from workstation.export.selection import Content, Selection, seconds
from workstation.store.library import Library, Session
from workstation.store.recordings import Track
from workstation.ui.job_bar import Progress
from workstation.ui.parts import Banner, agrees, button, row

FORMAT_NAMES = {".docx": "Word", ".srt": "SRT subtitles", ".vtt": "WebVTT subtitles", ".txt": "Plain text"}
FORMAT_NAMES |= {".xlsx": "Excel", ".tmx": "Translation memory", ".json": "JSON"}


class ExportDialog(QDialog):
    def __init__(self, parent: QWidget, library: Library, sessions: list[Session]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Export")
        self.setMinimumWidth(640)
        self._library, self._sessions = library, sessions
        self._selection, self._outputs, self._overwrite = Selection(), dict[Path, Track | None](), False
        ticks = ("Source", "Translation", "Voice", "Floor audio", "Times", "Speakers", "Terms used")
        self.source, self.target, self.voice, self.floor, self.times, self.speakers, self.terms = map(QCheckBox, ticks)
        for tick in (self.source, self.target, self.speakers):
            tick.setChecked(True)
        self.floor.setEnabled(all("floor" in library.recordings(session).parts for session in sessions))
        self.format, self.language = QComboBox(), QComboBox()
        for suffix, name in FORMAT_NAMES.items():
            self.format.addItem(f"{name} ({suffix})", suffix)
        for name, code in (("As ticked above", None), ("English throughout", "en"), ("Chinese throughout", "zh")):
            self.language.addItem(name, code)
        self.start, self.end, self.offset = (QLineEdit(placeholderText=hint) for hint in ("0:00", "the end", "0"))
        self.name = QLineEdit(re.sub(r'[\\/:*?"<>|]', "-", re.sub(r"\.[a-zA-Z]\w{1,3}$", "", sessions[0].title))[:60])
        self.folder = QLineEdit(str(next(p for p in (platformdirs.user_documents_path(), Path.home()) if p.is_dir())))
        self.problem = Banner()
        self.export_button = button("Export", self._check, primary=True)
        self.export_button.setDefault(True)
        form = QFormLayout(self)
        self.flags = QListWidget()
        self.flags.addItems(selection.unresolved(selection.parts(library, sessions, Selection())))
        if self.flags.count():
            warning = Banner()
            form.addRow(warning)
            warning.tell(f"Flags that nobody has resolved: {self.flags.count()}")
            self.flags.setMaximumHeight(90)
            form.addRow(self.flags)
        form.addRow("Include", row(self.source, self.target, self.voice, self.floor, None))
        form.addRow("Language", self.language)
        form.addRow("Text as", self.format)
        form.addRow("Show", row(self.times, self.speakers, self.terms, None))
        form.addRow("From, to", row(self.start, self.end))
        form.addRow("Subtitle offset", self.offset)
        form.addRow("Name", self.name)
        form.addRow("Place", row(self.folder, button("Choose…", self._ask_for_folder)))
        form.addRow(self.problem)
        form.addRow(row(None, button("Cancel", self.reject), self.export_button))

    def export(self, progress: Progress) -> str:
        """Do what was accepted. Touches no widget, so that it can run on any thread."""
        parts = selection.parts(self._library, self._sessions, self._selection)
        for path, track in self._outputs.items():
            files.write(self._library, parts, path, self._overwrite, track, progress)
        return f"Wrote {', '.join(map(str, self._outputs))}."

    def _check(self) -> None:
        with self.problem.reporting():
            language = self.language.currentData()
            source, target = self.source.isChecked(), self.target.isChecked()
            content: Content = "both" if language or source == target else "source" if source else "target"
            start_s, offset_s = (seconds(field.text() or "0") for field in (self.start, self.offset))
            end_s = seconds(self.end.text()) if self.end.text() else math.inf
            shown = [tick.isChecked() for tick in (self.times, self.speakers, self.terms)]
            self._selection = Selection(
                content, language, max(0, start_s), end_s, shown[0], shown[1], shown[2], offset_s
            )
            wanted: list[tuple[bool, str, Track | None]] = [
                (bool(source or target or language), self.format.currentData(), None),
                (self.voice.isChecked(), "-voice.mp3", "voice"),
                (self.floor.isChecked(), "-floor.mp3", "floor"),
            ]
            name, folder = self.name.text().strip().removesuffix(wanted[0][1]), Path(self.folder.text()).expanduser()
            self._outputs = {folder / f"{name}{ending}": track for ticked, ending, track in wanted if ticked}
            if not self._outputs or not name or not folder.is_dir():
                raise WorkstationError("Tick something to include, give it a name, and choose a folder that exists.")
            existing = [path.name for path in self._outputs if path.exists()]
            self._overwrite = bool(existing)
            if not existing or agrees(self, f"Replace {', '.join(existing)}?"):
                self.accept()

    def _ask_for_folder(self) -> None:
        self.folder.setText(
            QFileDialog.getExistingDirectory(self, "Export to", self.folder.text()) or self.folder.text()
        )
