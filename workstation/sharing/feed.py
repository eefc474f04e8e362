"""The latest state of each segment, and what a page needs to get from where it is to there.

Nothing is queued for a page. It has only a revision, so one that is slow, or was away, costs nothing until it can
take a message, and is never sent words that have since been edited or deleted.
"""

import heapq
import json
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any

from workstation.sharing import limits

Fields = dict[str, Any]


def encode(**fields: Any) -> str:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


@dataclass
class _Item:
    id: int
    order: float
    revision: int
    describe: Callable[[], Fields] | None  # None once it is gone

    @cached_property
    def fields(self) -> Fields:
        return {"id": self.id, "order": self.order, **(self.describe() if self.describe else {"gone": True})}


class Feed:
    """Any thread may `put`, which takes constant time. One thread reads, and calls the `describe` functions."""

    def __init__(self) -> None:
        self.revision = 0
        self._items: dict[int, _Item] = {}  # the last changed comes last
        self._updates: dict[int, str] = {}  # by the revision that they start from: most pages are at the same one
        self._lock = threading.Lock()

    def __contains__(self, item_id: int) -> bool:
        return bool((item := self._items.get(item_id)) and item.describe)

    def put(self, item_id: int, order: float, describe: Callable[[], Fields] | None) -> None:
        """Add or replace an item. With no `describe`, remove it."""
        with self._lock:
            if describe or item_id in self:
                self.revision += 1
                self._items.pop(item_id, None)
                self._items[item_id] = _Item(item_id, order, self.revision, describe)
                self._updates = {}

    def since(self, seen: int) -> tuple[int, str]:
        """The revision now, and a message. A page that is new, or far behind, starts afresh with the last items."""
        with self._lock:
            revision, updates = self.revision, self._updates
            if seen in updates:
                return revision, updates[seen]
            changed = list(takewhile(lambda item: item.revision > seen, reversed(self._items.values())))
            afresh = not 0 < seen <= revision or len(changed) > limits.PAGE
            page = self._page(float("inf")) if afresh else None
        if page:
            message = _encode_page("reset", *page, revision=revision)
        else:
            message = encode(type="changes", revision=revision, items=[item.fields for item in changed])
        if len(updates) < limits.PAGE:
            updates[seen] = message
        return revision, message

    def before(self, order: float) -> str:
        with self._lock:
            page = self._page(order)
        return _encode_page("earlier", *page)

    def _page(self, before: float) -> tuple[list[_Item], bool]:
        earlier = [item for item in self._items.values() if item.describe and item.order < before]
        return heapq.nlargest(limits.PAGE, earlier, key=lambda item: item.order), len(earlier) > limits.PAGE


def _encode_page(kind: str, items: list[_Item], more: bool, **fields: Any) -> str:
    return encode(type=kind, items=[item.fields for item in items], more=more, **fields)
