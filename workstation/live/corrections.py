"""Correct once: remembers a person's translations for the session, and works out the term that they corrected."""

import re

from rapidfuzz import fuzz

from workstation.base.errors import WorkstationError
from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms
from workstation.text import languages, wording
from workstation.transcript.segments import Segment, Side
from workstation.transcript.transcript import Change, Transcript
from workstation.translation.protocol import LiveTranslator

LONGEST_TERM = 4  # words
LONGEST_GAP = 2  # characters between two changes that count as one term's
MIN_SIMILARITY = 60  # out of 100: how like the replaced words the translation of a source term must be
_Key = tuple[str, str]  # a sentence's earlier clauses, and the clause


class Corrections:
    """The translations that a person wrote, to be used again when the same words are said again."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        self._keys: dict[int, _Key] = {}
        self._targets: dict[_Key, str] = {}
        transcript.follow(self._follow, replay=True)

    def __bool__(self) -> bool:
        return bool(self._targets)

    def translation(self, segment: Segment, source: str) -> str | None:
        """The translation that a person gave these words before, at the same place in the same sentence."""
        return self._targets.get(self._key(segment, source)) if self._targets else None

    def has_edge_after(self, segment: Segment, source: str) -> bool:
        """Whether a corrected clause began or ended just where these words end."""
        said = "".join(self._key(segment, source))
        return any(said in (before, before + clause) for before, clause in self._targets.copy())

    def may_follow(self, segment: Segment) -> bool:
        """Whether the words so far are the start of a sentence that was corrected."""
        said = "".join(self._key(segment, segment.source)) if self._targets else ""
        return any((before + clause).startswith(said) for before, clause in self._targets.copy())

    def _follow(self, change: Change) -> None:
        new = change.new
        if key := self._keys.pop(new.id, None):
            self._targets.pop(key, None)
        if new.is_kept and new.target_edited and new.target and not (new.wants_offer or new.offered_target):
            self._keys[new.id] = self._key(new, new.source)
            self._targets[self._keys[new.id]] = new.target

    def _key(self, segment: Segment, source: str) -> _Key:
        code = segment.direction.source
        before = "".join(clause.source for clause in self._transcript.sentence_before(segment, 9))
        return _bare(before, code), _bare(source, code)


def _bare(text: str, code: str) -> str:
    """Without case, script, spaces and the marks that change no meaning."""
    return re.sub(r"[\s，。、；：！!;\"“”]|[.,:](?!\d)", "", languages.in_script(text, code, "simplified").lower())


def corrected_term(segment: Segment, translator: LiveTranslator, terms: Terms) -> Entry:
    """The glossary entry that would have prevented a correction. A term that cannot be worked out is left empty."""
    heard, said = _changed(segment, "source") if segment.source_edited else ("", "")
    wrong, right = _changed(segment, "target") if segment.target_edited else ("", "")
    if not (said or right):
        raise WorkstationError("Correct a word first. Its correction then becomes a glossary entry.")
    source, target = segment.direction
    said = said or _source_of(wrong, right, segment, translator, terms)
    entry = next((entry for entry in terms.entries if said and entry.term(source).lower() == said.lower()), Entry())
    texts = {source: said, target: right or entry.term(target)}
    sounds_like = (*entry.sounds_like, heard) if heard else entry.sounds_like
    return entry._replace(zh=texts.get("zh", ""), en=texts.get("en", ""), sounds_like=sounds_like)


def _changed(segment: Segment, side: Side) -> tuple[str, str]:
    """The largest change, widened to whole words: as the machine had it, and as the person has."""
    old, new = segment.machine_source if side == "source" else segment.machine_target, segment.text(side)
    runs: list[wording.Change] = []
    for change in wording.changes(old, new):
        if runs and change.new_start - runs[-1].new_end <= LONGEST_GAP:
            runs[-1] = runs[-1]._replace(end=change.end, new_end=change.new_end)
        else:
            runs.append(change)
    if not runs:
        return "", ""
    run = max(runs, key=lambda run: len(languages.letters(new[run.new_start : run.new_end], "")))
    code = segment.language(side)
    touched = [span for span in wording.words(new, code) if span[0] < run.new_end and run.new_start < span[1]]
    if not touched:
        return "", ""
    start, end = touched[0][0], touched[-1][1]
    before = old[max(0, run.start - max(0, run.new_start - start)) : run.end + max(0, end - run.new_end)]
    return before.strip(" ,.;:?!，。；：？！、"), new[start:end]


def _source_of(wrong: str, right: str, segment: Segment, translator: LiveTranslator, terms: Terms) -> str:
    """The source words that, translated alone, come out most like the words that were replaced."""
    text, (source, target) = segment.source, segment.direction
    for match in translator.terms_in_force(terms).find(text, segment.direction, "translation"):
        if match.rendering.lower() == wrong.lower():
            return match.entry.term(source) or text[match.start : match.end]
    words = wording.words(text, source)
    spans = [text[first[0] : last[1]] for at, first in enumerate(words) for last in words[at : at + LONGEST_TERM]]
    spans = [span for span in dict.fromkeys(spans) if len(span) > 1 and not re.search("[,;，；、]", span)]
    wanted = [languages.letters(version, target) for version in (wrong, right) if version]
    scores = {
        span: max(fuzz.ratio(languages.letters(option, target), w) for option in options for w in wanted)
        - len(wording.words(span, source))
        for span, options in zip(spans, translator.renderings(spans, terms), strict=True)
    }
    best = max(scores, key=scores.__getitem__, default="")
    return best if best and scores[best] >= MIN_SIMILARITY - LONGEST_TERM else ""
