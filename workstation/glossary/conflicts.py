"""Finds duplicate and conflicting entries, in one glossary or across a stack of them."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Literal, NamedTuple

from workstation.base.messages import tr
from workstation.glossary import merging
from workstation.glossary.entry import LANGUAGES, Entry
from workstation.glossary.merging import DIRECTIONS, Edits, MergePlan, Outcome
from workstation.text import languages


class Conflict(NamedTuple):
    kind: Literal["duplicate", "conflict", "forbidden"]
    term: str
    places: list[int]  # indexes into the entries that were checked; the first one wins


def find(entries: Sequence[Entry]) -> list[Conflict]:
    zh, en = (_keys([entry.term(code) for entry in entries]) for code in LANGUAGES)
    by_pair: dict[tuple[str, str], list[int]] = defaultdict(list)
    for i, pair in enumerate(zip(zh, en, strict=True)):
        by_pair[pair].append(i)
    repeated = [places for places in by_pair.values() if len(places) > 1]
    conflicts = [Conflict("duplicate", entries[places[0]].zh or entries[places[0]].en, places) for places in repeated]
    for direction, code, sources, targets in zip(DIRECTIONS, LANGUAGES, (zh, en), (en, zh), strict=True):
        conflicts += _disagreements(entries, direction, code, sources, targets)
    return conflicts


def merged(present: Mapping[int, Entry], numbers: Sequence[int]) -> Edits:
    """One entry in place of several. The first keeps its terms, and those of the others become its aliases."""

    def absorb(first: Entry, other: Entry) -> Entry:
        zh, en = ((*first.aliases(code), other.term(code), *other.aliases(code)) for code in LANGUAGES)
        both = merging.combined(other._replace(zh_aliases=zh, en_aliases=en), first)
        uses = tuple(dict.fromkeys(first.uses + other.uses))
        return both._replace(direction=first.direction if first.direction == other.direction else "", uses=uses)

    return {numbers[0]: reduce(absorb, (present[number] for number in numbers)), **dict.fromkeys(numbers[1:])}


def without_duplicates(present: Mapping[int, Entry]) -> MergePlan:
    plan, numbers = MergePlan(), list(present)
    for conflict in find(list(present.values())):
        if conflict.kind == "duplicate":
            copies = [numbers[i] for i in conflict.places]
            plan.edits |= merged(present, copies)
            plan.outcomes += [Outcome("merged", present[number], reason=tr("duplicate")) for number in copies[1:]]
    return plan


def _disagreements(
    entries: Sequence[Entry], direction: str, code: str, sources: list[str], targets: list[str]
) -> Iterator[Conflict]:
    active = [i for i, e in enumerate(entries) if e.direction in ("", direction) and "translation" in e.uses]
    aliased = [(i, alias) for i in active for alias in entries[i].aliases(code)]
    spellings = [(i, entries[i].term(code)) for i in active] + aliased  # a preferred term wins over an alias
    keys = [sources[i] for i in active] + _keys([alias for _, alias in aliased])
    groups: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for key, spelling in zip(keys, spellings, strict=True):
        groups[key].append(spelling)
    groups.pop("", None)
    for key, group in groups.items():
        if len(group) == 1 and not entries[group[0][0]].forbidden:
            continue
        places = list(dict.fromkeys(i for i, _ in group))
        renderings = {key if entries[i].keep else targets[i] for i in places} - {""}
        if renderings.intersection(_keys([text for i in places for text in entries[i].forbidden])):
            yield Conflict("forbidden", group[0][1], places)
        elif len(renderings) > 1:
            yield Conflict("conflict", group[0][1], places)


def _keys(terms: list[str]) -> list[str]:
    """The terms without differences of script, width, spacing or case. All-capital terms stay so: WHO is not who."""
    if not terms:
        return []
    whole = unicodedata.normalize("NFKC", "\n".join(terms)).replace(" ", "").replace("-", "")
    whole = whole if whole.isascii() else languages.in_script(whole, "zh", "simplified")
    return [term if term.isupper() else term.lower() for term in whole.split("\n")]
