"""The glossaries that the window's sessions use, which are a setting."""

from workstation.settings import Settings


def replace(settings: Settings, name: str, new_name: str | None) -> None:
    """Follow a glossary that was renamed or deleted."""
    if name in settings.glossaries:
        settings.glossaries = [found for old in settings.glossaries if (found := new_name if old == name else old)]
        settings.save()
