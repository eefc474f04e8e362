"""Opens the database, brings it up to date, and hands out transactions."""

import logging
import sqlite3
import threading
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock

from workstation.base import paths, sqlite
from workstation.base.errors import WorkstationError
from workstation.store import backups, damage, schema
from workstation.store.damage import DamagedError
from workstation.store.damage import StoreError as StoreError

BUSY_TIMEOUT_S = 5
QUICK_BACKUP_BYTES = 4_000_000  # a database up to this size is copied and checked unnoticed
MIGRATIONS = Path(__file__).parent / "migrations"
_UNWRITABLE_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


class Database:
    """On a full or read-only disk it reads from a snapshot in memory, until a write finds the disk usable again."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or paths.home()
        self.path = self.folder / sqlite.SESSIONS_FILE
        self.journal = sqlite.journal_of(self.path)
        self.backups = backups.Backups(self.folder)
        self.was_upgraded = self._has_changed = False
        self._writer = threading.Lock()
        self._engine = sa.create_engine("sqlite://", creator=self._connect, poolclass=sa.QueuePool)
        self._snapshot: sa.Engine | None = None
        with self._errors():
            try:
                self._open()
            except (sa.exc.DBAPIError, sqlite3.Error, OSError) as error:
                is_unwritable = isinstance(error, OSError) or damage.error_code(error) in _UNWRITABLE_CODES
                if not (is_unwritable and self.path.exists()):
                    raise
                self._take_snapshot()

    def close(self) -> None:
        if self._has_changed:
            self.back_up(may_be_slow=False)
        self._engine.dispose()

    def back_up(self, may_be_slow: bool = True) -> None:
        """A small database is copied every time, and a large one when a backup is due. Failing is no error."""
        with suppress(WorkstationError, OSError), self._errors():
            if self.path.stat().st_size <= QUICK_BACKUP_BYTES or (may_be_slow and self.backups.is_due()):
                self._has_changed = False
                with closing(self._connect()) as source:
                    self.backups.make(source)
            self.backups.keep_reserve()

    def empty_journal(self) -> bool:
        """Old versions of pages stay in the journal until it is cut. A long reader elsewhere can prevent that."""
        if not self.journal.exists():
            return True
        with self._writer, self._errors(), self._engine.connect() as connection:
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self._errors(), (self._snapshot or self._engine).connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that is on the disk when the block ends."""
        with self._writer, self._errors():
            if self._snapshot:
                self._open()
                self._snapshot = None
            with self._engine.begin() as connection:
                connection.exec_driver_sql("BEGIN IMMEDIATE")  # upgrading a read lock later would not wait its turn
                yield connection
            self._has_changed = True

    @contextmanager
    def writing_in_place(self) -> Iterator[sa.Connection]:
        """The last resort on a full disk: it needs no room and no upgrade, but would not survive a crash."""
        self._engine.dispose()
        engine = sa.create_engine("sqlite://", creator=lambda: sqlite3.connect(self.path), poolclass=sa.NullPool)
        with self._writer, self._errors():
            with engine.begin() as connection:
                for setting in ("locking_mode=EXCLUSIVE", "journal_mode=MEMORY", "foreign_keys=ON", "secure_delete=ON"):
                    connection.exec_driver_sql(f"PRAGMA {setting}")
                yield connection
            self._take_snapshot()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False)
        for setting in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            connection.execute(f"PRAGMA {setting}")
        return connection

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DBAPIError, sqlite3.Error, OSError) as error:
            cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
            if damage.error_code(error) in damage.DAMAGE_CODES:
                raise self._damaged(cause) from error
            if isinstance(error, OSError) or damage.error_code(error) in _UNWRITABLE_CODES:
                raise damage.UnwritableError(
                    "Cannot use {path}: {error}. Its disk may be full or read-only.",
                    path=self.path,
                    error=cause,
                ) from error
            raise StoreError("Cannot use {path}: {error}.", path=self.path, error=cause) from error

    def _damaged(self, cause: object) -> DamagedError:
        self.backups.suspect()
        return DamagedError(
            "{path} is damaged ({cause}). The window offers to restore a backup when it next starts.",
            path=self.path,
            cause=cause,
        )

    def _open(self) -> None:
        with FileLock(self.folder / "sessions.lock", mode=0o600):
            if not self.path.exists():
                self._create()
            self._check_size()
            with closing(sqlite3.connect(self.path, BUSY_TIMEOUT_S)) as plain:
                if is_old := self._is_old(plain):
                    with paths.drafting(self.folder / f"sessions.before-{schema.VERSION}.db") as draft:
                        backups.copy(plain, draft)
            if is_old:
                _migrate(self._engine)
                self.was_upgraded = True
            self._engine.connect().close()  # fails here, not at the first read, if there is no room for the journal

    def _create(self) -> None:
        """Whole or not at all, so that an empty file always means damage. SQLite gives its journal the same rights."""
        if self.backups.all() and not self.backups.set_aside():
            logging.warning("The database was missing, so a new one is begun. `sessions backups` lists its backups.")
        self.backups.put_aside()  # a journal that outlived its database
        with paths.drafting(self.path) as draft:
            _migrate(sa.create_engine("sqlite://", creator=lambda: sqlite3.connect(draft), poolclass=sa.NullPool))

    def _take_snapshot(self) -> None:
        def connect() -> sqlite3.Connection:
            return sqlite3.connect(address, isolation_level=None, check_same_thread=False, uri=True)

        self._check_size()
        address = f"file:{uuid.uuid4().hex}?mode=memory&cache=shared"
        snapshot = sa.create_engine("sqlite://", creator=connect, poolclass=sa.QueuePool)
        snapshot.connect().close()  # it stays in the pool, and keeps the memory
        with closing(sqlite.read_only(self.path)) as source, closing(connect()) as memory:
            is_old = self._is_old(source)
            source.backup(memory)
        if is_old:
            _migrate(snapshot)
        self._snapshot = snapshot

    def _check_size(self) -> None:
        if cause := damage.wrong_size(self.path):
            raise self._damaged(cause)

    def _is_old(self, connection: sqlite3.Connection) -> bool:
        if not (version := damage.version(connection)):
            raise self._damaged(damage.find(self.path))
        if version > schema.VERSION:
            raise StoreError("{path} was written by a newer version. Update the program to open it.", path=self.path)
        return version < schema.VERSION


def _migrate(engine: sa.Engine) -> None:
    from alembic import command, config

    with engine.begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(settings, "head")
