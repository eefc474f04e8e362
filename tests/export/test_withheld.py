"""What was held, struck or not recognized, in every kind of export; and a disk with no room."""

import errno
import gc
import html
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.export.test_export import all_text
from tests.support import sounds
from tests.support.stored import MEETING, stored
from workstation.audio import RATE
from workstation.audio.files import AudioFile
from workstation.base.errors import WorkstationError
from workstation.export import files, glossary, selection, sound
from workstation.export.selection import Selection
from workstation.glossary.entry import Entry
from workstation.speech import VOICE_RATE
from workstation.store.recordings import Recorder
from workstation.store.review import Review
from workstation.store.writer import SessionWriter
from workstation.transcript.flags import NOT_RECOGNIZED
from workstation.transcript.segments import UNRECOGNIZED
from workstation.transcript.transcript import Change
from workstation.transcript.words import Word
from workstation.ui.library.export_dialog import ExportDialog


def tone(seconds, rate=RATE):
    return np.float32(0.5 * np.sin(np.arange(round(seconds * rate)) / 5))


def meeting(library, audio=None, **fields):
    """Segment 4, from 9 to 11.7 s, has these fields."""
    session = stored(library, MEETING, audio=audio)
    writer, old = SessionWriter(library, session.id, float), library.segments(session.id)[3]
    writer.add_change(Change(old, replace(old, **fields)))
    writer.is_finished = True
    writer.save()
    return library.session(session.id)


def exported(library, path, track=None, **chosen):
    files.write(library, selection.parts(library, library.sessions(), Selection(**chosen)), path, True, track)
    return path


def is_silent(samples, start_s, end_s):
    return np.abs(samples[round(start_s * RATE) : round(end_s * RATE)]).max() < 0.01


@pytest.mark.parametrize("suffix", [*files.TEXT_FORMATS, ".wav", ".mp4"])
def test_a_hold_is_decided_on_before_any_export(library, tmp_path, suffix):
    meeting(library, held="a phone number")
    path = tmp_path / f"a{suffix}"
    with pytest.raises(WorkstationError, match="held"):
        exported(library, path)
    assert not path.exists()
    if suffix in files.TEXT_FORMATS:
        assert "secretproject" in all_text(exported(library, path, held="include"))
        assert "secretproject" not in all_text(exported(library, path, held="omit"))
        assert "secretproject" not in all_text(exported(library, path, end_s=9))


def test_the_command_line_names_what_is_held(cli, library, tmp_path):
    meeting(library, sounds.write(tmp_path / "floor.wav", tone(15)), held="a phone number")
    refusal = cli("export", 1, "a.docx", status=1).stderr
    assert all(part in refusal for part in ("segment 4: a phone number", "--held omit", "sessions checked"))
    for choice in ("include", "omit"):
        cli("export", 1, f"{choice}.wav", "--content", "source", "--held", choice)
        assert is_silent(AudioFile(tmp_path / f"{choice}.wav").read(), 8.8, 11.9) == (choice == "omit")


def test_the_dialog_needs_a_choice_for_the_holds_in_its_range(library, qtbot, tmp_path):
    qtbot.addWidget(dialog := ExportDialog(None, library, [meeting(library, held="a phone number")]))
    dialog.folder.setText(str(tmp_path))
    dialog.end.setText("8")
    assert dialog.holds.isHidden()
    dialog.end.clear()
    assert dialog.holds.item(0).text() == "Session 1, segment 4: a phone number"
    dialog.export_button.click()
    assert (dialog.result(), "held" in dialog.problem.text()) == (0, True)
    dialog.held.setCurrentIndex(dialog.held.findData("omit"))
    dialog.export_button.click()
    dialog.export(lambda *_: None)
    assert (dialog.result(), "secretproject" in all_text(tmp_path / "Meeting.docx")) == (1, False)


def test_struck_words_are_silenced_wherever_they_may_be(library, tmp_path):
    meeting(library, sounds.write(tmp_path / "floor.wav", tone(15)), deleted=True, words=(Word("sum", 8, 13),))
    floor = AudioFile(exported(library, tmp_path / "a.wav", "floor")).read()
    assert [is_silent(floor, *span) for span in [(7.4, 7.6), (7.75, 13.25), (13.4, 13.6)]] == [False, True, False]


def test_the_interpreter_is_silenced_until_a_pause_after_the_longest_lag(library, tmp_path):
    meeting(library, sounds.write(tmp_path / "floor.wav", tone(30)), deleted=True)
    recorder = Recorder(library.audio_folder(1), "interpreter", 0)
    for start_s, end_s in [(0, 14), (15, 23), (24, 30)]:
        recorder.add(tone(end_s - start_s), start_s)
    recorder.finish()
    heard = AudioFile(exported(library, tmp_path / "a.wav", "interpreter")).read()
    assert [is_silent(heard, *span) for span in [(8, 8.5), (8.8, 23.8), (24.1, 24.5)]] == [False, True, False]


@pytest.mark.parametrize("suffix", files.TEXT_FORMATS)
def test_the_words_that_a_correction_replaced_are_in_no_format(library, tmp_path, suffix):
    meeting(library, words=(Word("misheard", 9, 10),))
    assert "misheard" not in all_text(exported(library, tmp_path / f"a{suffix}"))


def test_a_recording_is_reused_only_where_it_has_just_the_kept_words(library):
    texts = ["We agree.", "The sum was large and that is all.", "We will record record profits.", "Thank you."]
    session = stored(library, [("zh", "金额很大就这些。", text) for text in texts])
    writer, recorder = SessionWriter(library, session.id, float), Recorder(library.audio_folder(1), "voice", 0)
    recorder.add(tone(40, VOICE_RATE))
    recorder.finish()
    for number, text in enumerate(texts, 1):
        writer.add_refresh("speech", number, text, True, 0, 1, (10 * number - 10, 10 * number))
    writer.add_refresh("speech", 9, "Said after resuming.", True, 0, 1, (35, 38))
    writer.is_finished = True
    writer.save()
    Review(library, 1).split_before(2, "就这些", "and that")
    Review(library, 1).set_deleted([2], True)
    (part,) = selection.parts(library, [session], Selection())
    said = [(one.text, one.seconds == 10) for spoken in sound.Voicing(library).of(part) for one in spoken.utterances]
    assert said == [(texts[0], True), ("and that is all.", False), (texts[2], False), (texts[3], False)]


@pytest.mark.parametrize("suffix", [*files.TEXT_FORMATS, ".wav", ".mp4"])
def test_unrecognized_speech_is_marked_except_in_a_translation_memory(library, tmp_path, suffix):
    stored(library, [("zh", "你好，", "Hello,"), ("zh", UNRECOGNIZED, UNRECOGNIZED, NOT_RECOGNIZED)], each_s=2)
    if suffix in files.TEXT_FORMATS:
        text = html.unescape(all_text(exported(library, tmp_path / f"a{suffix}")))
        assert ("Hello" in text, UNRECOGNIZED in text) == (True, suffix != ".tmx")
    else:
        assert is_silent(AudioFile(exported(library, tmp_path / f"a{suffix}", content="target")).read(), 2, 3.5)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("suffix", [".docx", ".xlsx"])
def test_a_full_disk_is_one_line(library, tmp_path, monkeypatch, suffix):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "full")

    stored(library, MEETING)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    monkeypatch.setattr(Path, "write_bytes", refuse)
    with pytest.raises(WorkstationError, match="Make room"):
        exported(library, tmp_path / f"a{suffix}")
    with pytest.raises(WorkstationError, match="Make room"):
        glossary.write("a", [Entry("银行", "bank")], tmp_path / f"a{suffix}")
    gc.collect()
    assert [path.name for path in tmp_path.iterdir()] == ["home"]
