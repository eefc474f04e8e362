"""The content safety check on everything that goes to the audience."""

from dataclasses import dataclass

from workstation.base.messages import translatable

# The categories of the T/TAC standard, in its order. They are stored and printed in English.
CATEGORIES = (
    ABUSE := translatable("abuse and hate"),
    translatable("bias"),
    translatable("crime"),
    SENSITIVE := translatable("sensitive topics"),
    translatable("bodily harm"),
    translatable("mental health"),
    PRIVACY := translatable("privacy and property"),
    translatable("ethics"),
)


@dataclass(frozen=True)
class Violation:
    category: str
    reason: str  # already translated; only for the interpreter, since it may quote the words
