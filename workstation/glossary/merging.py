"""What becomes of a glossary when entries are brought into it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, NamedTuple

from workstation.glossary import cells
from workstation.glossary.entry import USES, Entry

Kind = Literal["added", "merged", "changed", "skipped", "removed", "absent"]
KINDS: tuple[Kind, ...] = ("added", "merged", "changed", "skipped", "removed", "absent")
Edits = dict[int, Entry | None]  # by an entry's number; None removes it
WAYS = ("zh-en", "en-zh")  # in the order of an entry's terms


class Outcome(NamedTuple):
    kind: Kind
    entry: Entry
    before: Entry | None = None
    reason: str = ""

    @property
    def detail(self) -> str:
        if not self.before:
            return self.reason
        pairs = zip(cells.HEADINGS, cells.written(self.before), cells.written(self.entry), strict=True)
        return ", ".join(f"{heading}: {old or '–'} → {new or '–'}" for heading, old, new in pairs if old != new)


@dataclass
class Plan:
    edits: Edits = field(default_factory=dict)
    outcomes: list[Outcome] = field(default_factory=list)

    def counts(self) -> dict[Kind, int]:
        kinds = [outcome.kind for outcome in self.outcomes]
        return {kind: kinds.count(kind) for kind in KINDS}


def ways(entry: Entry) -> tuple[str, ...]:
    return (entry.direction,) if entry.direction else WAYS


def combined(old: Entry, new: Entry) -> Entry:
    """All that either says. Where they differ, `new` wins."""
    note = old.note if new.note in old.note else new.note if old.note in new.note else f"{old.note} | {new.note}"
    chosen = (new.zh, new.en)
    return cells.tidied(
        Entry(
            new.zh or old.zh,
            new.en or old.en,
            tuple(alias for alias in old.zh_aliases if alias not in new.forbidden) + new.zh_aliases,
            tuple(alias for alias in old.en_aliases if alias not in new.forbidden) + new.en_aliases,
            old.sounds_like + new.sounds_like,
            tuple(text for text in old.forbidden if text not in chosen) + new.forbidden,
            new.keep or (old.keep and not (new.zh and new.en and chosen != old[:2])),
            new.direction or old.direction,
            old.uses if new.uses == USES else new.uses,
            new.pronunciation or old.pronunciation,
            note[: cells.LONGEST_NOTE],
        )
    )


def plan(
    present: Mapping[int, Entry], incoming: Iterable[Entry], replace: bool = False, corrects: bool = False
) -> Plan:
    """The newer translation of a term wins. With `replace`, the glossary ends as the list of `incoming` alone.

    Many Chinese terms share an English one. So a new Chinese term takes the place of the old only if `incoming`
    `corrects` the glossary or is a revision of it; otherwise the old one still holds from Chinese to English.
    """
    planner = _Planner(present, replace)
    fresh = planner.without_repeats(incoming)
    if present:
        terms = {term for entry in fresh for term in entry[:2] if term}
        is_revision = 2 * sum(old.zh in terms or old.en in terms for old in present.values()) >= len(present)
        fresh = planner.settle_known_pairs(fresh)
        fresh = planner.settle_known_terms(fresh, corrects or replace or is_revision)
        if replace or (is_revision and not corrects):
            planner.note_the_rest()
    return planner.ending_with(fresh)


def union(present: Mapping[int, Entry], incoming: Iterable[Entry]) -> Plan:
    """Both translations of a term are kept, and the older holds."""
    planner = _Planner(present, replace=False)
    return planner.ending_with(planner.settle_known_pairs(planner.without_repeats(incoming)))


class _Planner:
    def __init__(self, present: Mapping[int, Entry], replace: bool) -> None:
        self.plan, self._present, self._replace = Plan(), present, replace
        self._open = dict(present)  # those that no incoming entry has met yet
        self._numbers: tuple[dict[str, list[int]], ...] = (defaultdict(list), defaultdict(list))
        for number, entry in present.items():
            self._numbers[0][entry.zh].append(number)
            self._numbers[1][entry.en].append(number)

    def without_repeats(self, incoming: Iterable[Entry]) -> list[Entry]:
        found: dict[object, Entry] = {}
        for entry in incoming:
            key = (entry.zh, entry.en, entry.direction, entry.uses)
            if not (first := found.get(key)):
                found[key] = entry
            elif (both := combined(first, entry)) == first:
                self.plan.outcomes.append(Outcome("skipped", entry, reason="listed twice"))
            else:
                found[key] = both
                self.plan.outcomes.append(Outcome("merged", both, first))
        return list(found.values())

    def settle_known_pairs(self, incoming: list[Entry]) -> list[Entry]:
        pairs: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number, entry in self._present.items():
            pairs[entry.zh, entry.en].append(number)
        rest = []
        for entry in incoming:
            if not (numbers := pairs.get((entry.zh, entry.en))):
                rest.append(entry)
                continue
            number = next((n for n in numbers if self._present[n] == entry), numbers[0])
            numbers.remove(number)
            old = self._present[number]
            if entry.direction and old.direction not in ("", entry.direction) and not self._replace:
                self._put(number, combined(old, entry)._replace(direction=""), "merged")
            else:
                self._update(number, entry, "changed" if self._replace else "merged")
        return rest

    def settle_known_terms(self, incoming: list[Entry], revises: bool) -> list[Entry]:
        rest = []
        for entry in incoming:
            if not (entry.zh and entry.en):
                side = 0 if entry.zh else 1
                numbers = [n for n in self._numbers[side].get(entry[side], ()) if n in self._open or not self._replace]
                if numbers:
                    self._update(numbers[0], entry, "changed" if self._replace else "merged")
                else:
                    rest.append(entry)
                continue
            placed = False
            for way, number in self._rivals(entry):
                old = self._present[number]
                is_word = not (old.zh and old.en)
                covered = set(ways(old)) <= set(ways(entry))
                if not placed and covered and (revises or is_word or way == "zh-en" or bool(old.direction)):
                    self._update(number, entry, "merged" if is_word else "changed")
                    placed = True
                elif not is_word and not self._replace and not old.direction:
                    self._put(number, old._replace(direction=WAYS[way == "zh-en"]), "changed")
                elif not is_word and not self._replace:
                    self._remove(number)
            if not placed:
                rest.append(entry)
        return rest

    def note_the_rest(self) -> None:
        for number, entry in list(self._open.items()):
            if self._replace:
                self._remove(number)
            else:
                self.plan.outcomes.append(Outcome("absent", entry, reason="not in the new list; kept"))

    def ending_with(self, added: list[Entry]) -> Plan:
        self.plan.edits.update(zip(count(max(self._present, default=0) + 1), added))
        self.plan.outcomes += [Outcome("added", entry) for entry in added]
        return self.plan

    def _rivals(self, entry: Entry) -> Iterator[tuple[str, int]]:
        """The entries that translate one of its terms differently."""
        for side, way in enumerate(WAYS):
            for number in self._numbers[side].get(entry[side], ()) if way in ways(entry) else ():
                old = self._open.get(number)
                if old and way in ways(old) and not set(old.uses).isdisjoint(entry.uses):
                    yield way, number

    def _update(self, number: int, entry: Entry, kind: Kind) -> None:
        old = self.plan.edits.get(number) or self._present[number]
        self._put(number, entry if self._replace or entry == old else combined(old, entry), kind)

    def _put(self, number: int, entry: Entry, kind: Kind) -> None:
        self._open.pop(number, None)
        if entry == (old := self.plan.edits.get(number) or self._present[number]):
            self.plan.outcomes.append(Outcome("skipped", entry, reason="already there"))
        else:
            self.plan.edits[number] = entry
            self.plan.outcomes.append(Outcome(kind, entry, old))

    def _remove(self, number: int) -> None:
        self.plan.edits[number] = None
        self.plan.outcomes.append(Outcome("removed", self._open.pop(number)))
