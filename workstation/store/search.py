"""The full-text index. Each Chinese character is a token of its own, so words of any length match as phrases."""

import re
import unicodedata
from collections.abc import Sequence

import sqlalchemy as sa

from workstation.text import languages
from workstation.text.languages import HAN

_HAN = re.compile(f"[{HAN}]")


def index(connection: sa.Connection, entries: Sequence[tuple[int, *tuple[str, ...]]]) -> None:
    """Each entry is a segment's row id, its source and its translation."""
    rows = [(row_id, *map(_tokens, texts)) for row_id, *texts in entries]
    connection.exec_driver_sql("INSERT OR REPLACE INTO search (rowid, source, target) VALUES (?, ?, ?)", rows)


def forget(connection: sa.Connection, session_id: int) -> None:
    ids = "SELECT id FROM segments WHERE session_id = ?"
    connection.exec_driver_sql(f"DELETE FROM search WHERE rowid IN ({ids})", (session_id,))


def merge_pages(connection: sa.Connection) -> None:
    """A forgotten word stays in the index's old pages until they are merged."""
    connection.exec_driver_sql("INSERT INTO search (search) VALUES ('optimize')")


def matching(connection: sa.Connection, query: str, limit: int) -> list[int]:
    """The newest segments that hold every word of `query`, which is plain text. The last may be unfinished."""
    phrases = [" ".join(re.findall(r"[^\W_]+", _tokens(word))) for word in query.split()]
    if not any(phrases):
        return []
    unfinished = "*" if re.search("[A-Za-z]{2}$", phrases[-1]) else ""
    expression = " ".join(f'"{phrase}"' for phrase in phrases if phrase) + unfinished
    found = "SELECT rowid FROM search WHERE search MATCH ? ORDER BY rowid DESC LIMIT ?"
    return list(connection.exec_driver_sql(found, (expression, limit)).scalars())


def _tokens(text: str) -> str:
    if text.isascii():
        return text
    return _HAN.sub(r" \g<0> ", languages.in_script(unicodedata.normalize("NFKC", text), "zh", "simplified"))
