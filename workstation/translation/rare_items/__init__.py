"""Numbers, dates, names, addresses and codes: found in the source, masked, and translated by rule.

The method is the generalization of Liu, Song, Zhang and Huang (2020). The trainer and the translator
both find items here, so a model meets in use the tags that it met in training.
"""

from workstation.translation.rare_items.cueing import cues
from workstation.translation.rare_items.finder import find

__all__ = ["cues", "find"]
