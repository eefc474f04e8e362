import numpy as np
import pytest

from tests.audio.recordings import write
from workstation.audio import RATE
from workstation.audio.files import AudioFile
from workstation.base.errors import WorkstationError

TIME = np.arange(4 * RATE) / RATE
BEEP = np.float32(0.5 * np.sin(2 * np.pi * 880 * TIME) * ((TIME >= 2) & (TIME < 2.5)))  # at 2 s of 4
BEEP += np.random.default_rng(0).normal(0, 0.002, len(BEEP))  # FFmpeg's AAC encoder can hang on a pure tone
VIDEOS = [("mp4", "aac"), ("mkv", "aac"), ("mkv", "libopus"), ("mov", "aac"), ("ts", "aac"), ("ts", "mp2")]


def beeps(file, start_s=0):
    """When each begins. The file must pass as intact."""
    samples = np.concatenate(list(file.blocks(pytest.fail, start_s)))
    loud = np.flatnonzero(np.abs(samples) > 0.2)
    return (start_s + loud[np.diff(loud, prepend=-RATE) > RATE / 2] / RATE).tolist()


@pytest.mark.parametrize(("suffix", "codec"), VIDEOS)
def test_a_late_start_and_a_gap_keep_their_time(tmp_path, suffix, codec):
    path = write(tmp_path / f"a.{suffix}", {5: BEEP, 22: BEEP}, codec=codec, video_s=35)
    for start_s in (0, 3, 6.3, 12, 21.9, 23.2):
        expected = [time_s for time_s in (7, 24) if time_s > start_s]
        assert beeps(AudioFile(path), start_s) == pytest.approx(expected, abs=0.03)
    assert beeps(AudioFile(path, 1, None, own_clock=False)) == pytest.approx([2, 6], abs=0.05)
    assert beeps(AudioFile(path, 1, None, own_clock=False), 5) == pytest.approx([6], abs=0.05)


@pytest.mark.parametrize("suffix", ["m4a", "mka"])
def test_sound_without_pictures_can_start_late_too(tmp_path, suffix):
    file = AudioFile(write(tmp_path / f"a.{suffix}", {5: BEEP}, codec="aac"))
    assert beeps(file) == pytest.approx([7], abs=0.03)
    assert file.duration_s == pytest.approx(9, abs=0.1)


@pytest.mark.parametrize(
    ("suffix", "codec", "rate"),
    [
        ("mp3", "libmp3lame", 44100),
        ("mp3", "libmp3lame", 32000),
        ("m4a", "aac", 16000),
        ("opus", "libopus", 48000),
        ("webm", "libopus", 48000),
        ("flac", "flac", 16000),
        ("wav", "pcm_s16le", 44100),
        ("aiff", "pcm_s16be", 44100),
    ],
)
def test_an_encoders_delay_shifts_nothing(tmp_path, suffix, codec, rate):
    file = AudioFile(write(tmp_path / f"a.{suffix}", np.tile(BEEP, 3), codec=codec, rate=rate))
    assert beeps(file) == pytest.approx([2, 6, 10], abs=0.003)
    assert beeps(file, 5.3) == pytest.approx([6, 10], abs=0.01)


@pytest.mark.parametrize("suffix", ["aac", "ts"])
def test_joined_files_are_read_whole_and_are_not_called_damaged(tmp_path, suffix):
    path = write(tmp_path / f"a.{suffix}", BEEP, codec="aac")
    path.write_bytes(path.read_bytes() * 2)
    assert beeps(AudioFile(path)) == pytest.approx([2, 6], abs=0.1)
    assert beeps(AudioFile(path), 3) == pytest.approx([6], abs=0.1)


@pytest.mark.parametrize(
    ("suffix", "codec"), [("wav", "pcm_s16le"), ("aiff", "pcm_s16be"), ("mp3", "libmp3lame"), ("mkv", "flac")]
)
def test_a_truncated_file_gets_a_notice(tmp_path, suffix, codec):
    path, notices = write(tmp_path / f"a.{suffix}", np.tile(BEEP, 4), codec=codec), []
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 8 * 4 + 2])
    assert 3 < sum(map(len, AudioFile(path).blocks(notices.append))) / RATE < 11
    assert "cut short" in notices[0]


def test_a_wav_that_was_written_to_a_pipe_is_not_cut_short(tmp_path):
    content = (path := write(tmp_path / "a.wav", BEEP)).read_bytes()
    path.write_bytes(content[:4] + b"\xff" * 4 + content[8:])
    assert beeps(AudioFile(path)) == pytest.approx([2], abs=0.01)


@pytest.mark.parametrize("suffix", ["mp4", "mkv"])
def test_the_default_track_is_read_unless_another_is_chosen(tmp_path, suffix):
    path = write(tmp_path / f"a.{suffix}", BEEP, np.array([np.roll(BEEP, RATE), 0 * BEEP]), codec="aac", default=2)
    assert (AudioFile(path).track, AudioFile(path, 1, "left").channel) == (2, None)
    assert beeps(AudioFile(path, channel="left")) == pytest.approx([3], abs=0.03)
    assert beeps(AudioFile(path, channel="right")) == []
    assert beeps(AudioFile(path, 1)) == pytest.approx([2], abs=0.03)
    with pytest.raises(WorkstationError, match="no audio track 3"):
        AudioFile(path, 3)
