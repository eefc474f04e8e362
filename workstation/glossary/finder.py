"""Search in a glossary that is being edited, without indexing all of it again after each change."""

import threading
from collections.abc import Mapping

from workstation.glossary.entry import Entry
from workstation.glossary.search import Index

MOST_RECENT = 200  # changed entries, before the whole is indexed again


class Finder:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._indexed: Mapping[int, Entry] = {}
        self._seen: Mapping[int, Entry] = {}
        self._whole = self._recent = (list[int](), Index([]))

    def numbers(self, entries: Mapping[int, Entry], query: str, limit: int) -> list[int]:
        """Those that were just changed first. `entries` is another object whenever its content differs."""
        with self._lock:
            if entries is not self._seen:
                changed = {number: entry for number, entry in entries.items() if self._indexed.get(number) != entry}
                if (
                    len(changed) > min(MOST_RECENT, len(entries) // 100)
                    or len(entries) < len(self._indexed) - MOST_RECENT
                ):
                    self._indexed, self._whole, changed = entries, (list(entries), Index(entries.values())), {}
                self._seen, self._recent = entries, (list(changed), Index(changed.values()))
            (numbers, index), (recent, recent_index) = self._whole, self._recent
            older = (numbers[at] for at in index.positions(query, limit + MOST_RECENT))
            found = [recent[at] for at in recent_index.positions(query, limit)]
            return (found + [number for number in older if entries.get(number) == self._indexed[number]])[:limit]
