"""The database's errors, and how a damaged file is told from a sound one."""

import sqlite3
from contextlib import closing
from pathlib import Path

from workstation.base import sqlite
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr

PAGE_BYTES = 4096
DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class StoreError(WorkstationError):
    """The database could not be read or written."""


class UnwritableError(StoreError):
    """Its disk is full or read-only."""


class DamagedError(StoreError):
    """The database must be restored from a backup."""


def error_code(error: BaseException | None) -> int:
    """SQLite's primary result code, also from inside an error of SQLAlchemy's. 0 for other errors."""
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF


def wrong_size(path: Path) -> str:
    """Ask this before SQLite opens the file: it takes an empty one for a new database, and drops its journal."""
    size = path.stat().st_size
    if not size:
        return tr("it is empty")
    return tr("it is cut short") if size % PAGE_BYTES else ""


def version(connection: sqlite3.Connection) -> str:
    """Of the schema. Empty if this is no database of ours."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
        return ""
    return (connection.execute("SELECT version_num FROM alembic_version").fetchone() or [""])[0]


def find(path: Path) -> str:
    """What is wrong with a database or a backup; empty if nothing. Reads all of it."""
    if cause := wrong_size(path):
        return cause
    try:
        with closing(sqlite.read_only(path)) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                return verdict.splitlines()[-1]
            return "" if version(connection) else tr("its tables are missing")
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        return str(error)
