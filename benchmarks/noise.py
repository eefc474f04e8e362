"""Recognition errors with and without noise reduction, on talks as they are and with a noise mixed in."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import live, talks
from workstation.audio import RATE
from workstation.audio.encoding import AudioEncoder
from workstation.audio.files import AudioFile
from workstation.evaluation import measures

SIGNAL_TO_NOISE_DB = 5

if __name__ == "__main__":
    parser = talks.arguments(__doc__)
    parser.add_argument("noise", type=Path)
    options = parser.parse_args()
    for talk in talks.load(options):
        speech = AudioFile(talk.audio).read()
        noise = np.resize(AudioFile(options.noise).read(), len(speech))
        noisy = replace(talk, audio=options.results / "noisy.wav")
        with noisy.audio.open("wb") as file:
            encoder = AudioEncoder(file, ".wav", RATE)
            encoder.add((speech + noise * speech.std() / noise.std() / 10 ** (SIGNAL_TO_NOISE_DB / 20)) / 2)
            encoder.close()
        for name, version in (("clean", talk), ("noisy", noisy)):
            for switch in ("--no-reduce-noise", "--reduce-noise"):
                events = live.interpret("workstation", version, switch)["events"]
                text = measures.final_text(events, "source", talk.language)
                print(f"{talk.name} {name} {switch}: errors {measures.errors(talk, text) / len(talk.units):.1%}")
