"""From a key press to its paint, and from a source edit to its new translation, while a file is recognized flat out."""

import argparse
import itertools
import os
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from workstation.base.settings import Settings
from workstation.store import rows
from workstation.store.library import Library
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment
from workstation.ui import application
from workstation.ui.widgets import style
from workstation.ui.widgets.background import Background
from workstation.ui.window import MainWindow

KEYS = ["F3", "2", *"ABCD", "Backspace", "Return", "Up", "Up", "Right", "Return", *"XYZ", "Left", "Return"]
KEYS += ["Down", "Del", "Ctrl+Z", "PgUp", "Esc"]
PRESSES, APART_S = 400, 0.08


def stored_session(count, audio):
    library = Library()
    session_id, direction = library.create("Earlier", audio), Direction("zh", "en")
    segments = [
        Segment(
            n,
            n,
            direction,
            0,
            0,
            source=f"这是第{n}句话，长度和平常差不多。",
            target=f"This is sentence {n}, of about the usual length.",
            source_final=True,
            target_final=True,
        )
        for n in range(1, count + 1)
    ]
    with library.database.writing() as connection:
        rows.save(connection, session_id, list(map(rows.from_segment, segments)))
    library.close()


def measure(count, audio):
    os.environ["WORKSTATION_HOME"] = tempfile.mkdtemp()
    Settings(glossaries=["sample-finance"]).save()
    stored_session(count, audio)
    window, loop, paints, translations, edited_at = MainWindow(), QEventLoop(), {}, [], {}
    window.live.running_changed.connect(application.rest_the_collector)
    window.show()
    window.activateWindow()
    window.live.question.yes.click()
    relay, painted = Background(window).relay, threading.Event()

    def press(key, at):
        pressed = QKeySequence(key)[0]
        QTest.keyClick(QApplication.focusWidget() or window, pressed.key(), pressed.keyboardModifiers())
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        paints.setdefault(key if len(key) > 1 else "letters", []).append(1000 * (time.perf_counter() - at))
        painted.set()

    def follow(change):
        new = change.new
        if new.source_edited and not new.target_final:
            edited_at.setdefault(new.id, time.perf_counter())
        elif new.id in edited_at:
            translations.append(1000 * (time.perf_counter() - edited_at.pop(new.id)))

    def type_away():
        while not ((meeting := window.bench.meeting) and count + 2 in meeting.transcript):
            time.sleep(0.1)
        meeting.transcript.follow(follow)
        for key in itertools.islice(itertools.cycle(KEYS), PRESSES):
            time.sleep(APART_S)
            painted.clear()
            relay(press)(key, time.perf_counter())
            painted.wait()
        assert window.bench.is_live, "the file ended before the keys did"
        window.live.ended.connect(loop.quit)
        relay(window.live.stop)()

    threading.Thread(target=type_away, daemon=True).start()
    loop.exec()
    every = np.concatenate(list(paints.values()))
    print(
        f"{count} segments, growing to {window.live.view.rows.rowCount()}: key to paint, "
        f"median {np.median(every):.1f} ms, "
        f"99th percentile {np.percentile(every, 99):.1f} ms; {len(translations)} source edits translated in "
        f"{np.median(translations):.0f} ms (median), {max(translations):.0f} ms at most"
    )
    print("  slowest by key:", {key: round(max(times)) for key, times in paints.items()}, flush=True)
    window.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audio", type=Path, help="a Chinese talk of five minutes or more")
    audio = parser.parse_args().audio
    sys.setswitchinterval(application.SWITCH_INTERVAL_S)
    style.apply(qt := QApplication([]))
    for count in (10, 10_000):
        measure(count, audio)
