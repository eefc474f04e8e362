from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from tests.support import sounds
from tests.support.meetings import Floor
from workstation.audio import RATE, silence
from workstation.audio.outputs import Output
from workstation.base.errors import WorkstationError
from workstation.base.settings import Settings
from workstation.glossary.entry import Entry
from workstation.live.meeting import Meeting
from workstation.live.options import Callbacks, SessionOptions
from workstation.store import schema
from workstation.store.glossaries import Glossaries
from workstation.store.writer import SessionWriter
from workstation.text.languages import Direction
from workstation.transcript.flags import TRANSLATOR_FAILED
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Change


@pytest.fixture
def meeting_of(library):
    def made(floor, engines, source="en", **options):
        notices = []
        plan = SessionOptions(floor, Direction(source, "en" if source == "zh" else "zh"), Settings(), **options)
        meeting = Meeting(plan, engines, library, Callbacks(notices.append))
        meeting.notices = notices
        return meeting

    return made


def source_text(meeting):
    return " ".join(segment.source for segment in meeting.transcript.segments())


def test_stop_finishes_and_translates_the_last_words(meeting_of, engines, talk):
    meeting = meeting_of(Floor(talk["en"][: int(3.8 * RATE)], lambda: meeting.stop(), talk["en"]), engines)
    meeting.run()
    assert source_text(meeting).endswith("annual meeting.")
    assert all(segment.target_final and segment.target for segment in meeting.transcript.segments())


def test_direction_is_swapped_in_mid_session(library, meeting_of, engines, talk):
    def swap():
        meeting._listener._spool.wait_for_room(0.1, 60)
        meeting.set_direction(Direction("zh", "en"))

    first = sounds.FIRST_SENTENCE
    meeting = meeting_of(Floor(talk["en"][first], silence(3), swap, talk["zh"][first]), engines)
    meeting.run()
    segments = meeting.transcript.segments()
    assert (segments[0].direction.source, segments[-1].direction.source) == ("en", "zh")
    assert "meeting" in segments[-1].target
    assert library.used(1, "direction") == ["en-zh", "zh-en"]


def test_far_behind_a_lighter_model_takes_over_and_no_audio_is_dropped(meeting_of, engines, talk):
    meeting = meeting_of(Floor(np.tile(talk["en"], 2), live=True), engines)
    meeting.run()
    assert any("changing to whisper-tiny" in notice for notice in meeting.notices)
    assert source_text(meeting).count("questions") == 2


def test_a_failing_voice_is_reported_and_the_captions_go_on(meeting_of, engines, talk, monkeypatch):
    def fail(*_):
        raise WorkstationError("hoarse")

    monkeypatch.setattr(engines.voice("en"), "say", fail)
    meeting = meeting_of(Floor(talk["zh"]), engines, "zh", output=Output("null"))
    meeting.run()
    assert sum("was not spoken: hoarse" in notice for notice in meeting.notices) >= 4
    assert all(segment.target_final for segment in meeting.transcript.segments())


def test_a_translators_exception_costs_one_segment_and_flags_it(
    meeting_of, engines, talk, library, monkeypatch, caplog
):
    translator = engines.translator(Direction("en", "zh"))
    clause = translator.clause
    monkeypatch.setattr(translator, "clause", lambda text, *rest: 1 / 0 if "annual" in text else clause(text, *rest))
    meeting_of(Floor(talk["en"]), engines).run()
    failed, others = ([s for s in library.segments(1) if ("annual" in s.source) == wanted] for wanted in (True, False))
    assert [(segment.target, segment.flags) for segment in failed] == [("", (TRANSLATOR_FAILED,))]
    assert len(others) >= 3 and all(segment.target for segment in others)
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]


def test_a_failing_recognizer_ends_the_run_with_its_error(meeting_of, engines, talk, whisper, monkeypatch):
    monkeypatch.setattr(whisper, "recognize", lambda request: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        meeting_of(Floor(*[talk["en"]] * 20), engines).run()


def test_two_meetings_on_one_translator_each_keep_their_own_terms(meeting_of, engines, talk, library):
    renderings = {"one": "甲方大会", "other": "乙方峰会"}
    for name, rendering in renderings.items():
        Glossaries(library.database).add(name, [Entry(rendering, "annual meeting")])
    meetings = [meeting_of(Floor(*[talk["en"][: 5 * RATE]] * 3), engines, glossaries=[name]) for name in renderings]
    with ThreadPoolExecutor() as pool:
        list(pool.map(Meeting.run, meetings))
    for meeting, own, foreign in zip(meetings, renderings.values(), reversed(renderings.values()), strict=True):
        text = "".join(segment.target for segment in meeting.transcript.segments())
        assert own in text and foreign not in text


def test_nothing_is_recorded_unless_asked(meeting_of, engines, talk, home):
    meeting_of(Floor(talk["zh"][sounds.FIRST_SENTENCE]), engines, "zh", output=Output("null")).run()
    assert not list(home.rglob("*.opus"))


def test_three_tracks_are_recorded_for_their_owner_only(meeting_of, engines, talk, library, home):
    floor, own = (Floor(talk[code][sounds.FIRST_SENTENCE]) for code in ("zh", "en"))
    meeting_of(floor, engines, "zh", output=Output("null"), record=True, interpreter=own).run()
    recordings = library.recordings(library.session("last"))
    for track, code in (("floor", "zh"), ("interpreter", "en")):
        assert np.corrcoef(recordings.clip(track, 1, 3), talk[code][RATE : 3 * RATE])[0, 1] > 0.8
    spoken = library.records(schema.refreshes, 1, schema.refreshes.c.kind == "speech")[0]
    assert recordings.clip("voice", spoken["voice_start_s"], spoken["voice_end_s"]).std() > 0.05
    assert [path for path in (home, *home.rglob("*")) if path.stat().st_mode & 0o077] == []


def test_a_microphone_session_resumes_at_the_true_time_and_translates_what_was_left(meeting_of, engines, talk, library):
    session_id = library.create("cut off", None)
    left = Segment(1, 1, Direction("en", "zh"), 1, 2, source="I like music.", source_final=True)
    writer = SessionWriter(library, session_id, float)
    writer.add_change(Change(None, left))
    writer.save()
    library.update(session_id, started_at=(datetime.now(UTC) - timedelta(minutes=10)).isoformat())
    (interrupted,) = library.interrupted()
    meeting_of(Floor(talk["en"][sounds.FIRST_SENTENCE]), engines, resume=interrupted).run()
    first, *later = library.segments(session_id)
    assert ("音乐" in first.target, first.flags) == (True, ())
    assert 600 < later[0].start_s < 700
    assert library.interrupted() == []
