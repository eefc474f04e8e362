import numpy as np
import pytest
import soxr

from workstation.audio import RATE
from workstation.errors import WorkstationError
from workstation.languages import Direction, in_script
from workstation.recognition.whisper import Request
from workstation.speech import VOICE_RATE, pieces, voices
from workstation.transcript import Segment


def heard(whisper, samples, code):
    audio = soxr.resample(np.pad(samples, 4000), VOICE_RATE, RATE)
    tokens = whisper.recognize(Request(audio, (code,))).tokens
    return in_script(whisper.tokenizer.decode([token.id for token in tokens]), code, "simplified")


@pytest.mark.parametrize(
    ("code", "name", "text", "part"),
    [
        ("en", "piper-ljspeech", "The meeting starts tomorrow.", "tomorrow"),
        ("zh", "kokoro", "我们明天用Email开会。", "明天"),
    ],
)
def test_neural_voices_can_be_understood(engines, whisper, code, name, text, part):
    voice = engines.voice(code)
    assert voice.name == name
    assert part in heard(whisper, voice.say(text, pieces.USUAL_SPEED), code)


def test_the_system_speaks_where_no_voice_is_installed(whisper, no_models):
    assert "morning" in heard(whisper, voices.load("en").say("Good morning to you.", 1), "en")
    assert len(voices.load("zh").say("大家早上好。", 1)) > VOICE_RATE / 2
    with pytest.raises(WorkstationError, match="no working"):
        voices.load("xx").say("a", 1)


def test_pieces_cover_the_text_and_its_audio():
    target = "Well, if it rains tomorrow, we will stay at home, all day."
    found = pieces.cut(Segment(1, 1, Direction("zh", "en"), 10, 16, target=target))
    assert [piece.text for piece in found] == [
        "Well, if it rains tomorrow,",
        "we will stay at home, all day.",
    ]
    assert (found[0].start_s, found[0].end_s, found[1].end_s) == (10, found[1].start_s, 16)
