"""Numbers, dates, names, addresses and codes: found in the source, hidden from the model, and translated by rule.

The method is the generalization of Liu, Song, Zhang and Huang (2020). The trainer and the translator
both find items here, so a model meets in use the tags that it met in training.
"""

from workstation.translation.rare_items.booth import ItemCue, cues
from workstation.translation.rare_items.finder import find
from workstation.translation.rare_items.item import (
    STARTER_TAG,
    TAGS_PER_KIND,
    Item,
    Kind,
    blanked,
    cores,
    number_tags,
    replace_spans,
)

__all__ = [
    "STARTER_TAG",
    "TAGS_PER_KIND",
    "Item",
    "ItemCue",
    "Kind",
    "blanked",
    "cores",
    "cues",
    "find",
    "number_tags",
    "replace_spans",
]
