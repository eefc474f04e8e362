import re
import wave
from itertools import pairwise

import numpy as np
import pytest
import soxr

from workstation.audio import RATE
from workstation.base import inference
from workstation.base.errors import WorkstationError
from workstation.base.settings import Settings
from workstation.glossary.entry import Entry
from workstation.glossary.matching import Terms
from workstation.recognition.whisper.model import Request
from workstation.speech import VOICE_RATE, kokoro_voice, narration, pacing, pieces, shaping, timing, voices
from workstation.speech.narration import Narrator
from workstation.speech.pieces import Piece
from workstation.speech.tuning import USUAL_TUNING
from workstation.speech.utterance import Phone, Sound
from workstation.text.languages import Direction, in_script
from workstation.transcript.segments import Segment


def heard(whisper, samples, code):
    audio = soxr.resample(np.pad(samples, 4000), VOICE_RATE, RATE)
    tokens = whisper.recognize(Request(audio, (code,))).tokens
    return in_script(whisper.tokenizer.decode([token.id for token in tokens]), code, "simplified")


def piece(text, number=1, code="en", is_last=True):
    return Piece(number, code, text, 0, 1, is_last)


@pytest.mark.parametrize(
    ("code", "name", "text", "part"),
    [
        ("en", "piper-ljspeech", "The meeting starts tomorrow.", "tomorrow"),
        ("zh", "kokoro", "我们明天用Email开会。", "明天"),
    ],
)
def test_neural_voices_can_be_understood_at_top_speed(engines, whisper, code, name, text, part):
    voice = engines.voice(code)
    assert voice.name == name
    assert part in heard(whisper, narration.sound(voice, text, code, USUAL_TUNING.top_speed).samples, code)


def test_the_system_speaks_where_no_voice_is_installed(whisper, no_models):
    assert "morning" in heard(whisper, voices.load("en").say("Good morning to you.", 1).samples, "en")
    assert len(voices.load("zh").say("大家早上好。", 1).samples) > VOICE_RATE / 2
    with pytest.raises(WorkstationError, match="no working"):
        voices.load("xx").say("a", 1)


@pytest.mark.parametrize(("code", "text"), [("en", "I saw a sign, a seal, a sofa."), ("zh", "他送我三个苏打。")])
@pytest.mark.parametrize("speed", [1, 1.4])
def test_hissing_ends_where_the_phones_say(engines, code, text, speed):
    samples, phones = narration.sound(engines.voice(code), text, code, speed)
    assert all(a.start_s < a.end_s <= b.start_s + 1e-6 for a, b in pairwise(phones))
    assert phones[-1].end_s <= len(samples) / VOICE_RATE

    def is_hiss(at_s):
        power = np.abs(np.fft.rfft(samples[round(at_s * VOICE_RATE) - 120 :][:240])) ** 2  # bins of 100 Hz
        return power[30:].sum() > power[:30].sum()

    hisses = [phone for phone in phones if phone.symbol == "s"]
    assert len(hisses) >= 3
    assert all(is_hiss(phone.end_s - 0.04) and not is_hiss(phone.end_s + 0.04) for phone in hisses)


def test_an_american_voice_adds_no_r_to_a_last_a(engines):
    said = "".join(phone.symbol for phone in engines.voice("en").say("Lena is a writer.", 1).phones)
    assert said == "linɐɪzɐɹaɪtə"


def test_the_quick_kokoro_sounds_like_the_published_one(models):
    style = kokoro_voice.styles(models["kokoro-zh-speaker"].folder / "zf_xiaoxiao.bin")[9]
    feed = {"input_ids": [[0, 56, 51, 172, 66, 43, 63, 169, 4, 0]], "style": style, "speed": np.ones(1, np.float32)}
    exact = inference.session(models["kokoro"].folder / "model.onnx").run(None, feed)[0]
    quick = kokoro_voice.network(models["kokoro"]).run(None, feed)[0]
    assert np.corrcoef(exact, quick)[0, 1] > 0.97


class Hum:
    """A quarter of a second of 200 Hz for each word."""

    name, level = "hum", 0.5

    def say(self, text, speed, terms=()):
        self.terms = [match.entry.pronunciation for match in terms]
        times = np.arange(round(len(text.split()) / 4 / speed * VOICE_RATE)) / VOICE_RATE
        return Sound(self.level * np.cos(400 * np.pi * times, dtype=np.float32), (Phone("m", 0, times[-1]),))


def test_the_voice_speeds_up_by_steps_at_the_same_pitch_and_slows_again():
    narrator, words = Narrator(), piece("one two three four")
    said = [narrator.render(Hum(), words, backlog_s) for backlog_s in (0, 9, 9, 9, 9, 0, 0, 0, 0)]
    speeds = [1 / utterance.phones[0].end_s for utterance in said]
    assert np.array(speeds)[[0, 4, 8]] == pytest.approx(
        [USUAL_TUNING.usual_speed, 1.4, USUAL_TUNING.usual_speed], abs=0.02
    )
    assert np.abs(np.diff(speeds)).max() < 0.15
    assert said[4].seconds < 0.85 * said[0].seconds
    assert np.abs(np.fft.rfft(said[4].samples, VOICE_RATE)).argmax() == pytest.approx(200, abs=2)


def test_loudness_is_even_and_the_edges_are_soft():
    voice = Hum()
    for voice.level in (0.01, 0.9):
        samples = narration.sound(voice, "one two three four", "en").samples
        assert samples[2400:12000].std() == pytest.approx(shaping.LOUDNESS, rel=0.05)
        assert np.abs(np.diff(np.pad(samples, 1))).max() < 0.015
    voice.level = 0
    with pytest.raises(WorkstationError, match="cannot read"):
        narration.sound(voice, "one", "en")


def test_condensing_waits_for_a_backlog_and_spares_terms():
    words, voice = piece("Well, the the band is here."), Hum()
    terms = Terms([Entry("乐队", "the the", direction="zh-en", uses=("translation",), pronunciation="thuh-thuh")])
    assert Narrator().render(voice, words, 0).text == words.text
    assert Narrator().render(voice, words, 9).text == "the band is here."
    assert Narrator().render(voice, words, 9, terms).text == "the the band is here."
    assert voice.terms == ["thuh-thuh"]


def test_a_gap_is_heard_once():
    narrator = Narrator()
    narrator.mark_gap()
    marked, plain = (narrator.render(Hum(), piece("one two"), 0) for _ in range(2))
    assert marked.phones[0].start_s - plain.phones[0].start_s == pytest.approx(len(shaping.gap_tone()) / VOICE_RATE)


def test_only_whole_late_segments_are_left_out_and_never_the_newest():
    late_s, later, pace = USUAL_TUNING.sentence_wait_s + 1, [piece("Later.", 9)], pacing.Pacing()
    turns = [
        (piece("Begun in time,", 1, is_last=False), 0, later, True),
        (piece("and so finished,", 1), 99, later, True),
        (piece("with its next clause.", 2), late_s, later, True),
        (piece("Too late,", 3, is_last=False), late_s, later, False),
        (piece("all of it,", 3), 0, later, False),
        (piece("to its end.", 4), late_s / 2, later, False),
        (piece("The newest.", 5), 99, [], True),
    ]
    for words, waited_s, behind, is_said in turns:
        assert (pace.backlog_s(words, waited_s, 0, behind) is not None) == is_said, words.text


def test_the_sentence_after_one_that_was_left_out_gets_its_full_time():
    pace, later = pacing.Pacing(), [piece("Later.", 9)]
    assert pace.backlog_s(piece("Too late,", is_last=False), 99, 0, [piece("all of it."), *later]) is None
    assert pace.backlog_s(piece("In time.", 2), USUAL_TUNING.sentence_wait_s - 1, 0, later)


def test_the_wait_is_bounded_however_fast_the_speaker():
    from benchmarks.pace import Line, play

    lines = [Line(piece("a b c d e f g h" + ",,."[n % 3], n), None, n / 2) for n in range(150)]
    play(lines, Hum(), clock=lambda: 0)
    waits = [line.start_s - line.queued_s for line in lines if line.start_s is not None]
    assert 50 < len(waits) < 150
    assert max(waits) < USUAL_TUNING.clause_wait_s + 2


def test_pieces_cover_the_text_and_its_audio():
    target = "Well, if it rains tomorrow, we will stay at home, all day."
    found = pieces.cut(Segment(1, 1, Direction("zh", "en"), 10, 16, target=target))
    assert [piece.text for piece in found] == [
        "Well, if it rains tomorrow,",
        "we will stay at home, all day.",
    ]
    assert (found[0].start_s, found[0].end_s, found[1].end_s) == (10, found[1].start_s, 16)


def test_a_long_text_is_run_in_parts_with_nothing_lost():
    assert timing.in_runs("abc def, gh ijklm nopqrstuvwxyz.", 10) == ["abc def,", "gh ijklm", "nopqrstuvw", "xyz."]


def test_voices_are_listed_chosen_and_heard_on_the_command_line(cli, models, tmp_path):
    assert re.search(r"piper-ljspeech +in use +MIT", cli("voices").stdout)
    cli("voices", "choose", "en", "system")
    assert Settings.load().voices == {"en": "system"}
    cli("voices", "say", "en", "It costs $5.", "--save", "a.wav")
    with wave.open(str(tmp_path / "a.wav")) as saved:
        assert saved.getnframes() > VOICE_RATE / 2
