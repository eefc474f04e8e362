"""The choice of a direction, as the pages offer it."""

from workstation.base.messages import tr


def directions() -> dict[str, str]:
    return {"zh": "中文 → English", "en": "English → 中文", "auto": tr("Either, automatically")}
