"""Plays talks at speaking pace through the command line, with translation and voice on, and logs every event."""

import json
import os
import subprocess
import sys
import tempfile
import time
from typing import Any

from benchmarks import talks


def interpret(module: str, talk: talks.Talk, *options: str) -> dict[str, Any]:
    command = [
        sys.executable,
        "-m",
        module,
        "interpret",
        talk.audio,
        "--from",
        talk.language,
        "--events",
        *options,
    ]
    events = []
    with tempfile.TemporaryDirectory() as home:
        launched = began = time.monotonic()
        process = subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | {"WORKSTATION_HOME": home})
        for line in process.stdout:
            now, event = time.monotonic(), json.loads(line)
            began = now if event["event"] == "start" else began
            events.append(event | {"at_s": now - began})
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{talk.name} failed")
    return {
        "events": events,
        "seconds": time.monotonic() - began,
        "loading_s": began - launched,
        "processor_s": usage.ru_utime + usage.ru_stime,
        "megabytes": usage.ru_maxrss / 1024,  # Linux counts in KiB
    }


if __name__ == "__main__":
    parser = talks.arguments(__doc__)
    parser.add_argument("--heavy", action="store_true", help="add the cost of a translator of quickmt's size")
    options = parser.parse_args()
    for talk in talks.load(options):
        log = interpret("benchmarks.heavy" if options.heavy else "workstation", talk, "--realtime", "--speak", "null")
        (options.results / f"{talk.name}.{'heavy' if options.heavy else 'live'}.json").write_text(json.dumps(log))
