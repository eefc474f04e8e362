import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import kills
from tests.support import sounds
from tests.support.stored import MEETING, stored
from workstation.base import paths
from workstation.base.errors import WorkstationError
from workstation.store import database, schema, transfer
from workstation.store.library import Library
from workstation.store.recordings import Recorder
from workstation.store.review import Review
from workstation.tasks.polish import polish


def texts(library, session_id=1):
    return [(segment.source, segment.target) for segment in library.segments(session_id) if not segment.deleted]


def test_the_migrations_make_todays_schema(library):
    with library.database.reading() as connection:
        context = MigrationContext.configure(
            connection, opts={"include_name": lambda name, *_: "search" not in str(name)}
        )
        assert context.get_current_revision() == schema.VERSION
        assert compare_metadata(context, schema.metadata) == []


def test_a_newer_database_is_refused_untouched(library):
    with library.database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    library.close()
    before = library.database.path.read_bytes()
    with pytest.raises(WorkstationError, match="newer version"):
        Library()
    assert library.database.path.read_bytes() == before


def test_a_migration_backs_up_first_and_deleting_reaches_the_backup(library, tmp_path, monkeypatch):
    stored(library, MEETING)
    migrations = shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
    (migrations / "versions" / "next.py").write_text(
        f"revision = '9'\ndown_revision = '{schema.VERSION}'\nupgrade = int"
    )
    monkeypatch.setattr(database, "MIGRATIONS", migrations)
    monkeypatch.setattr(schema, "VERSION", "9")
    with closing(Library()) as newer:
        assert len(texts(newer)) == len(MEETING)
        backup = newer.database.folder / "sessions.before-9.db"
        assert b"secretproject" in backup.read_bytes()
        assert newer.delete(1) == []
        assert b"secretproject" not in backup.read_bytes()


def test_deleting_leaves_no_trace_in_any_file(library, home):
    session = stored(library, MEETING, "Takeover")
    stored(library, [("en", "Unrelated.", "无关。")])
    Review(library, 1).edit(2, target="confidentialrevision")
    Recorder(library.audio_folder(1), "floor", 0).finish()
    library.database.back_up()
    with closing(Library()) as elsewhere:
        elsewhere.sessions()
        library.delete(session.id)
        everything = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert [
        word for word in ("ecretproject", "Takeover", "dentialrevision", "密", "Opus") if word.encode() in everything
    ] == []
    assert [hit.session_id for hit in library.search("unrelated")] == [2]


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("收入", [3]),
        ("發佈", [5]),
        ("年", [3, 5]),
        ("入收", []),
        ("x200 明年", [5]),
        ("ＲＥＶＥＮ", [3]),
        ('"welcome', [2]),
        ("NOT OR * ( -", []),
        ("%", []),
    ],
)
def test_search(library, query, numbers):
    stored(library, MEETING)
    assert [hit.segment.id for hit in library.search(query)] == numbers


def test_search_follows_edits(library):
    stored(library, MEETING)
    Review(library, 1).edit(3, source="利润增长了。")
    Review(library, 1).set_deleted([4], True)
    assert [len(library.search(word)) for word in ("收入", "利润", "机密")] == [0, 1, 0]


def test_replace_takes_plain_whole_words(library):
    stored(library, [("en", "Li and Lisa met Li.", "Li见了Lisa。")])
    assert Review(library, 1).replace("Li", r"\1 李") == 3
    assert texts(library) == [(r"\1 李 and Lisa met \1 李.", r"\1 李见了Lisa。")]


def test_a_live_session_cannot_be_changed_or_deleted(library):
    stored(library, MEETING)
    with library.exclusive(1):
        for change in (lambda: Review(library, 1).merge(1), lambda: library.delete(1)):
            with pytest.raises(WorkstationError, match="is live"):
                change()


@given(
    st.lists(
        st.tuples(st.sampled_from(["split", "merge", "strike"]), st.integers(0, 9), st.integers(0, 12)), max_size=8
    )
)
def test_splitting_and_merging_lose_no_text_and_keep_the_order(steps):
    def letters(side):
        return "".join(getattr(segment, side) for segment in library.segments(1)).replace(" ", "")

    with tempfile.TemporaryDirectory() as folder, closing(Library(database.Database(Path(folder)))) as library:
        stored(library, MEETING)
        review, before = Review(library, 1), (letters("source"), letters("target"))
        for action, index, at in steps:
            segments = library.segments(1)
            number = segments[index % len(segments)].id
            try:
                {
                    "split": lambda n=number, at=at: review.split(n, at, at),
                    "merge": lambda n=number: review.merge(n),
                    "strike": lambda n=number, at=at: review.set_deleted([n], at % 2 == 0),
                }[action]()
            except WorkstationError:
                assert library.segments(1) == segments
        times = [time for segment in library.segments(1) for time in (segment.start_s, segment.end_s)]
        assert times == sorted(times)
        assert (letters("source"), letters("target")) == before


def test_polish_offers_but_never_touches_human_text_or_deleted_words(library, engines):
    wrong = [("en", "Good morning, anyone, and welcome to our animal meeting.", "早。"), ("en", "Last year.", "去年。")]
    session = stored(library, [*wrong, ("en", "and we opened", "我们开了")], audio=paths.sample_talk("en"), each_s=4.3)
    review = Review(library, 1)
    review.edit(1, target="人写的。")
    review.set_deleted([2], True)
    review.edit(3, source="and I closed")
    before = texts(library)
    polish(library, session, engines, "simplified", lambda *_: None)
    assert texts(library) == before
    assert review.decide_offers(accept=True) == 2
    (source, target), (edited, _) = texts(library)
    assert ("annual meeting" in source, target, edited) == (True, "人写的。", "and I closed")


def test_a_session_travels_whole(library, tmp_path, talk):
    session = stored(library, MEETING, audio=paths.sample_talk("zh"))
    Review(library, 1).edit(1, target="Morning,")
    Review(library, 1).set_deleted([4], True)
    recorder = Recorder(library.audio_folder(1), "floor", 2)
    recorder.add(talk["en"])
    recorder.finish()
    transfer.pack(library, session, tmp_path / "a.session")
    (tmp_path / "other").mkdir()
    with closing(Library(database.Database(tmp_path / "other"))) as other:
        arrived = other.session(transfer.unpack(other, tmp_path / "a.session"))
        assert (arrived.title, arrived.started_at, arrived.audio_path) == (session.title, session.started_at, None)
        for table in (schema.segments, schema.revisions, schema.refreshes, schema.events):
            assert other.records(table, arrived.id) == library.records(table, 1) != []
        assert np.array_equal(*(each.recordings(each.session(1)).clip("floor", 3, 4) for each in (other, library)))
        assert len(other.search("收入")) == 1


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda content: content.update(format=3), "newer version"),
        (lambda content: content["segments"][3].update(start_s="soon"), "start_s"),
        (lambda content: content["segments"][3].update(direction="<x>"), "direction"),
        (lambda content: content.pop("events"), "not a whole session file"),
    ],
)
def test_a_bad_session_file_adds_nothing(library, tmp_path, spoil, message):
    transfer.pack(library, stored(library, MEETING), tmp_path / "a.session")
    with zipfile.ZipFile(tmp_path / "a.session") as good, zipfile.ZipFile(tmp_path / "b.session", "w") as bad:
        spoil(content := json.loads(good.read("session.json")))
        bad.writestr("session.json", json.dumps(content))
    with pytest.raises(WorkstationError, match=message):
        transfer.unpack(library, tmp_path / "b.session")
    assert len(library.sessions()) == 1


@pytest.mark.parametrize("seed", range(3))
def test_a_kill_loses_no_final_segment(models, home, seed):
    announced, lost = kills.trial(paths.sample_talk("en"), "en", home, seed)
    assert announced
    assert lost == []


def test_after_a_kill_the_audio_plays_and_the_session_is_resumed(cli, models, library, talk, tmp_path):
    audio = sounds.write(tmp_path / "a.wav", talk["en"])
    command = [sys.executable, "-m", "workstation", "interpret", audio, "--from", "en", "--realtime", "--record"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        assert "\tlive\t" in cli("sessions").stdout
        process.kill()
    (session,) = library.interrupted()
    assert library.recordings(session).end_s("floor") > session.duration_s - 1
    assert "--resume 1" in cli("interpret", sounds.write(tmp_path / "b.wav", talk["en"][:800]), "--from", "en").stderr
    cli("interpret", "--from", "en", "--resume", 1)
    heard = " ".join(source for source, _ in texts(library))
    assert [heard.count(word) for word in ("morning", "annual", "company", "questions")] == [1, 1, 1, 1]


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
def test_on_a_full_disk_captions_go_on_and_are_saved_later(models, library, talk, tmp_path):
    import resource

    audio = sounds.write(tmp_path / "a.wav", talk["en"][: 12 * 16000])
    options = ["--from", "en", "--realtime", "--record", "--events"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "env": os.environ}
    with subprocess.Popen([sys.executable, "-m", "workstation", "interpret", audio, *options], **pipes) as process:
        events = map(json.loads, process.stdout)
        next(events)
        usual = resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
        first = next(event for event in events if event["event"] == "target" and event["final"])
        with closing(sqlite3.connect(library.database.path)) as plain:
            assert (first["unsaved"], plain.execute("SELECT count(*) FROM segments").fetchone()) == (True, (0,))
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)
        notices = process.communicate()[1]
    assert (process.returncode, "Not saved" in notices, "saved again" in notices) == (0, True, True)
    assert texts(library)[0][1] == first["text"]
    assert library.recordings(library.session(1)).end_s("floor") == pytest.approx(12, abs=0.1)
