"""The web server, on a thread of its own. It answers a room's links, and nothing else."""

import asyncio
import logging
import socket
import sys
import threading
import time
from collections import defaultdict
from functools import partial
from ipaddress import IPv4Address
from typing import Any, cast

import uvicorn
from fastapi import FastAPI, Request, Response, WebSocket
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from workstation.base.errors import WorkstationError
from workstation.sharing import limits, pages
from workstation.sharing.limits import Role
from workstation.sharing.room import Room
from workstation.sharing.visitors import Visitors

GOODBYE_S = 1.0  # for the last captions to get out


class Server:
    """Serves from when it is made until `close`, which also closes the room. It listens at `host` alone."""

    def __init__(self, room: Room, host: str, port: int = 0) -> None:
        try:
            if IPv4Address(host).is_unspecified:
                raise ValueError("a link needs one address of this laptop")
            self._socket = socket.create_server((host, port), backlog=limits.CONNECTIONS)
        except (OSError, ValueError) as error:
            room.close()
            raise WorkstationError(
                "Cannot share at {host}: {error}.", host=host, error=getattr(error, "strerror", error)
            ) from error
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, limits.SEND_BUFFER_BYTES)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        _allow_open_files()
        self.room, self.address = room, "{}:{}".format(*self._socket.getsockname())
        self._loop = asyncio.new_event_loop()
        self.visitors = Visitors(room, self._loop)
        config = uvicorn.Config(
            self._application(),
            http=cast(Any, partial(_PageLoad, defaultdict(lambda: limits.Allowance(*limits.NEW_CONNECTIONS)))),
            limit_connection_max_age=0,  # one request for each connection
            ws=_Socket,
            ws_max_size=limits.MESSAGE_BYTES,
            ws_ping_interval=limits.PING_S,
            ws_ping_timeout=limits.PING_S,
            ws_per_message_deflate=False,  # it would compress each message once for each phone
            lifespan="off",
            log_config=None,
            log_level=logging.ERROR,  # below this the log has the links in it
            access_log=False,
            proxy_headers=False,
            server_header=False,
            backlog=limits.CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, name="sharing", daemon=True)
        self._thread.start()

    def link(self, role: Role) -> str:
        return f"http://{self.address}/{self.room.tokens[role]}"

    def close(self) -> None:
        self.room.close()
        self._thread.join()
        self.visitors.finish()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        serving = asyncio.create_task(self._uvicorn.serve([self._socket]))
        await self.visitors.keep_up_to_date(GOODBYE_S)
        self._uvicorn.should_exit = True
        for connection in list(self._uvicorn.server_state.connections):
            connection.transport.abort()
        await serving

    def _application(self) -> FastAPI:
        def page(request: Request, name: str) -> Response:
            return pages.response(name, self.address, "gzip" in request.headers.get("accept-encoding", ""))

        application = FastAPI(
            openapi_url=None,
            telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        )

        @application.get("/{path:path}")
        async def load(request: Request, path: str) -> Response:
            return page(request, self.room.role_of(path.removesuffix("/")) or "missing")

        @application.websocket("/{token}/live")
        async def live(socket: WebSocket, token: str, seen: int = 0) -> None:
            await self.visitors.admit(socket, token, seen)

        return application


class _PageLoad(H11Protocol):
    """uvicorn's own limits count only connections that have sent a whole request."""

    def __init__(self, allowances: defaultdict[str, limits.Allowance], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._allowances, self._made_at = allowances, time.monotonic()

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        if not (self.client and self._allowances[self.client[0]].take(self._made_at)):
            transport.abort()
            return
        self.loop.call_later(limits.PAGE_LOAD_S, lambda: transport.get_protocol() is self and transport.abort())
        if len(self.connections) > limits.CONNECTIONS:  # the idlest goes, so that idle ones keep nobody out
            loading = (c for c in self.connections if isinstance(c, _PageLoad) and not c.transport.is_closing())
            min(loading, key=lambda connection: connection._made_at).transport.abort()


class _Socket(WebSocketsSansIOProtocol):
    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._bytes = limits.Allowance(*limits.BYTES)

    def data_received(self, data: bytes) -> None:
        if self._bytes.take(time.monotonic(), len(data)):
            super().data_received(data)
        else:
            self.transport.abort()

    def keepalive_timeout(self) -> None:
        self.transport.abort()  # closing would wait for the phone to take what is buffered


def _allow_open_files() -> None:
    """macOS allows only 256 open files at first, and a full hall must not keep the session from being saved."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * limits.CONNECTIONS
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard) if hard >= 0 else wanted, hard))
