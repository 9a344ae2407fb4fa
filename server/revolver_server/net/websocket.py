"""A guard round the library's connection, for what its hooks come too late to limit.

The library parses all that arrives, and answers pings, before any hook runs. So the guard hands it the bytes
at their address's pace. It also sends without making a table wait, and cuts a client that has stalled.
"""

import asyncio
import random
from collections import deque
from collections.abc import AsyncIterator, Awaitable
from contextlib import suppress
from typing import Any

from websockets import ConnectionClosed
from websockets.asyncio.server import ServerConnection, broadcast

from revolver_server.allowance import Allowance, Bucket
from revolver_server.net.limits import Limiter
from revolver_shared.wire.encoding import encode
from revolver_shared.wire.messages import Message

REQUEST_SECONDS = 3  # for the HTTP request to come
PING_SECONDS = (10, 20)  # spread out, or clients that came together would be pinged together
STALL_SECONDS = 15  # without an answer to a ping
CLOSE_SECONDS = 1

SLICE = 512  # bytes that the library parses in one go
SECONDS_A_BYTE = 1.5e-6  # what parsing costs at its worst, which is a stream of pings
FRAME_HEADER = 8  # bytes, at most, of a frame that a client may send

LARGE = 64 * 1024  # a message past this goes in fragments
FRAGMENT = 16 * 1024
FRAGMENTS_IN_FLIGHT = 4
MOST_SMALL_UNSENT = 256 * 1024  # bytes that may wait for one client, besides large messages

# The library would answer neither a request with a body nor a TLS hello, which looks like a dead server.
_NOT_ALLOWED = b"HTTP/1.1 405 Method Not Allowed\r\nAllow: GET, HEAD\r\nContent-Length: 0\r\n\r\n"


class WebSocket(ServerConnection):
    """The server's end of one client's socket."""

    allowance: Allowance  # of its address, which is known once the HTTP request has come

    def __init__(self, limiter: Limiter, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._limiter = limiter
        self._byte_allowance = Bucket(*limiter.limits.stray_bytes)
        self._is_http: bool | None = None  # by its first byte
        self._unread = b""
        self._outbox: deque[bytes] | None = None  # only while the client is behind
        self._reading: asyncio.Task[None] | None = None
        self._sending: asyncio.Task[None] | None = None
        self._closing: asyncio.Task[None] | None = None

    @property
    def peer(self) -> str:
        return str(self.remote_address[0]) if self.remote_address else ""

    @property
    def is_hung_up(self) -> bool:
        return self._closing is not None

    def cut(self) -> None:
        self.transport.abort()

    def hang_up(self, code: int, reason: str) -> None:
        """Closes the connection politely, or cuts it if that takes too long."""
        self._closing = self._closing or asyncio.create_task(self._close_or_cut(code, reason))

    async def next_frame(self) -> str | bytes:
        frame = await self.recv()
        self._byte_allowance.give_back(
            FRAME_HEADER + len(frame.encode() if isinstance(frame, str) else frame)
        )
        return frame

    def push(self, message: Message | bytes) -> None:
        """Sends without waiting. Bytes are a message that is JSON already."""
        if self.transport.is_closing():
            return
        text = message if isinstance(message, bytes) else encode(message)
        if self._outbox is None:
            if len(text) <= FRAGMENT and not self.transport.get_write_buffer_size():
                return broadcast([self], text, text=True)
            self._outbox = deque()
            self._sending = asyncio.create_task(self._catch_up(self._outbox))
        self._outbox.append(text)
        self._limiter.count_unsent(self, sum(map(len, self._outbox)))
        if sum(len(each) for each in self._outbox if len(each) <= LARGE) > MOST_SMALL_UNSENT:
            self.cut()

    async def keep_alive(self) -> None:
        """Cuts a client that has stalled. The library's own would not time a ping that cannot be sent."""
        while True:
            await asyncio.sleep(random.uniform(*PING_SECONDS))
            if not await self.answers_within(STALL_SECONDS):
                return self.cut()

    async def answers_within(self, seconds: float) -> bool:
        with suppress(TimeoutError, ConnectionClosed):
            async with asyncio.timeout(seconds):
                await (await self.ping())
                return True
        return False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._limiter.add_opening(self, self.peer)
        self._deadline = asyncio.get_running_loop().call_later(REQUEST_SECONDS, self._cut_unless_asked)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._limiter.forget(self)
        for work in (self._deadline, self._reading, self._sending):
            if work:
                work.cancel()

    def data_received(self, data: bytes) -> None:
        if not self._byte_allowance.take(len(data)):
            return self.cut()
        if self.request is None:
            data = self._read_http_request(data)
        if not data:
            return
        is_next = len(data) <= SLICE and not self._unread
        if is_next and self.allowance.loop_time.take(len(data) * SECONDS_A_BYTE):
            return super().data_received(data)
        if not self._unread:
            self._reading = asyncio.create_task(self._read_slowly())
        self._unread += data

    def _read_http_request(self, data: bytes) -> bytes:
        """Returns what has come after it."""
        if self._is_http is None:
            self._is_http = data.startswith((b"G", b"H"))
            if not self._is_http:
                self.transport.write(_NOT_ALLOWED)
                self.transport.write_eof()
        while self._is_http and data and self.request is None:
            super().data_received(data[:SLICE])
            data = data[SLICE:]
        if self.request is None:
            return b""
        forwarded = self.request.headers.get_all("X-Forwarded-For")
        self.allowance = self._limiter.allowance(self._limiter.address_of(self.peer, forwarded))
        self._byte_allowance = Bucket(*self._limiter.limits.stray_bytes)
        return data

    def _cut_unless_asked(self) -> None:
        if self.request is None:
            self.cut()

    async def _read_slowly(self) -> None:
        while self._unread:
            await asyncio.sleep(
                self.allowance.loop_time.borrow(min(len(self._unread), SLICE) * SECONDS_A_BYTE)
            )
            if self.transport.is_reading():
                data, self._unread = self._unread[:SLICE], self._unread[SLICE:]
                super().data_received(data)
            else:  # the library holds as many requests as it will
                await asyncio.sleep(0.01)

    async def _catch_up(self, outbox: deque[bytes]) -> None:
        with suppress(ConnectionClosed):
            while outbox:
                text = outbox[0]
                await self.send(text if len(text) <= LARGE else self._fragments(text), text=True)
                outbox.popleft()
                self._limiter.count_unsent(self, 0 if self.transport.is_closing() else sum(map(len, outbox)))
            self._outbox = self._sending = None

    async def _fragments(self, text: bytes) -> AsyncIterator[bytes]:
        """Waits for a ping's answer after every few, so that a slow link never holds up a ping for long."""
        pongs: deque[Awaitable[float]] = deque()
        for start in range(0, len(text), FRAGMENT):
            if len(pongs) == FRAGMENTS_IN_FLIGHT:
                await pongs.popleft()
            yield text[start : start + FRAGMENT]
            pongs.append(await self.ping())

    async def _close_or_cut(self, code: int, reason: str) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_SECONDS):
                if self._sending:  # in the middle of a message, the library would not send our code
                    await asyncio.wait([self._sending])
                await self.close(code, reason)
        self.cut()
