"""Entries that say the same thing twice, or that disagree, in one glossary or across a stack."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Literal, NamedTuple

from workstation.glossary import merging
from workstation.glossary.entry import LANGUAGES, Entry
from workstation.glossary.merging import WAYS, Edits, MergePlan, Outcome
from workstation.text import languages


class Conflict(NamedTuple):
    kind: Literal["duplicate", "conflict", "forbidden"]
    term: str
    places: list[int]  # in the entries that were looked through; the first is the one that holds


def find(entries: Sequence[Entry]) -> list[Conflict]:
    zh, en = (_keys([entry.term(code) for entry in entries]) for code in LANGUAGES)
    same: dict[tuple[str, str], list[int]] = defaultdict(list)
    for at, pair in enumerate(zip(zh, en, strict=True)):
        same[pair].append(at)
    found = [Conflict("duplicate", entries[at[0]].zh or entries[at[0]].en, at) for at in same.values() if len(at) > 1]
    for way, code, sources, targets in zip(WAYS, LANGUAGES, (zh, en), (en, zh), strict=True):
        found += _disagreements(entries, way, code, sources, targets)
    return found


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
    for finding in find(list(present.values())):
        if finding.kind == "duplicate":
            plan.edits |= merged(present, [numbers[at] for at in finding.places])
            plan.outcomes += [Outcome("merged", present[numbers[at]], reason="duplicate") for at in finding.places[1:]]
    return plan


def _disagreements(
    entries: Sequence[Entry], way: str, code: str, sources: list[str], targets: list[str]
) -> Iterator[Conflict]:
    holding = [at for at, e in enumerate(entries) if e.direction in ("", way) and "translation" in e.uses]
    aliased = [(at, alias) for at in holding for alias in entries[at].aliases(code)]
    spellings = [(at, entries[at].term(code)) for at in holding] + aliased  # a preferred term holds before an alias
    keys = [sources[at] for at in holding] + _keys([alias for _, alias in aliased])
    groups: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for key, spelling in zip(keys, spellings, strict=True):
        groups[key].append(spelling)
    groups.pop("", None)
    for key, group in groups.items():
        if len(group) == 1 and not entries[group[0][0]].forbidden:
            continue
        places = list(dict.fromkeys(at for at, _ in group))
        renderings = {key if entries[at].keep else targets[at] for at in places} - {""}
        if renderings.intersection(_keys([text for at in places for text in entries[at].forbidden])):
            yield Conflict("forbidden", group[0][1], places)
        elif len(renderings) > 1:
            yield Conflict("conflict", group[0][1], places)


def _keys(terms: list[str]) -> list[str]:
    """Without the differences of script, width, spacing and case; but WHO is not "who"."""
    if not terms:
        return []
    whole = unicodedata.normalize("NFKC", "\n".join(terms)).replace(" ", "").replace("-", "")
    whole = whole if whole.isascii() else languages.in_script(whole, "zh", "simplified")
    return [term if term.isupper() else term.lower() for term in whole.split("\n")]
