"""Interprets the bundled speech samples with the program that is installed for this Python, as a user would.

Usage: python interpret_samples.py [--window]. WORKSTATION_MODELS names the folder that keeps the models between runs.
"""

import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from workstation.base import paths

HEARD = {"zh": ("会议", "公司", "计划", "问题"), "en": ("morning", "company", "future", "questions")}
TRANSLATED = {"zh": r"(?i)\bcompany\b", "en": "公司"}  # by the language spoken


def workstation(*arguments: object) -> str:
    command = [Path(sysconfig.get_path("scripts")) / "workstation", *map(str, arguments)]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True, timeout=600).stdout


def interpret(language: str, with_voice: bool) -> None:
    options = ["--from", language, "--recognizer", "whisper-tiny", "--model", "starter", "--events"]
    if with_voice:
        options += ["--realtime", "--speak", "null"]
    events = [json.loads(line) for line in workstation("interpret", paths.sample_talk(language), *options).splitlines()]
    source, target = (final_text(events, kind) for kind in ("source", "target"))
    print(f"{source}\n{target}", flush=True)
    missing = [word for word in HEARD[language] if word not in source.lower()]
    assert not missing, f"Not recognized: {missing}"
    assert re.search(TRANSLATED[language], target), "The translation is missing or wrong"
    if with_voice:
        assert any(event["event"] == "speech" for event in events), "The voice said nothing"


def final_text(events: list[dict], kind: str) -> str:
    segments = {event["segment"]: event["text"] for event in events if event["event"] == kind and event["final"]}
    return " ".join(segments.values())


def open_window() -> None:
    """Show every page. Qt passes an exception in an event handler to the hook, and carries on."""
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    from workstation.ui.application import start_qt
    from workstation.ui.window import MainWindow, Tab

    errors = []
    sys.excepthook = lambda *error: (errors.append(error), sys.__excepthook__(*error))
    application = start_qt()
    window = MainWindow()
    window.show()
    pages = [tab.page for tab in window.findChildren(Tab)]
    for page in (window, *pages):
        application.processEvents()
        assert not page.grab().isNull()
    assert pages and window.close() and not errors
    print(f"The window opened, with {len(pages)} more pages.")


def main() -> None:
    print(f"Python {sys.version.split()[0]}, assets in {paths.assets()}", flush=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["WORKSTATION_HOME"] = home
        workstation("models", "get", "whisper-tiny", "piper-ljspeech")
        interpret("zh", with_voice=True)
        interpret("en", with_voice=False)
        if "--window" in sys.argv:
            open_window()


if __name__ == "__main__":
    main()
