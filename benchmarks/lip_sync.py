"""The mouth against the sound, both read back from an exported MP4. No phone time is used in measuring.

Releases: the sentences' only consonants are b, p and m, so wherever the sound rises steeply, lips have parted. Each
such rise is compared with the nearest frame on which the drawn lips part. Lag: for ordinary sentences, the shift at
which the mouth's opening best follows the loudness.
"""

import argparse
import os
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import av
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from benchmarks import talks
from workstation.audio.files import AudioFile
from workstation.base.settings import Settings
from workstation.export import files, selection
from workstation.presenter.motion import FRAME_RATE
from workstation.presenter.shapes import Floats
from workstation.speech import pieces, voices
from workstation.speech.narration import Narrator
from workstation.store.library import Library
from workstation.store.recordings import Recorder
from workstation.store.writer import SessionWriter
from workstation.text import languages
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment
from workstation.transcript.transcript import Change

LIPS_ONLY = {
    "en": "Buy me a puppy.|My mama may be up.|Maybe Bobby may pay.|Emma may mop a bumpy map.|Papa may be a baby.|"
    "Buy a poppy by May.|My pie may be a pea pie.|Abby may buy me a bee.|Pay me, maybe, by map.|Bye bye, my baby boy.",
    "zh": "妈妈买米。|爸爸跑步。|宝宝怕婆婆。|妹妹背皮包。|伯母卖白布。|爸爸拍马背。|妈妈抱胖宝宝。|"
    "麦苗茂密。|宝马慢跑。|婆婆买枇杷。",
}
TOLERANCE_S, CONTROL_S = 0.04, 0.1
STEP_S, RISE_DB = 0.005, 14
MOUTH = np.s_[306:345, 622:658]  # Mei's, in a frame


def store(library: Library, texts: Sequence[str], code: str, recorded: bool) -> list[selection.Part]:
    """A session in which `texts` are the translations."""
    session = SessionWriter(library, library.create("Benchmark", None), float)
    voice = voices.load(code, Settings.load().voices.get(code))
    recorder, at_s = Recorder(library.audio_folder(session.id), "voice", 0) if recorded else None, 0.5
    for number, text in enumerate(texts, 1):
        end_s = at_s + languages.weight(text, code) / pieces.WORDS_A_SECOND + 1
        finals = {"source": "…", "target": text, "source_final": True, "target_final": True}
        segment = Segment(number, number, Direction(languages.other(code), code), at_s, end_s, True, **finals)
        for piece in pieces.cut(segment) if recorder else ():
            utterance = Narrator().render(voice, piece, 0)
            recorder.add(utterance.samples, at_s)
            span = recorder.end_s - utterance.seconds, recorder.end_s
            session.add_refresh("speech", number, piece.text, piece.is_last, piece.start_s, piece.end_s, span)
        session.add_change(Change(None, segment))
        at_s = end_s
    if recorder:
        recorder.finish()
    session.is_finished = True
    session.save()
    return selection.parts(library, [library.session(session.id)], selection.Selection("target"))


def openings(video: Path) -> Floats:
    """For each frame, the pixels of teeth or throat, beyond those that closed lips show."""
    counts = []
    with av.open(str(video)) as container:
        for frame in container.decode(video=0):
            planes = frame.to_ndarray()
            red = planes[frame.height * 5 // 4 :].reshape(frame.height // 2, -1).repeat(2, 0).repeat(2, 1)[MOUTH]
            light = planes[MOUTH]
            counts.append(np.count_nonzero((light < 70) | (red < 136)))
    return np.maximum(0, counts - np.percentile(counts, 5))


def levels(samples: Floats, rate: int = 16_000) -> Floats:
    """The level in decibels from 0.6 to 4 kHz, the band that closed lips block, every `STEP_S`."""
    size = rate * 16 // 1000
    windows = sliding_window_view(np.pad(samples, size // 2), size)[:: round(STEP_S * rate)] * np.hanning(size)
    power = np.square(np.abs(np.fft.rfft(windows)))[:, 600 * size // rate : 4000 * size // rate].sum(1)
    return 10 * np.log10(power / np.percentile(power, 98) + 1e-5)


def releases(level: Floats) -> Floats:
    """The steepest moment of each rise of `RISE_DB` within 30 ms that leads to a vowel."""
    rise = np.pad(level[6:] - level[:-6], 3)
    steepest = sliding_window_view(np.pad(rise, 18), 37).max(1)
    after = sliding_window_view(np.pad(level, (0, 19), "edge"), 20).max(1)
    return np.flatnonzero((rise == steepest) & (rise > RISE_DB) & (after > -20)) * STEP_S


def errors(opening: Floats, level: Floats, shift_s: float = 0) -> Floats:
    """Positive where the picture is late."""
    apart = opening > 0.08 * np.percentile(opening, 98)
    parted_s = (np.flatnonzero(apart[1:] & ~apart[:-1]) + 1) / FRAME_RATE + shift_s
    return np.array([min(parted_s - time_s, key=abs) for time_s in releases(level)])


def lags(opening: Floats, level: Floats, stretch_s: float = 5) -> Floats:
    """For each stretch. Positive where the picture is late."""
    shown = opening[(np.arange(len(level)) * STEP_S * FRAME_RATE).astype(int).clip(max=len(opening) - 1)]
    loudness, size, shifts = 10 ** (level / 40), round(stretch_s / STEP_S), range(-40, 41)
    stretches = [slice(start, start + size) for start in range(0, len(level) - size, size)]
    fits = [[np.corrcoef(np.roll(shown, -by)[part], loudness[part])[0, 1] for by in shifts] for part in stretches]
    return np.array(shifts)[np.argmax(fits, 1)] * STEP_S


def filmed(library: Library, texts: Sequence[str], code: str, recorded: bool) -> tuple[Floats, Floats]:
    with tempfile.TemporaryDirectory() as folder:
        files.write(library, store(library, texts, code, recorded), video := Path(folder) / "a.mp4", presenter="Mei")
        return openings(video), levels(AudioFile(video).read())


def summary(found_s: Floats) -> str:
    within = np.mean(np.abs(found_s) <= TOLERANCE_S + 1e-9)
    typical, bias = np.median(np.abs(found_s)) * 1000, np.median(found_s) * 1000
    return f"{within:.0%} of {len(found_s)} within 40 ms, median error {typical:.0f} ms, bias {bias:+.0f} ms"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path, help="a table with zh and en columns")
    parser.add_argument("--sentences", type=int, default=6)
    options = parser.parse_args()
    rows = [row for row in talks.table(options.text)[7::31] if len(row["en"]) < 130][: options.sentences]
    with tempfile.TemporaryDirectory() as os.environ["WORKSTATION_HOME"], closing(Library()) as library:
        for code in ("en", "zh"):
            for name, voice, recorded in (("neural", "", False), ("recorded", "", True), ("system", "system", False)):
                Settings(voices={code: voice}).save()
                film = filmed(library, LIPS_ONLY[code].split("|"), code, recorded)
                print(f"{code} {name}, releases: {summary(errors(*film))}")
                print(f"{code} {name}, releases with the picture 100 ms late: {summary(errors(*film, CONTROL_S))}")
                film = filmed(library, [row[code] for row in rows], code, recorded)
                print(f"{code} {name}, lag: {summary(lags(*film))}", flush=True)
