"""A session plays its own sound or says why it cannot, and nothing overwrites that sound."""

import os
import shutil

import pytest

from tests.support import sounds
from tests.support.stored import MEETING, stored
from workstation.audio import RATE
from workstation.base.errors import WorkstationError
from workstation.store import transfer
from workstation.store.recordings import Recorder


@pytest.fixture
def original(tmp_path, talk):
    return sounds.write(tmp_path / "REC001.wav", talk["en"][: 15 * RATE])


@pytest.fixture
def recording(library, talk):
    stored(library, MEETING)
    recorder = Recorder(library.audio_folder(1), "floor", 0)
    recorder.add(talk["en"][: 15 * RATE])
    recorder.finish()
    return library.audio_folder(1) / "floor-0.opus"


def floor(library, start_s=0, end_s=14, session_id=1):
    return library.recordings(library.session(session_id)).clip("floor", start_s, end_s)


def test_a_folder_with_a_sessions_number_is_not_adopted(library, recording):
    orphan = shutil.copytree(recording.parent, library.recordings_folder / "2")
    assert library.recorded_files(stored(library, MEETING)) == []
    assert library.orphans() == [orphan]
    library.update(2, uid=None)  # as release 0.2.0 made it
    assert library.recorded_files(library.session(2)) == []


def test_an_interrupted_unpacking_leaves_no_audio(library, recording, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    transfer.pack(library, library.session(1), tmp_path / "a.session")
    monkeypatch.setattr(transfer.rows, "save", interrupt)
    with pytest.raises(KeyboardInterrupt):
        transfer.unpack(library, tmp_path / "a.session")
    assert (len(library.sessions()), library.orphans()) == (1, [])


def test_an_overwritten_file_is_refused_and_a_moved_one_is_located(library, original, talk, tmp_path):
    session = stored(library, MEETING, audio=original)
    moved = original.rename(tmp_path / "kept.wav")
    sounds.write(original, talk["en"][: 15 * RATE][::-1].copy())
    with pytest.raises(WorkstationError, match="holds another recording"):
        floor(library)
    with pytest.raises(WorkstationError, match="not the recording"):
        library.locate(session, original)
    library.locate(session, moved)
    assert floor(library).std() > 0.01


def test_a_file_without_a_fingerprint_is_refused_if_it_is_newer_than_its_session(library, original):
    session = stored(library, MEETING, audio=original)
    library.update(1, audio_fingerprint=None)
    assert floor(library).std() > 0.01
    os.utime(original, (0, session.started_at.timestamp() + 60))
    with pytest.raises(WorkstationError, match="holds another recording"):
        floor(library)


def test_the_track_and_channel_travel_and_the_file_is_located_afterwards(library, talk, tmp_path):
    original = sounds.write(tmp_path / "booth.wav", talk["en"], gains=(1, 0.5))
    transfer.pack(library, library.session(library.create("Booth", original, 1, "left")), tmp_path / "a.session")
    library.locate(library.session(transfer.unpack(library, tmp_path / "a.session")), original)
    file = library.session(2).original.open()
    assert (file.track, file.channel, file.own_clock) == (1, "left", True)


def test_resuming_takes_the_same_sound_under_any_name(cli, models, library, original, talk, tmp_path):
    library.create("Cut off", original)
    moved = original.rename(tmp_path / "kept.wav")
    sounds.write(original, talk["zh"])
    options = "--from", "en", "--resume", 1, "--recognizer", "whisper-tiny"
    assert "not the recording" in cli("interpret", *options, status=1).stderr
    assert "morning" in cli("interpret", moved, *options).stdout
    assert library.session(1).audio_path == str(moved)


def test_no_sessions_audio_and_no_data_file_is_a_destination(library, recording, original, home, tmp_path):
    stored(library, MEETING, audio=original)
    (tmp_path / "link").symlink_to(home)
    copied = shutil.copy(original, tmp_path / "moved.wav")
    for path in (original, copied, recording, tmp_path / "link" / "sessions.db", home / "settings.json"):
        with pytest.raises(WorkstationError, match="Choose another"):
            transfer.pack(library, library.session(1), path, overwrite=True)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: bytes(len(data)),
        lambda data: data[: len(data) // 2],
        lambda data: bytes(50) + data[50:],
        lambda data: data[:20_000] + bytes(100) + data[20_100:],
        lambda data: data[:20_000] + data[30_000:],
    ],
)
def test_a_damaged_recording_is_an_error(library, recording, spoil):
    recording.write_bytes(spoil(recording.read_bytes()))
    with pytest.raises(WorkstationError, match="is damaged"):
        floor(library)


def test_what_lies_around_the_damage_still_plays(library, recording):
    before, data = floor(library, 10, 12), recording.read_bytes()
    recording.write_bytes(data[:20_000] + bytes(100) + data[20_100:])
    assert floor(library, 0, 3).std() > 0.01
    assert floor(library, 10, 12) == pytest.approx(before, abs=0.01)


def test_a_recording_cut_off_by_a_crash_plays_as_far_as_it_goes(library, recording):
    library.update(1, finished=False)
    recording.write_bytes(recording.read_bytes()[:20_000])
    sound = floor(library)
    assert (sound[: 3 * RATE].std() > 0.01, sound[10 * RATE :].any()) == (True, False)
    with pytest.raises(WorkstationError, match="cut off"):
        floor(library, 10, 12)
