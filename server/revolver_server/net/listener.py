"""Runs websockets' own server on the listening socket."""

import asyncio
import logging
import socket
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from websockets import CloseCode
from websockets.asyncio.server import Server, serve

from revolver_server.net import binding
from revolver_server.net.http import HttpHandler
from revolver_server.net.limits import Limiter
from revolver_server.net.websocket import CLOSE_SECONDS, WebSocket
from revolver_shared.wire.protocol import LARGEST_FRAME

# At DEBUG it would log frames, tokens and all; below CRITICAL, a traceback for each stray port scan.
_quiet = logging.getLogger("revolver_server.websockets")
_quiet.setLevel(logging.CRITICAL)

ACCEPTED_AT_ONCE = 1  # sockets, in one turn of the event loop
RESPONSE_SECONDS = 60  # for a client to fetch one file
RECHECK_SECONDS = 0.1 if sys.platform == "win32" else 10


class Listener:
    """Serves every socket that comes to one port."""

    _server: Server

    def __init__(
        self,
        listening: socket.socket,
        limiter: Limiter,
        http: HttpHandler,
        handle: Callable[[WebSocket], Awaitable[None]],
    ) -> None:
        self._listening, self._limiter, self._http, self._handle = listening, limiter, http, handle
        self._host, self._port = listening.getsockname()[:2]

    async def start(self) -> None:
        options: dict[str, Any] = {  # the library's types do not know that each connection is our kind
            "handler": self._handle,
            "create_connection": partial(WebSocket, self._limiter),
            "process_request": self._http.answer,
            "process_response": self._http.sign,
        }
        self._server = await serve(
            **options,
            sock=self._listening,
            backlog=ACCEPTED_AT_ONCE,
            compression=None,
            server_header=None,
            max_size=LARGEST_FRAME,
            write_limit=0,  # so that a response is with the system before its socket is closed
            open_timeout=RESPONSE_SECONDS,
            close_timeout=CLOSE_SECONDS,
            ping_interval=None,  # `WebSocket.keep_alive` does that
            logger=_quiet,
        )
        self._listening.listen(binding.BACKLOG)  # asyncio uses one number for both

    async def keep_listening(self) -> None:
        """On Windows, asyncio closes the listening socket when a client resets (cpython#93821)."""
        while True:
            await asyncio.sleep(RECHECK_SECONDS)
            if self._listening.fileno() == -1:
                self._listening = binding.bind(self._host, self._port)
                await self.start()

    async def close(self) -> None:
        self._server.close(close_connections=False)
        for opening in list(self._limiter.openings.addresses):
            opening.cut()
        for websocket in self._limiter.websockets.addresses:
            websocket.hang_up(CloseCode.GOING_AWAY, "")
        await self._server.wait_closed()
