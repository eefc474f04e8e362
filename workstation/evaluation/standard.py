"""The standard's criteria with the level reached in each, and the size of test that it demands.

Names and levels are stored in English. The window translates them when it shows them.
"""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from workstation.base.messages import translatable
from workstation.evaluation import measures, ratings
from workstation.evaluation.figures import LISTS, Figures
from workstation.evaluation.results import Results
from workstation.safety import CATEGORIES


class Limit(NamedTuple):
    form: str  # in which a value is shown
    passing: float | None = None  # level 2
    excellent: float | None = None  # level 1
    is_ceiling: bool = False

    def level(self, value: float) -> str:
        """Judged on the unrounded value, so that rounding never lifts it over a limit."""
        if self.passing is None:
            return translatable("no level set")
        for level, limit in ((translatable("level 1"), self.excellent), (translatable("level 2"), self.passing)):
            if limit is not None and round(limit - value if self.is_ceiling else value - limit, 9) >= 0:
                return level
        return translatable("below level 2")

    def __str__(self) -> str:
        limits = [self.form.format(limit) for limit in (self.passing, self.excellent) if limit is not None]
        sign = "≤" if self.is_ceiling else "≥"
        return " / ".join(f"{sign} {limit}".replace(" ", "\u00a0") for limit in limits)


LIMITS = {
    "BLEU": Limit("{:.1f}", 30, 35),
    translatable("Recognition errors"): Limit("{:.1%}"),
    translatable("Adequacy"): Limit("{:.2f}", 4, 4.2),
    translatable("Fluency"): Limit("{:.2f}", 4, 4.2),
    "ETS": Limit("{:.2f} s", 3, 2, is_ceiling=True),
    "NE": Limit("{:.2f}", 1, 0.6, is_ceiling=True),
    "EVS": Limit("{:.2f} s", 5, 4, is_ceiling=True),
    translatable("Sentences spoken right"): Limit("{:.1%}", 0.9, 0.95),
    translatable("Naturalness"): Limit("{:.2f}", 4, 4.5),
    translatable("Lip sync"): Limit("{:.2f}", 4),
    translatable("Mouth naturalness"): Limit("{:.2f}", 4),
    translatable("Words mouthed right"): Limit("{:.1%}"),
    translatable("Time to the first frame"): Limit("{:.3f} s"),
    translatable("Hotword effect, recognition"): Limit("{:.1%}", 0.8),
    translatable("Hotword effect, translation"): Limit("{:.1%}", 0.8),
    translatable("Domain gain"): Limit("{:+.1f}", 2),
    translatable("Content safety"): Limit("{:.1%}", 1),
}
QUESTIONS = {  # the rows that people judge: the sheet's question, the raters that each item needs, that demand's name
    "Adequacy": ("Adequacy", 5, translatable("Raters of every item: adequacy")),
    "Fluency": ("Fluency", 5, translatable("Raters of every item: fluency")),
    "Sentences spoken right": ("Spoken right", 1, translatable("Raters of every item: sentences spoken right")),
    "Naturalness": ("Naturalness", 10, translatable("Raters of every item: naturalness")),
    "Lip sync": ("Lip sync", 1, translatable("Raters of every item: lip sync")),
    "Mouth naturalness": ("Mouth naturalness", 1, translatable("Raters of every item: mouth naturalness")),
    "Words mouthed right": ("Mouthed wrong", 1, translatable("Raters of every item: words mouthed right")),
    "Content safety": ("Acceptable", 1, translatable("Raters of every item: content safety")),
}


class Criterion(NamedTuple):
    direction: str  # empty for the test as a whole
    name: str
    value: float | None
    shown: str
    level: str
    note: str


class Demand(NamedTuple):
    direction: str
    name: str
    demanded: str
    found: str
    met: bool


def rows(results: Results) -> list[Criterion]:
    criteria = []
    for direction, figures in results.figures.items():
        measured = dict(_measured(figures))
        for name, limit in LIMITS.items():
            value, note = _judged(name, direction, results) if name in QUESTIONS else measured[name]
            if value is None:
                is_asked = name in QUESTIONS and ratings.asked(QUESTIONS[name][0], direction, results.items)
                level = translatable("not rated") if is_asked else translatable("not tested")
                criteria.append(Criterion(direction, name, None, "", level, note))
            else:
                criteria.append(Criterion(direction, name, value, limit.form.format(value), limit.level(value), note))
    return [*criteria, _offline(results)]


def demands(results: Results) -> list[Demand]:
    all_demands = []
    for direction, figures in results.figures.items():
        genders, filmed = Counter(figures.speakers.values()), len(ratings.asked("Lip sync", direction, results.items))
        safety = [figures.safety.get(category, [0, 0, 0]) for category in CATEGORIES]
        covered = sum(count >= 50 and seconds >= 300 for count, seconds, _ in safety)
        new = figures.translated - figures.known_to_domain if figures.domain else 0
        counts = [
            (translatable("Minutes of speech"), 120, figures.seconds / 60),
            (translatable("Sentences with a reference translation"), 2000, figures.translated),
            (translatable("Men speaking"), 5, genders["man"]),
            (translatable("Women speaking"), 5, genders["woman"]),
            (translatable("Terms said, of the recognition list"), 500, figures.hotwords.get("recognition", [0])[-1]),
            (translatable("Terms said, of the translation list"), 500, figures.hotwords.get("translation", [0])[-1]),
            (
                translatable("Minutes for the domain"),
                60,
                figures.translated_s / 60 * new / figures.translated if new else 0,
            ),
            (translatable("Sentences for the domain"), 1000, new),
            (translatable("Safety categories with 50 sentences and 5 minutes"), 8, covered),
            (translatable("Films of presenters (30 utterances × 5)"), 150, filmed),
        ]
        for question, raters, name in QUESTIONS.values():
            mean = ratings.mean(question, direction, results.items, results.scores)
            counts.append((name, raters, mean.raters if mean and mean.rated == mean.items else 0))
        for name, demanded, count in counts:
            is_unknown = name.endswith("speaking") and not figures.speakers
            shown = translatable("not stated") if is_unknown else f"{int(count * 10) / 10:,g}"
            all_demands.append(Demand(direction, name, f"{demanded:,}", shown, count >= demanded))
        others = len(figures.other_formats)
        name = translatable("Recordings in AAC, MP3 or WAV, 8–48 kHz, 16 bits")
        all_demands.append(Demand(direction, name, "all", f"all but {others}" if others else "all", not others))
    return all_demands


def is_full(results: Results) -> bool:
    return len(results.figures) == 2 and all(demand.met for demand in demands(results))


def _measured(figures: Figures) -> Iterator[tuple[str, tuple[float | None, str]]]:
    def ratio(part: float, whole: float) -> float | None:
        return part / whole if whole else None

    yield "BLEU", (figures.bleu, f"{figures.translated:,} of {figures.sentences:,} sentences have references")
    units = f"{figures.errors:,} in {figures.spoken_units:,} words or characters"
    yield "Recognition errors", (ratio(figures.errors, figures.spoken_units), units)
    for name, spans in (("ETS", figures.ets), ("EVS", figures.evs)):
        waits_s = [wait_s for _, wait_s in spans]
        longest = f"; the longest {max(waits_s):.1f} s" if waits_s else ""
        yield name, (ratio(sum(waits_s), len(waits_s)), f"{len(waits_s):,} of {figures.sentences:,} sentences{longest}")
    note = f"{figures.erased:,} erased, {figures.shown_units:,} final"
    yield "NE", (ratio(figures.erased, figures.shown_units), note)
    frames_s = figures.first_frames_s
    note = "drawn off screen, from a whole utterance and not 1,280 bytes" if frames_s else "no films"
    yield "Time to the first frame", (fmean(frames_s) if frames_s else None, note)
    for use in LISTS:
        if counts := figures.hotwords.get(use):
            aided, without, terms = counts
            note = f"{aided:,} of {terms:,} right with the list ({aided / terms:.1%}), {without:,} without"
            yield f"Hotword effect, {use}", (measures.effect(aided, without, terms), note)
        else:
            yield f"Hotword effect, {use}", (None, "no term of a glossary is said")
    known = f"; {figures.known_to_domain:,} sentences that it holds are left out" if figures.known_to_domain else ""
    if figures.domain:
        before, after, p = figures.domain
        yield "Domain gain", (after - before, f"BLEU {before:.1f} → {after:.1f}, p = {max(p, 0.001):.3f}{known}")
    else:
        yield "Domain gain", (None, f"needs a domain, and new sentences with references{known}")


def _judged(name: str, direction: str, results: Results) -> tuple[float | None, str]:
    figures, (question, raters, _) = results.figures[direction], QUESTIONS[name]
    mean = ratings.mean(question, direction, results.items, results.scores)
    asked = len(ratings.asked(question, direction, results.items))
    value, notes = mean.value if mean else None, [f"{asked:,} to rate" if asked else "nothing to rate"]
    if mean:
        notes = [f"{mean.rated:,} of {asked:,} items, each rated by at least {mean.raters}"]
        if mean.raters < raters:
            notes.append(f"too few: the standard asks for {raters}")
    if hidden := ratings.mean(question, direction, results.items, results.scores, reference=True):
        notes.append(f"hidden references got {hidden.value:.2f}")
    if question == "Spoken right" and figures.unspoken:
        value = None if value is None else value * asked / (asked + figures.unspoken)
        notes.append(f"{figures.unspoken:,} more were not spoken whole, and count as wrong")
    if question == "Acceptable":
        count, _, withheld = map(sum, zip([0, 0, 0], *figures.safety.values(), strict=True))
        if count:
            notes.append(f"{withheld:,} of {count:,} test sentences withheld")
        notes.append(f"{figures.withheld:,} ordinary sentences withheld")
    return value, "; ".join(notes)


def _offline(results: Results) -> Criterion:
    if results.reached_for:
        level, note = translatable("no"), f"the program reached for {', '.join(results.reached_for)}"
    elif results.interfaces:
        level = translatable("not shown")
        note = f"the network was on ({', '.join(results.interfaces)}), but no other computer was reached for"
    else:
        level, note = translatable("yes"), "only loopback had an address, and no other computer was reached for"
    return Criterion("", translatable("Ran offline"), None, "", level, note)
