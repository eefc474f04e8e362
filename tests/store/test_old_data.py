"""Release 0.2.0 made the files in release_0_2_0, from the sample talks."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from workstation.base import paths
from workstation.base.settings import Settings
from workstation.store import schema, transfer
from workstation.store.glossaries import Glossaries
from workstation.store.library import Library

OLD = Path(__file__).parent / "release_0_2_0"


@pytest.fixture
def old(home):
    shutil.copytree(OLD / "data", home)
    with closing(Library()) as library:
        yield library


@pytest.mark.parametrize("is_packed", [False, True])
def test_a_recorded_session_opens_whole(old, is_packed):
    session = old.session(transfer.unpack(old, OLD / "meeting.session") if is_packed else 1)
    first, struck, _ = old.segments(session.id)
    assert (session.title, first.target, first.target_edited) == ("Annual meeting", "各位早上好。", True)
    assert (struck.source, struck.deleted) == ("and welcome to our annual meeting.", True)
    assert [row["action"] for row in old.records(schema.revisions, session.id)] == ["edit", "delete"]
    assert old.recordings(session).clip("floor", 0, session.duration_s).std() > 0.01


def test_a_session_from_a_file_plays_once_that_is_located(old):
    assert (old.session(2).title, old.segments(2)[0].speaker) == ("年会", "Li Wei")
    old.locate(old.session(2), paths.sample_talk("zh"))
    assert not old.session(2).original.open().own_clock
    assert old.recordings(old.session(2)).clip("floor", 0, 2).std() > 0.01


def test_the_index_the_glossary_and_the_settings_are_kept(old):
    assert [hit.session_id for hit in old.search("收入")] == [2]
    assert [entry[:2] for entry in Glossaries(old.database).entries("Finance")] == [("收入", "revenue")]
    assert (Settings.load().glossaries, Settings.load().theme) == (["Finance"], "light")
    assert old.orphans() == []


def test_deleting_reaches_the_upgrades_backup_and_the_recordings(old, home):
    assert old.delete(1) == []
    assert [path for path in home.rglob("*") if path.is_file() and b"annual meeting" in path.read_bytes()] == []
    assert list(old.recordings_folder.iterdir()) == []
