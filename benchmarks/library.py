"""Opening, editing and searching stored sessions, at two sizes. Their text is drawn from tables of zh and en."""

import argparse
import os
import random
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from benchmarks import talks
from benchmarks.commands import command, seconds
from workstation.store import rows
from workstation.store.library import Library
from workstation.store.review import Review
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment
from workstation.ui.window import MainWindow

SEGMENT_S = 3.6  # 8,000 of them make 8 hours
QUERIES = ["经济", "的", "我们 问题", "的是的", "the", "vaccine", "th", "of the model", "nowhere"]


def fill(library: Library, pairs: list[tuple[str, str]], count: int) -> int:
    session_id = library.create("Benchmark", None)
    blank = rows.from_segment(Segment(0, 0, Direction("zh", "en"), 0, 0, target_final=True))
    made = [
        blank
        | {"number": n, "position": n, "start_s": n * SEGMENT_S, "end_s": (n + 0.95) * SEGMENT_S}
        | {"machine_source": zh, "machine_target": en}
        for n, (zh, en) in enumerate(random.Random(session_id).choices(pairs, k=count), 1)
    ]
    with library.database.writing() as connection:
        rows.save(connection, session_id, made)
    return session_id


def measure(library: Library, window: MainWindow, session_id: int) -> None:
    def show() -> None:
        window.library.review.open(library.session(session_id))
        window.repaint()

    print(f"  open in the window {seconds(show):.2f} s")
    print(f"  edit a segment {seconds(lambda: Review(library, session_id).edit(5, target='Edited.')):.3f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, nargs="+")
    found = [(row["zh"], row["en"]) for path in parser.parse_args().tables for row in talks.table(path)]
    pairs = [pair for pair in found if len(pair[1].split()) <= 16]  # about what is said in a segment's time
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"WORKSTATION_HOME": folder, "WORKSTATION_MODELS": folder, "QT_QPA_PLATFORM": "offscreen"}
        application, library, window = QApplication(), Library(), MainWindow()
        window.pages.setCurrentWidget(window.library)
        window.show()
        application.processEvents()
        for count in (800, 8000):
            print(f"A session of {count} segments")
            measure(library, window, fill(library, pairs, count))
        for sessions in (20, 200):
            while len(library.sessions()) <= sessions:
                fill(library, pairs, 8000)
            slowest = max((seconds(lambda q=query: library.search(q)), query) for query in QUERIES)
            typed = max(seconds(lambda q=query: window.library.search.setText(q)) for query in QUERIES)
            print(f"{sessions} such sessions: slowest search {slowest[0]:.3f} s ({slowest[1]}); window {typed:.3f} s")
            print(f"  `workstation sessions search` {seconds(lambda: command('sessions', 'search', '经济')):.2f} s")
        print(f"Deleting one of them {seconds(lambda: library.delete(2)):.1f} s")
        window.close()
