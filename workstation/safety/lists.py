"""The organiser's block list and allow list, and the file that stores them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from workstation.base import paths
from workstation.base.errors import WorkstationError

FORMAT = 1
MAX_PHRASES = 100_000
LONGEST_PHRASE = 300


@dataclass(frozen=True)
class Lists:
    block: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()

    @classmethod
    def of(cls, block: Iterable[str], allow: Iterable[str]) -> "Lists":
        """From lines as they were typed or pasted."""
        return cls(_phrases(block), _phrases(allow))

    @classmethod
    def load(cls) -> "Lists":
        if not (file := path()).exists():
            return cls()
        try:
            stored = json.loads(file.read_bytes())
            if stored["format"] != FORMAT:
                raise WorkstationError("{path} is from a newer version of the program. Update the program.", path=file)
            if not isinstance(stored["block"], list) or not isinstance(stored["allow"], list):
                raise TypeError("block and allow must be lists")
            return cls.of(stored["block"], stored["allow"])
        except (ValueError, TypeError, KeyError) as error:
            raise WorkstationError(
                "{path} is not valid ({error}). Correct or delete it.", path=file, error=error
            ) from error

    def save(self) -> None:
        stored = {"format": FORMAT, "block": self.block, "allow": self.allow}
        paths.write_atomically(path(), json.dumps(stored, indent=2, ensure_ascii=False).encode())


def path() -> Path:
    return paths.home() / "safety.json"


def _phrases(lines: Iterable[str]) -> tuple[str, ...]:
    phrases = tuple(dict.fromkeys(filter(None, (" ".join(str.split(line)) for line in lines))))
    if len(phrases) > MAX_PHRASES:
        raise WorkstationError("A list holds at most {limit:,} phrases.", limit=MAX_PHRASES)
    for phrase in phrases:
        if len(phrase) > LONGEST_PHRASE:
            raise WorkstationError(
                "“{phrase}…” is longer than the limit of {limit} characters.", phrase=phrase[:20], limit=LONGEST_PHRASE
            )
        if not any(map(str.isalnum, phrase)):
            raise WorkstationError("“{phrase}” has no letter or digit, so it could never be heard.", phrase=phrase)
    return phrases
