import av
import numpy as np
import pytest

from benchmarks import lip_sync
from tests.support.stored import stored
from workstation.audio.files import AudioFile
from workstation.base.errors import WorkstationError
from workstation.base.settings import Settings
from workstation.export import files, selection
from workstation.export.selection import Selection
from workstation.presenter.painters import video_frames
from workstation.recognition.whisper.model import Request
from workstation.speech import voices
from workstation.store.review import Review
from workstation.ui.library.export_dialog import ExportDialog

TEXTS = [("zh", "早上好。", "Good morning."), ("zh", "机密。", "The secret plan."), ("zh", "下雨。", "It will rain.")]


@pytest.fixture
def subtitles(qapp, monkeypatch):
    """Each one that is painted, with the number of its first frame."""
    shown, count, paint = {}, [0], video_frames.Frames.paint

    def noting(frames, pose, lines):
        shown.setdefault(" ".join(lines), count[0])
        count[0] += 1
        return paint(frames, pose, lines)

    monkeypatch.setattr(video_frames.Frames, "paint", noting)
    return shown


def test_only_the_human_version_is_said_and_shown(library, whisper, subtitles, tmp_path):
    session = stored(library, TEXTS, each_s=1.8)
    Review(library, 1).set_deleted([2], True)
    Review(library, 1).edit(3, target="The weather is fine.")
    files.write(library, selection.parts(library, [session], Selection("target")), video := tmp_path / "a.mp4")
    assert list(filter(None, subtitles)) == ["Good morning.", "The weather is fine."]
    assert subtitles["The weather is fine."] == 108
    tokens = whisper.recognize(Request(AudioFile(video).read(), ("en",))).tokens
    heard = whisper.tokenizer.decode([token.id for token in tokens]).lower()
    assert "weather" in heard and "secret" not in heard and "rain" not in heard
    opening = lip_sync.openings(video)
    assert opening[60:105].max() < 0.1 * opening[108:].max()


def test_a_recorded_voice_is_used_and_the_lips_keep_to_it(models, library, qapp, tmp_path, monkeypatch):
    parts = lip_sync.store(library, ["My papa may buy a puppy."], "en", recorded=True)
    monkeypatch.setattr(voices, "load", None)
    files.write(library, parts, video := tmp_path / "a.mp4", presenter="mei")
    errors = lip_sync.errors(lip_sync.openings(video), lip_sync.levels(AudioFile(video).read()))
    assert len(errors) >= 4
    assert np.median(np.abs(errors)) <= 0.04


def test_subtitles_wait_for_a_late_voice_and_sessions_follow_one_another(models, library, subtitles, tmp_path):
    long = [("zh", "一。", "This takes far longer to say."), ("zh", "二。", "Second.")]
    sessions = [stored(library, long, each_s=0.3), stored(library, TEXTS[:1], each_s=0.5)]
    files.write(library, selection.parts(library, sessions, Selection("target")), tmp_path / "a.mp4")
    assert 36 < subtitles["Second."] < subtitles["Good morning."] - 25


def test_the_command_line_needs_no_display(models, library, cli, tmp_path, monkeypatch):
    stored(library, TEXTS[:1], each_s=1)
    Settings(presenter_background="green").save()
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    cli("export", "last", "talk.mp4", "--presenter", "Omar", "--content", "target")
    with av.open(str(tmp_path / "talk.mp4")) as container:
        assert [stream.codec_context.name for stream in container.streams] == ["h264", "aac"]
        frame = list(container.decode(video=0))[10].to_ndarray(format="rgb24")
    assert frame.shape == (720, 1280, 3)
    assert frame[50, 50] == pytest.approx((0, 177, 64), abs=4)
    assert frame[620:].max() > 220 > 40 > np.median(frame[620:])  # white words on the band


@pytest.mark.parametrize(("texts", "start_s", "frames"), [([], 0, 15), ([("zh", "一。", "")] * 9, 25, 48)])
def test_a_stretch_with_nothing_to_say_is_still_a_video(library, qapp, tmp_path, texts, start_s, frames):
    parts = selection.parts(library, [stored(library, texts)], Selection("target", start_s=start_s))
    files.write(library, parts, tmp_path / "a.mp4")
    assert len(lip_sync.openings(tmp_path / "a.mp4")) == pytest.approx(frames, abs=3)


@pytest.mark.parametrize(("name", "presenter", "message"), [("a.mp4", "Bob", "Known: Mei"), ("a.srt", "Mei", ".mp4")])
def test_a_wrong_request_leaves_no_file(library, tmp_path, name, presenter, message):
    parts = selection.parts(library, [stored(library, TEXTS)], Selection())
    with pytest.raises(WorkstationError, match=message):
        files.write(library, parts, tmp_path / name, presenter=presenter)
    assert [path.name for path in tmp_path.iterdir()] == ["home"]


def test_the_dialog_writes_a_video_beside_the_text(models, library, qtbot, tmp_path):
    qtbot.addWidget(dialog := ExportDialog(None, library, [stored(library, TEXTS[:1], each_s=1)]))
    dialog.source.setChecked(False)
    dialog.video.setChecked(True)
    dialog.folder.setText(str(tmp_path))
    dialog.export_button.click()
    dialog.export(lambda *_: None)
    assert sorted(path.name for path in tmp_path.glob("Meeting*")) == ["Meeting.docx", "Meeting.mp4"]
