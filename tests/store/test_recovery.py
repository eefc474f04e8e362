"""A damaged database, a full disk and a read-only folder."""

import os
import shlex
import subprocess
import sys
from contextlib import closing

import pytest

from tests.store.test_old_data import OLD
from tests.support.stored import MEETING, stored
from workstation.store import backups
from workstation.store.damage import DamagedError
from workstation.store.library import Library
from workstation.tasks import doctor
from workstation.ui import recovery

SPOILS = {
    "empty": lambda data: b"",
    "half": lambda data: data[: len(data) // 8192 * 4096],
    "a few bytes short": lambda data: data[:-10],
    "no header": lambda data: bytes(100) + data[100:],
    "bad pages": lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
}


@pytest.fixture
def database(home):
    with closing(Library()) as library:
        stored(library, MEETING)
    return library.database


@pytest.mark.parametrize("spoil", SPOILS.values(), ids=SPOILS)
def test_damage_is_found_kept_aside_and_undone(database, spoil):
    database.path.write_bytes(damaged := spoil(database.path.read_bytes()))
    with pytest.raises(DamagedError), closing(Library()) as library:
        library.sessions()
    assert [diagnosis.state for diagnosis in doctor.data()] == ["BROKEN"]
    aside = database.backups.restore(database.backups.newest_sound())
    assert (aside / "sessions.db").read_bytes() == damaged
    with closing(Library()) as library:
        assert len(library.segments(1)) == len(MEETING)
        (copy,) = library.delete(1)
    copy.remove()
    assert not aside.exists()


def test_the_command_line_offers_the_backup(database, cli):
    assert "not damaged" in cli("sessions", "recover", "--yes", status=1).stderr
    database.path.write_bytes(b"")
    assert "sessions recover" in cli("sessions", status=1).stderr
    assert "Sessions: 1." in cli("sessions", "recover", "--yes").stdout


def test_the_window_offers_the_backup(database, qapp, monkeypatch):
    assert not recovery.is_needed()
    database.path.write_bytes(b"")
    with pytest.raises(DamagedError):
        Library()
    monkeypatch.setattr(recovery, "agrees", lambda *_: True)
    monkeypatch.setattr(recovery, "tell", lambda *_: None)
    assert recovery.is_needed()
    assert recovery.offer_restoring()
    with closing(Library()) as library:
        assert len(library.sessions()) == 1


def test_a_few_backups_are_kept_and_that_of_an_upgrade_expires(library, home):
    (upgrade := home / "sessions.before-0002.db").touch()
    os.utime(upgrade, (0, 0))
    for _ in range(5):
        library.database.back_up()
    assert (len(library.database.backups.all()), upgrade.exists()) == (2, False)
    for _ in range(6):
        for backup in library.database.backups.all():
            os.utime(backup, (0, backup.stat().st_mtime - 2 * backups.APART_S))
        library.database.back_up()
    assert len(library.database.backups.all()) == backups.KEPT


def on_a_small_disk(data, tmp_path, script):
    """Runs a shell script with a copy of `data` on a disk of its own. `w` is the program."""
    if sys.platform != "linux" or subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
        pytest.skip("needs a mount of its own")
    prelude = f"""w() {{ {shlex.quote(sys.executable)} -m workstation "$@"; }}
        mkdir disk; mount -t tmpfs -o size=4m none disk; cp -r {shlex.quote(str(data))} disk/data
        export WORKSTATION_HOME=$PWD/disk/data
    """
    done = subprocess.run(["unshare", "-rm", "sh", "-ec", prelude + script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout.decode()


FILL = "cat /dev/zero > disk/rest 2> /dev/null || true"


@pytest.mark.parametrize("trouble", [FILL, "mount -o remount,ro disk"], ids=["full", "read-only"])
def test_sessions_of_an_older_release_are_read_where_nothing_can_be_written(tmp_path, trouble):
    script = f"{trouble}; w sessions; w export 1 a.txt; w sessions pack 1 a.session"
    assert "Annual meeting" in on_a_small_disk(OLD / "data", tmp_path, script)
    assert "各位早上好" in (tmp_path / "a.txt").read_text("utf-8")


def test_what_a_crash_left_in_the_journal_is_read_on_a_read_only_disk(library, home, tmp_path):
    stored(library, MEETING)
    script = "rm disk/data/*-shm; mount -o remount,ro disk; w sessions show 1"
    assert "secretproject" in on_a_small_disk(home, tmp_path, script)


def test_a_session_is_deleted_on_a_full_disk(database, home, tmp_path):
    script = f"{FILL}; w sessions delete 1 --yes; w sessions; grep -rl secretproject disk/data || true"
    assert on_a_small_disk(home, tmp_path, script) == "Session 1 is deleted.\n"


def test_sessions_of_an_older_release_are_deleted_on_a_full_disk(tmp_path):
    script = f"""{FILL}; w sessions delete 2 --yes; w sessions delete 1 --yes; grep -rl annual disk/data || true
        rm disk/rest; w sessions; w glossary list"""
    first, second, *rest = on_a_small_disk(OLD / "data", tmp_path, script).splitlines()
    assert (first, second) == ("Session 2 is deleted.", "Session 1 is deleted.")
    assert rest[0].startswith("Finance")
