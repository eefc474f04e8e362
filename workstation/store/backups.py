"""A few recent copies of the database, and the way back from one."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from workstation.base import paths, sqlite
from workstation.base.errors import WorkstationError
from workstation.store import damage

KEPT = 4
APART_S = 30 * 60  # between backups; only the newest may be closer to the one before it
UPGRADE_KEPT_S = 30 * 24 * 3600
RESERVE_BYTES = 512 * 1024


def made_at(backup: Path) -> datetime:
    return datetime.fromtimestamp(backup.stat().st_mtime)


def copy(source: sqlite3.Connection, path: Path) -> None:
    """Write an open database as one self-contained file."""
    with closing(sqlite3.connect(path)) as target:
        source.backup(target)
        target.execute("PRAGMA journal_mode=DELETE")


class Backups:
    def __init__(self, data_folder: Path) -> None:
        self.database = data_folder / sqlite.SESSIONS_FILE
        self.suspicion = data_folder / "sessions.suspect"  # exists once damage was seen, until it is checked
        self._data, self._folder = data_folder, data_folder / "backups"
        self._reserve = data_folder / "sessions.reserve"

    def all(self) -> list[Path]:
        """The newest first, with those made before upgrades."""
        return sorted([*self._regular(), *self._before_upgrades()], key=made_at, reverse=True)

    def newest_sound(self) -> Path | None:
        return next((backup for backup in self.all() if not damage.find(backup)), None)

    def set_aside(self) -> list[Path]:
        """The folders of the databases that `restore` has replaced."""
        return sorted(self._data.glob("sessions.damaged-*"))

    def is_due(self) -> bool:
        return all(time.time() - backup.stat().st_mtime > APART_S for backup in self._regular())

    def make(self, source: sqlite3.Connection) -> None:
        """A damaged database never displaces a sound backup."""
        if shutil.disk_usage(self._data).free < 2 * self.database.stat().st_size:
            return
        with self.locked(wait_s=0):
            earlier = self._regular()
            name = f"sessions-{datetime.now():%Y%m%d-%H%M%S-%f}.db"
            with paths.drafting(paths.private_folder(self._folder) / name) as draft:
                copy(source, draft)
                if damage.find(draft):
                    self.suspect()
                    raise damage.DamagedError("{path} is damaged.", path=self.database)
            if len(earlier) > 1 and (made_at(earlier[0]) - made_at(earlier[1])).total_seconds() < APART_S:
                earlier.pop(0).unlink()
            expired = [old for old in self._before_upgrades() if time.time() - old.stat().st_mtime > UPGRADE_KEPT_S]
            for backup in earlier[KEPT - 1 :] + expired:
                backup.unlink()

    def suspect(self) -> None:
        with suppress(OSError):
            self.suspicion.touch(0o600)

    def restore(self, backup: Path | None) -> Path | None:
        """With None, start an empty library. Returns the folder in which the replaced database is kept."""
        if backup and (cause := damage.find(backup)):
            raise WorkstationError("The backup {path} is damaged too ({cause}).", path=backup, cause=cause)
        try:
            for lock in self._data.glob("locks/*"):
                with FileLock(lock, timeout=0, mode=0o600):
                    pass
        except Timeout as error:
            raise WorkstationError("A session is live. Try again when it ends.") from error
        with FileLock(self._data / "sessions.lock", mode=0o600):
            if not backup:
                return self.put_aside()
            with paths.drafting(self.database) as draft:
                shutil.copyfile(backup, draft)
                return self.put_aside()

    def put_aside(self) -> Path | None:
        """Move the database and its journal into a folder of their own, and return that."""
        self.suspicion.unlink(missing_ok=True)
        files = list(self._data.glob(f"{sqlite.SESSIONS_FILE}*"))  # with its journal
        if not files:
            return None
        aside = paths.private_folder(self._data / f"sessions.damaged-{datetime.now():%Y%m%d-%H%M%S-%f}")
        for file in files:
            file.rename(aside / file.name)
        return aside

    def keep_reserve(self) -> None:
        """Deleting needs a little room before it makes any, so this much is kept for a full disk."""
        if not self._reserve.exists() and shutil.disk_usage(self._data).free > 2 * RESERVE_BYTES:
            paths.write_atomically(self._reserve, bytes(RESERVE_BYTES))

    def spare_files(self) -> list[Path]:
        """What can go to make room; the least needed last."""
        return [*self.all(), self._reserve]

    def is_disk_full(self) -> bool:
        return shutil.disk_usage(self._data).free < 2 * self.database.stat().st_size + RESERVE_BYTES

    @contextmanager
    def locked(self, wait_s: float = -1) -> Iterator[None]:
        """Held while backups are made or changed. Clears away what a crash left of one."""
        with FileLock(self._data / "sessions.backups.lock", timeout=wait_s, mode=0o600):
            for draft in self._folder.glob(".draft-*"):
                shutil.rmtree(draft)
            yield

    def _regular(self) -> list[Path]:
        return sorted(self._folder.glob("sessions-*.db"), key=made_at, reverse=True)

    def _before_upgrades(self) -> list[Path]:
        return list(self._data.glob("sessions.before-*.db"))
