import sqlite3
from contextlib import closing

import numpy as np
import pytest

from tests import sounds
from workstation.audio import RATE, silence
from workstation.audio.outputs import Output
from workstation.errors import WorkstationError
from workstation.languages import Direction
from workstation.meeting import Audience, Meeting
from workstation.settings import Settings


class Floor:
    """Plays samples at once, and calls any functions that stand between them."""

    name, hears_the_room = "floor", False

    def __init__(self, *steps, live=False):
        self._steps, self.live = steps, live

    def blocks(self, stop, notify):
        for step in self._steps:
            if callable(step):
                step()
            elif not stop.is_set():
                yield step


def meeting_of(floor, engines, source="en", changed=lambda old, new: None, **options):
    notices = []
    direction = Direction(source, "en" if source == "zh" else "zh")
    meeting = Meeting(floor, engines, direction, Settings(), Audience(changed, notices.append), **options)
    meeting.notices = notices
    return meeting


def source_text(meeting):
    return " ".join(segment.source for segment in meeting.transcript.segments())


def test_a_final_segment_is_stored_before_it_is_announced(engines, talk, home):
    checked = []

    def check(old, new):
        if new.source_final and new.source:
            with closing(sqlite3.connect(home / "sessions.db")) as database:
                query = "SELECT machine_source, machine_target FROM segments WHERE number = ?"
                assert database.execute(query, [new.id]).fetchone() == (new.source, new.target)
            checked.append(new.target_final)

    meeting_of(Floor(talk["zh"]), engines, "zh", check).run()
    assert checked.count(True) == checked.count(False) >= 4


def test_stop_finishes_and_translates_the_last_words(engines, talk):
    meeting = meeting_of(
        Floor(talk["en"][: int(3.8 * RATE)], lambda: meeting.interpretation.stop(), talk["en"]), engines
    )
    meeting.run()
    assert source_text(meeting).endswith("annual meeting.")
    assert all(segment.target_final and segment.target for segment in meeting.transcript.segments())


def test_direction_is_swapped_in_mid_session(engines, talk):
    def swap():
        meeting.interpretation._spool.wait_for_room(0.1, 60)
        meeting.interpretation.swap()

    first = sounds.FIRST_SENTENCE
    meeting = meeting_of(Floor(talk["en"][first], silence(3), swap, talk["zh"][first]), engines)
    meeting.run()
    segments = meeting.transcript.segments()
    assert (segments[0].direction.source, segments[-1].direction.source) == ("en", "zh")
    assert "meeting" in segments[-1].target


def test_far_behind_a_lighter_model_takes_over_and_no_audio_is_dropped(engines, talk):
    meeting = meeting_of(Floor(np.tile(talk["en"], 2), live=True), engines)
    meeting.run()
    assert any("changing to whisper-tiny" in notice for notice in meeting.notices)
    assert source_text(meeting).count("questions") == 2


def test_a_failing_voice_is_reported_and_the_captions_go_on(engines, talk, monkeypatch):
    def fail(*_):
        raise WorkstationError("hoarse")

    monkeypatch.setattr(engines.voice("en"), "say", fail)
    meeting = meeting_of(Floor(talk["zh"]), engines, "zh", output=Output("null"))
    meeting.run()
    assert sum("was not spoken: hoarse" in notice for notice in meeting.notices) >= 4
    assert all(segment.target_final for segment in meeting.transcript.segments())


def test_a_failing_stage_ends_the_run_with_its_error(engines, talk, monkeypatch):
    monkeypatch.setattr(engines.translator(Direction("en", "zh")), "clause", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        meeting_of(Floor(*[talk["en"]] * 20), engines).run()
