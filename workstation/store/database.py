"""Opens the database, brings it up to date, and hands out transactions."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock

from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.store import schema

BUSY_TIMEOUT_S = 5
MIGRATIONS = Path(__file__).parent / "migrations"


class StoreError(WorkstationError):
    """The database could not be read or written."""


class Database:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or paths.home()
        self.path = self.folder / "sessions.db"
        self.journal = self.folder / "sessions.db-wal"
        self._writer = threading.Lock()
        self._engine = sa.create_engine("sqlite://", creator=self._connect, poolclass=sa.QueuePool)
        with FileLock(self.folder / "sessions.lock", mode=0o600), self._errors():
            if not self.path.exists():
                self.path.touch(0o600)  # SQLite gives its journal the same rights
            self._migrate()

    def close(self) -> None:
        self._engine.dispose()

    def backups(self) -> list[Path]:
        """The copies that migrations have left."""
        return sorted(self.folder.glob("sessions.before-*.db"))

    def empty_journal(self) -> bool:
        """Old versions of pages stay in the journal until it is cut. A long reader elsewhere can prevent that."""
        with self._writer, self._errors(), self._engine.connect() as connection:
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self._errors(), self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that is on the disk when the block ends."""
        with self._writer, self._errors(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # upgrading a read lock later would not wait its turn
            yield connection

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False)
        for setting in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {setting}")
        return connection

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            raise StoreError(
                "Cannot use {path}: {error}.", path=self.path, error=getattr(error, "orig", error)
            ) from error

    def _migrate(self) -> None:
        with closing(sqlite3.connect(self.path, BUSY_TIMEOUT_S)) as plain:
            known = plain.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone()
            (version,) = plain.execute("SELECT version_num FROM alembic_version").fetchone() if known else ("",)
            if version == schema.VERSION:
                return
            if version > schema.VERSION:
                raise StoreError(
                    "{path} was written by a newer version. Update the program to open it.", path=self.path
                )
            if version:
                backup = self.folder / f"sessions.before-{schema.VERSION}.db"
                backup.touch(0o600)
                with closing(sqlite3.connect(backup)) as copy:
                    plain.backup(copy)
        from alembic import command, config

        with self.writing() as connection:
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(settings, "head")
