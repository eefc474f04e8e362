"""Kills `workstation interpret` at random moments, and looks for each final segment that it had announced."""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from workstation.store.database import Database
from workstation.store.library import Library


def trial(audio: Path, language: str, home: Path, seed: int) -> tuple[list[dict], list[dict]]:
    """The final events that were printed as saved, and those of them that the store lacks."""
    options = ["--from", language, "--events", "--record", "--recognizer", "whisper-base"]
    command = [sys.executable, "-m", "workstation", "interpret", audio, *options]
    environment = os.environ | {"WORKSTATION_HOME": str(home)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment) as process:
        lines = [process.stdout.readline(), process.stdout.readline()]  # the start, and the first words
        time.sleep(random.Random(seed).uniform(0, 0.6))
        process.kill()
        lines += process.stdout.readlines()
    announced = [
        event for event in map(json.loads, lines) if event.get("final") and event["text"] and not event.get("unsaved")
    ]
    with closing(Library(Database(home))) as library:
        kept = {segment.id: segment for segment in library.segments(library.session("last").id)}
    return announced, [e for e in announced if getattr(kept.get(e["segment"]), e["event"], None) != e["text"]]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("audio", type=Path, help="a talk whose name starts with its language's code")
    parser.add_argument("--kills", type=int, default=100)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        trials = [trial(options.audio, options.audio.name[:2], Path(folder), seed) for seed in range(options.kills)]
    announced, lost = (sum(map(len, events)) for events in zip(*trials, strict=True))
    print(f"{options.kills} kills: {announced} final texts announced, {lost} lost")
