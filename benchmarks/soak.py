"""One long meeting in the window: the talks again and again, with voice, presenter and glossary on. Linux only.

At speaking pace each round of each talk leaves a log for `benchmarks.report`.
"""

import json
import os
import sys
import tempfile
import time
import wave
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QTimer

from benchmarks import talks
from benchmarks.commands import command
from workstation.audio import RATE, silence
from workstation.audio.files import AudioFile
from workstation.audio.outputs import NULL
from workstation.base.settings import Settings
from workstation.evaluation import measures
from workstation.store.library import Library
from workstation.ui import application
from workstation.ui.widgets import style
from workstation.ui.window import MainWindow

GAP_S = 3.0  # between talks; the direction is swapped in it


class Turn(NamedTuple):
    round: int
    talk: talks.Talk
    start_s: float
    end_s: float


class Reading(NamedTuple):
    clock_s: float
    processor_s: float
    megabytes: float


def record(played: list[talks.Talk], hours: float, path: Path) -> list[Turn]:
    """Whole rounds, until they last that long."""
    sounds = [np.concatenate([AudioFile(talk.audio).read(), silence(GAP_S)]) for talk in played]
    turns, at_s = [], 0.0
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        while at_s < hours * 3600:
            for talk, sound in zip(played, sounds, strict=True):
                file.writeframes((sound.clip(-1, 1) * 32767).astype("<i2").tobytes())
                turns.append(Turn(len(turns) // len(played) + 1, talk, at_s, at_s := at_s + len(sound) / RATE))
    return turns


def reading() -> Reading:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return Reading(time.monotonic(), time.process_time(), pages * os.sysconf("SC_PAGESIZE") / 2**20)


def hold(audio: Path, turns: list[Turn], paced: bool) -> list[Reading]:
    """A reading at the start, and one at the end of each turn."""
    sys.setswitchinterval(application.SWITCH_INTERVAL_S)
    style.apply(qt := application.start_qt())
    window, readings = MainWindow(), []
    live, controls = window.live, window.live.controls

    def watch() -> None:
        now = window.bench.meeting and window.bench.meeting.snapshot()
        if now and now.captured_s and not readings:
            readings.append(reading())
        elif now and 0 < len(readings) < len(turns) and now.recognized_s > turns[len(readings) - 1].end_s - GAP_S / 3:
            turn, following = turns[len(readings) - 1 :][:2]
            readings.append(reading())
            if paced and following.talk.language != turn.talk.language:
                controls.swap.click()
            if following.round != turn.round:
                show_round(turn.round, turns, readings)
        elif now and not paced and now.recognized_s > turns[-1].end_s - GAP_S / 3:
            live.stop()  # the voice is still hours behind

    live.running_changed.connect(application.rest_the_collector)
    live.ended.connect(lambda: (readings.append(reading()), window.close(), qt.quit()))
    window.show()
    window.outlets.presenter_action.trigger()
    controls.choose_file(audio)
    controls.paced.setChecked(paced)
    controls.voice.setChecked(True)
    ticker = QTimer(interval=100)
    ticker.timeout.connect(watch)
    ticker.start()
    controls.start.click()
    qt.exec()
    assert len(readings) > len(turns), f"the meeting ended early: {live.notice.text()}"
    show_round(turns[-1].round, turns, readings)
    return readings


def show_round(number: int, turns: list[Turn], readings: list[Reading]) -> None:
    own = [at for at, turn in enumerate(turns) if turn.round == number]
    first, last = readings[own[0]], readings[own[-1] + 1]
    print(
        f"round {number}, to {turns[own[-1]].end_s / 3600:.2f} h: {last.megabytes:.0f} MB, "
        f"{last.clock_s - first.clock_s:.0f} s, processor {last.processor_s - first.processor_s:.0f} s",
        flush=True,
    )


def write_logs(turns: list[Turn], readings: list[Reading], results: Path) -> None:
    library = Library()
    events = measures.stored_events(library, library.session("last").id)
    for turn, before, after in zip(turns, readings, readings[1:], strict=False):
        own = [
            event | {key: event[key] - turn.start_s for key in ("at_s", "start_s", "end_s")}
            for event in events
            if turn.start_s <= event["start_s"] < turn.end_s
        ]
        log = {
            "events": own,
            "seconds": after.clock_s - before.clock_s,
            "loading_s": 0,
            "processor_s": after.processor_s - before.processor_s,
            "megabytes": after.megabytes,
        }
        (results / f"{turn.talk.name}.round{turn.round}.json").write_text(json.dumps(log))
    library.close()


if __name__ == "__main__":
    parser = talks.arguments(__doc__)
    parser.add_argument("--glossary", type=Path, required=True)
    parser.add_argument("--hours", type=float, default=1)
    parser.add_argument("--fast", action="store_true", help="as fast as it goes, in automatic direction")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["WORKSTATION_HOME"] = home
        turns = record(talks.load(options), options.hours, audio := Path(home, "meeting.wav"))
        command("glossary", "import", options.glossary, "--name", "meeting")
        source = "auto" if options.fast else turns[0].talk.language
        Settings(source=source, glossaries=["meeting"], loudspeaker=NULL).save()
        readings = hold(audio, turns, paced=not options.fast)
        if not options.fast:
            write_logs(turns, readings, options.results)
