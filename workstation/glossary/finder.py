"""Searches a glossary that is being edited, without rebuilding the whole index after each change."""

import threading
from collections.abc import Mapping

from workstation.glossary.entry import Entry
from workstation.glossary.search import Index

MAX_RECENT = 200  # with more changed entries than this, the whole index is rebuilt


class Finder:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._indexed: Mapping[int, Entry] = {}
        self._seen: Mapping[int, Entry] = {}
        self._whole = self._recent = (list[int](), Index([]))

    def numbers(self, entries: Mapping[int, Entry], query: str, limit: int) -> list[int]:
        """The numbers of the matches, recently changed ones first. Pass a new `entries` object after each change."""
        with self._lock:
            if entries is not self._seen:
                changed = {number: entry for number, entry in entries.items() if self._indexed.get(number) != entry}
                removed = len(self._indexed) - len(entries)
                if len(changed) > min(MAX_RECENT, len(entries) // 100) or removed > MAX_RECENT:
                    self._indexed, self._whole, changed = entries, (list(entries), Index(entries.values())), {}
                self._seen, self._recent = entries, (list(changed), Index(changed.values()))
            (numbers, index), (recent, recent_index) = self._whole, self._recent
            older = (numbers[i] for i in index.positions(query, limit + MAX_RECENT))
            newer = [recent[i] for i in recent_index.positions(query, limit)]
            return (newer + [number for number in older if entries.get(number) == self._indexed[number]])[:limit]
