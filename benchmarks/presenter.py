"""The presenter's speed: first frame, cost of a frame, export, and captions with and without it."""

import argparse
import os
import tempfile
import threading
import time
from contextlib import closing
from itertools import product
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QApplication

from benchmarks import lip_sync, talks
from workstation.audio.files import AudioFile
from workstation.audio.outputs import NULL, Output
from workstation.audio.sources import FileSource
from workstation.export import files
from workstation.live.meeting import Meeting
from workstation.live.options import Callbacks, SessionOptions
from workstation.presenter import cast
from workstation.presenter.shapes import VOWELS
from workstation.speech import voices
from workstation.speech.narration import Narrator
from workstation.speech.pieces import Piece
from workstation.speech.utterance import Utterance
from workstation.text.languages import Direction
from workstation.ui.audience.captions import CaptionStrip
from workstation.ui.audience.presenter_view import PresenterView
from workstation.ui.workbench import Workbench

FULL_HD = 1920, 1080
TALK_S = 35


class TimedView(PresenterView):
    def __init__(self, bench: Workbench, presenter: str, size: tuple[int, int]) -> None:
        super().__init__(bench)
        bench.settings.presenter = presenter
        self.painted: list[tuple[float, bool]] = []  # when, and whether the lips were apart
        self.resize(*size)
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.painted.append((time.monotonic(), self.pose.mouth.gap > 0.02))


def wait(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def frames(bench: Workbench, presenter: str, size: tuple[int, int], utterance: Utterance) -> None:
    """First frames are timed from the start of a vowel, so that no opening silence is counted."""
    vowel_s = next(phone.start_s for phone in utterance.phones if phone.symbol in VOWELS)
    began = time.monotonic()
    with closing(TimedView(bench, presenter, size)) as view:
        wait(0.5)
        opened_s, firsts = view.painted[0][0] - began, []
        for sound in (utterance, Utterance(utterance.piece, utterance.text, utterance.samples)) * 2:
            view.painted, began = [], time.monotonic()
            bench.stage.play(sound, delay_s=-vowel_s)
            wait(0.4)
            firsts.append(next(at for at, apart in view.painted if apart) - began)
            bench.stage.play(None)
            wait(0.4)
        costs = []
        for sound, seconds in ((utterance, min(4, utterance.seconds)), (None, 2)):
            view.painted, began, used = [], time.monotonic(), time.process_time()
            bench.stage.play(sound)
            wait(seconds)
            took_s = time.monotonic() - began
            costs.append(f"{len(view.painted) / took_s:.0f} a second at {(time.process_time() - used) / took_s:.1%}")
    print(
        f"{presenter}, {size}: opens in {opened_s * 1000:.0f} ms; first frame of speech {max(firsts) * 1000:.0f} ms at "
        f"worst; speaking, {costs[0]} of a core; silent, {costs[1]}",
        flush=True,
    )


def exports(bench: Workbench, presenters: list[str], rows: list[dict[str, str]]) -> None:
    for code, recorded in (("zh", True), ("en", False), ("zh", False)):
        parts = lip_sync.store(bench.library, [row[code] for row in rows], code, recorded)
        for presenter in presenters if recorded else presenters[:1]:
            with tempfile.TemporaryDirectory() as folder:
                video, began, used = Path(folder) / "a.mp4", time.monotonic(), time.process_time()
                files.write(bench.library, parts, video, presenter=presenter)
                took_s, used_s = time.monotonic() - began, time.process_time() - used
                length_s = AudioFile(video).duration_s
            voice = "recorded" if recorded else "synthesized"
            print(f"MP4, {presenter}, {code} {voice}: {length_s:.0f} s at {length_s / took_s:.1f}x, {used_s:.1f} s CPU")


def caption_lag(bench: Workbench, talk: Path) -> float:
    """From the end of the audio that a translation accounts for to its appearing; the mean."""
    started, lags = [], []

    def changed(change) -> None:
        old, new, _ = change
        if new.target and new.target != (old and old.target):
            lags.append(time.monotonic() - started[0] - new.end_s)

    plan = SessionOptions(FileSource(AudioFile(talk), True), Direction("zh", "en"), bench.settings, output=Output(NULL))
    audience = Callbacks(started=lambda: started.append(time.monotonic()))
    meeting = Meeting(plan, bench.engines(), bench.library, audience, bench.stage)
    meeting.transcript.follow(changed)
    (thread := threading.Thread(target=meeting.run)).start()
    while thread.is_alive():
        wait(0.2)
        if started and time.monotonic() > started[0] + TALK_S:
            meeting.stop()
    meeting.wait_until_idle()
    return float(np.mean(lags))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["frames", "export", "captions"])
    parser.add_argument("data", type=Path, help="a table with zh and en columns; for captions, a talk in Chinese")
    parser.add_argument("--portrait", type=Path, help="one that has been added, from the `presenters` folder")
    options = parser.parse_args()
    application = QApplication(["benchmark", *["-platform", "offscreen"] * (options.what == "export")])
    application.setQuitOnLastWindowClosed(False)
    with tempfile.TemporaryDirectory() as os.environ["WORKSTATION_HOME"]:
        bench, presenters = Workbench(), ["Clara"]  # the one with the most that moves
        if options.portrait:
            cast.folder().mkdir()
            cast.place_for("portrait").write_bytes(options.portrait.read_bytes())
            presenters.append("portrait")
        if options.what == "frames":
            text = max((row["en"] for row in talks.table(options.data)[:3]), key=len)
            said = Narrator().render(voices.load("en"), Piece(1, "en", text, 0, 1, True), 0)
            above_captions = 1920, 1080 - CaptionStrip(bench).sizeHint().height()
            for name, size in product(presenters, [(200, 200), above_captions, FULL_HD]):
                frames(bench, name, size, said)
        elif options.what == "export":
            exports(bench, presenters, talks.table(options.data)[:6])
        else:
            print(f"Captions lag {caption_lag(bench, options.data):.2f} s with no presenter", flush=True)
            for name in presenters:
                with closing(TimedView(bench, name, FULL_HD)):
                    print(f"Captions lag {caption_lag(bench, options.data):.2f} s with {name} at 1080p", flush=True)
        bench.library.close()
