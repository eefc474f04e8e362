from types import SimpleNamespace

import numpy as np
import pytest

from tests.audio.recordings import in_a_room, write
from tests.support import sounds
from workstation.audio import RATE
from workstation.base.errors import WorkstationError
from workstation.base.settings import Settings
from workstation.live.options import session_options

LENGTH = 16 * RATE
MUSIC = sounds.without_speech("music", 16) / 4


@pytest.fixture
def voices(talk):
    return talk["zh"][:LENGTH], talk["en"][:LENGTH]


def opened(path, language="zh", **choices):
    return session_options(Settings(), path, language, **choices).source


@pytest.mark.parametrize(
    "sides",
    [
        lambda a, b: (a, a),
        lambda a, b: (0 * a, a),
        lambda a, b: (a, -a),
        lambda a, b: (a, MUSIC),
        lambda a, b: (in_a_room(a, 1), in_a_room(a, 2, 0.05, 3)),
        lambda a, b: (a + MUSIC, a + np.roll(MUSIC, 30_000)),
        lambda a, b: (a * (np.arange(LENGTH) < 8 * RATE), b * (np.arange(LENGTH) > 8 * RATE)),
    ],
    ids=["same", "silent side", "opposite phase", "music beside", "two microphones", "music under", "turns"],
)
def test_ordinary_stereo_is_mixed_without_a_word(tmp_path, voices, sides):
    source = opened(write(tmp_path / "a.wav", np.array(sides(*voices)) / 2))
    assert (source.file.channel, source.notice) == (None, "")


@pytest.mark.parametrize("crosstalk", [0, 0.25])
@pytest.mark.parametrize(("language", "channel"), [("zh", "left"), ("en", "right"), ("auto", "left")])
def test_of_two_voices_the_one_in_the_chosen_language_is_taken(models, tmp_path, voices, crosstalk, language, channel):
    floor, interpreter = voices
    source = opened(write(tmp_path / "a.wav", np.array([floor, interpreter + crosstalk * floor]) / 2), language)
    assert source.file.channel == channel
    assert f"Only the {channel} channel" in source.notice


def test_the_users_choice_is_followed(no_models, tmp_path, voices):
    path = write(tmp_path / "a.mkv", voices[0], np.array(voices))
    assert "Track 1 of 2" in opened(path).notice
    assert opened(path, track=2).file.channel == "left"
    for channel, read in (("right", "right"), ("both", None)):
        source = opened(path, track=2, channel=channel)
        assert (source.file.track, source.file.channel, source.notice) == (2, read, "")
    with pytest.raises(WorkstationError, match="only for a file"):
        opened(None, channel="left")


def test_tracks_with_the_same_speech_need_no_notice(tmp_path, voices):
    assert opened(write(tmp_path / "a.mkv", voices[0], in_a_room(voices[0], 1))).notice == ""


def test_a_resumed_session_reads_what_it_began_with(tmp_path, voices):
    def session(track, channel):
        return SimpleNamespace(id=1, audio_path=str(path), audio_track=track, audio_channel=channel)

    path = write(tmp_path / "a.mkv", np.array(voices), np.array(voices), default=2)
    for stored, read in (((1, "right"), (1, "right", True)), ((None, None), (1, None, False))):
        file = opened(None, resume=session(*stored)).file
        assert (file.track, file.channel, file.own_clock) == read
    with pytest.raises(WorkstationError, match="another track or channel"):
        opened(None, resume=session(1, "right"), channel="left")
