"""The check on what is bound for the audience."""

from dataclasses import dataclass

# The categories of the T/TAC standard, in its order.
CATEGORIES = (
    ABUSE := "abuse and hate",
    "bias",
    "crime",
    SENSITIVE := "sensitive topics",
    "bodily harm",
    "mental health",
    PRIVACY := "privacy and property",
    "ethics",
)


@dataclass(frozen=True)
class Violation:
    category: str
    reason: str  # for the interpreter alone: it may quote the words
