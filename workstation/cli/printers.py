"""Prints a meeting as it happens: as lines for a person, or as JSON events for a program."""

import json
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from workstation.cli import terminal
from workstation.transcript.transcript import Change

if TYPE_CHECKING:
    from workstation.speech.utterance import Utterance


class LinePrinter:
    """Each final segment: its source, its translation, and a blank line."""

    def __init__(self) -> None:
        self.reader_left: Callable[[], None] = lambda: None

    def started(self) -> None:
        pass

    def speaking(self, utterance: "Utterance") -> None:
        pass

    def changed(self, change: Change, is_saved: bool) -> None:
        old, new, _ = change
        if new.held and not (old and old.held):
            terminal.notice(f"Segment {new.id} is withheld from the audience ({new.held}).")
        self._show(change, is_saved)

    def _show(self, change: Change, is_saved: bool) -> None:
        old, new, _ = change
        if new.is_kept and new.target_final and not (old and old.target_final and old.target == new.target):
            self._write(f"{new.source}\n{new.target}\n\n")
            for flag in new.flags:
                terminal.notice(f"Check segment {new.id}: {flag}.")
            if not is_saved:
                terminal.notice(f"Segment {new.id} is not saved yet.")

    def _write(self, text: str) -> None:
        try:
            print(text, end="", flush=True)
        except OSError:  # a closed pipe or a full disk; what was heard is still translated and stored
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            terminal.notice("Standard output cannot be written, so the session ends here.")
            self.reader_left()


class EventPrinter(LinePrinter):
    def started(self) -> None:
        self._print(event="start")

    def speaking(self, utterance: "Utterance") -> None:
        piece = utterance.piece
        span = {"start_s": piece.start_s, "end_s": piece.end_s}
        self._print(event="speech", segment=piece.segment_id, text=utterance.text, **span)

    def _show(self, change: Change, is_saved: bool) -> None:
        segment = change.new
        notes = {name: value for name, value in (("flags", segment.flags), ("unsaved", not is_saved)) if value}
        for refresh in change.refreshes():
            span = {"start_s": segment.start_s, "end_s": refresh.end_s}
            self._print(event=refresh.side, segment=segment.id, text=refresh.text, final=refresh.final, **span, **notes)

    def _print(self, **fields: Any) -> None:
        self._write(json.dumps(fields, ensure_ascii=False) + "\n")
