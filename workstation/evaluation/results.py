"""A test's folder: report.json holds all that is known, and report.docx is made from it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from workstation.base.errors import WorkstationError
from workstation.base.messages import tr, translatable
from workstation.evaluation import ratings
from workstation.evaluation.figures import Figures
from workstation.evaluation.ratings import RatingItem, Scores

FORMAT = 1
DATA, DOCUMENT, SHEETS_FOLDER = "report.json", "report.docx", "for-raters"


@dataclass
class Results:
    machine: dict[str, str]
    models: dict[str, list[str]]  # by role
    interfaces: list[str]  # as in `surroundings.NetworkObservation`
    reached_for: list[str]
    notices: list[str]
    figures: dict[str, Figures]  # by direction
    items: list[RatingItem]  # the key to the sheets, which raters must not see
    scores: Scores = field(default_factory=dict)
    made_at: str = field(default_factory=lambda: datetime.now().astimezone().isoformat(timespec="seconds"))

    @classmethod
    def load(cls, folder: Path) -> "Results":
        if not (path := folder / DATA).is_file():
            raise WorkstationError("{folder} holds no results of a test.", folder=folder)
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] != FORMAT:
                raise WorkstationError("{path} is from another version of the program.", path=path)
            known: dict[str, Any] = {name: stored[name] for name in cls.__dataclass_fields__}
            known["figures"] = {direction: Figures(**figures) for direction, figures in known["figures"].items()}
            known["items"] = [RatingItem(**item) for item in known["items"]]
            return cls(**known)
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise WorkstationError("{path} is damaged.", path=path) from error

    def add_ratings(self, sheets: Sequence[Path]) -> list[str]:
        """Add every sheet's scores, or none if a sheet is refused. Returns a line about each sheet."""
        read, notes = [(path, *ratings.read(path, self.items)) for path in sheets], []
        for path, name, answers in read:
            rater = next((known for known in self.scores if known.casefold() == name.casefold()), name)
            earlier = self.scores.setdefault(rater, {})
            note = translatable("{file}: {count} items rated by {rater}.")
            if replaced := len(earlier.keys() & answers.keys()):
                note = translatable("{file}: {count} items rated by {rater}, replacing {replaced} earlier ones.")
            notes.append(tr(note, file=path.name, count=len(answers), rater=rater, replaced=replaced))
            earlier |= answers
        return notes
