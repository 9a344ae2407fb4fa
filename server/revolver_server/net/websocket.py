"""One client's socket. It is read at its address's pace, makes no sender wait, and is cut once stalled."""

import asyncio
import random
from collections import deque
from collections.abc import Awaitable
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from websockets import CloseCode, ConnectionClosed
from websockets.asyncio.connection import Connection
from websockets.frames import Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import OPEN, Event
from websockets.server import ServerProtocol

from revolver_server.net import pace
from revolver_server.net.limits import Bucket, Limiter
from revolver_server.net.outbox import LARGE, MOST_SMALL, Outbox
from revolver_shared.encoding import encode
from revolver_shared.messages import Message

PING_SECONDS = (10, 20)  # spread out, or clients that came together would be pinged together
STALL_SECONDS = 15  # without a sign that the client is reading
CLOSE_SECONDS = 1
MOST_A_READ = 512  # asyncio would take 256 KiB: tens of thousands of tiny frames in one go
FRAGMENT = 16 * 1024
FRAGMENTS_IN_FLIGHT = 4


class WebSocket(Connection):
    """The server's end of one client's socket, from its HTTP request on."""

    protocol: ServerProtocol
    _unread = b""  # has come, and waits for its address's turn
    _outbox: Outbox | None = None
    _sending: asyncio.Task[None] | None = None
    _closing: asyncio.Task[None] | None = None
    _other_frames: Bucket | None = None
    _frames_read = 0  # in the latest read
    _pongs = 0  # that answered a ping

    def __init__(self, protocol: ServerProtocol, limiter: Limiter, address: str, head: bytes) -> None:
        """`head` is the HTTP request, which has been read already."""
        ping_seconds = random.uniform(*PING_SECONDS)
        super().__init__(protocol, ping_interval=ping_seconds, close_timeout=CLOSE_SECONDS, write_limit=0)
        self.address = address  # whom the limits count it against
        self.pace = limiter.frame_paces[address]
        self._limiter, self._head = limiter, head

    def respond(self, status: HTTPStatus, text: str) -> Response:
        return self.protocol.reject(status, text)

    def send_response(self, response: Response) -> None:
        self.protocol.send_response(response)
        self.send_data()

    async def finish_response(self) -> None:
        """Returns once the client has a plain HTTP response, or has stopped reading it."""
        unsent = None
        while self.paused and unsent != (unsent := self.transport.get_write_buffer_size()):
            with suppress(TimeoutError, OSError):
                await asyncio.wait_for(self.drain(), STALL_SECONDS)
        await asyncio.wait([self.connection_lost_waiter], timeout=CLOSE_SECONDS)

    def push(self, message: Message | bytes) -> None:
        """Bytes are a message that is JSON already."""
        if self.protocol.state is not OPEN or self.transport.is_closing():
            return
        text = message if isinstance(message, bytes) else encode(message)
        if self._outbox or len(text) > LARGE:
            self._fall_behind().put(text)
        else:
            self.protocol.send_text(text)
            self.send_data()

    def hang_up(self, code: int, reason: str) -> None:
        self._closing = self._closing or self.loop.create_task(self._close_or_cut(code, reason))

    @property
    def is_hung_up(self) -> bool:
        return self._closing is not None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        transport.max_size = MOST_A_READ
        request, end, rest = self._head.partition(b"\r\n\r\n")
        self._head = b""
        super().data_received(request + end)
        if rest:
            self.data_received(rest)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        if self._sending:
            self._sending.cancel()
        if self._outbox:
            self._outbox.close()

    def data_received(self, data: bytes) -> None:
        if not self._unread and len(data) <= MOST_A_READ and self.pace.is_free():
            return self._read(data)
        if not self._unread:
            self.pace.queue(self._read_in_turn)
        self._unread += data
        self.transport.pause_reading()

    def eof_received(self) -> None:
        if self._unread:
            self._read(self._unread)
            self._unread = b""
        super().eof_received()

    def process_event(self, event: Event) -> None:
        if isinstance(event, Frame):
            self._frames_read += 1
            if event.opcode is Opcode.TEXT:
                return self.recv_messages.put(event)
            if event.opcode is Opcode.PONG and bytes(event.data) in self.pending_pings:
                self._pongs += 1
            else:
                self._count_other_frame()
            super().process_event(event)
        elif isinstance(event, Request):
            self.request = event

    def pause_writing(self) -> None:
        super().pause_writing()
        self._fall_behind().count_buffered(self.transport.get_write_buffer_size())

    async def keepalive(self) -> None:
        """Unlike the library's, it times a ping that cannot be sent, and spares a link that is moving."""
        while True:
            await asyncio.sleep(self.ping_interval or 0)
            if not await self.answers_within(STALL_SECONDS):
                return self.transport.abort()

    async def answers_within(self, seconds: float) -> bool:
        pongs = self._pongs
        with suppress(TimeoutError, ConnectionClosed):
            async with asyncio.timeout(seconds):
                await (await self.ping())
        return self._pongs > pongs

    def _read(self, data: bytes) -> None:
        self._frames_read = 0
        super().data_received(data)
        self.pace.charge(pace.READ + pace.FRAME * self._frames_read)
        if self.paused and self.transport.get_write_buffer_size() > MOST_SMALL and self.state is OPEN:
            self.transport.abort()  # answers to its pings have piled up

    def _read_in_turn(self) -> None:
        if self.transport.is_closing() or not self._unread:
            return
        data, self._unread = self._unread[:MOST_A_READ], self._unread[MOST_A_READ:]
        self._read(data)
        if self._unread:
            self.pace.queue(self._read_in_turn)
        elif not self.recv_messages.paused:
            self.transport.resume_reading()

    def _count_other_frame(self) -> None:
        """Pings, stray pongs and fragments never reach whoever counts the requests."""
        self._other_frames = self._other_frames or Bucket(*self._limiter.limits.other_frames)
        if not self._other_frames.take():
            self.hang_up(CloseCode.POLICY_VIOLATION, "Too many frames.")

    def _fall_behind(self) -> Outbox:
        if not self._outbox:
            self._outbox = Outbox(self._limiter.outboxes, self.address, self.transport.abort)
            self._sending = self.loop.create_task(self._catch_up(self._outbox))
        return self._outbox

    async def _catch_up(self, outbox: Outbox) -> None:
        with suppress(ConnectionClosed, OSError):
            await self.drain()
            while outbox.messages:
                outbox.count_buffered(0)
                await self._send_waiting(outbox.messages[0])
                outbox.remove_first()
        outbox.close()
        self._outbox = self._sending = None

    async def _send_waiting(self, text: bytes) -> None:
        """A ping follows each fragment. The answers show progress, and keep the link's queues short."""
        if len(text) <= LARGE:
            return await self.send(text, text=True)
        pongs: deque[Awaitable[float]] = deque()
        for start in range(0, len(text), FRAGMENT):
            if len(pongs) == FRAGMENTS_IN_FLIGHT:
                await pongs.popleft()
            send = self.protocol.send_continuation if start else self.protocol.send_text
            async with self.send_context():
                send(text[start : start + FRAGMENT], start + FRAGMENT >= len(text))
            pongs.append(await self.ping())

    async def _close_or_cut(self, code: int, reason: str) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.close(code, reason), CLOSE_SECONDS)
        self.transport.abort()
