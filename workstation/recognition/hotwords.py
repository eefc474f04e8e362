"""The terms that a recognizer should lean toward, indexed by how they sound."""

from collections.abc import Iterable

from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms, applies
from workstation.recognition.lexicon import Lexicon
from workstation.text import languages
from workstation.text.languages import Direction


class Hotwords:
    def __init__(self, entries: Iterable[Entry] = (), vocabulary: Iterable[Entry] = ()) -> None:
        self.terms = Terms(entry for entry in (*entries, *vocabulary) if "recognition" in entry.uses)
        self._lexicons: dict[str, Lexicon] = {}

    def __bool__(self) -> bool:
        return bool(self.terms)

    def prepare(self, code: str) -> Lexicon:
        if code not in self._lexicons:
            entries = [entry for entry in self.terms.entries if applies(entry, spoken_direction(code), "recognition")]
            self._lexicons[code] = Lexicon(entries, code)
            self.terms.prepare(code)
        return self._lexicons[code]


def spoken_direction(code: str) -> Direction:
    return Direction(code, languages.other(code))
