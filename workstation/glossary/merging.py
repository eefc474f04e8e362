"""Plans the changes to a glossary when entries are imported or added."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, NamedTuple

from workstation.base.messages import tr
from workstation.glossary import cells
from workstation.glossary.entry import LANGUAGES, USES, Entry

Kind = Literal["added", "merged", "changed", "skipped", "removed", "absent"]
KINDS: tuple[Kind, ...] = ("added", "merged", "changed", "skipped", "removed", "absent")
Edits = dict[int, Entry | None]  # by an entry's number; None removes it
DIRECTIONS = ("zh-en", "en-zh")  # in the order of an entry's terms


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
class MergePlan:
    edits: Edits = field(default_factory=dict)
    outcomes: list[Outcome] = field(default_factory=list)

    def counts(self) -> dict[Kind, int]:
        kinds = [outcome.kind for outcome in self.outcomes]
        return {kind: kinds.count(kind) for kind in KINDS}


def _directions(entry: Entry) -> tuple[str, ...]:
    return (entry.direction,) if entry.direction else DIRECTIONS


def combined(old: Entry, new: Entry) -> Entry:
    """One entry with the fields of both. Where they differ, `new` wins."""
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
    present: Mapping[int, Entry],
    incoming: Iterable[Entry],
    replace: bool = False,
    corrects: bool = False,
    source: str | None = None,
) -> MergePlan:
    """The newer translation of a term wins. With `replace`, only the entries of `incoming` remain.

    An older entry that shares one term with a newer one stays, and still translates its other term. It is overwritten
    only if the shared term is in the `source` language, or is Chinese and `incoming` is a revision of the whole list.
    With `corrects`, a pair that is already there also wins over its rivals.
    """
    planner = _Planner(present, incoming, replace, corrects)
    fresh = planner.incoming
    if present:
        is_revision = not corrects and planner.is_revision()
        fresh = unknown = planner.settle_words(planner.settle_known_pairs(fresh))
        for side, language in enumerate(LANGUAGES):
            if replace or language == source or (is_revision and language == "zh"):
                fresh = planner.settle_new_translations(fresh, side)
        if not replace:
            planner.override_rivals(planner.incoming if corrects else unknown)
        if replace or is_revision:
            planner.settle_unmatched()
    return planner.finish(fresh)


def union(present: Mapping[int, Entry], incoming: Iterable[Entry]) -> MergePlan:
    """Keep both translations of a term. The older one wins."""
    planner = _Planner(present, incoming, replace=False)
    return planner.finish(planner.settle_known_pairs(planner.incoming))


class _Planner:
    def __init__(
        self, present: Mapping[int, Entry], incoming: Iterable[Entry], replace: bool, corrects: bool = False
    ) -> None:
        self._corrects = corrects
        self.plan, self._present, self._replace = MergePlan(), present, replace
        self.incoming = self._without_repeats(incoming)
        self._unmatched = dict(present)  # present entries that no incoming entry has matched yet
        zh, en = ({entry[side] for entry in self.incoming if present} - {""} for side in (0, 1))
        self._related = {number: old for number, old in present.items() if old.zh in zh or old.en in en}
        self._numbers: tuple[dict[str, list[int]], ...] = (defaultdict(list), defaultdict(list))
        for number, old in self._related.items():
            if old.zh:
                self._numbers[0][old.zh].append(number)
            if old.en:
                self._numbers[1][old.en].append(number)

    def _without_repeats(self, incoming: Iterable[Entry]) -> list[Entry]:
        unique: dict[object, Entry] = {}
        for entry in incoming:
            key = (entry.zh, entry.en, entry.direction, entry.uses)
            if not (first := unique.get(key)):
                unique[key] = entry
            elif (both := combined(first, entry)) == first:
                self.plan.outcomes.append(Outcome("skipped", entry, reason=tr("listed twice")))
            else:
                unique[key] = both
                self.plan.outcomes.append(Outcome("merged", both, first))
        return list(unique.values())

    def settle_known_pairs(self, incoming: list[Entry]) -> list[Entry]:
        pairs: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number, entry in self._related.items():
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

    def settle_words(self, incoming: list[Entry]) -> list[Entry]:
        """Merge a term that has no translation with the entry that has that term. Either may be the incoming one."""
        rest = []
        for entry in incoming:
            is_word = not (entry.zh and entry.en)
            numbers = (n for side in (0, 1) if entry[side] for n in self._numbers[side].get(entry[:2][side], ()))
            for number in numbers:
                is_old_word = number in self._unmatched and not all(self._unmatched[number][:2])
                if is_old_word or (is_word and not self._replace):
                    self._update(number, entry, "changed" if self._replace else "merged")
                    break
            else:
                rest.append(entry)
        return rest

    def settle_new_translations(self, incoming: list[Entry], side: int) -> list[Entry]:
        """Each entry replaces one with the same Chinese (`side` 0) or English (1) term."""
        rest = []
        for entry in incoming:
            for number in self._rivals(entry, side):
                if self._replace or set(_directions(self._present[number])) <= set(_directions(entry)):
                    self._update(number, entry, "changed")
                    break
            else:
                rest.append(entry)
        return rest

    def override_rivals(self, incoming: list[Entry]) -> None:
        """An entry that translates an incoming term differently stops applying in that direction."""
        lost: dict[int, set[str]] = defaultdict(set)
        for entry in incoming:
            for side, direction in enumerate(DIRECTIONS):
                for number in self._rivals(entry, side):
                    lost[number].add(direction)
        for number, taken in lost.items():
            if left := [direction for direction in _directions(self._present[number]) if direction not in taken]:
                self._put(number, self._present[number]._replace(direction=left[0]), "changed")
            else:
                self._remove(number)

    def is_revision(self) -> bool:
        """Whether the incoming list has at least half of the present Chinese terms, and repeats some pair exactly."""
        pairs = {(entry.zh, entry.en) for entry in self.incoming}
        terms = {zh for zh, _ in pairs}
        again = [old for old in self._related.values() if old.zh in terms]
        return 2 * len(again) >= len(self._present) and any((old.zh, old.en) in pairs for old in again)

    def settle_unmatched(self) -> None:
        for number, entry in list(self._unmatched.items()):
            if self._replace:
                self._remove(number)
            else:
                self.plan.outcomes.append(Outcome("absent", entry, reason=tr("not in the new list; kept")))

    def finish(self, added: list[Entry]) -> MergePlan:
        self.plan.edits.update(zip(count(max(self._present, default=0) + 1), added))
        self.plan.outcomes += [Outcome("added", entry) for entry in added]
        return self.plan

    def _rivals(self, entry: Entry, side: int) -> Iterator[int]:
        """The present entries that translate the Chinese (`side` 0) or English (1) term of `entry` differently."""
        if DIRECTIONS[side] in _directions(entry) and (entry.keep or (entry.zh and entry.en)):
            for number in self._numbers[side].get(entry[:2][side], ()):
                old = self._unmatched.get(number)
                if old and DIRECTIONS[side] in _directions(old) and not set(old.uses).isdisjoint(entry.uses):
                    yield number

    def _update(self, number: int, entry: Entry, kind: Kind) -> None:
        old = self.plan.edits.get(number) or self._present[number]
        new = entry if self._replace or entry == old else combined(old, entry)
        takes_over = new.direction and (self._corrects or kind == "changed")
        if takes_over and any(self._rivals(entry, 1 - DIRECTIONS.index(new.direction))):
            new = new._replace(direction="")  # its rivals lose the other direction, so it must apply there
        self._put(number, new, kind)

    def _put(self, number: int, entry: Entry, kind: Kind) -> None:
        self._unmatched.pop(number, None)
        if entry == (old := self.plan.edits.get(number) or self._present[number]):
            self.plan.outcomes.append(Outcome("skipped", entry, reason=tr("already there")))
        else:
            self.plan.edits[number] = entry
            self.plan.outcomes.append(Outcome(kind, entry, old))

    def _remove(self, number: int) -> None:
        self.plan.edits[number] = None
        self.plan.outcomes.append(Outcome("removed", self._unmatched.pop(number)))
