"""How the presenter moves, and how it is shown."""

import time
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PySide6.QtCore import QSize, Qt

from benchmarks import lip_sync
from tests.support.pictures import assert_changes_are_declared, pixels
from workstation.base.settings import Settings
from workstation.presenter import cast, fitting
from workstation.presenter.motion import FRAME_RATE, Animator, Pose, Track
from workstation.presenter.painters.scene import Scene
from workstation.presenter.shapes import SHAPES
from workstation.speech import VOICE_RATE
from workstation.speech.narration import Narrator
from workstation.speech.pieces import Piece
from workstation.speech.utterance import Phone, Utterance
from workstation.ui.audience.presenter_panel import PresenterPanel
from workstation.ui.audience.presenter_view import PresenterView, PresenterWindow


def hummed(letters, each_s=0.1, text=""):
    samples = 0.1 * np.sin(np.arange(round(len(letters) * each_s * VOICE_RATE), dtype=np.float32) / 4)
    phones = tuple(Phone(letter, at * each_s, (at + 1) * each_s) for at, letter in enumerate(letters))
    return Utterance(Piece(1, "en", text, 0, 1, True), text, samples, phones)


@pytest.mark.parametrize("letter", "bpm")
@given(each_s=st.floats(0.02, 0.12), phase=st.floats(0, 1))
@example(each_s=0.02, phase=0.75)
def test_some_frame_shows_the_lips_shut_however_brief_the_sound(letter, each_s, phase):
    track = Track(hummed(f"aaaa{letter}aaaa", each_s))
    times = (np.arange(40) + phase) / FRAME_RATE
    assert min(track.at(t)[0].gap for t in times if abs(t - 4.5 * each_s) < 0.06) < 0.02
    assert track.at(8 * each_s)[0].gap > 0.5


@pytest.mark.parametrize("vowel", "oɔuʊyɥw")
def test_lips_round_and_do_so_ahead_of_the_vowel(vowel):
    track = Track(hummed(f"iis{vowel}sii"))
    assert track.at(0.35)[0].width < 0.8 < 1.05 < track.at(0.05)[0].width
    assert track.at(0.27)[0].purse > 0.4


def test_shapes_blend_without_jumps():
    track = Track(hummed("maʃufiθwaly"))
    mouths = np.array([track.at(step / 1000)[0] for step in range(1100)])
    assert np.abs(np.diff(mouths, axis=0)).max() < 0.035


@pytest.mark.parametrize(("code", "text"), [("en", "My papa may buy a puppy."), ("zh", "爸爸妈妈抱宝宝。")])
@pytest.mark.parametrize("times", [True, False])
def test_lips_part_when_the_audio_says_so(engines, code, text, times, monkeypatch):
    for scale in ("noise_scale", "noise_w"):  # or Piper says it differently each time
        monkeypatch.setitem(engines.voice("en")._config["inference"], scale, 0)
    said = Narrator().render(engines.voice(code), Piece(1, code, text, 0, 1, True), 0)
    track = Track(said if times else replace(said, phones=()))
    gaps = np.array([0] + [track.at(step / FRAME_RATE)[0].gap for step in range(round(said.seconds * FRAME_RATE))])
    level = lip_sync.levels(np.pad(said.samples, (VOICE_RATE * 3 // (2 * FRAME_RATE), 0)), VOICE_RATE)
    errors = lip_sync.errors(gaps, level)
    assert len(errors) >= 4
    assert np.median(np.abs(errors)) <= 0.04


@given(st.text("pam s☃", max_size=40), st.integers(0, 30_000), st.sampled_from([0, 0.1]))
def test_any_letters_fit_any_sound_in_order_or_not_at_all(letters, count, gain):
    samples = gain * np.random.default_rng(0).standard_normal(count, np.float32)
    phones = fitting.fit(letters, fitting.Spectrum(samples))
    assert "".join(phone.symbol for phone in phones) in (letters, "")
    assert all(0 <= a.start_s < a.end_s <= b.start_s <= count / VOICE_RATE for a, b in pairwise(phones))


def test_with_no_times_and_no_text_loudness_moves_the_mouth():
    said = hummed("aaaaaa")
    said.samples[: len(said.samples) // 2] = 0
    track = Track(replace(said, phones=()))
    assert track.at(0.15)[0].gap < 0.01 < 0.3 < track.at(0.45)[0].gap


def test_a_silent_presenter_blinks_and_sways():
    animator = Animator()
    poses = [animator.pose(step / FRAME_RATE) for step in range(60 * FRAME_RATE)]
    assert 12 <= sum(a.blink <= 0.7 < b.blink for a, b in pairwise(poses)) <= 20
    assert 0.5 < np.ptp([pose.tilt for pose in poses]) < 2
    assert {pose.mouth.gap for pose in poses} == {0}


@pytest.mark.parametrize("name", cast.DRAWN)
def test_each_drawing_shows_every_shape_and_moves_only_where_it_says(qapp, name):
    scene = Scene(cast.named(name), "green", QSize(400, 300))
    poses = [Pose(shape.mouth) for shape in SHAPES.values()] + [Pose(blink=1), Pose(brows=1)]
    pictures = [pixels(scene.picture(pose)) for pose in poses]
    assert all(np.abs(a - b).max() > 20 for a, b in combinations(pictures, 2))
    assert {tuple(colour) for colour in pictures[0][:, :20].reshape(-1, 3)} == {(0, 177, 64)}
    assert_changes_are_declared(scene)


def test_the_view_follows_the_playback_clock_and_rests_when_cut_off(bench, qtbot):
    qtbot.addWidget(view := PresenterView(bench))
    view.show()
    said = hummed("au", each_s=60)
    bench.stage.play(said, delay_s=30)
    qtbot.wait(100)
    assert view.pose.mouth.gap == 0
    bench.stage.play(said, delay_s=-70)
    qtbot.waitUntil(lambda: view.pose.mouth.purse > 0.8, timeout=20_000)
    bench.stage.play(None)
    qtbot.waitUntil(lambda: view.pose.mouth.gap < 0.01, timeout=20_000)


def test_a_hidden_view_does_nothing(bench, qtbot, monkeypatch):
    qtbot.addWidget(view := PresenterView(bench))
    view.show()
    view.hide()
    asked = []
    monkeypatch.setattr(bench.stage, "playhead", lambda: asked.append(time.monotonic()))
    bench.stage.play(hummed("aaaa"))
    qtbot.wait(200)
    assert not asked
    view.show()
    assert asked


def test_the_window_takes_the_choice_and_fills_the_screen(bench, qtbot):
    panel, window = PresenterPanel(bench), PresenterWindow(bench)
    for widget in (panel, window):
        qtbot.addWidget(widget)
        widget.show()
    panel.changed.connect(window.refresh)
    qtbot.waitUntil(lambda: window.view.height() >= 0.69 * window.height(), timeout=20_000)
    assert window in bench.stage.wants_voice
    panel.faces.setCurrentRow(3)
    qtbot.keyClicks(panel.backgrounds, "G")
    assert (Settings.load().presenter, Settings.load().presenter_background) == ("Wei", "green")
    assert window.view.grab().toImage().pixelColor(2, 2).name() == "#00b140"
    assert not panel.remove_button.isEnabled()
    qtbot.mouseDClick(window, Qt.MouseButton.LeftButton)
    assert window.isFullScreen()
    window.close()
    assert not bench.stage.wants_voice
