"""The booth's commands and their keys, and the sheet on which the keys are listed and changed."""

import re
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QHBoxLayout, QKeySequenceEdit, QVBoxLayout, QWidget

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr
from workstation.base.settings import Settings
from workstation.ui.widgets.basics import Banner, button, label, row

_TYPING = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.KeypadModifier


def commands() -> dict[str, dict[str, tuple[str, str]]]:
    """By menu, then by name: a description and the usual key."""
    return {
        tr("&Session"): {
            "start": (tr("Start or stop"), "F5"),
            "swap": (tr("Swap direction"), "F2"),
            "follow": (tr("Follow either language"), "Shift+F2"),
            "pause": (tr("Pause listening (off the record)"), "Ctrl+P"),
            "speaker": (tr("New speaker"), "Ctrl+N"),
            "replay": (tr("Replay to the headphones"), "F9"),
            "search": (tr("Search the glossaries"), "Ctrl+F"),
        },
        tr("&Correct"): {
            "fix_source": (tr("Fix a word of the source"), "F3"),
            "fix_target": (tr("Fix a word of the translation"), "F4"),
            "learn": (tr("Make the correction a term"), "Ctrl+G"),
            "alternative": (tr("Take the offer, or another translation"), "Ctrl+T"),
            "doubt": (tr("Go to the next doubt"), "F8"),
            "dismiss": (tr("Mark as checked"), "Shift+F8"),
            "delete": (tr("Delete or restore"), "Del"),
            "insert": (tr("Insert a segment"), "Ctrl+I"),
            "split": (tr("Split at the caret"), "Ctrl+Return"),
            "merge": (tr("Merge with the next"), "Ctrl+J"),
            "undo": (tr("Undo"), "Ctrl+Z"),
            "redo": (tr("Redo"), "Ctrl+Shift+Z"),
        },
        tr("&Audience"): {
            "release": (tr("Release"), "F6"),
            "mode": (tr("Next release mode"), "Shift+F6"),
            "let_through": (tr("Release what was held"), "F7"),
            "again": (tr("Say again"), "Shift+F9"),
            "mute": (tr("Mute the voice"), "Ctrl+M"),
            "skip": (tr("Skip the voice's backlog"), "Ctrl+L"),
            "blank": (tr("Blank the captions"), "Ctrl+B"),
            "captions": (tr("Caption window"), "F11"),
        },
        tr("&View"): {
            "bilingual": (tr("Both languages"), "Ctrl+1"),
            "source": (tr("Source only"), "Ctrl+2"),
            "cues": (tr("Cues only"), "Ctrl+3"),
            "larger": (tr("Larger text"), "Ctrl+="),
            "smaller": (tr("Smaller text"), "Ctrl+-"),
            "theme": (tr("Dark or light"), "Ctrl+Shift+D"),
            "keys": (tr("Keys"), "F1"),
        },
    }


class Keys(QObject):
    changed = Signal()

    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent)
        self._settings = settings
        self._usual = {name: key for group in commands().values() for name, (_, key) in group.items()}
        self.actions = {
            name: QAction(text, parent) for group in commands().values() for name, (text, _) in group.items()
        }
        parent.addActions(list(self.actions.values()))
        self._apply()

    def on(self, name: str, act: Callable[[], Any], repeats: bool = False) -> None:
        self.actions[name].setAutoRepeat(repeats)
        self.actions[name].triggered.connect(lambda: act())

    def shown(self, name: str) -> str:
        return self.actions[name].shortcut().toString(QKeySequence.SequenceFormat.NativeText)

    def change(self, name: str, key: QKeySequence) -> None:
        for other, action in self.actions.items():
            if other != name and not key.isEmpty() and action.shortcut() == key:
                raise WorkstationError("{key} is already “{command}”.", key=key.toString(), command=action.text())
        if not key.isEmpty() and _is_for_typing(key):
            raise WorkstationError("{key} is needed for typing. Add Ctrl or Alt.", key=key.toString())
        self._settings.keys[name] = key.toString()
        self._apply()
        self._settings.save()

    def reset(self) -> None:
        self._settings.keys.clear()
        self._apply()
        self._settings.save()

    def _apply(self) -> None:
        for name, action in self.actions.items():
            action.setShortcut(QKeySequence(self._settings.keys.get(name, self._usual[name])))
        self.changed.emit()


class KeySheet(QDialog):
    def __init__(self, parent: QWidget, keys: Keys) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Keys"))
        self._keys, self.notice = keys, Banner()
        self.fields: dict[str, QKeySequenceEdit] = {}
        columns = QHBoxLayout()
        columns.setSpacing(28)
        grids = [QGridLayout() for _ in range(3)]
        for grid, (title, group) in zip([grids[0], grids[1], grids[2], grids[0]], commands().items(), strict=True):
            grid.addWidget(label(re.sub(r"\(&.\)|&", "", title), "section"), grid.rowCount(), 0)
            for name, (text, _) in group.items():
                self.fields[name] = field = QKeySequenceEdit(maximumSequenceLength=1)
                field.setAccessibleName(text)
                field.setFixedSize(130, 26)
                field.editingFinished.connect(lambda name=name: self._change(name))
                grid.addWidget(label(text), at := grid.rowCount(), 0)
                grid.addWidget(field, at, 1)
        for grid in grids:
            grid.setRowStretch(grid.rowCount(), 1)
            grid.setVerticalSpacing(5)
            columns.addLayout(grid)
        fixed = label(
            tr(
                "In the transcript, the arrows choose a cell, Enter edits it and Esc goes back to the newest words. "
                "In an edit, Enter keeps it, Esc drops it and Tab goes to the other language. "
                "To change a key, click it and press the new one."
            ),
            "dimmed",
        )
        fixed.setWordWrap(True)
        layout = QVBoxLayout(self)
        layout.addLayout(columns)
        layout.addWidget(fixed)
        layout.addWidget(self.notice)
        close = button(tr("Close"), self.close, primary=True)
        layout.addLayout(row(button(tr("Restore the usual keys"), keys.reset), None, close))
        close.setFocus()
        keys.changed.connect(self._show)
        self._show()

    def _change(self, name: str) -> None:
        self.notice.tell("")
        with self.notice.reporting():
            self._keys.change(name, self.fields[name].keySequence())
        self._show()

    def _show(self) -> None:
        for name, field in self.fields.items():
            field.setKeySequence(self._keys.actions[name].shortcut())


def _is_for_typing(key: QKeySequence) -> bool:
    pressed = key[0]  # type: ignore[index]
    free = Qt.Key.Key_F1 <= pressed.key() <= Qt.Key.Key_F35 or pressed.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Insert)
    return pressed.keyboardModifiers() in _TYPING and not free
