"""Reading an SQLite file where nothing can be written, as on a full or read-only disk."""

import sqlite3
import sys
from pathlib import Path

SESSIONS_FILE = "sessions.db"
_NO_LOCKS = "win32-none" if sys.platform == "win32" else "unix-none"


def journal_of(path: Path) -> Path:
    return path.with_name(path.name + "-wal")


def read_only(path: Path) -> sqlite3.Connection:
    """SQLite's usual way to read needs a file of shared memory. Without room for that, this reads unlocked."""
    address = path.absolute().as_uri()
    if not journal_of(path).exists():  # so no program has it open
        return sqlite3.connect(f"{address}?immutable=1", uri=True)
    connection = sqlite3.connect(f"{address}?mode=ro", uri=True)
    try:
        connection.execute("PRAGMA schema_version")
    except sqlite3.DatabaseError:
        connection.close()
        connection = sqlite3.connect(f"{address}?mode=ro&vfs={_NO_LOCKS}", uri=True)
        connection.execute("PRAGMA locking_mode=EXCLUSIVE")  # keeps the journal's index in private memory
    return connection
