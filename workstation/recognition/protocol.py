"""The recognizer's reports."""

from dataclasses import dataclass, field

from workstation.transcript.words import Word


@dataclass(frozen=True)
class Heard:
    language: str
    settled: list[Word] = field(default_factory=list)  # since the last report; these never change
    unsettled: list[Word] = field(default_factory=list)  # replaces the last report's
    paused: bool = False  # the speaker has stopped, and everything is settled
    foreign: bool = False  # it sounded like the other language
