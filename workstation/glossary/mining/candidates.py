"""Terms and names worth preparing, mined from the speakers' documents.

A phrase ranks by how often it is used and how rare its words are in general text. Uses inside a longer candidate count
for that one alone.
"""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from workstation.glossary import cells, english_phrases
from workstation.glossary.entry import LANGUAGES, Entry
from workstation.glossary.mining import chinese_phrases, documents
from workstation.glossary.phrases import Phrase
from workstation.glossary.table import Progress, quietly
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
    """The best first, without those that are `known`."""
    texts: list[str] = []
    for path in paths:
        texts.append(documents.text(path, progress))
        documents.check_length(sum(map(len, texts)))
    return ranked("\n".join(texts), known, limit, progress)


def ranked(text: str, known: Iterable[Entry] = (), limit: int = 100, progress: Progress = quietly) -> list[Candidate]:
    text = re.sub(r"https?://\S+|\S+@\S+|www\.\S+", " ", unicodedata.normalize("NFKC", text))
    sentences = list(filter(None, map(cells.line, re.split(r"[\n\r\t。]|(?<=[a-z)][.?!])\s+(?=[A-Z])", text))))
    uses: dict[str, list[tuple[int, Phrase]]] = defaultdict(list)
    small = frozenset(re.findall(r"\b[a-z][a-z-]*", text))
    for at, sentence in enumerate(sentences):
        for phrase in (*chinese_phrases.find(sentence), *english_phrases.find(sentence, small)):
            uses[phrase.key].append((at, phrase))
        progress(at, len(sentences))
    glosses, short_forms = dict(_glosses(text, uses)), english_phrases.abbreviations(text)
    taken = {english_phrases.key(t) for e in known for t in (e.zh, e.en, *e.zh_aliases, *e.en_aliases)}
    taken |= {english_phrases.key(t) for term, gloss in glosses.items() for t in gloss}
    taken |= {english_phrases.key(short) for key, short in short_forms.items() if key in uses}
    found: list[Candidate] = []
    for key in _best_first(uses, glosses.keys() | short_forms.keys()):
        if key not in taken and len(found) < limit:
            at, phrase = uses[key][0]
            term = Counter(use.text for _, use in uses[key]).most_common(1)[0][0]
            context = sentences[at][max(0, phrase.start - 60) : phrase.end + 60]
            draft, *aliases = glosses.get(key) or ("", *filter(None, [short_forms.get(key)]))
            language = "zh" if cells.has_han(term) else "en"
            draft = term if phrase.kind == "abbreviation" else draft
            source: Literal["", "document"] = "document" if draft else ""
            found.append(Candidate(language, term, phrase.kind, len(uses[key]), context, tuple(aliases), draft, source))
    return found


def drafted(
    found: Sequence[Candidate], translate: Callable[[list[str], Direction], list[str]], progress: Progress = quietly
) -> list[Candidate]:
    """With a translation by machine where the documents gave none."""
    result = list(found)
    for code in LANGUAGES:
        places = [at for at, candidate in enumerate(found) if candidate.language == code and not candidate.draft]
        for start in range(0, len(places), BATCH):
            batch = places[start : start + BATCH]
            drafts = translate([found[at].term for at in batch], Direction(code, languages.other(code)))
            for at, draft in zip(batch, drafts, strict=True):
                result[at] = found[at]._replace(draft=_as_a_term(draft, found[at]), drafted_by="machine")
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
        free = [(at, p) for at, p in uses[key] if not any(o.start <= p.start and p.end <= o.end for o in covered[at])]
        if len(free) >= (1 if key in explained else phrase.needs):
            scores[key] = phrase.rarity * math.log2(1 + len(free)) * (2 if key in explained else 1)
            for at, use in free:
                covered[at].append(use)
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _glosses(text: str, uses: dict[str, list[tuple[int, Phrase]]]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Translations that the author gave, as in 量化宽松（quantitative easing, QE）."""
    for before, *english in _GLOSS.findall(text):
        before = languages.in_script(before, "zh", "simplified")
        if key := next((before[at:] for at in range(len(before)) if before[at:] in uses), ""):
            yield key, tuple(filter(None, map(str.strip, english)))
