import sys
import threading
import types

import numpy as np
import pytest

from tests.support import sounds
from workstation.audio import RATE, devices, sources, spool
from workstation.audio.conditioning import Conditioner
from workstation.audio.files import AudioFile
from workstation.audio.voice_detection import FRAME_S, VoiceActivityDetector
from workstation.base.errors import WorkstationError
from workstation.recognition.whisper.tuning import StreamTuning

TONE = np.float32(0.5 * np.sin(2 * np.pi * 440 * np.arange(3 * RATE) / RATE))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("8k.wav", {"rate": 8000}),
        ("48k 立体声.wav", {"rate": 48000, "gains": (1, 1), "codec": "pcm_s24le"}),
        ("one channel.flac", {"rate": 44100, "gains": (0, 2), "codec": "flac"}),
        ("opposite phase.wav", {"gains": (1, -1)}),
        ("a.mp3", {"rate": 44100, "codec": "libmp3lame"}),
        ("video.mp4", {"rate": 48000, "codec": "aac", "video": True}),
    ],
)
def test_files_of_every_kind_give_the_same_sound(tmp_path, name, options):
    samples = AudioFile(sounds.write(tmp_path / name, TONE, **options)).read()
    assert len(samples) / RATE == pytest.approx(3, abs=0.1)
    assert np.abs(np.fft.rfft(samples[RATE : 2 * RATE])).argmax() == 440
    assert samples[RATE : 2 * RATE].std() == pytest.approx(TONE.std(), rel=0.1)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: None, "does not exist"),
        (lambda path: path.mkdir(), "is a folder"),
        (lambda path: path.touch(), "is empty"),
        (lambda path: path.write_text("minutes of the meeting\n" * 50), "not an audio or video file"),
        (lambda path: sounds.write(path, None, video=True), "no audio track"),
        (
            lambda path: path.write_bytes(sounds.write(path.with_suffix(".wav"), TONE).read_bytes()[:78]),
            "no sound",
        ),
    ],
)
def test_bad_files_are_refused_with_their_cause(tmp_path, make, message):
    make(tmp_path / "talk.mp4")
    with pytest.raises(WorkstationError, match=message):
        AudioFile(tmp_path / "talk.mp4")


def test_a_recorder_that_writes_its_tags_in_gbk_is_read(tmp_path):
    path = sounds.write(tmp_path / "REC001.wav", TONE)
    content = path.read_bytes()
    assert b"Lavf" in content  # the encoder's name, in the file's tags
    path.write_bytes(content.replace(b"Lavf", "录音".encode("gbk")))
    assert len(AudioFile(path).read()) == len(TONE)


def test_a_truncated_file_gives_what_it_has_and_says_so(tmp_path):
    path = sounds.write(tmp_path / "a.flac", np.tile(TONE, 3), codec="flac")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    notices = []
    assert 3 < sum(map(len, AudioFile(path).blocks(notices.append))) / RATE < 6
    assert "cut short" in notices[0]


def test_the_spool_keeps_every_sample_through_the_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(spool, "IN_MEMORY_S", 1)
    waiting, read = spool.Spool(tmp_path), []
    for _ in range(3):
        waiting.write(TONE)
        read.append(waiting.read(0, 2.2))
    waiting.end()
    while (block := waiting.read(1, 0.7)) is not None:
        read.append(block)
    waiting.close()
    assert np.array_equal(np.concatenate(read), np.tile(TONE, 3))


def test_a_spool_that_is_always_a_little_behind_never_takes_to_the_disk(tmp_path):
    waiting = spool.Spool(tmp_path / "no such folder")
    waiting.write(np.zeros(20 * RATE, np.float32))
    for second in range(300):
        waiting.write(np.full(RATE, second, np.float32))
        assert set(waiting.read(0, 1)[::100]) == {max(0, second - 20)}
    waiting.close()


def in_a_room(samples):
    """With as much reverberation as direct sound."""
    response = np.random.default_rng(0).standard_normal(4000) * np.exp(-np.arange(4000) / 900)
    response = np.r_[1, np.zeros(60), response / np.linalg.norm(response)]
    return np.convolve(samples, response / 3)[: len(samples)].astype(np.float32)


def conditioned(conditioner, voice, floor):
    left = []
    for played, heard in zip(voice.reshape(-1, 640), floor.reshape(-1, 640), strict=True):
        conditioner.played(played)
        left.append(conditioner.process(heard))
    return np.concatenate(left)


@pytest.mark.parametrize("path", [np.copy, in_a_room])
def test_our_own_voice_is_cancelled_from_its_start_and_at_each_new_delay(talk, path):
    pieces = [np.pad(piece, (0, RATE)) for piece in talk["en"][: 12 * RATE].reshape(4, -1)]
    echo = np.concatenate([np.roll(p, delay) for p, delay in zip(pieces, (1200, 2100, 700, 5000), strict=True)])
    left = conditioned(Conditioner(reduce_noise=False), np.concatenate(pieces), path(echo))
    voiced_s = FRAME_S * (VoiceActivityDetector().probabilities(left).reshape(4, -1) > 0.5).sum(1)
    assert voiced_s.max() < StreamTuning.echo_scrap_s


def test_cancelling_ends_when_the_echo_does(talk):
    conditioner, voice, floor = Conditioner(reduce_noise=False), *(talk[c][: 640 * 400] for c in ("en", "zh"))
    conditioned(conditioner, voice, np.roll(voice, 900))
    assert conditioner.has_echo
    conditioned(conditioner, voice, floor)
    assert np.array_equal(conditioned(conditioner, voice, floor), floor)


def test_with_headphones_the_floor_is_left_as_it_is(talk):
    voice, floor = (talk[code][: 640 * 400] for code in ("zh", "en"))
    assert np.array_equal(conditioned(Conditioner(reduce_noise=False), voice, floor), floor)


def test_steady_noise_is_reduced():
    hiss = sounds.without_speech("hiss")
    assert Conditioner(reduce_noise=True).process(hiss)[4 * RATE :].std() < 0.6 * hiss.std()


def test_a_missing_portaudio_names_the_package(monkeypatch):
    def refuse(name, *_):
        if name == "sounddevice":
            raise OSError("PortAudio library not found")

    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    monkeypatch.setattr(sys, "meta_path", [types.SimpleNamespace(find_spec=refuse), *sys.meta_path])
    with pytest.raises(WorkstationError, match="libportaudio2"):
        devices.portaudio.__wrapped__()


@pytest.fixture
def hardware(monkeypatch):
    """A 44.1 kHz microphone that sends one second of sound each time that it is opened, and then nothing."""
    device = {"name": "USB", "index": 0, "max_input_channels": 1, "default_samplerate": 44100.0}
    streams = []

    def open_stream(samplerate, callback, **_):
        assert samplerate == 44100
        sound = np.full((44100, 1), 0.5, np.float32)
        streams.append(types.SimpleNamespace(active=True, start=lambda: callback(sound), close=lambda: None))
        return streams[-1]

    library = types.SimpleNamespace(
        query_devices=lambda: [device],
        InputStream=open_stream,
        PortAudioError=OSError,
        _terminate=int,
        _initialize=int,
    )
    monkeypatch.setattr(devices, "portaudio", lambda: library)
    monkeypatch.setattr(sources, "STALL_S", 0.02)
    monkeypatch.setattr(sources, "RETRY_S", 0)
    return streams


def test_a_device_that_sends_nothing_counts_as_silence(hardware):
    blocks = sources.Microphone("USB").blocks(threading.Event(), pytest.fail)
    assert len(next(blocks)) == pytest.approx(RATE, abs=1000)
    quiet = next(blocks)
    assert len(quiet)
    assert not quiet.any()


def test_an_unplugged_microphone_reconnects_and_the_gap_is_marked(hardware):
    notices = []
    blocks = sources.Microphone("USB").blocks(threading.Event(), notices.append)
    next(blocks)
    hardware[0].active = False
    assert [next(blocks).any(), next(blocks).any()] == [False, True]
    assert "was lost" in notices[0]
    assert "Nothing was heard from" in notices[1]
