"""The choice of a direction, as the pages offer it."""

from workstation.base.messages import tr
from workstation.text import languages
from workstation.text.languages import Direction


def directions() -> dict[str, str]:
    return {"zh": "中文 → English", "en": "English → 中文", "auto": tr("Either, automatically")}


def direction_of(choice: str) -> Direction:
    source = "en" if choice == "en" else "zh"
    return Direction(source, languages.other(source))
