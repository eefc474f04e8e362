"""Seconds for each everyday command and for each page of the window, with little stored and with much."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks import glossaries, talks
from workstation.base import paths
from workstation.export import glossary

SIZES = (100, 100, 10), (8000, 50_000, 1000)  # segments in a session, glossary entries, lines of text


def seconds(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began


def command(*arguments: object, text: str = "") -> None:
    line = [sys.executable, "-m", "workstation", *map(str, arguments)]
    subprocess.run(line, input=text.encode(), check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)


def time_commands(home: Path, lines: list[tuple[str, str]]) -> dict[str, float]:
    zh, en = ("\n".join(side) for side in zip(*lines, strict=True))
    inputs = {
        "--help": "",
        f"glossary import {home}/terms.xlsx --name terms": "",
        "glossary search terms jingji": "",
        "glossary add terms 量子比特 qubit": "",
        "glossary conflicts terms": "",
        f"glossary export terms {home}/out.xlsx": "",
        "translate --from zh": zh,
        "translate --from en": en,
        "translate --from zh --glossary terms": zh,
        "screen": zh,
        f"interpret {paths.sample_talk('zh')} --from zh": "",
        f"interpret {paths.sample_talk('zh')} --from zh --glossary terms": "",
        "sessions": "",
        "sessions show 1": "",
        "sessions search 经济": "",
        "sessions edit 1 5 --target Edited.": "",
        "sessions replace 1 the THE": "",
        "sessions summary 1": "",
        f"sessions pack 1 {home}/a.session": "",
        f"export 1 {home}/a.docx": "",
        f"export 1 {home}/a.srt": "",
        f"export 1 {home}/a.xlsx": "",
        "models": "",
        "voices": "",
    }
    return {
        " ".join(Path(word).name for word in line.split()): seconds(partial(command, *line.split(), text=text))
        for line, text in inputs.items()
    }


def time_pages() -> dict[str, float]:
    """Until the page is painted for the first time."""
    from workstation.ui.window import MainWindow

    def show(index: int) -> None:
        window.pages.setCurrentIndex(index)
        window.repaint()

    window = MainWindow()
    window.show()
    times = {f"page: {window.pages.tabText(n)}": seconds(partial(show, n)) for n in range(1, window.pages.count())}
    window.close()
    return times


if __name__ == "__main__":
    from PySide6.QtWidgets import QApplication

    from benchmarks.library import fill
    from workstation.store.library import Library

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path, help="`zh TAB en` lines")
    parser.add_argument("tables", type=Path, nargs="+", help="sentences, in columns zh and en")
    options = parser.parse_args()
    pairs = [(row["zh"], row["en"]) for path in options.tables for row in talks.table(path)]
    application, columns = QApplication(["", "-platform", "offscreen"]), []
    for segments, entries, lines in SIZES:
        with tempfile.TemporaryDirectory() as home:
            os.environ["WORKSTATION_HOME"] = home
            glossary.write("terms", glossaries.dictionary(options.dictionary, entries), Path(home, "terms.xlsx"))
            fill(library := Library(), [pair for pair in pairs if len(pair[1].split()) <= 16], segments)
            library.close()
            columns.append(time_commands(Path(home), pairs[:lines]) | time_pages())
    for name in columns[0]:
        print(f"{name:52}", *(f"{column[name]:6.2f}" for column in columns))
