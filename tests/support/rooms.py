"""A shared meeting whose words the test supplies. All else is real."""

import json
import time
from contextlib import ExitStack, closing

import numpy as np
import pytest
from websockets.sync.client import connect

from workstation.base import paths
from workstation.base.settings import Settings
from workstation.engines.loading import Engines
from workstation.live.meeting import Meeting
from workstation.live.options import Callbacks, session_options
from workstation.live.stage import Stage
from workstation.sharing.room import Room
from workstation.sharing.server import Server
from workstation.speech import VOICE_RATE
from workstation.speech.pieces import Piece
from workstation.speech.utterance import Utterance
from workstation.text.languages import Direction
from workstation.transcript.segments import Segment

ZH_EN = Direction("zh", "en")
ENGINES = Engines("starter")
PATIENCE_S = 20


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Booth:
    def __init__(self, library, stack, stage=None):
        self.library, self.stack, self.stage = library, stack, stage or Stage()
        self.meeting = self.new_meeting()

    def new_meeting(self, starts=True):
        options = session_options(Settings(), paths.sample_talk("zh"), "zh", paced=True)
        meeting = Meeting(options, ENGINES, self.library, Callbacks(print), self.stage)
        if starts:
            self.stack.enter_context(meeting.session())
        return meeting

    def share(self, port=0):
        self.server = self.stack.enter_context(closing(Server(Room(self.stage, self.meeting), "127.0.0.1", port)))
        self.room = self.server.room
        return self

    def say(self, source, target, direction=ZH_EN, **fields):
        transcript, now = self.meeting.transcript, self.meeting._listener
        now.captured_s += 2
        whole = {"source_final": True, "target_final": True, "settled_length": len(source)} | fields
        span = now.captured_s - 2, now.captured_s
        segment = Segment(*transcript.place_after(None), direction, *span, source=source, target=target, **whole)
        transcript.put(segment)
        self.meeting.wait_until_idle()
        return segment.id

    def speak(self, number, seconds=1.0):
        segment = self.meeting.transcript[number]
        samples = 0.2 * np.sin(2 * np.pi * 440 / VOICE_RATE * np.arange(seconds * VOICE_RATE), dtype=np.float32)
        piece = Piece(number, segment.direction.target, segment.target, 0, seconds, True)
        self.stage.play(Utterance(piece, piece.text, samples))

    def open(self, role="listener", seen=0, **options):
        return Page(self.stack, self.server.link(role), seen, **options)


class Page:
    """Keeps what it is sent, as a browser would."""

    def __init__(self, stack, link, seen=0, **options):
        address = f"{link.replace('http', 'ws', 1)}/live?seen={seen}"
        self.socket = stack.enter_context(connect(address, proxy=None, close_timeout=0.1, **options))
        self.items, self.messages, self.clips, self.state, self.revision = {}, [], [], {}, seen

    def read_until(self, condition):
        deadline = time.monotonic() + 3 * PATIENCE_S  # or the server's heartbeat would keep it waiting for ever
        while not condition():
            data = self.socket.recv(max(0, deadline - time.monotonic()))
            if isinstance(data, bytes):
                self.clips.append(data)
                continue
            self.messages.append(message := json.loads(data))
            self.state = message if message["type"] == "state" else self.state
            self.revision = message.get("revision", self.revision)
            self.items.update((item["id"], item) for item in message.get("items", ()))
        return self

    def sees(self, *targets):
        def shown():
            items = sorted(self.items.values(), key=lambda item: item["order"])
            return tuple(item.get("target", "withheld") for item in items if not item.get("gone"))

        return self.read_until(lambda: self.state and shown() == targets)

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def ask(self, kind, **fields):
        count = len(self.messages)
        self.send(kind, **fields)
        self.read_until(lambda: self.messages[count:] and self.messages[-1]["type"] in ("answer", "earlier"))
        return self.messages[-1]


@pytest.fixture
def booth(library):
    with ExitStack() as stack:
        yield Booth(library, stack)
