"""All that the live chain knows of a translator."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from workstation.glossary.matching import Terms
from workstation.text.languages import Direction

Clauses = Sequence[tuple[str, str]]  # each a source and its translation


@dataclass(frozen=True)
class Translation:
    text: str
    flags: tuple[str, ...] = ()
    alternatives: tuple[str, ...] = ()  # runners-up that pass every check
    score: float = 0.0  # the mean log probability of its tokens


class LiveTranslator(Protocol):
    """One translator serves meetings and batches at once, so it keeps no terms: each call brings its own."""

    name: str
    direction: Direction

    def draft(self, text: str, before: Clauses, terms: Terms) -> Translation:
        """A quick translation of a clause, which goes on from the sentence's clauses `before` it."""

    def clause(self, text: str, before: Clauses, terms: Terms, shown: str = "") -> Translation:
        """The final translation of a clause. It leans toward the preview that is `shown`."""

    def lines(self, lines: Sequence[str], terms: Terms) -> list[Translation]:
        """Whole texts, each taken a sentence at a time."""

    def renderings(self, phrases: Sequence[str], terms: Terms) -> list[list[str]]:
        """The likeliest ways to translate each phrase alone."""

    def terms_in_force(self, terms: Terms) -> Terms:
        """`terms`, and after them any that the translator adds, such as its domain's."""
