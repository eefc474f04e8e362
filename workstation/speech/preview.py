"""Lets someone hear a voice before choosing it."""

from collections.abc import Callable
from contextlib import closing

from workstation.audio.outputs import Output
from workstation.base.errors import WorkstationError
from workstation.glossary.matching import Terms
from workstation.speech import VOICE_RATE, pieces, timing
from workstation.speech.narration import Narrator
from workstation.speech.utterance import Sound
from workstation.speech.voices import Voice
from workstation.text import languages
from workstation.transcript.segments import Segment

MAX_LENGTH = 2000  # characters
SAMPLES = {
    "zh": "各位来宾，上午好。2025年，我们的收入增长了12.5%。",
    "en": "Good morning, and welcome. In 2025, our revenue grew by 12.5%.",
}


def render(voice: Voice, language: str, text: str = "", terms: Terms | None = None) -> Sound:
    """`text`, or else a sample, as it would sound in a meeting when the voice is not behind."""
    if len(text) > MAX_LENGTH:
        raise WorkstationError("A preview can have at most {limit} characters.", limit=MAX_LENGTH)
    direction = languages.Direction(languages.other(language), language)
    parts = pieces.cut(Segment(1, 1, direction, 0, 0, target=text or SAMPLES.get(language, "1, 2, 3.")))
    if not parts:
        raise WorkstationError("There are no words to say.")
    narrator = Narrator()
    return timing.joined(Sound(narrator.render(voice, piece, 0, terms).samples) for piece in parts)


def play(sound: Sound, output: Output, wanted: Callable[[], bool] = lambda: True) -> None:
    with closing(output):
        output.play(sound.samples, VOICE_RATE, wanted, lambda _: None)
