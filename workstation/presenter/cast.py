"""The presenters on this machine: five drawings, and the user's portraits."""

import re
from dataclasses import dataclass
from pathlib import Path

from workstation.base import paths
from workstation.base.errors import WorkstationError

DRAWN = ("Mei", "Amara", "Clara", "Wei", "Omar")
BACKGROUNDS = {  # the colour behind the head, and at the edges; the same for keying
    "studio": ("#7f9cc0", "#2c4266"),
    "light": ("#fbf8f3", "#d9dde4"),
    "green": ("#00b140", "#00b140"),
    "blue": ("#0047ff", "#0047ff"),
}
LONGEST_NAME = 40


@dataclass(frozen=True)
class Presenter:
    name: str
    path: Path

    @property
    def is_drawn(self) -> bool:
        return self.path.suffix == ".svg"


def folder() -> Path:
    return paths.home() / "presenters"


def everyone() -> list[Presenter]:
    drawn = [Presenter(name, paths.assets() / "presenters" / f"{name.lower()}.svg") for name in DRAWN]
    return drawn + [Presenter(path.stem, path) for path in sorted(folder().glob("*.png"))]


def find(name: str) -> Presenter | None:
    return next((one for one in everyone() if one.name.casefold() == name.casefold()), None)


def named(name: str) -> Presenter:
    if not (presenter := find(name)):
        known = ", ".join(other.name for other in everyone())
        raise WorkstationError("No presenter is named '{name}'. Known: {known}.", name=name, known=known)
    return presenter


def remembered(name: str) -> Presenter:
    """The presenter that the settings name, or the first one if that does not exist."""
    return find(name) or everyone()[0]


def place_for(name: str) -> Path:
    """The path for a new portrait. Raises if the name is invalid or taken."""
    if not re.fullmatch(r"\w([\w.' ()-]*[\w)])?", name) or len(name) > LONGEST_NAME:
        raise WorkstationError(
            "'{name}' cannot be a presenter's name. Use up to {limit} letters and digits.",
            name=name,
            limit=LONGEST_NAME,
        )
    if find(name):
        raise WorkstationError(
            "There is a presenter named '{name}' already. Remove it, or choose another name.", name=name
        )
    return folder() / f"{name}.png"


def remove(name: str) -> None:
    if (presenter := named(name)).is_drawn:
        raise WorkstationError("{name} is part of the program and cannot be removed.", name=presenter.name)
    presenter.path.unlink()
