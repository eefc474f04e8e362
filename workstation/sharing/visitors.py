"""The open pages. Each has a task of its own that writes to it, so a slow one holds up only itself."""

import asyncio
import logging
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from workstation.base.errors import WorkstationError
from workstation.sharing import limits, requests
from workstation.sharing.clips import Clip
from workstation.sharing.feed import Fields, encode
from workstation.sharing.limits import Allowance, Role
from workstation.sharing.room import Room

REVOKED, STOPPED, FULL, TOO_FAST = 4404, 4410, 4429, 1008  # close codes, which common.js knows too
GATHER_S = 0.03  # between rounds, so that a burst of changes goes out as one message
HEARTBEAT_S = 10  # a page cannot see pings
_BEAT, _HUSH = encode(type="beat"), encode(type="hush")


@dataclass(eq=False)
class _Visitor:
    socket: WebSocket
    token: str
    role: Role
    seen: int
    hears: frozenset[str] = frozenset()
    earlier_than: float | None = None
    state: str = ""
    closing: int = 0
    awake: asyncio.Event = field(default_factory=asyncio.Event)
    signals: dict[str, str] = field(default_factory=dict)  # at most one of each kind waits to be sent
    clips: deque[Clip] = field(default_factory=lambda: deque(maxlen=limits.CLIPS_WAITING))
    messages: Allowance = field(default_factory=lambda: Allowance(*limits.MESSAGES))
    typed: Allowance = field(default_factory=lambda: Allowance(*limits.TYPED_EACH))

    def signal(self, kind: str, message: str) -> None:
        self.signals[kind] = message
        self.awake.set()

    def answer(self, kind: str, fields: Fields) -> None:
        self.signal(kind, encode(type="answer", to=kind, **fields))


class Visitors:
    """Runs on the server's loop. Other threads may read `present` and `hearing`."""

    def __init__(self, room: Room, loop: asyncio.AbstractEventLoop) -> None:
        self.present: Counter[Role] = Counter()
        self.hearing = 0
        self._room, self._loop = room, loop
        self._visitors: set[_Visitor] = set()
        self._changed = asyncio.Event()
        self._typed, self._typed_waiting = Allowance(*limits.TYPED_IN_ALL), 0
        self._typist, self._editor = ThreadPoolExecutor(1, "typed"), ThreadPoolExecutor(1, "edits")
        room.changed = lambda: self._from_outside(self._changed.set)
        room.spoke = lambda clip: self._from_outside(lambda: self._play(clip))

    async def keep_up_to_date(self, goodbye_s: float) -> None:
        """Returns once the room has closed and the pages have been told."""
        beat_at = time.monotonic() + HEARTBEAT_S
        while not self._room.closed:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), beat_at - time.monotonic())
            self._changed.clear()
            if beating := time.monotonic() >= beat_at:
                beat_at = time.monotonic() + HEARTBEAT_S
            for visitor in self._visitors:
                if beating:
                    visitor.signal("beat", _BEAT)
                elif self._has_news(visitor):
                    visitor.awake.set()
            await asyncio.sleep(GATHER_S)
        for visitor in self._visitors:
            visitor.awake.set()
        leave_at = time.monotonic() + goodbye_s
        while self._visitors and time.monotonic() < leave_at:
            await asyncio.sleep(GATHER_S)

    def finish(self) -> None:
        for worker in (self._typist, self._editor):
            worker.shutdown(cancel_futures=True)

    async def admit(self, socket: WebSocket, token: str, seen: int) -> None:
        await socket.accept()  # a page is told why it was closed, but not why it was refused
        role = self._room.role_of(token)
        if not role or self.present[role] >= limits.PLACES[role]:
            with suppress(WebSocketDisconnect):
                await socket.close(FULL if role else REVOKED)
            return
        visitor = _Visitor(socket, token, role, seen)
        self._visitors.add(visitor)
        self.present[role] += 1
        writing = asyncio.create_task(self._write(visitor))
        try:
            while (event := await socket.receive())["type"] == "websocket.receive":
                if not visitor.messages.take(time.monotonic()):
                    visitor.closing = TOO_FAST
                    visitor.awake.set()
                elif not visitor.closing and self._room.tokens[role] == token:
                    self._take(visitor, event.get("text") or "")
        finally:
            writing.cancel()
            self._visitors.remove(visitor)
            self.present[role] -= 1
            self._hear(visitor, frozenset())

    def _from_outside(self, call: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(call)

    def _has_news(self, visitor: _Visitor) -> bool:
        room, role = self._room, visitor.role
        return (visitor.seen, visitor.state, visitor.token) != (
            room.feeds[role].revision,
            room.states[role],
            room.tokens[role],
        )

    async def _write(self, visitor: _Visitor) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the second if uvicorn has closed it
            while not isinstance(message := self._next(visitor), int):
                if message is None:
                    visitor.awake.clear()
                    await visitor.awake.wait()
                else:
                    await visitor.socket.send(
                        {"type": "websocket.send", "text" if isinstance(message, str) else "bytes": message}
                    )
            await visitor.socket.close(message)

    def _next(self, visitor: _Visitor) -> str | bytes | int | None:
        """What to send next: a message, a close code or nothing. Chosen only once the page can take it."""
        room, feed = self._room, self._room.feeds[visitor.role]
        if visitor.closing or room.tokens[visitor.role] != visitor.token:
            return visitor.closing or REVOKED
        if visitor.seen != feed.revision:
            visitor.seen, message = feed.since(visitor.seen)
            return message
        if visitor.state != (state := room.states[visitor.role]):
            visitor.state = state
            return state
        if visitor.signals:
            return visitor.signals.pop(next(iter(visitor.signals)))
        while visitor.clips:
            if room.may_play(clip := visitor.clips.popleft()):
                return clip.message
        if visitor.earlier_than is not None:
            order, visitor.earlier_than = visitor.earlier_than, None
            return feed.before(order)
        return STOPPED if room.closed else None

    def _play(self, clip: Clip | None) -> None:
        for visitor in self._visitors:
            if clip and clip.language in visitor.hears:
                visitor.clips.append(clip)
                visitor.awake.set()
            elif visitor.hears and not clip:
                visitor.clips.clear()
                visitor.signal("hush", _HUSH)

    def _hear(self, visitor: _Visitor, languages: frozenset[str]) -> None:
        self.hearing += bool(languages) - bool(visitor.hears)
        visitor.hears = languages
        self._room.want_voice(self.hearing > 0)

    def _take(self, visitor: _Visitor, text: str) -> None:
        try:
            request = requests.parse(text)
        except ValidationError as error:
            kind = next(iter(error.errors()[0]["loc"]), "unknown")  # the request's type, if that much was right
            visitor.answer(str(kind), {"refused": "invalid"})
            return
        room = self._room
        match visitor.role, request:
            case _, requests.Earlier():
                visitor.earlier_than = request.before
                visitor.awake.set()
            case "listener", requests.Hear():
                self._hear(visitor, request.languages)
            case "listener", requests.Typed() if room.allows_typing:
                self._translate(visitor, request.text)
            case "boothmate", requests.Open() | requests.Correction():
                self._work(visitor, request.type, lambda: room.edit(request))
            case "boothmate", requests.Note() if request.text:
                room.pass_note("boothmate", request.text)
                visitor.answer(request.type, {})
            case _:
                visitor.answer(request.type, {"refused": "not-allowed"})

    def _translate(self, visitor: _Visitor, text: str) -> None:
        now_s = time.monotonic()
        if self._typed_waiting < limits.TYPED_WAITING and visitor.typed.take(now_s) and self._typed.take(now_s):
            self._typed_waiting += 1
            self._work(visitor, "typed", lambda: self._room.translate(text))
        else:
            visitor.answer("typed", {"refused": "busy"})

    def _work(self, visitor: _Visitor, kind: str, work: Callable[[], Fields]) -> None:
        def attempt() -> Fields:
            try:
                return work()
            except Exception as error:  # its message may name the laptop's files, so the page is not given it
                if not isinstance(error, WorkstationError):
                    logging.getLogger(__name__).exception("A page's request failed")
                return {"refused": "failed"}

        def done(fields: Fields) -> None:
            self._typed_waiting -= kind == "typed"
            visitor.answer(kind, fields)

        def job() -> None:
            fields = attempt()
            self._from_outside(lambda: done(fields))

        (self._typist if kind == "typed" else self._editor).submit(job)
