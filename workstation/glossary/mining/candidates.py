"""Ranks the terms and names in the speakers' documents.

A phrase scores by how often it is used and how rare its words are in general text. A use inside a longer candidate
counts only for the longer one.
"""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from workstation.base.progress import Progress, quietly
from workstation.glossary import cells
from workstation.glossary.entry import LANGUAGES, Entry
from workstation.glossary.mining import chinese_phrases, documents, english_phrases
from workstation.glossary.mining.phrases import Phrase
from workstation.text import languages
from workstation.text.languages import HAN, Direction

BATCH = 16
_GLOSS = re.compile(
    rf"([{HAN}]{{2,24}})[”」》]?\s*[(（]\s*([A-Za-z][A-Za-z\d .'&-]{{1,60}})(?:[,，;；]\s*([A-Z]\w{{1,9}}))?[)）]"
)


class Candidate(NamedTuple):
    language: str
    term: str
    kind: Literal["term", "name", "abbreviation"]
    times: int
    context: str
    aliases: tuple[str, ...] = ()
    draft: str = ""
    drafted_by: Literal["", "document", "machine"] = ""

    def entry(self) -> Entry:
        note = "Machine draft." if self.drafted_by == "machine" else ""
        if self.language == "zh":
            return Entry(self.term, self.draft, en_aliases=self.aliases, note=note)
        if self.draft == self.term:
            return Entry(en=self.term, en_aliases=self.aliases, keep=True)
        return Entry(self.draft, self.term, en_aliases=self.aliases, note=note)


def mine(
    paths: Sequence[Path], known: Iterable[Entry] = (), limit: int = 100, progress: Progress = quietly
) -> list[Candidate]:
    """The candidates in the documents, best first, without those that are `known`."""
    texts: list[str] = []
    for path in paths:
        texts.append(documents.text(path, progress))
        documents.check_length(sum(map(len, texts)))
    return ranked("\n".join(texts), known, limit, progress)


def ranked(text: str, known: Iterable[Entry] = (), limit: int = 100, progress: Progress = quietly) -> list[Candidate]:
    text = re.sub(r"https?://\S+|\S+@\S+|www\.\S+", " ", unicodedata.normalize("NFKC", text))
    sentences = list(filter(None, map(cells.line, re.split(r"[\n\r\t。]|(?<=[a-z)][.?!])\s+(?=[A-Z])", text))))
    uses: dict[str, list[tuple[int, Phrase]]] = defaultdict(list)
    lowercase = frozenset(re.findall(r"\b[a-z][a-z-]*", text))
    for i, sentence in enumerate(sentences):
        for phrase in (*chinese_phrases.find(sentence), *english_phrases.find(sentence, lowercase)):
            uses[phrase.key].append((i, phrase))
        progress(i, len(sentences))
    glosses, short_forms = dict(_glosses(text, uses)), english_phrases.abbreviations(text)
    excluded = {english_phrases.key(t) for e in known for t in (e.zh, e.en, *e.zh_aliases, *e.en_aliases)}
    excluded |= {english_phrases.key(t) for term, gloss in glosses.items() for t in gloss}
    excluded |= {english_phrases.key(short) for key, short in short_forms.items() if key in uses}
    candidates: list[Candidate] = []
    for key in _best_first(uses, glosses.keys() | short_forms.keys()):
        if key not in excluded and len(candidates) < limit:
            i, phrase = uses[key][0]
            term = Counter(use.text for _, use in uses[key]).most_common(1)[0][0]
            context = sentences[i][max(0, phrase.start - 60) : phrase.end + 60]
            draft, *aliases = glosses.get(key) or (("", short_forms[key]) if key in short_forms else ("",))
            language, times = "zh" if cells.has_han(term) else "en", len(uses[key])
            draft = term if phrase.kind == "abbreviation" else draft
            source: Literal["", "document"] = "document" if draft else ""
            candidates.append(Candidate(language, term, phrase.kind, times, context, tuple(aliases), draft, source))
    return candidates


def drafted(
    candidates: Sequence[Candidate],
    translate: Callable[[list[str], Direction], list[str]],
    progress: Progress = quietly,
) -> list[Candidate]:
    """The candidates, with a machine translation where the documents gave none."""
    result = list(candidates)
    for code in LANGUAGES:
        missing = [i for i, candidate in enumerate(candidates) if candidate.language == code and not candidate.draft]
        for start in range(0, len(missing), BATCH):
            batch = missing[start : start + BATCH]
            drafts = translate([candidates[i].term for i in batch], Direction(code, languages.other(code)))
            for i, draft in zip(batch, drafts, strict=True):
                result[i] = candidates[i]._replace(draft=_as_a_term(draft, candidates[i]), drafted_by="machine")
            progress(sum(bool(candidate.draft) for candidate in result), len(result))
    return result


def _as_a_term(sentence: str, candidate: Candidate) -> str:
    text = re.sub("^(?:The|An?) ", "", sentence.strip(" .,?!。，？！"))[: cells.LONGEST_TERM]
    return text[:1].lower() + text[1:] if candidate.kind == "term" and text[1:].islower() else text


def _best_first(uses: dict[str, list[tuple[int, Phrase]]], explained: set[str]) -> list[str]:
    covered: dict[int, list[Phrase]] = defaultdict(list)  # by sentence
    scores = {}
    for key in sorted(uses, key=lambda key: (key not in explained, -len(key))):
        phrase = uses[key][0][1]
        outside = [(i, p) for i, p in uses[key] if not any(o.start <= p.start and p.end <= o.end for o in covered[i])]
        if len(outside) >= (1 if key in explained else phrase.min_uses):
            scores[key] = phrase.rarity * math.log2(1 + len(outside)) * (2 if key in explained else 1)
            for i, use in outside:
                covered[i].append(use)
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _glosses(text: str, uses: dict[str, list[tuple[int, Phrase]]]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Translations that the author gave, as in 量化宽松（quantitative easing, QE）."""
    for before, *english in _GLOSS.findall(text):
        before = languages.in_script(before, "zh", "simplified")
        if key := next((before[i:] for i in range(len(before)) if before[i:] in uses), ""):
            yield key, tuple(filter(None, map(str.strip, english)))
