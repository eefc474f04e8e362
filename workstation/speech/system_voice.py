"""The operating system's own voices. pyttsx3 hangs when reused or forked, so each text gets a fresh process."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from workstation import languages
from workstation.audio import Samples
from workstation.audio.files import AudioFile
from workstation.errors import WorkstationError
from workstation.speech import VOICE_RATE

TIMEOUT_S = 20
WORDS_A_MINUTE = 180


class SystemVoice:
    name = "system"

    def __init__(self, language: str) -> None:
        self._language = language

    def say(self, text: str, speed: float) -> Samples:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "speech.wav"  # AIFF on macOS whatever its name, which the reader accepts
            command = [sys.executable, "-m", __name__, self._language, str(speed), str(path)]
            try:
                subprocess.run(command, input=text.encode(), capture_output=True, timeout=TIMEOUT_S, check=True)
                return AudioFile(path).read(VOICE_RATE)
            except (subprocess.SubprocessError, WorkstationError) as error:
                raise WorkstationError(
                    f"The system has no working {languages.language(self._language).name} voice (on Linux, install "
                    "espeak-ng). Get a neural one with `workstation models get --defaults`."
                ) from error


def _render(language: str, speed: float, path: str, text: str) -> None:
    import pyttsx3

    engine = pyttsx3.init()
    codes = "zh|cmn" if language == "zh" else language
    wanted = re.compile(rf"(?<![a-z-])(?:{codes})(?![a-z])", re.IGNORECASE)
    voices = [voice for voice in engine.getProperty("voices") if wanted.search(f"{voice.languages} {voice.id}")]
    # eSpeak's plain Mandarin voice reads its own pinyin as English.
    engine.setProperty("voice", max(voices, key=lambda voice: "pinyin" in voice.id.lower()).id)
    engine.setProperty("rate", round(WORDS_A_MINUTE * speed))
    engine.save_to_file(text, path)
    engine.runAndWait()


if __name__ == "__main__":
    _render(sys.argv[1], float(sys.argv[2]), sys.argv[3], sys.stdin.buffer.read().decode())
