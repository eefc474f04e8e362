"""A hall of listeners on loopback, in a second process: how late captions reach them, and what it costs the booth.

The start of one talk is interpreted at speaking pace, with the voice on, four times: alone, shared, shared, alone.
"""

import argparse
import json
import multiprocessing
import os
import selectors
import socket
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path
from statistics import fmean

import numpy as np
from websockets.client import ClientProtocol
from websockets.frames import Opcode
from websockets.http11 import Response
from websockets.uri import parse_uri


def hall(link: str, listeners: int, hearing: int, pipe) -> None:
    """Sends back, for each listener, when each revision arrived and the bytes of voice; then its processor time."""
    uri, selector = parse_uri(link.replace("http", "ws") + "/live"), selectors.DefaultSelector()
    logs = [[] for _ in range(listeners)]
    for index in range(listeners):
        protocol, connection = ClientProtocol(uri), socket.create_connection((uri.host, uri.port))
        protocol.send_request(protocol.connect())
        connection.sendall(b"".join(protocol.data_to_send()))
        selector.register(connection, selectors.EVENT_READ, (index, protocol))
    joined, began_s = 0, 0.0
    while selector.get_map():
        for key, _ in selector.select():
            (index, protocol), data = key.data, key.fileobj.recv(1 << 16)
            protocol.receive_data(data)
            for event in protocol.events_received():
                if not isinstance(event, Response):
                    logs[index].append((time.monotonic(), event))
                    continue
                if index < hearing:
                    protocol.send_text(b'{"type": "hear", "languages": ["zh", "en"]}')
                if (joined := joined + 1) == listeners:
                    began_s = time.process_time()
                    pipe.send("seated")
            if reply := b"".join(protocol.data_to_send()):
                key.fileobj.sendall(reply)
            if not data or protocol.close_rcvd:
                selector.unregister(key.fileobj).fileobj.close()
    processor_s = time.process_time() - began_s
    texts = [[(at, json.loads(frame.data)) for at, frame in log if frame.opcode is Opcode.TEXT] for log in logs]
    arrivals = [[(at, message["revision"]) for at, message in log if "revision" in message] for log in texts]
    voice = [sum(len(frame.data) for _, frame in log if frame.opcode is Opcode.BINARY) for log in logs]
    pipe.send((arrivals, voice, processor_s))


def first_times(log: list[tuple[float, float]], wanted: np.ndarray) -> np.ndarray:
    """When a log of (time, how far it had got) first reached each of `wanted`; infinity if it never did."""
    times, reached = np.array(log).T
    return np.append(times, np.inf)[np.searchsorted(np.maximum.accumulate(reached), wanted)]


def interpret(options: argparse.Namespace, engines, shared: bool) -> float:
    """Prints one run's figures, and returns the booth's lag."""
    from benchmarks import talks
    from workstation.audio.outputs import NULL
    from workstation.base.settings import Settings
    from workstation.cli import terminal
    from workstation.live.meeting import Meeting
    from workstation.live.options import Callbacks, session_options
    from workstation.sharing.room import Room
    from workstation.sharing.server import Server

    shown, staged, began = [], {}, []

    def changed(change) -> None:
        shown.extend((time.monotonic() - began[0], r.end_s) for r in change.refreshes() if r.side == "target")

    def started() -> None:
        began.extend([time.monotonic(), time.process_time()])
        threading.Timer(options.seconds, meeting.stop).start()

    plan = session_options(Settings(), options.talk, options.talk.name[:2], paced=True, loudspeaker=NULL)
    with terminal.library() as library:
        meeting = Meeting(plan, engines, library, Callbacks(print, started))
        meeting.transcript.follow(changed)
        if not shared:
            meeting.run()
        else:
            room, context = Room(meeting.stage), multiprocessing.get_context("spawn")
            room.follow(meeting)
            meeting.stage.follow(lambda _: staged.setdefault(room.feeds["listener"].revision, time.monotonic()))
            ours, theirs = context.Pipe()
            with closing(Server(room, "127.0.0.1")) as server:
                seats = server.link("listener"), options.listeners, options.hearing, theirs
                (clients := context.Process(target=hall, args=seats, daemon=True)).start()
                ours.recv()
                meeting.run()
            arrivals, voice, clients_s = ours.recv()
            clients.join()
    rows = talks.table(options.talk.with_suffix(".tsv"))
    speech = np.concatenate([np.arange(float(row["start_s"]) + 0.3, float(row["end_s"]) - 0.3, 0.1) for row in rows])
    speech = speech[speech < min(options.seconds - 5, max(end_s for _, end_s in shown))]
    lag_s, cores = fmean(first_times(shown, speech) - speech), (time.process_time() - began[1]) / options.seconds
    print(f"{'shared' if shared else 'alone'}: booth's lag {lag_s:.3f} s, {cores:.2f} cores", flush=True)
    if shared:
        staged.pop(0, None)
        revisions, times = np.array(list(staged.items())).T
        late_ms = 1000 * np.concatenate([first_times(log, revisions) - times for log in arrivals])
        middle, high, worst = np.percentile(late_ms, [50, 99, 100], method="higher")
        print(
            f"  {len(revisions)} caption changes to {len(arrivals)} listeners: median {middle:.0f} ms, "
            f"99th percentile {high:.0f} ms, worst {worst:.0f} ms; voice to {np.count_nonzero(voice)}, "
            f"{8e-3 * max(voice) / options.seconds:.0f} kbit/s each; clients {clients_s / options.seconds:.2f} cores"
        )
    return lag_s


def main() -> None:
    from workstation.engines.loading import Engines

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("talk", type=Path, help="NAME.opus, beside NAME.tsv")
    parser.add_argument("--seconds", type=float, default=60, help="of each run")
    parser.add_argument("--listeners", type=int, default=300)
    parser.add_argument("--hearing", type=int, default=50, help="how many of them have the voice on")
    parser.add_argument("--recognizer")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as os.environ["WORKSTATION_HOME"]:
        engines = Engines(None, options.recognizer)
        lags = [interpret(options, engines, shared) for shared in (False, True, True, False)]
    alone, shared = fmean(lags[::3]), fmean(lags[1:3])
    print(f"booth's lag: {alone:.3f} s alone, {shared:.3f} s shared ({shared / alone - 1:+.1%})")


if __name__ == "__main__":
    main()
