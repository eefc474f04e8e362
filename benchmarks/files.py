"""Whole files as fast as they go: the workstation, translation included, beside stock faster-whisper small."""

import json
import time

from faster_whisper import WhisperModel

from benchmarks import live, talks
from workstation.audio.files import AudioFile
from workstation.base import paths

if __name__ == "__main__":
    options = talks.arguments(__doc__).parse_args()
    stock = WhisperModel(str(paths.models() / "whisper-small"), "cpu", compute_type="int8", cpu_threads=2)
    for talk in talks.load(options):
        log = live.interpret("workstation", talk, "--recognizer", "whisper-small")
        (options.results / f"{talk.name}.file.json").write_text(json.dumps(log))
        began = time.monotonic()
        segments, _ = stock.transcribe(AudioFile(talk.audio).read(), language=talk.language)
        text = " ".join(segment.text for segment in segments)
        result = {"screens": [[time.monotonic() - began, text]], "seconds": time.monotonic() - began}
        (options.results / f"{talk.name}.stock.json").write_text(json.dumps(result))
