"""The operating system's own voices. pyttsx3 hangs when reused or forked, so each text gets a fresh process."""

import contextlib
import json
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from workstation.audio.files import AudioFile
from workstation.base.errors import WorkstationError
from workstation.base.messages import tr, translatable
from workstation.glossary.matching import Match
from workstation.speech import VOICE_RATE, reading
from workstation.speech.utterance import Sound
from workstation.text import languages

NAME = "system"  # the best guess; `system:X` is the one that the system calls X
_OWN_TERMS = translatable("The operating system's terms; may bar public use")
LICENCE = "GPL-3.0 (eSpeak NG)" if sys.platform == "linux" else _OWN_TERMS
TIMEOUT_S = 20
WORDS_A_MINUTE = 165


class SystemVoice:
    def __init__(self, language: str, name: str = NAME) -> None:
        self.name, self._language = name, language

    def say(self, text: str, speed: float, terms: Iterable[Match] = ()) -> Sound:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "speech.wav"  # AIFF on macOS whatever its name, which the reader accepts
            try:
                text = reading.written_out(reading.read(text, self._language, terms), self._language)
                _run_child(self._language, self.name.partition(":")[2], str(speed), str(path), text=text)
                return Sound(AudioFile(path).read(VOICE_RATE))
            except (subprocess.SubprocessError, WorkstationError) as error:
                raise WorkstationError(
                    "The system has no working {language} voice (on Linux, install espeak-ng). Get a neural one with "
                    "`workstation models get --defaults`.",
                    language=tr(languages.language(self._language).name),
                ) from error


def names(language: str) -> list[str]:
    """The system's voices for a language. Takes about a second."""
    with contextlib.suppress(subprocess.SubprocessError):
        return [f"{NAME}:{name}" for name in json.loads(_run_child(language).splitlines()[-1])]
    return []


def _run_child(*arguments: str, text: str = "") -> bytes:
    command = [sys.executable, "-m", __name__, *arguments]
    return subprocess.run(command, input=text.encode(), capture_output=True, timeout=TIMEOUT_S, check=True).stdout


def _voices(engine: Any, language: str) -> dict[str, str]:
    """Ids by name, the best first: eSpeak's plain Mandarin voice reads its own pinyin as English."""
    codes = "zh|cmn" if language == "zh" else language
    wanted = re.compile(rf"(?<![a-z-])(?:{codes})(?![a-z])", re.IGNORECASE)
    matching = [voice for voice in engine.getProperty("voices") if wanted.search(f"{voice.languages} {voice.id}")]
    matching.sort(key=lambda voice: not re.search("(?i)pinyin|en-us$", voice.id))
    return {voice.name: voice.id for voice in matching}


def _child_main(language: str, name: str = "", speed: str = "", path: str = "") -> None:
    import pyttsx3  # only in the child process

    engine = pyttsx3.init()
    voices = _voices(engine, language)
    if not path:
        print(json.dumps(list(voices)))
        return
    engine.setProperty("voice", voices[name or next(iter(voices))])
    engine.setProperty("rate", round(WORDS_A_MINUTE * float(speed)))
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.save_to_file(sys.stdin.buffer.read().decode(), path)
    engine.runAndWait()
    if sys.platform == "linux":  # eSpeak writes the file on a thread of its own, after that has returned
        finished.wait(TIMEOUT_S)


if __name__ == "__main__":
    _child_main(*sys.argv[1:])
