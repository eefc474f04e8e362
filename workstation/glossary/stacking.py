"""The glossaries that the window's sessions use, which are a setting."""

from workstation.base.settings import Settings


def replace(settings: Settings, name: str, new_name: str | None) -> None:
    """Update the settings and their profiles after a glossary is renamed, or deleted if `new_name` is None."""
    for profile in (settings, *settings.profiles.values()):
        renamed = [new_name if old == name else old for old in profile.glossaries]
        profile.glossaries[:] = filter(None, renamed)
    settings.save()
