"""The glossaries that the window's sessions use, which are a setting."""

from workstation.base.settings import Settings


def replace(settings: Settings, name: str, new_name: str | None) -> None:
    """Follow a glossary that was renamed or deleted, in the profiles too."""
    stacks = [settings.glossaries, *(profile.get("glossaries", []) for profile in settings.profiles.values())]
    if holding := [stack for stack in stacks if name in stack]:
        for stack in holding:
            stack[:] = [found for old in stack if (found := new_name if old == name else old)]
        settings.save()
