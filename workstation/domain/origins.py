"""Ties a domain's sentences to the sessions that they came from, so that one struck later is not served."""

import sqlite3
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing

from workstation.base import paths, sqlite
from workstation.base.errors import WorkstationError
from workstation.text import languages

Pair = tuple[str, str]  # Chinese, English
DISTINCTIVE_BYTES = 18  # six Chinese characters, or three or four English words
_MARKS = " ,.?!;:，。？！；：、"
# Domains are loaded where no library is open, so this one query reads the sessions' file directly.
_STRUCK = """
SELECT sessions.id, started_at, direction, coalesce(human_source, machine_source), machine_source,
    coalesce(human_target, machine_target)
FROM segments JOIN sessions ON sessions.id = session_id WHERE state = 'deleted'
"""


def clause(language: str, source: str, target: str) -> Pair:
    """A segment's words as they would stand inside one of a domain's pairs."""
    zh, en = (source, target) if language == "zh" else (target, source)
    return languages.in_script(zh, "zh", "simplified").strip(_MARKS), en.strip(_MARKS)


def quotes(pairs: Sequence[Pair], clauses: Iterable[Pair]) -> bool:
    """Whether the pairs hold both sides of a clause that is too long to be there by chance."""
    text = "\n".join(side for pair in pairs for side in pair)
    return any(all(_is_distinctive(side) and side in text for side in words) for words in clauses)


def struck_rows() -> list[tuple[int, str, str, str, str, str]]:
    path = paths.home() / sqlite.SESSIONS_FILE
    if not path.exists() or not path.stat().st_size:
        return []
    with closing(sqlite.read_only(path)) as connection:
        return connection.execute(_STRUCK).fetchall()


def struck(pairs: Sequence[Pair], sessions: Collection[int | str]) -> set[Pair]:
    """The pairs that hold words struck from one of `sessions`, or that are a long sentence struck from any other."""
    try:
        rows = struck_rows()
    except sqlite3.Error as error:
        if not sessions:
            return set()
        raise WorkstationError(
            "This domain was built from sessions, and their database cannot be read ({cause}).", cause=error
        ) from error
    own, others = set[Pair](), set[Pair]()
    for session_id, started_at, direction, source, machine_source, target in rows:
        found = own if session_id in sessions or started_at in sessions else others
        found |= {clause(direction.partition("-")[0], said, target) for said in (source, machine_source)}
    others = {words for words in others if all(map(_is_distinctive, words))}
    return {
        pair
        for pair in (pairs if rows else ())
        if (pair[0].strip(_MARKS), pair[1].strip(_MARKS)) in others or any(_holds(pair, words) for words in own)
    }


def _holds(pair: Pair, words: Pair) -> bool:
    """One long side is enough, since the other may have been edited after the domain was built."""
    found = [side for side, whole in zip(words, pair, strict=True) if side and side in whole]
    return len(found) == 2 or any(_is_distinctive(side) or side in (p.strip(_MARKS) for p in pair) for side in found)


def _is_distinctive(text: str) -> bool:
    return len(text.encode()) >= DISTINCTIVE_BYTES
