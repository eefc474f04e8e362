"""Person names."""

from workstation.translation.rare_items.item import Item


def items(text: str, source: str) -> list[Item]:
    return []
