"""Terms made of a person's corrections. They go in the meeting's own glossary, which no other meeting uses unasked."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, field

from workstation.glossary.entry import Entry
from workstation.glossary.merging import MergePlan
from workstation.store.glossaries import Glossaries
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Change


@dataclass
class _Lesson:
    entry: Entry
    source: str  # the language that was spoken
    # What it did to the glossary, by the entries' numbers: each entry before and after. Empty while it is undone.
    changes: dict[int, tuple[Entry | None, Entry | None]] = field(default_factory=dict)


class Lessons:
    """Each term belongs to one correction, and is undone and redone with it. The methods write to the database."""

    def __init__(self, glossaries: Glossaries, name: str) -> None:
        self._glossaries, self._name = glossaries, name
        self._lessons: dict[tuple[int, str], _Lesson] = {}
        self._lock = threading.Lock()

    def learned_from(self, segment: Segment) -> Entry | None:
        lesson = self._lessons.get(_correction(segment))
        return lesson.entry if lesson else None

    def learn(self, segment: Segment, entry: Entry) -> None:
        """In place of the term that was made of this same correction before, if any."""
        with self._lock:
            lesson = self._lessons.setdefault(_correction(segment), _Lesson(entry, segment.direction.source))
            self._withdraw(lesson)
            lesson.entry = entry
            self._apply(lesson)

    def follow(self, change: Change) -> None:
        old, new, action = change
        if not old or _correction(old) == _correction(new):
            return
        with self._lock:
            if action == "undo" and (lesson := self._lessons.get(_correction(old))):
                self._withdraw(lesson)
            elif action == "redo" and (lesson := self._lessons.get(_correction(new))) and not lesson.changes:
                self._apply(lesson)

    def _apply(self, lesson: _Lesson) -> None:
        before = self._glossaries.numbered(self._name) if self._name in self._glossaries.names() else {}
        edits = self._glossaries.add(self._name, [lesson.entry], lesson.source).edits
        lesson.changes = {number: (before.get(number), after) for number, after in edits.items()}

    def _withdraw(self, lesson: _Lesson) -> None:
        def reverse(present: Mapping[int, Entry]) -> MergePlan:  # leaving alone what has been changed since
            return MergePlan({n: before for n, (before, after) in lesson.changes.items() if present.get(n) == after})

        if lesson.changes:
            self._glossaries.change(self._name, "take back a correction", reverse)
            lesson.changes = {}


def _correction(segment: Segment) -> tuple[int, str]:
    return segment.id, segment.text(segment.corrected_side)
