"""What a domain is built from: tables and TMX files, corrected sessions, and glossaries."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from workstation.base.errors import WorkstationError
from workstation.base.messages import translatable
from workstation.domain.store import Pair, oriented
from workstation.glossary.entry import LANGUAGES, Entry
from workstation.glossary.files.bitext import read_pairs
from workstation.store.glossaries import Glossaries
from workstation.store.library import Library
from workstation.text import languages
from workstation.transcript.segments import Segment, sentences

MAX_PAIRS = 100_000
LONGEST_PAIR = 2_000  # characters
LONGEST_SENTENCE_S = 30


@dataclass(frozen=True)
class DomainMaterial:
    pairs: list[Pair]
    glossary: list[Entry] = field(default_factory=list)
    sessions: list[int | str] = field(default_factory=list)  # their keys
    left_out: int = 0  # pairs that were garbled, untranslated or too long


def gather(
    files: Sequence[Path],
    library: Library | None = None,
    sessions: Sequence[int] = (),
    glossaries: Sequence[str] = (),
    speaker: str = "",
) -> DomainMaterial:
    """Sessions and glossaries come from `library`. With a `speaker`, sessions give only that person's sentences."""
    given = [pair for path in files for pair in read_pairs(path)]
    entries, keys = [], list[int | str]()
    if library:
        for session in sessions:
            if not (pairs := list(corrected(library, session, speaker))):
                message = translatable("Session {session} has no sentence that a person corrected or reviewed.")
                if speaker:
                    message = translatable(
                        "Session {session} has no sentence by {name} that a person corrected or reviewed."
                    )
                raise WorkstationError(message, session=session, name=speaker)
            given += pairs
            keys.append(library.session(session).key)
        entries = [entry for name in glossaries for entry in Glossaries(library.database).entries(name)]
    if len(given) > MAX_PAIRS:
        raise WorkstationError(
            "That is {count:,} sentence pairs, and a domain holds at most {limit:,}.",
            count=len(given),
            limit=MAX_PAIRS,
        )
    usable = [(languages.in_script(zh, "zh", "simplified"), en) for zh, en in given if _is_usable(zh, en)]
    if not usable and not entries:
        raise WorkstationError(
            "There is nothing to build from. Give a file of sentence pairs, a session or a glossary."
        )
    return DomainMaterial(list(dict.fromkeys(usable[::-1]))[::-1], entries, keys, len(given) - len(usable))


def corrected(library: Library, session_id: int, speaker: str = "") -> Iterator[Pair]:
    """Sentences with an edited translation; in a reviewed session, all of them. Never a deleted one."""
    reviewed = library.session(session_id).reviewed
    for clauses in sentences(library.segments(session_id), LONGEST_SENTENCE_S):
        if sorted(clauses[0].direction) != sorted(LANGUAGES) or speaker not in ("", clauses[0].speaker):
            continue
        approved = [c for c in clauses if not c.deleted and c.source and c.target and (c.target_edited or reviewed)]
        if len(approved) == len(clauses):
            yield _pair(clauses)
        else:
            yield from (_pair([clause]) for clause in approved)


def _pair(clauses: Sequence[Segment]) -> Pair:
    source, target = clauses[0].direction
    said = languages.join([clause.source for clause in clauses], source)
    return oriented((said, languages.join([clause.target for clause in clauses], target)), source)


def _is_usable(zh: str, en: str) -> bool:
    both = zh + en
    return not zh.isascii() and zh != en and len(both) <= LONGEST_PAIR and "\ufffd" not in both
