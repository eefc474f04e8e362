"""Saving makes nothing wait, and nothing is called saved before it is."""

import sqlite3
from contextlib import closing

import pytest

from tests.support import sounds
from tests.support.meetings import EN, Floor
from tests.support.rooms import until
from workstation.base.settings import Settings
from workstation.live.meeting import Meeting
from workstation.live.options import Callbacks, SessionOptions
from workstation.live.storage import RETRY_S
from workstation.store import database, schema
from workstation.store.review import Review


@pytest.fixture
def other_writer(library):
    with closing(sqlite3.connect(library.database.path, isolation_level=None, check_same_thread=False)) as connection:
        yield connection


def test_captions_and_edits_go_on_while_another_program_holds_the_database(
    library, other_writer, engines, talk, monkeypatch
):
    monkeypatch.setattr(database, "BUSY_TIMEOUT_S", 600)  # so whatever waited for a save would never get on
    library.close()  # the next connections take that timeout
    announced = {}

    def edit_once_translated():
        until(lambda: any(segment.target_final for segment in meeting.transcript.segments()))
        meeting.desk.correct(1, "target", "人写的")
        until(lambda: "人写的" in announced and meeting.stage.captions()[0].target == "人写的")
        assert (announced["人写的"], library.segments(1)) == (False, [])
        assert 1 in meeting.snapshot().overdue and not meeting.snapshot().is_saved
        other_writer.execute("COMMIT")

    floor = Floor(lambda: other_writer.execute("BEGIN IMMEDIATE"), talk["en"][: 8 * 16000], edit_once_translated)
    callbacks = Callbacks(changed=lambda change, is_saved: announced.setdefault(change.new.target, is_saved))
    meeting = Meeting(SessionOptions(floor, EN, Settings()), engines, library, callbacks)
    meeting.stage.follow(lambda caption: None)
    meeting.run()
    assert meeting.snapshot().is_saved
    assert library.segments(1)[0].target == "人写的"


def test_what_is_announced_as_saved_is_in_the_database(library, other_writer, engines, talk):
    checked = []

    def check(change, is_saved):
        if is_saved and change.new.target_final and change.new.source:
            query = "SELECT machine_source, machine_target FROM segments WHERE number = ?"
            checked.append(
                other_writer.execute(query, [change.new.id]).fetchone() == (change.new.source, change.new.target)
            )

    floor = Floor(talk["en"][sounds.FIRST_SENTENCE])
    Meeting(SessionOptions(floor, EN, Settings()), engines, library, Callbacks(changed=check)).run()
    assert checked and all(checked)


def test_a_refused_save_is_retried_with_all_that_came_since(rig, library, other_writer, monkeypatch):
    monkeypatch.setattr(database, "BUSY_TIMEOUT_S", 0)
    monkeypatch.setattr("workstation.live.storage.RETRY_S", 0)
    library.close()
    other_writer.execute("BEGIN IMMEDIATE")
    rig.desk.correct(rig.say("Rates fell."), "source", "Rates rose.")
    rig.say("Next.")
    state = rig.meeting.snapshot()
    assert ("locked" in state.trouble, state.overdue, state.is_saved) == (True, {1, 2}, False)
    other_writer.execute("COMMIT")
    rig.wait(RETRY_S)
    assert rig.meeting.snapshot().is_saved
    assert [(s.source, s.target) for s in library.segments(1)] == rig.texts()
    assert len(library.records(schema.revisions, 1)) == 1


def test_a_live_edit_keeps_the_machines_words_and_leaves_a_revision(rig, library):
    rig.desk.correct(rig.say("Rates fell.", "利率下降。"), "source", "Rates rose.")
    rig.settle()
    (row,), (revision,) = (library.records(table, 1) for table in (schema.segments, schema.revisions))
    assert (row["machine_source"], row["human_source"]) == ("Rates fell.", "Rates rose.")
    assert (revision["action"], revision["before"], revision["after"]) == ("edit", "Rates fell.", "Rates rose.")


def test_a_translation_that_comes_after_stop_leaves_another_programs_edit(rig, library):
    number = rig.say("Rates fell.", "利率下降。")
    rig.close()
    rig.desk.correct(number, "source", "Rates rose.")
    rig.workers["save"].wait()
    Review(library, 1).edit(number, target="利率上调。")
    rig.settle()
    (stored,) = library.segments(1)
    assert (stored.target, stored.machine_target) == ("利率上调。", "<Rates rose.>")
